//! What the buttons start: jumps, dashes, crouching and climbing.

use super::tick::Tick;
use super::{Jump, Stance};
use crate::math::{distance_to_units, to_pixels};
use crate::tuning::{greater, lesser};
use crate::{Anchor, Bounds, Direction, Error, Filter, Role, Units, Vec2};

/// How far an axis must be held to count as up or down.
const HELD: f32 = 0.5;

impl Tick<'_> {
    pub(super) fn jump(&mut self) {
        let settings = self.settings;
        if self.input.jump_pressed {
            self.state.timers.waiting_jump = settings.ticks(settings.jump_buffer).saturating_add(1);
            self.state.waiting_lean = self.input.lean;
        }
        if self.state.timers.waiting_jump > 0 {
            if settings.drops_through_planks && self.input.y > HELD && self.is_on_plank() {
                self.report.dropped = true;
                (
                    self.state.stance,
                    self.state.timers.waiting_jump,
                    self.state.timers.floor_grace,
                ) = (Stance::Airborne, 0, 0);
            } else if let Some(jump) = self.possible_jump().filter(|_| settings.can_jump) {
                self.take_off(jump);
            }
        }
        if !self.input.jump
            && let (Some(full), Some(least)) =
                (self.state.jump_height.take(), settings.min_jump_height)
        {
            let speed = self.state.velocity.y;
            let risen = full - speed * speed / (2.0 * settings.gravity());
            // A little always remains, so that letting go bends the arc and does not break it.
            let remaining = greater(least - risen, least / 4.0);
            self.state.velocity.y = greater(speed, -settings.speed_to_rise(remaining));
        }
    }

    fn is_on_plank(&self) -> bool {
        self.is_on_floor()
            && self.report.moved.floor.is_some_and(|floor| floor.collider.role == Role::Plank)
    }

    fn possible_jump(&self) -> Option<Jump> {
        let (state, sides) = (&self.state, self.report.moved.touching.sides());
        let remembered = if state.wall_is_left { Direction::Left } else { Direction::Right };
        let mut walls = [remembered, remembered.opposite()].into_iter();
        let wall = walls
            .find(|&side| sides.contains(side))
            .or((state.timers.wall_grace > 0).then_some(remembered));
        if self.is_on_floor() {
            Some(Jump::Floor)
        } else if state.stance == Stance::Climbing {
            Some(Jump::Ladder)
        } else if state.timers.floor_grace > 0 {
            Some(Jump::Coyote)
        } else if let Some(side) = wall.filter(|_| self.settings.wall_jump.is_some()) {
            Some(Jump::Wall(side))
        } else {
            (state.air_jumps_used < self.settings.air_jumps).then_some(Jump::Air)
        }
    }

    fn take_off(&mut self, jump: Jump) {
        let (settings, state) = (self.settings, &mut self.state);
        let (mut height, mut boost) = (settings.jump_height, 0.0);
        state.lean = state.waiting_lean;
        if state.lean != 0.0 {
            (state.velocity.x, state.faces_left) =
                (state.lean * settings.lean_speed, state.lean < 0.0);
        }
        match (jump, settings.wall_jump) {
            (Jump::Floor | Jump::Coyote, _) if settings.keeps_lift_speed => {
                state.drift += state.floor_velocity.x;
                boost = lesser(state.floor_velocity.y, 0.0);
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
        state.velocity.y = boost - settings.speed_to_rise(height);
        state.jump_height = Some(state.velocity.y * state.velocity.y / (2.0 * settings.gravity()));
        state.stance = Stance::Airborne;
        let timers = &mut state.timers;
        (timers.waiting_jump, timers.floor_grace, timers.wall_grace, timers.dash) = (0, 0, 0, 0);
        self.report.jumped = Some(jump);
    }

    pub(super) fn dash(&mut self) {
        let (settings, state) = (self.settings, &mut self.state);
        let Some(dash) = settings.dash else { return };
        if !self.dash_pressed || state.timers.dash_cooldown > 0 || state.dashes_used >= dash.count {
            return;
        }
        let held = Vec2::new(self.input.x, self.input.y);
        let facing = Vec2::new(if state.faces_left { -1.0 } else { 1.0 }, 0.0);
        let heading = if held.length() > HELD { held / held.length() } else { facing };
        let ticks = settings.ticks(dash.time).max(1);
        state.velocity = heading * (dash.distance / (ticks as f32 * self.seconds));
        (state.timers.dash, state.timers.dash_cooldown) =
            (ticks, ticks.saturating_add(settings.ticks(dash.cooldown)));
        (state.stance, state.drift, state.jump_height) = (Stance::Dashing, 0.0, None);
        state.faces_left = heading.x < 0.0 || (heading.x == 0.0 && state.faces_left);
        state.dashes_used += 1;
        self.report.dashed = true;
    }

    pub(super) fn crouch(&mut self) -> Result<(), Error> {
        let size = self.report.moved.bounds.size_units();
        let wants_to =
            self.input.y > HELD && self.is_on_floor() && self.state.stance != Stance::Climbing;
        let (height, standing_height) =
            match (self.settings.crouch_height.filter(|_| wants_to), self.state.standing_height) {
                (Some(low), None) => {
                    (distance_to_units(low, "crouch_height")?.min(size.y), Some(size.y))
                }
                (None, Some(full)) => (full, None),
                _ => return Ok(()),
            };
        if self.world.resize(self.actor, Units::new(size.x, height))? {
            self.state.standing_height = standing_height;
            self.report.moved = self.world.move_by(self.actor, Vec2::ZERO)?;
        }
        Ok(())
    }

    /// Whether a ladder crosses the middle of the actor, with its feet `lower` units further down.
    fn is_at_ladder(&self, lower: i64) -> bool {
        self.world
            .overlaps(self.spine(lower), Filter::new(self.settings.ladders).except(self.actor))
            == Ok(true)
    }

    /// The middle half of the actor's width.
    fn spine(&self, lower: i64) -> Bounds {
        let bounds = self.report.moved.bounds;
        let inset = bounds.size_units().x / 4;
        Bounds {
            min: bounds.min + Units::new(inset, 0),
            max: bounds.max + Units::new(-inset, lower),
        }
    }

    /// On a floor that takes a plank with more ladder under it.
    pub(super) fn can_climb_down(&self) -> bool {
        let Some(floor) = self.report.moved.floor else { return true };
        let spine = self.spine(1);
        let under_feet = Bounds { min: Units::new(spine.min.x, spine.max.y - 1), ..spine };
        floor.collider.role == Role::Plank
            && self.world.overlaps(under_feet, self.settings.ladders) == Ok(true)
    }

    pub(super) fn grab_ladder(&mut self) {
        let (y, stance) = (self.input.y, self.state.stance);
        if stance == Stance::Climbing {
            if !self.is_at_ladder((y > HELD).into()) {
                let stance = if self.report.moved.touching.floor() {
                    Stance::Grounded
                } else {
                    Stance::Airborne
                };
                (self.state.stance, self.state.velocity.y) = (stance, 0.0);
            }
            return;
        }
        // Not while it rises, or a jump off a ladder would grab it again at once.
        let is_free_to = stance != Stance::Dashing && self.state.velocity.y >= 0.0;
        let reaches = (y < -HELD && self.is_at_ladder(0))
            || (y > HELD && self.is_at_ladder(1) && self.can_climb_down());
        if is_free_to && reaches {
            let state = &mut self.state;
            (state.stance, state.velocity, state.drift, state.lean) =
                (Stance::Climbing, Vec2::ZERO, 0.0, 0.0);
            (state.air_jumps_used, state.dashes_used, state.timers.floor_grace) = (0, 0, 0);
        }
    }

    pub(super) fn climb(&mut self) -> Vec2 {
        let (speed, bounds) = (self.settings.climb_speed, self.report.moved.bounds);
        self.state.velocity = Vec2::new(self.input.x, self.input.y) * speed;
        let mut by = self.state.velocity * self.seconds;
        let (feet, most) = (bounds.units(Anchor::Feet), speed * self.seconds);
        let (mut to_top, mut to_middle) = (0, None::<i64>);
        self.world.scene.search(&self.spine(1), Filter::new(self.settings.ladders), |ladder| {
            let ladder = ladder.shape.bounds;
            to_top = to_top.min(ladder.min.y - feet.y);
            if ladder.size_units().x <= 2 * bounds.size_units().x {
                let offset = ladder.units(Anchor::Feet).x - feet.x;
                to_middle = to_middle.into_iter().chain([offset]).min_by_key(|&it| (it.abs(), it));
            }
        });
        // It stops with its feet on the top, and lines up with a narrow ladder to fit through its hatch.
        by.y = greater(by.y, to_pixels(to_top));
        if self.input.x == 0.0 && self.input.y != 0.0 {
            by.x = to_pixels(to_middle.unwrap_or(0)).clamp(-most, most);
        }
        by
    }
}
