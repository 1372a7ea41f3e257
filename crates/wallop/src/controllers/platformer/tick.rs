//! One tick of the controller. [`Tick::run`] gives the order, and the steps are next door.

use super::Platformer;
use super::settings::PlatformerSettings;
use super::state::{Held, Input, Jump, PlatformerReport, PlatformerState, Stance};
use crate::controllers::upright::{Turnable, Upright};
use crate::error::Error;
use crate::geometry::View;
use crate::groups::Groups;
use crate::handles::BodyId;
use crate::math::{Anchor, Bounds, Direction, MAX_COORDINATE, Units, Vec2};
use crate::settings::{finite, velocity_in_range};
use crate::step::{Contacts, Moved};
use crate::store::Filter;
use crate::world::{ActorMut, World};

/// How far an axis must be held to count as up or down.
pub(super) const HELD: f32 = 0.5;

pub(super) struct Tick<'a> {
    pub(super) settings: &'a PlatformerSettings,
    pub(super) state: &'a mut PlatformerState,
    /// All of a tick is in its terms.
    pub(super) world: Upright<'a>,
    pub(super) actor: BodyId,
    /// Here `jump_pressed` and `dash` are true on the tick of a press, and only then.
    pub(super) input: Input,
    /// Its `moved` is where the actor stands until the tick's move is made.
    pub(super) report: &'a mut PlatformerReport,
    pub(super) seconds: f32,
}

/// All that a tick may change of its actor before its move can be refused.
#[derive(Clone, Copy)]
pub(super) struct ActorBefore {
    bounds: Bounds,
    standing_size: Units,
    fallback_nudge: f32,
}

impl ActorBefore {
    #[cold]
    pub(super) fn restore(self, world: &mut ActorMut) -> Result<(), Error> {
        world.set_fallback_nudge(self.fallback_nudge)?;
        let down = world.settings(world.id())?.down;
        let (old, new) = (self.bounds.upright(down), world.bounds(world.id())?.upright(down));
        let on_its_feet = Bounds::new(Anchor::Feet, old.units(Anchor::Feet), new.size_units())?;
        world.teleport(Anchor::Corner, on_its_feet.on_screen(down).units(Anchor::Corner))?;
        if self.bounds.size_units() == self.standing_size {
            world.resize(self.standing_size)?;
        } else {
            world.crouch(old.size().y)?;
        }
        world.teleport(Anchor::Corner, self.bounds.units(Anchor::Corner))
    }
}

impl Tick<'_> {
    /// Runs a tick of `legs`, with the game's `own_velocity` if it has taken over. A tick that fails
    /// changes nothing.
    ///
    /// It is inlined so that the report is made where the game reads it. Copying that took a fifth of a tick.
    #[inline(always)]
    pub(super) fn take(
        legs: &mut Platformer,
        mut world: ActorMut,
        (input, own_velocity): (Input, Option<Vec2>),
        contacts: Option<&mut Contacts>,
    ) -> Result<PlatformerReport, Error> {
        let (Platformer { settings, state }, actor) = (legs, world.id());
        let standing_size = world.standing_size(actor)?;
        check(&input, state)?;
        let (view, down) = world.settings(actor).map(|it| (it.view, it.down))?;
        if view != View::Side {
            return Err(Error::Invalid { argument: "actor", expected: "in side view" });
        }
        let (bounds, fallback_nudge) =
            (world.bounds(actor)?, world.set_fallback_nudge(settings.nudge)?);
        let before = ActorBefore { bounds, standing_size, fallback_nudge };
        let mut world = Upright { on_screen: world, down };
        let carried = world.carried(actor)?;
        // A lift, a teleport or an edit may have changed what it touches since the last tick.
        let mut report = PlatformerReport::quiet(world.move_by(Units::ZERO)?, carried);
        let seconds = 1.0 / settings.ticks_per_second;
        let mut tick = Tick { settings, state, world, actor, input, report: &mut report, seconds };
        tick.run_or_undo(&before, own_velocity, contacts)?;
        Ok(report)
    }

    #[inline(never)]
    fn run_or_undo(
        &mut self,
        before: &ActorBefore,
        own_velocity: Option<Vec2>,
        contacts: Option<&mut Contacts>,
    ) -> Result<(), Error> {
        let (old_state, down, state) = (*self.state, self.world.down, &mut *self.state);
        state.turn_to(down);
        state.velocity = state.velocity.upright(down);
        let carried = self.report.carried.as_ref().map_or(Units::ZERO, |it| it.by);
        state.end_grace_if_displaced(before.bounds.upright(down), carried);
        read(&mut self.input, state);
        let outcome = match own_velocity {
            Some(velocity) => self.run_own_move(velocity, contacts),
            None => self.run(contacts),
        };
        if let Err(error) = outcome {
            // Its move would leave the world, which shows only after it may have crouched.
            *self.state = old_state;
            return before.restore(&mut self.world.on_screen).and(Err(error));
        }
        self.end();
        Ok(())
    }

    #[inline(always)]
    pub(super) fn run(&mut self, contacts: Option<&mut Contacts>) -> Result<(), Error> {
        self.state.end_spent_dash(self.settings);
        self.state.end_own_move(self.settings);
        self.settle_stance();
        self.measure_floor_speed();
        if self.state.stance != Stance::Mantling {
            self.grab_ladder();
        }
        self.grip()?;
        self.find_water();
        self.jump()?;
        self.dash();
        self.crouch()?;

        let (was_on_floor, ramp) = (self.is_on_floor(), self.floor_normal());
        let by = match self.state.stance {
            Stance::Climbing => self.climb()?,
            Stance::Dashing => self.state.velocity * self.seconds,
            Stance::Swimming => self.swim()?,
            stance if stance.grips() => self.move_along_wall(),
            _ => Vec2::new(self.run_sideways()?, self.fall()),
        };
        self.slip_past_corner(by)?;
        self.travel(by, contacts)?;

        self.launch_off(ramp);
        self.leave_ladder();
        self.keep_grip()?;
        self.settle_stance();
        self.find_water();
        self.hold_on_to_ladder()?;
        self.remember_surroundings(was_on_floor);
        self.state.timers.count_down();
        Ok(())
    }

    /// Turns its results to be as they are on the screen.
    #[inline(always)]
    pub(super) fn end(&mut self) {
        let (state, report, down) = (&mut *self.state, &mut *self.report, self.world.down);
        if down != Direction::Down {
            state.velocity = state.velocity.on_screen(down);
            (report.moved, report.carried) =
                (report.moved.on_screen(down), report.carried.on_screen(down));
            if let Some(Jump::Wall(side)) = &mut report.jumped {
                *side = side.on_screen(down);
            }
        }
    }

    /// Finds its footing, and keeps a stance that a floor does not end.
    #[inline]
    pub(super) fn settle_stance(&mut self) {
        let stance = self.state.stance;
        self.find_footing();
        if stance.outlasts_a_floor() {
            self.state.stance = stance;
            self.state.is_aloft &= !stance.is_supported();
        }
    }

    /// Makes the tick's move, and takes away the speed that it could not use.
    #[inline(always)]
    pub(super) fn travel(
        &mut self,
        by: Vec2,
        contacts: Option<&mut Contacts>,
    ) -> Result<(), Error> {
        let (settings, is_climbing) = (self.settings, self.state.stance == Stance::Climbing);
        let request =
            self.world.motion(by).dropping(is_climbing && by.y > 0.0 && self.can_climb_down());
        let (from, pushes) = (
            self.report.moved.bounds,
            if self.report.pushed { settings.pushes } else { Groups::NONE },
        );
        self.report.moved = self.world.push(request, pushes, contacts)?;
        let blocked = self.report.moved.blocked;
        if by.y < 0.0 && blocked.up() {
            self.report.bumped_head = !is_climbing && !self.state.stance.is_supported();
            (self.state.velocity.y, self.state.rise) = (0.0, None);
        }
        if self.state.stance == Stance::Airborne && self.has_met_ramp(from, by) {
            self.state.velocity.y = 0.0;
        }
        // It needs its own speed to go on pushing, or, with no air control, to get over a wall.
        let keeps_speed = if self.is_on_floor() {
            self.leans_on_pushable(by.x)?
        } else {
            settings.air_control == 0.0 && !self.state.stance.outlasts_a_floor()
        };
        if blocked.contains(side_of(self.state.velocity.x)) && !keeps_speed {
            self.state.velocity.x = 0.0;
        }
        if blocked.contains(side_of(self.state.drift)) {
            self.state.drift = 0.0;
        }
        Ok(())
    }

    /// Whether a rising move has run into a floor that rises faster, which ends the rise. A plank
    /// that it has just come up through is not one.
    #[inline]
    fn has_met_ramp(&self, from: Bounds, by: Vec2) -> bool {
        let Moved { bounds, floor, .. } = &self.report.moved;
        let travel = bounds.units(Anchor::Corner) - from.units(Anchor::Corner);
        let was_lifted = (travel + Units::new(0, 1)).to_pixels().y < by.y;
        self.state.velocity.y < 0.0
            && floor.as_ref().is_some_and(|floor| was_lifted || by.dot(floor.normal) <= 0.0)
    }
}

/// Refuses bad input, and a state that the game has made bad.
#[inline(always)]
fn check(input: &Input, state: &PlatformerState) -> Result<(), Error> {
    let Vec2 { x, y } = state.velocity;
    let inputs = input.x + input.y + input.lean + state.stamina_used;
    if inputs.is_finite() & (x.abs() + y.abs() + state.drift.abs() < MAX_COORDINATE) {
        return Ok(());
    }
    finite([("input.x", input.x), ("input.y", input.y), ("input.lean", input.lean)])?;
    velocity_in_range(state.velocity, "velocity")?;
    finite([("stamina_used", state.stamina_used)])?;
    velocity_in_range(Vec2::new(state.drift, 0.0), "drift").map(drop)
}

/// Turns held buttons into presses, and lets nothing through to one who is stunned.
#[inline(always)]
fn read(input: &mut Input, state: &mut PlatformerState) {
    let held = core::mem::replace(&mut state.held, Held { jump: input.jump, dash: input.dash });
    if state.timers.stun > 0 {
        *input = Input::default();
        return;
    }
    let Vec2 { x, y } = Vec2::new(input.x, input.y).upright(state.down());
    [input.x, input.y, input.lean] = [x, y, input.lean].map(|axis| axis.clamp(-1.0, 1.0));
    input.jump_pressed |= input.jump && !held.jump;
    input.dash &= !held.dash;
}

pub(super) fn side_of(x: f32) -> Direction {
    if x < 0.0 { Direction::Left } else { Direction::Right }
}

/// What `actor` would meet of `groups`.
pub(super) fn seen_by(world: &World, actor: BodyId, groups: Groups) -> Filter {
    let height = world.height(actor).ok().flatten();
    height.into_iter().fold(Filter::new(groups).except(actor), Filter::height)
}
