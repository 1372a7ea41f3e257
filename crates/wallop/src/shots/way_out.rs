//! The way out for a shot that starts inside something.
//!
//! The shot is tried further and further off along the axes. From the nearest free place it is swept
//! back, which finds the surface and its normal, whatever the seams. It then slides along
//! that surface toward its start, since the nearest way out is seldom along an axis.

use super::flight::Flight;
use crate::geometry::{CornerBuffer, Hull, MinkowskiDifference};
use crate::math::{Direction, Offset, UNITS_PER_PIXEL, Units, Vec2};
use crate::query::{Exit, HitReport};

/// In units. Each try is twice as far off as the last.
const NEAREST: i64 = UNITS_PER_PIXEL / 4;
const FARTHEST: i64 = 4096 * UNITS_PER_PIXEL;

const MOST_SLIDES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct WayOut {
    pub(super) normal: Vec2,
    /// The shot's centre, once it is out.
    pub(super) free: Units,
}

impl WayOut {
    /// Out of a target that is one convex piece. `shot` is the flight's.
    #[inline(always)]
    pub(super) fn of_piece(flight: &Flight, shot: &Hull, target: &Hull) -> Option<Self> {
        let (normal, gap) =
            MinkowskiDifference::new(shot, target, &mut CornerBuffer::default()).overlap()?;
        let exit = Exit::across(normal, gap);
        Some(Self { normal: exit.normal.narrowed(), free: flight.center() + exit.push() })
    }
}

/// On a tie, and from too deep inside to tell, it is the way back.
#[inline(never)]
pub(super) fn way_out(
    flight: &Flight,
    is_inside: impl Fn(&Flight) -> bool,
    meet: impl Fn(&Flight) -> Option<HitReport>,
) -> WayOut {
    let mut ways = Direction::ALL.map(Direction::unit);
    ways.sort_by_key(|way| way.dot(flight.by));
    let distances = (NEAREST.ilog2()..=FARTHEST.ilog2()).map(|power| 1 << power);
    let mut exits = distances.filter_map(|distance: i64| {
        let outside = ways.map(|way| flight.restarted(way * distance, way * -distance));
        let surfaces = outside.iter().filter(|it| !is_inside(it)).filter_map(&meet);
        surfaces.min_by_key(|it| (it.free - flight.center()).dot(it.free - flight.center()))
    });
    let slide_nearer = |exit: &HitReport| {
        let normal = Offset { x: exit.normal.x.into(), y: exit.normal.y.into() };
        let (out, clear) = (exit.free - flight.center(), (normal * 2.0).rounded());
        let (from, to) = (out + clear, (normal * normal.dot(out.into())).rounded() + clear);
        let slide = Some(flight.restarted(from, to - from)).filter(|it| !is_inside(it))?;
        let next = meet(&slide).or_else(|| meet(&flight.restarted(to, -to)))?;
        let new = next.free - flight.center();
        (new.length() + 2.0 < out.length() && new.to_pixels().dot(next.normal) > 0.0)
            .then_some(next)
    };
    let nearest = core::iter::successors(exits.next(), slide_nearer).take(1 + MOST_SLIDES).last();
    let back = WayOut { normal: ways[0].normalized(), free: flight.center() };
    nearest.map_or(back, |HitReport { normal, free, .. }| WayOut { normal, free })
}
