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

/// A cell that the ghost has come to.
#[derive(Debug)]
struct Visited {
    span: Aabb,
    is_blocked: bool,
    /// Whether it may jump or climb from anywhere in the cell.
    has_hold: bool,
    is_at_wall: bool,
    has_launched: bool,
    /// The least y that the feet can have.
    peak: i64,
    /// Those that no other is better than.
    ghosts: Vec<Ghost>,
}

struct Flood<'a> {
    probe: &'a Probe,
    terrain: Terrain<'a>,
    envelope: Envelope,
    /// The envelope's, in units.
    rise: i64,
    /// How far a ghost has sunk, by the cells that it has crossed.
    sunk: Vec<i64>,
    /// For each cell of the terrain, its index in `visited`.
    slots: Vec<Option<u32>>,
    visited: Vec<Visited>,
    open: BinaryHeap<Reverse<Ghost>>,
}

fn whole_units(pixels: f64) -> i64 {
    libm::fmin(pixels * UNITS_PER_PIXEL as f64, LIMIT as f64) as i64
}

impl Flood<'_> {
    /// The least y that a ghost can have.
    fn highest(&mut self, ghost: &Ghost) -> i64 {
        while self.sunk.len() <= ghost.crossed as usize {
            let way = self.sunk.len() as f64 * self.terrain.side as f64 / UNITS_PER_PIXEL as f64;
            self.sunk.push(whole_units(
                self.envelope.sunk(way / self.envelope.speed - self.envelope.hang),
            ));
        }
        i64::from(ghost.top) + self.sunk[ghost.crossed as usize]
    }

    /// The index of a cell in `visited`.
    fn slot(&mut self, cell: usize) -> usize {
        let (terrain, agent) = (&self.terrain, &self.probe.agent);
        *self.slots[cell].get_or_insert_with(|| {
            let (span, controller) = (terrain.span(cell), &agent.controller);
            let jumps_off_walls = controller.can_jump && controller.wall_jump.is_some();
            let is_at_wall = (jumps_off_walls || controller.wall_slide_speed.is_some())
                && terrain.may_touch(cell, agent.actor.blocked_by);
            self.visited.push(Visited {
                span,
                is_blocked: terrain.is_blocked(span),
                has_hold: self.envelope.flies
                    || (is_at_wall && jumps_off_walls)
                    || terrain.may_touch(cell, controller.ladders),
                is_at_wall,
                has_launched: false,
                peak: i64::MAX,
                ghosts: Vec::new(),
            });
            self.visited.len() as u32 - 1
        }) as usize
    }

    /// Sends ghosts both ways from a footing at `y`.
    fn launch(&mut self, cell: usize, y: i64) {
        for went_right in [false, true] {
            self.enter(Ghost {
                top: (y - self.rise) as i32,
                crossed: 0,
                cell: cell as u32,
                went_right,
            });
        }
    }

    /// Lets a ghost into its cell, if it fits there and brings something new.
    fn enter(&mut self, ghost: Ghost) {
        let (slot, highest) = (self.slot(ghost.cell as usize), self.highest(&ghost));
        let Visited { span, is_blocked, ghosts, peak, .. } = &mut self.visited[slot];
        let in_reach = Aabb { min: Units::new(span.min.x, highest.max(span.min.y)), ..*span };
        if *is_blocked
            || in_reach.is_empty()
            || ghosts.iter().any(|it| it.is_as_good_as(&ghost))
            || (in_reach != *span && self.terrain.is_blocked(in_reach))
        {
            return;
        }
        *peak = in_reach.min.y.min(*peak);
        ghosts.retain(|it| !ghost.is_as_good_as(it));
        ghosts.push(ghost);
        self.open.push(Reverse(ghost));
    }

    fn go_on(&mut self, ghost: Ghost) {
        let cell = ghost.cell as usize;
        let (slot, highest) = (self.slot(cell), self.highest(&ghost));
        let (here, marks) = (&mut self.visited[slot], self.terrain.cells[cell]);
        if !here.ghosts.contains(&ghost) {
            return;
        }
        // A slide down a wall stops its fall, and gains it no height.
        let crossed = if here.is_at_wall { 0 } else { ghost.crossed };
        // A climber can be up to a tick's climb past the end of its ladder.
        let controller = &self.probe.agent.controller;
        let hold = here.span.min.y
            - 1
            - whole_units((controller.climb_speed / controller.ticks_per_second).into());
        let floor = marks.floor.filter(|it| i64::from(it[1]) >= highest).map(|it| it[0].into());
        if let Some(y) = here.has_hold.then_some(hold).or(floor)
            && !core::mem::replace(&mut here.has_launched, true)
        {
            self.launch(cell, y);
        }

        let (columns, count) = (self.terrain.columns, self.slots.len());
        let column = cell % columns;
        for (went_right, is_open) in [(false, column > 0), (true, column + 1 < columns)] {
            if is_open {
                let crossed = crossed + u32::from(ghost.went_right == went_right && !marks.slides);
                let cell = if went_right { ghost.cell + 1 } else { ghost.cell - 1 };
                self.enter(Ghost { cell, crossed, went_right, ..ghost });
            }
        }
        for next in
            [cell.wrapping_sub(columns), cell + columns].into_iter().filter(|&it| it < count)
        {
            self.enter(Ghost { cell: next as u32, crossed, ..ghost });
        }
    }
}

impl Bound {
    /// It tells of what lies in the probe's extent. `None` if that is too large, or the character is
    /// round: the terrain's marks hold only of a box.
    pub(super) fn new(probe: &Probe, start: Units) -> Option<Self> {
        if probe.agent.is_round {
            return None;
        }
        let envelope = Envelope::new(probe);
        let rise = whole_units(envelope.rise) + 3;
        let terrain = Terrain::new(probe, rise)?;
        let (slots, first) = (vec![None; terrain.cells.len()], terrain.index(start));
        let (sunk, visited, open) = Default::default();
        let mut flood = Flood { probe, terrain, envelope, rise, sunk, slots, visited, open };
        flood.launch(first, start.y);
        for _ in 0..MOST_VISITS {
            let Some(Reverse(ghost)) = flood.open.pop() else {
                let reached = flood.visited.iter().filter(|it| it.peak != i64::MAX);
                let feet =
                    reached.map(|it| Aabb { min: Units::new(it.span.min.x, it.peak), ..it.span });
                return Some(Self { covered: feet.map(|it| flood.terrain.covered(it)).collect() });
            };
            flood.go_on(ghost);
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
