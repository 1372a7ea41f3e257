//! A region that the character cannot leave, whatever it does.
//!
//! It floods the cells of a [`Terrain`] with a ghost that can do all that the character can, and
//! more. From each footing the ghost may go anywhere that is not blocked, as long as it stays under
//! the [`Envelope`]: a height to which it can rise, and which sinks with the time that it must have
//! taken to get so far sideways.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use wallop::{UNITS_PER_PIXEL, Units};

use super::envelope::Envelope;
use super::terrain::Terrain;
use crate::aabb::{Aabb, LIMIT};
use crate::side::Probe;

/// Past this many visits the bound is given up.
const MOST_VISITS: usize = 30_000_000;

/// The ghost in a cell. Of two, one that is no worse in `top` and `crossed` can do all that the
/// other can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Ghost {
    /// The least y that it could rise to from its last footing.
    top: i32,
    /// How many whole cells it has crossed sideways since.
    crossed: u32,
    cell: u32,
    /// Which way it last went from one column to another. To turn back costs nothing, as it may
    /// have been just over the line.
    went_right: bool,
}

#[derive(Debug)]
pub(super) struct Bound {
    /// What the character may cover, from each cell that the ghost has been in.
    covered: Vec<Aabb>,
}

impl Bound {
    /// It tells of what lies in the probe's extent. `None` if that is too large.
    pub(super) fn new(probe: &Probe, start: Units) -> Option<Self> {
        let (envelope, legs) = (Envelope::new(probe), &probe.agent.legs);
        let pixel = UNITS_PER_PIXEL as f64;
        let rise = libm::fmin(libm::ceil(envelope.rise * pixel), LIMIT as f64) as i64 + 2;
        let terrain = Terrain::new(probe, rise)?;
        let (columns, count) = (terrain.columns, terrain.cells.len());
        let crossing = terrain.side as f64 / pixel / envelope.speed;
        let highest_of = |it: &Ghost| {
            let sunk = envelope.sunk(f64::from(it.crossed) * crossing - envelope.hang);
            i64::from(it.top) + libm::fmin(sunk * pixel, LIMIT as f64) as i64
        };
        let jumps_off_walls = legs.can_jump && legs.wall_jump.is_some();
        let feels_walls = jumps_off_walls || legs.wall_slide_speed.is_some();

        let mut is_blocked = vec![None; count];
        // The highest that the feet can be in each cell.
        let mut peaks = vec![i32::MAX; count];
        let (mut has_launched, mut open) = (vec![false; count], BinaryHeap::new());
        let launch = |open: &mut BinaryHeap<_>, cell: usize, top: i64| {
            let (top, cell) = (top as i32, cell as u32);
            open.extend(
                [false, true]
                    .map(|went_right| Reverse(Ghost { top, crossed: 0, cell, went_right })),
            );
        };
        launch(&mut open, terrain.index(start), start.y - rise);
        // Each cell's ghosts that no other is better than.
        let mut kept: Vec<Vec<Ghost>> = Vec::new();
        let mut slots = vec![u32::MAX; count];
        for _ in 0..MOST_VISITS {
            let Some(Reverse(ghost)) = open.pop() else {
                let reached = (0..count).filter(|&cell| peaks[cell] != i32::MAX).map(|cell| {
                    let mut feet = terrain.span(cell);
                    feet.min.y = peaks[cell].into();
                    terrain.covered(feet)
                });
                return Some(Self { covered: reached.collect() });
            };
            let (cell, highest) = (ghost.cell as usize, highest_of(&ghost));
            let span = terrain.span(cell);
            let peak = highest.max(span.min.y);
            peaks[cell] = peaks[cell].min(peak as i32);

            let floor = terrain.cells[cell].floor.filter(|it| i64::from(it[1]) >= highest);
            let is_at_wall = feels_walls && terrain.may_touch(cell, probe.agent.actor.blocked_by);
            if !has_launched[cell] {
                if (is_at_wall && jumps_off_walls) || terrain.may_touch(cell, legs.ladders) {
                    // A climber can be up to a tick's climb past the end of its ladder.
                    let past = f64::from(legs.climb_speed / legs.ticks_per_second) * pixel;
                    launch(
                        &mut open,
                        cell,
                        span.min.y - rise - libm::fmin(past, LIMIT as f64) as i64,
                    );
                    has_launched[cell] = true;
                } else if let Some([top, _]) = floor {
                    launch(&mut open, cell, i64::from(top) - rise);
                    has_launched[cell] = true;
                }
            }
            // A slide down a wall stops its fall, and gains it no height.
            let crossed = if is_at_wall { 0 } else { ghost.crossed };
            let column = cell % columns;
            let sideways =
                [(column > 0).then(|| cell - 1), (column + 1 < columns).then_some(cell + 1)];
            let upright =
                [cell.checked_sub(columns), Some(cell + columns).filter(|&it| it < count)];
            for (way, next) in sideways.into_iter().chain(upright).enumerate() {
                let Some(next) = next else { continue };
                let mut ghost = Ghost { cell: next as u32, crossed, ..ghost };
                if way < 2 {
                    let is_whole = ghost.went_right == (way == 1) && !terrain.cells[cell].slides;
                    (ghost.crossed, ghost.went_right) = (crossed + u32::from(is_whole), way == 1);
                }
                let (span, highest) = (terrain.span(next), highest_of(&ghost));
                let in_reach = Aabb { min: Units::new(span.min.x, highest), ..span };
                if highest > span.max.y
                    || *is_blocked[next].get_or_insert_with(|| terrain.is_blocked(span))
                    || (highest > span.min.y && terrain.is_blocked(in_reach))
                {
                    continue;
                }
                if slots[next] == u32::MAX {
                    slots[next] = kept.len() as u32;
                    kept.push(Vec::new());
                }
                let others = &mut kept[slots[next] as usize];
                if !others.iter().any(|it| it.is_as_good_as(&ghost)) {
                    others.retain(|it| !ghost.is_as_good_as(it));
                    others.push(ghost);
                    open.push(Reverse(ghost));
                }
            }
        }
        None
    }

    /// Whether the character may be able to overlap `area`.
    pub(super) fn admits(&self, area: Aabb) -> bool {
        let inside = area.padded(Units::new(-1, -1));
        self.covered.iter().any(|it| it.touches(&inside))
    }
}

impl Ghost {
    fn is_as_good_as(&self, other: &Self) -> bool {
        self.top <= other.top
            && self.crossed + u32::from(self.went_right != other.went_right) <= other.crossed
    }
}
