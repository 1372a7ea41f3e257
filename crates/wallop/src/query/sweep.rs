//! Ray casts and shape casts against one shape: the time of impact.

use core::cmp::Ordering;

use super::backoff::{Trust, time_at_flat_face};
use super::cast::{Cast, CastSource, Feature, TimeOfImpact};
use super::overlap::{first_contact, first_overlap};
use super::piece_pairs::{ContactPoint, PiecePair, any_pair, only_pair};
use super::report::{CastPath, HitReport, MaskNormal};
use crate::error::Error;
use crate::geometry::{
    AsPosed, Content, CornerBuffer, FirstEntry, GO_ON, Hull, Hulls, Interval, MinkowskiDifference,
    Posed, Sides, slab_entry,
};
use crate::math::{Advance, Anchor, Bounds, Fraction, Offset, SweptAabb, ToUnits, Units, Vec2};

/// Where a ray or a sweep met a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "time_of_impact", alias = "TOI")]
pub struct Impact {
    /// The time of impact, as a share of the motion: at least 0 and less than 1. For a motion in
    /// pixels, `at + by * t` is never inside the surface, so `t` is slightly early if that sum
    /// would round into it.
    pub t: f32,
    /// Where the two touch then. Where two faces meet, it is one of the points that they share.
    /// A ray that starts again there is not inside.
    pub point: Vec2,
    /// The outward normal of what was met, of length 1. It is zero when `inside` is true.
    pub normal: Vec2,
    /// The last position before the hit, in exact units: the tip of a ray, or the centre of a
    /// shape's bounds. It is the start when `inside` is true.
    pub free: Units,
    /// Whether they overlapped from the start. Then `t` is 0.
    pub inside: bool,
    /// Which part of the mover, and which part of what it met. 0 for what is no compound.
    pub parts: [u32; 2],
}

/// A shape cast: when `a` would begin to overlap `b` if it moved by `by`. If both move, pass the
/// difference of their motions, and add `t` times that of `b` to the point.
///
/// Sliding along a face or leaving it is not a hit.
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
#[doc(alias = "shape_cast", alias = "time_of_impact")]
pub fn sweep(a: impl AsPosed, by: impl ToUnits, b: impl AsPosed) -> Result<Option<Impact>, Error> {
    let (at, given) = (a.given_corner(), by.given());
    let (a, by, b) = (a.as_posed(), given.checked("by")?, b.as_posed());
    let path = || CastPath { mover: &a, by, advance: Advance::of_shape(at, given) };
    Ok(impact_of_upright(path(), &b).unwrap_or_else(|| path().first_impact(&b)))
}

/// A fast path for boxes, circles and upright capsules that miss, or plainly meet. It
/// declines with `None`. A test holds it to the same bits as [`first_impact`].
#[inline(always)]
fn impact_of_upright(path: CastPath, met: &Posed) -> Option<Option<Impact>> {
    let CastPath { mover, by, advance } = path;
    let (Content::Upright { radius }, Content::Upright { radius: other }) =
        (&mover.content, &met.content)
    else {
        return None;
    };
    let (t, normal) = match slab_entry(&mover.bounds, by, &met.bounds, radius + other) {
        FirstEntry::Never => return Some(None),
        FirstEntry::Face(t, normal) if mover.bounds.min != mover.bounds.max => (t, normal),
        _ => return None,
    };
    let (a, b) = (Hull::upright(mover.bounds, *radius), Hull::upright(met.bounds, *other));
    if a.line().is_some() && b.line().is_some() {
        return None;
    }
    let (toi, reached) = (
        TimeOfImpact { t, feature: Feature::Face, owner: [0; 2], normal },
        Offset::from(by) * t.to_f64(),
    );
    if normal.x != 0 && normal.y != 0 {
        let point = toi.point_between(&a, by, &b)?;
        return Some(Some(toi.impact(path.report_on_piece(&toi, point, met))));
    }
    let t = match advance {
        Some(advance) => time_at_flat_face(&toi, reached, &advance, Trust::Everywhere)?,
        None => toi.time(),
    };
    let point = PiecePair { parts: [0; 2], a: &a, b: &b }.facing_point(reached, normal.into());
    let (point, normal) = (point.beyond(b.bounds.min), Offset::from(normal).narrowed());
    let free = mover.bounds.units(Anchor::Center) + reached.rounded();
    Some(Some(toi.impact(HitReport { t, point, normal, free })))
}

/// A raycast: where the line from `from` to `to` first enters `shape`.
///
/// A ray that only grazes it passes, but never between two of its pixels or parts that touch.
#[doc(alias = "raycast")]
pub fn ray(
    from: impl ToUnits,
    to: impl ToUnits,
    shape: impl AsPosed,
) -> Result<Option<Impact>, Error> {
    let (from, to) = (from.given(), to.given());
    let (start, end) = (from.checked("from")?, to.checked("to")?);
    let (mover, advance) = (&Bounds::point(start).into(), Advance::between(from, to));
    Ok(CastPath { mover, by: end - start, advance }.first_impact(&shape.as_posed()))
}

impl CastPath<'_> {
    #[inline]
    fn first_impact(&self, shape: &Posed) -> Option<Impact> {
        let is_near = self.mover.bounds.swept(self.by).touches(&shape.bounds);
        if is_near { self.impact_nearby(shape) } else { None }
    }

    /// Two convex shapes are unpacked once, for both the impact and its point.
    #[inline(never)]
    fn impact_nearby(&self, shape: &Posed) -> Option<Impact> {
        let (mut room, mut other_room) = (CornerBuffer::default(), CornerBuffer::default());
        let (Some(a), Some(b)) = (self.mover.convex(&mut room), shape.convex(&mut other_room))
        else {
            return Some(self.impact(&toi_among_pieces(self.mover, self.by, shape)?, shape));
        };
        let toi = toi_of_pair(&a, self.by, &b)?;
        let has_inside = a.line().is_none() || b.line().is_none();
        Some(match toi.point_between(&a, self.by, &b) {
            Some(point) if has_inside => toi.impact(self.report_on_piece(&toi, point, shape)),
            _ => self.impact(&toi, shape),
        })
    }

    #[inline(never)]
    pub(super) fn impact(&self, toi: &TimeOfImpact<[u32; 2]>, shape: &Posed) -> Impact {
        toi.impact(self.report_on(toi, shape, MaskNormal::Pixel))
    }
}

impl TimeOfImpact<[u32; 2]> {
    #[inline(always)]
    fn impact(&self, HitReport { t, point, normal, free }: HitReport) -> Impact {
        Impact { t, point, normal, free, inside: self.is_inside(), parts: self.owner }
    }
}

impl<T> TimeOfImpact<T> {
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
        ContactPoint::find(a, shift, b, self.facing(), named).point.beyond(b.bounds.min)
    }

    /// The same for two pieces, where there is a closed form.
    #[inline(always)]
    pub(crate) fn point_between(&self, a: &Hull, by: Units, b: &Hull) -> Option<Vec2> {
        let shift = Offset::from(by) * self.t.to_f64();
        if a.bounds.min == a.bounds.max {
            return Some(shift.beyond(a.bounds.min));
        }
        // At the tip of a plank, the normal need not be that of any face of `b`.
        if self.feature == Feature::Corner
            && self.t > Fraction::ZERO
            && let Some(tip) = a.tip(by)
        {
            return Some(shift.beyond(tip));
        }
        let pair = PiecePair { parts: [0; 2], a, b };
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
pub(crate) fn first_impact(a: &Posed, by: Units, b: &Posed) -> Option<TimeOfImpact<[u32; 2]>> {
    if a.bounds.swept(by).touches(&b.bounds) { toi_nearby(a, by, b) } else { None }
}

fn toi_nearby(a: &Posed, by: Units, b: &Posed) -> Option<TimeOfImpact<[u32; 2]>> {
    let convex = only_pair(a, b, |pair| toi_of_pair(pair.a, by, pair.b));
    convex.unwrap_or_else(|| toi_among_pieces(a, by, b))
}

#[inline(always)]
fn toi_of_pair(a: &Hull, by: Units, b: &Hull) -> Option<TimeOfImpact<[u32; 2]>> {
    match a.entry(by, b) {
        FirstEntry::Never => None,
        FirstEntry::Face(t, normal) => {
            Some(TimeOfImpact { t, feature: Feature::Face, owner: [0; 2], normal })
        }
        FirstEntry::Inside | FirstEntry::Unsure => toi_of_piece(a, by, b),
    }
}

#[inline(never)]
fn toi_of_piece(a: &Hull, by: Units, b: &Hull) -> Option<TimeOfImpact<[u32; 2]>> {
    let (interval, sides) =
        MinkowskiDifference::new(a, b, &mut CornerBuffer::default()).passage(by)?;
    (sides == Sides::BOTH)
        .then(|| TimeOfImpact::of(&interval, [0; 2]).on_better_face(&interval, by))
}

#[inline(never)]
fn toi_among_pieces(a: &Posed, by: Units, b: &Posed) -> Option<TimeOfImpact<[u32; 2]>> {
    let is_point = |it: &Posed| it.bounds.min == it.bounds.max;
    // A point is met as a ray from it would meet the mover, so that the two agree at corners.
    if is_point(b) && !is_point(a) {
        let TimeOfImpact { t, feature, owner: [theirs, ours], normal } =
            toi_among_pieces(b, -by, a)?;
        return Some(TimeOfImpact { t, feature, owner: [ours, theirs], normal: -normal });
    }
    let toi = first_toi(a, by, b, || first_overlap(a, b, b).map(|[ours, theirs]| (ours, theirs)))?;
    Some(toi.owned_by(|(ours, theirs)| [ours, theirs]))
}

/// The same as [`first_impact`], but mere touching counts.
pub(crate) fn first_touch(a: &Posed, by: Units, b: &Posed) -> Option<TimeOfImpact<[u32; 2]>> {
    let mut first = first_impact(a, by, b);
    let mut consider = |t: Fraction, owner: [u32; 2]| {
        if first.is_none_or(|first| t < first.t) {
            first = Some(TimeOfImpact { t, feature: Feature::Corner, owner, normal: Units::ZERO });
        }
    };
    match first_contact(a, b) {
        Some(parts) => consider(Fraction::ZERO, parts),
        None => ShapeCast { mover: a, obstacles: b }.along(by, |(ours, theirs), interval, _| {
            consider(interval.enter, [ours, theirs]);
            GO_ON
        }),
    }
    let mut first = first?;
    if first.feature == Feature::Corner && first.normal == Units::ZERO {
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
pub(crate) fn first_toi<O: Hulls>(
    mover: &Posed,
    by: Units,
    obstacles: &O,
    find_overlap: impl FnOnce() -> Option<(u32, O::Owner)>,
) -> Option<TimeOfImpact<(u32, O::Owner)>> {
    let whole = ShapeCast { mover, obstacles };
    let (mut first, mut may_be_in_seam) = (None::<TimeOfImpact<(u32, O::Owner)>>, false);
    let mut tie = None;
    let mut keep = |toi: Option<TimeOfImpact<(u32, O::Owner)>>| {
        if let Some(toi) = toi
            && first.is_some_and(|first| first.ties_with(&toi))
        {
            tie = Some(toi.t);
        }
        first = first.into_iter().chain(toi).min_by(|a, b| a.order(b, &whole));
        first.map_or(GO_ON, |first| first.t.to_f64())
    };
    mover.hulls(&whole.reach(by), &mut |part, piece| {
        may_be_in_seam |= piece.line().is_some();
        if let Some(tip) = piece.tip(by) {
            let toi = first_end_on(piece, tip, by, obstacles);
            return keep(toi.map(|toi| toi.owned_by(|owner| (part, owner))));
        }
        obstacles.hulls(&SweptAabb { start: piece.bounds, by }, &mut |owner, obstacle| {
            may_be_in_seam |= obstacle.line().is_some();
            keep(match admitted(piece, by, obstacles, owner, obstacle) {
                Some((interval, Sides::BOTH)) => Some(TimeOfImpact::of(&interval, (part, owner))),
                // A line that is met end on must not slip between two pieces of the mover.
                Some(_) => obstacle
                    .tip(-by)
                    .and_then(|tip| first_end_on(obstacle, tip, -by, mover))
                    .map(|it| {
                        TimeOfImpact { normal: -it.normal, ..it }.owned_by(|part| (part, owner))
                    })
                    .filter(|it| obstacles.admit(owner, obstacle, it.as_interval()).is_some()),
                None => None,
            })
        });
        keep(None)
    });
    if may_be_in_seam && let Some(owner) = find_overlap() {
        return Some(TimeOfImpact {
            t: Fraction::ZERO,
            feature: Feature::Inside,
            owner,
            normal: Units::ZERO,
        });
    }
    let is_ray = mover.bounds.min == mover.bounds.max;
    first.map(|first| {
        if is_ray { first } else { Cast { cast_source: &whole, by }.on_true_face(first, tie) }
    })
}

fn admitted<O: Hulls>(
    piece: &Hull,
    by: Units,
    obstacles: &O,
    owner: O::Owner,
    obstacle: &Hull,
) -> Option<(Interval, Sides)> {
    if piece.plainly_passes(by, obstacle) {
        return None;
    }
    let (interval, sides) =
        MinkowskiDifference::new(piece, obstacle, &mut CornerBuffer::default()).passage(by)?;
    Some((obstacles.admit(owner, obstacle, interval)?, sides))
}

/// What a point meets, or a line that moves along itself with `tip` in front.
#[inline(never)]
fn first_end_on<O: Hulls>(
    piece: &Hull,
    tip: Units,
    by: Units,
    obstacles: &O,
) -> Option<TimeOfImpact<O::Owner>> {
    let cast_source = ShapeCast { mover: &Hull::point(tip), obstacles };
    let mut first = Cast { cast_source: &cast_source, by }.first();
    let is_line = piece.bounds.min != piece.bounds.max;
    if is_line && by != Units::ZERO && first.is_none_or(|first| first.t > Fraction::ZERO) {
        // A ray may leave a chain that it starts on, but the rest of a line would go through it.
        let cast_source = ShapeCast { mover: &Hull::point(tip - by), obstacles };
        let (mut across, mut named) = (Sides::default(), None);
        Cast { cast_source: &cast_source, by: by * 2 }.touches_at(
            Fraction::new(1, 2),
            |owner, sides, _| {
                across = across | sides;
                // One that it crosses counts before two that it passes between.
                let met = (sides != Sides::default()).then_some((sides != Sides::BOTH, owner));
                named = named
                    .into_iter()
                    .chain(met)
                    .min_by(|a, b| a.0.cmp(&b.0).then_with(|| cast_source.order(a.1, b.1)));
            },
        );
        if let (Sides::BOTH, Some((_, owner))) = (across, named) {
            let (t, feature) = (Fraction::ZERO, Feature::Corner);
            first = Some(TimeOfImpact { t, feature, owner, normal: -by });
        }
    }
    Some(first?.owned_by(|(_, owner)| owner))
}

/// Any mover among any obstacles, as the cast of one point among the differences of their pieces.
struct ShapeCast<'a, M, O> {
    mover: &'a M,
    obstacles: &'a O,
}

impl<M: Hulls, O: Hulls> ShapeCast<'_, M, O> {
    /// What can be met, as the mover sees it.
    fn reach(&self, by: Units) -> SweptAabb {
        match self.obstacles.extent() {
            Some(start) => SweptAabb { start, by: -by },
            None => SweptAabb::still(self.mover.extent().unwrap_or(Bounds::point(Units::ZERO))),
        }
    }

    /// Visits the pairs of pieces for which the obstacle is near where `near` puts the mover's.
    fn spans(
        &self,
        by: Units,
        near: impl Fn(Bounds) -> SweptAabb,
        mut visit: impl FnMut((M::Owner, O::Owner), &Interval, Sides) -> f64,
    ) {
        let mut limit = GO_ON;
        self.mover.hulls(&self.reach(by), &mut |part, piece| {
            self.obstacles.hulls(&near(piece.bounds), &mut |owner, obstacle| {
                if let Some((interval, sides)) =
                    admitted(piece, by, self.obstacles, owner, obstacle)
                {
                    limit = visit((part, owner), &interval, sides);
                }
                limit
            });
            limit
        });
    }
}

impl<M: Hulls, O: Hulls> CastSource for ShapeCast<'_, M, O> {
    type Owner = (M::Owner, O::Owner);

    fn is_point(&self) -> bool {
        self.mover.extent().is_some_and(|extent| extent.min == extent.max)
    }

    fn along(&self, by: Units, visit: impl FnMut(Self::Owner, &Interval, Sides) -> f64) {
        self.spans(by, |start| SweptAabb { start, by }, visit);
    }

    fn near(&self, shift: Units, by: Units, mut visit: impl FnMut(Self::Owner, &Interval, Sides)) {
        let near = |start: Bounds| SweptAabb::still(start.moved(shift).padded(2));
        self.spans(by, near, |owner, interval, sides| {
            visit(owner, interval, sides);
            GO_ON
        });
    }

    fn order(&self, a: Self::Owner, b: Self::Owner) -> Ordering {
        self.obstacles.order(a.1, b.1).then_with(|| self.mover.order(a.0, b.0))
    }

    fn are_one_shape(&self, a: Self::Owner, b: Self::Owner) -> bool {
        self.obstacles.are_one_shape(a.1, b.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_path_for_boxes_gives_the_bits_of_the_general_path() {
        let (mut random, mut hits) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..100_000 {
            let most = [3, 12, 5000, 1 << 27][random.usize(..4)];
            let mut point = || Units::new(random.i64(0..=most), random.i64(0..=most));
            let [a, b] = [(); 2].map(|()| {
                Posed::rounded_box(
                    Bounds::sized(point() * 2, point()),
                    point().x / 3 * (point().y % 2),
                )
            });
            let by = (point() - point()) * 3;
            let advance = Advance::of_shape(None, crate::math::Given::Pixels(by.to_pixels()));
            let path = CastPath { mover: &a, by, advance: advance.filter(|_| most < 1 << 20) };
            if let Some(found) = impact_of_upright(path, &b) {
                let wanted = path.first_impact(&b);
                assert_eq!(alloc::format!("{found:?}"), alloc::format!("{wanted:?}"));
                hits += usize::from(found.is_some());
            }
        }
        assert!(hits > 2000, "{hits}");
    }
}
