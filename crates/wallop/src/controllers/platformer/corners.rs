//! Feeling for the corner of a wall: a ledge to catch, or an edge for a dash to slip past.

use super::state::Stance;
use super::tick::{Tick, seen_by, side_of};
use crate::error::Error;
use crate::groups::Groups;
use crate::math::{Anchor, Bounds, Direction, UNITS_PER_PIXEL, Units, Vec2};
use crate::store::{Collider, Filter};

/// The sine of 45°, rounded down: a face whose normal has this much along an axis lies across it.
const ACROSS: f32 = 0.707;

/// One unit that way.
pub(super) fn unit(direction: Direction) -> Units {
    let Vec2 { x, y } = direction.into();
    Units::new(x as i64, y as i64)
}

pub(super) fn in_units(pixels: f32) -> i64 {
    (pixels * UNITS_PER_PIXEL as f32 + 0.5) as i64
}

pub(super) fn shifted(bounds: Bounds, by: Units) -> Option<Bounds> {
    Bounds::new(Anchor::Corner, bounds.units(Anchor::Corner) + by, bounds.size_units()).ok()
}

/// The strip just outside one side of a box.
fn strip(bounds: Bounds, side: Direction, width: i64) -> Option<Bounds> {
    let (corner, Units { x, y }) = (bounds.units(Anchor::Corner), bounds.size_units());
    let (offset, size) = match side {
        Direction::Up => (Units::new(0, -width), Units::new(x, width)),
        Direction::Down => (Units::new(0, y), Units::new(x, width)),
        Direction::Left => (Units::new(-width, 0), Units::new(width, y)),
        Direction::Right => (Units::new(x, 0), Units::new(width, y)),
    };
    Bounds::new(Anchor::Corner, corner + offset, size).ok()
}

/// Where to feel for a corner, just beyond one side of a box.
pub(super) struct Feeler {
    pub(super) side: Direction,
    /// It starts this far out past this end of that side,
    pub(super) start: (Direction, i64),
    /// and comes back along the side for this far.
    pub(super) length: i64,
}

impl Tick<'_> {
    /// What blocks the actor from every side.
    pub(super) fn walls(&self) -> Result<Filter, Error> {
        let groups = self.world.on_screen.settings(self.actor)?.blocked_by - Groups::PLANK;
        Ok(seen_by(&self.world.on_screen, self.actor, groups))
    }

    /// The face that `feeler` meets squarely, and how far from its start. It must start in the open.
    pub(super) fn feel(
        &self,
        bounds: Bounds,
        Feeler { side, start: (end, out), length }: Feeler,
        walls: Filter,
    ) -> Option<(i64, Collider)> {
        let tip = strip(strip(bounds, side, UNITS_PER_PIXEL)?, end, 2)?;
        let tip = shifted(tip, unit(end) * out)?;
        let hit = self.world.sweep(tip, unit(end) * -(length + 1), walls).ok()??;
        let gone = hit.free - tip.units(Anchor::Center);
        (hit.normal.dot(end.into()) >= ACROSS)
            .then_some((gone.x.abs() + gone.y.abs(), hit.collider))
    }

    /// Whether `bounds` can go all of `by`.
    pub(super) fn is_clear(&self, bounds: Option<Bounds>, by: Units, walls: Filter) -> bool {
        bounds.is_some_and(|bounds| self.world.sweep(bounds, by, walls) == Ok(None))
    }

    /// Shifts a level or upright dash aside, by the least that gets it past a corner in its way.
    pub(super) fn slip_past_corner(&mut self, by: Vec2) -> Result<(), Error> {
        let most = self.settings.dash.map_or(0, |dash| in_units(dash.nudge));
        let (side, ways) = match (by.x == 0.0, by.y == 0.0) {
            _ if most == 0 || self.state.stance != Stance::Dashing => return Ok(()),
            (false, true) => (side_of(by.x), [Direction::Up, Direction::Down]),
            (true, false) if by.y < 0.0 => (Direction::Up, [Direction::Right, Direction::Left]),
            (true, false) => (Direction::Down, [Direction::Right, Direction::Left]),
            _ => return Ok(()),
        };
        let (bounds, walls) = (self.report.moved.bounds, self.walls()?);
        let Some(hit) = self.world.sweep(bounds, by, walls)? else { return Ok(()) };
        let to_wall = hit.free - bounds.units(Anchor::Center);
        let at_wall = shifted(bounds, to_wall).filter(|_| hit.normal.dot(side.into()) < -ACROSS);
        let shift = |way: Direction| {
            let feeler = Feeler { side, start: (way, most - self.extent(way)), length: most };
            let length = most - self.feel(at_wall?, feeler, walls)?.0;
            let shift = unit(way) * length;
            let gets_past = self.is_clear(Some(bounds), shift, walls)
                && self.is_clear(shifted(bounds, shift), to_wall + unit(side), walls);
            gets_past.then_some((length, shift))
        };
        if let Some((_, shift)) = ways.into_iter().filter_map(shift).min_by_key(|it| it.0) {
            self.report.moved = self.world.move_by(shift)?;
        }
        Ok(())
    }

    /// The actor's size along `way`.
    pub(super) fn extent(&self, way: Direction) -> i64 {
        let size = self.report.moved.bounds.size_units();
        if unit(way).x == 0 { size.y } else { size.x }
    }
}
