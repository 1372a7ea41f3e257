//! Points and lines that only touch each piece of a shape, and yet overlap the whole: by lying in a
//! seam, or by passing through a joint.

use super::piece_pairs::PiecePair;
use crate::geometry::{
    CornerBuffer, GO_ON, Hull, Hulls, Interval, MinkowskiDifference, STOP, Sides, edges,
};
use crate::math::{Bounds, Fraction, Offset, SweptAabb, Units};

impl PiecePair<'_> {
    /// For two pieces of `a` and `b` that only touch: visits the ends of each stretch of them along
    /// which the wholes overlap, until `visit` has seen enough. The ends are given from the top-left
    /// corner of the second piece.
    #[inline]
    pub(super) fn any_thin_overlap(
        &self,
        a: &impl Hulls,
        b: &impl Hulls,
        mut visit: impl FnMut([Offset; 2]) -> bool,
    ) -> bool {
        let (ours, theirs, origin) = (self.a.line(), self.b.line(), self.b.bounds.min);
        if let (Some(ours), Some(theirs)) = (ours, theirs)
            && let Some(joint) = crossing([ours, theirs], a, b)
            && visit([(joint - origin).into(); 2])
        {
            return true;
        }
        ours.is_some_and(|line| any_in_seam(line, self.b, b, origin, &mut visit))
            || theirs.is_some_and(|line| any_in_seam(line, self.a, a, origin, &mut visit))
    }
}

/// Visits the stretches of a line that lie between `touched` and another piece of `whole`.
fn any_in_seam(
    [from, to]: [Units; 2],
    touched: &Hull,
    whole: &impl Hulls,
    origin: Units,
    visit: &mut dyn FnMut([Offset; 2]) -> bool,
) -> bool {
    let (start, by) = (Offset::from(from - origin), to - from);
    if by == Units::ZERO {
        return is_surrounded(from, whole) && visit([start; 2]);
    }
    graze(from, by, touched).is_some_and(|(interval, sides)| {
        any_graze(from, by, whole, |other, other_sides| {
            let enter = interval.enter.max(other.enter).max(Fraction::ZERO);
            let exit = interval.exit.min(other.exit).min(Fraction::ONE);
            sides | other_sides == Sides::BOTH
                && enter < exit
                && visit([enter, exit].map(|t| start + Offset::from(by) * t.to_f64()))
        })
    })
}

/// The end of either link at which `a` passes from one side of `b` to the other. That is where, going
/// round the point, the ways that lead from it into `a` and into `b` take turns.
#[cold]
fn crossing(links: [[Units; 2]; 2], a: &impl Hulls, b: &impl Hulls) -> Option<Units> {
    let mut ends = links.into_iter().flatten();
    ends.find(|&point| {
        let [ours, theirs] = links.map(|link| ways_along(link, point));
        let mut pairs = ours
            .into_iter()
            .flatten()
            .flat_map(|a_in| theirs.into_iter().flatten().map(move |b_in| (a_in, b_in)));
        pairs.any(|(a_in, b_in)| {
            // The ways into `a` that are next to `b_in` on either side.
            let (mut before, mut after) = (a_in, a_in);
            any_way_from(point, a, &mut |way| {
                before = if is_within(way, before, b_in) { way } else { before };
                after = if is_within(way, b_in, after) { way } else { after };
                false
            });
            any_way_from(point, b, &mut |way| {
                is_within(way, after, a_in) || is_within(way, a_in, before)
            })
        })
    })
}

/// The ways from `point` to the other ends of a link, if it is on the link.
fn ways_along(link: [Units; 2], point: Units) -> [Option<Units>; 2] {
    link.map(|end| Some(end - point).filter(|&way| way != Units::ZERO && is_on(link, point)))
}

fn is_on([from, to]: [Units; 2], point: Units) -> bool {
    (to - from).cross(point - from) == 0 && (from - point).dot(to - point) <= 0
}

/// Tests the ways that lead from `point` along each link of `whole`, and one into each other piece.
fn any_way_from(point: Units, whole: &impl Hulls, test: &mut dyn FnMut(Units) -> bool) -> bool {
    let mut any = false;
    whole.hulls(&SweptAabb::still(Bounds::point(point)), &mut |_, hull| {
        let ways = match hull.line() {
            Some(link) => ways_along(link, point),
            None => {
                let (mut room, mut spare) = (CornerBuffer::default(), [Units::ZERO; 4]);
                let place = MinkowskiDifference::new(&Hull::point(point), hull, &mut room);
                let corners = hull.outline(&mut spare).iter().take(3);
                let inward = corners.fold(Units::ZERO, |sum, &it| sum + it + hull.origin - point);
                [place.against(Units::ZERO).is_le().then_some(inward), None]
            }
        };
        any = any || ways.into_iter().flatten().any(&mut *test);
        if any { STOP } else { GO_ON }
    });
    any
}

/// Whether `way` is strictly within the angle that turns clockwise from `from` to `to`.
fn is_within(way: Units, from: Units, to: Units) -> bool {
    let turns = |a: Units, b: Units| a.wide_dot(b.outward()) > 0;
    let (after, before) = (turns(from, way), turns(way, to));
    if turns(to, from) { after || before } else { after && before }
}

/// Whether every edge that leads away from `point` has something on both sides.
#[cold]
fn is_surrounded(point: Units, whole: &impl Hulls) -> bool {
    let is_buried = |way: Units| {
        let mut sides = Sides::default();
        any_graze(point, way, whole, |interval, more| {
            sides = if interval.enter <= Fraction::ZERO { sides | more } else { sides };
            sides == Sides::BOTH
        })
    };
    let (mut has_edges, mut is_open) = (false, false);
    whole.hulls(&SweptAabb::still(Bounds::point(point)), &mut |_, hull| {
        let (mut spare, point) = ([Units::ZERO; 4], point - hull.origin);
        for [from, to] in edges(hull.outline(&mut spare)) {
            if is_on([from, to], point) && from != to {
                has_edges = true;
                is_open |= !is_buried(to - from) || !is_buried(from - to);
            }
        }
        if is_open { STOP } else { GO_ON }
    });
    has_edges && !is_open
}

fn graze(from: Units, by: Units, hull: &Hull) -> Option<(Interval, Sides)> {
    MinkowskiDifference::new(&Hull::point(from), hull, &mut CornerBuffer::default()).passage(by)
}

fn any_graze(
    from: Units,
    by: Units,
    whole: &impl Hulls,
    mut test: impl FnMut(Interval, Sides) -> bool,
) -> bool {
    let mut any = false;
    whole.hulls(&SweptAabb { start: Bounds::point(from), by }, &mut |_, hull| {
        any = graze(from, by, hull).is_some_and(|(interval, sides)| test(interval, sides));
        if any { STOP } else { GO_ON }
    });
    any
}
