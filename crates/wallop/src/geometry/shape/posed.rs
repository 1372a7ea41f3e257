//! A shape at a place, without a copy of it.

use super::Shape;
use super::geometry::{CutForm, Geometry, ShapeView};
use super::hulls::mended;
use super::oval::Oval;
use super::pose::Pose;
use crate::error::Error;
use crate::geometry::convex::{FEW, FewCorners};
use crate::geometry::mask::Mask;
use crate::math::{Bounds, Keeps, Offset, ToUnits, Transform, Units};

/// A [`Shape`] or a [`Mask`] as a [`Pose`] puts it in the world.
///
/// It borrows the shape, which keeps its local form, so making one allocates nothing and posing
/// again and again adds up no error. `Shape::from` makes one that can be kept.
#[derive(Clone, Copy, Debug)]
pub struct Posed<'a> {
    pub(crate) bounds: Bounds,
    pub(crate) content: Content<'a>,
}

/// What is within the bounds, relative to their top-left corner.
#[derive(Clone, Copy, Debug)]
#[repr(u64)]
pub(crate) enum Content<'a> {
    /// A box, a point, a circle or an upright capsule.
    Upright {
        radius: i64,
    },
    /// A slanted capsule, or a convex polygon whose corners are worth placing just once.
    Few {
        radius: i64,
        corners: FewCorners,
    },
    Mask {
        mask: &'a Mask,
        transform: Transform,
    },
    /// A polygon, a chain, a compound, or a capsule that is scaled unequally.
    Stored {
        geometry: &'a Geometry,
        transform: Transform,
    },
}

impl Shape {
    /// The shape as `pose` puts it.
    #[inline(always)]
    pub fn posed(&self, pose: Pose) -> Result<Posed<'_>, Error> {
        match pose.checked_shift() {
            Some(by) => Posed::from(self.view(by?)).within_range(),
            None => {
                // Taken apart, or the other arm too would make its result aside and then copy it.
                let Posed { bounds: Bounds { min, max }, content } = self.transformed(pose)?;
                Ok(Posed { bounds: Bounds { min, max }, content })
            }
        }
    }

    /// The shape with its own origin at `position`.
    #[inline]
    pub fn at(&self, position: impl ToUnits) -> Result<Posed<'_>, Error> {
        Posed::from(self).moved_checked(position, "position")
    }

    #[inline(never)]
    fn transformed(&self, pose: Pose) -> Result<Posed<'_>, Error> {
        self.placed(&pose.checked()?)
    }

    #[inline(always)]
    pub(crate) fn placed(&self, transform: &Transform) -> Result<Posed<'_>, Error> {
        let (transform, size) = (transform.relative_to(self.bounds.min), self.bounds.size_units());
        check_reach(size, &transform)?;
        // A fast path for the convex shapes that rounding cannot spoil. A test holds it to the same bits.
        match self.geometry.as_deref() {
            _ if transform.keeps == Keeps::Everything => {
                return Posed::from(self.view(transform.at - self.bounds.min)).within_range();
            }
            None if transform.keeps == Keeps::Nothing
                && transform.keeps_convex((size.x.min(size.y) / 2) as u32) =>
            {
                let corners = Bounds::sized(Units::ZERO, size).corners();
                return Posed::sturdy::<4>(&corners, &transform).within_range();
            }
            Some(Geometry::Cut { form: CutForm::Capsule { ends, radius }, .. }) => {
                if let Some(scale) = transform.even_scale() {
                    return Posed::capsule(ends, *radius as f64 * scale, &transform).within_range();
                }
            }
            Some(Geometry::Cut { pieces, sturdiness, .. })
                if transform.keeps_convex(*sturdiness) =>
            {
                match pieces.only().map(|only| (only.corners.len(), only.corners)) {
                    Some((..=4, corners)) => {
                        return Posed::sturdy::<4>(corners, &transform).within_range();
                    }
                    Some((..=FEW, corners)) => {
                        return Posed::sturdy::<FEW>(corners, &transform).within_range();
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        self.mapped(&transform).within_range()
    }

    /// `transform` takes points that are relative to the top-left corner of the bounds.
    #[inline(never)]
    pub(super) fn mapped(&self, transform: &Transform) -> Posed<'_> {
        let (size, geometry) = (self.bounds.size_units(), self.geometry.as_deref());
        match geometry {
            _ if transform.keeps == Keeps::Everything => {
                self.view(transform.at - self.bounds.min).into()
            }
            None if transform.keeps == Keeps::Axes => {
                Bounds::spanning(transform.apply(Units::ZERO), transform.apply(size)).into()
            }
            None => Posed::few(&Bounds::sized(Units::ZERO, size).corners(), transform),
            Some(geometry) => geometry.mapped(transform),
        }
    }
}

impl Mask {
    /// The mask as `pose` puts it. Each pixel is a square that is scaled and turned with it.
    pub fn posed(&self, pose: Pose) -> Result<Posed<'_>, Error> {
        let transform = pose.checked()?;
        check_reach(self.size_units(), &transform)?;
        Posed::mask(self, &transform).within_range()
    }

    /// The mask with its top-left corner at `position`.
    #[inline]
    pub fn at(&self, position: impl ToUnits) -> Result<Posed<'_>, Error> {
        Posed::from(self).moved_checked(position, "position")
    }
}

/// Refuses a pose that throws a shape of this size too far to count.
#[inline]
fn check_reach(size: Units, transform: &Transform) -> Result<(), Error> {
    let is_near = transform.can_apply(&Bounds::sized(Units::ZERO, size));
    is_near.then_some(()).ok_or(Error::OutOfRange { argument: "pose" })
}

impl Geometry {
    #[inline(always)]
    fn mapped(&self, transform: &Transform) -> Posed<'_> {
        let bounds = match self {
            Self::Mask { mask, transform: own } => return Posed::mask(mask, &own.then(transform)),
            Self::Compound { parts } => {
                let parts =
                    parts.iter().map(|part| part.mapped(&transform.relative_to(part.bounds.min)));
                parts.map(|part| part.bounds).reduce(Bounds::union)
            }
            Self::Cut { form: CutForm::Capsule { ends, radius }, .. } => {
                match transform.even_scale() {
                    Some(scale) => return Posed::capsule(ends, *radius as f64 * scale, transform),
                    None => Bounds::round(Oval::new(*ends, *radius, transform).corners()),
                }
            }
            Self::Cut { form: CutForm::Polygon { outlines }, pieces, .. } => match pieces.only() {
                Some(only) if only.corners.len() <= FEW => {
                    return Posed::few(only.corners, transform);
                }
                _ => match &outlines[..] {
                    [only] => transform.bounds_round(only),
                    all => {
                        all.iter().filter_map(|it| transform.bounds_round(it)).reduce(Bounds::union)
                    }
                },
            },
            Self::Cut { form: CutForm::Chain { points }, .. } => transform.bounds_round(points),
        };
        let bounds = bounds.expect("no shape is empty");
        let transform = transform.moved(-bounds.min);
        Posed { bounds, content: Content::Stored { geometry: self, transform } }
    }
}

impl<'a> Posed<'a> {
    /// The smallest axis-aligned box around it. For a mask, that takes in its clear pixels too.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The same, `by` further on. Given [`Units`], it is exact anywhere in the world.
    #[inline]
    pub fn moved_by(self, by: impl ToUnits) -> Result<Self, Error> {
        self.moved_checked(by, "by")
    }

    #[inline]
    fn moved_checked(self, by: impl ToUnits, argument: &'static str) -> Result<Self, Error> {
        let bounds = self.bounds.moved(by.checked(argument)?).within_range(argument)?;
        Ok(Self { bounds, ..self })
    }

    #[inline(always)]
    fn within_range(self) -> Result<Self, Error> {
        self.bounds.within_range("pose").map(|_| self)
    }

    #[inline]
    pub(crate) fn moved(self, by: Units) -> Self {
        Self { bounds: self.bounds.moved(by), ..self }
    }

    #[inline]
    pub(crate) fn is_box(&self) -> bool {
        matches!(self.content, Content::Upright { radius: 0 })
    }

    /// Everything within `radius` of a box.
    #[inline]
    pub(crate) fn rounded_box(core: Bounds, radius: i64) -> Self {
        Self { bounds: core.padded(radius), content: Content::Upright { radius } }
    }

    /// A capsule, or a circle if its ends are the same.
    #[inline(always)]
    pub(crate) fn round([from, to]: [Units; 2], radius: i64) -> Self {
        let bounds = Bounds::spanning(from, to).padded(radius);
        if from.x == to.x || from.y == to.y {
            return Self { bounds, content: Content::Upright { radius } };
        }
        let corners = FewCorners::new(&[from, to], bounds.min);
        Self { bounds, content: Content::Few { corners, radius } }
    }

    #[inline(always)]
    fn capsule(&[from, to]: &[Units; 2], radius: f64, transform: &Transform) -> Self {
        let radius = Offset { x: radius, y: 0.0 }.rounded().x;
        Self::round([transform.apply(from), transform.apply(to)], radius)
    }

    /// [`few`](Self::few) for up to `N` corners that need no mending.
    #[inline(always)]
    fn sturdy<const N: usize>(local: &[Units], transform: &Transform) -> Self {
        let (last, mut placed) = (local.len() - 1, [Offset::default(); N]);
        for (index, corner) in placed.iter_mut().enumerate() {
            let index =
                if transform.mirrors() { last.saturating_sub(index) } else { index.min(last) };
            *corner = transform.about_pivot(local[index].into());
        }
        let (corners, bounds) = FewCorners::rounded(placed, local.len());
        Self { bounds: bounds.moved(transform.at), content: Content::Few { corners, radius: 0 } }
    }

    fn few(local: &[Units], transform: &Transform) -> Self {
        let mut corners = [Units::ZERO; FEW];
        let placed = local.iter().map(|&corner| transform.apply_between_units(corner.into()));
        let hull = mended(placed, &mut corners[..local.len()], transform, Units::ZERO);
        let corners = FewCorners::new(hull.corners, hull.bounds.min);
        Self { bounds: hull.bounds, content: Content::Few { corners, radius: 0 } }
    }

    fn mask(mask: &'a Mask, transform: &Transform) -> Self {
        let bounds = transform.bounds_of(&Bounds::sized(Units::ZERO, mask.size_units()));
        Self { bounds, content: Content::Mask { mask, transform: transform.moved(-bounds.min) } }
    }
}

impl From<Bounds> for Posed<'_> {
    #[inline]
    fn from(bounds: Bounds) -> Self {
        Self { bounds, content: Content::Upright { radius: 0 } }
    }
}

impl<'a> From<&'a Shape> for Posed<'a> {
    #[inline]
    fn from(shape: &'a Shape) -> Self {
        shape.view(Units::ZERO).into()
    }
}

impl<'a> From<&'a Mask> for Posed<'a> {
    #[inline]
    fn from(mask: &'a Mask) -> Self {
        let bounds = Bounds::sized(Units::ZERO, mask.size_units());
        Self { bounds, content: Content::Mask { mask, transform: Transform::IDENTITY } }
    }
}

impl<'a> From<ShapeView<'a>> for Posed<'a> {
    #[inline(always)]
    fn from(view @ ShapeView { bounds, geometry, .. }: ShapeView<'a>) -> Self {
        let content = match geometry {
            None => Content::Upright { radius: view.silhouette().radius() },
            Some(&Geometry::Cut { form: CutForm::Capsule { ends, radius }, .. }) => {
                Self::round(ends, radius).content
            }
            Some(Geometry::Mask { mask, transform }) => {
                Content::Mask { mask, transform: *transform }
            }
            Some(geometry) => Content::Stored { geometry, transform: Transform::IDENTITY },
        };
        Self { bounds, content }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::geometry::convex::{CornerBuffer, wrap};

    /// Many are so small or so flat that rounding dents them.
    #[test]
    fn a_convex_shape_is_posed_as_the_mended_hull_of_its_rounded_corners() {
        let (mut random, mut seen) = (fastrand::Rng::with_seed(1), [0; 3]);
        for _ in 0..20_000 {
            let (radius, count) = (f64::from(2 << random.u32(0..18)), random.usize(3..16));
            let mut points: Vec<_> = (0..count)
                .map(|_| (Offset::heading(random.f64() * 360.0) * radius).rounded())
                .collect();
            let shape = match count {
                3 => Shape::rect(Bounds::spanning(points[0], points[1])),
                _ => Shape::polygon(wrap(&mut points, &mut [Units::ZERO; 32]).iter().copied()),
            };
            let Ok(shape) = shape else { continue };
            let scale = [[1.0, 1.0], [-1.0, 1.0], [0.02, 3.0]][random.usize(..3)];
            let pose = Pose::new().scale(scale).turn(1.0 + random.f32() * 88.0).at([3.0, 0.7]);
            let transform = pose.checked().unwrap().relative_to(shape.bounds.min);

            let (at_rest, mut rooms) =
                (Posed::from(&shape), [(); 2].map(|()| CornerBuffer::default()));
            let [room, other_room] = &mut rooms;
            let Some(local) = at_rest.convex(room) else { continue };
            let (mut spare, mut corners) = ([Units::ZERO; 4], [Units::ZERO; 16]);
            let local = local.outline(&mut spare);
            let placed = local.iter().map(|&it| transform.apply(it));
            let wanted = mended(placed, &mut corners[..local.len()], &transform, Units::ZERO);

            let posed = shape.posed(pose).unwrap();
            let found = posed.convex(other_room).unwrap();
            let in_world = |hull: crate::geometry::Hull| {
                Vec::from_iter(hull.corners.iter().map(|&it| it + hull.origin))
            };
            assert_eq!(
                (found.bounds, in_world(found)),
                (wanted.bounds, in_world(wanted)),
                "{pose:?}"
            );
            let is_dented = wanted.corners.len() < local.len();
            seen[if is_dented { 0 } else { 1 + usize::from(local.len() > FEW) }] += 1;
        }
        assert!(seen.iter().all(|&count| count > 1000), "{seen:?}");
    }
}
