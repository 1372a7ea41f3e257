//! One tick of the controller. [`Tick::run`] gives the order, and the steps are next door.

use super::state::Held;
use super::{Input, PlatformerReport, PlatformerSettings, PlatformerState, Stance};
use crate::math::{distance_to_units, to_pixels};
use crate::tuning::{finite, velocity_in_range};
use crate::{BodyId, Contacts, Direction, Error, Move, Vec2, View, World};

/// How far an axis must be held to count as up or down.
pub(super) const HELD: f32 = 0.5;

pub(super) struct Tick<'a> {
    pub(super) settings: &'a PlatformerSettings,
    pub(super) state: PlatformerState,
    pub(super) world: &'a mut World,
    pub(super) actor: BodyId,
    /// Here `jump_pressed` and `dash` are true on the tick of a press, and only then.
    pub(super) input: Input,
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
        finite([("input.x", input.x), ("input.y", input.y), ("input.lean", input.lean)])?;
        velocity_in_range(state.velocity, "velocity")?;
        velocity_in_range(Vec2::new(state.drift, 0.0), "drift")?;
        let gait = world.settings(actor)?;
        if gait.view != View::Side {
            return Err(Error::Invalid { argument: "actor", expected: "in side view" });
        }
        if gait.nudge != to_pixels(distance_to_units(settings.nudge, "nudge")?) {
            world.set_settings(actor, gait.nudge(settings.nudge))?;
        }
        let input = read(input, &mut state);
        // A lift, a teleport or an edit may have changed what it touches since the last tick.
        let report = PlatformerReport::quiet(world.move_by(actor, Vec2::ZERO)?);
        let seconds = 1.0 / settings.ticks_per_second;
        Ok(Self { settings, state, world, actor, input, report, seconds })
    }

    pub(super) fn run(
        mut self,
        contacts: Option<&mut Contacts>,
    ) -> Result<(PlatformerState, PlatformerReport), Error> {
        self.state.end_spent_dash(self.settings);
        self.find_footing();
        self.measure_floor_speed();
        self.grab_ladder();
        self.jump()?;
        self.dash();
        self.crouch()?;

        let was_on_floor = self.is_on_floor();
        let by = match self.state.stance {
            Stance::Climbing => self.climb(),
            Stance::Dashing => self.state.velocity * self.seconds,
            _ => Vec2::new(self.run_sideways()?, self.fall()),
        };
        self.travel(by, contacts)?;

        self.leave_ladder();
        self.find_footing();
        self.remember_surroundings(was_on_floor);
        self.state.timers.count_down();
        Ok((self.state, self.report))
    }

    /// Makes the tick's move, and takes away the speed that it could not use.
    fn travel(&mut self, by: Vec2, contacts: Option<&mut Contacts>) -> Result<(), Error> {
        let (settings, is_climbing) = (self.settings, self.state.stance == Stance::Climbing);
        let request = Move::by(by).dropping(is_climbing && by.y > 0.0 && self.can_climb_down());
        if self.report.pushed {
            self.world.shove_aside(self.actor, request, settings.pushes)?;
        }
        self.report.moved = match contacts {
            Some(contacts) => self.world.move_with_contacts(self.actor, request, contacts)?,
            None => self.world.move_by(self.actor, request)?,
        };
        let blocked = self.report.moved.blocked;
        if by.y < 0.0 && blocked.up() {
            self.report.bumped_head = !is_climbing;
            (self.state.velocity.y, self.state.rise) = (0.0, None);
        }
        // It needs its own speed to go on pushing, or, with no air control, to get over a wall.
        let keeps_speed = if self.is_on_floor() {
            self.leans_on_pushable(by.x)?
        } else {
            settings.air_control == 0.0
        };
        if blocked.contains(side_of(self.state.velocity.x)) && !keeps_speed {
            self.state.velocity.x = 0.0;
        }
        if blocked.contains(side_of(self.state.drift)) {
            self.state.drift = 0.0;
        }
        Ok(())
    }
}

/// Turns held buttons into presses, and lets nothing through to one who is stunned.
fn read(input: Input, state: &mut PlatformerState) -> Input {
    let held = core::mem::replace(&mut state.held, Held { jump: input.jump, dash: input.dash });
    if state.timers.stun > 0 {
        return Input::default();
    }
    let [x, y, lean] = [input.x, input.y, input.lean].map(|axis| axis.clamp(-1.0, 1.0));
    let jump_pressed = input.jump_pressed || (input.jump && !held.jump);
    Input { x, y, lean, jump: input.jump, jump_pressed, dash: input.dash && !held.dash }
}

pub(super) fn side_of(x: f32) -> Direction {
    if x < 0.0 { Direction::Left } else { Direction::Right }
}
