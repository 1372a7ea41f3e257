//! A goal or a pickup.

use wallop::{Groups, Shape, Units, World};

use crate::aabb::Aabb;

#[derive(Debug)]
pub(super) struct Target {
    shape: Shape,
    pub(super) area: Aabb,
    pub(super) is_touched: bool,
}

impl Target {
    pub(super) fn new(shape: Shape) -> Result<Self, wallop::Error> {
        let (area, pixel) = (Aabb::from(shape.bounds()), wallop::UNITS_PER_PIXEL);
        if area.size().x > 0 && area.size().y > 0 {
            return Ok(Self { shape, area, is_touched: false });
        }
        // A point on a floor would only ever be touched, and never overlapped.
        Self::new(Shape::rect(area.padded(Units::new(pixel, pixel)).bounds())?)
    }

    pub(super) fn is_met_by(&self, body: &Aabb) -> bool {
        self.area.touches(body)
            && Shape::rect(body.bounds()).is_ok_and(|it| wallop::overlap(&it, &self.shape))
    }

    /// Whether every one of a grid of points in its bounds is inside a solid.
    pub(super) fn is_buried(&self, world: &World, solids: Groups) -> bool {
        const STEPS: i64 = 16;
        let size = self.area.size() - Units::new(1, 1);
        (0..=STEPS).flat_map(|x| (0..=STEPS).map(move |y| (x, y))).all(|(x, y)| {
            let min = self.area.min + Units::new(size.x * x / STEPS, size.y * y / STEPS);
            world.overlaps(Aabb { min, max: min + Units::new(1, 1) }.bounds(), solids) == Ok(true)
        })
    }
}
