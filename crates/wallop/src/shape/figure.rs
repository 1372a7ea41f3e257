//! Shapes as plain figures that any renderer can draw.

use super::pieces::edges;
use super::{Form, Shape, ShapeView};
use crate::math::{Rect, Units, Vec2, to_pixels};

/// Something simple to draw. A polygon comes as triangles to fill and then lines round them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Figure {
    /// An upright rectangle.
    Rect(Rect),
    /// A capsule, or a circle when its ends are the same.
    Capsule {
        /// The centres of the two round ends.
        ends: [Vec2; 2],
        /// Half the thickness.
        radius: f32,
    },
    /// A part of a polygon's inside.
    Triangle([Vec2; 3]),
    /// An edge of a polygon or a link of a chain.
    Line([Vec2; 2]),
}

impl Shape {
    /// Gives `draw` the figures that make up this shape.
    pub fn figures(&self, draw: impl FnMut(Figure)) {
        self.view(Units::ZERO).figures(draw);
    }
}

impl ShapeView<'_> {
    pub(crate) fn figures(&self, mut draw: impl FnMut(Figure)) {
        let place = |point: Units| (point + self.bounds.min).to_pixels();
        match self.geometry.map(|geometry| &geometry.form) {
            None => draw(Figure::Rect(self.bounds.rect())),
            Some(&Form::Capsule { ends, radius }) => {
                draw(Figure::Capsule { ends: ends.map(place), radius: to_pixels(radius) });
            }
            Some(Form::Polygon { outlines, convex_parts }) => {
                for part in convex_parts {
                    for pair in part[1..].windows(2) {
                        draw(Figure::Triangle([part[0], pair[0], pair[1]].map(place)));
                    }
                }
                for edge in outlines.iter().flat_map(|outline| edges(outline)) {
                    draw(Figure::Line(edge.map(place)));
                }
            }
            Some(Form::Chain { points }) => {
                for link in points.windows(2) {
                    draw(Figure::Line([link[0], link[1]].map(place)));
                }
            }
        }
    }
}
