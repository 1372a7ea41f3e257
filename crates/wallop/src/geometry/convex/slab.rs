//! The slab test: a box, circle or upright capsule swept against another, with few branches.
//!
//! It knows only plain misses, sides, arcs and deep overlaps, which are nearly all of a game's sweeps.

use core::hint::select_unpredictable as select;

use super::entry::FirstEntry;
use super::rounded::corner_entry;
use crate::math::{Bounds, Fraction, Units};

/// Where the obstacle, grown by the mover, lies along one axis that points the way that it goes.
#[derive(Clone, Copy)]
struct Slab {
    near: i64,
    far: i64,
    speed: i64,
}

impl Slab {
    #[inline(always)]
    fn new(low: i64, high: i64, by: i64) -> Self {
        Self { near: select(by < 0, -high, low), far: select(by < 0, -low, high), speed: by.abs() }
    }

    /// `self` or else `other`, without a branch, since either is as likely.
    #[inline(always)]
    fn or_else(self, is_chosen: bool, other: Self) -> Self {
        Self {
            near: select(is_chosen, self.near, other.near),
            far: select(is_chosen, self.far, other.far),
            speed: select(is_chosen, self.speed, other.speed),
        }
    }

    /// Whether the start is further than `margin` within it.
    #[inline(always)]
    fn holds_start(self, margin: i64) -> bool {
        (self.near + margin < 0) & (0 < self.far - margin)
    }
}

/// The bounds include the radii, of which `radius` is the sum. [`FirstEntry::Never`] rules out a touch too.
#[inline(always)]
pub(crate) fn slab_entry(mover: &Bounds, by: Units, obstacle: &Bounds, radius: i64) -> FirstEntry {
    let (low, high) = (obstacle.min - mover.max, obstacle.max - mover.min);
    let (x, y) = (Slab::new(low.x, high.x, by.x), Slab::new(low.y, high.y, by.y));

    // The slab that is entered last has the side that is met.
    let is_x =
        (x.near * y.speed > y.near * x.speed) | ((y.speed == 0) & (x.speed > 0) & (y.near < 0));
    let (last, other) = (x.or_else(is_x, y), y.or_else(is_x, x));
    let across = last.near * other.speed;
    let passes = (last.near > 0) & (across > other.far * last.speed);
    if passes | (last.near > last.speed) | (x.far < 0) | (y.far < 0) {
        return FirstEntry::Never;
    }
    let is_on_side = ((other.near + radius) * last.speed < across)
        & (across < (other.far - radius) * last.speed);
    if is_on_side & (0 < last.near) & (last.near < last.speed) & (last.near < last.far) {
        let normal = select(is_x, Units::new(-by.x.signum(), 0), Units::new(0, -by.y.signum()));
        return FirstEntry::Face(Fraction::new(last.near, last.speed), normal);
    }
    if (radius > 0) & !is_on_side & (0 < last.near) & (last.near < last.far) {
        // It comes into the square round a corner, which it can leave inward only through the arc.
        let is_near_corner = 2 * across < (other.near + other.far) * last.speed;
        let beside = select(is_near_corner, other.near + radius, other.far - radius);
        let (x, y) = select(is_x, (last.near + radius, beside), (beside, last.near + radius));
        return corner_entry(
            Units::new(select(by.x < 0, x, -x), select(by.y < 0, y, -y)),
            by,
            radius,
        );
    }
    let is_inside =
        x.holds_start(0) & y.holds_start(radius) | x.holds_start(radius) & y.holds_start(0);
    if is_inside { FirstEntry::Inside } else { FirstEntry::Unsure }
}
