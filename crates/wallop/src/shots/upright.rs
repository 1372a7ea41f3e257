//! A fast path for a box or a circle against another, which settles nearly all of a batch's sweeps.
//!
//! A test holds it to the same bits as the single sweep.

use super::flight::Flight;
use super::target_sweep::TargetToi;
use super::way_out::WayOut;
use crate::geometry::{Content, FirstEntry, Hull, Posed, slab_entry};
use crate::math::{Bounds, Fraction, Units};
use crate::query::Feature;

/// A box, a point, a circle or an upright capsule, in a small space.
#[derive(Clone, Copy, Debug)]
pub(super) struct UprightShape {
    edges: [i32; 4],
    radius: i32,
}

impl UprightShape {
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

    /// For an upright shot that starts inside.
    #[inline(always)]
    pub(super) fn way_out_for(self, flight: &Flight) -> Option<WayOut> {
        WayOut::of_piece(flight, &Hull::upright(flight.bounds, flight.radius), &self.hull())
    }

    /// It declines with `None`.
    #[inline(always)]
    pub(super) fn touch(self, by: Units, target: Self) -> Option<Option<TargetToi>> {
        let radius = i64::from(self.radius) + i64::from(target.radius);
        let (t, feature, normal) = match slab_entry(&self.bounds(), by, &target.bounds(), radius) {
            FirstEntry::Never => return Some(None),
            FirstEntry::Unsure => return None,
            FirstEntry::Face(t, normal) => (t, Feature::Face, normal),
            FirstEntry::Inside => (Fraction::ZERO, Feature::Inside, Units::ZERO),
        };
        Some(Some(TargetToi { t, feature, owner: 0, normal }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::query::{first_impact, first_touch};

    #[test]
    fn the_fast_path_gives_the_bits_of_the_single_sweep() {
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
            let told = |it: TargetToi| {
                (it.time(), it.feature, it.unit_normal(), it.point(&shot, by, &target))
            };
            let Some(found) =
                UprightShape::of(&shot).unwrap().touch(by, UprightShape::of(&target).unwrap())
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
