//! A fast path for a move with nothing near it but one straight floor, or nothing at all: along a
//! ramp or a platform. A test holds it to the same bits as the general mover.

use super::obstacle_cache::{Nearby, ObstacleSource};
use super::plan::{MoveEnd, Touching};
use super::window::{Obstacle, Window};
use crate::geometry::{ColumnHeight, Convex, Ground, View};
use crate::math::{Bounds, Direction, Directions, Frame, Units};

/// `None` if there is more to the move than that, or if it `lists_contacts` and has any.
#[inline(always)]
pub(super) fn move_on_one_floor<S: ObstacleSource>(
    nearby: &Nearby<S>,
    [from, by]: [Units; 2],
    lists_contacts: bool,
) -> Option<MoveEnd<S::Key>> {
    #[cfg(test)]
    if crate::fast_paths::FastPath::OneFloor.is_off() {
        return None;
    }
    let is_in_the_open = all_near(nearby, [from, from + by], |_| false);
    let (to, floor) = match (is_in_the_open, lists_contacts) {
        (true, _) => (from + by, None),
        (false, true) => return None,
        (false, false) => along_one_floor(nearby, from, by)?,
    };
    nearby.places.encloses(&Bounds::point(to)).then_some(())?;
    #[cfg(test)]
    crate::fast_paths::FastPath::OneFloor.note();
    let (mut touching, mut blocked) = (Directions::NONE, Directions::NONE);
    touching.insert_if(Direction::Down, !is_in_the_open);
    blocked.insert_if(Direction::Down, !is_in_the_open && by.y > 0);
    Some(MoveEnd {
        bounds: Bounds::sized(to, nearby.size),
        touching: Touching::upright(touching, nearby.view),
        blocked,
        floor: match floor {
            Some((obstacle, normal)) => Some((nearby.key(obstacle), normal.normalized())),
            None if is_in_the_open => None,
            None => nearby.floor(to),
        },
        slant: None,
        stuck: false,
        at_ledge: false,
    })
}

/// Whether `test` holds for all that may come within a unit of the lattice places along a line.
#[inline(always)]
fn all_near(window: &Window, line: [Units; 2], test: impl Fn(&Convex) -> bool) -> bool {
    let area = Bounds::spanning(line[0], line[1]).padded(1);
    let mut near = window.obstacles.iter().filter(|it| it.bounds.overlaps(&area));
    near.all(|it| {
        let convex = window.convex(it);
        test(&convex) || convex.is_clear_of_line(line, 2)
    })
}

/// Where it ends, and its floor there with the normal, if that is plain without a look.
#[inline]
fn along_one_floor(
    window: &Window,
    from: Units,
    by: Units,
) -> Option<(Units, Option<(&Obstacle, Units)>)> {
    if window.view != View::Side || by.y < 0 {
        return None;
    }
    let frame = Frame::new(Direction::horizontal(by.x), Direction::Down);
    let goal = frame.enter(from + by).x;
    // The floor under the actor at `place`. A level one that only begins there has a hole before it.
    let floor_at = |place: Units, line: Option<&Ground>| {
        let column = frame.enter(place).x;
        window.obstacles.iter().filter(|it| it.bounds.touches(&Bounds::point(place))).find_map(
            |it| {
                let is_over_it = it.bounds.min.x < place.x && place.x < it.bounds.max.x;
                let goes_on = line.is_some_and(|line| line.normal.x != 0)
                    && frame.enter_box(&it.bounds).min.x == column;
                let ground =
                    (is_over_it || goes_on).then(|| window.convex(it).ground(frame, column))?;
                let is_in_line = line
                    .is_none_or(|line| line.normal == ground.normal && ground.near.slack == 0.0);
                let holds = ground.near.free == place.y
                    && window.face_blocks(it, frame.leave(ground.normal));
                (holds && is_in_line && it.is_flat()).then_some((it, ground))
            },
        )
    };
    let (mut floor, first) = floor_at(from, None)?;
    let (normal, [start, _]) = (frame.leave(first.normal), first.line?);
    let on_line = |column| {
        frame.leave(Units::new(column, ColumnHeight::on_line(start, first.normal, column).free))
    };
    let (to, start) = (on_line(goal), frame.leave(start));
    let is_behind = |it: &Convex| it.is_behind(start, normal);
    if !window.slope_limit.is_gentle(normal) || !all_near(window, [from, to], is_behind) {
        return None;
    }
    let (mut begins, mut end) = (frame.enter(from).x, first.end);
    while end <= goal {
        let (next, ground) = floor_at(on_line(end), Some(&first))?;
        (floor, begins, end) = (next, end, ground.end);
    }
    // In the middle of a face, only something else that is as near could take its place. On the level
    // that has the same normal.
    let below = Bounds::spanning(to, to + Direction::Down.unit());
    let makes_no_difference = |it: &Obstacle| {
        core::ptr::eq(it, floor)
            || !it.bounds.overlaps(&below)
            || (it.owner == floor.owner && normal.x == 0)
    };
    let is_plain = begins < goal
        && window.ramps.is_empty()
        && window.obstacles.iter().all(makes_no_difference);
    Some((to, is_plain.then_some((floor, normal))))
}
