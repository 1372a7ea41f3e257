//! A goal or a pickup.

use wallop::{Shape, Units};

use crate::aabb::Aabb;
use crate::side::{Outline, Probe};

#[derive(Debug)]
pub(super) struct Target {
    shape: Shape,
    /// That of the character who is to meet it.
    outline: Outline,
    /// In that character's frame.
    pub(super) area: Aabb,
    pub(super) is_touched: bool,
}

impl Target {
    pub(super) fn new(shape: Shape, outline: Outline) -> Result<Self, wallop::Error> {
        let (area, pixel) = (Aabb::from(shape.bounds()), wallop::UNITS_PER_PIXEL);
        if area.size().x > 0 && area.size().y > 0 {
            return Ok(Self { shape, outline, area: outline.frame.enter(area), is_touched: false });
        }
        // A point on a floor would only ever be touched, and never overlapped.
        Self::new(Shape::rect(area.padded(Units::new(pixel, pixel)).bounds())?, outline)
    }

    pub(super) fn is_met_by(&self, body: &Aabb) -> bool {
        self.area.touches(body)
            && self.outline.shape(*body).is_ok_and(|it| wallop::overlap(&it, &self.shape))
    }

    /// Whether every one of a grid of points in its bounds is inside a solid.
    pub(super) fn is_buried(&self, probe: &Probe) -> bool {
        const STEPS: i64 = 16;
        let size = self.area.size() - Units::new(1, 1);
        (0..=STEPS).flat_map(|x| (0..=STEPS).map(move |y| (x, y))).all(|(x, y)| {
            let min = self.area.min + Units::new(size.x * x / STEPS, size.y * y / STEPS);
            probe.overlaps(Aabb { min, max: min + Units::new(1, 1) }, probe.solids())
        })
    }
}
