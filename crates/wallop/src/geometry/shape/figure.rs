//! Shapes as plain figures that any renderer can draw.

use super::Shape;
use super::geometry::{CutForm, Geometry, ShapeView};
use super::hulls::{GO_ON, Hulls};
use super::posed::Posed;
use crate::geometry::convex::edges;
use crate::math::{Bounds, Rect, SweptAabb, Units, Vec2, to_pixels};

/// Something simple to draw. A polygon comes as triangles to fill and then lines around them, and a
/// mask as the runs of pixels in its rows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Figure {
    /// An axis-aligned rectangle.
    Rect(Rect),
    /// A capsule, or a circle when its ends are the same.
    Capsule {
        /// The centres of the two round ends.
        ends: [Vec2; 2],
        /// Half the thickness.
        radius: f32,
    },
    /// A part of a polygon's inside, or of a turned mask.
    Triangle([Vec2; 3]),
    /// An edge of a polygon, a link of a chain, or a part that is too thin to have an inside.
    Line([Vec2; 2]),
}

impl Shape {
    /// Gives `draw` the figures that make up this shape.
    pub fn figures(&self, mut draw: impl FnMut(Figure)) {
        self.view(Units::ZERO).figures(&self.bounds.padded(1), &mut draw);
    }
}

impl Posed<'_> {
    /// Gives `draw` the figures that make up this shape as it stands. Unlike a test, it allocates.
    pub fn figures(&self, draw: impl FnMut(Figure)) {
        Shape::from(*self).figures(draw);
    }
}

impl ShapeView<'_> {
    /// What is outside `area` may be left out.
    pub(crate) fn figures(&self, area: &Bounds, draw: &mut dyn FnMut(Figure)) {
        let place = |point: Units| (point + self.bounds.min).to_pixels();
        match self.geometry {
            None if self.is_round => draw(Figure::Capsule {
                ends: [self.bounds.center(); 2],
                radius: to_pixels(self.silhouette().radius()),
            }),
            None => draw(Figure::Rect(self.bounds.rect())),
            Some(&Geometry::Cut { form: CutForm::Capsule { ends, radius }, .. }) => {
                draw(Figure::Capsule { ends: ends.map(place), radius: to_pixels(radius) });
            }
            Some(Geometry::Cut { form: CutForm::Polygon { outlines }, .. }) => {
                self.fill(area, draw);
                for edge in outlines.iter().flat_map(|outline| edges(outline)) {
                    draw(Figure::Line(edge.map(place)));
                }
            }
            Some(Geometry::Cut { form: CutForm::Chain { points }, .. }) => {
                for link in points.windows(2) {
                    draw(Figure::Line([link[0], link[1]].map(place)));
                }
            }
            Some(Geometry::Mask { .. }) => self.fill(area, draw),
            Some(Geometry::Compound { .. }) => {
                self.parts(area).for_each(|it| it.figures(area, draw))
            }
        }
    }

    fn fill(&self, area: &Bounds, draw: &mut dyn FnMut(Figure)) {
        Posed::from(*self).hulls(&SweptAabb::still(*area), &mut |_, hull| {
            match hull.corners {
                _ if hull.is_patch => {}
                [] => draw(Figure::Rect(hull.bounds.rect())),
                &[from, to] => {
                    draw(Figure::Line([from, to].map(|it| (it + hull.origin).to_pixels())))
                }
                [first, rest @ ..] => rest.windows(2).for_each(|pair| {
                    let corners = [*first, pair[0], pair[1]];
                    draw(Figure::Triangle(corners.map(|it| (it + hull.origin).to_pixels())));
                }),
            }
            GO_ON
        });
    }
}
