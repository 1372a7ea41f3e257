//! Batches of bullets, lent by the game for one call. The API calls them shots.
//!
//! A tick has three stages.
//!
//! 1. [`cull`]: floats rule out nearly every bullet.
//! 2. [`narrow_phase`]: the rest are swept exactly, to find what each would hit first.
//! 3. [`resolve`]: those hits take effect in order of time. If an earlier bullet killed the target in
//!    this tick, the bullet is swept again against what lies behind it.

mod batch_stats;
mod cells;
mod cull;
mod cull_box;
mod flight;
mod lane;
mod memory;
mod narrow_phase;
mod occupancy_grid;
mod pending_hit;
mod report;
mod resolve;
mod ricochet;
mod scenery;
mod shot;
mod target;
mod target_grid;
mod target_sweep;
mod target_table;
#[cfg(test)]
mod tests;
mod upright;
mod way_out;

use alloc::boxed::Box;
use alloc::vec::Vec;

use batch_stats::BatchStats;
use cull::{BLOCK, Block, Reasons};
use cull_box::CullBox;
use flight::Flight;
use memory::Changes;
pub(crate) use memory::{Encounter, EncounterKind, TargetName};
use narrow_phase::Reached;
use occupancy_grid::OccupancyGrid;
use pending_hit::{NearMiss, PendingHit};
pub use report::{Graze, Ricochet, ShotHit, ShotReport, Struck};
use ricochet::Leg;
use scenery::Scenery;
pub use shot::Shot;
pub(crate) use target::Parts;
pub use target::Target;
use target_grid::{FEW_TARGETS, TargetGrid};
use target_table::TargetTable;

use crate::error::{Error, ItemError, ItemList};
use crate::groups::Groups;
use crate::spatial::{Instructions, RadixSort, with_lanes};
use crate::store::{MovedScenery, Odometers};
use crate::world::World;

/// Continuous collision detection for a whole batch of bullets, against targets and the world, once
/// a tick. See [the manual](crate::manual::shots).
///
/// It remembers what piercing and grazing bullets have met, and where moving platforms were at its
/// last call. A clone is a snapshot. If you resolve several batches in a tick, keep one `Shots` for
/// each.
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
#[doc(alias = "bullets", alias = "projectiles")]
pub struct Shots {
    pub(crate) inclusive: bool,
    /// In order.
    pub(crate) encounters: Vec<Encounter>,
    /// The world's, as they were at the last call.
    pub(crate) odometers: Option<Odometers>,
    /// Room to work in, so that a steady tick allocates nothing. None of it is part of the state.
    pub(crate) scratch: Option<Box<ShotScratch>>,
}

#[derive(Debug, Default)]
pub(crate) struct ShotScratch {
    instructions: Instructions,
    /// Empty between calls.
    table: TargetTable<'static>,
    grid: TargetGrid,
    block: Block,
    occupancy: OccupancyGrid,
    changes: Changes,
    near: Vec<u32>,
    reached: Vec<Reached>,
    /// In order of shot.
    pending: Vec<PendingHit>,
    near_misses: Vec<NearMiss>,
    legs: Vec<Leg>,
    queue: Vec<u64>,
    radix: RadixSort,
}

/// The shot in a slot, unless that is dead.
type FlightAt<'t> = &'t dyn Fn(usize) -> Option<Result<Flight, Error>>;

/// One call of [`Shots::resolve`].
struct Batch<'t, 'a> {
    inclusive: bool,
    encounters: &'t [Encounter],
    table: &'t mut TargetTable<'a>,
    scenery: Option<Scenery<'t>>,
    flight_at: FlightAt<'t>,
    scratch: &'t mut ShotScratch,
}

impl Shots {
    /// Creates one that remembers no bullets.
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
    /// `describe` is called with an index and that item of `bullets`, and returns `None` for a dead
    /// slot. It may be called more than once for a bullet. `targets` may have `None` for dead slots
    /// too. `world` is a `&World`, or `None` if there are no walls.
    ///
    /// Moving platforms are swept by their [shifts](World::shift) since the last call. So call it
    /// on every tick, even with no bullets.
    ///
    /// What a shot has met is forgotten once it is spent, or is missing from a tick.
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
        let mut table = core::mem::take(&mut scratch.table).emptied();
        let store = world.into().map(|world| world.store());
        let outcome = read(targets, &mut table).and_then(|()| {
            let scenery =
                |store| Scenery { store, moved: MovedScenery::new(store, self.odometers.as_ref()) };
            let mut batch = Batch {
                inclusive: self.inclusive,
                encounters: &self.encounters,
                table: &mut table,
                scenery: store.filter(|store| store.may_have(Groups::ALL)).map(scenery),
                flight_at: &|slot| describe(slot, &bullets[slot]).map(|shot| shot.checked()),
                scratch,
            };
            batch.begin(bullets.len());
            for (first, bullets) in (0..).step_by(BLOCK).zip(bullets.chunks(BLOCK)) {
                batch.take_block(first, bullets, |at, bullet| describe(first + at, bullet))?;
            }
            batch.resolve_in_time_order(report);
            Ok(())
        });
        scratch.table = table.emptied();
        outcome?;
        scratch.changes.apply(&mut self.encounters);
        store.inspect(|store| store.show_odometers(&mut self.odometers));
        Ok(())
    }

    /// Forgets what the shot with this [id](Shot::id) has met. Use it when a new shot takes over
    /// an id at once, or to let a laser hit the same targets again.
    pub fn forget(&mut self, id: u64) {
        self.encounters.retain(|encounter| encounter.shot != id);
    }
}

#[inline]
fn read<'a>(
    targets: impl IntoIterator<Item = impl Into<Option<Target<'a>>>>,
    table: &mut TargetTable<'a>,
) -> Result<(), ItemError> {
    for (index, target) in targets.into_iter().enumerate() {
        ItemError::numbered(ItemList::Targets, index)?;
        let target = target.into().unwrap_or_else(Target::nothing);
        table.add(target).map_err(|error| ItemError { list: ItemList::Targets, index, error })?;
    }
    Ok(())
}

impl Batch<'_, '_> {
    fn begin(&mut self, shots: usize) {
        let ShotScratch { grid, occupancy, changes, pending, near_misses, legs, .. } = self.scratch;
        let needs_grid = self.table.summaries.len() > FEW_TARGETS || self.scenery.is_some();
        let stats =
            if needs_grid { BatchStats::of(shots, self.flight_at) } else { BatchStats::NONE };
        grid.build(self.table, shots, stats.usual_reach);
        if let Some(scenery) = self.scenery {
            occupancy.begin(stats, shots, scenery.moved.furthest);
        }
        changes.begin(self.encounters);
        pending.clear();
        near_misses.clear();
        legs.clear();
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
        let ShotScratch { instructions, block, changes, .. } = self.scratch;
        let cull_boxes =
            shots.clone().map(|shot| shot.map_or(CullBox::NOWHERE, |shot| shot.cull_box()));
        with_lanes!(instructions.for_reading(size_of::<B>()), _lanes => block.fill(cull_boxes));
        if !self.encounters.is_empty() {
            for id in shots.clone().filter_map(|shot| shot?.remembered_as()) {
                changes.saw(id, self.encounters);
            }
        }
        self.scratch.cull(self.scenery.is_some());
        if let Some(Scenery { store, .. }) = self.scenery {
            let ShotScratch { block, occupancy, .. } = self.scratch;
            for (at, shot) in shots.enumerate() {
                let Some(shot) = shot else { continue };
                let groups = occupancy.groups_near(block.cells[at], store);
                let is_near = shot.has_lane() || groups.intersects(shot.stopped_by);
                block.reasons[at] |= Reasons::SCENERY.when(is_near);
            }
        }
        self.narrow_phase(first, |at| describe(at, bullets.get(at)?))
    }
}

impl ShotScratch {
    #[inline(never)]
    fn cull(&mut self, has_scenery: bool) {
        let Self { instructions, block, grid, occupancy, .. } = self;
        with_lanes!(*instructions, lanes => {
            block.cull(lanes, grid);
            if has_scenery {
                block.place_in(occupancy.cells);
            }
        });
    }
}

crate::snapshot!(@clone Shots: inclusive, encounters, odometers; scratch);

impl PartialEq for Shots {
    fn eq(&self, other: &Self) -> bool {
        self.inclusive == other.inclusive && self.encounters == other.encounters
    }
}

impl Eq for Shots {}
