//! Actors that wander, seen from above: each goes straight for a second or so, sliding along what it meets.

use std::hint::black_box;

use fastrand::Rng;
use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude::*;
use wallop::{ActorSettings, Anchor, Body, BodyId, Vec2, View, World};

use crate::map::TILE;
use crate::pillars::{Pillars, metres};
use crate::race::{Contender, Outcome, race};

const RADIUS: f32 = 6.0;
const SPEED: f32 = 2.0;
/// Each picks a new way once in this many ticks.
const TICKS_PER_TURN: usize = 60;
const TICKS_PER_ROUND: usize = 30;
const CHECKED_TICKS: usize = 600;

pub(crate) trait Slider {
    const NAME: &'static str;

    /// Moves number `index`, and says whether it met anything.
    fn advance(&mut self, index: usize, by: Vec2) -> bool;
}

pub(crate) struct Wanderers<S> {
    pub(crate) slider: S,
    velocities: Vec<Vec2>,
    random: Rng,
    ticks: usize,
    meetings: usize,
}

fn any_way(random: &mut Rng) -> Vec2 {
    Vec2::from_angle(random.f32() * std::f32::consts::TAU) * SPEED
}

impl<S: Slider> Wanderers<S> {
    pub(crate) fn new(slider: S, count: usize) -> Self {
        let mut random = Rng::with_seed(3);
        let velocities = (0..count).map(|_| any_way(&mut random)).collect();
        Self { slider, velocities, random, ticks: 0, meetings: 0 }
    }

    fn tick(&mut self) {
        let turning = self.velocities.iter_mut().skip(self.ticks % TICKS_PER_TURN);
        turning.step_by(TICKS_PER_TURN).for_each(|it| *it = any_way(&mut self.random));
        for (index, &by) in self.velocities.iter().enumerate() {
            self.meetings += usize::from(self.slider.advance(index, by));
        }
        self.ticks += 1;
    }
}

impl<S: Slider> Contender for Wanderers<S> {
    fn name(&self) -> &'static str {
        S::NAME
    }

    fn round(&mut self) -> usize {
        (0..TICKS_PER_ROUND).for_each(|_| self.tick());
        TICKS_PER_ROUND * self.velocities.len()
    }

    fn remark(&self) -> String {
        let share = self.meetings as f64 / (self.ticks * self.velocities.len()) as f64;
        format!("{:.0}% of moves meet something", 100.0 * share)
    }
}

pub(crate) struct Ours {
    world: World,
    actors: Vec<BodyId>,
}

impl Ours {
    pub(crate) fn wanderers(
        mut world: World,
        bodies: impl Iterator<Item = Body>,
    ) -> Wanderers<Self> {
        let from_above = ActorSettings::default().view(View::Top);
        let actors: Vec<_> = bodies.map(|it| world.add(it.settings(from_above)).unwrap()).collect();
        let count = actors.len();
        Wanderers::new(Self { world, actors }, count)
    }
}

impl Slider for Ours {
    const NAME: &'static str = "wallop";

    #[inline]
    fn advance(&mut self, index: usize, by: Vec2) -> bool {
        !black_box(self.world.move_by(self.actors[index], by).unwrap()).blocked.is_empty()
    }
}

/// Its balls are kept out of its collider set, and it looks for no ground.
struct Rapier {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    centers: Vec<Vector>,
}

impl Slider for Rapier {
    const NAME: &'static str = "rapier";

    fn advance(&mut self, index: usize, by: Vec2) -> bool {
        let (queries, ball) = (self.world.query_pipeline(), Ball::new(RADIUS / TILE));
        let (pose, mut has_met) = (Pose::from_translation(self.centers[index]), false);
        let moved =
            self.controller
                .move_shape(1.0 / 60.0, &queries, &ball, &pose, metres(by), |_| has_met = true);
        self.centers[index] += moved.translation;
        has_met
    }
}

pub(crate) fn round(scale: usize) -> Outcome {
    let (pillars, mut random) = (Pillars::new(scale), Rng::with_seed(2));
    let places = std::iter::repeat_with(|| Vec2::from(pillars.map.free_place(&mut random)));
    let centers = places.map(|corner| corner + Vec2::new(TILE, TILE) / 2.0);
    let centers: Vec<_> =
        centers.filter(|&it| pillars.is_free(it, RADIUS + 1.0)).take(1000 * scale).collect();
    let ours = || {
        let bodies = centers.iter().map(|&it| Body::round_actor(it, RADIUS));
        Ours::wanderers(pillars.world.clone(), bodies)
    };

    let mut checked = ours();
    let agree = (0..CHECKED_TICKS).all(|_| {
        checked.tick();
        let Ours { world, actors } = &checked.slider;
        let center = |actor| world.bounds(actor).unwrap().units(Anchor::Center);
        actors.iter().all(|&it| pillars.is_free(center(it), RADIUS))
    });

    let mut world = pillars.to_rapier();
    world.step();
    let controller = KinematicCharacterController {
        max_slope_climb_angle: std::f32::consts::PI,
        min_slope_slide_angle: 0.0,
        snap_to_ground: None,
        ..Default::default()
    };
    let rapier =
        Rapier { world, controller, centers: centers.iter().map(|&it| metres(it)).collect() };
    race(&mut ours(), &mut [&mut Wanderers::new(rapier, centers.len())], agree)
}
