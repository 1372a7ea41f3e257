//! Getting an actor out of the solids that it starts in. The API calls this a rescue.

use super::obstacle_cache::{Nearby, ObstacleCache, ObstacleSource};
use super::window::Obstacle;
use crate::math::{Bounds, Direction, Fraction, Frame, Units};

/// The nearest free place straight up, left, right or down that is within `most` units, and not on
/// the far side of something.
#[cold]
pub(super) fn depenetrate<S: ObstacleSource>(
    cache: &mut ObstacleCache<S>,
    place: Units,
    mut most: i64,
) -> Option<Units> {
    let mut nearest = None;
    for direction in Direction::ALL {
        if let Some(free) = first_free_place(cache, place, direction, most)
            && !cache
                .for_a_box(Bounds::spanning(place, free), |it| passes_through_wall(it, place, free))
        {
            (nearest, most) = (Some(free), (free - place).reach() - 1);
        }
    }
    nearest
}

/// What still blocks an actor at `start`, of another actor that it overlaps: all that lies beyond it,
/// seen from its shortest way out. So it may leave, and goes no deeper. From the very middle every way
/// leads out.
#[cold]
pub(super) fn deeper_part(other: Bounds, start: &Bounds, down: Direction) -> Option<Bounds> {
    let depth = |way: Direction| start.way_past(&other, way);
    let out = Direction::ALL
        .map(|it| Frame::upright(down).leave_side(it))
        .into_iter()
        .min_by_key(|&way| depth(way));
    let frame = Frame::onto(out.filter(|&out| depth(out) < depth(out.opposite()))?.opposite());
    let [mut part, start] = [other, *start].map(|it| frame.enter_box(&it));
    (part.min.y, part.max.y) = (start.max.y, part.max.y.max(start.max.y + 1));
    Some(frame.leave_box(&part))
}

/// The first free place from `from` in one direction, if it is within `most` units.
pub(super) fn first_free_place<S: ObstacleSource>(
    cache: &mut ObstacleCache<S>,
    from: Units,
    direction: Direction,
    most: i64,
) -> Option<Units> {
    let frame = Frame::onto(direction.opposite());
    let mut place = from;
    while (place - from).reach() <= most {
        let (nearby, column) = (cache.around(place), frame.enter(place).x);
        let rows = nearby.solids_at(place).map(|solid| nearby.convex(solid).height(frame, column));
        let Some(row) = rows.min() else { return Some(place) };
        place = frame.leave(Units::new(column, row));
    }
    None
}

/// Whether a level or upright shift goes through a solid other than those that it starts in.
///
/// A piece is more of the same solid if it is of the same body or layer, and joins on to a piece that
/// the actor is in by then. Another body is not, even if it lies flush: that is a crusher that has
/// come down on a thin floor.
fn passes_through_wall<S: ObstacleSource>(nearby: &Nearby<S>, from: Units, to: Units) -> bool {
    let by = to - from;
    let frame = Frame::onto(Direction::nearest(by));
    let crossed = || {
        let solids = nearby.obstacles.iter().filter(|it| it.is_solid());
        solids.filter_map(|it| Some((it, nearby.convex(it).pierced(from, by)?.enter)))
    };
    let ungrown = |it: &Obstacle| Bounds { min: it.bounds.min + nearby.size, ..it.bounds };
    let joins = |piece: &Obstacle, earlier: &Obstacle| {
        let [ours, theirs] = [piece, earlier].map(|it| frame.enter_box(&ungrown(it)));
        S::are_one_solid(nearby.key(piece), nearby.key(earlier))
            && nearby.convex(piece).has_inside()
            && ours.overlaps(&theirs.swept(Units::new(0, 1)))
    };
    crossed().filter(|&(_, enter)| enter >= Fraction::ZERO).any(|(piece, enter)| {
        !crossed().any(|(earlier, then)| then < enter && joins(piece, earlier))
    })
}
