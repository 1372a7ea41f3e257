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
pub(crate) enum Content<'a> {
    /// A box, a point, a circle or an upright capsule.
    Upright {
        radius: i64,
    },
    /// A slanted capsule, or a convex polygon whose corners are worth placing just once.
    Few {
        corners: FewCorners,
        radius: i64,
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
    #[inline]
    pub fn posed(&self, pose: Pose) -> Result<Posed<'_>, Error> {
        self.placed(&pose.checked()?)
    }

    /// The shape with its own origin at `position`.
    #[inline]
    pub fn at(&self, position: impl ToUnits) -> Result<Posed<'_>, Error> {
        Posed::from(self).moved_checked(position, "position")
    }

    #[inline]
    pub(crate) fn placed(&self, transform: &Transform) -> Result<Posed<'_>, Error> {
        let transform = transform.relative_to(self.bounds.min);
        check_reach(self.bounds.size_units(), &transform)?;
        let posed = self.mapped(&transform);
        posed.bounds.within_range("pose")?;
        Ok(posed)
    }

    /// `transform` takes points that are relative to the top-left corner of the bounds.
    #[inline]
    pub(super) fn mapped(&self, transform: &Transform) -> Posed<'_> {
        let (size, geometry) = (self.bounds.size_units(), self.geometry.as_deref());
        match geometry {
            _ if transform.keeps == Keeps::Everything => {
                let bounds = Bounds::sized(transform.apply(Units::ZERO), size);
                ShapeView { bounds, geometry, is_round: false }.into()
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
        let posed = Posed::mask(self, &transform);
        posed.bounds.within_range("pose").map(|_| posed)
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
    fn mapped(&self, transform: &Transform) -> Posed<'_> {
        let map = |&point: &Units| transform.apply(point);
        let bounds = match self {
            Self::Mask { mask, transform: own } => return Posed::mask(mask, &own.then(transform)),
            Self::Compound { parts } => {
                let parts =
                    parts.iter().map(|part| part.mapped(&transform.relative_to(part.bounds.min)));
                parts.map(|part| part.bounds).reduce(Bounds::union)
            }
            Self::Cut { form: CutForm::Capsule { ends, radius }, .. } => {
                match transform.even_scale() {
                    Some(scale) => {
                        let radius = Offset { x: *radius as f64 * scale, y: 0.0 }.rounded().x;
                        return Posed::round(ends.each_ref().map(map), radius);
                    }
                    None => Bounds::round(Oval::new(*ends, *radius, transform).corners()),
                }
            }
            Self::Cut { form: CutForm::Polygon { outlines }, pieces, .. } => match pieces.only() {
                Some(only) if only.corners.len() <= FEW => {
                    return Posed::few(only.corners, transform);
                }
                _ => Bounds::round(outlines.iter().flatten().map(map)),
            },
            Self::Cut { form: CutForm::Chain { points }, .. } => {
                Bounds::round(points.iter().map(map))
            }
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
    #[inline]
    pub(crate) fn round([from, to]: [Units; 2], radius: i64) -> Self {
        let bounds = Bounds::spanning(from, to).padded(radius);
        if from.x == to.x || from.y == to.y {
            return Self { bounds, content: Content::Upright { radius } };
        }
        let corners = FewCorners::new(&[from, to], bounds.min);
        Self { bounds, content: Content::Few { corners, radius } }
    }

    #[inline]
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
    #[inline]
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
