//! Shifting an actor past a corner that it only clips: a jump in side view, and any move from above.

use super::collide_and_slide::Slider;
use super::depenetration::first_free_place;
use super::obstacle_cache::{ObstacleCache, ObstacleSource};
use super::slide::UnitStep;
use super::window::Window;
use crate::math::{Direction, Frame, Units};

impl<S: ObstacleSource> Slider<'_, S> {
    /// Side view. Returns whether the actor was shifted.
    pub(super) fn nudge(&mut self) -> bool {
        let may_nudge = self.nudge_left > 0 && self.rest.y < 0;
        if !may_nudge || !is_under_level_ceiling(&self.cache.around(self.at), self.at) {
            return false;
        }
        let sides = [Direction::Right, Direction::Left]
            .into_iter()
            .filter(|side| side.unit().x * self.whole.x >= 0);
        let shifts = sides
            .filter_map(|side| shift_past_ceiling(&mut self.cache, self.at, side, self.nudge_left));
        let shift = shifts.min_by_key(|shift| shift.reach());
        self.cache.around(self.at);
        let Some(shift) = shift else { return false };
        self.nudge_left -= shift.reach();
        self.move_to(self.at + shift);
        true
    }

    /// Top view: spends the blocked part of the move on getting round the end of a straight wall.
    /// Returns whether the actor got anywhere.
    pub(super) fn ease(&mut self) -> bool {
        let (at, rest, most) = (self.at, self.rest, i64::from(self.cache.def.ease));
        let nearby = self.cache.around(at);
        let is_square_on = |ahead: &Direction| {
            nearby.hits(at, ahead.unit()).any(|(_, interval)| interval.faces == [-ahead.unit(); 2])
        };
        // The larger part of the move leads, and on a diagonal either may.
        let mut leading = [Direction::horizontal(rest.x), Direction::vertical(rest.y)]
            .into_iter()
            .filter(|ahead| most > 0 && ahead.unit().dot(rest) == rest.reach());
        let Some(ahead) = leading.find(is_square_on) else { return false };
        let usual = Frame::onto(ahead).ahead;
        let sides = [usual, usual.opposite()].into_iter().filter(|side| side.unit().dot(rest) >= 0);
        let ways = sides.filter_map(|side| {
            let past_the_end = first_free_place(&mut self.cache, at + ahead.unit(), side, most)?;
            let distance = (past_the_end - ahead.unit() - at).reach();
            (distance > 0 && self.cache.free_run(at, side.unit() * distance) == distance)
                .then_some((side, distance))
        });
        let way = ways.min_by_key(|&(_, distance)| distance);
        self.cache.around(at);
        let Some((side, distance)) = way else { return false };
        // The move's own sideways part goes first, and only the remainder is borrowed.
        let frame = Frame::new(ahead, side);
        let Units { x: forward, y: sideways } = frame.enter(rest);
        let shift = distance.min(forward + sideways);
        let borrowed = (shift - sideways).max(0);
        self.blocked.insert_if(ahead, borrowed > 0);
        self.list_contacts(ahead);
        self.rest = frame.leave(Units::new(forward - borrowed, sideways + borrowed - shift));
        self.move_to(at + side.unit() * shift);
        true
    }
}

/// To a box, the tip of a corner is a level ceiling too.
fn is_under_level_ceiling(window: &Window, place: Units) -> bool {
    let mut above = window.hits(place, Direction::Up.unit());
    above.any(|(obstacle, _)| obstacle.bounds.max.y == place.y)
        && window.probe(place).touches_ceiling()
}

/// The shift toward `side` after which no ceiling is overhead, if it is short enough and free.
fn shift_past_ceiling<S: ObstacleSource>(
    cache: &mut ObstacleCache<S>,
    from: Units,
    side: Direction,
    most: i64,
) -> Option<Units> {
    let (frame, limit) = (Frame::new(side, Direction::Up), cache.def.slope_limit);
    let recedes = |normal: Units| limit.is_gentle(normal) && frame.enter(normal).x >= 0;
    let mut place = from;
    while let nearby = cache.around(place)
        && nearby.probe(place).touches_ceiling()
    {
        let left = most - (place.x - from.x).abs();
        let step = UnitStep::along(&nearby, frame, place, recedes).filter(|_| left > 0)?;
        place = step.advance(&nearby, frame, left - 1, recedes);
    }
    let shift = Units::new(place.x - from.x, 0);
    (cache.free_run(from, shift) == shift.reach()).then_some(shift)
}
