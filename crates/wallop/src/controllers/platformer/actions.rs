//! What the buttons start: jumps, drops, dashes and crouching.

use super::state::{Jump, Rise, Stance};
use super::tick::{HELD, Tick};
use crate::error::Error;
use crate::groups::{Groups, Role};
use crate::height::Span;
use crate::math::{Direction, Units, Vec2, greater, lesser};

impl Tick<'_> {
    #[inline]
    pub(super) fn buffer_jump(&mut self) {
        let settings = self.settings;
        if self.input.jump_pressed {
            self.state.timers.waiting_jump = settings.ticks(settings.jump_buffer).saturating_add(1);
            self.state.waiting_lean = self.input.lean;
        }
    }

    #[inline]
    pub(super) fn jump(&mut self) -> Result<(), Error> {
        let settings = self.settings;
        self.buffer_jump();
        if self.state.timers.waiting_jump > 0
            && !self.drop_through_plank()?
            && let Some(jump) = self.possible_jump().filter(|_| settings.can_jump)
        {
            if jump == Jump::Stroke { self.stroke() } else { self.take_off(jump) }
        }
        if !self.input.jump {
            self.cut_jump_short();
        }
        Ok(())
    }

    /// Returns whether it got through: a solid under a part of its feet still holds it.
    fn drop_through_plank(&mut self) -> Result<bool, Error> {
        let wants_to = self.settings.drops_through_planks && self.input.y > HELD;
        let floor = self.report.moved.floor.filter(|_| wants_to && self.is_on_floor());
        let Some(plank) = floor.filter(|floor| floor.collider.role == Role::Plank) else {
            return Ok(false);
        };
        let drop = self.world.motion(Units::new(0, 1)).dropping(true);
        self.report.moved = self.world.push(drop, Groups::NONE, None)?;
        self.report.dropped = !self.report.moved.blocked.down();
        if self.report.dropped {
            // It keeps the speed at which it was sinking, or it would come out on top again.
            let state = &mut *self.state;
            let downhill = (state.velocity.x + state.drift) * plank.normal.x / -plank.normal.y;
            state.velocity.y = greater(downhill, 0.0) + greater(state.floor_velocity.y, 0.0);
            (state.timers.waiting_jump, state.timers.floor_grace) = (0, 0);
            self.find_footing();
        }
        Ok(self.report.dropped)
    }

    fn possible_jump(&self) -> Option<Jump> {
        let (state, sides) = (&*self.state, self.world.sides(&self.report.moved));
        let remembered = if state.wall_is_left { Direction::Left } else { Direction::Right };
        let mut walls = [remembered, remembered.opposite()].into_iter();
        let wall = walls
            .find(|&side| sides.contains(side))
            .or((state.timers.wall_grace > 0).then_some(remembered));
        if state.stance == Stance::Swimming {
            Some(self.jump_from_water())
        } else if self.is_on_floor() {
            Some(Jump::Floor)
        } else if state.stance.grips() {
            Some(self.jump_from_grip())
        } else if state.stance == Stance::Climbing {
            Some(Jump::Ladder)
        } else if state.timers.floor_grace > 0 || state.timers.launch_grace > 0 {
            Some(Jump::Coyote)
        } else if let Some(side) = wall.filter(|_| self.settings.wall_jump.is_some()) {
            Some(Jump::Wall(side))
        } else {
            (state.air_jumps_used < self.settings.air_jumps).then_some(Jump::Air)
        }
    }

    fn take_off(&mut self, jump: Jump) {
        let wall_velocity = self.wall_velocity();
        let (settings, state) = (self.settings, &mut *self.state);
        let (mut height, mut lift_speed) = (settings.jump_height, 0.0);
        state.lean = state.waiting_lean;
        if state.lean != 0.0 {
            (state.velocity.x, state.faces_left) =
                (state.lean * settings.lean_speed, state.lean < 0.0);
        }
        match (jump, settings.wall_jump) {
            (Jump::Floor | Jump::Coyote, _) if settings.keeps_lift_speed => {
                state.drift += state.floor_velocity.x;
                lift_speed = lesser(state.floor_velocity.y, 0.0);
            }
            (Jump::Air, _) => {
                (height, state.air_jumps_used) =
                    (settings.air_jump_height, state.air_jumps_used + 1)
            }
            (Jump::Wall(side), Some(wall_jump)) => {
                let away = if side == Direction::Left { 1.0 } else { -1.0 };
                (height, state.velocity.x, state.drift) =
                    (wall_jump.height, away * wall_jump.speed, 0.0);
                (state.faces_left, state.lean) = (away < 0.0, state.lean.abs() * away);
                state.timers.steering_lock = settings.ticks(wall_jump.lock_time);
            }
            _ => {}
        }
        if wall_velocity != Vec2::ZERO {
            (state.drift, lift_speed) = (wall_velocity.x, lesser(wall_velocity.y, 0.0));
        }
        let speed = lift_speed - settings.speed_to_rise(height);
        // A jump never slows one who is already rising faster, as from a spring.
        if speed < state.velocity.y {
            (state.velocity.y, state.rise) = (speed, Some(Rise { height, lift_speed }));
        }
        if state.stance == Stance::Climbing {
            state.timers.ladder_lock = settings.ticks(settings.time_to_apex);
        }
        state.stance = Stance::Airborne;
        let timers = &mut state.timers;
        (timers.waiting_jump, timers.floor_grace, timers.wall_grace, timers.dash) = (0, 0, 0, 0);
        timers.launch_grace = 0;
        if jump == Jump::Climb {
            self.spend_stamina(settings.wall_climb.unwrap_or_default().jump_cost);
        }
        self.report.jumped = Some(jump);
    }

    /// Only the jump's own speed is cut, so a hop from a lift looks like any other to the lift.
    fn cut_jump_short(&mut self) {
        let (settings, state) = (self.settings, &mut *self.state);
        let Some((rise, least)) = state.rise.take().zip(settings.min_jump_height) else { return };
        let speed = state.velocity.y - rise.lift_speed;
        let risen = rise.height - speed * speed / (2.0 * settings.gravity());
        // A little always remains, so that letting go bends the arc and does not break it.
        let remaining = greater(least - risen, least / 4.0);
        state.velocity.y =
            greater(state.velocity.y, rise.lift_speed - settings.speed_to_rise(remaining));
    }

    #[inline]
    pub(super) fn dash(&mut self) {
        let (settings, state) = (self.settings, &mut *self.state);
        let Some(dash) = settings.dash else { return };
        if !self.input.dash || state.timers.dash_cooldown > 0 || state.dashes_used >= dash.count {
            return;
        }
        let held = Vec2::new(self.input.x, self.input.y);
        let facing = Vec2::new(if state.faces_left { -1.0 } else { 1.0 }, 0.0);
        let heading = if held.length() > HELD { held / held.length() } else { facing };
        let ticks = settings.ticks(dash.time).max(1);
        state.velocity = heading * (dash.distance / (ticks as f32 * self.seconds));
        (state.timers.dash, state.timers.dash_cooldown) =
            (ticks, ticks.saturating_add(settings.ticks(dash.cooldown)));
        (state.stance, state.drift, state.rise) = (Stance::Dashing, 0.0, None);
        state.faces_left = heading.x < 0.0 || (heading.x == 0.0 && state.faces_left);
        (state.dashes_used, state.timers.launch_grace) = (state.dashes_used + 1, 0);
        self.report.dashed = true;
    }

    #[inline(always)]
    pub(super) fn crouch(&mut self) -> Result<(), Error> {
        let may_crouch = self.settings.crouch_height.is_some() || self.state.is_crouching();
        if may_crouch { self.crouch_or_stand() } else { Ok(()) }
    }

    #[inline(never)]
    fn crouch_or_stand(&mut self) -> Result<(), Error> {
        let size = self.report.moved.bounds.size_units();
        let is_busy = self.state.stance == Stance::Climbing || self.state.stance.outlasts_a_floor();
        let wants_to = self.input.y > HELD && self.is_on_floor() && !is_busy;
        self.state.standing_height = self.standing_height(size.y)?;
        let (has_changed, standing_height) =
            match (self.settings.crouch_height.filter(|_| wants_to), self.state.standing_height) {
                (Some(low), None) if !self.world.on_screen.is_round(self.actor)? => {
                    (self.world.on_screen.crouch(low)?, Some(size.y))
                }
                (None, Some(full)) => {
                    let size = self.world.size(Units::new(size.x, full));
                    (self.world.on_screen.resize(size)?, None)
                }
                _ => return Ok(()),
            };
        if has_changed {
            self.state.standing_height = standing_height;
            self.report.moved = self.world.move_by(Vec2::ZERO)?;
        }
        Ok(())
    }

    /// The full height of an actor that crouches, and is now `height` high.
    ///
    /// The actor knows best, since the game may have replaced the state or resized the actor. The
    /// state alone knows of a crouch that takes nothing off, and of one saved in format version 1.
    fn standing_height(&self, height: i64) -> Result<Option<i64>, Error> {
        let (low, remembered) = (self.settings.crouch_height, self.state.standing_height);
        let full = self.world.size(self.world.on_screen.standing_size(self.actor)?).y;
        if full != height {
            return Ok(Some(full));
        }
        let low = low.map(|low| Span::new(0.0, low)).transpose()?.map(|it| it.units()[1]);
        Ok(remembered.filter(|&full| low.is_none_or(|low| low.min(full) == height)))
    }
}
