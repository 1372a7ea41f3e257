//! From Bevy's way up to Wallop's.

use std::f32::consts::PI;

use bevy_math::primitives::{
    Annulus, Arc2d, Capsule2d, Circle, CircularSector, CircularSegment, ConvexPolygon, Ellipse,
    Polygon, Polyline2d, Rectangle, RegularPolygon, Rhombus, Ring, Segment2d, Triangle2d,
};
use bevy_math::{Rect, Vec2};
use wallop::{Anchor, Bounds, Error, Mask, Shape, Units};

/// Converts a point or a vector between Wallop's y-down and Bevy's y-up.
pub fn flip(vector: impl Into<Vec2>) -> Vec2 {
    let Vec2 { x, y } = vector.into();
    // Not `-y`, which would give a negative zero.
    Vec2::new(x, 0.0 - y)
}

/// One of Bevy's places on Wallop's lattice.
pub(crate) fn to_units(at: Vec2) -> Result<Units, Error> {
    Ok(Bounds::new(Anchor::Corner, flip(at), Units::ZERO)?.units(Anchor::Corner))
}

/// Bevy's bounded 2D primitives and its `Rect`, with y up, or Wallop's own [`Shape`] and [`Mask`], as
/// they are drawn. Circles and capsules are exact, and other curves are kept to within 1/4 px.
pub trait IntoShape {
    /// The same figure, for any call of [`wallop`].
    fn into_shape(self) -> Result<Shape, Error>;
}

macro_rules! into_shape {
    ($($kind:ty: |$it:ident| $shape:expr;)+) => {$(
        impl IntoShape for $kind {
            fn into_shape(self) -> Result<Shape, Error> {
                let $it = self;
                $shape
            }
        }
    )+};
}

into_shape! {
    Shape: |it| Ok(it);
    Mask: |it| Ok(Shape::mask(it));
    Rect: |it| Shape::rect([it.min.x, -it.max.y, it.width(), it.height()]);
    Rectangle: |it| Shape::rect(wallop::Rect::centered(Vec2::ZERO, it.size()));
    Circle: |it| Shape::circle(Vec2::ZERO, it.radius);
    Ellipse: |it| Shape::ellipse(wallop::Rect::centered(Vec2::ZERO, it.half_size * 2.0));
    Capsule2d: |it| Shape::capsule([0.0, -it.half_length], [0.0, it.half_length], it.radius);
    Triangle2d: |it| Shape::polygon(it.outline()?);
    Rhombus: |it| Shape::polygon(it.outline()?);
    RegularPolygon: |it| Shape::polygon(it.outline()?);
    ConvexPolygon: |it| Shape::polygon(it.vertices().iter().copied().map(flip));
    Polygon: |it| Shape::polygon(it.vertices.into_iter().map(flip));
    Segment2d: |it| Shape::chain(it.vertices.map(flip));
    Polyline2d: |it| Shape::chain(it.vertices.into_iter().map(flip));
    Arc2d: |it| Shape::chain(arc(Vec2::splat(it.radius), it.half_angle)?);
    CircularSector: |it| Shape::polygon(arc(Vec2::splat(it.radius()), it.half_angle())?.chain([Vec2::ZERO]));
    CircularSegment: |it| Shape::polygon(it.outline()?);
    Annulus: |it| Ring::new(it.outer_circle, it.inner_circle).into_shape();
}

/// A primitive of which Bevy can make a [`Ring`].
trait Outline {
    /// Its corners, with y down.
    fn outline(self) -> Result<Vec<Vec2>, Error>;
}

macro_rules! outlines {
    ($($kind:ty: |$it:ident| $corners:expr;)+) => {$(
        impl Outline for $kind {
            fn outline(self) -> Result<Vec<Vec2>, Error> {
                let $it = self;
                Ok($corners.into_iter().collect())
            }
        }

        impl IntoShape for Ring<$kind> {
            fn into_shape(self) -> Result<Shape, Error> {
                Shape::polygon_with_holes(self.outer_shape.outline()?, [self.inner_shape.outline()?])
            }
        }
    )+};
}

outlines! {
    Circle: |it| arc(Vec2::splat(it.radius), PI)?;
    Ellipse: |it| arc(it.half_size, PI)?;
    CircularSegment: |it| arc(Vec2::splat(it.radius()), it.half_angle())?;
    Triangle2d: |it| it.vertices.map(flip);
    Rhombus: |it| [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| way * it.half_diagonals);
    Rectangle: |it| [[1., 1.], [-1., 1.], [-1., -1.], [1., -1.]].map(|way| it.half_size * Vec2::from(way));
    RegularPolygon: |it| {
        let step = 2.0 * PI / it.sides as f32;
        (0..it.sides).map(move |corner| from_top(corner as f32 * step) * it.circumradius())
    };
    Capsule2d: |it| {
        let cap = arc(Vec2::splat(it.radius), PI / 2.0)?.map(move |at| at - Vec2::Y * it.half_length);
        cap.clone().chain(cap.map(|at| -at))
    };
}

/// The direction that is this many radians clockwise of up, with y down.
fn from_top(angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    Vec2::new(sin, -cos)
}

/// Points of an ellipse, to `half_angle` on each side of its top, with y down.
fn arc(radii: Vec2, half_angle: f32) -> Result<impl Iterator<Item = Vec2> + Clone, Error> {
    Bounds::new(Anchor::Center, Vec2::ZERO, radii * 2.0)?;
    if half_angle.is_nan() {
        return Err(Error::NotFinite { argument: "half_angle" });
    }
    // A chord over an angle a lies at most r a² / 8 from its arc, so steps of √(1 / r) keep it to 1/8 px.
    let half_angle = half_angle.clamp(0.0, PI);
    let steps = (half_angle * radii.max_element().sqrt()) as i32 + 2;
    Ok((-steps..=steps).map(move |step| from_top(half_angle * step as f32 / steps as f32) * radii))
}
