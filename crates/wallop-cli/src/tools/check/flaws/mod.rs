//! What is probably a mistake in the lie of a level's shapes.

mod cracks;
mod ledges;
mod no_size;
mod spawn;

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use clap::Args;
use wallop::{
    ActorSettings, Collider, Figure, Groups, LayerId, UNITS_PER_PIXEL, Vec2, View, World,
};
use wallop_import::{Level, MapTile};

use cracks::Cracks;
use ledges::Ledges;

use super::report::Problem;
use crate::runtime::RectExt;
use crate::tools::reading::{number, tile_of};
use crate::tools::shapes;

/// So that a check ends in seconds. Whole tiles on the map's grid do not count.
pub(super) const MOST_EDGES: usize = 1 << 19;

const GROUND: Groups = Groups::SOLID.union(Groups::PLANK);

#[derive(Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Maps")]
pub(crate) struct Walker {
    /// The highest step that the game's characters take, in pixels
    #[arg(long, value_name = "PX", default_value_t = ActorSettings::default().step)]
    #[arg(value_parser = number(0.0..=4096.0))]
    pub(crate) step: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Flaw {
    pub(crate) problem: Problem,
    pub(crate) at: Vec2,
    /// What is there, in the editor's terms.
    pub(crate) what: String,
    /// If tiles are at fault, the same mistake comes back wherever they are used.
    pub(super) likeness: Option<Likeness>,
}

/// Stands for a set of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Likeness(u64);

impl Likeness {
    fn of<'a>(tiles: impl IntoIterator<Item = &'a MapTile>) -> Self {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let hashes = tiles.into_iter().map(|tile| hasher.hash_one((&tile.tileset, tile.id)));
        Self(hashes.fold(0, u64::wrapping_add))
    }
}

pub(crate) struct Survey {
    pub(crate) flaws: Vec<Flaw>,
    /// Whether there were more than [`MOST_EDGES`].
    pub(crate) is_cut_short: bool,
}

pub(crate) fn find(level: &Level, view: View, walker: Walker) -> Survey {
    let site = Site::new(level);
    let mut flaws = no_size::find(level);
    flaws.extend(spawn::find(&site));
    let mut cracks = Cracks::new(&site);
    let mut ledges = (view == View::Side).then(|| Ledges::new(&site, walker.step));
    let edges = site.each_suspect_edge(|collider, edge| {
        flaws.extend(cracks.along(collider, edge));
        for corner in edge {
            flaws.extend(ledges.as_mut().and_then(|ledges| ledges.at(corner)));
        }
    });
    flaws.sort_by(|a, b| a.at.x.total_cmp(&b.at.x).then(a.at.y.total_cmp(&b.at.y)));
    Survey { flaws, is_cut_short: edges > MOST_EDGES }
}

/// A level, with the measures that it is judged by.
struct Site<'a> {
    level: &'a Level,
    world: World,
    tile: f32,
    /// As far as a hand slips. A shape that is further out of line was meant to be.
    slip: f32,
}

impl<'a> Site<'a> {
    fn new(level: &'a Level) -> Self {
        let tile = tile_of(level);
        Self { level, world: level.to_world(), tile, slip: (tile / 8.0).clamp(1.0, 4.0) }
    }

    /// Whole tiles on one grid cannot miss each other, so they are only looked at beside an object.
    /// Returns how many edges there are, which may be more than were visited.
    fn each_suspect_edge(&self, mut visit: impl FnMut(&Collider, [Vec2; 2])) -> usize {
        let world = &self.world;
        let (mut edges, mut seen) = (0, HashSet::new());
        let mut suspect = |collider: &Collider, figures: &[Figure]| {
            for edge in shapes::edges(figures) {
                edges += 1;
                if edges <= MOST_EDGES {
                    visit(collider, edge);
                }
            }
            edges <= MOST_EDGES
        };
        let (on_grid, mut has_time) = (self.layers_on_grid(), true);
        let is_whole = |collider: &Collider, figures: &[Figure]| {
            collider.tile().is_some_and(|(layer, cell)| {
                let cell = world.layer(layer).and_then(|it| it.cell_bounds(cell));
                on_grid.contains(&layer)
                    && cell.is_ok_and(|it| figures == [Figure::Rect(it.rect())])
            })
        };
        let everywhere = shapes::extent(world, self.level.bounds().rect()).padded(1.0);
        shapes::each(world, everywhere, GROUND, |collider, figures| {
            has_time = has_time && (is_whole(collider, figures) || suspect(collider, figures));
        });
        let is_ground =
            |body: &_| world.collider(*body).is_ok_and(|it| it.groups.intersects(GROUND));
        for bounds in world.bodies().filter(is_ground).filter_map(|body| world.bounds(body).ok()) {
            if !has_time || on_grid.is_empty() {
                break;
            }
            shapes::each(world, bounds.rect().padded(self.slip), GROUND, |collider, figures| {
                if has_time && is_whole(collider, figures) && seen.insert(*collider) {
                    has_time = suspect(collider, figures);
                }
            });
        }
        edges
    }

    /// The layers whose cells line up with those of the first.
    fn layers_on_grid(&self) -> HashSet<LayerId> {
        let layers = self.level.layers().iter();
        let grids = layers.filter_map(|it| Some((it.world_layer?, (it.offset, it.tile_size()))));
        let grids: Vec<_> = grids.collect();
        grids.iter().filter(|it| it.1 == grids[0].1).map(|it| it.0).collect()
    }

    /// A flaw where two things meet.
    fn flaw(&self, problem: Problem, at: Vec2, what: String, pair: [Collider; 2]) -> Flaw {
        let tile = |collider: &Collider| {
            let (layer, cell) = collider.tile()?;
            self.level.tile(layer, cell)
        };
        let likeness = tile(&pair[0]).zip(tile(&pair[1])).map(|(a, b)| Likeness::of([a, b]));
        Flaw { problem, at, what, likeness }
    }
}

/// A length that still counts beside `point`, in `f32` and on the lattice.
fn hair(point: Vec2) -> f32 {
    let coarseness = (point.x.abs() + point.y.abs()) * f32::EPSILON;
    2.0 * libm::fmaxf(coarseness, 1.0 / UNITS_PER_PIXEL as f32)
}
