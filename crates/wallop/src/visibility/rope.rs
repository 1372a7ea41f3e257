//! The corner that a taut rope wraps round.
//!
//! The rope sweeps the triangle between its pivot and the two places of its end. It first touches a
//! convex piece at a corner, so the answer is the corner in that triangle at the least angle.

use core::cmp::Ordering;

use super::corners::{Fit, corners, pieces};
use crate::math::{Bounds, Units};
use crate::store::{Collider, Filter, Store};

/// A corner that a rope wraps around, from [`World::rope_corner`](crate::World::rope_corner).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RopeCorner {
    /// The collider that has the corner.
    pub collider: Collider,
    /// The corner. A curve counts as a polygon around it, within 1/4 px.
    pub point: Units,
    /// Whether the rope bends clockwise there, on the screen. Unwrap it when it bends the other
    /// way.
    pub is_clockwise: bool,
}

pub(crate) fn rope_corner(
    store: &Store,
    pivot: Units,
    [from, to]: [Units; 2],
    filter: Filter,
) -> Option<RopeCorner> {
    let area = Bounds::spanning(from, to).union(Bounds::point(pivot));
    let (from, to) = (from - pivot, to - pivot);
    let turn = from.cross(to).signum();
    if turn == 0 {
        return None;
    }
    let is_swept = |corner: Units| {
        turn * from.cross(corner) >= 0
            && turn * corner.cross(to) > 0
            && turn * (to - from).cross(corner - from) >= 0
    };
    // A rope that comes to lie along a face bends at the far end of it.
    let order = |a: Units, b: Units| (turn * b.cross(a)).cmp(&0).then(b.dot(b).cmp(&a.dot(a)));
    let mut first = None::<RopeCorner>;
    store.search(&area.padded(1), filter, |found| {
        pieces(&found, &area, |part, hull| {
            let mut own = None::<Units>;
            corners(hull, Fit::Outside, |corner| {
                if is_swept(corner - pivot) {
                    own = own.into_iter().chain([corner - pivot]).min_by(|&a, &b| order(a, b));
                }
            });
            let Some(own) = own else { return };
            // The rope may be leaving a piece that it touched.
            let mut is_in_the_way = false;
            corners(hull, Fit::Outside, |it| is_in_the_way |= turn * own.cross(it - pivot) > 0);
            let collider = store.collider_part((found.key, part));
            let against = |first: RopeCorner| {
                let rank = |collider: &Collider| store.rank_of(collider);
                order(own, first.point - pivot).then(rank(&collider).cmp(&rank(&first.collider)))
            };
            if is_in_the_way && first.is_none_or(|first| against(first) == Ordering::Less) {
                first = Some(RopeCorner { collider, point: pivot + own, is_clockwise: turn > 0 });
            }
        });
    });
    first
}
