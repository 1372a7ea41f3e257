//! Takes a run of bullets through the cull and the narrow phase, a block at a time.

use alloc::vec::Vec;

use super::FlightAt;
use super::batch_stats::BatchStats;
use super::cull::{BLOCK, Block, Reasons};
use super::cull_box::CullBox;
use super::memory::{Changes, Encounter};
use super::narrow_phase::Reached;
use super::occupancy_grid::OccupancyGrid;
use super::pending_hit::{NearMiss, PendingHit};
use super::ricochet::Leg;
use super::scenery::{Scenery, TileBitmaps};
use super::shot::Shot;
use super::target_grid::TargetGrid;
use super::target_table::TargetTable;
use crate::error::ItemError;
use crate::groups::Groups;
use crate::spatial::{Instructions, with_lanes};
use crate::store::Owner;

/// What stays the same throughout a tick.
#[derive(Clone, Copy)]
pub(super) struct Setting<'t> {
    pub(super) inclusive: bool,
    pub(super) encounters: &'t [Encounter],
    pub(super) grid: &'t TargetGrid,
    pub(super) scenery: Option<Scenery<'t>>,
    pub(super) stats: BatchStats,
    pub(super) instructions: Instructions,
}

/// All that a sweep reads.
#[derive(Clone, Copy)]
pub(super) struct Field<'t> {
    pub(super) setting: Setting<'t>,
    pub(super) table: &'t TargetTable<'t>,
    pub(super) changes: &'t Changes,
}

#[derive(Debug, Default)]
pub(super) struct SweepScratch {
    pub(super) block: Block,
    occupancy: OccupancyGrid,
    bitmaps: TileBitmaps,
    pub(super) near: Vec<u32>,
    pub(super) reached: Vec<Reached>,
    /// In order of shot.
    pub(super) pending: Vec<PendingHit>,
    pub(super) near_misses: Vec<NearMiss>,
    pub(super) legs: Vec<Leg>,
    /// The scenery that pending hits have met.
    pub(super) walls: Vec<Owner>,
    /// The first encounter of each shot that is still flying.
    pub(super) seen: Vec<u32>,
}

pub(super) struct Sweep<'t> {
    pub(super) field: Field<'t>,
    pub(super) flight_at: FlightAt<'t>,
    pub(super) scratch: &'t mut SweepScratch,
}

impl SweepScratch {
    /// Adds what was found for the next run of bullets.
    #[cfg(feature = "rayon")]
    pub(super) fn append(&mut self, other: &Self) {
        use super::pending_hit::HitKind;

        let walls = self.walls.len() as u32;
        crate::spatial::make_room(&mut self.pending, other.pending.len());
        self.pending.extend(other.pending.iter().map(|&hit| {
            let is_wall = matches!(hit.what, HitKind::Scenery | HitKind::Bounce);
            PendingHit { part: hit.part + walls * u32::from(is_wall), ..hit }
        }));
        self.near_misses.extend_from_slice(&other.near_misses);
        self.legs.extend_from_slice(&other.legs);
        self.walls.extend_from_slice(&other.walls);
        self.seen.extend_from_slice(&other.seen);
    }
}

impl Sweep<'_> {
    /// Replaces what was found with what `bullets` would hit. The first of them is in slot `first`.
    #[inline(always)]
    pub(super) fn take<B>(
        mut self,
        first: usize,
        bullets: &[B],
        describe: &impl Fn(usize, &B) -> Option<Shot>,
    ) -> Result<(), ItemError> {
        self.begin(bullets.len());
        for (first, bullets) in (first..).step_by(BLOCK).zip(bullets.chunks(BLOCK)) {
            self.take_block(first, bullets, |at, bullet| describe(first + at, bullet))?;
        }
        Ok(())
    }

    fn begin(&mut self, shots: usize) {
        let SweepScratch { occupancy, bitmaps, pending, near_misses, legs, walls, seen, .. } =
            self.scratch;
        if let Some(scenery) = self.field.setting.scenery.filter(Scenery::needs_occupancy) {
            occupancy.begin(self.field.setting.stats, shots, scenery.moved.furthest);
        }
        if let Some(scenery) = self.field.setting.scenery.filter(Scenery::has_few_layers) {
            scenery.fill_bitmaps(bitmaps, self.field.setting.stats.area, shots);
        }
        pending.clear();
        near_misses.clear();
        legs.clear();
        walls.clear();
        seen.clear();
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
        let Field { setting: Setting { instructions, encounters, scenery, .. }, changes, .. } =
            self.field;
        let SweepScratch { block, seen, .. } = self.scratch;
        let cull_boxes =
            shots.clone().map(|shot| shot.map_or(CullBox::NOWHERE, |shot| shot.cull_box()));
        with_lanes!(instructions.for_reading(size_of::<B>()), _lanes => block.fill(cull_boxes));
        if !encounters.is_empty() {
            let ids = shots.clone().filter_map(|shot| shot?.remembered_as());
            seen.extend(ids.filter_map(|id| changes.first_encounter(id, encounters)));
        }
        self.cull();
        if let Some(scenery) = scenery {
            let SweepScratch { block, occupancy, bitmaps, .. } = self.scratch;
            if scenery.needs_occupancy() {
                for (at, shot) in shots.clone().enumerate() {
                    let Some(shot) = shot else { continue };
                    let groups = occupancy.groups_near(block.cells[at], &scenery);
                    block.reasons[at] |= Reasons::SCENERY.when(groups.intersects(shot.stopped_by));
                }
            }
            let mut stoppers = Groups::NONE;
            for (at, shot) in shots.enumerate() {
                stoppers |= shot.map_or(Groups::NONE, |shot| shot.stopped_by);
                if shot.is_some_and(|shot| shot.has_lane()) {
                    block.reasons[at] |= Reasons::SCENERY;
                }
            }
            if scenery.has_few_layers() {
                scenery.cull_by_tiles(block, (stoppers, bitmaps), instructions);
            }
        }
        self.narrow_phase(first, |at| describe(at, bullets.get(at)?))
    }

    #[inline(never)]
    fn cull(&mut self) {
        let Setting { instructions, grid, scenery, .. } = self.field.setting;
        let SweepScratch { block, occupancy, .. } = self.scratch;
        with_lanes!(instructions, lanes => {
            block.cull(lanes, grid);
            if scenery.as_ref().is_some_and(Scenery::needs_occupancy) {
                block.place_in(occupancy.cells);
            }
        });
    }
}
