//! The first step of a path whose walker touches a slant or a curve, and so is a little way inside the
//! grown scenery. In a wedge the nearest free place may lie through one of its sides, so the step is
//! tried on the scenery itself.

use core::f64::consts::TAU;

use wallop::{Anchor, Bounds, Filter, Shape, UNITS_PER_PIXEL, Units, World};

use super::footprint::Footprint;
use super::obstacles::Obstacles;

/// How many directions are tried, and how far. A narrow wedge is long.
const DIRECTIONS: u32 = 128;
const FARTHEST: i64 = 8 * UNITS_PER_PIXEL;

#[derive(Clone, Debug)]
pub(super) struct WayOut {
    pub(super) world: World,
    pub(super) footprint: Footprint,
    pub(super) blockers: Filter,
}

impl WayOut {
    /// A free place that a walker at `from` can go straight to: `nearest`, if it can.
    pub(super) fn find(
        &self,
        obstacles: &Obstacles,
        from: Units,
        nearest: Option<Units>,
    ) -> Option<Units> {
        if nearest == Some(from) {
            return nearest;
        }
        let body = match self.footprint {
            Footprint::Box(size) => Bounds::new(Anchor::Center, from, size).and_then(Shape::rect),
            Footprint::Circle(radius) => Shape::circle(from, radius),
        };
        let body = body.ok().filter(|it| self.world.overlaps(it, self.blockers) == Ok(false))?;
        let reaches =
            core::iter::successors(Some(8), |it| Some(it * 2).filter(|&it| it <= FARTHEST));
        let around = reaches.flat_map(|reach| {
            (0..DIRECTIONS).map(move |index| {
                let (sin, cos) = libm::sincos(TAU * f64::from(index) / f64::from(DIRECTIONS));
                let [x, y] = [cos, sin].map(|it| libm::round(it * reach as f64) as i64);
                from + Units::new(x, y)
            })
        });
        let mut free = nearest.into_iter().chain(around).filter(|&it| obstacles.is_free(it));
        free.find(|&to| self.world.sweep(&body, to - from, self.blockers) == Ok(None))
    }
}
