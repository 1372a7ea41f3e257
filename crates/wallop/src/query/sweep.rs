//! When a shape that moves first meets another.

use core::cmp::Ordering;

use super::cast::{Cast, Course, Meeting, Strike};
use super::overlap::{first_contact, first_overlap};
use super::pairs::{Joint, Pair, any_pair, only_pair};
use crate::AsPosed;
use crate::convex::{Difference, Entry, Hull, Room, Sides, Span};
use crate::grid::Probe;
use crate::math::{Bounds, Fraction, Offset, ToUnits, Units};
use crate::shape::{GO_ON, Hulls};
use crate::{Error, Posed, Vec2};

/// Where a ray or a sweep met a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// How much of the way it got: at least 0 and less than 1.
    pub t: f32,
    /// Where the two touch then. Where two faces meet, it is one of the points that they share.
    pub point: Vec2,
    /// The outward normal of what was met, of length 1. It is zero when `inside` is true.
    pub normal: Vec2,
    /// Whether they overlapped from the start. Then `t` is 0.
    pub inside: bool,
    /// Which part of the mover, and which part of what it met. 0 for what is no compound.
    pub parts: [u32; 2],
}

/// When `a` would begin to overlap `b` if it moved by `by`. If both move, pass the difference of
/// their motions, and add `t` times that of `b` to the point.
///
/// Sliding along a face or leaving it is no hit.
///
/// ```
/// use wallop::{Shape, Vec2, sweep};
///
/// let (ball, wall) = (Shape::circle([0.0, 0.0], 5.0)?, Shape::rect([40.0, 3.0, 1.0, 20.0])?);
/// let hit = sweep(&ball, [100.0, 0.0], &wall)?.unwrap();
/// assert_eq!((hit.t, hit.point), (0.36, Vec2::new(40.0, 3.0)));
/// # Ok::<(), wallop::Error>(())
/// ```
#[inline]
pub fn sweep(a: impl AsPosed, by: impl ToUnits, b: impl AsPosed) -> Result<Option<Impact>, Error> {
    let (a, by, b) = (a.as_posed(), by.checked("by")?, b.as_posed());
    if let Some(answer) = impact_of_boxes(&a, by, &b) {
        return Ok(answer);
    }
    Ok(first_impact(&a, by, &b).map(|strike| strike.impact(&a, by, &b)))
}

/// A shortcut for two boxes that meet no corner exactly. It declines with `None`. A test holds it to
/// the same bits as [`first_impact`].
#[inline(always)]
fn impact_of_boxes(a: &Posed, by: Units, b: &Posed) -> Option<Option<Impact>> {
    if !a.is_box() || !b.is_box() || a.bounds.min == a.bounds.max {
        return None;
    }
    let [a, b] = [a, b].map(|it| Hull::upright(it.bounds, 0));
    match a.entry(by, &b) {
        Entry::Never => Some(None),
        Entry::Unsure => None,
        Entry::Face(t, normal) => {
            let (pair, normal) = (Pair { parts: [0; 2], a: &a, b: &b }, Offset::from(normal));
            let point =
                pair.facing_point(Offset::from(by) * t.to_f64(), normal).beyond(b.bounds.min);
            Some(Some(Impact {
                t: t.time(),
                point,
                normal: normal.narrowed(),
                inside: false,
                parts: [0; 2],
            }))
        }
    }
}

/// Where the line from `from` to `to` first goes into `shape`.
///
/// A ray that only grazes it passes, but never between two of its pixels or parts that touch.
pub fn ray(
    from: impl ToUnits,
    to: impl ToUnits,
    shape: impl AsPosed,
) -> Result<Option<Impact>, Error> {
    let (from, to, shape) = (from.checked("from")?, to.checked("to")?, shape.as_posed());
    let tip = Bounds::point(from).into();
    Ok(first_impact(&tip, to - from, &shape).map(|strike| strike.impact(&tip, to - from, &shape)))
}

impl Strike<[u32; 2]> {
    #[inline]
    pub(crate) fn impact(&self, a: &Posed, by: Units, b: &Posed) -> Impact {
        let (t, normal, inside) = (self.time(), self.unit_normal(), self.is_inside());
        let point = self.point_on(a, by, b, &|parts| parts == self.owner);
        Impact { t, point, normal, inside, parts: self.owner }
    }
}

impl<T> Strike<T> {
    /// Where `a`, on its way along `by`, touches `b`.
    #[inline]
    pub(crate) fn point(&self, a: &Posed, by: Units, b: &Posed) -> Vec2 {
        self.point_on(a, by, b, &|_| true)
    }

    /// The same, on parts of the two that are `named`.
    #[inline]
    pub(crate) fn point_on(
        &self,
        a: &Posed,
        by: Units,
        b: &Posed,
        named: &dyn Fn([u32; 2]) -> bool,
    ) -> Vec2 {
        if let Some(Some(point)) = only_pair(a, b, |pair| self.point_between(pair.a, by, pair.b)) {
            return point;
        }
        let shift = Offset::from(by) * self.t.to_f64();
        if a.bounds.min == a.bounds.max {
            return shift.beyond(a.bounds.min);
        }
        Joint::find(a, shift, b, self.facing(), named).point.beyond(b.bounds.min)
    }

    /// The same for two pieces, where there is a closed form.
    #[inline(always)]
    pub(crate) fn point_between(&self, a: &Hull, by: Units, b: &Hull) -> Option<Vec2> {
        let shift = Offset::from(by) * self.t.to_f64();
        if a.bounds.min == a.bounds.max {
            return Some(shift.beyond(a.bounds.min));
        }
        // At the tip of a plank, the normal need not be that of any face of `b`.
        if self.meeting == Meeting::Corner
            && self.t > Fraction::ZERO
            && let Some(tip) = a.tip(by)
        {
            return Some(shift.beyond(tip));
        }
        let pair = Pair { parts: [0; 2], a, b };
        let point = match self.facing() {
            Some(normal) => pair.facing_point(shift, normal),
            None => pair.midst().filter(|_| self.is_inside())?,
        };
        Some(point.beyond(b.bounds.min))
    }

    #[inline(always)]
    fn facing(&self) -> Option<Offset> {
        (!self.is_inside() && self.normal != Units::ZERO).then(|| Offset::toward(self.normal))
    }
}

/// The exact form of [`sweep`]. The owner is the part of each.
#[inline]
pub(crate) fn first_impact(a: &Posed, by: Units, b: &Posed) -> Option<Strike<[u32; 2]>> {
    if a.bounds.swept(by).touches(&b.bounds) { strike_nearby(a, by, b) } else { None }
}

fn strike_nearby(a: &Posed, by: Units, b: &Posed) -> Option<Strike<[u32; 2]>> {
    let convex = only_pair(a, b, |pair| match pair.a.entry(by, pair.b) {
        Entry::Never => None,
        Entry::Face(t, normal) => Some(Strike { t, meeting: Meeting::Face, owner: [0; 2], normal }),
        Entry::Unsure => strike_of_piece(pair.a, by, pair.b),
    });
    convex.unwrap_or_else(|| strike_among_pieces(a, by, b))
}

#[inline(never)]
fn strike_of_piece(a: &Hull, by: Units, b: &Hull) -> Option<Strike<[u32; 2]>> {
    let (span, sides) = Difference::new(a, b, &mut Room::default()).passage(by)?;
    (sides == Sides::BOTH).then(|| Strike::of(&span, [0; 2]).on_better_face(&span, by))
}

#[inline(never)]
fn strike_among_pieces(a: &Posed, by: Units, b: &Posed) -> Option<Strike<[u32; 2]>> {
    let is_point = |it: &Posed| it.bounds.min == it.bounds.max;
    // A point is met as a ray from it would meet the mover, so that the two agree at corners.
    if is_point(b) && !is_point(a) {
        let Strike { t, meeting, owner: [theirs, ours], normal } = strike_among_pieces(b, -by, a)?;
        return Some(Strike { t, meeting, owner: [ours, theirs], normal: -normal });
    }
    let strike =
        first_strike(a, by, b, || first_overlap(a, b, b).map(|[ours, theirs]| (ours, theirs)))?;
    Some(strike.owned_by(|(ours, theirs)| [ours, theirs]))
}

/// The same as [`first_impact`], but mere touching counts.
pub(crate) fn first_touch(a: &Posed, by: Units, b: &Posed) -> Option<Strike<[u32; 2]>> {
    let mut first = first_impact(a, by, b);
    let mut consider = |t: Fraction, owner: [u32; 2]| {
        if first.is_none_or(|first| t < first.t) {
            first = Some(Strike { t, meeting: Meeting::Corner, owner, normal: Units::ZERO });
        }
    };
    match first_contact(a, b) {
        Some(parts) => consider(Fraction::ZERO, parts),
        None => Sweep { mover: a, obstacles: b }.along(by, |(ours, theirs), span, _| {
            consider(span.enter, [ours, theirs]);
            GO_ON
        }),
    }
    let mut first = first?;
    if first.meeting == Meeting::Corner && first.normal == Units::ZERO {
        let mut least = f64::INFINITY;
        any_pair(&a.moved(first.t.of(by)), b, 2, |pair| {
            (first.normal, least) =
                Some(pair.gap()).filter(|it| it.1 < least).unwrap_or((first.normal, least));
            false
        });
    }
    Some(first)
}

/// The first of `obstacles` that `mover` goes into. `find_overlap` says what it overlaps at the
/// start, and is asked only where a piece with no inside may lie in a seam.
pub(crate) fn first_strike<O: Hulls>(
    mover: &Posed,
    by: Units,
    obstacles: &O,
    find_overlap: impl FnOnce() -> Option<(u32, O::Owner)>,
) -> Option<Strike<(u32, O::Owner)>> {
    let whole = Sweep { mover, obstacles };
    let (mut first, mut may_be_in_seam) = (None::<Strike<(u32, O::Owner)>>, false);
    let mut keep = |strike: Option<Strike<(u32, O::Owner)>>| {
        first = first.into_iter().chain(strike).min_by(|a, b| a.order(b, &whole));
        first.map_or(GO_ON, |first| first.t.to_f64())
    };
    mover.hulls(&whole.reach(by), &mut |part, piece| {
        may_be_in_seam |= piece.line().is_some();
        if let Some(tip) = piece.tip(by) {
            let strike = first_end_on(piece, tip, by, obstacles);
            return keep(strike.map(|strike| strike.owned_by(|owner| (part, owner))));
        }
        obstacles.hulls(&Probe { start: piece.bounds, by }, &mut |owner, obstacle| {
            may_be_in_seam |= obstacle.line().is_some();
            keep(match admitted(piece, by, obstacles, owner, obstacle) {
                Some((span, Sides::BOTH)) => Some(Strike::of(&span, (part, owner))),
                // A line that is met end on must not slip between two pieces of the mover.
                Some(_) => obstacle
                    .tip(-by)
                    .and_then(|tip| first_end_on(obstacle, tip, -by, mover))
                    .map(|it| Strike { normal: -it.normal, ..it }.owned_by(|part| (part, owner)))
                    .filter(|it| obstacles.admit(owner, it.as_span()).is_some()),
                None => None,
            })
        });
        keep(None)
    });
    if may_be_in_seam && let Some(owner) = find_overlap() {
        return Some(Strike {
            t: Fraction::ZERO,
            meeting: Meeting::Inside,
            owner,
            normal: Units::ZERO,
        });
    }
    let is_ray = mover.bounds.min == mover.bounds.max;
    first.map(|first| if is_ray { first } else { Cast { course: &whole, by }.on_true_face(first) })
}

fn admitted<O: Hulls>(
    piece: &Hull,
    by: Units,
    obstacles: &O,
    owner: O::Owner,
    obstacle: &Hull,
) -> Option<(Span, Sides)> {
    if piece.plainly_passes(by, obstacle) {
        return None;
    }
    let (span, sides) = Difference::new(piece, obstacle, &mut Room::default()).passage(by)?;
    Some((obstacles.admit(owner, span)?, sides))
}

/// What a point meets, or a line that moves along itself with `tip` in front.
#[inline(never)]
fn first_end_on<O: Hulls>(
    piece: &Hull,
    tip: Units,
    by: Units,
    obstacles: &O,
) -> Option<Strike<O::Owner>> {
    let course = Sweep { mover: &Hull::point(tip), obstacles };
    let mut first = Cast { course: &course, by }.first();
    let is_line = piece.bounds.min != piece.bounds.max;
    if is_line && by != Units::ZERO && first.is_none_or(|first| first.t > Fraction::ZERO) {
        // A ray may leave a chain that it starts on, but the rest of a line would go through it.
        let course = Sweep { mover: &Hull::point(tip - by), obstacles };
        let mut across = Sides::default();
        Cast { course: &course, by: by * 2 }.touches_at(Fraction::new(1, 2), |owner, sides, _| {
            if across != Sides::BOTH && across | sides == Sides::BOTH {
                first = Some(Strike {
                    t: Fraction::ZERO,
                    meeting: Meeting::Corner,
                    owner,
                    normal: -by,
                });
            }
            across = across | sides;
        });
    }
    Some(first?.owned_by(|(_, owner)| owner))
}

/// Any mover among any obstacles, as the course of one point among the differences of their pieces.
struct Sweep<'a, M, O> {
    mover: &'a M,
    obstacles: &'a O,
}

impl<M: Hulls, O: Hulls> Sweep<'_, M, O> {
    /// What can be met, as the mover sees it.
    fn reach(&self, by: Units) -> Probe {
        match self.obstacles.extent() {
            Some(start) => Probe { start, by: -by },
            None => Probe::still(self.mover.extent().unwrap_or(Bounds::point(Units::ZERO))),
        }
    }

    /// Visits the pairs of pieces for which the obstacle is near where `near` puts the mover's.
    fn spans(
        &self,
        by: Units,
        near: impl Fn(Bounds) -> Probe,
        mut visit: impl FnMut((M::Owner, O::Owner), &Span, Sides) -> f64,
    ) {
        let mut limit = GO_ON;
        self.mover.hulls(&self.reach(by), &mut |part, piece| {
            self.obstacles.hulls(&near(piece.bounds), &mut |owner, obstacle| {
                if let Some((span, sides)) = admitted(piece, by, self.obstacles, owner, obstacle) {
                    limit = visit((part, owner), &span, sides);
                }
                limit
            });
            limit
        });
    }
}

impl<M: Hulls, O: Hulls> Course for Sweep<'_, M, O> {
    type Owner = (M::Owner, O::Owner);

    fn is_point(&self) -> bool {
        self.mover.extent().is_some_and(|extent| extent.min == extent.max)
    }

    fn along(&self, by: Units, visit: impl FnMut(Self::Owner, &Span, Sides) -> f64) {
        self.spans(by, |start| Probe { start, by }, visit);
    }

    fn near(&self, shift: Units, by: Units, mut visit: impl FnMut(Self::Owner, &Span, Sides)) {
        let near = |start: Bounds| Probe::still(start.moved(shift).padded(2));
        self.spans(by, near, |owner, span, sides| {
            visit(owner, span, sides);
            GO_ON
        });
    }

    fn order(&self, a: Self::Owner, b: Self::Owner) -> Ordering {
        self.obstacles.order(a.1, b.1).then_with(|| self.mover.order(a.0, b.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcut_for_boxes_gives_the_bits_of_the_general_path() {
        let (mut random, mut hits) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..100_000 {
            let most = [3, 12, 5000, 1 << 27][random.usize(..4)];
            let mut point = || Units::new(random.i64(0..=most), random.i64(0..=most));
            let [a, b] = [(); 2].map(|()| Posed::from(Bounds::sized(point() * 2, point())));
            let by = (point() - point()) * 3;
            if let Some(found) = impact_of_boxes(&a, by, &b) {
                let wanted = first_impact(&a, by, &b).map(|strike| strike.impact(&a, by, &b));
                assert_eq!(alloc::format!("{found:?}"), alloc::format!("{wanted:?}"));
                hits += usize::from(found.is_some());
            }
        }
        assert!(hits > 2000, "{hits}");
    }
}
