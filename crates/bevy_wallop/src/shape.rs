//! From Bevy's way up to Wallop's.

use bevy_math::primitives::{
    Capsule2d, Circle, ConvexPolygon, Ellipse, Polygon, Polyline2d, Rectangle, RegularPolygon,
    Segment2d, Triangle2d,
};
use bevy_math::{Rect, Vec2};
use wallop::{Error, Mask, Shape};

/// Turns a point or a vector of Wallop's into Bevy's, or back.
pub fn flip(vector: impl Into<Vec2>) -> Vec2 {
    let Vec2 { x, y } = vector.into();
    // Not `-y`, which would give a negative zero.
    Vec2::new(x, 0.0 - y)
}

/// Bevy's 2D primitives and its `Rect`, with y up, or Wallop's own [`Shape`] and [`Mask`], as they
/// are drawn.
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
    Triangle2d: |it| Shape::polygon(it.vertices.map(flip));
    RegularPolygon: |it| Shape::polygon(it.vertices(0.0).into_iter().map(flip));
    ConvexPolygon: |it| Shape::polygon(it.vertices().iter().copied().map(flip));
    Polygon: |it| Shape::polygon(it.vertices.into_iter().map(flip));
    Segment2d: |it| Shape::chain(it.vertices.map(flip));
    Polyline2d: |it| Shape::chain(it.vertices.into_iter().map(flip));
}
