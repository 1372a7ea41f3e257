//! The scenery as a grid over the places of the feet, for the [bound](super::bound).
//!
//! Each mark errs on the side of the character: a cell is blocked only if every point in it is, and
//! it has a floor, a wall or a ladder if any point may.

use alloc::vec;
use alloc::vec::Vec;

use wallop::{Figure, Groups, Units};

use crate::aabb::{Aabb, on_lattice, to_units};
use crate::side::Probe;

const MOST_CELLS: i64 = 1 << 23;

/// Beyond this many units a figure's `f32` is not exact.
const EXACT: i64 = 1 << 24;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cell {
    /// The least and the greatest y at which there may be a floor.
    pub(super) floor: Option<[i32; 2]>,
    /// Whether the mover may shift the character sideways here, beyond its own speed.
    pub(super) slides: bool,
}

pub(super) struct Terrain<'a> {
    probe: &'a Probe,
    /// The least that the character is, as when it crouches.
    least: Units,
    /// The places of the feet that it covers.
    area: Aabb,
    pub(super) side: i64,
    pub(super) columns: usize,
    pub(super) cells: Vec<Cell>,
}

impl<'a> Terrain<'a> {
    /// Covers all the scenery, and `headroom` above it. `None` if that is too large.
    pub(super) fn new(probe: &'a Probe, headroom: i64) -> Option<Self> {
        let crouched = probe.agent.controller.crouch_height.map_or(probe.size.y, to_units);
        let least = Units::new(probe.size.x, crouched.min(probe.size.y));
        let side = least.x.min(least.y) / 3;
        let mut area = probe.extent.padded(probe.size + Units::new(4 * side, 4 * side));
        area.min.y -= headroom;
        let farthest = [-area.min.x, -area.min.y, area.max.x, area.max.y].into_iter().max()?;
        let [columns, rows] = [area.size().x, area.size().y].map(|it| it / side.max(1) + 1);
        if side < 4 || farthest > EXACT || columns * rows > MOST_CELLS {
            return None;
        }
        let cells = vec![Cell::default(); (columns * rows) as usize];
        let mut terrain = Self { probe, least, area, side, columns: columns as usize, cells };
        terrain.mark_figures().ok()?;
        Some(terrain)
    }

    pub(super) fn index(&self, feet: Units) -> usize {
        let at = feet - self.area.min;
        (at.y / self.side) as usize * self.columns + (at.x / self.side) as usize
    }

    /// The places of the feet in a cell.
    pub(super) fn span(&self, index: usize) -> Aabb {
        let cell = Units::new((index % self.columns) as i64, (index / self.columns) as i64);
        let min = self.area.min + cell * self.side;
        Aabb { min, max: min + Units::new(self.side - 1, self.side - 1) }
    }

    /// What the character covers with its feet anywhere in `feet`.
    pub(super) fn covered(&self, feet: Aabb) -> Aabb {
        Aabb::standing(feet.min, self.probe.size).union(Aabb::standing(feet.max, self.probe.size))
    }

    /// Whether it is in a solid or a hazard wherever in `feet` its feet are.
    pub(super) fn is_blocked(&self, feet: Aabb) -> bool {
        let min = Aabb::standing(feet.max, self.least).min;
        let common = Aabb { min, max: Aabb::standing(feet.min, self.least).max };
        common.size().x > 0
            && common.size().y > 0
            && self
                .probe
                .overlaps(common, self.probe.solids() | (self.probe.agent.deadly - Groups::PLANK))
            && (self.probe.overlaps(common, self.probe.solids()) || self.is_in_hazard(common))
    }

    /// A deadly plank is passed from below, so only what does not block counts.
    fn is_in_hazard(&self, area: Aabb) -> bool {
        let (agent, mut found) = (&self.probe.agent, Vec::new());
        _ = self.probe.world.overlapping(self.probe.on_screen(area), agent.deadly, &mut found);
        found.iter().any(|it| !it.groups.intersects(agent.actor.blocked_by))
    }

    pub(super) fn may_touch(&self, index: usize, groups: Groups) -> bool {
        self.probe.overlaps(self.covered(self.span(index)).padded(Units::new(2, 2)), groups)
    }

    fn mark_figures(&mut self) -> Result<(), wallop::Error> {
        let (probe, mut figures) = (self.probe, Vec::new());
        probe.blockers(self.area, |it, figure| figures.push((*it, figure)));
        for same in figures.chunk_by(|a, b| a.0 == b.0) {
            let is_safe = !same[0].0.groups.intersects(probe.agent.deadly);
            let has_outline = same.iter().any(|it| matches!(it.1, Figure::Line(_)));
            for &(_, figure) in same {
                match figure {
                    Figure::Rect(it) => {
                        let min = on_lattice([it.x, it.y].into());
                        let max = min + on_lattice([it.w, it.h].into());
                        self.mark_level(min.x, max.x, min.y, is_safe);
                        self.mark_corner(max);
                        self.mark_corner(Units::new(min.x, max.y));
                        // A mask is met as the surface that it depicts, and not as these runs.
                        if same.len() > 1 {
                            self.mark_rough(Aabb { min, max });
                        }
                    }
                    Figure::Line(ends) => self.mark_edge(ends.map(on_lattice), is_safe),
                    Figure::Triangle(_) if has_outline => {}
                    Figure::Triangle(corners) => {
                        self.mark_rough(Aabb::around(corners.map(on_lattice)))
                    }
                    Figure::Capsule { ends, radius } => {
                        let radius = to_units(radius) + 2;
                        self.mark_rough(
                            Aabb::around(ends.map(on_lattice)).padded(Units::new(radius, radius)),
                        );
                    }
                    _ => {
                        return Err(wallop::Error::Invalid {
                            argument: "figure",
                            expected: "known",
                        });
                    }
                }
            }
        }
        Ok(())
    }

    /// Gives `mark` each cell that has a part of `feet` which is not blocked, with that part.
    fn each_free(&mut self, feet: Aabb, mark: impl Fn(&mut Cell, Aabb)) {
        let clamp = |it: Units, to: Aabb| {
            Units::new(it.x.clamp(to.min.x, to.max.x), it.y.clamp(to.min.y, to.max.y))
        };
        let [first, last] = [feet.min, feet.max].map(|it| self.index(clamp(it, self.area)));
        for row in first / self.columns..=last / self.columns {
            for column in first % self.columns..=last % self.columns {
                let index = row * self.columns + column;
                let span = self.span(index);
                let part = Aabb { min: clamp(feet.min, span), max: clamp(feet.max, span) };
                if !self.is_blocked(part) {
                    mark(&mut self.cells[index], part);
                }
            }
        }
    }

    fn mark_floor(&mut self, feet: Aabb) {
        self.each_free(feet, |cell, part| {
            let [top, bottom] = cell.floor.unwrap_or([i32::MAX, i32::MIN]);
            cell.floor = Some([top.min(part.min.y as i32), bottom.max(part.max.y as i32)]);
        });
    }

    fn mark_slide(&mut self, feet: Aabb) {
        self.each_free(feet, |cell, _| cell.slides = true);
    }

    /// The places of the feet at which the character touches `area`.
    fn touching(&self, area: Aabb) -> Aabb {
        let size = self.probe.size;
        let (before, after) = (Units::new(size.x - size.x / 2, 0), Units::new(size.x / 2, size.y));
        Aabb { min: area.min - before, max: area.max + after }
    }

    /// A level edge or a corner, on which the flat of the feet can stand.
    fn mark_level(&mut self, left: i64, right: i64, y: i64, is_safe: bool) {
        let Aabb { min, max } =
            self.touching(Aabb { min: Units::new(left, y), max: Units::new(right, y) });
        if is_safe {
            self.mark_floor(Aabb { min: Units::new(min.x + 1, y), max: Units::new(max.x - 1, y) });
        }
    }

    /// A corner that a rising head may be nudged round.
    fn mark_corner(&mut self, corner: Units) {
        let agent = &self.probe.agent;
        let nudge = to_units(libm::fmaxf(agent.actor.nudge, agent.controller.nudge));
        let Aabb { min, max } = self.touching(Aabb::point(corner));
        for (x, inward) in [(min.x, 1), (max.x, -1)] {
            let beside = Aabb {
                min: Units::new(x, corner.y + self.least.y - 1),
                max: Units::new(x, max.y - 1),
            };
            if nudge > 0 && !self.is_blocked(beside) {
                self.mark_slide(
                    beside.union(Aabb::point(Units::new(x + inward * nudge, max.y + 1))),
                );
            }
        }
    }

    /// Anything that touches this may be on a floor, and may slide.
    fn mark_rough(&mut self, area: Aabb) {
        let feet = self.touching(area).padded(Units::new(2, 2));
        self.mark_floor(feet);
        self.mark_slide(feet);
    }

    fn mark_edge(&mut self, [from, to]: [Units; 2], is_safe: bool) {
        let way = to - from;
        for end in [from, to] {
            self.mark_level(end.x, end.x, end.y, is_safe);
            self.mark_corner(end);
        }
        if way.y == 0 {
            return self.mark_level(from.x.min(to.x), from.x.max(to.x), from.y, is_safe);
        } else if way.x == 0 {
            return;
        }
        let limit = f64::from(self.probe.agent.actor.max_slope.clamp(1.0, 89.0)) + 0.5;
        let is_walkable = way.y.abs() as f64 <= way.x.abs() as f64 * libm::tan(limit.to_radians());
        let (count, size) = (way.x.abs().max(way.y.abs()) / self.side + 1, self.probe.size);
        let along = |step: i64| from + Units::new(way.x * step / count, way.y * step / count);
        // Which of the character's lower corners can rest on it, and where its other side is then.
        let falls_to_right = (way.x > 0) == (way.y > 0);
        let (to_feet, across) = match falls_to_right {
            true => (size.x / 2, size.x),
            false => (size.x / 2 - size.x, -size.x),
        };
        for step in 0..count {
            let piece = Aabb::around([along(step), along(step + 1)]).padded(Units::new(2, 2));
            self.mark_slide(self.touching(piece));
            let moved = |by: Units| Aabb { min: piece.min + by, max: piece.max + by };
            // A steep face is a floor only in a wedge, with something against the other side.
            let other_side = moved(Units::new(across, 0)).union(moved(Units::new(across, -size.y)));
            let is_wedge = || self.probe.overlaps(other_side, self.probe.agent.actor.blocked_by);
            if is_safe && (is_walkable || is_wedge()) {
                self.mark_floor(moved(Units::new(to_feet, 0)));
            }
        }
    }
}
