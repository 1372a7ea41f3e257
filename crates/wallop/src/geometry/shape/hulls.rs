//! A posed shape as the convex pieces that lie near a place.

use core::cmp::Ordering;
use core::ops::Range;

use super::geometry::{CutForm, Geometry};
use super::oval::Oval;
use super::posed::{Content, Posed};
use crate::geometry::convex::{CornerBuffer, Hull, Interval, MOST_CORNERS};
use crate::geometry::mask::Chord;
use crate::math::{Bounds, Keeps, Offset, SweptAabb, Transform, Units};

/// What a visitor returns to see everything, and to see no more.
pub(crate) const GO_ON: f64 = 1.0;
pub(crate) const STOP: f64 = -1.0;

/// Anything that is made of convex pieces: a shape, one piece of it, or a whole world.
pub(crate) trait Hulls {
    /// What a piece belongs to.
    type Owner: Copy;

    /// Visits the pieces that `swept` touches, and maybe others. `visit` returns the moment of the
    /// swept box's motion after which nothing matters any more.
    fn hulls(&self, swept: &SweptAabb, visit: &mut dyn FnMut(Self::Owner, &Hull) -> f64);

    /// The order of results that tie.
    fn order(&self, a: Self::Owner, b: Self::Owner) -> Ordering;

    /// Whether two pieces belong to the same shape.
    fn are_one_shape(&self, _a: Self::Owner, _b: Self::Owner) -> bool {
        true
    }

    /// A box that holds it all, if one is known.
    fn extent(&self) -> Option<Bounds>;

    /// Whether only the top of `owner` counts, and only from above.
    #[inline]
    fn is_one_way(&self, _owner: Self::Owner) -> bool {
        false
    }

    /// What counts of a span in a piece of `owner`.
    #[inline]
    fn admit(&self, _owner: Self::Owner, _piece: &Hull, span: Interval) -> Option<Interval> {
        Some(span)
    }
}

impl Hulls for Hull<'_> {
    type Owner = u32;

    #[inline]
    fn hulls(&self, _: &SweptAabb, visit: &mut dyn FnMut(u32, &Hull) -> f64) {
        visit(0, self);
    }

    fn order(&self, _: u32, _: u32) -> Ordering {
        Ordering::Equal
    }

    fn extent(&self) -> Option<Bounds> {
        Some(self.bounds)
    }
}

/// The owner is the part of a compound.
impl Hulls for Posed<'_> {
    type Owner = u32;

    fn hulls(&self, swept: &SweptAabb, visit: &mut dyn FnMut(u32, &Hull) -> f64) {
        let (origin, area) = (self.bounds.min, swept.area());
        if !self.bounds.overlaps(&area) {
            return;
        }
        let mut near = |hull: &Hull| hull.bounds.overlaps(&area).then(|| visit(0, hull));
        match &self.content {
            Content::Upright { .. } | Content::Few { .. } => {
                self.convex(&mut CornerBuffer::default()).as_ref().map(near);
            }
            Content::Mask { mask, transform } => mask.hulls(transform, origin, swept, &mut near),
            Content::Stored { geometry: Geometry::Compound { parts }, transform } => {
                let mut limit = GO_ON;
                for (number, part) in (0..).zip(parts) {
                    let part = part.mapped(&transform.relative_to(part.bounds.min)).moved(origin);
                    part.hulls(swept, &mut |_, hull| {
                        limit = visit(number, hull);
                        limit
                    });
                    if limit == STOP {
                        return;
                    }
                }
            }
            Content::Stored { geometry, transform } => {
                cut_hulls(geometry, transform, origin, &area, |hull| near(hull) != Some(STOP));
            }
        }
    }

    fn order(&self, a: u32, b: u32) -> Ordering {
        a.cmp(&b)
    }

    fn extent(&self) -> Option<Bounds> {
        Some(self.bounds)
    }
}

impl Posed<'_> {
    /// Visits the chords of its masks whose bounds touch `area`.
    pub(crate) fn chords(&self, area: &Bounds, visit: &mut dyn FnMut(Chord)) {
        let origin = self.bounds.min;
        match &self.content {
            _ if !self.bounds.touches(area) => {}
            Content::Mask { mask, transform } => mask.chords(transform, origin, area, visit),
            Content::Stored { geometry: Geometry::Compound { parts }, transform } => {
                for part in parts.iter().filter(|part| part.view(Units::ZERO).is_mask_or_compound())
                {
                    let part = part.mapped(&transform.relative_to(part.bounds.min)).moved(origin);
                    part.chords(area, visit);
                }
            }
            _ => {}
        }
    }

    /// Whether it is a mask, or a compound with one.
    #[inline]
    pub(crate) fn has_mask(&self) -> bool {
        match &self.content {
            Content::Mask { .. } => true,
            Content::Stored { geometry: Geometry::Compound { parts }, .. } => {
                parts.iter().any(|part| part.view(Units::ZERO).is_mask_or_compound())
            }
            _ => false,
        }
    }

    /// Whether it has many pieces, and each is turned as it is asked for.
    pub(crate) fn is_turned(&self) -> bool {
        matches!(&self.content, Content::Mask { transform, .. } | Content::Stored { transform, .. }
            if transform.keeps == Keeps::Nothing)
    }

    pub(crate) fn is_convex(&self) -> bool {
        self.convex(&mut CornerBuffer::default()).is_some()
    }

    /// The whole shape as one piece, if that is how it is kept.
    #[inline(always)]
    pub(crate) fn convex<'a>(&'a self, room: &'a mut CornerBuffer) -> Option<Hull<'a>> {
        match &self.content {
            &Content::Upright { radius } => Some(Hull::upright(self.bounds, radius)),
            Content::Few { corners, radius } => {
                Some(Hull { corners: corners.unpack(room), ..Hull::upright(self.bounds, *radius) })
            }
            Content::Stored { geometry: Geometry::Cut { pieces, sturdiness, .. }, transform } => {
                Some(place_only(pieces.only()?, *sturdiness, transform, self.bounds.min, room))
            }
            _ => None,
        }
    }
}

/// Visits the pieces of a polygon, chain or oval near `area`, for as long as `visit` says.
fn cut_hulls(
    geometry: &Geometry,
    transform: &Transform,
    origin: Units,
    area: &Bounds,
    mut visit: impl FnMut(&Hull) -> bool,
) {
    let mut room = CornerBuffer::default();
    match geometry {
        &Geometry::Cut { form: CutForm::Capsule { ends, radius }, .. } => {
            let oval = Oval::new(ends, radius, transform);
            fans(oval.count()).all(|fan| {
                let corners = [0].into_iter().chain(fan.clone()).map(|index| oval.corner(index));
                visit(&mended(corners, room.take(fan.len() + 1), transform, origin))
            });
        }
        Geometry::Cut { pieces, .. } => {
            let local = transform.undo(&area.moved(-origin), Units::ZERO).map(|(area, _)| area);
            pieces.hulls(local).all(|hull| visit(&place(hull, transform, origin, &mut room)));
        }
        Geometry::Mask { .. } | Geometry::Compound { .. } => {}
    }
}

/// Cuts a convex outline of `count` corners into pieces that are small enough. Each is corner 0
/// and a range of the others.
pub(super) fn fans(count: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = (1..(count - 1).max(2)).step_by(MOST_CORNERS - 2);
    starts.map(move |start| start..count.min(start + MOST_CORNERS - 1))
}

/// [`place`] for a shape's only piece, which seldom needs mending.
#[inline(never)]
fn place_only<'a>(
    hull: Hull<'a>,
    sturdiness: u32,
    transform: &Transform,
    origin: Units,
    room: &'a mut CornerBuffer,
) -> Hull<'a> {
    if transform.keeps == Keeps::Everything || !transform.keeps_convex(sturdiness) {
        return place(hull, transform, origin, room);
    }
    let corners = room.take(hull.corners.len());
    let (mut min, mut max) = (Offset::splat(f64::INFINITY), Offset::splat(f64::NEG_INFINITY));
    for (corner, &local) in corners.iter_mut().zip(hull.corners) {
        let placed = transform.about_pivot(local.into());
        (*corner, min, max) = (transform.at + placed.rounded(), min.min(placed), max.max(placed));
    }
    if transform.mirrors() {
        corners.reverse();
    }
    let bounds = Bounds { min: min.rounded(), max: max.rounded() }.moved(transform.at + origin);
    Hull { bounds, corners, origin, radius: 0, is_patch: false }
}

#[inline]
fn place<'a>(
    hull: Hull<'a>,
    transform: &Transform,
    origin: Units,
    room: &'a mut CornerBuffer,
) -> Hull<'a> {
    match transform.keeps {
        Keeps::Everything => {
            let corners = if hull.corners.len() > 1 { hull.corners } else { &[] };
            Hull { corners, ..hull }.moved(origin + transform.apply(Units::ZERO))
        }
        _ => {
            let corners = hull.corners.iter().map(|&it| transform.apply_between_units(it.into()));
            mended(corners, room.take(hull.corners.len()), transform, origin)
        }
    }
}

#[inline]
pub(super) fn mended<'a>(
    corners: impl Iterator<Item = Units>,
    room: &'a mut [Units],
    transform: &Transform,
    origin: Units,
) -> Hull<'a> {
    room.iter_mut().zip(corners).for_each(|(place, corner)| *place = corner);
    if transform.mirrors() {
        room.reverse();
    }
    Hull::mended(room, origin)
}
