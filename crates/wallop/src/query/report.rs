//! From an exact time of impact to what a game is told, which it can safely give back.

use super::backoff::{Backoff, Trust};
use super::cast::TimeOfImpact;
use super::clearance::{Clearance, ROUNDING};
use super::mask_outline::MaskOutline;
use super::piece_pairs::only_pair;
use crate::geometry::{Hulls, Posed};
use crate::math::{
    Advance, Anchor, Bounds, Fraction, Given, Offset, UNITS_PER_PIXEL, Units, Vec2, greater,
};

/// A mover and its straight way.
#[derive(Clone, Copy)]
pub(crate) struct CastPath<'a> {
    pub(crate) mover: &'a Posed<'a>,
    pub(crate) by: Units,
    /// The floats that the game will add up. `None` if it works in units, and needs no care.
    pub(crate) advance: Option<Advance>,
}

/// What rays, sweeps and shots all report of a hit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HitReport {
    pub(crate) t: f32,
    pub(crate) point: Vec2,
    pub(crate) normal: Vec2,
    pub(crate) free: Units,
}

/// How far `t` falls back on the stairs of a mask.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MaskNormal {
    /// Out of the pixel that was met.
    Pixel,
    /// Out to the outline, from where a ricochet cannot catch on the next step.
    Outline,
}

impl Advance {
    /// For a sweep. A game that gives its motion in units has no floats to add.
    #[inline(always)]
    pub(crate) fn of_shape(at: Option<Given>, by: Given) -> Option<Self> {
        matches!(by, Given::Pixels(_)).then_some(Self { at, by })
    }

    /// For a ray.
    #[inline(always)]
    pub(crate) fn between(from: Given, to: Given) -> Option<Self> {
        let by = Given::Pixels(Vec2::from(to.roughly()) - from.roughly().into());
        let has_floats = matches!((from, to), (Given::Pixels(_), _) | (_, Given::Pixels(_)));
        has_floats.then_some(Self { at: Some(from), by })
    }
}

impl CastPath<'_> {
    /// For an impact on a shape that has nothing beside it.
    #[inline(always)]
    pub(crate) fn report_on(
        &self,
        toi: &TimeOfImpact<[u32; 2]>,
        met: &Posed,
        stairs: MaskNormal,
    ) -> HitReport {
        let convex = only_pair(self.mover, met, |pair| {
            let has_inside = pair.a.line().is_none() || pair.b.line().is_none();
            let point = toi.point_between(pair.a, self.by, pair.b).filter(|_| has_inside)?;
            Some(self.report_on_piece(toi, point, met))
        });
        convex.flatten().unwrap_or_else(|| {
            let named = |parts| parts == toi.owner;
            self.report(toi, (met, met), stairs, &|a, b| toi.point_on(a, self.by, b, &named))
        })
    }

    /// For an impact at `point` on a shape that is one convex piece. It or the mover has an inside.
    #[inline(always)]
    pub(crate) fn report_on_piece<T>(
        &self,
        toi: &TimeOfImpact<T>,
        point: Vec2,
        met: &Posed,
    ) -> HitReport {
        if toi.is_inside() {
            return self.report_inside(point);
        }
        let is_clear = |shifts: &Bounds| self.is_clear(shifts, met);
        let backoff = Backoff::new(toi, self.by, Trust::Everywhere, &is_clear);
        self.backed_off(&backoff, point)
    }

    /// Whether the corners of `shifts`, which are near its line, are free places on its own side.
    #[inline(never)]
    pub(crate) fn is_clear(&self, shifts: &Bounds, obstacles: &impl Hulls) -> bool {
        self.clearance(obstacles, self.margin(shifts)).obstruction(shifts).is_none()
    }

    /// How near to one of `shifts` a thing must be to lie between it and the line. Far from the
    /// origin, `f32` rounds by many units.
    fn margin(&self, shifts: &Bounds) -> i64 {
        let by = Offset::from(self.by);
        let strayed = shifts.corners().map(|corner| {
            let t = Offset::from(corner).dot(by) / greater(by.dot(by), 1.0);
            (corner - (by * t.clamp(0.0, 1.0)).rounded()).reach()
        });
        ROUNDING + 2 * strayed.into_iter().fold(0, i64::max)
    }

    fn clearance<'a, O>(&'a self, obstacles: &'a O, margin: i64) -> Clearance<'a, O> {
        Clearance { mover: self.mover, obstacles, margin, minds_chain_in_line: false }
    }

    /// For an impact on `met`, which is among `obstacles`. `point_on` gives the point of contact of
    /// a mover and such a shape.
    #[inline(never)]
    pub(crate) fn report<T>(
        &self,
        toi: &TimeOfImpact<T>,
        (met, obstacles): (&Posed, &impl Hulls),
        stairs: MaskNormal,
        point_on: &dyn Fn(&Posed, &Posed) -> Vec2,
    ) -> HitReport {
        let point = point_on(self.mover, met);
        if toi.is_inside() {
            return self.report_inside(point);
        }
        let contact = Bounds::point((Offset::from(self.by) * toi.t.to_f64()).rounded());
        let is_simple = self.clearance(obstacles, 2 * ROUNDING).is_simple(&contact);
        let is_clear = |shifts: &Bounds| self.is_clear(shifts, obstacles);
        let backoff = Backoff::new(
            toi,
            self.by,
            if is_simple { Trust::Near } else { Trust::Nowhere },
            &is_clear,
        );
        let report = self.backed_off(&backoff, point);
        if !met.has_mask() && !self.mover.has_mask() {
            return report;
        }
        let Some(MaskOutline { normal, lift }) = MaskOutline::at(self, &backoff, met, point_on)
        else {
            return report;
        };
        let lifted = backoff.lifted(normal, lift);
        let advance = self.advance.filter(|_| stairs == MaskNormal::Outline);
        HitReport {
            t: advance.and_then(|advance| lifted.time(&advance)).unwrap_or(report.t),
            normal: normal.narrowed(),
            free: lifted.last_free().map_or(report.free, |shift| self.center() + shift),
            ..report
        }
    }

    #[inline(always)]
    pub(crate) fn report_inside(&self, point: Vec2) -> HitReport {
        HitReport { t: 0.0, point, normal: Vec2::ZERO, free: self.center() }
    }

    /// `point` is that of the exact contact.
    #[inline(always)]
    pub(crate) fn backed_off(&self, backoff: &Backoff, point: Vec2) -> HitReport {
        let start = self.mover.bounds.min;
        let t = match &self.advance {
            Some(advance) => backoff.time(advance).unwrap_or(0.0),
            None => backoff.t,
        };
        let free = self.center() + backoff.last_free().unwrap_or_default();
        let is_safe = start != self.mover.bounds.max || self.may_restart_at(point, backoff);
        let report = HitReport { t, point, normal: backoff.normal.narrowed(), free };
        if is_safe { report } else { self.with_free_point(report, backoff) }
    }

    /// For a mover that is a point.
    #[inline(always)]
    fn may_restart_at(&self, point: Vec2, backoff: &Backoff) -> bool {
        // A level or upright face lies on the lattice, and near the origin so does a point on it.
        let is_exact = (point.x.abs() < 65_536.0) & (point.y.abs() < 65_536.0);
        if backoff.is_flat() & is_exact && backoff.decides_at(1.0) {
            return true;
        }
        let given_back = Given::Pixels(point).unrounded().rounded();
        backoff.admits(&Bounds::point(given_back - self.mover.bounds.min))
    }

    /// Far out, `f32` may hold no free place next to the contact. The game's own sum is one.
    #[inline(never)]
    fn with_free_point(&self, report: HitReport, backoff: &Backoff) -> HitReport {
        let next = pixels_toward(report.free, report.normal);
        let is_free = self.may_restart_at(next, backoff);
        let summed = |it: Advance| (self.center() + it.shift_at(report.t)).to_pixels();
        HitReport { point: self.advance.filter(|_| !is_free).map_or(next, summed), ..report }
    }

    #[inline(always)]
    fn center(&self) -> Units {
        self.mover.bounds.units(Anchor::Center)
    }

    /// What a mover that meets nothing on its way runs into by ending at one of `shifts`, and the
    /// shift. `cast` finds the first impact on the way to another shift.
    pub(crate) fn toi_at_end<O: Hulls>(
        &self,
        shifts: &Bounds,
        obstacles: &O,
        cast: impl Fn(Units) -> Option<TimeOfImpact<O::Owner>>,
    ) -> Option<(TimeOfImpact<O::Owner>, Units)> {
        let across = self.clearance(obstacles, self.margin(shifts));
        let all = Clearance { minds_chain_in_line: true, ..across };
        let mut found = all.obstruction(shifts)?;
        if all.starts_on_chain() {
            found = across.obstruction(shifts)?;
        }
        // A cast knows which faces are buried. One that goes twice as far meets what the end is on.
        let at_the_end = || {
            let toi = cast((found.shift * 2).within_range("").ok()?)?;
            (toi.t == Fraction::new(1, 2)).then_some(TimeOfImpact { t: Fraction::ONE, ..toi })
        };
        Some((cast(found.shift).or_else(at_the_end).unwrap_or(found.toi), found.shift))
    }
}

/// The nearest point that `f32` can hold and that is no further in along `normal`.
#[inline(never)]
fn pixels_toward(place: Units, normal: Vec2) -> Vec2 {
    let axis = |units: i64, nearest: f32, normal: f32| {
        let short =
            (units as f64 - f64::from(nearest) * UNITS_PER_PIXEL as f64) * f64::from(normal);
        match (short > 0.0, normal > 0.0) {
            (false, _) => nearest,
            (true, true) => nearest.next_up(),
            (true, false) => nearest.next_down(),
        }
    };
    let nearest = place.to_pixels();
    Vec2::new(axis(place.x, nearest.x, normal.x), axis(place.y, nearest.y, normal.y))
}
