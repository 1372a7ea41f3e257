//! A player that follows a route by watching the game, so it survives changes of timing.

mod route;

use wallop::{Stance, Vec2};

use route::{ROUTES, Route, Step};

use super::cast::PropKind;
use super::machine::{Machine, MachineKind};
use super::scene::Scene;
use super::state::{Phase, State};
use super::tuning::TILE;
use crate::runtime::Input;

/// The least time between two presses of jump.
const PRESS_TICKS: u32 = 14;

/// Between these, jump is held for as long as the hero rises.
const LEAST_HOLD_TICKS: u32 = 10;
const LONGEST_HOLD_TICKS: u32 = 24;

/// After this long against something that does not give way, it hops.
const STALL_TICKS: u32 = 6;

/// No more than a mouse can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Intent {
    Rest,
    Walk(Side),
    Jump(Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    Left,
    Right,
}

#[derive(Clone, Debug)]
pub(super) struct Script {
    /// What is left of the level's route.
    steps: Route,
    /// Made during this step.
    jumps: u32,
    /// Whether the wait in this step is over.
    has_set_off: bool,
    ticks_since_jump: u32,
    stalled_ticks: u32,
    last_feet: Vec2,
}

impl Script {
    pub(super) fn new() -> Self {
        Self {
            steps: &[],
            jumps: 0,
            has_set_off: false,
            ticks_since_jump: LONGEST_HOLD_TICKS,
            stalled_ticks: 0,
            last_feet: Vec2::ZERO,
        }
    }

    pub(super) fn input(&mut self, state: &State) -> Input {
        let (scene, feet) = (&state.scene, state.scene.feet());
        if state.phase != Phase::Playing {
            return Input::default();
        }
        if state.phase_ticks == 0 {
            // A new level, or a checkpoint. Every route runs from left to right.
            let route = ROUTES[state.level_index];
            self.go_on_with(&route[route.partition_point(|&step| end_of(step) <= feet.x)..]);
        }
        self.ticks_since_jump += 1;
        let intent = match self.next_intent(scene) {
            Intent::Jump(side) if self.ticks_since_jump < PRESS_TICKS => Intent::Walk(side),
            intent => intent,
        };
        if let Intent::Jump(_) = intent {
            (self.jumps, self.ticks_since_jump) = (self.jumps + 1, 0);
        }
        let is_stalled = feet == self.last_feet && scene.moved.touching.sides().right();
        self.stalled_ticks = if is_stalled { self.stalled_ticks + 1 } else { 0 };
        self.last_feet = feet;
        let is_rising = scene.legs.state.velocity.y < -60.0;
        let heads = |side| intent == Intent::Walk(side) || intent == Intent::Jump(side);
        let jump =
            self.ticks_since_jump < if is_rising { LONGEST_HOLD_TICKS } else { LEAST_HOLD_TICKS };
        Input { left: heads(Side::Left), right: heads(Side::Right), jump, ..Input::default() }
    }

    fn go_on_with(&mut self, steps: Route) {
        (self.steps, self.jumps, self.has_set_off) = (steps, 0, false);
    }

    fn next_intent(&mut self, scene: &Scene) -> Intent {
        while let [step, rest @ ..] = self.steps {
            if let Some(intent) = self.pursue(*step, scene) {
                return intent;
            }
            self.go_on_with(rest);
        }
        Intent::Rest
    }

    /// `None` once the step is done.
    fn pursue(&mut self, step: Step, scene: &Scene) -> Option<Intent> {
        let (x, end, legs) = (scene.feet().x, end_of(step), &scene.legs.state);
        let has_landed = legs.stance == Stance::Grounded && self.ticks_since_jump >= PRESS_TICKS;
        match step {
            Step::Walk(_) => self.walk(scene, end),
            Step::Jump(_) | Step::DoubleJump(_) if self.jumps == 0 => {
                Some(Intent::Jump(Side::Right))
            }
            Step::DoubleJump(_) if self.jumps == 1 && legs.velocity.y > 60.0 => {
                Some(Intent::Jump(Side::Right))
            }
            Step::Jump(_) | Step::DoubleJump(_) => (!has_landed).then(|| steer(scene, end)),
            Step::Stomp(_) => stomp(scene, end),
            Step::Ride(_) => self.ride(scene, end),
            Step::Dodge(_) => {
                let crusher = last_before(scene, MachineKind::Crusher, end)?;
                self.has_set_off |= !(0.15..0.88).contains(&crusher.cycle(scene.ticks));
                if self.has_set_off { self.walk(scene, end) } else { Some(Intent::Rest) }
            }
            Step::Scale(_) => {
                let facing = if legs.faces_left { Side::Left } else { Side::Right };
                match legs.stance {
                    Stance::Grounded if x > end - 1.5 * TILE => None,
                    Stance::Grounded => Some(Intent::Jump(Side::Right)),
                    Stance::WallSliding => Some(Intent::Jump(facing)),
                    _ => Some(Intent::Walk(facing)),
                }
            }
        }
    }

    fn walk(&self, scene: &Scene, end: f32) -> Option<Intent> {
        let is_grounded = scene.legs.state.stance == Stance::Grounded;
        if scene.feet().x >= end - 4.0 {
            (!is_grounded).then(|| steer(scene, end))
        } else if is_grounded && self.stalled_ticks >= STALL_TICKS {
            Some(Intent::Jump(Side::Right))
        } else {
            Some(Intent::Walk(Side::Right))
        }
    }

    fn ride(&mut self, scene: &Scene, end: f32) -> Option<Intent> {
        let lift = last_before(scene, MachineKind::Lift, end)?;
        let is_aboard = scene.moved.floor.is_some_and(|it| it.collider.body() == Some(lift.body));
        let reach = lift.reach(scene.ticks);
        self.has_set_off |= is_aboard && reach > 0.9;
        if self.has_set_off {
            self.walk(scene, end)
        } else if is_aboard || reach < 0.03 || scene.feet().x > lift.home.x - 1.5 * TILE {
            Some(steer(scene, lift.feet(scene.ticks).x))
        } else {
            Some(Intent::Rest)
        }
    }
}

fn end_of(step: Step) -> f32 {
    (f32::from(step.column()) + 0.5) * TILE
}

fn last_before(scene: &Scene, kind: MachineKind, end: f32) -> Option<&Machine> {
    let machines = scene.machines.iter().filter(|it| it.kind == kind && it.home.x < end);
    machines.max_by(|a, b| a.home.x.total_cmp(&b.home.x))
}

fn stomp(scene: &Scene, end: f32) -> Option<Intent> {
    let x = scene.feet().x;
    let foes = scene.props.iter().filter(|prop| prop.kind != PropKind::Crate);
    let mut places = foes.filter_map(|foe| Some(scene.world.bounds(foe.body).ok()?.feet().x));
    let foe = places.find(|foe| (end - 10.0 * TILE..end).contains(foe))?;
    let is_in_range = scene.legs.state.stance == Stance::Grounded && (foe - x).abs() < 4.0 * TILE;
    Some(match steer(scene, foe) {
        Intent::Walk(side) if is_in_range => Intent::Jump(side),
        intent => intent,
    })
}

/// Heads for `x`, and lets go in time to stop there.
fn steer(scene: &Scene, x: f32) -> Intent {
    const COASTING_SECONDS: f32 = 0.08;
    match x - (scene.feet().x + scene.legs.state.velocity.x * COASTING_SECONDS) {
        ..-4.0 => Intent::Walk(Side::Left),
        4.0.. => Intent::Walk(Side::Right),
        _ => Intent::Rest,
    }
}
