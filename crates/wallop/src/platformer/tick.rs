//! One tick of the controller. [`Tick::run`] gives the order; the actions are next door.

use super::state::{Footing, Held};
use super::{Input, PlatformerReport, PlatformerSettings, PlatformerState, Stance, Traction};
use crate::math::{distance_to_units, to_pixels};
use crate::tuning::{approach, greater};
use crate::{Anchor, BodyId, Direction, Error, Filter, Groups, Move, Moved, ToUnits, Vec2, World};

pub(super) struct Tick<'a> {
    pub(super) settings: &'a PlatformerSettings,
    pub(super) state: PlatformerState,
    pub(super) world: &'a mut World,
    pub(super) actor: BodyId,
    pub(super) input: Input,
    pub(super) dash_pressed: bool,
    /// Its `moved` is where the actor stands until the tick's move is made.
    pub(super) report: PlatformerReport,
    pub(super) seconds: f32,
}

impl<'a> Tick<'a> {
    /// Refuses bad input before anything changes, and looks at where the actor stands.
    pub(super) fn begin(
        settings: &'a PlatformerSettings,
        mut state: PlatformerState,
        world: &'a mut World,
        actor: BodyId,
        input: Input,
    ) -> Result<Self, Error> {
        let seconds = 1.0 / settings.ticks_per_second;
        check(Vec2::new(input.x, input.y), "input")?;
        check(Vec2::new(input.lean, 0.0), "input")?;
        check(state.velocity * seconds, "velocity")?;
        check(Vec2::new(state.drift * seconds, 0.0), "drift")?;
        let gait = world.settings(actor)?;
        if gait.nudge != to_pixels(distance_to_units(settings.nudge, "nudge")?) {
            world.set_settings(actor, gait.nudge(settings.nudge))?;
        }
        let held = core::mem::replace(&mut state.held, Held { jump: input.jump, dash: input.dash });
        let [x, y, lean] = [input.x, input.y, input.lean].map(|axis| axis.clamp(-1.0, 1.0));
        let jump_pressed = input.jump_pressed || (input.jump && !held.jump);
        let input = if state.timers.stun > 0 {
            Input::default()
        } else {
            Input { x, y, lean, jump_pressed, ..input }
        };
        // A lift, a teleport or an edit may have changed what it touches since the last tick.
        let moved = world.move_by(actor, Vec2::ZERO)?;
        let report = PlatformerReport {
            moved,
            jumped: None,
            landed: None,
            bumped_head: false,
            dashed: false,
            dropped: false,
            pushed: false,
        };
        Ok(Self {
            settings,
            state,
            world,
            actor,
            input,
            dash_pressed: input.dash && !held.dash,
            report,
            seconds,
        })
    }

    pub(super) fn run(mut self) -> Result<(PlatformerState, PlatformerReport), Error> {
        self.find_footing();
        self.measure_floor_speed();
        self.grab_ladder();
        self.jump();
        self.dash();
        self.crouch()?;
        let by = match self.state.stance {
            Stance::Climbing => self.climb(),
            Stance::Dashing => self.state.velocity * self.seconds,
            _ => Vec2::new(self.run_sideways()?, self.fall()),
        };
        self.travel(by)?;
        self.state.timers.count_down();
        Ok((self.state, self.report))
    }

    pub(super) fn is_on_floor(&self) -> bool {
        self.report.moved.touching.floor() && self.state.velocity.y >= 0.0
    }

    /// Settles the stance by what the actor touches.
    fn find_footing(&mut self) {
        let (is_on_floor, state) = (self.is_on_floor(), &mut self.state);
        if state.stance == Stance::Dashing && state.timers.dash == 0 {
            let most = self.settings.air.top_speed;
            state.velocity =
                Vec2::new(state.velocity.x.clamp(-most, most), state.velocity.y.clamp(-most, most));
            state.stance = Stance::Airborne;
        }
        if is_on_floor && matches!(state.stance, Stance::Airborne | Stance::WallSliding) {
            (state.stance, self.report.landed) = (Stance::Grounded, Some(state.velocity.y));
        } else if !is_on_floor && state.stance == Stance::Grounded {
            state.stance = Stance::Airborne;
        }
        if state.stance == Stance::Grounded {
            (state.velocity.y, state.lean, state.dashes_used) = (0.0, 0.0, 0);
        }
        if is_on_floor {
            state.air_jumps_used = 0;
        }
    }

    fn traction(&self) -> Traction {
        let floor = self.report.moved.floor.filter(|_| self.is_on_floor());
        floor.map_or_else(Traction::default, |floor| self.settings.traction(floor.collider.groups))
    }

    /// A floor's speed is how far it has carried the actor since the last tick. One that was
    /// teleported has carried nobody.
    fn measure_floor_speed(&mut self) {
        if !self.is_on_floor() {
            return;
        }
        let carried = self.state.footing.and_then(|Footing { body, body_at, feet_at }| {
            let floor = self.world.bounds(body).ok()?.units(Anchor::Corner) - body_at;
            let feet = self.report.moved.bounds.units(Anchor::Feet) - feet_at;
            let shared = |floor: i64, feet: i64| to_pixels(feet.clamp(floor.min(0), floor.max(0)));
            Some(Vec2::new(shared(floor.x, feet.x), shared(floor.y, feet.y)))
        });
        self.state.floor_velocity =
            carried.unwrap_or_default() / self.seconds + Vec2::new(self.traction().belt, 0.0);
    }

    /// The way that it steers: by input, or else by the lean of its jump.
    pub(super) fn steering(&self) -> f32 {
        if self.input.x == 0.0 { self.state.lean } else { self.input.x }
    }

    fn run_sideways(&mut self) -> Result<f32, Error> {
        let (settings, traction) = (self.settings, self.traction());
        let is_grounded = self.state.stance == Stance::Grounded;
        let is_locked = self.state.timers.steering_lock > 0 && !is_grounded;
        if self.input.x != 0.0 && !is_locked {
            (self.state.faces_left, self.state.lean) = (self.input.x < 0.0, 0.0);
        }
        let (pace, grip) = if is_grounded {
            (settings.ground, traction.grip)
        } else {
            (settings.air, settings.air_control)
        };
        let top_speed = if self.state.is_crouching() && is_grounded {
            settings.crouch_speed
        } else {
            pace.top_speed
        };
        let goal = self.steering() * top_speed * traction.speed;
        self.report.pushed = is_grounded && self.leans_on_pushable(goal)?;

        let state = &mut self.state;
        let speeds_up =
            goal != 0.0 && (state.velocity.x * goal <= 0.0 || state.velocity.x.abs() < goal.abs());
        let rate = if is_locked {
            0.0
        } else if speeds_up {
            pace.acceleration
        } else {
            pace.friction
        };
        let mut own = approach(&mut state.velocity.x, goal, rate * grip, self.seconds);
        if self.report.pushed {
            state.velocity.x = state.velocity.x.clamp(-settings.push_speed, settings.push_speed);
            own = state.velocity.x * self.seconds;
        }
        let drag = if is_grounded { pace.friction * grip } else { settings.drift_drag };
        Ok(own + approach(&mut state.drift, 0.0, drag, self.seconds) + traction.belt * self.seconds)
    }

    fn leans_on_pushable(&self, heading: f32) -> Result<bool, Error> {
        let (side, Moved { bounds, touching, .. }) = (side_of(heading), self.report.moved);
        if heading == 0.0
            || self.settings.pushes == Groups::NONE
            || !touching.sides().contains(side)
        {
            return Ok(false);
        }
        self.world.overlaps(
            bounds.moved(side.unit()),
            Filter::new(self.settings.pushes).except(self.actor),
        )
    }

    fn fall(&mut self) -> f32 {
        let (settings, seconds) = (self.settings, self.seconds);
        let leans_on_wall = self.steering() != 0.0
            && self.report.moved.touching.sides().contains(side_of(self.steering()));
        let state = &mut self.state;
        if state.stance == Stance::Grounded {
            // Not kept: it only holds the feet down, and is the first bit of a fall off a ledge.
            return greater(settings.gravity() * seconds * seconds / 2.0, to_pixels(1));
        }
        state.stance = Stance::Airborne;
        if state.velocity.y < 0.0 {
            // It rests at the apex for what is left of that tick, so no tick rate misses the top.
            return approach(&mut state.velocity.y, 0.0, settings.gravity(), seconds);
        }
        state.jump_height = None;
        let mut top_speed = settings.max_fall_speed;
        if let Some(slide_speed) = settings.wall_slide_speed.filter(|_| leans_on_wall) {
            (state.stance, top_speed) = (Stance::WallSliding, slide_speed);
            state.velocity.y = state.velocity.y.clamp(0.0, slide_speed);
        }
        let fall = approach(
            &mut state.velocity.y,
            top_speed,
            settings.gravity() * settings.fall_gravity,
            seconds,
        );
        greater(fall, to_pixels(self.report.dropped.into()))
    }

    fn travel(&mut self, by: Vec2) -> Result<(), Error> {
        let (was_on_floor, was_rising) = (self.is_on_floor(), by.y < 0.0);
        let request = Move::by(by)
            .dropping(self.report.dropped || (self.state.stance == Stance::Climbing && by.y > 0.0));
        let moved = if self.report.pushed {
            self.world.push(self.actor, request, self.settings.pushes)?
        } else {
            self.world.move_by(self.actor, request)?
        };
        self.report.moved = moved;
        self.report.dropped &= !moved.touching.floor();
        self.report.bumped_head = was_rising && moved.blocked.up();

        // Stopped by something that it can push, it keeps the speed to do so.
        let keeps_pushing = was_on_floor && self.leans_on_pushable(by.x)?;
        let state = &mut self.state;
        if moved.blocked.up() {
            (state.velocity.y, state.jump_height) = (0.0, None);
        }
        for speed in [&mut state.velocity.x, &mut state.drift] {
            if moved.blocked.contains(side_of(*speed)) && !keeps_pushing {
                *speed = 0.0;
            }
        }
        if state.stance == Stance::Climbing && moved.blocked.down() && !self.can_climb_down() {
            self.state.stance = Stance::Grounded;
        }
        if self.state.stance != Stance::Dashing {
            self.find_footing();
        }
        self.remember_surroundings(was_on_floor);
        Ok(())
    }

    fn remember_surroundings(&mut self, was_on_floor: bool) {
        let (Moved { bounds, touching, floor, .. }, state) = (self.report.moved, &mut self.state);
        // One more than the ticks that it lasts, as this tick is still to be counted.
        let grace = self.settings.ticks(self.settings.coyote_time).saturating_add(1);
        let stood = was_on_floor || touching.floor();
        if stood
            && state.velocity.y >= 0.0
            && !self.report.dropped
            && state.stance != Stance::Climbing
        {
            state.timers.floor_grace = grace;
        }
        if touching.wall() && !touching.floor() {
            let sides = touching.sides();
            (state.timers.wall_grace, state.wall_is_left) =
                (grace, sides.left() && (state.faces_left || !sides.right()));
        }
        state.footing = floor.and_then(|floor| {
            let body = floor.collider.body()?;
            let body_at = self.world.bounds(body).ok()?.units(Anchor::Corner);
            Some(Footing { body, body_at, feet_at: bounds.units(Anchor::Feet) })
        });
    }
}

pub(super) fn side_of(x: f32) -> Direction {
    if x < 0.0 { Direction::Left } else { Direction::Right }
}

fn check(vector: impl ToUnits, argument: &'static str) -> Result<(), Error> {
    vector.checked(argument).map(drop)
}
