//! Steps: where a walker goes at a low wall, or at the end of its floor.

use core::ops::RangeInclusive;

use super::obstacle_cache::{ObstacleCache, ObstacleSource, STRETCH};
use super::slide::{Stride, UnitStep};
use super::strip::Strip;
use super::window::Window;
use crate::math::{Bounds, Frame, Units};

/// The place at the top of the wall ahead, if a floor with room on it is within a step there.
pub(super) fn top_of_step<S: ObstacleSource>(
    cache: &mut ObstacleCache<S>,
    frame: Frame,
    mut place: Units,
) -> Option<Units> {
    let highest = place.y - i64::from(cache.def.step);
    loop {
        let nearby = cache.around(place);
        let strip = Strip::ahead(&nearby, frame, place);
        if let Some(top) = strip.wall_top {
            let rise = place.y - top;
            if top < highest || cache.free_run(place, Units::new(0, -rise)) < rise {
                return None;
            }
            place.y = top;
            continue;
        }
        let rises = strip.next.is_some_and(|face| face.ground.normal.x < 0);
        match Stride::ahead(&nearby, frame, place) {
            Stride::Along(_) => return Some(place),
            Stride::Wall => {}
            // A wall gentler than 45° keeps to the same row in some columns.
            Stride::Edge if rises => {}
            Stride::Squeezed | Stride::Edge => return None,
        }
        place = along_steep(&nearby, frame, place, &strip, highest..=place.y)?;
    }
}

/// The floor at the foot of the wall that falls away from `edge`, if it is within a step.
pub(super) fn foot_of_step<S: ObstacleSource>(
    cache: &mut ObstacleCache<S>,
    frame: Frame,
    edge: Units,
) -> Option<Units> {
    let lowest = edge.y + i64::from(cache.def.step);
    let mut place = edge;
    loop {
        place.y += cache.free_run(place, Units::new(0, lowest - place.y));
        let nearby = cache.around(place);
        if place != edge && nearby.probe(place).stands() {
            return Some(place);
        }
        let strip = Strip::ahead(&nearby, frame, place);
        strip.exposed().filter(|face| !nearby.slope_limit.is_gentle(face.normal))?;
        place = along_steep(&nearby, frame, place, &strip, place.y..=lowest)?;
    }
}

/// A stretch along the leaning side of a step, if it keeps within `rows`.
fn along_steep(
    window: &Window,
    frame: Frame,
    place: Units,
    strip: &Strip,
    rows: RangeInclusive<i64>,
) -> Option<Units> {
    let face = strip.next?;
    let row = face.ground.far.free;
    if !rows.contains(&row) || !strip.has_headroom(row) {
        return None;
    }
    let to = Units::new(place.x + frame.ahead.unit().x, row);
    let step = UnitStep { to, face, onto: face.normal };
    let is_steep = |normal| !window.slope_limit.is_gentle(normal);
    // A step down ends at the first wedge. Advancing along the face would pass one in a leaning shaft
    // of just the actor's width.
    let goes_down = *rows.start() == place.y;
    if !is_steep(face.normal) || (goes_down && window.probe(to).stands()) {
        return Some(to);
    }
    let mut to = step.advance(window, frame, STRETCH, is_steep);
    if goes_down && window.slope_limit.has_shallow_walls() {
        // A shallow wall keeps to one row for several columns, and a wedge at the last holds in them all.
        let per_row = face.normal.y.abs() / face.normal.x.abs().max(1) + 2;
        to = step.advance(window, frame, (to.x - step.to.x).abs() - per_row, is_steep);
    }
    rows.contains(&to.y).then_some(to)
}

/// The lowest one-way platform ahead whose top is at most a step above `place`.
pub(super) fn one_way_a_step_up<S: ObstacleSource>(
    cache: &mut ObstacleCache<S>,
    frame: Frame,
    place: Units,
) -> Option<Units> {
    let headroom = cache.free_run(place, Units::new(0, -i64::from(cache.def.step)));
    let nearby = cache.covering(Bounds::spanning(place, place - Units::new(0, headroom)));
    let column = frame.enter(place).x;
    let tops =
        nearby.obstacles.iter().filter(|it| nearby.is_one_way_floor(it)).filter_map(|platform| {
            let bounds = frame.enter_box(&platform.bounds);
            let is_ahead = (bounds.min.x..bounds.max.x).contains(&column);
            is_ahead.then(|| nearby.convex(platform).height(frame, column))
        });
    let within_reach = tops.filter(|top| (place.y - headroom..place.y).contains(top));
    let places = within_reach.map(|top| Units::new(place.x, top));
    places.filter(|&place| nearby.probe(place).has_floor_ahead(frame)).max_by_key(|place| place.y)
}
