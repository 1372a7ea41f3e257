//! Where the hero can be put down.

use wallop::{Anchor, Bounds, Figure, Groups, Rect, Vec2, View};

use super::stage::PlayedMap;
use crate::runtime::{RectExt, lerp};

const GROUND: Groups = Groups::SOLID.union(Groups::PLANK);

/// The most places that are tried along one edge, so that the work does not grow with its length.
const MOST_SAMPLES: f32 = 128.0;

/// Where the hero starts, and why there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Start {
    pub(super) place: Bounds,
    pub(super) choice: Choice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    /// At the spawn point.
    Marked,
    /// The spawn point is buried or over a pit.
    NearMark,
    /// The map has no spawn point.
    Unmarked,
}

/// The spawn point if it will do, or else the best free floor. `None` if the map has no floor.
pub(super) fn start(stage: &PlayedMap) -> Option<Start> {
    if let Some(place) = stage.spawn.and_then(|spawn| at_spawn_point(stage, spawn)) {
        return Some(Start { place, choice: Choice::Marked });
    }
    let middle = stage.area.center();
    let (wish, choice) = match (stage.spawn, stage.view) {
        (Some(spawn), _) => (spawn, Choice::NearMark),
        (None, View::Top) => (middle, Choice::Unmarked),
        // Levels mostly run from left to right.
        (None, _) => (Vec2::new(stage.area.x + 3.0 * stage.tile, middle.y), Choice::Unmarked),
    };
    let distance = |place: &Bounds| (place.feet() - wish).length();
    let place =
        free_floors(stage).into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    Some(Start { place, choice })
}

/// The free place that is nearest to `feet`, for a hero whose map has changed round it.
pub(super) fn near(stage: &PlayedMap, feet: Vec2) -> Option<Bounds> {
    const STEPS_PER_TILE: f32 = 8.0;
    let ways = [(0.0, -1.0), (-1.0, 0.0), (1.0, 0.0), (0.0, 1.0)].map(Vec2::from);
    let lengths = (0..=64).map(|steps| steps as f32 * stage.tile / STEPS_PER_TILE);
    lengths.flat_map(|length| ways.map(|way| feet + way * length)).find_map(|it| fitted(stage, it))
}

/// Places all over the map where the hero fits and can stand: the best kind that the map has.
pub(super) fn free_floors(stage: &PlayedMap) -> Vec<Bounds> {
    let mut places = if stage.view == View::Top { open_ground(stage) } else { ledges(stage) };
    // The roof of a map is no floor of it.
    places.retain(|place| stage.extent.holds(place.center()));
    let mut prefer = |good: &dyn Fn(&Bounds) -> bool| {
        if places.iter().any(good) {
            places.retain(good);
        }
    };
    // Within the map's own size, not on spikes, and not walled in.
    prefer(&|place| stage.area.holds(place.center()));
    prefer(&|place| stage.world.overlaps(*place, Groups::HAZARD) == Ok(false));
    prefer(&|place| {
        let is_clear = |by| stage.world.sweep(*place, by, Groups::SOLID) == Ok(None);
        is_clear([2.0 * stage.tile, 0.0]) || is_clear([-2.0 * stage.tile, 0.0])
    });
    places
}

/// The hero's box at a marker, which is often drawn a little way into the ground, or right under a
/// ceiling.
pub(in crate::tools) fn fitted_near(stage: &PlayedMap, feet: Vec2) -> Option<Bounds> {
    let shifts = [0.0, -0.25, -0.5, -1.0, 0.5, 1.0];
    shifts.into_iter().find_map(|tiles| fitted(stage, feet + Vec2::new(0.0, tiles * stage.tile)))
}

fn at_spawn_point(stage: &PlayedMap, spawn: Vec2) -> Option<Bounds> {
    let place = fitted_near(stage, spawn)?;
    let depth = stage.extent.y + stage.extent.h + stage.tile - place.feet().y;
    let is_safe = match stage.view {
        View::Top => stage.extent.holds(place.center()),
        _ => depth > 0.0 && matches!(stage.world.sweep(place, [0.0, depth], GROUND), Ok(Some(_))),
    };
    is_safe.then_some(place)
}

/// The hero's box with its feet at `feet`, unless a solid is in the way.
fn fitted(stage: &PlayedMap, feet: Vec2) -> Option<Bounds> {
    let place = Bounds::new(Anchor::Feet, feet, stage.hero.size).ok()?;
    (stage.world.overlaps(place, Groups::SOLID) == Ok(false)).then_some(place)
}

/// Points about a tile apart on a line.
fn samples([from, to]: [Vec2; 2], tile: f32) -> impl Iterator<Item = Vec2> {
    let count = ((to - from).length() / tile).round().clamp(1.0, MOST_SAMPLES);
    (0..count as u32).map(move |index| lerp(from, to, (index as f32 + 0.5) / count))
}

fn open_ground(stage: &PlayedMap) -> Vec<Bounds> {
    let [top_left, top_right, _, bottom_left] = stage.area.corners();
    let to_feet = stage.hero.size.y / 2.0;
    samples([top_left, bottom_left], stage.tile)
        .flat_map(|row| {
            samples([top_left, top_right], stage.tile)
                .filter_map(move |column| fitted(stage, Vec2::new(column.x, row.y + to_feet)))
        })
        .collect()
}

/// Goes by the shapes, not by the area, which in an infinite map can be vast and empty.
fn ledges(stage: &PlayedMap) -> Vec<Bounds> {
    let mut places = Vec::new();
    let searched = stage.world.figures(stage.extent, GROUND, |_, figure| {
        let top = match figure {
            Figure::Rect(Rect { x, y, w, .. }) => [Vec2::new(x, y), Vec2::new(x + w, y)],
            Figure::Capsule { ends, radius } => ends.map(|end| end - Vec2::new(0.0, radius)),
            Figure::Line(ends) => ends,
            _ => return,
        };
        places.extend(samples(top, stage.tile).filter_map(|point| standing_over(stage, point)));
    });
    searched.map_or(Vec::new(), |()| places)
}

/// The hero's box just above `point`, if it would land on a floor from there.
fn standing_over(stage: &PlayedMap, point: Vec2) -> Option<Bounds> {
    // A box on a slope rests on its corner, with the middle of its feet in the air.
    let lifts = [0.0, 0.6 * stage.hero.size.x];
    let place = lifts.into_iter().find_map(|lift| fitted(stage, point - Vec2::new(0.0, lift)))?;
    let ground = stage.world.sweep(place, [0.0, stage.tile], GROUND).ok()??;
    let is_walkable = !ground.inside && -ground.normal.y >= ground.normal.x.abs();
    is_walkable.then_some(place)
}
