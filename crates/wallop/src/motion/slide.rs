//! Following a surface: one unit by the rules, then as many more as are sure to be the same.

use super::strip::Face;
use super::terrain::{Obstacle, Terrain};
use crate::convex::Height;
use crate::math::{Fraction, Frame};
use crate::{Bounds, Direction, Units};

/// One unit of sliding.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) to: Units,
    pub(super) face: Face,
    /// The normal of the face that it ends over, which at a hollow corner is not the one followed.
    pub(super) onto: Units,
}

impl Terrain<'_> {
    /// One unit ahead along the surface underfoot, if there is room and `follows` its normal.
    pub(super) fn step_along(
        &self,
        frame: Frame,
        place: Units,
        follows: impl Fn(Units) -> bool,
    ) -> Option<Step> {
        let at = frame.enter(place);
        let strip = self.strip(frame, place);
        let next = strip.next.filter(|_| strip.wall_top.is_none())?;
        let row = next.ground.far.free;
        let face = match (strip.underfoot, follows(next.normal)) {
            (Some(underfoot), true) if follows(underfoot.normal) || row <= at.y => next,
            // A surface that rises fast can be met between two columns, from well above it.
            (None, true) if row < at.y => next,
            // Another surface comes in, but leaves room for this one unit.
            (Some(underfoot), false) if follows(underfoot.normal) && row >= at.y => underfoot,
            _ => return None,
        };
        let to = frame.leave(Units::new(at.x + 1, row));
        let falls_through_plank =
            frame.below != Direction::Down && self.crosses_plank(place, to - place);
        (strip.has_headroom(row) && !falls_through_plank).then_some(Step {
            to,
            face,
            onto: next.normal,
        })
    }

    /// Where up to `columns` more steps along the same face lead, stopping short of anything that
    /// could make a step differ. Taking them one by one would give the same place.
    #[inline]
    pub(super) fn coast(
        &self,
        frame: Frame,
        step: &Step,
        columns: i64,
        follows: impl Fn(Units) -> bool,
    ) -> Units {
        #[cfg(test)]
        if super::tests::STEP_BY_STEP.get() {
            return step.to;
        }
        let (at, ground) = (frame.enter(step.to), &step.face.ground);
        let window = frame.enter_box(&self.window);
        let mut last = (at.x + columns).min(ground.end).min(window.max.x);
        if at.y != ground.far.free {
            return step.to;
        }
        while last > at.x {
            let reached = match ground.line {
                Some(line) => Some(self.coast_on_line(frame, &step.face, line, at.x, last)),
                None => self.coast_on_curve(frame, &step.face, at, last, &follows),
            };
            if let Some(to) = reached.filter(|to| (window.min.y..=window.max.y).contains(&to.y)) {
                return frame.leave(to);
            }
            last = at.x + (last - at.x) / 2;
        }
        step.to
    }

    fn others_near(&self, face: &Face, area: Bounds) -> impl Iterator<Item = &Obstacle> {
        let all = self.obstacles().iter().enumerate();
        all.filter(move |(index, it)| it.bounds.overlaps(&area) && *index != face.obstacle)
            .map(|(_, it)| it)
    }

    /// The last free units above a face lie in a band: on the face, or less than a unit above it.
    #[inline]
    fn coast_on_line(
        &self,
        frame: Frame,
        face: &Face,
        [start, end]: [Units; 2],
        first: i64,
        mut last: i64,
    ) -> Units {
        let normal = face.ground.normal;
        let thickness = i64::from(normal.y != -1);
        let borders = [start, start - Units::new(0, thickness)].map(|start| frame.leave(start));
        let (by, length) = (frame.leave(end - start), end.x - start.x);
        let band = Bounds::spanning(borders[0], borders[0] + by)
            .union(Bounds::spanning(borders[1], borders[1] + by));
        let (now, column_of) =
            (Fraction::new(first - start.x, length), |t: Fraction| start.x + t.floor_of(length));
        for other in self.others_near(face, band) {
            let convex = self.convex(other);
            let spans =
                borders.map(|start| convex.pierced(start, by).filter(|span| span.exit > now));
            // Deep inside a plank is as free as outside it: only its border matters.
            let is_deep_in_plank =
                !other.is_solid() && spans.iter().all(|it| it.is_some_and(|it| it.enter < now));
            for span in spans.iter().flatten() {
                last = last.min(
                    column_of(if is_deep_in_plank { span.exit } else { span.enter }).max(first),
                );
            }
        }
        Units::new(last, Height::on_line(start, normal, last).free)
    }

    /// A stretch of a curve is skipped only if no other obstacle is in the box round it.
    fn coast_on_curve(
        &self,
        frame: Frame,
        face: &Face,
        at: Units,
        last: i64,
        follows: impl Fn(Units) -> bool,
    ) -> Option<Units> {
        let curve = self.convex(&self.obstacles()[face.obstacle]);
        let ground = curve.ground(frame, last - 1);
        let to = Units::new(last, ground.far.free);
        let leans = [face.ground.normal.x.signum(), ground.normal.x.signum()];
        if leans[0] * leans[1] < 0 || !follows(frame.leave(ground.normal)) {
            return None;
        }
        let lowest = at.max(to) + Units::new(0, i64::from(leans != [0, 0]));
        let area = Bounds::spanning(frame.leave(at.min(to)), frame.leave(lowest));
        let Bounds { min, max } = area.padded(1);
        let corners = [min, max, Units::new(min.x, max.y), Units::new(max.x, min.y)];
        let is_harmless = |obstacle: &Obstacle| {
            let other = self.convex(obstacle);
            let is_deep_in_plank =
                || !obstacle.is_solid() && corners.iter().all(|&corner| other.contains(corner));
            !other.grown(area.size_units()).contains(area.min)
                || other == curve
                || is_deep_in_plank()
        };
        self.others_near(face, area).all(is_harmless).then_some(to)
    }
}
