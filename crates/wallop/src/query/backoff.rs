//! Backing off from an exact contact to one that survives rounding.
//!
//! A contact lies between units. The lattice place nearest to it is inside the surface half of the
//! time, and so is the game's `at + by * t`. The tangent at the contact settles that for one convex
//! piece: a place on its outer side is free. Where there is more, the pieces are asked as well.

use core::hint::select_unpredictable;

use super::cast::TimeOfImpact;
use super::clearance::ROUNDING;
use crate::math::{Advance, Bounds, Given, Offset, Units, greater};

/// Floats place a tangent far closer than this, in units.
const TOLERANCE: f64 = 1e-4;

/// How far from a contact its tangent alone tells what is free.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trust {
    /// There are other pieces near, or the piece has no inside.
    Nowhere,
    /// Within [`ROUNDING`].
    Near,
    /// The piece is all that there is.
    Everywhere,
}

impl Trust {
    #[inline(always)]
    fn reaches(self, units: f64) -> bool {
        self == Self::Everywhere || (self == Self::Near && units < ROUNDING as f64)
    }
}

/// A contact, and a test of the places near it. All places are shifts from the mover's start.
#[derive(Clone, Copy)]
pub(crate) struct Backoff<'a> {
    by: Units,
    pub(super) t: f32,
    /// The tangent passes through here, with this normal of length 1.
    pub(super) reached: Offset,
    pub(super) normal: Offset,
    trust: Trust,
    is_clear: &'a dyn Fn(&Bounds) -> bool,
}

/// A fast path of [`Backoff::time`], for a level or upright face whose normal has a length of 1.
/// It declines with `None`.
#[inline(always)]
pub(crate) fn time_at_flat_face<T>(
    toi: &TimeOfImpact<T>,
    reached: Offset,
    advance: &Advance,
    trust: Trust,
) -> Option<f32> {
    let (t, normal) = (toi.time(), Offset::from(toi.normal));
    let ([middle, error], by) = (advance.estimate(t)?, advance.by());
    let short = (normal.dot(error).abs() + (TOLERANCE - 0.5)) - normal.dot(middle - reached);
    // Off the lattice it is a toss-up whether it falls short, and that is known late. So this does not branch.
    let (earlier, strayed) = back_off(t, greater(short, 0.0), normal, by);
    let t = select_unpredictable(short <= 0.0, t.to_bits(), earlier.to_bits());
    trust.reaches(strayed).then_some(f32::from_bits(t))
}

/// The moment before `t` that is `short` units further out along `normal`, and the most that this
/// puts a place from the contact.
#[inline(always)]
fn back_off(t: f32, short: f64, normal: Offset, by: Offset) -> (f32, f64) {
    let back = short / greater(-normal.dot(by), TOLERANCE);
    // A little more makes up for the rounding of `t` itself.
    let earlier = (f64::from(t) * (1.0 - f64::from(f32::EPSILON)) - back) as f32;
    (greater(earlier, 0.0), back * greater(by.x.abs(), by.y.abs()) + 2.0)
}

impl<'a> Backoff<'a> {
    /// For an impact that did not start inside.
    #[inline(always)]
    pub(crate) fn new<T>(
        toi: &TimeOfImpact<T>,
        by: Units,
        trust: Trust,
        is_clear: &'a dyn Fn(&Bounds) -> bool,
    ) -> Self {
        let (reached, normal) = (Offset::from(by) * toi.t.to_f64(), Offset::toward(toi.normal));
        Self { by, t: toi.time(), reached, normal, trust, is_clear }
    }

    /// The same contact with another tangent, `lift` units further out.
    pub(super) fn lifted(self, normal: Offset, lift: f64) -> Self {
        Self { reached: self.reached + normal * lift, normal, trust: Trust::Nowhere, ..self }
    }

    /// Whether the tangent is level or upright. It then lies on the lattice.
    #[inline(always)]
    pub(super) fn is_flat(&self) -> bool {
        self.normal.is_on_axis()
    }

    /// Whether the tangent decides for a place that is this many units from the contact.
    #[inline(always)]
    pub(super) fn decides_at(&self, strayed: f64) -> bool {
        self.trust.reaches(strayed)
    }

    /// Whether every corner of `shifts` is a free place.
    #[inline]
    pub(super) fn admits(&self, shifts: &Bounds) -> bool {
        let (low, high) =
            (Offset::from(shifts.min) - self.reached, Offset::from(shifts.max) - self.reached);
        let Offset { x, y } = self.normal;
        let clearance = -greater(-x * low.x, -x * high.x) - greater(-y * low.y, -y * high.y);
        let strayed = greater(greater(-low.x, -low.y), greater(high.x, high.y));
        let is_sure = ((clearance > TOLERANCE) | self.is_flat()) && self.decides_at(strayed);
        clearance >= -TOLERANCE && (is_sure || (self.is_clear)(shifts))
    }

    /// The time of impact or, if the game's sum may then be no free place, a moment just before.
    /// `None` if there is none, not even the start.
    ///
    /// The moment has a closed form: rounding takes a place at most half a unit further in on each
    /// axis, and on a flat tangent it takes anything less than that back out.
    #[inline(always)]
    pub(crate) fn time(&self, advance: &Advance) -> Option<f32> {
        let Some([middle, error]) = advance.estimate(self.t) else { return self.search(advance) };
        let (normal, by) = (self.normal, advance.by());
        let rounding = if self.is_flat() { TOLERANCE - 0.5 } else { TOLERANCE + 0.5 };
        let needed = normal.x.abs() * (error.x + rounding) + normal.y.abs() * (error.y + rounding);
        let short = needed - normal.dot(middle - self.reached);
        let (t, strayed) =
            if short > 0.0 { back_off(self.t, short, normal, by) } else { (self.t, 2.0) };
        // On a slant, a place that is known well may round to the outside as it is.
        let may_stay = !self.is_flat() & (error.x + error.y < 0.6);
        if !may_stay && self.decides_at(strayed) { Some(t) } else { self.checked(advance, t) }
    }

    #[inline(never)]
    fn checked(&self, advance: &Advance, likely: f32) -> Option<f32> {
        let is_free = |&t: &f32| self.admits(&advance.shifts_at(t));
        let exact = Some(self.t).filter(|_| !self.is_flat());
        exact.into_iter().chain([likely]).find(is_free).or_else(|| self.earlier(advance))
    }

    /// For a game whose floats are coarser than the lattice.
    #[inline]
    fn search(&self, advance: &Advance) -> Option<f32> {
        if self.admits(&advance.shifts_at(self.t)) { Some(self.t) } else { self.earlier(advance) }
    }

    /// Goes back by a third of a unit along the normal, and then twice as far each time. Thirds never
    /// add up to a half, from which the least error would round the other way.
    #[inline(never)]
    fn earlier(&self, advance: &Advance) -> Option<f32> {
        let by = advance.by();
        let closing = greater(-self.normal.dot(by), TOLERANCE);
        let depth = greater(self.normal.dot(self.reached - by * f64::from(self.t)), 0.0);
        let mut back = 1.0 / 3.0;
        loop {
            let t = greater(f64::from(self.t) - (depth + back) / closing, 0.0) as f32;
            if self.admits(&advance.shifts_at(t)) {
                return Some(t);
            } else if t == 0.0 {
                return None;
            }
            back *= 2.0;
        }
    }

    /// The free place on the lattice that is next to the contact.
    #[inline(always)]
    pub(crate) fn last_free(&self) -> Option<Units> {
        let outward = self.reached.rounded_toward(self.normal);
        let clearance = self.normal.dot(Offset::from(outward) - self.reached);
        let is_sure = ((clearance > TOLERANCE) | self.is_flat()) && self.decides_at(1.0);
        if is_sure { Some(outward) } else { self.further_out(outward) }
    }

    /// For a contact that is right on a chain, or in a wedge: the nearest free place round it, or
    /// failing that one further back on the line.
    #[inline(never)]
    fn further_out(&self, outward: Units) -> Option<Units> {
        if self.admits(&Bounds::point(outward)) {
            return Some(outward);
        }
        let round = (0..49).map(|index| outward + Units::new(index % 7 - 3, index / 7 - 3));
        let nearness = |place: Units| {
            let way = Offset::from(place) - self.reached;
            // Of two as near, the one further out and then further back, whichever is left.
            (way.dot(way), -way.dot(self.normal), way.dot(self.by.into()))
        };
        let mut nearest = None::<Units>;
        for place in round {
            if nearest.is_none_or(|it| nearness(place) < nearness(it))
                && self.admits(&Bounds::point(place))
            {
                nearest = Some(place);
            }
        }
        nearest.or_else(|| {
            let by = Given::exactly(self.by);
            let exactly = Advance { at: Some(Given::exactly(Units::ZERO)), by };
            self.earlier(&exactly).map(|t| exactly.shift_at(t))
        })
    }
}
