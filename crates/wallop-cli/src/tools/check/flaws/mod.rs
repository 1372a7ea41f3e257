//! What is probably a mistake in the lie of a level's shapes.

mod cracks;
mod ledges;
mod no_size;
mod spawn;
mod suspects;
mod work;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use clap::Args;
use wallop::{ActorSettings, Collider, Groups, UNITS_PER_PIXEL, Vec2, View, World};
use wallop_import::{Level, MapTile};

use cracks::Cracks;
use ledges::Ledges;

use super::report::Problem;
use crate::tools::reading::{number, tile_of};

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
    /// Whether there was too much to search it all.
    pub(crate) is_cut_short: bool,
}

pub(crate) fn find(level: &Level, view: View, walker: Walker) -> Survey {
    let site = Site::new(level);
    let mut flaws = no_size::find(level);
    flaws.extend(spawn::find(&site));
    let mut cracks = Cracks::new(&site);
    let mut ledges = (view == View::Side).then(|| Ledges::new(&site, walker.step));
    let is_whole = suspects::each_edge(&site, |edge| {
        flaws.extend(cracks.along(edge));
        // A walker steps onto a rectangle only at the ends of its top.
        for corner in edge.ends.into_iter().filter(|_| edge.out.is_none_or(|out| out.y < 0.0)) {
            flaws.extend(ledges.as_mut().and_then(|ledges| ledges.at(corner)));
        }
    });
    flaws.sort_by(|a, b| a.at.x.total_cmp(&b.at.x).then(a.at.y.total_cmp(&b.at.y)));
    Survey { flaws, is_cut_short: !is_whole }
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
