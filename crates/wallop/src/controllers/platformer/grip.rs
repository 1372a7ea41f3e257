//! Holding on to a wall: climbing it, hanging from its ledge, and pulling up over the top.

use super::corners::{Feeler, in_units, shifted, unit};
use super::footing::common;
use super::state::{Jump, Stance};
use super::tick::{HELD, Tick, seen_by, side_of};
use crate::error::Error;
use crate::math::{Direction, UNITS_PER_PIXEL, Units, Vec2, greater};
use crate::store::Collider;

impl Tick<'_> {
    fn facing(&self) -> Direction {
        if self.state.faces_left { Direction::Left } else { Direction::Right }
    }

    /// Takes hold of a wall or a ledge, keeps hold, or lets go.
    #[inline(always)]
    pub(super) fn grip(&mut self) -> Result<(), Error> {
        let can_grip = self.settings.ledge_grab.is_some() || self.settings.wall_climb.is_some();
        if can_grip || self.state.stance.grips() { self.grip_or_let_go() } else { Ok(()) }
    }

    fn grip_or_let_go(&mut self) -> Result<(), Error> {
        let stance = self.state.stance;
        if self.is_on_floor() {
            self.state.stamina_used = 0.0;
        }
        if stance == Stance::Mantling {
            // The wall may have gone while it was still rising.
            if self.state.mantle_left.y == 0 || self.touches(self.facing()) {
                return Ok(());
            }
        } else if matches!(stance, Stance::Climbing | Stance::Dashing) {
            return Ok(());
        } else if self.state.timers.grip_lock == 0 {
            let steers =
                self.input.x != 0.0 && !stance.grips() && self.state.timers.steering_lock == 0;
            let side = if steers { side_of(self.input.x) } else { self.facing() };
            if self.climb_wall(side)? || self.hang(side)? {
                return Ok(());
            }
        }
        if stance.grips() {
            self.let_go();
        }
        Ok(())
    }

    fn touches(&self, side: Direction) -> bool {
        self.world.sides(&self.report.moved).contains(side)
    }

    fn take_hold(&mut self, stance: Stance, side: Direction) {
        let state = &mut *self.state;
        (state.stance, state.faces_left) = (stance, side == Direction::Left);
        (state.velocity, state.drift, state.lean, state.rise) = (Vec2::ZERO, 0.0, 0.0, None);
    }

    fn let_go(&mut self) {
        (self.state.stance, self.state.velocity) = (Stance::Airborne, Vec2::ZERO);
        self.find_footing();
    }

    /// The wall on `side`, if it can be climbed.
    fn wall(&self, side: Direction) -> Option<Collider> {
        let walls = seen_by(&self.world.on_screen, self.actor, self.settings.wall_climb?.walls);
        Some(self.world.sweep(self.report.moved.bounds, unit(side), walls).ok()??.collider)
    }

    /// Returns whether it holds the wall.
    fn climb_wall(&mut self, side: Direction) -> Result<bool, Error> {
        let Some(climb) = self.settings.wall_climb.filter(|_| self.input.grab) else {
            return Ok(false);
        };
        let is_rising = self.state.velocity.y < 0.0 && !self.state.stance.grips();
        let stays_on_floor = self.is_on_floor() && self.input.y >= -HELD;
        let is_tired = climb.stamina.is_some_and(|stamina| self.state.stamina_used >= stamina);
        if is_rising
            || stays_on_floor
            || is_tired
            || !self.touches(side)
            || self.wall(side).is_none()
        {
            return Ok(false);
        }
        self.take_hold(Stance::WallClimbing, side);
        self.state.velocity.y = self.input.y * climb.speed;
        self.spend_stamina(self.seconds * greater(-self.input.y, climb.hold_cost));
        let (step, height) =
            (in_units(-self.state.velocity.y * self.seconds), self.extent(Direction::Up));
        if step > 0
            && let Some((top, _)) = self.ledge(side, height - step - 1, height)?
        {
            self.begin_mantle(side, height - top)?;
        }
        Ok(true)
    }

    pub(super) fn spend_stamina(&mut self, seconds: f32) {
        if self.settings.wall_climb.is_some_and(|climb| climb.stamina.is_some()) {
            self.state.stamina_used += seconds;
        }
    }

    /// The top of the wall on `side`, if that is between two distances below the actor's head.
    fn ledge(&self, side: Direction, from: i64, to: i64) -> Result<Option<(i64, Collider)>, Error> {
        let feeler = Feeler { side, start: (Direction::Up, -from), length: to - from };
        let found = self.feel(self.report.moved.bounds, feeler, self.walls()?);
        Ok(found.map(|(distance, ledge)| (from + distance, ledge)))
    }

    /// Returns whether it holds a ledge. It hangs with its head level with the top.
    fn hang(&mut self, side: Direction) -> Result<bool, Error> {
        let (settings, input) = (self.settings, self.input);
        let Some(grab) = settings.ledge_grab else { return Ok(false) };
        let is_hanging = self.state.stance == Stance::Hanging;
        let reaches_for_it = input.grab || input.x * unit(side).x as f32 > 0.0;
        if input.y > HELD && is_hanging {
            // For as long as it takes to fall out of reach.
            let time = libm::sqrtf(2.0 * grab.reach / (settings.gravity() * settings.fall_gravity));
            self.state.timers.grip_lock = settings.ticks(time).saturating_add(2);
        }
        let is_falling = self.state.velocity.y >= 0.0 && !self.is_on_floor();
        if input.y > HELD || !is_falling || !(is_hanging || reaches_for_it) {
            return Ok(false);
        }
        // It looks as far down as it will fall in this tick, so no speed carries it past.
        let fall = in_units(self.state.velocity.y * self.seconds) + UNITS_PER_PIXEL;
        let ledge = self.ledge(side, -in_units(grab.reach), fall)?;
        let Some((top, _)) = ledge.filter(|it| it.1.groups.intersects(grab.ledges)) else {
            return Ok(false);
        };
        if top != 0 {
            let (to_ledge, floors) = (Units::new(0, top), self.walls()?.planks_from_above());
            if !self.is_clear(Some(self.report.moved.bounds), to_ledge, floors) {
                return Ok(false);
            }
            self.report.moved = self.world.move_by(to_ledge)?;
        }
        if !self.touches(side) {
            self.report.moved = self.world.move_by(unit(side) * UNITS_PER_PIXEL)?;
        }
        self.take_hold(Stance::Hanging, side);
        (self.state.air_jumps_used, self.state.dashes_used) = (0, 0);
        if input.y < -HELD {
            self.begin_mantle(side, self.extent(Direction::Up))?;
        }
        Ok(true)
    }

    /// Starts to go up by `rise` and then half its width onto the top, if there is room.
    fn begin_mantle(&mut self, side: Direction, rise: i64) -> Result<(), Error> {
        let (bounds, walls, up) = (self.report.moved.bounds, self.walls()?, Units::new(0, -rise));
        let has_room = self.is_clear(Some(bounds), up, walls)
            && self.is_clear(shifted(bounds, up), unit(side) * UNITS_PER_PIXEL, walls);
        if has_room {
            self.take_hold(Stance::Mantling, side);
            self.state.mantle_left = Units::new((self.extent(side) + 1) / 2, rise);
        }
        Ok(())
    }

    /// The tick's motion of one who grips. It presses on the wall, so as to follow one that leans.
    pub(super) fn move_along_wall(&mut self) -> Vec2 {
        let (settings, toward) = (self.settings, unit(self.facing()).x);
        if self.state.stance != Stance::Mantling {
            let by = self.state.velocity.y * self.seconds;
            let press = if self.state.stance == Stance::Hanging { 0.0 } else { by.abs() };
            return Vec2::new(toward as f32 * press, by);
        }
        let climb_speed = settings.wall_climb.unwrap_or_default().speed;
        let speed = settings.ledge_grab.map_or(climb_speed, |grab| grab.mantle_speed);
        let (step, left) = (in_units(speed * self.seconds).max(1), &mut self.state.mantle_left);
        let rise = left.y.min(step);
        let forward = if rise == 0 { left.x.min(step) } else { 0 };
        *left -= Units::new(forward, rise);
        Units::new(toward * (forward + rise), -rise).to_pixels()
    }

    /// After the move: ends a mantle that is over or has met a ceiling, and holds on for the shift.
    pub(super) fn keep_grip(&mut self) -> Result<(), Error> {
        // A wall that moves away is touched only now, and is gone again by the next tick.
        if matches!(self.state.stance, Stance::Airborne | Stance::WallSliding)
            && !self.is_on_floor()
        {
            self.grip()?;
        }
        let (side, state) = (self.facing(), &*self.state);
        let is_over = match state.stance {
            Stance::Mantling => state.mantle_left == Units::ZERO || self.report.moved.blocked.up(),
            Stance::WallClimbing => self.is_on_floor(),
            Stance::Hanging => false,
            _ => return Ok(()),
        };
        if is_over {
            self.let_go();
            return Ok(());
        }
        // Level with the top it touches the wall only at a corner, so it feels a little lower too.
        let (bounds, walls) = (self.report.moved.bounds, self.walls()?);
        let feel = |lower| {
            self.world.sweep(shifted(bounds, Units::new(0, lower))?, unit(side), walls).ok()?
        };
        let hit = feel(0).or_else(|| feel(1));
        self.report.gripped = hit.map(|hit| hit.collider);
        self.state.floor_velocity = self.carried_velocity();
        if let Some(wall) = self.report.gripped {
            self.world.hold_on(&wall)?;
        }
        Ok(())
    }

    fn carried_velocity(&self) -> Vec2 {
        self.report.carried.map_or(Vec2::ZERO, |it| it.by.to_pixels() / self.seconds)
    }

    /// The speed that a jump keeps of the wall that it holds. As on a floor, one jolt counts for nothing.
    pub(super) fn wall_velocity(&self) -> Vec2 {
        let (now, before) = (self.carried_velocity(), self.state.floor_velocity);
        let keeps_it = self.state.stance.grips() && self.settings.keeps_lift_speed;
        if keeps_it { common(now, before) } else { Vec2::ZERO }
    }

    /// The jump of one who grips: away from the wall if it steers that way and can, or else up.
    pub(super) fn jump_from_grip(&self) -> Jump {
        let steers_away = self.input.x * (unit(self.facing()).x as f32) < 0.0;
        match self.state.stance {
            _ if steers_away && self.settings.wall_jump.is_some() => Jump::Wall(self.facing()),
            Stance::WallClimbing => Jump::Climb,
            _ => Jump::Ledge,
        }
    }
}
