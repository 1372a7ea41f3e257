//! Shapes as a game gives them, and the convex pieces that they are cut into.

mod figure;
mod pieces;
mod polygon;

use alloc::sync::Arc;
use alloc::vec::Vec;

pub use figure::Figure;
use pieces::Pieces;

use crate::Error;
use crate::convex::Convex;
use crate::math::{Anchor, Bounds, ToBounds, ToUnits, Units, distance_to_units};

/// A rectangle, circle, capsule, polygon or chain, at some place. Cloning one is cheap.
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

/// A shape that is not a rectangle, relative to the top-left corner of its bounds.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Geometry {
    form: Form,
    pieces: Pieces,
    /// The edges of a polygon that face up. Its pieces also have edges inside it.
    tops: Option<Pieces>,
}

#[derive(Debug, PartialEq, Eq)]
enum Form {
    Capsule { ends: [Units; 2], radius: i64 },
    Polygon { outlines: Vec<Vec<Units>>, convex_parts: Vec<Vec<Units>> },
    Chain { points: Vec<Units> },
}

impl Shape {
    /// An upright rectangle. One with no width or height acts as a chain.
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
        let ends = [from - bounds.min, to - bounds.min];
        let pieces = Pieces::from_outlines([&ends[..]], radius);
        Ok(Self::new(bounds, Geometry { form: Form::Capsule { ends, radius }, pieces, tops: None }))
    }

    /// The ellipse that fills `rect`: a circle if that is square, otherwise a polygon within
    /// 1/4 px of the ellipse.
    pub fn ellipse(rect: impl ToBounds) -> Result<Self, Error> {
        let bounds = rect.checked_box("rect")?.with_area("rect")?;
        let size = bounds.size_units();
        if size.x == size.y && size.x % 2 == 0 {
            let center = Units::splat(size.x / 2);
            let pieces = Pieces::from_outlines([&[center][..]], center.x);
            let form = Form::Capsule { ends: [center; 2], radius: center.x };
            return Ok(Self::new(bounds, Geometry { form, pieces, tops: None }));
        }
        Self::polygon(polygon::ellipse(size).into_iter().map(|point| point + bounds.min))
    }

    /// A filled polygon, convex or not, in either winding.
    ///
    /// Repeated and collinear points are dropped, and an outline that crosses itself is filled
    /// wherever it winds round. It may do so 10,000 times.
    pub fn polygon(points: impl IntoIterator<Item = impl ToUnits>) -> Result<Self, Error> {
        let (bounds, geometry) = polygon::cut(&checked_points(points)?)?;
        Ok(Self::new(bounds, geometry))
    }

    /// An open line through `points`. It has no inside, and blocks from both sides.
    pub fn chain(points: impl IntoIterator<Item = impl ToUnits>) -> Result<Self, Error> {
        let mut points = checked_points(points)?;
        points.dedup();
        let bounds = bounds_of(&points).filter(|_| points.len() > 1);
        let bounds = bounds.ok_or(Error::NoLength { argument: "points" })?;
        points.iter_mut().for_each(|point| *point -= bounds.min);
        let pieces = Pieces::from_outlines(points.windows(2), 0);
        Ok(Self::new(bounds, Geometry { form: Form::Chain { points }, pieces, tops: None }))
    }

    /// The smallest upright box round the shape.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn new(bounds: Bounds, geometry: Geometry) -> Self {
        Self { bounds, geometry: Some(Arc::new(geometry)) }
    }

    pub(crate) fn placed_by(mut self, anchor: Anchor, at: impl ToUnits) -> Result<Self, Error> {
        self.bounds = self.bounds.placed(anchor, at, "at")?;
        Ok(self)
    }

    #[inline]
    pub(crate) fn view(&self, offset: Units) -> ShapeView<'_> {
        ShapeView { bounds: self.bounds.moved(offset), geometry: self.geometry.as_deref() }
    }
}

/// A shape as the API takes it: a [`Shape`], or any box.
pub trait ToShape: sealed::Sealed {}

impl<T: sealed::Sealed> ToShape for T {}

mod sealed {
    use super::{Error, Shape, ToBounds};

    pub trait Sealed {
        fn checked_shape(self) -> Result<Shape, Error>;
    }

    impl Sealed for Shape {
        fn checked_shape(self) -> Result<Shape, Error> {
            Ok(self)
        }
    }

    impl<T: ToBounds> Sealed for T {
        fn checked_shape(self) -> Result<Shape, Error> {
            Shape::rect(self)
        }
    }
}

/// A borrowed shape, at a place in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShapeView<'a> {
    pub(crate) bounds: Bounds,
    pub(crate) geometry: Option<&'a Geometry>,
}

impl<'a> ShapeView<'a> {
    /// Visits the convex pieces whose bounds overlap `area`.
    #[inline(always)]
    pub(crate) fn pieces(&self, area: &Bounds, mut visit: impl FnMut(Convex<'a>)) {
        match self.geometry {
            None => visit(Convex::of_box(self.bounds)),
            Some(geometry) => geometry.pieces.search(self.bounds.min, area, visit),
        }
    }

    /// Visits the pieces within `area` that make up the shape's top, for a plank.
    #[inline]
    pub(crate) fn tops(&self, area: &Bounds, visit: impl FnMut(Convex<'a>)) {
        match self.geometry.and_then(|geometry| geometry.tops.as_ref()) {
            Some(tops) => tops.search(self.bounds.min, area, visit),
            None => self.pieces(area, visit),
        }
    }

    /// Whether any piece near `area` passes `test`.
    #[inline]
    pub(crate) fn any(&self, area: &Bounds, test: impl Fn(Convex<'a>) -> bool) -> bool {
        let mut found = false;
        self.pieces(area, |piece| found = found || test(piece));
        found
    }

    #[inline]
    pub(crate) fn overlaps(&self, area: &Bounds) -> bool {
        self.any(area, |piece| piece.grown(area.size_units()).contains(area.min))
    }
}

fn checked_points(points: impl IntoIterator<Item = impl ToUnits>) -> Result<Vec<Units>, Error> {
    points.into_iter().map(|point| point.checked("points")).collect()
}

fn bounds_of<'a>(points: impl IntoIterator<Item = &'a Units>) -> Option<Bounds> {
    points.into_iter().copied().map(Bounds::point).reduce(Bounds::union)
}
