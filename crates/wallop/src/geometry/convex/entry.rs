//! A fast path for sweeps that need only the way in, and meet no corner exactly.
//!
//! A test holds it to the same bits as [`MinkowskiDifference::passage`].

use super::hull::{CornerBuffer, Hull, farthest};
use super::minkowski::{EdgeMerge, MinkowskiDifference};
use super::slab::slab_entry;
use crate::math::{Fraction, Units};

/// How a piece that moves meets another.
#[derive(Clone, Copy, Debug)]
pub(crate) enum FirstEntry {
    Never,
    /// At a moment of the motion, through the face with this normal.
    Face(Fraction, Units),
    /// They overlap from the start.
    Inside,
    /// The general path must say.
    Unsure,
}

impl Hull<'_> {
    #[inline(always)]
    pub(crate) fn entry(&self, by: Units, obstacle: &Hull) -> FirstEntry {
        match (self.radius + obstacle.radius, self.is_upright() && obstacle.is_upright()) {
            (0, true) => slab_entry(&self.bounds, by, &obstacle.bounds, 0),
            (0, false) => polygon_entry(self, by, obstacle),
            _ if self.plainly_passes(by, obstacle) => FirstEntry::Never,
            _ => MinkowskiDifference::new(self, obstacle, &mut CornerBuffer::default())
                .round_entry(by),
        }
    }
}

/// Follows the front of the difference from its corner on the right, until it crosses the line.
fn polygon_entry(mover: &Hull, by: Units, obstacle: &Hull) -> FirstEntry {
    let (mut spare, mut other_spare) = ([Units::ZERO; 4], [Units::ZERO; 4]);
    let (ours, theirs) = (mover.outline(&mut spare), obstacle.outline(&mut other_spare));
    if ours.len() == 2 || theirs.len() == 2 {
        return FirstEntry::Unsure;
    }
    let start = (farthest(ours, by.outward()), farthest(theirs, -by.outward()));
    let mut corners = EdgeMerge::new(ours, theirs, start, obstacle.origin - mover.origin);
    let mut from = corners.corner();
    while by.cross(from) > 0 {
        corners.advance();
        let to = corners.corner();
        if by.cross(to) > by.cross(from) {
            return FirstEntry::Never;
        }
        if by.cross(to) < 0 {
            let (distance, speed) = (to.cross(from), (to - from).cross(by));
            return match distance {
                ..0 => FirstEntry::Unsure,
                _ if distance >= speed => FirstEntry::Never,
                _ => FirstEntry::Face(Fraction::new(distance, speed), (to - from).outward()),
            };
        }
        from = to;
    }
    if by.cross(from) < 0 { FirstEntry::Never } else { FirstEntry::Unsure }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::convex::hull::wrap;
    use crate::geometry::convex::interval::Sides;

    #[test]
    fn the_fast_path_gives_the_bits_of_the_general_path() {
        let (mut random, mut hits) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..100_000 {
            let most = 2 << random.u32(0..8);
            let mut point = || Units::new(random.i64(-most..most), random.i64(-most..most));
            let (mut points, apart, by) =
                ([[(); 6]; 2].map(|it| it.map(|_| point())), point(), point());
            let mut rooms = [[Units::ZERO; 12]; 2];
            let mut hulls = points.iter_mut().zip(&mut rooms).map(|(points, room)| {
                let count = wrap(&mut points[..random.usize(1..=6)], room).len();
                let hull = Hull::mended(&mut room[..count], Units::ZERO);
                let hull = if random.bool() { hull } else { Hull::upright(hull.bounds, 0) };
                let radius = if random.bool() { 0 } else { random.i64(0..most) };
                Hull { bounds: hull.bounds.padded(radius), radius, ..hull }
            });
            let (a, b) = (hulls.next().unwrap(), hulls.next().unwrap().moved(apart * 3));
            let by = by + apart * 3;
            let passage =
                MinkowskiDifference::new(&a, &b, &mut CornerBuffer::default()).passage(by);
            let general = passage.filter(|&(_, sides)| sides == Sides::BOTH);
            let general = general
                .map(|(interval, _)| (interval.enter, interval.faces.map(Units::normalized)));
            match a.entry(by, &b) {
                FirstEntry::Never => assert_eq!(general, None, "{a:?} {by:?} {b:?}"),
                FirstEntry::Face(t, normal) => {
                    assert_eq!(general, Some((t, [normal.normalized(); 2])), "{a:?} {by:?} {b:?}");
                    hits += 1;
                }
                FirstEntry::Inside => assert!(general.is_some_and(|(t, _)| t < Fraction::ZERO)),
                FirstEntry::Unsure => {}
            }
        }
        assert!(hits > 20_000, "{hits}");
    }
}
