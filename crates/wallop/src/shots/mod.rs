//! Batches of bullets, lent by the game for one call. The API calls them shots.
//!
//! A tick has three stages.
//!
//! 1. [`cull`]: floats rule out nearly every bullet.
//! 2. [`narrow_phase`]: the rest are swept exactly, to find what each would hit first.
//! 3. [`resolve`]: those hits take effect in order of time. If an earlier bullet killed the target in
//!    this tick, the bullet is swept again against what lies behind it.
//!
//! The first two are the [`sweep`], which changes nothing that is shared, and so can run on several threads.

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
mod sweep;
mod target;
mod target_grid;
mod target_sweep;
mod target_table;
#[cfg(test)]
mod tests;
mod tile_bitmap;
mod tile_cells;
mod upright;
mod way_out;

use alloc::boxed::Box;
use alloc::vec::Vec;

use batch_stats::BatchStats;
use flight::Flight;
use memory::Changes;
pub(crate) use memory::{Encounter, EncounterKind, TargetName};
pub use report::{Graze, Ricochet, ShotHit, ShotReport, Struck};
use resolve::Resolution;
use scenery::Scenery;
pub use shot::Shot;
use sweep::{Field, Setting, Sweep, SweepScratch};
pub(crate) use target::Parts;
pub use target::Target;
use target_grid::{FEW_TARGETS, TargetGrid};
use target_table::TargetTable;

use crate::error::{Error, ItemError, ItemList};
use crate::groups::Groups;
use crate::spatial::{Instructions, RadixSort};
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
    changes: Changes,
    /// One for each share of the bullets that a thread takes. The first ends up with all that was found.
    shares: Vec<SweepScratch>,
    queue: Vec<u64>,
    radix: RadixSort,
}

/// The shot in a slot, unless that is dead.
type FlightAt<'t> = &'t dyn Fn(usize) -> Option<Result<Flight, Error>>;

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
        let flight_at = |slot| describe(slot, &bullets[slot]).map(|shot| shot.checked());
        let sweep = |field: Field, shares: &mut Vec<SweepScratch>| {
            Sweep { field, flight_at: &flight_at, scratch: &mut shares[0] }
                .take(0, bullets, &describe)
        };
        self.tick((bullets.len(), &flight_at), targets, world.into(), sweep, report)
    }

    /// [`resolve`](Self::resolve) on the threads of the current rayon pool, with the same bits.
    #[cfg(feature = "rayon")]
    #[inline]
    pub fn par_resolve<'a, 'w, B: Sync>(
        &mut self,
        bullets: &[B],
        describe: impl Fn(usize, &B) -> Option<Shot> + Sync,
        targets: impl IntoIterator<Item = impl Into<Option<Target<'a>>>>,
        world: impl Into<Option<&'w World>>,
        report: &mut ShotReport,
    ) -> Result<(), ItemError> {
        use rayon::prelude::*;

        /// Fewer bullets take less time than waking a thread does.
        const LEAST_SHARE: usize = 4096;
        /// A thread that wakes late then takes fewer.
        const SHARES_PER_THREAD: usize = 3;

        let flight_at = |slot| describe(slot, &bullets[slot]).map(|shot| shot.checked());
        let threads = rayon::current_num_threads();
        let wanted = if threads > 1 { SHARES_PER_THREAD * threads } else { 1 };
        let count = wanted.min(bullets.len() / LEAST_SHARE).clamp(1, LEAST_SHARE);
        let length = bullets.len().div_ceil(count);
        let sweep = |field: Field, shares: &mut Vec<SweepScratch>| {
            shares.resize_with(count.max(shares.len()), SweepScratch::default);
            let outcomes = shares[..count].par_iter_mut().enumerate().map(|(number, scratch)| {
                let own = &bullets[number * length..bullets.len().min((number + 1) * length)];
                Sweep { field, flight_at: &flight_at, scratch }.take(
                    number * length,
                    own,
                    &describe,
                )
            });
            outcomes.reduce(|| Ok(()), Result::and)?;
            let (first, others) = shares[..count].split_at_mut(1);
            others.iter().for_each(|other| first[0].append(other));
            Ok(())
        };
        self.tick((bullets.len(), &flight_at), targets, world.into(), sweep, report)
    }

    /// `sweep` leaves all that the shots would hit in the first of the shares.
    #[inline(always)]
    fn tick<'a>(
        &mut self,
        (count, flight_at): (usize, FlightAt),
        targets: impl IntoIterator<Item = impl Into<Option<Target<'a>>>>,
        world: Option<&World>,
        sweep: impl FnOnce(Field, &mut Vec<SweepScratch>) -> Result<(), ItemError>,
        report: &mut ShotReport,
    ) -> Result<(), ItemError> {
        ItemError::numbered(ItemList::Bullets, count)?;
        let ShotScratch { instructions, table: room, grid, changes, shares, queue, radix } =
            &mut **self.scratch.get_or_insert_default();
        let (mut table, store) = (core::mem::take(room).emptied(), world.map(World::store));
        let outcome = read(targets, &mut table).and_then(|()| {
            let scenery =
                |store| Scenery { store, moved: MovedScenery::new(store, self.odometers.as_ref()) };
            let scenery = store.filter(|store| store.may_have(Groups::ALL)).map(scenery);
            let needs_grid = table.summaries.len() > FEW_TARGETS || scenery.is_some();
            let stats =
                if needs_grid { BatchStats::of(count, flight_at) } else { BatchStats::NONE };
            grid.build(&table, count, stats.usual_reach);
            changes.begin(&self.encounters);
            shares.resize_with(shares.len().max(1), SweepScratch::default);
            let (inclusive, encounters, instructions) =
                (self.inclusive, &self.encounters[..], *instructions);
            let setting = Setting { inclusive, encounters, grid, scenery, stats, instructions };
            sweep(Field { setting, table: &table, changes }, shares)?;
            let found = &mut shares[0];
            found.seen.iter().for_each(|&first| changes.keep(first));
            Resolution { setting, table: &mut table, flight_at, found, changes }
                .run(queue, radix, report);
            Ok(())
        });
        *room = table.emptied();
        outcome?;
        changes.apply(&mut self.encounters);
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

crate::snapshot!(@clone Shots: inclusive, encounters, odometers; scratch);

impl PartialEq for Shots {
    fn eq(&self, other: &Self) -> bool {
        self.inclusive == other.inclusive && self.encounters == other.encounters
    }
}

impl Eq for Shots {}
