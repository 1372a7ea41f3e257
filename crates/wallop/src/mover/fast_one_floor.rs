//! A fast path for a move with nothing near it but one straight floor, or nothing at all: along a
//! ramp or a platform. A test holds it to the same bits as the general mover.

use super::obstacle_cache::{Nearby, ObstacleSource};
use super::plan::{MoveEnd, Touching};
use super::window::{Obstacle, Window};
use crate::geometry::{ColumnHeight, Ground, View};
use crate::math::{Bounds, Direction, Directions, Frame, Units};

/// `None` if there is more to the move than that.
#[inline]
pub(super) fn move_on_one_floor<S: ObstacleSource>(
    nearby: &Nearby<S>,
    from: Units,
    by: Units,
) -> Option<MoveEnd<S::Key>> {
    let is_in_the_open = near(nearby, from, from + by).next().is_none();
    let to = if is_in_the_open { from + by } else { along_one_floor(nearby, from, by)? };
    let down =
        |is_so: bool| Directions::from_iter((is_so && !is_in_the_open).then_some(Direction::Down));
    nearby.places.encloses(&Bounds::point(to)).then(|| MoveEnd {
        bounds: Bounds::sized(to, nearby.size),
        touching: Touching::upright(down(true), nearby.view),
        blocked: down(by.y > 0),
        floor: if is_in_the_open { None } else { nearby.floor(to) },
        slant: None,
        stuck: false,
        at_ledge: false,
    })
}

#[inline]
fn near(window: &Window, from: Units, to: Units) -> impl Iterator<Item = &Obstacle> {
    let area = Bounds::spanning(from, to).padded(1);
    window.obstacles.iter().filter(move |it| it.bounds.overlaps(&area))
}

#[inline]
fn along_one_floor(window: &Window, from: Units, by: Units) -> Option<Units> {
    if window.view != View::Side || by.y < 0 {
        return None;
    }
    let frame = Frame::new(Direction::horizontal(by.x), Direction::Down);
    let goal = frame.enter(from + by).x;
    // The floor under the actor at `place`. A level one that only begins there has a hole before it.
    let floor_at = |place: Units, line: Option<&Ground>| {
        let column = frame.enter(place).x;
        near(window, place, place).find_map(|it| {
            let is_over_it = it.bounds.min.x < place.x && place.x < it.bounds.max.x;
            let goes_on = line.is_some_and(|line| line.normal.x != 0)
                && frame.enter_box(&it.bounds).min.x == column;
            let ground =
                (is_over_it || goes_on).then(|| window.convex(it).ground(frame, column))?;
            let is_in_line =
                line.is_none_or(|line| line.normal == ground.normal && ground.near.slack == 0.0);
            let holds =
                ground.near.free == place.y && window.face_blocks(it, frame.leave(ground.normal));
            (holds && is_in_line && it.is_flat()).then_some(ground)
        })
    };
    let first = floor_at(from, None)?;
    let (normal, [start, _]) = (frame.leave(first.normal), first.line?);
    let on_line = |column| {
        frame.leave(Units::new(column, ColumnHeight::on_line(start, first.normal, column).free))
    };
    let (to, start) = (on_line(goal), frame.leave(start));
    let is_behind = |it: &Obstacle| window.convex(it).is_behind(start, normal);
    if !window.slope_limit.is_gentle(normal) || !near(window, from, to).all(is_behind) {
        return None;
    }
    let mut end = first.end;
    while end <= goal {
        end = floor_at(on_line(end), Some(&first))?.end;
    }
    Some(to)
}
