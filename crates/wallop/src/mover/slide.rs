//! Following a surface: one unit by the rules, then as many more as are sure to be the same.

use super::strip::{Face, Strip};
use super::window::{Obstacle, Window};
use crate::geometry::{ColumnHeight, Convex, View};
use crate::math::{Bounds, Direction, Fraction, Frame, Offset, Units};

/// From above, a curve is one face until it has turned by one part in this many: about three degrees.
pub(super) const CURVE_RUN: i64 = 20;

/// One unit of sliding.
#[derive(Clone, Copy, Debug)]
pub(super) struct UnitStep {
    pub(super) to: Units,
    pub(super) face: Face,
    /// The normal of the face that it ends over, which at a hollow corner is not the one followed.
    pub(super) onto: Units,
}

/// What one unit of walking comes to.
pub(super) enum Stride {
    Along(UnitStep),
    Wall,
    /// The floor goes on, with no headroom.
    Squeezed,
    Edge,
}

impl Stride {
    #[inline]
    pub(super) fn ahead(window: &Window, frame: Frame, place: Units) -> Self {
        let is_walkable = |face: &Face| window.slope_limit.is_gentle(face.normal);
        let strip = Strip::ahead(window, frame, place);
        if strip.wall_top.is_some() {
            return Self::Wall;
        }
        let Some(next) = strip.next else { return Self::Edge };
        let row = next.ground.far.free;
        // To a circle, the next slope in line begins with a sliver of its corner's arc, a little steeper:
        // by under a radian over the radius, and under a quarter even for the smallest.
        let is_in_line = |floor: &Face| {
            let [ours, theirs] = [floor.normal, next.normal].map(Offset::toward);
            floor.obstacle != next.obstacle
                && next.ground.line.is_none()
                && window.radius > 0
                && ours.cross(theirs).abs() * (window.radius.max(4) as f64) < 1.0
        };
        let face = match strip.underfoot.filter(is_walkable) {
            _ if row <= place.y && is_walkable(&next) => next,
            Some(floor) if row < place.y && is_in_line(&floor) => {
                Face { normal: floor.normal, ..next }
            }
            _ if row < place.y => return Self::Wall,
            Some(floor) => floor,
            None => return Self::Edge,
        };
        if !strip.has_headroom(row) {
            return Self::Squeezed;
        }
        let to = Units::new(place.x + frame.ahead.unit().x, row);
        Self::Along(UnitStep { to, face, onto: next.normal })
    }
}

impl UnitStep {
    /// One unit ahead along the surface underfoot, if there is room and `follows` its normal.
    pub(super) fn along(
        window: &Window,
        frame: Frame,
        place: Units,
        follows: impl Fn(Units) -> bool,
    ) -> Option<Self> {
        Self::over(&Strip::ahead(window, frame, place), window, frame, place, follows)
    }

    /// The same, where the `strip` ahead is known.
    #[inline]
    pub(super) fn over(
        strip: &Strip,
        window: &Window,
        frame: Frame,
        place: Units,
        follows: impl Fn(Units) -> bool,
    ) -> Option<Self> {
        let at = frame.enter(place);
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
        let falls_through =
            frame.below != Direction::Down && window.crosses_one_way(place, to - place);
        (strip.has_headroom(row) && !falls_through).then_some(Self { to, face, onto: next.normal })
    }

    /// Where up to `columns` more steps along the same face lead, stopping short of anything that
    /// could make a step differ. Taking them one by one would give the same place.
    #[inline]
    pub(super) fn advance(
        &self,
        window: &Window,
        frame: Frame,
        columns: i64,
        follows: impl Fn(Units) -> bool,
    ) -> Units {
        #[cfg(test)]
        if crate::fast_paths::FastPath::AlongFace.is_off() {
            return self.to;
        }
        let (at, ground) = (frame.enter(self.to), &self.face.ground);
        let covered = frame.enter_box(&window.places);
        let mut last = (at.x + columns).min(ground.end).min(covered.max.x);
        if at.y != ground.far.free {
            return self.to;
        }
        if ground.line.is_none() {
            last = self.last_followed(window, frame, last, &follows);
        }
        while last > at.x {
            let reached = match ground.line {
                Some(line) => Some(self.advance_on_line(window, frame, line, last)),
                None => self.advance_on_curve(window, frame, last, &follows),
            };
            if let Some(to) = reached.filter(|to| (covered.min.y..=covered.max.y).contains(&to.y)) {
                #[cfg(test)]
                crate::fast_paths::FastPath::AlongFace.note();
                return frame.leave(to);
            }
            last = at.x + (last - at.x) / 2;
        }
        self.to
    }

    /// How far toward `last` a curve has normals that are followed. They turn one way, so it bisects.
    fn last_followed(
        &self,
        window: &Window,
        frame: Frame,
        last: i64,
        follows: impl Fn(Units) -> bool,
    ) -> i64 {
        let curve = window.convex(&window.obstacles[self.face.obstacle]);
        let is_followed = |column| follows(frame.leave(curve.round_normal(frame, column - 1)));
        let (mut good, mut bad) = (frame.enter(self.to).x, last);
        // Most often the answer is where it has turned by as much as one face may.
        let Offset { x, y } = Offset::toward(self.face.ground.normal);
        let turned = (CURVE_RUN as f64 * x - y) / libm::sqrt((CURVE_RUN * CURVE_RUN + 1) as f64);
        let guess = good + (curve.radius as f64 * (turned - x)) as i64;
        if window.view == View::Top
            && good < guess
            && guess < bad
            && is_followed(guess) & !is_followed(guess + 1)
        {
            return guess;
        } else if bad <= good || is_followed(bad) {
            return last;
        }
        while bad - good > 1 {
            let middle = good.midpoint(bad);
            *(if is_followed(middle) { &mut good } else { &mut bad }) = middle;
        }
        good
    }

    fn others_near<'w>(
        &self,
        window: &'w Window,
        area: Bounds,
    ) -> impl Iterator<Item = &'w Obstacle> {
        let (all, own) = (window.obstacles.iter().enumerate(), self.face.obstacle);
        all.filter(move |(index, it)| it.bounds.overlaps(&area) && *index != own).map(|(_, it)| it)
    }

    /// The last free units above a face lie in a band: on the face, or less than a unit above it.
    /// It goes as far as nothing else enters that band.
    #[inline]
    fn advance_on_line(
        &self,
        window: &Window,
        frame: Frame,
        [start, end]: [Units; 2],
        mut last: i64,
    ) -> Units {
        let (first, normal) = (frame.enter(self.to).x, self.face.ground.normal);
        let thickness = i64::from(normal.y != -1);
        let borders = [start, start - Units::new(0, thickness)].map(|start| frame.leave(start));
        let (by, length) = (frame.leave(end - start), end.x - start.x);
        let band = Bounds::spanning(borders[0], borders[0] + by)
            .union(Bounds::spanning(borders[1], borders[1] + by));
        let now = Fraction::new(first - start.x, length);
        for other in self.others_near(window, band) {
            let convex = window.convex(other);
            if convex.is_clear_of_line([borders[0], borders[0] + by], 1) {
                continue;
            }
            let spans = borders
                .map(|start| convex.pierced(start, by).filter(|interval| interval.exit > now));
            // Deep inside a one-way platform is as free as outside it: only its border matters. The moment
            // at which a curve is entered is rounded, so the place has the last word.
            let is_deep_in_one_way = !other.is_solid()
                && convex.contains(self.to)
                && spans.iter().all(|it| it.is_some_and(|it| it.enter < now));
            for interval in spans.iter().flatten() {
                let border = if is_deep_in_one_way { interval.exit } else { interval.enter };
                last = last.min((start.x + border.floor_of(length)).max(first));
            }
        }
        Units::new(last, ColumnHeight::on_line(start, normal, last).free)
    }

    /// A stretch of a curve is skipped only if no other obstacle is in the box round it.
    fn advance_on_curve(
        &self,
        window: &Window,
        frame: Frame,
        last: i64,
        follows: impl Fn(Units) -> bool,
    ) -> Option<Units> {
        let (at, curve) =
            (frame.enter(self.to), window.convex(&window.obstacles[self.face.obstacle]));
        let normal = curve.round_normal(frame, last - 1);
        let leans = [self.face.ground.normal.x.signum(), normal.x.signum()];
        if leans[0] * leans[1] < 0 || !follows(frame.leave(normal)) {
            return None;
        }
        let to = Units::new(last, curve.height(frame, last));
        let lowest = at.max(to) + Units::new(0, i64::from(leans != [0, 0]));
        let area = Bounds::spanning(frame.leave(at.min(to)), frame.leave(lowest));
        let corners = area.padded(1).corners();
        // To a circle, all the pieces that meet at a corner share its arc.
        let is_behind = |other: &Convex| {
            last < frame.enter_box(&curve.bounds).max.x
                && curve.has_behind_it(
                    other,
                    [self.face.normal, frame.leave(curve.round_normal(frame, last))],
                )
        };
        let is_harmless = |obstacle: &Obstacle| {
            let other = window.convex(obstacle);
            let is_deep_in_one_way =
                || !obstacle.is_solid() && corners.iter().all(|&corner| other.contains(corner));
            !other.grown(area.size_units()).contains(area.min)
                || other == curve
                || is_behind(&other)
                || is_deep_in_one_way()
        };
        self.others_near(window, area).all(is_harmless).then_some(to)
    }
}
