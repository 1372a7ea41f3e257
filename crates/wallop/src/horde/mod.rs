//! Hordes of soft circles, lent by the game for one call.
//!
//! A tick is cut into passes. Each takes its share of every member's motion through three stages.
//!
//! 1. [`grid`]: the members are sorted by cell, into columns.
//! 2. [`separation`]: each one's step is worked out from its overlaps with its neighbours.
//! 3. [`scenery`]: the step is cut back to what the [`planes`] of the walls near it allow.
//!
//! Every step of a pass is found from the places at its start, and sums are of integers. So the
//! result depends on neither the order of the members, nor the grid, nor the number of threads.

mod depenetration;
mod grid;
mod member;
mod piece;
mod planes;
mod report;
mod scenery;
mod separation;
mod settings;
#[cfg(test)]
mod tests;

use alloc::boxed::Box;
use alloc::vec::Vec;

#[cfg(feature = "rayon")]
use rayon::prelude::*;

use grid::SortedGrid;
use member::Disc;
pub use member::HordeMember;
pub use report::{HordeMove, HordeReport};
use scenery::HordeScenery;
use separation::Pass;
pub use settings::HordeSettings;

use crate::error::{Error, ItemError, ItemList};
use crate::spatial::{Instructions, at_least, with_lanes};
use crate::store::Store;
use crate::world::World;

/// How many members one thread takes at a time.
const PORTION: usize = 512;

/// Moves thousands of round enemies at once, with soft separation from each other and exact
/// collision with walls. See [the manual](crate::manual::hordes).
///
/// It remembers nothing from tick to tick but its settings.
///
/// ```
/// use wallop::{Body, Horde, HordeReport, HordeMember, Vec2, World};
///
/// let mut world = World::new();
/// world.add(Body::solid([100.0, -50.0, 1.0, 100.0]))?;
/// let mut bats = [Vec2::new(0.0, 0.0), Vec2::new(40.0, 0.0)];
/// let (mut horde, mut report) = (Horde::default(), HordeReport::new());
///
/// for _tick in 0..120 {
///     let as_member = |_, &at: &Vec2| Some(HordeMember::new(at, 5.0).by([1.0, 0.0]));
///     horde.resolve(&bats, as_member, &world, &mut report)?;
///     report.moves.iter().for_each(|moved| bats[moved.member] = moved.at);
/// }
/// assert_eq!(bats[1].x, 95.0);
/// assert!((85.0..87.0).contains(&bats[0].x));
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Debug, Default)]
#[doc(alias = "swarm", alias = "flock", alias = "separation", alias = "soft_collision")]
pub struct Horde {
    pub(crate) settings: HordeSettings,
    /// Room to work in, so that a steady tick allocates nothing. None of it is part of the state.
    pub(crate) scratch: Option<Box<HordeScratch>>,
}

#[derive(Debug, Default)]
pub(crate) struct HordeScratch {
    instructions: Instructions,
    /// The live members, in the order of the last sort.
    discs: Vec<Disc>,
    grid: SortedGrid,
    /// Where in `discs` each slot of the game's list is.
    places: Vec<u32>,
    /// One for each portion.
    sceneries: Vec<HordeScenery>,
}

impl Horde {
    /// A horde with these settings, if they are valid.
    pub fn new(settings: HordeSettings) -> Result<Self, Error> {
        Ok(Self { settings: settings.checked()?, scratch: None })
    }

    /// How it keeps its members apart.
    pub fn settings(&self) -> HordeSettings {
        self.settings
    }

    /// Replaces the settings.
    pub fn set_settings(&mut self, settings: HordeSettings) -> Result<(), Error> {
        settings.checked().map(|settings| self.settings = settings)
    }

    /// Replaces `report` with where each member ends this tick. It does not change `members`: copy
    /// the new positions from the report.
    ///
    /// `describe` is called once with each index and item of `members`, and returns `None` for a
    /// dead slot. `world` is a `&World`, or `None` if there are no walls.
    #[inline]
    pub fn resolve<'w, M>(
        &mut self,
        members: &[M],
        mut describe: impl FnMut(usize, &M) -> Option<HordeMember>,
        world: impl Into<Option<&'w World>>,
        report: &mut HordeReport,
    ) -> Result<(), ItemError> {
        let list = ItemList::Members;
        ItemError::numbered(list, members.len())?;
        let scratch = self.scratch.get_or_insert_default();
        scratch.discs.clear();
        for (index, item) in members.iter().enumerate() {
            if let Some(member) = describe(index, item) {
                let disc = member.checked(index as u32);
                scratch.discs.push(disc.map_err(|error| ItemError { list, index, error })?);
            }
        }
        scratch.tick(&self.settings, world.into().map(World::store));
        report.fill(&scratch.discs, at_least(&mut scratch.places, members.len()));
        Ok(())
    }
}

impl HordeScratch {
    fn tick(&mut self, settings: &HordeSettings, store: Option<&Store>) {
        let Self { instructions, discs, grid, sceneries, .. } = self;
        sceneries
            .resize_with(discs.len().div_ceil(PORTION).max(sceneries.len()), HordeScenery::default);
        grid.choose_cells(discs);
        for number in 0..settings.passes {
            grid.sort(discs);
            let pass = Pass::new(grid, settings, number);
            let take_portion = |(portion, (discs, scenery)): (
                _,
                (&mut [Disc], &mut HordeScenery),
            )| {
                with_lanes!(*instructions, lanes => pass.separate(lanes, portion * PORTION, discs));
                if let Some(store) = store {
                    scenery.constrain(store, discs, settings.rescue_units());
                }
                discs.iter_mut().for_each(Disc::take_step);
            };
            #[cfg(feature = "rayon")]
            discs.par_chunks_mut(PORTION).zip(&mut *sceneries).enumerate().for_each(take_portion);
            #[cfg(not(feature = "rayon"))]
            discs.chunks_mut(PORTION).zip(&mut *sceneries).enumerate().for_each(take_portion);
        }
    }
}

crate::snapshot!(@clone Horde: settings; scratch);

impl PartialEq for Horde {
    fn eq(&self, other: &Self) -> bool {
        self.settings == other.settings
    }
}
