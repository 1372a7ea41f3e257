//! Batches of bullets, lent by the game for one call.
//!
//! A tick has three stages. Floats rule out nearly every shot (`sieve`). The rest are swept
//! exactly, to find what each would meet first (`gather`). Those meetings are then dealt in order
//! of time, and a shot whose target has had its fill looks again (`deal`).

mod cells;
mod clearing;
mod deal;
mod flight;
mod gather;
mod index;
mod lane;
mod meet;
mod meeting;
mod memory;
mod patch;
mod report;
mod roster;
#[cfg(feature = "serde")]
mod saved;
mod shot;
mod sieve;
mod survey;
mod target;
#[cfg(test)]
mod tests;
mod upright;

use alloc::boxed::Box;
use alloc::vec::Vec;

pub use report::{Graze, ShotHit, ShotReport, Struck};
pub use shot::Shot;
pub(crate) use target::Parts;
pub use target::Target;

use crate::lanes::{Instructions, with_lanes};
use crate::radix::Radix;
use crate::world::Scene;
use crate::{Error, Groups, ItemError, ItemList, World};
use clearing::Clearing;
use flight::Flight;
use gather::Reached;
use index::{FEW_TARGETS, Index};
use meeting::{Meeting, NearMiss};
use memory::{Changes, Note};
use patch::Patch;
use roster::Roster;
use sieve::{BLOCK, Block, Reasons};
use survey::Survey;

/// Sweeps a whole batch of bullets against targets and scenery, once a tick.
///
/// Its only state is what the shots that pierce or graze have met, so a clone is a snapshot. A
/// game that resolves several batches in a tick keeps one of these for each.
///
/// ```
/// use wallop::{Shot, ShotReport, Shots, Struck, Target, Vec2};
///
/// struct Bullet { at: Vec2, velocity: Vec2 }
/// let bullets = [Bullet { at: Vec2::ZERO, velocity: Vec2::new(100.0, 0.0) }];
/// let imp = Target::rect([52.0, -8.0, 1.0, 16.0]).takes(1);
///
/// let (mut shots, mut report) = (Shots::new(), ShotReport::new());
/// let as_shot = |_, bullet: &Bullet| Some(Shot::circle(bullet.at, 2.0).by(bullet.velocity));
/// shots.resolve(&bullets, as_shot, [imp], None, &mut report)?;
///
/// let hit = report.hits[0];
/// assert_eq!(hit.struck, Struck::Target { target: 0, part: 0 });
/// assert_eq!((hit.t, hit.point, hit.filled), (0.5, Vec2::new(52.0, 0.0), true));
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Shots {
    inclusive: bool,
    /// In order.
    notes: Vec<Note>,
    /// Room to work in, so that a steady tick allocates nothing. None of it is part of the state.
    scratch: Option<Box<Scratch>>,
}

#[derive(Debug, Default)]
struct Scratch {
    instructions: Instructions,
    /// Empty between calls.
    roster: Roster<'static>,
    index: Index,
    block: Block,
    clearing: Clearing,
    changes: Changes,
    near: Vec<u32>,
    reached: Vec<Reached>,
    /// In order of shot.
    meetings: Vec<Meeting>,
    near_misses: Vec<NearMiss>,
    queue: Vec<u64>,
    radix: Radix,
}

/// The shot in a slot, unless that is dead.
type FlightAt<'t> = &'t dyn Fn(usize) -> Option<Result<Flight, Error>>;

/// One call of [`Shots::resolve`].
struct Tick<'t, 'a> {
    inclusive: bool,
    notes: &'t [Note],
    roster: &'t mut Roster<'a>,
    scene: Option<&'t Scene>,
    flight_at: FlightAt<'t>,
    scratch: &'t mut Scratch,
}

impl Shots {
    /// One that remembers nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets whether merely touching a target, or its margin, counts as meeting it. A shot may
    /// skim the scenery either way.
    #[must_use]
    pub fn inclusive(self, inclusive: bool) -> Self {
        Self { inclusive, ..self }
    }

    /// Replaces `report` with what the shots meet in this tick. It moves nothing: the game then
    /// advances its own bullets, and drops those that were [spent](ShotHit::spent).
    ///
    /// `describe` is given an index and that item of `bullets`, and answers `None` for a dead
    /// slot. It may be asked about a bullet more than once. `targets` may have `None` for its dead
    /// slots too. `world` is a `&World` or `None`, and stands still.
    ///
    /// What a shot has met is forgotten once it is spent, or is missing from a batch.
    #[inline]
    pub fn resolve<'a, 'w, B>(
        &mut self,
        bullets: &[B],
        describe: impl Fn(usize, &B) -> Option<Shot>,
        targets: impl IntoIterator<Item = impl Into<Option<Target<'a>>>>,
        world: impl Into<Option<&'w World>>,
        report: &mut ShotReport,
    ) -> Result<(), ItemError> {
        ItemError::numbered(ItemList::Bullets, bullets.len())?;
        let scratch = self.scratch.get_or_insert_default();
        let mut roster = core::mem::take(&mut scratch.roster).emptied();
        let outcome = read(targets, &mut roster).and_then(|()| {
            let scene = world.into().map(|world| &world.scene);
            let mut tick = Tick {
                inclusive: self.inclusive,
                notes: &self.notes,
                roster: &mut roster,
                scene: scene.filter(|scene| scene.may_have(Groups::ALL)),
                flight_at: &|slot| describe(slot, &bullets[slot]).map(|shot| shot.checked()),
                scratch,
            };
            tick.begin(bullets.len());
            for (first, bullets) in (0..).step_by(BLOCK).zip(bullets.chunks(BLOCK)) {
                tick.take_block(first, bullets, |at, bullet| describe(first + at, bullet))?;
            }
            tick.deal(report);
            Ok(())
        });
        scratch.roster = roster.emptied();
        outcome.map(|()| scratch.changes.apply(&mut self.notes))
    }

    /// Forgets what the shot with this [id](Shot::id) has met. Use it when a new shot takes over
    /// an id at once, or to let a laser hit the same targets again.
    pub fn forget(&mut self, id: u64) {
        self.notes.retain(|note| note.shot != id);
    }
}

#[inline]
fn read<'a>(
    targets: impl IntoIterator<Item = impl Into<Option<Target<'a>>>>,
    roster: &mut Roster<'a>,
) -> Result<(), ItemError> {
    for (index, target) in targets.into_iter().enumerate() {
        ItemError::numbered(ItemList::Targets, index)?;
        let target = target.into().unwrap_or_else(Target::nothing);
        roster.add(target).map_err(|error| ItemError { list: ItemList::Targets, index, error })?;
    }
    Ok(())
}

impl Tick<'_, '_> {
    fn begin(&mut self, shots: usize) {
        let Scratch { index, clearing, changes, meetings, near_misses, .. } = self.scratch;
        let needs_grid = self.roster.briefs.len() > FEW_TARGETS || self.scene.is_some();
        let survey = if needs_grid { Survey::of(shots, self.flight_at) } else { Survey::NONE };
        index.build(self.roster, shots, survey.usual_reach);
        if self.scene.is_some() {
            clearing.begin(survey, shots);
        }
        changes.begin(self.notes);
        meetings.clear();
        near_misses.clear();
    }

    /// It is compiled for each game, so that each loop reads no more of a bullet than it needs.
    #[inline(always)]
    fn take_block<B>(
        &mut self,
        first: usize,
        bullets: &[B],
        describe: impl Fn(usize, &B) -> Option<Shot> + Copy,
    ) -> Result<(), ItemError> {
        let shots = bullets.iter().enumerate().map(move |(at, bullet)| describe(at, bullet));
        let Scratch { instructions, block, changes, .. } = self.scratch;
        let patches = shots.clone().map(|shot| shot.map_or(Patch::NOWHERE, |shot| shot.patch()));
        with_lanes!(instructions.for_reading(size_of::<B>()), _lanes => block.fill(patches));
        if !self.notes.is_empty() {
            for id in shots.clone().filter_map(|shot| shot?.remembered_as()) {
                changes.saw(id, self.notes);
            }
        }
        self.scratch.sieve(self.scene.is_some());
        if let Some(scene) = self.scene {
            let Scratch { block, clearing, .. } = self.scratch;
            for (at, shot) in shots.enumerate() {
                let Some(shot) = shot else { continue };
                let groups = clearing.groups_near(block.cells[at], scene);
                let is_near = shot.has_lane() || groups.intersects(shot.stopped_by);
                block.reasons[at] |= Reasons::TERRAIN.when(is_near);
            }
        }
        self.gather_block(first, |at| describe(at, bullets.get(at)?))
    }
}

impl Scratch {
    #[inline(never)]
    fn sieve(&mut self, has_terrain: bool) {
        let Self { instructions, block, index, clearing, .. } = self;
        with_lanes!(*instructions, lanes => {
            block.sieve(lanes, index);
            if has_terrain {
                block.place_in(clearing.cells);
            }
        });
    }
}

crate::snapshot!(Shots: inclusive, notes; scratch);

impl PartialEq for Shots {
    fn eq(&self, other: &Self) -> bool {
        self.inclusive == other.inclusive && self.notes == other.notes
    }
}

impl Eq for Shots {}
