//! A shortcut for sweeps that need only the way in, and meet no corner exactly.
//!
//! A test holds it to the same bits as [`Difference::passage`].

use core::hint::select_unpredictable;

use super::difference::Merge;
use super::hull::farthest;
use super::{Difference, Hull, Room};
use crate::math::{Fraction, Units};

/// How a piece that moves meets another.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Entry {
    Never,
    /// At a moment of the motion, through the face with this normal.
    Face(Fraction, Units),
    /// The general path must say.
    Unsure,
}

impl Hull<'_> {
    #[inline(always)]
    pub(crate) fn entry(&self, by: Units, obstacle: &Hull) -> Entry {
        match (self.radius + obstacle.radius, self.is_upright() && obstacle.is_upright()) {
            (0, true) => box_entry(self, by, obstacle),
            (0, false) => polygon_entry(self, by, obstacle),
            _ if self.plainly_passes(by, obstacle) => Entry::Never,
            _ => Difference::new(self, obstacle, &mut Room::default()).round_entry(by),
        }
    }
}

#[inline(always)]
fn box_entry(mover: &Hull, by: Units, obstacle: &Hull) -> Entry {
    let (low, high) =
        (obstacle.bounds.min - mover.bounds.max, obstacle.bounds.max - mover.bounds.min);
    let ahead =
        |low: i64, high: i64, by: i64| select_unpredictable(by < 0, (-high, -low), (low, high));
    let ((near_x, far_x), (near_y, far_y)) =
        (ahead(low.x, high.x, by.x), ahead(low.y, high.y, by.y));
    // Moments are counted in parts of the product of the two speeds.
    let (speed_x, speed_y) = (by.x.abs(), by.y.abs());
    let (enter_x, enter_y) = (near_x * speed_y, near_y * speed_x);
    let (enter, exit) = (enter_x.max(enter_y), (far_x * speed_y).min(far_y * speed_x));
    if (speed_x * speed_y == 0) | (enter == exit) | (enter_x == enter_y) | (enter < 0) {
        Entry::Unsure
    } else if enter >= exit.min(speed_x * speed_y) {
        Entry::Never
    } else {
        let through_side =
            Entry::Face(Fraction::new(near_x, speed_x), Units::new(-by.x.signum(), 0));
        let through_end =
            Entry::Face(Fraction::new(near_y, speed_y), Units::new(0, -by.y.signum()));
        select_unpredictable(enter_x > enter_y, through_side, through_end)
    }
}

/// Follows the front of the difference from its corner on the right, until it crosses the line.
fn polygon_entry(mover: &Hull, by: Units, obstacle: &Hull) -> Entry {
    let (mut spare, mut other_spare) = ([Units::ZERO; 4], [Units::ZERO; 4]);
    let (ours, theirs) = (mover.outline(&mut spare), obstacle.outline(&mut other_spare));
    if ours.len() == 2 || theirs.len() == 2 {
        return Entry::Unsure;
    }
    let start = (farthest(ours, by.outward()), farthest(theirs, -by.outward()));
    let mut corners = Merge::new(ours, theirs, start, obstacle.origin - mover.origin);
    let mut from = corners.corner();
    while by.cross(from) > 0 {
        corners.advance();
        let to = corners.corner();
        if by.cross(to) > by.cross(from) {
            return Entry::Never;
        }
        if by.cross(to) < 0 {
            let (distance, speed) = (to.cross(from), (to - from).cross(by));
            return match distance {
                ..0 => Entry::Unsure,
                _ if distance >= speed => Entry::Never,
                _ => Entry::Face(Fraction::new(distance, speed), (to - from).outward()),
            };
        }
        from = to;
    }
    if by.cross(from) < 0 { Entry::Never } else { Entry::Unsure }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::convex::{Sides, wrap};

    #[test]
    fn the_shortcut_gives_the_bits_of_the_general_path() {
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
            let passage = Difference::new(&a, &b, &mut Room::default()).passage(by);
            let general = passage.filter(|&(_, sides)| sides == Sides::BOTH);
            let general = general.map(|(span, _)| (span.enter, span.faces.map(Units::normalized)));
            match a.entry(by, &b) {
                Entry::Never => assert_eq!(general, None, "{a:?} {by:?} {b:?}"),
                Entry::Face(t, normal) => {
                    assert_eq!(general, Some((t, [normal.normalized(); 2])), "{a:?} {by:?} {b:?}");
                    hits += 1;
                }
                Entry::Unsure => {}
            }
        }
        assert!(hits > 20_000, "{hits}");
    }
}
