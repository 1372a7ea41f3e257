//! Shapes as a game gives them, and the convex pieces that they are cut into.

mod figure;
mod geometry;
mod given;
mod hinge;
mod hulls;
mod keep;
mod oval;
mod pieces;
mod polygon;
mod pose;
mod posed;

use alloc::sync::Arc;
use alloc::vec::Vec;

pub use figure::Figure;
pub(crate) use geometry::{CutContents, CutForm, Geometry, ShapeView};
pub use given::{AsPosed, ToShape};
pub(crate) use hinge::Hinge;
pub(crate) use hulls::{GO_ON, Hulls, STOP};
pub use pose::Pose;
pub(crate) use posed::Content;
pub use posed::Posed;

use super::mask::Mask;
use crate::error::Error;
use crate::math::{Anchor, Bounds, ToBounds, ToUnits, Units, distance_to_units};

/// A rectangle, circle, capsule, polygon, chain or mask, or several of them. Cloning one is cheap.
///
/// It stands where it was made. To move, mirror or turn it, make it once about its own origin and
/// then use [`at`](Self::at) or [`posed`](Self::posed).
///
/// ```
/// use wallop::{Body, Shape, World};
///
/// let mut world = World::new();
/// let hill = Shape::polygon([[0.0, 160.0], [96.0, 128.0], [96.0, 160.0]])?;
/// world.add(Body::solid(hill))?;
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    pub(crate) bounds: Bounds,
    /// `None` for a rectangle, which its bounds describe in full.
    pub(crate) geometry: Option<Arc<Geometry>>,
}

impl Shape {
    /// An axis-aligned rectangle. One with no width or height acts as a chain.
    pub fn rect(rect: impl ToBounds) -> Result<Self, Error> {
        Ok(Self { bounds: rect.checked_box("rect")?, geometry: None })
    }

    /// A true circle.
    pub fn circle(center: impl ToUnits, radius: f32) -> Result<Self, Error> {
        let center = center.checked("center")?;
        Self::capsule(center, center, radius)
    }

    /// Everything within `radius` of the line from `from` to `to`.
    pub fn capsule(from: impl ToUnits, to: impl ToUnits, radius: f32) -> Result<Self, Error> {
        let (from, to) = (from.checked("from")?, to.checked("to")?);
        let radius = distance_to_units(radius, "radius")?;
        let bounds = Bounds::spanning(from, to).padded(radius).within_range("radius")?;
        Ok(Self::new(bounds, Geometry::capsule([from - bounds.min, to - bounds.min], radius)))
    }

    /// The ellipse that fills `rect`: a circle if that is square, otherwise a polygon within
    /// 1/4 px of the ellipse.
    pub fn ellipse(rect: impl ToBounds) -> Result<Self, Error> {
        let bounds = rect.checked_box("rect")?.with_area("rect")?;
        let size = bounds.size_units();
        if size.x == size.y && size.x % 2 == 0 {
            let center = Units::splat(size.x / 2);
            return Ok(Self::new(bounds, Geometry::capsule([center; 2], center.x)));
        }
        Self::polygon(oval::ellipse(size).into_iter().map(|point| point + bounds.min))
    }

    /// A filled polygon, convex or not, in either winding.
    ///
    /// Repeated and collinear points are dropped, and an outline that crosses itself is filled
    /// wherever it winds round. It may do so 10,000 times.
    pub fn polygon(points: impl IntoIterator<Item = impl ToUnits>) -> Result<Self, Error> {
        let (bounds, geometry) = polygon::cut(&[checked_points(points)?])?;
        Ok(Self::new(bounds, geometry))
    }

    /// A filled polygon less some holes. Each outline may run either way, and is repaired as in
    /// [`polygon`](Self::polygon).
    pub fn polygon_with_holes<P: ToUnits>(
        points: impl IntoIterator<Item = P>,
        holes: impl IntoIterator<Item = impl IntoIterator<Item = P>>,
    ) -> Result<Self, Error> {
        let holes = holes.into_iter().map(|hole| hole.into_iter().map(|it| it.checked("holes")));
        let outlines = [checked_points(points)].into_iter().chain(holes.map(Iterator::collect));
        let (bounds, geometry) = polygon::cut(&outlines.collect::<Result<Vec<_>, _>>()?)?;
        Ok(Self::new(bounds, geometry))
    }

    /// An open line through `points`. It has no inside, and blocks from both sides.
    #[doc(alias = "polyline", alias = "edge")]
    pub fn chain(points: impl IntoIterator<Item = impl ToUnits>) -> Result<Self, Error> {
        let mut points = checked_points(points)?;
        points.dedup();
        let bounds = Bounds::round(points.iter().copied()).filter(|_| points.len() > 1);
        let bounds = bounds.ok_or(Error::NoLength { argument: "points" })?;
        points.iter_mut().for_each(|point| *point -= bounds.min);
        Ok(Self::new(bounds, Geometry::chain(points)))
    }

    /// The set pixels of `mask`, with its top-left corner at the origin.
    pub fn mask(mask: Mask) -> Self {
        Posed::from(&mask).into()
    }

    /// Several shapes as one, with no seams between them. Hits name a part by its place in `parts`.
    /// A compound among them counts as its own parts, in order.
    pub fn compound(parts: impl IntoIterator<Item = impl ToShape>) -> Result<Self, Error> {
        let mut flat = Vec::new();
        for part in parts {
            let part = part.checked_shape("parts")?;
            match part.geometry.as_deref() {
                Some(Geometry::Compound { parts }) => {
                    flat.extend(parts.iter().map(|inner| inner.clone().moved(part.bounds.min)));
                }
                _ => flat.push(part),
            }
        }
        let bounds = flat.iter().map(Self::bounds).reduce(Bounds::union);
        let bounds =
            bounds.ok_or(Error::Invalid { argument: "parts", expected: "at least one" })?;
        let parts = flat.into_iter().map(|part| part.moved(-bounds.min)).collect();
        Ok(Self::new(bounds, Geometry::Compound { parts }))
    }

    /// The smallest axis-aligned box around the shape. For a mask, that takes in its clear pixels
    /// too.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn new(bounds: Bounds, geometry: Geometry) -> Self {
        Self { bounds, geometry: Some(Arc::new(geometry)) }
    }

    fn moved(self, by: Units) -> Self {
        Self { bounds: self.bounds.moved(by), ..self }
    }

    pub(crate) fn placed_by(mut self, anchor: Anchor, at: impl ToUnits) -> Result<Self, Error> {
        self.bounds = self.bounds.placed(anchor, at, "at")?;
        Ok(self)
    }

    #[inline]
    pub(crate) fn view(&self, offset: Units) -> ShapeView<'_> {
        ShapeView {
            bounds: self.bounds.moved(offset),
            geometry: self.geometry.as_deref(),
            is_round: false,
        }
    }
}

fn checked_points(points: impl IntoIterator<Item = impl ToUnits>) -> Result<Vec<Units>, Error> {
    points.into_iter().map(|point| point.checked("points")).collect()
}
