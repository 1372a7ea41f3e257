//! Characters that run and jump through real levels, with their triggers and events.

mod rapier;

use std::hint::black_box;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use wallop::{Anchor, Body, BodyId, Groups, Input, Platformer, Rect, Vec2, World};
use wallop_import::{Level, Loader};

use crate::race::{Contender, Outcome, race};

const SIZE: Vec2 = Vec2::new(12.0, 16.0);
/// One grounded tick in this many starts a jump.
const TICKS_PER_JUMP: u32 = 40;
const TICKS_PER_ROUND: usize = 30;
const CHECKED_TICKS: usize = 600;

const OWN_MAPS: [&str; 6] = [
    "crates/wallop-cli/levels/hills.tmx",
    "crates/wallop-cli/levels/keep.tmx",
    "crates/wallop-cli/levels/mine.tmx",
    "crates/wallop-cli/levels/tour.tmx",
    "examples/maps/garden.ldtk",
    "examples/maps/hills.tmx",
];

/// What the game needs to know after a character's tick.
#[derive(Clone, Copy, Default)]
struct Footing {
    feet: Vec2,
    is_on_floor: bool,
    is_at_wall: bool,
}

trait Controller {
    const NAME: &'static str;

    /// One tick of character `index`, which runs left for -1 and right for 1.
    fn update(&mut self, index: usize, heading: f32, starts_jump: bool) -> Footing;

    fn teleport(&mut self, index: usize, feet: Vec2);

    /// How many times a character has entered or left a trigger.
    fn crossings(&self) -> usize;
}

/// A level, and a free place for each character's feet.
pub(crate) struct Course {
    name: String,
    level: Level,
    starts: Vec<Vec2>,
}

impl Course {
    /// Each level in `maps`, or with none the arcade's and the examples'.
    pub(crate) fn all(maps: &[PathBuf], scale: usize) -> Result<Vec<Self>, String> {
        let own = OWN_MAPS.map(|map| Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(map));
        let mut courses = Vec::new();
        for path in if maps.is_empty() { &own } else { maps } {
            let project = Loader::new().open(path).map_err(|error| error.to_string())?;
            for index in 0..project.levels().len() {
                let level = project.load_at(index).map_err(|error| error.to_string())?;
                let no_room = || format!("{} has no floor to stand on", path.display());
                courses.push(Self::new(level, 200 * scale).ok_or_else(no_room)?);
            }
        }
        Ok(courses)
    }

    /// They start a little above floors.
    fn new(level: Level, count: usize) -> Option<Self> {
        let (world, area, mut random) =
            (level.to_world(), level.bounds().rect(), Rng::with_seed(2));
        let start = |_| {
            let at = Vec2::new(area.x + random.f32() * area.w, area.y + random.f32() * area.h);
            let room = Rect::centered(at, SIZE + Vec2::new(2.0, 2.0));
            let fall = world.sweep(room, [0.0, area.h], Groups::SOLID).unwrap()?;
            (fall.t > 0.0).then(|| fall.free.to_pixels() + Vec2::new(0.0, SIZE.y / 2.0))
        };
        let starts: Vec<_> = (0..1000 * count).filter_map(start).take(count).collect();
        (starts.len() == count).then(|| Self { name: level.name().to_owned(), level, starts })
    }

    fn ours<const HAS_CONTROLLER: bool>(&self) -> Game<'_, Ours<HAS_CONTROLLER>> {
        let mut world = self.level.to_world();
        let body = Body::actor(Rect::new(0.0, 0.0, SIZE.x, SIZE.y));
        let add = |&feet| {
            (world.add(body.clone().at(Anchor::Feet, feet)).unwrap(), Platformer::default())
        };
        let characters = self.starts.iter().map(add).collect();
        self.game(Ours { world, characters, crossings: 0 })
    }

    fn game<C>(&self, controller: C) -> Game<'_, C> {
        let runner = |index| (if index % 2 == 0 { 1.0 } else { -1.0 }, Footing::default());
        let runners = (0..self.starts.len()).map(runner).collect();
        Game { course: self, controller, runners, random: Rng::with_seed(3), ticks: 0, grounded: 0 }
    }

    /// The game with plain moves, and then with a `Platformer` each.
    pub(crate) fn contenders(&self) -> [Box<dyn Contender + '_>; 2] {
        [Box::new(self.ours::<false>()), Box::new(self.ours::<true>())]
    }

    fn race(&self) -> (String, Outcome) {
        let mut checked = self.ours::<true>();
        let agree = (0..CHECKED_TICKS).all(|_| {
            checked.tick();
            let Ours { world, characters, .. } = &checked.controller;
            let is_inside = |actor| world.overlaps(world.bounds(actor).unwrap(), Groups::SOLID);
            characters.iter().all(|it| !is_inside(it.0).unwrap())
        });
        let mut rapier = self.game(rapier::Rapier::new(&self.level, &self.starts));
        (self.name.clone(), race(&mut self.ours::<true>(), &mut [&mut rapier], agree))
    }
}

/// Each turns at walls, jumps at random, and starts again if it leaves the level.
struct Game<'a, C> {
    course: &'a Course,
    controller: C,
    /// Each one's heading.
    runners: Vec<(f32, Footing)>,
    random: Rng,
    ticks: usize,
    grounded: usize,
}

impl<C: Controller> Game<'_, C> {
    fn tick(&mut self) {
        let area = self.course.level.bounds().rect();
        for (index, (heading, footing)) in self.runners.iter_mut().enumerate() {
            let jumps = footing.is_on_floor && self.random.u32(..TICKS_PER_JUMP) == 0;
            *footing = self.controller.update(index, *heading, jumps);
            if footing.is_at_wall {
                *heading = -*heading;
            }
            if footing.feet.y > area.bottom() || !(area.x..area.right()).contains(&footing.feet.x) {
                self.controller.teleport(index, self.course.starts[index]);
            }
            self.grounded += usize::from(footing.is_on_floor);
        }
        self.ticks += 1;
    }
}

impl<C: Controller> Contender for Game<'_, C> {
    fn name(&self) -> &'static str {
        C::NAME
    }

    fn round(&mut self) -> usize {
        (0..TICKS_PER_ROUND).for_each(|_| self.tick());
        TICKS_PER_ROUND * self.runners.len()
    }

    fn remark(&self) -> String {
        let share = 100.0 * self.grounded as f64 / (self.ticks * self.runners.len()) as f64;
        format!("{share:.0}% on a floor, {} crossings", self.controller.crossings())
    }
}

/// The run and jump of a default `Platformer`, for those who have none. It gives pixels a tick.
fn run_and_jump(velocity: &mut Vec2, heading: f32, starts_jump: bool) -> Vec2 {
    let (speed, acceleration, jump, gravity, fastest_fall) = (2.0, 0.3, 5.0, 0.23, 5.3);
    velocity.x = (velocity.x + heading * acceleration).clamp(-speed, speed);
    velocity.y =
        if starts_jump { -jump } else { (velocity.y + gravity).clamp(-jump, fastest_fall) };
    *velocity
}

struct Ours<const HAS_CONTROLLER: bool> {
    world: World,
    characters: Vec<(BodyId, Platformer)>,
    crossings: usize,
}

impl<const HAS_CONTROLLER: bool> Controller for Ours<HAS_CONTROLLER> {
    const NAME: &'static str = "wallop";

    #[inline]
    fn update(&mut self, index: usize, heading: f32, starts_jump: bool) -> Footing {
        let (actor, legs) = &mut self.characters[index];
        let velocity = &mut legs.state.velocity;
        let moved = if HAS_CONTROLLER {
            let input = Input::default().x(heading).jump(starts_jump || velocity.y < 0.0);
            legs.update(&mut self.world, *actor, input).unwrap().moved
        } else {
            let moved =
                self.world.move_by(*actor, run_and_jump(velocity, heading, starts_jump)).unwrap();
            if moved.blocked.up() || moved.blocked.down() {
                velocity.y = 0.0;
            }
            moved
        };
        while let Some(event) = self.world.next_event() {
            black_box(event);
            self.crossings += 1;
        }
        let is_at_wall = if heading < 0.0 { moved.blocked.left() } else { moved.blocked.right() };
        Footing { feet: moved.bounds.feet(), is_on_floor: moved.touching.floor(), is_at_wall }
    }

    fn teleport(&mut self, index: usize, feet: Vec2) {
        self.world.teleport(self.characters[index].0, Anchor::Feet, feet).unwrap();
    }

    fn crossings(&self) -> usize {
        self.crossings
    }
}

pub(crate) fn run(courses: &[Course]) -> Outcome {
    Outcome::geometric_mean("rapier", courses.iter().map(Course::race).collect())
}
