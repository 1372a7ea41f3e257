//! Shifting an actor past a corner that it only clips: a jump in side view, and any move from above.

use super::mover::Mover;
use super::terrain::Terrain;
use crate::math::Frame;
use crate::{Direction, Units};

impl Mover<'_> {
    /// Returns whether the actor was shifted.
    pub(super) fn nudge(&mut self) -> bool {
        if self.nudge_left == 0 || self.rest.y >= 0 || !self.terrain.is_under_level_ceiling(self.at)
        {
            return false;
        }
        let sides = [Direction::Right, Direction::Left]
            .into_iter()
            .filter(|side| side.unit().x * self.whole.x >= 0);
        let shifts = sides
            .filter_map(|side| self.terrain.shift_past_ceiling(self.at, side, self.nudge_left));
        let shift = shifts.min_by_key(|shift| shift.reach());
        self.terrain.cover(self.at);
        let Some(shift) = shift else { return false };
        self.nudge_left -= shift.reach();
        self.go(self.at + shift);
        true
    }

    /// Top view: spends the blocked part of the move on getting round the end of a straight wall.
    /// Returns whether the actor got anywhere.
    pub(super) fn ease(&mut self) -> bool {
        let (at, rest, most) = (self.at, self.rest, i64::from(self.terrain.gait.ease));
        let is_square_on = |ahead: &Direction| {
            let mut met = self.terrain.meetings(at, ahead.unit());
            met.any(|(_, span)| span.faces == [-ahead.unit(); 2])
        };
        // The larger part of the move leads, and on a diagonal either may.
        let mut leading = [Direction::horizontal(rest.x), Direction::vertical(rest.y)]
            .into_iter()
            .filter(|ahead| most > 0 && ahead.unit().dot(rest) == rest.reach());
        let Some(ahead) = leading.find(is_square_on) else { return false };
        let usual = Frame::onto(ahead).ahead;
        let sides = [usual, usual.opposite()].into_iter().filter(|side| side.unit().dot(rest) >= 0);
        let ways = sides.filter_map(|side| {
            let distance =
                (self.terrain.way_out(at + ahead.unit(), side, most)? - ahead.unit() - at).reach();
            (self.terrain.free_run(at, side.unit() * distance) == distance)
                .then_some((side, distance))
        });
        let way = ways.min_by_key(|&(_, distance)| distance);
        self.terrain.cover(at);
        let Some((side, distance)) = way else { return false };
        // The move's own sideways part goes first, and only the remainder is borrowed.
        let frame = Frame::new(ahead, side);
        let Units { x: forward, y: sideways } = frame.enter(rest);
        let shift = distance.min(forward + sideways);
        let borrowed = (shift - sideways).max(0);
        self.blocked.insert_if(ahead, borrowed > 0);
        self.note(ahead);
        self.rest = frame.leave(Units::new(forward - borrowed, sideways + borrowed - shift));
        self.go(at + side.unit() * shift);
        true
    }
}

impl Terrain<'_> {
    /// To a box, the tip of a corner is a level ceiling too.
    fn is_under_level_ceiling(&self, place: Units) -> bool {
        let mut above = self.meetings(place, Direction::Up.unit());
        above.any(|(obstacle, _)| obstacle.bounds.max.y == place.y) && self.touches_ceiling(place)
    }

    /// The shift toward `side` after which no ceiling is overhead, if it is short enough and free.
    fn shift_past_ceiling(&mut self, from: Units, side: Direction, most: i64) -> Option<Units> {
        let frame = Frame::new(side, Direction::Up);
        let limit = self.gait.slope_limit;
        let recedes = |normal: Units| limit.is_gentle(normal) && frame.enter(normal).x >= 0;
        let mut place = from;
        self.cover(place);
        while self.touches_ceiling(place) {
            let left = most - (place.x - from.x).abs();
            let step = self.step_along(frame, place, recedes).filter(|_| left > 0)?;
            place = self.coast(frame, &step, left - 1, recedes);
            self.cover(place);
        }
        let shift = Units::new(place.x - from.x, 0);
        (self.free_run(from, shift) == shift.reach()).then_some(shift)
    }
}
