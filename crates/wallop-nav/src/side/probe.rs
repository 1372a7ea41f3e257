//! A copy of the world with one character in it, on which every move is tried first.

use alloc::vec::Vec;

use wallop::{
    Anchor, Body, BodyId, Bounds, Collider, Contacts, Error, Event, Figure, Filter, Groups, Input,
    Platformer, PlatformerState, Role, Shape, Stance, Units, View, World,
};

use super::agent::Agent;
use super::frame::Frame;
use super::steering::{self, Gait, Grip, Grips};
use crate::aabb::{Aabb, to_pixels};

/// All that decides what a character does next. All of it is in its [`Frame`], its velocity too.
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
    /// From the screen's terms. It knows nothing of what it touches.
    #[inline]
    pub(crate) fn of(bounds: Bounds, mut state: PlatformerState, frame: Frame) -> Self {
        let body = frame.enter(Aabb::from(bounds));
        state.velocity = frame.enter(state.velocity);
        Self { feet: body.feet(), height: body.size().y, state, floor: Groups::NONE, wall: 0 }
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

/// What a character is on the screen, given its box in its own frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    pub(crate) frame: Frame,
    is_round: bool,
}

impl Outline {
    pub(crate) fn shape(self, body: Aabb) -> Result<Shape, Error> {
        let bounds = self.frame.leave(body).bounds();
        match self.is_round {
            true => Shape::circle(bounds.units(Anchor::Center), bounds.size().x / 2.0),
            false => Shape::rect(bounds),
        }
    }
}

/// All but its `agent` and its `world` is in the agent's [`Frame`].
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
    controller: Platformer,
    contacts: Contacts,
}

impl Probe {
    /// The error names what makes no sense in `agent`.
    pub(crate) fn new(source: &World, agent: &Agent) -> Result<Self, Error> {
        if agent.actor.view != View::Side {
            return Err(Error::Invalid { argument: "actor", expected: "in side view" });
        }
        // Past this a flight would be too many ticks to hold.
        if agent.controller.ticks_per_second > 1000.0 {
            return Err(Error::Invalid { argument: "ticks_per_second", expected: "at most 1,000" });
        }
        let size = Bounds::new(Anchor::Corner, Units::ZERO, agent.size)?.size_units();
        if size.x == 0 || size.y == 0 {
            return Err(Error::NoArea { argument: "size" });
        } else if agent.is_round && size.x != size.y {
            return Err(Error::Invalid { argument: "size", expected: "square, for a round agent" });
        }
        let (controller, mut world) = (Platformer::new(agent.controller.clone())?, source.clone());
        let mut extent = Aabb::EMPTY;
        for body in source.bodies() {
            let it = source.collider(body)?;
            if it.role != Role::Actor {
                extent = extent.union(source.bounds(body)?.into());
            }
            if it.role == Role::Actor
                || it.groups.intersects(agent.moving)
                || !it.groups.intersects(agent.scenery())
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
        let brakes = floors.iter().map(|&floor| grips.of(&agent.controller, floor).brake());
        let weakest_brake = brakes.filter(|&it| it > 0.0).fold(f32::MAX, libm::fminf);

        let (actor, frame) = (world.add(body(agent, Units::ZERO))?, agent.frame());
        let bounds = world.bounds(actor)?;
        Ok(Self {
            actor,
            pose: Pose::of(bounds, PlatformerState::default(), frame),
            has_deadly_blockers: floors.iter().any(|it| it.intersects(agent.deadly)),
            agent: agent.clone(),
            contacts: Contacts::new(),
            ticks: 0,
            travelled: Aabb::EMPTY,
            size: frame.size(bounds.size_units()),
            world,
            extent: frame.enter(extent),
            grips,
            weakest_brake,
            controller,
        })
    }

    pub(crate) fn grip(&mut self, floor: Groups) -> Grip {
        self.grips.of(&self.agent.controller, floor)
    }

    /// The groups that its box cannot overlap.
    pub(crate) fn solids(&self) -> Groups {
        self.agent.actor.blocked_by - Groups::PLANK
    }

    pub(crate) fn outline(&self) -> Outline {
        Outline { frame: self.agent.frame(), is_round: self.agent.is_round }
    }

    pub(crate) fn on_screen(&self, area: Aabb) -> Bounds {
        self.agent.frame().leave(area).bounds()
    }

    pub(crate) fn overlaps(&self, area: Aabb, groups: Groups) -> bool {
        let filter = Filter::new(groups).except(self.actor);
        self.world.overlaps(self.on_screen(area), filter) == Ok(true)
    }

    /// Whether it would overlap any of `groups`, upright and with its feet at `feet`.
    pub(crate) fn would_overlap(&self, feet: Units, groups: Groups) -> bool {
        let shape = self.outline().shape(Aabb::standing(feet, self.size));
        let filter = Filter::new(groups).except(self.actor);
        shape.and_then(|it| self.world.overlaps(&it, filter)) == Ok(true)
    }

    /// Visits the figures of all that blocks it in `area`.
    pub(crate) fn blockers(&self, area: Aabb, mut visit: impl FnMut(&Collider, Figure)) {
        let (frame, groups) = (self.agent.frame(), self.agent.actor.blocked_by);
        let draw = |it: &Collider, figure| visit(it, frame.enter(figure));
        self.world.figures(self.on_screen(area), groups, draw).expect("the box has been clamped");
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
        (self.pose, self.controller.state) = (*pose, pose.state);
        self.controller.state.velocity = self.agent.frame().leave(pose.state.velocity);
        if !is_put {
            self.controller.state.velocity.x = f32::NAN;
        }
    }

    fn place_actor(&mut self, pose: &Pose) -> Result<(), Error> {
        let (frame, width) = (self.agent.frame(), self.size.x);
        let corner = |height| frame.leave(Aabb::standing(pose.feet, Units::new(width, height))).min;
        if pose.height == frame.size(self.world.bounds(self.actor)?.size_units()).y {
            return self.world.teleport(self.actor, Anchor::Corner, corner(pose.height));
        }
        // There may be no room to stand up where it is, or where it goes.
        let fresh = self.world.add(body(&self.agent, corner(self.size.y)))?;
        self.world.remove(core::mem::replace(&mut self.actor, fresh))?;
        if pose.height < self.size.y {
            self.world.crouch(fresh, to_pixels(pose.height))?;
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
        let (world, actor, frame) = (&mut self.world, self.actor, self.agent.frame());
        let input = frame.leave(input);
        let report = match self.has_deadly_blockers {
            true => self.controller.update_with_contacts(world, actor, input, &mut self.contacts),
            false => self.controller.update(world, actor, input),
        };
        let Ok(wallop::PlatformerReport { moved, .. }) = report else { return false };
        let [left, right] = frame.sides().map(|it| moved.touching.sides().contains(it));
        self.pose = Pose {
            floor: moved.floor.map_or(Groups::NONE, |it| it.collider.groups),
            wall: if left { -1 } else { i8::from(right) },
            ..Pose::of(moved.bounds, self.controller.state, frame)
        };
        self.travelled = self.travelled.union(Aabb::point(self.pose.feet));
        let contacts = self.has_deadly_blockers.then_some(&mut self.contacts);
        let is_lost = self.pose.feet.y - self.size.y > self.extent.max.y;
        !(is_killed(world, actor, self.agent.deadly, contacts) || is_lost || moved.stuck)
    }

    /// The input that takes it toward `to` and stops it there, by a brake of at most `brake`.
    pub(crate) fn steer(&mut self, to: Units, gait: Gait, brake: f32) -> Input {
        if gait == Gait::Climb {
            return steering::climb(&self.agent.controller, to - self.pose.feet);
        }
        let (mut grip, controller) = (self.grip(self.pose.floor), &self.agent.controller);
        if gait == Gait::Crawl || self.pose.height < self.size.y {
            grip.top_speed *= controller.crouch_speed / controller.ground.top_speed;
        }
        let x = steering::run(controller, &self.pose.state, grip, brake, to.x - self.pose.feet.x);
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
        let (frame, way) = (self.agent.frame(), Units::new(to.x - self.pose.feet.x, 1));
        let moved = self.world.move_by(self.actor, frame.leave(way));
        let is_killed = is_killed(&mut self.world, self.actor, self.agent.deadly, None);
        !is_killed && moved.is_ok_and(|it| frame.enter(Aabb::from(it.bounds)).feet() == to)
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

/// Upright, with its top left corner on the screen at `corner`.
fn body(agent: &Agent, corner: Units) -> Body {
    let body = match agent.is_round {
        true => Body::round_actor(Units::ZERO, agent.size.x / 2.0),
        false => Body::actor([0.0, 0.0, agent.size.x, agent.size.y]),
    };
    body.at(Anchor::Corner, corner).groups(Groups::NONE).settings(agent.actor.senses(agent.deadly))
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
