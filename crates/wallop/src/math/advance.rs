//! Where a game's own `at + by * t`, in `f32`, comes to lie on the lattice.

use super::bounds::Bounds;
use super::given::Given;
use super::min_max::lesser;
use super::offset::Offset;
use super::pixels::Vec2;
use super::units::{NO_FRACTION, UNITS_PER_PIXEL, Units};

const PIXEL: f64 = UNITS_PER_PIXEL as f64;

/// Within this many pixels of the origin, the two roundings of `at + by * t` add up to at most a
/// quarter of a unit. Allowing for all of that, wherever it is, keeps a result from depending on
/// its place in the world.
const NEAR: f32 = 16_384.0;
const FLOAT_ERROR: f64 = 0.26;

/// Past this many pixels, `f32` no longer holds every unit.
const FAR: f32 = 65_536.0;

/// A straight motion as the game holds it, before any rounding.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Advance {
    /// `None` for a shape, whose place was rounded when it was made.
    pub(crate) at: Option<Given>,
    pub(crate) by: Given,
}

impl Advance {
    /// The motion in units.
    #[inline]
    pub(crate) fn by(&self) -> Offset {
        self.by.unrounded()
    }

    /// The shifts from the rounded start at which the game may find itself at the moment `t`.
    #[inline(always)]
    pub(crate) fn shifts_at(&self, t: f32) -> Bounds {
        let by = self.by();
        let travel = by * f64::from(t);
        let error = |by: f64| if by == 0.0 || t == 0.0 { 0.0 } else { FLOAT_ERROR };
        let Some(at) = self.at else { return round(travel, shape_error(by, travel)) };
        let near = round(travel + left_over(at), Offset { x: error(by.x), y: error(by.y) });
        let near = if t == 0.0 { Bounds::point(Units::ZERO) } else { near };
        self.in_floats_past(NEAR, t).map_or(near, |shift| near.union(Bounds::point(shift)))
    }

    /// The same before it is rounded: the middle, and how far off it the game may be on each axis.
    /// `None` far from the origin, where floats are too coarse for that.
    #[inline(always)]
    pub(crate) fn estimate(&self, t: f32) -> Option<[Offset; 2]> {
        let by = self.by();
        let travel = by * f64::from(t);
        let Some(at) = self.at else { return Some([travel, shape_error(by, travel)]) };
        let error = Offset { x: FLOAT_ERROR, y: FLOAT_ERROR };
        self.far_floats(NEAR).is_none().then_some([travel + left_over(at), error])
    }

    /// The likeliest of those. Far out it is one that `f32` can hold.
    #[inline(always)]
    pub(crate) fn shift_at(&self, t: f32) -> Units {
        if let Some(shift) = self.in_floats_past(FAR, t) {
            return shift;
        }
        let travel = self.by() * f64::from(t);
        match self.at {
            Some(at) if t > 0.0 => (travel + left_over(at)).rounded(),
            _ => travel.rounded(),
        }
    }

    /// The shift that the game's sum gives, if it works in pixels and gets that far out.
    #[inline(always)]
    fn in_floats_past(&self, limit: f32, t: f32) -> Option<Units> {
        let [at, by] = self.far_floats(limit)?;
        let on_lattice = |pixels| Given::Pixels(pixels).unrounded().rounded();
        Some(on_lattice(at + by * t) - on_lattice(at))
    }

    #[inline(always)]
    fn far_floats(&self, limit: f32) -> Option<[Vec2; 2]> {
        let (Some(Given::Pixels(at)), Given::Pixels(by)) = (self.at, self.by) else { return None };
        let is_near = (at.x.abs() + by.x.abs() < limit) & (at.y.abs() + by.y.abs() < limit);
        if is_near { None } else { Some([at, by]) }
    }
}

impl Given {
    #[inline(always)]
    pub(crate) fn unrounded(self) -> Offset {
        match self {
            Self::Pixels(it) => Offset { x: it.x.into(), y: it.y.into() } * PIXEL,
            Self::Units([x, y]) => Offset { x: x.into(), y: y.into() },
        }
    }

    /// For one that is in range.
    #[inline(always)]
    pub(crate) fn is_on_lattice(self) -> bool {
        let Offset { x, y } = self.unrounded();
        (x + NO_FRACTION - NO_FRACTION == x) & (y + NO_FRACTION - NO_FRACTION == y)
    }
}

/// How far off its `travel` a shape may be. Round figures keep the unknown part of a unit as it was.
/// Others may tip it over.
#[inline(always)]
fn shape_error(by: Offset, travel: Offset) -> Offset {
    #[inline(always)]
    fn on_axis(by: f64, travel: f64) -> f64 {
        let off = |units: f64, step: f64| units - (units + NO_FRACTION * step - NO_FRACTION * step);
        let noise = lesser(travel.abs() * f64::from(f32::EPSILON), FLOAT_ERROR);
        let is_round = (off(by, 1.0) == 0.0) & (off(travel, PIXEL / 4.0).abs() <= noise);
        if is_round { 0.0 } else { 0.5 + FLOAT_ERROR }
    }
    let by = if travel == Offset::default() { travel } else { by };
    Offset { x: on_axis(by.x, travel.x), y: on_axis(by.y, travel.y) }
}

/// What rounding takes off a point. A half counts as a little less, so that it rounds back to 0.
#[inline(always)]
fn left_over(at: Given) -> Offset {
    (at.unrounded() - at.unrounded().rounded().into()) * (1.0 - 1e-6)
}

#[inline(always)]
fn round(middle: Offset, error: Offset) -> Bounds {
    Bounds { min: (middle - error).rounded(), max: (middle + error).rounded() }
}
