//! Points from which to look for floors. Walking finds the rest of each.

use alloc::vec::Vec;

use wallop::{Figure, Input, Units, Vec2};

use super::builder::Builder;
use super::probe::Probe;
use crate::aabb::{Aabb, on_lattice};

/// The most seeds along one edge, so that the work does not grow with its length.
const MOST_ALONG_AN_EDGE: i64 = 1024;

/// Points on the top of everything in `area` that blocks the probe.
pub(crate) fn seeds(probe: &Probe, area: Aabb) -> Vec<Units> {
    let (mut seeds, apart) = (Vec::new(), 2 * probe.size.x);
    probe.blockers(area, |_, figure| {
        let top = match figure {
            Figure::Rect(it) => [Vec2::new(it.x, it.y), Vec2::new(it.x + it.w, it.y)],
            Figure::Capsule { ends, radius } => ends.map(|end| end - Vec2::new(0.0, radius)),
            Figure::Line(ends) => ends,
            _ => return,
        };
        let [from, to] = top.map(on_lattice);
        let count = ((to.x - from.x).abs() / apart + 1).min(MOST_ALONG_AN_EDGE);
        let along = |length: i64, index: i64| length * (2 * index + 1) / (2 * count);
        let points = (0..count)
            .map(|it| from + Units::new(along(to.x - from.x, it), along(to.y - from.y, it)));
        seeds.extend(points.filter(|&it| area.touches(&Aabb::point(it))));
    });
    // The world gives them in no useful order, and the graph must be the same everywhere.
    seeds.sort_unstable_by_key(|it| (-it.x, it.y));
    seeds.dedup();
    seeds
}

impl Builder {
    /// Makes a place where the character would stand on or just above `seed`, if there is room.
    pub(crate) fn plant(&mut self, seed: Units) {
        let (size, avoided) = (self.probe.size, self.probe.solids() | self.probe.agent.deadly);
        self.probe.ticks += 1;
        // A box on a slope rests on its corner, with the middle of its feet in the air.
        let mut lifted = [0, size.x / 2 + 2].into_iter().map(|lift| seed - Units::new(0, lift));
        let Some(feet) = lifted.find(|&it| !self.probe.would_overlap(it, avoided)) else {
            return;
        };
        self.probe.put(&self.probe.at_rest(feet));
        for _ in 0..self.probe.agent.ticks(2.0).max(10) {
            if !self.probe.tick(Input::default()) || self.probe.pose.feet.y > seed.y + size.y {
                return;
            } else if self.probe.pose.is_grounded() {
                self.settle();
                return;
            }
        }
    }
}
