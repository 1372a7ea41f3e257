//! Inputs that bring a character to rest on one exact unit, on a floor or a ladder.

use alloc::vec::Vec;

use wallop::{
    ActorSettings, Anchor, Body, Error, Groups, Input, Pace, Platformer, PlatformerSettings,
    PlatformerState, Units, World,
};

use crate::aabb::to_pixels;

/// An axis that is held, but moves nothing.
const BARELY: f32 = 1e-9;

/// The share of its brakes that a character counts on. The rest makes up for rounding.
const BRAKING_SHARE: f32 = 0.9;

/// How a character runs on one kind of floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grip {
    pub(crate) top_speed: f32,
    pub(crate) acceleration: f32,
    pub(crate) friction: f32,
    pub(crate) belt: f32,
}

impl Grip {
    /// The settings do not give their surfaces back, so this runs on a floor in `groups` to see.
    fn measure(settings: &PlatformerSettings, groups: Groups) -> Result<Self, Error> {
        let mut world = World::new();
        world.add(Body::solid([-1e5, 1.0, 2e5, 1.0]).groups(groups))?;
        let on_it = ActorSettings::default().blocked_by(groups);
        let actor = world.add(Body::actor([0.0, 0.0, 1.0, 1.0]).settings(on_it))?;
        // The speed and the way after one tick of a second, from rest.
        let mut run = |top_speed: f32, rate: f32, x: f32| {
            let pace = Pace::new(top_speed, rate, rate);
            let mut controller =
                Platformer::new(settings.clone().ticks_per_second(1.0).ground(pace))?;
            world.teleport(actor, Anchor::Corner, Units::ZERO)?;
            let moved = controller.update(&mut world, actor, Input::default().x(x))?.moved;
            Ok::<_, Error>((controller.state.velocity.x, moved.bounds.corner().x))
        };
        let (belt, grip) = (run(1.0, 1.0, 0.0)?.1, run(1e6, 1.0, 1.0)?.0);
        let (speed, pace) = (run(1.0, 1e6, 1.0)?.0, settings.ground);
        Ok(Self {
            top_speed: pace.top_speed * speed,
            acceleration: pace.acceleration * grip,
            friction: pace.friction * grip,
            belt,
        })
    }

    /// Whether it stops much sooner by steering back than by letting go.
    fn brakes_by_reversing(&self) -> bool {
        self.acceleration > 2.0 * self.friction
    }

    pub(crate) fn brake(&self) -> f32 {
        if self.brakes_by_reversing() { self.acceleration } else { self.friction }
    }
}

/// Whether a character goes along a floor upright or with down held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gait {
    Walk,
    Crawl,
    Climb,
}

/// The grips that have been measured, by the groups of the floor.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grips(Vec<(Groups, Grip)>);

impl Grips {
    pub(crate) fn of(&mut self, settings: &PlatformerSettings, floor: Groups) -> Grip {
        if let Some(&(_, grip)) = self.0.iter().find(|it| it.0 == floor) {
            return grip;
        }
        let Pace { top_speed, acceleration, friction, .. } = settings.ground;
        let plain = Grip { top_speed, acceleration, friction, belt: 0.0 };
        let grip = match floor {
            Groups::NONE => plain,
            // Only a belt that throws it out of the world at once is refused.
            _ => Grip::measure(settings, floor).unwrap_or(Grip { belt: f32::MAX, ..plain }),
        };
        self.0.push((floor, grip));
        grip
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Grip> {
        self.0.iter().map(|it| it.1)
    }
}

/// The axis that takes a runner `way` units along its floor, as fast as `brake` can stop it there.
pub(crate) fn run(
    settings: &PlatformerSettings,
    state: &PlatformerState,
    grip: Grip,
    brake: f32,
    way: i64,
) -> f32 {
    let (tick, carried) = (1.0 / settings.ticks_per_second, grip.belt + state.drift);
    let heading = if way < 0 { -1.0 } else { 1.0 };
    let (distance, speed) = (to_pixels(way.abs()), (state.velocity.x + carried) * heading);
    let brake = BRAKING_SHARE * libm::fminf(brake, grip.brake());
    let step = brake * tick;

    // The speed g from which it can just stop, after this tick. If that is a gain, the tick covers
    // at most g·tick, and g·tick + g²/2b = distance. If it is a loss, (speed - g)²/2b comes on top.
    let mut wanted = libm::sqrtf(step * step + 2.0 * brake * distance) - step;
    if wanted < speed {
        let (excess, room) = (speed - step, 4.0 * brake * distance - 2.0 * speed * speed);
        let root = libm::sqrtf(excess * excess + room);
        wanted = if excess + root > 0.0 { (excess + root) / 2.0 } else { 0.0 };
    }
    if speed < 0.0 {
        wanted = 0.0;
    }
    let own = wanted * heading - carried;
    if grip.brakes_by_reversing() && (state.velocity.x - own) * state.velocity.x > 0.0 {
        return -BARELY.copysign(state.velocity.x);
    }
    if grip.top_speed > 0.0 { own / grip.top_speed } else { 0.0 }
}

/// The input that takes a climber by `way`.
pub(crate) fn climb(settings: &PlatformerSettings, way: Units) -> Input {
    let reach = settings.climb_speed / settings.ticks_per_second;
    let axis = |way| if way == 0 { 0.0 } else { (to_pixels(way) / reach).clamp(-1.0, 1.0) };
    // With no sideways input at all, the controller would line it up with the ladder.
    let x = if way.x == 0 && way.y != 0 { BARELY } else { axis(way.x) };
    Input::default().x(x).y(axis(way.y))
}
