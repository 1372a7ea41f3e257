//! One tick of the controller. [`Tick::run`] gives the order, and the steps are next door.

use super::settings::PlatformerSettings;
use super::state::{Held, Input, PlatformerReport, PlatformerState, Stance};
use crate::error::Error;
use crate::geometry::View;
use crate::groups::Groups;
use crate::handles::BodyId;
use crate::math::{Anchor, Bounds, Direction, Units, Vec2};
use crate::settings::{finite, velocity_in_range};
use crate::step::{Contacts, Move, Moved};
use crate::store::Filter;
use crate::world::World;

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
    pub(super) before: ActorBefore,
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
    pub(super) fn restore(self, world: &mut World, actor: BodyId) -> Result<(), Error> {
        world.set_fallback_nudge(actor, self.fallback_nudge)?;
        world.teleport(actor, Anchor::Feet, self.bounds.units(Anchor::Feet))?;
        if self.bounds.size_units() == self.standing_size {
            world.resize(actor, self.standing_size)?;
        } else {
            world.crouch(actor, self.bounds.size().y)?;
        }
        world.teleport(actor, Anchor::Corner, self.bounds.units(Anchor::Corner))
    }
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
        let standing_size = world.standing_size(actor)?;
        finite([("input.x", input.x), ("input.y", input.y), ("input.lean", input.lean)])?;
        velocity_in_range(state.velocity, "velocity")?;
        velocity_in_range(Vec2::new(state.drift, 0.0), "drift")?;
        if world.settings(actor)?.view != View::Side {
            return Err(Error::Invalid { argument: "actor", expected: "in side view" });
        }
        let (bounds, fallback_nudge) =
            (world.bounds(actor)?, world.set_fallback_nudge(actor, settings.nudge)?);
        let before = ActorBefore { bounds, standing_size, fallback_nudge };
        let carried = world.carried(actor)?;
        state.end_grace_if_displaced(bounds, carried.map_or(Units::ZERO, |it| it.by));
        let input = read(input, &mut state);
        // A lift, a teleport or an edit may have changed what it touches since the last tick.
        let report = PlatformerReport::quiet(world.move_by(actor, Vec2::ZERO)?, carried);
        let seconds = 1.0 / settings.ticks_per_second;
        Ok(Self { settings, state, world, actor, input, report, seconds, before })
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
            Stance::Climbing => self.climb()?,
            Stance::Dashing => self.state.velocity * self.seconds,
            _ => Vec2::new(self.run_sideways()?, self.fall()),
        };
        self.travel(by, contacts)?;

        self.leave_ladder();
        self.find_footing();
        self.hold_on_to_ladder();
        self.remember_surroundings(was_on_floor);
        self.state.timers.count_down();
        Ok((self.state, self.report))
    }

    /// Makes the tick's move, and takes away the speed that it could not use.
    fn travel(&mut self, by: Vec2, contacts: Option<&mut Contacts>) -> Result<(), Error> {
        let (settings, is_climbing) = (self.settings, self.state.stance == Stance::Climbing);
        let request = Move::by(by).dropping(is_climbing && by.y > 0.0 && self.can_climb_down());
        let (from, world, actor) = (self.report.moved.bounds, &mut *self.world, self.actor);
        self.report.moved = match (self.report.pushed, contacts) {
            (true, Some(list)) => {
                world.push_with_contacts(actor, request, settings.pushes, list)?
            }
            (true, None) => world.push(actor, request, settings.pushes)?,
            (false, Some(list)) => world.move_with_contacts(actor, request, list)?,
            (false, None) => world.move_by(actor, request)?,
        };
        let blocked = self.report.moved.blocked;
        if by.y < 0.0 && blocked.up() {
            self.report.bumped_head = !is_climbing;
            (self.state.velocity.y, self.state.rise) = (0.0, None);
        }
        if self.state.stance == Stance::Airborne && self.has_met_ramp(from, by) {
            self.state.velocity.y = 0.0;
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

    /// Whether a rising move has run into a floor that rises faster, which ends the rise. A plank
    /// that it has just come up through is not one.
    fn has_met_ramp(&self, from: Bounds, by: Vec2) -> bool {
        let Moved { bounds, floor, .. } = self.report.moved;
        let travel = bounds.units(Anchor::Corner) - from.units(Anchor::Corner);
        let was_lifted = (travel + Units::new(0, 1)).to_pixels().y < by.y;
        self.state.velocity.y < 0.0
            && floor.is_some_and(|floor| was_lifted || by.dot(floor.normal) <= 0.0)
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

/// What `actor` would meet of `groups`.
pub(super) fn seen_by(world: &World, actor: BodyId, groups: Groups) -> Filter {
    let height = world.height(actor).ok().flatten();
    height.into_iter().fold(Filter::new(groups).except(actor), Filter::height)
}
