//! Slits between solids that were meant to meet.

use std::collections::HashSet;

use wallop::{Collider, Groups, Hit, Role, Shape, Vec2};

use super::suspects::Edge;
use super::{Flaw, Site, hair};
use crate::runtime::{RectExt, across};
use crate::tools::check::report::Problem;
use crate::tools::describe;
use crate::tools::describe::rounded;

/// The cosine of the angle up to which two faces count as parallel: about 10°.
const PARALLEL: f32 = 0.985;

pub(super) struct Cracks<'a> {
    site: &'a Site<'a>,
    found: HashSet<[Collider; 2]>,
}

/// Free space between two faces that look at each other.
struct Gap {
    sides: [Collider; 2],
    middle: Vec2,
    width: f32,
}

impl<'a> Cracks<'a> {
    pub(super) fn new(site: &'a Site<'a>) -> Self {
        Self { site, found: HashSet::new() }
    }

    /// The cracks that open at either end of an edge.
    pub(super) fn along(
        &mut self,
        &Edge { owner, ends: [from, to], out: known }: &Edge,
    ) -> Vec<Flaw> {
        if owner.role != Role::Solid || (to - from).length() < 2.0 * self.site.slip {
            return Vec::new();
        }
        let along = (to - from).normalized();
        let ends = [(from, -along), (to, along)];
        let probes = ends.into_iter().flat_map(|it| [(it, across(along)), (it, -across(along))]);
        let probes = probes.filter(|(_, out)| known.is_none_or(|known| known.dot(*out) > 0.0));
        probes.filter_map(|((end, onward), out)| self.at_end(end, onward, out)).collect()
    }

    fn at_end(&mut self, end: Vec2, onward: Vec2, out: Vec2) -> Option<Flaw> {
        let site = self.site;
        let gap_at = |depth: f32| self.gap(end - onward * depth + out * hair(end), out);
        let gap = gap_at(site.slip / 2.0)?;
        // One that is not deeper than it may be wide is only a notch.
        gap_at(1.75 * site.slip)?;
        let [a, b] = gap.sides;
        if a.thing == b.thing || self.found.contains(&[b, a]) || !self.is_open(&gap, onward, out) {
            return None;
        }
        self.found.insert([a, b]).then(|| {
            let [first, second] = gap.sides.map(|it| describe::in_editor(site.level, &it));
            let what = format!("{} px between {first} and {second}", rounded(gap.width));
            site.flaw(Problem::Crack, gap.middle + onward * (site.slip / 2.0), what, gap.sides)
        })
    }

    fn gap(&self, from: Vec2, out: Vec2) -> Option<Gap> {
        let widest = self.site.slip + hair(from);
        let face = |toward: Vec2| {
            let hit = self.site.world.ray(from, from + toward * widest, Groups::SOLID).ok()?;
            hit.filter(|hit: &Hit| !hit.inside && hit.t > 0.0 && hit.normal.dot(toward) < -PARALLEL)
        };
        let (far, near) = (face(out)?, face(-out)?);
        let (width, middle) = ((far.point - near.point).length(), (far.point + near.point) / 2.0);
        (width <= widest).then_some(Gap { sides: [near.collider, far.collider], middle, width })
    }

    /// Whether it leads to room for a character. One that is sealed in the rock does no harm.
    fn is_open(&self, gap: &Gap, onward: Vec2, out: Vec2) -> bool {
        let Site { world, level, tile, slip } = self.site;
        let (radius, map) = (tile / 4.0, level.bounds().rect());
        let mouth = gap.middle + onward * (2.0 * slip + radius);
        let has_room = |side: f32| {
            let center = mouth + out * (side * radius);
            let ball = Shape::circle(center, 0.9 * radius);
            (map.holds(center) || !map.holds(gap.middle))
                && ball.is_ok_and(|ball| world.overlaps(ball, Groups::SOLID) == Ok(false))
        };
        world.ray(gap.middle, mouth, Groups::SOLID) == Ok(None)
            && [0.0, -1.0, 1.0].into_iter().any(has_room)
    }
}
