//! A shortcut for a box or a circle against another, which settles nearly all of a batch's sweeps.
//!
//! It knows only plain misses, flat sides and deep overlaps. A test holds it to the same bits as
//! the single sweep.

use core::hint::select_unpredictable as select;

use super::meet::Touch;
use crate::convex::Hull;
use crate::math::Fraction;
use crate::query::Meeting;
use crate::shape::Content;
use crate::{Bounds, Posed, Units};

/// Where the target, grown by the shot, lies along one axis that points the way that the shot goes.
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

/// A box, a point, a circle or an upright capsule, in a small space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Upright {
    edges: [i32; 4],
    radius: i32,
}

impl Upright {
    #[inline(always)]
    pub(super) fn new(Bounds { min, max }: Bounds, radius: i64) -> Self {
        Self {
            edges: [min.x as i32, min.y as i32, max.x as i32, max.y as i32],
            radius: radius as i32,
        }
    }

    #[inline(always)]
    pub(super) fn of(shape: &Posed) -> Option<Self> {
        let Content::Upright { radius } = shape.content else { return None };
        Some(Self::new(shape.bounds, radius))
    }

    #[inline(always)]
    pub(super) fn shape(self) -> Posed<'static> {
        Posed { bounds: self.bounds(), content: Content::Upright { radius: self.radius.into() } }
    }

    #[inline(always)]
    pub(super) fn hull(self) -> Hull<'static> {
        Hull::upright(self.bounds(), self.radius.into())
    }

    #[inline(always)]
    fn bounds(self) -> Bounds {
        let [left, top, right, bottom] = self.edges;
        Bounds {
            min: Units::new(left.into(), top.into()),
            max: Units::new(right.into(), bottom.into()),
        }
    }

    /// It declines with `None`.
    #[inline(always)]
    pub(super) fn touch(self, by: Units, target: Self) -> Option<Option<Touch>> {
        let (own, other) = (self.bounds(), target.bounds());
        let (low, high) = (other.min - own.max, other.max - own.min);
        let (x, y) = (Slab::new(low.x, high.x, by.x), Slab::new(low.y, high.y, by.y));
        let radius = i64::from(self.radius) + i64::from(target.radius);

        // The slab that is entered last has the side that is met.
        let is_x =
            (x.near * y.speed > y.near * x.speed) | ((y.speed == 0) & (x.speed > 0) & (y.near < 0));
        let (last, other) = (x.or_else(is_x, y), y.or_else(is_x, x));
        let across = last.near * other.speed;
        let passes = (last.near > 0) & (across > other.far * last.speed);
        if passes | (last.near > last.speed) | (x.far < 0) | (y.far < 0) {
            return Some(None);
        }
        let is_on_side = ((other.near + radius) * last.speed < across)
            & (across < (other.far - radius) * last.speed);
        if is_on_side & (0 < last.near) & (last.near < last.speed) & (last.near < last.far) {
            let normal = select(is_x, Units::new(-by.x.signum(), 0), Units::new(0, -by.y.signum()));
            let t = Fraction::new(last.near, last.speed);
            return Some(Some(Touch { t, meeting: Meeting::Face, owner: 0, normal }));
        }
        let is_inside =
            x.holds_start(0) & y.holds_start(radius) | x.holds_start(radius) & y.holds_start(0);
        is_inside.then_some(Some(Touch {
            t: Fraction::ZERO,
            meeting: Meeting::Inside,
            owner: 0,
            normal: Units::ZERO,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::query::{first_impact, first_touch};

    #[test]
    fn the_shortcut_gives_the_bits_of_the_single_sweep() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut seen = [0; 4];
        for _ in 0..200_000 {
            let most = [3, 12, 5000, 1 << 27][random.usize(..4)];
            let mut length = || random.i64(0..=most);
            let [shot, target] = [(); 2].map(|()| {
                let [corner, size] = [(); 2].map(|()| Units::new(length(), length()));
                let size = if length() % 2 == 0 { size } else { Units::ZERO };
                Posed::rounded_box(Bounds::sized(corner * 2, size), length() / 3)
            });
            let by = Units::new(length() - length(), length() - length()) * 3;
            let told =
                |it: Touch| (it.time(), it.meeting, it.unit_normal(), it.point(&shot, by, &target));
            let Some(found) = Upright::of(&shot).unwrap().touch(by, Upright::of(&target).unwrap())
            else {
                seen[3] += 1;
                continue;
            };
            for sweep in [first_impact, first_touch] {
                let wanted = sweep(&shot, by, &target).map(|it| it.owned_by(|_| 0));
                assert_eq!(found.map(told), wanted.map(told), "{shot:?} {by:?} {target:?}");
            }
            seen[found.map_or(2, |it| usize::from(it.is_inside()))] += 1;
        }
        assert!(seen.iter().all(|&count| count > 1000), "{seen:?}");
    }
}
