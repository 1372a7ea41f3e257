//! A copy of the world with one character in it, on which every move is tried first.

use alloc::vec::Vec;

use wallop::{
    ActorSettings, Anchor, Body, BodyId, Contacts, Error, Event, Groups, Input, Platformer,
    PlatformerState, Role, Stance, Units, View, World,
};

use super::agent::Agent;
use super::steering::{self, Gait, Grip, Grips};
use crate::aabb::Aabb;

/// All that decides what a character does next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub(crate) feet: Units,
    pub(crate) height: i64,
    pub(crate) state: PlatformerState,
    /// The groups of the floor that it touches.
    pub(crate) floor: Groups,
    /// The side on which it touches a wall: -1, 1, or 0 for neither.
    pub(crate) wall: i8,
}

impl Pose {
    /// That of a character in the game's own world.
    pub(crate) fn of(world: &World, actor: BodyId, legs: &Platformer) -> Result<Self, Error> {
        let bounds = world.bounds(actor)?;
        let (feet, height) = (bounds.units(Anchor::Feet), bounds.size_units().y);
        Ok(Self { feet, height, state: legs.state, floor: Groups::NONE, wall: 0 })
    }

    pub(crate) fn is_grounded(&self) -> bool {
        self.state.stance == Stance::Grounded
    }

    pub(crate) fn is_climbing(&self) -> bool {
        self.state.stance == Stance::Climbing
    }

    /// Whether it has hung on a wall or floated since `before`, and would stay so.
    pub(crate) fn is_stalled(&self, before: &Self) -> bool {
        matches!(self.state.stance, Stance::Hanging | Stance::WallClimbing | Stance::Swimming)
            && (self.feet, self.state.stance) == (before.feet, before.state.stance)
    }

    pub(crate) fn has_footing(&self) -> bool {
        self.is_grounded() || self.is_climbing()
    }
}

/// How a try at reaching a point on foot ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    Arrived,
    /// It has come to rest against something.
    Blocked,
    /// It lost its footing, or died.
    Failed,
}

#[derive(Clone, Debug)]
pub(crate) struct Probe {
    pub(crate) agent: Agent,
    pub(crate) size: Units,
    pub(crate) world: World,
    /// Round the scenery. What falls past its bottom is lost.
    pub(crate) extent: Aabb,
    pub(crate) pose: Pose,
    /// How many ticks it has played, which is the measure of all work.
    pub(crate) ticks: u64,
    /// Round each place that its feet have been, since this was last emptied.
    pub(crate) travelled: Aabb,
    pub(crate) grips: Grips,
    /// The weakest brake on any floor in the world.
    weakest_brake: f32,
    has_deadly_blockers: bool,
    actor: BodyId,
    legs: Platformer,
    contacts: Contacts,
}

impl Probe {
    /// The error names what makes no sense in `agent`.
    pub(crate) fn new(source: &World, agent: &Agent) -> Result<Self, Error> {
        if agent.actor.view != View::Side {
            return Err(Error::Invalid { argument: "actor", expected: "in side view" });
        } else if agent.actor.down != wallop::Direction::Down {
            return Err(Error::Invalid {
                argument: "down",
                expected: "down the screen, for a graph",
            });
        }
        // Past this a flight would be too many ticks to hold.
        if agent.legs.ticks_per_second > 1000.0 {
            return Err(Error::Invalid { argument: "ticks_per_second", expected: "at most 1,000" });
        }
        let size = wallop::Bounds::new(Anchor::Corner, Units::ZERO, agent.size)?.size_units();
        if size.x == 0 || size.y == 0 {
            return Err(Error::NoArea { argument: "size" });
        }
        let (legs, mut world) = (Platformer::new(agent.legs.clone())?, source.clone());
        let mut extent = Aabb::EMPTY;
        let water = agent.legs.swim.map_or(Groups::NONE, |it| it.water);
        let matters = agent.actor.blocked_by | agent.deadly | agent.legs.ladders | water;
        for body in source.bodies() {
            let it = source.collider(body)?;
            if it.role != Role::Actor {
                extent = extent.union(source.bounds(body)?.into());
            }
            if it.role == Role::Actor
                || it.groups.intersects(agent.moving)
                || !it.groups.intersects(matters)
            {
                world.remove(body)?;
            }
        }
        let extent = extent.union(Aabb::of_world(&world));

        let (mut floors, mut grips) = (Vec::new(), Grips::default());
        world.bounds_in(extent.bounds(), agent.actor.blocked_by, |it, _| {
            if !floors.contains(&it.groups) {
                floors.push(it.groups);
            }
        })?;
        let brakes = floors.iter().map(|&floor| grips.of(&agent.legs, floor).brake());
        let weakest_brake = brakes.filter(|&it| it > 0.0).fold(f32::MAX, libm::fminf);

        let state = PlatformerState::default();
        Ok(Self {
            actor: world.add(body(agent, Units::ZERO, size))?,
            pose: Pose { feet: Units::ZERO, height: size.y, state, floor: Groups::NONE, wall: 0 },
            has_deadly_blockers: floors.iter().any(|it| it.intersects(agent.deadly)),
            agent: agent.clone(),
            contacts: Contacts::new(),
            ticks: 0,
            travelled: Aabb::EMPTY,
            size,
            world,
            extent,
            grips,
            weakest_brake,
            legs,
        })
    }

    pub(crate) fn grip(&mut self, floor: Groups) -> Grip {
        self.grips.of(&self.agent.legs, floor)
    }

    /// The groups that its box cannot overlap.
    pub(crate) fn solids(&self) -> Groups {
        self.agent.actor.blocked_by - Groups::PLANK
    }

    pub(crate) fn overlaps(&self, area: Aabb, groups: Groups) -> bool {
        let filter = wallop::Filter::new(groups).except(self.actor);
        self.world.overlaps(area.bounds(), filter) == Ok(true)
    }

    /// Upright and at rest, with its feet at `feet`.
    pub(crate) fn at_rest(&self, feet: Units) -> Pose {
        let state = PlatformerState::default();
        Pose { feet, height: self.size.y, state, floor: Groups::NONE, wall: 0 }
    }

    /// Only a pose that is outside the coordinates is refused, and it then dies on its next tick.
    pub(crate) fn put(&mut self, pose: &Pose) {
        let is_put = self.place_actor(pose).is_ok();
        while self.world.next_event().is_some() {}
        (self.pose, self.legs.state) = (*pose, pose.state);
        if !is_put {
            self.legs.state.velocity.x = f32::NAN;
        }
    }

    fn place_actor(&mut self, pose: &Pose) -> Result<(), Error> {
        if pose.height == self.world.bounds(self.actor)?.size_units().y {
            return self.world.teleport(self.actor, Anchor::Feet, pose.feet);
        }
        // There may be no room to stand up where it is, or where it goes.
        let fresh = self.world.add(body(&self.agent, pose.feet, self.size))?;
        self.world.remove(core::mem::replace(&mut self.actor, fresh))?;
        if pose.height < self.size.y {
            self.world.crouch(fresh, crate::aabb::to_pixels(pose.height))?;
        }
        Ok(())
    }

    /// Like [`put`](Self::put), for a pose from the game's world: finds what it stands on here.
    pub(crate) fn take_over(&mut self, pose: &Pose) {
        self.put(pose);
        let moved = self.world.preview_move(self.actor, Units::ZERO, &mut self.contacts);
        let floor = moved.ok().and_then(|it| it.floor);
        self.pose.floor = floor.map_or(Groups::NONE, |it| it.collider.groups);
        // A new controller does not know yet that it stands.
        if floor.is_some() && pose.state.stance == Stance::Airborne && pose.state.velocity.y >= 0.0
        {
            self.pose.state.stance = Stance::Grounded;
        }
    }

    /// Plays one tick, and returns whether the character lives.
    pub(crate) fn tick(&mut self, input: Input) -> bool {
        self.ticks += 1;
        let (world, actor) = (&mut self.world, self.actor);
        let report = match self.has_deadly_blockers {
            true => self.legs.update_with_contacts(world, actor, input, &mut self.contacts),
            false => self.legs.update(world, actor, input),
        };
        let Ok(wallop::PlatformerReport { moved, .. }) = report else { return false };
        let sides = moved.touching.sides();
        self.pose = Pose {
            feet: moved.bounds.units(Anchor::Feet),
            height: moved.bounds.size_units().y,
            state: self.legs.state,
            floor: moved.floor.map_or(Groups::NONE, |it| it.collider.groups),
            wall: if sides.left() { -1 } else { i8::from(sides.right()) },
        };
        self.travelled = self.travelled.union(Aabb::point(self.pose.feet));
        let contacts = self.has_deadly_blockers.then_some(&mut self.contacts);
        let is_lost = self.pose.feet.y - self.size.y > self.extent.max.y;
        !(is_killed(world, actor, self.agent.deadly, contacts) || is_lost || moved.stuck)
    }

    /// The input that takes it toward `to` and stops it there, by a brake of at most `brake`.
    pub(crate) fn steer(&mut self, to: Units, gait: Gait, brake: f32) -> Input {
        if gait == Gait::Climb {
            return steering::climb(&self.agent.legs, to - self.pose.feet);
        }
        let (mut grip, legs) = (self.grip(self.pose.floor), &self.agent.legs);
        if gait == Gait::Crawl || self.pose.height < self.size.y {
            grip.top_speed *= legs.crouch_speed / legs.ground.top_speed;
        }
        let x = steering::run(legs, &self.pose.state, grip, brake, to.x - self.pose.feet.x);
        let x = if x.is_finite() { x.clamp(-1.0, 1.0) } else { 0.0 };
        // Adding zero turns -0 into 0.
        Input::default().x(x + 0.0).y(if gait == Gait::Crawl { 1.0 } else { 0.0 })
    }

    /// Whether it stays where it is, given no more input than a belt takes.
    pub(crate) fn is_still(&mut self) -> bool {
        let (state, belt) = (self.pose.state, self.grip(self.pose.floor).belt);
        let speed = state.velocity.x + state.drift + belt;
        self.pose.is_climbing() || speed.abs() < if belt == 0.0 { 1e-6 } else { 0.01 }
    }

    /// Steers until it rests at `to`. On a floor only `to.x` counts.
    pub(crate) fn go_to(&mut self, to: Units, gait: Gait) -> Arrival {
        let is_climb = gait == Gait::Climb;
        let mut ticks_unmoved = 0;
        for _ in 0..self.agent.ticks(5.0).max(30) {
            let feet = self.pose.feet;
            if feet.x == to.x && (!is_climb || feet.y == to.y) && self.is_still() {
                return Arrival::Arrived;
            }
            let input = self.steer(to, gait, self.weakest_brake);
            let lives = self.tick(input);
            if !lives || !(if is_climb { self.pose.is_climbing() } else { self.pose.is_grounded() })
            {
                return Arrival::Failed;
            }
            ticks_unmoved = if self.pose.feet == feet { ticks_unmoved + 1 } else { 0 };
            let is_at_wall =
                i64::from(self.pose.wall) == (to.x - feet.x).signum() && to.x != feet.x;
            if ticks_unmoved >= if is_at_wall || is_climb { 1 } else { 8 } {
                return Arrival::Blocked;
            }
        }
        Arrival::Failed
    }

    /// Whether steering would take it to `to`, which is close by. It is left in any pose.
    pub(crate) fn can_steer_to(&mut self, to: Units, gait: Gait) -> bool {
        if gait != Gait::Walk {
            return self.go_to(to, gait) == Arrival::Arrived && self.pose.feet == to;
        }
        // Where a walk leads does not depend on its speed, so one move tells.
        let moved = self.world.move_by(self.actor, Units::new(to.x - self.pose.feet.x, 1));
        let is_killed = is_killed(&mut self.world, self.actor, self.agent.deadly, None);
        !is_killed && moved.is_ok_and(|it| it.bounds.units(Anchor::Feet) == to)
    }

    /// Stops after a landing, and returns whether it lives and still has its footing.
    pub(crate) fn brake(&mut self) -> bool {
        for _ in 0..self.agent.ticks(10.0).max(30) {
            if self.is_still() {
                return true;
            }
            let input = self.steer(self.pose.feet, Gait::Walk, f32::MAX);
            if !self.tick(input) || !self.pose.is_grounded() {
                break;
            }
        }
        false
    }
}

fn body(agent: &Agent, feet: Units, size: Units) -> Body {
    let settings: ActorSettings = agent.actor.senses(agent.deadly);
    let upright = Aabb::standing(Units::new(size.x / 2, size.y), size).bounds();
    Body::actor(upright).at(Anchor::Feet, feet).groups(Groups::NONE).settings(settings)
}

/// Takes the world's events, and tells whether the last tick has killed `actor`, which must sense
/// `deadly`. `contacts` are those of its move, if any blocker may be deadly.
pub(crate) fn is_killed(
    world: &mut World,
    actor: BodyId,
    deadly: Groups,
    contacts: Option<&mut Contacts>,
) -> bool {
    let mut is_killed = false;
    while let Some(event) = world.next_event() {
        is_killed |= matches!(event, Event::Enter(it) if it.actor == actor);
    }
    let has_any = |all: &Contacts| all.iter().any(|it| it.collider.groups.intersects(deadly));
    is_killed
        || contacts.is_some_and(|contacts| {
            has_any(contacts) || (world.touching(actor, contacts).is_ok() && has_any(contacts))
        })
}
