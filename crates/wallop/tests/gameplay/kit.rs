//! A hero to play with, and things to build levels from.

use wallop::{
    ActorSettings, Anchor, Body, BodyId, Crush, Event, Groups, Input, Jump, Platformer,
    PlatformerReport, PlatformerSettings, Rect, Shape, Vec2, World,
};

pub(crate) const RATES: [f32; 3] = [30.0, 60.0, 144.0];

#[track_caller]
pub(crate) fn assert_near(found: f32, expected: f32, within: f32) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}

pub(crate) fn block(x: f32, y: f32, w: f32, h: f32) -> Body {
    Body::solid(Rect::new(x, y, w, h))
}

pub(crate) fn plank(x: f32, y: f32, w: f32) -> Body {
    Body::plank(Rect::new(x, y, w, 4.0))
}

pub(crate) fn ground() -> Body {
    block(-5000.0, 0.0, 10_000.0, 16.0)
}

pub(crate) fn ladder(x: f32, top: f32, bottom: f32) -> Body {
    Body::trigger(Rect::new(x - 8.0, top, 16.0, bottom - top)).groups(Groups::LADDER)
}

pub(crate) fn line(points: &[[f32; 2]]) -> Shape {
    Shape::chain(points.iter().copied()).unwrap()
}

/// An actor with its feet at `feet`.
pub(crate) fn actor(feet: [f32; 2], [w, h]: [f32; 2]) -> Body {
    Body::actor(Rect::new(0.0, 0.0, w, h)).at(Anchor::Feet, feet)
}

pub(crate) fn world_of(bodies: impl IntoIterator<Item = Body>) -> World {
    let mut world = World::new();
    bodies.into_iter().for_each(|body| _ = world.add(body).unwrap());
    world
}

pub(crate) fn feet(world: &World, body: BodyId) -> Vec2 {
    world.bounds(body).unwrap().feet()
}

pub(crate) fn events(world: &mut World) -> Vec<Event> {
    std::iter::from_fn(|| world.next_event()).collect()
}

pub(crate) fn crushes(world: &mut World) -> Vec<Crush> {
    let crush = |event| if let Event::Crush(crush) = event { Some(crush) } else { None };
    events(world).into_iter().filter_map(crush).collect()
}

/// An actor that all others block.
pub(crate) fn firm(feet: [f32; 2], size: [f32; 2]) -> Body {
    let blocked_by = Groups::SOLID | Groups::PLANK | Groups::ACTOR;
    actor(feet, size).settings(ActorSettings::default().blocked_by(blocked_by))
}

pub(crate) fn usual() -> PlatformerSettings {
    PlatformerSettings::default()
}

pub(crate) fn idle() -> Input {
    Input::default()
}

pub(crate) fn jump() -> Input {
    idle().jump(true)
}

pub(crate) fn right() -> Input {
    idle().x(1.0)
}

pub(crate) fn up() -> Input {
    idle().y(-1.0)
}

pub(crate) fn down() -> Input {
    idle().y(1.0)
}

pub(crate) fn landings(reports: &[PlatformerReport]) -> usize {
    reports.iter().filter(|report| report.landed.is_some()).count()
}

pub(crate) fn jumps(reports: &[PlatformerReport]) -> Vec<Jump> {
    reports.iter().filter_map(|report| report.jumped).collect()
}

/// The greatest height that the feet reached.
pub(crate) fn apex(reports: &[PlatformerReport]) -> f32 {
    reports.iter().map(|it| -it.moved.bounds.feet().y).max_by(f32::total_cmp).unwrap()
}

/// A hero of 12 by 16, who starts with its feet at the origin.
#[derive(Clone)]
pub(crate) struct Game {
    pub(crate) world: World,
    pub(crate) hero: BodyId,
    pub(crate) legs: Platformer,
}

impl Game {
    pub(crate) fn new(settings: PlatformerSettings, level: impl IntoIterator<Item = Body>) -> Self {
        let mut world = world_of(level);
        let hero = world.add(actor([0.0, 0.0], [12.0, 16.0])).unwrap();
        Self { world, hero, legs: Platformer::new(settings).unwrap() }
    }

    pub(crate) fn on_ground(settings: PlatformerSettings) -> Self {
        Self::new(settings, [ground()])
    }

    pub(crate) fn at(mut self, feet: [f32; 2]) -> Self {
        self.world.teleport(self.hero, Anchor::Feet, feet).unwrap();
        self
    }

    pub(crate) fn feet(&self) -> Vec2 {
        feet(&self.world, self.hero)
    }

    pub(crate) fn tick(&mut self, input: Input) -> PlatformerReport {
        self.legs.update(&mut self.world, self.hero, input).unwrap()
    }

    pub(crate) fn hold(&mut self, input: Input, ticks: usize) -> Vec<PlatformerReport> {
        (0..ticks).map(|_| self.tick(input)).collect()
    }

    pub(crate) fn hold_for(&mut self, input: Input, seconds: f32) -> Vec<PlatformerReport> {
        self.hold(input, (seconds * self.legs.settings().ticks_per_second).round() as usize)
    }

    /// Returns how many ticks it took.
    #[track_caller]
    pub(crate) fn until(&mut self, input: Input, done: fn(&PlatformerReport) -> bool) -> usize {
        (1..2000).find(|_| done(&self.tick(input))).expect("it never happened")
    }

    /// How far it goes in one more tick, in pixels a second.
    pub(crate) fn speed(&mut self, input: Input) -> Vec2 {
        let before = self.feet();
        (self.tick(input).moved.bounds.feet() - before) * self.legs.settings().ticks_per_second
    }
}
