//! Towers of crates on lifts that never rest: a whole tick, beside Rapier's rigid bodies.

use rapier2d::prelude::*;
use wallop::{ActorSettings, Body, BodyId, Groups, Loose, Vec2, World};

use crate::race::{Contender, Outcome, race};

const TOWERS: usize = 100;
const HEIGHT: usize = 10;
/// Of a crate. In Rapier it is one metre.
const SIDE: f32 = 16.0;
const LIFT: [f32; 2] = [48.0, 8.0];
const TICKS_PER_ROUND: usize = 10;

/// The middle of a lift's top. They are in rows of ten.
fn place(tower: usize) -> Vec2 {
    Vec2::new((tower % 10) as f32 * 160.0, (tower / 10) as f32 * 320.0)
}

/// Each lift goes round an oval from rest, gently enough that Rapier's towers stand. In pixels a tick.
fn motion(tower: usize, tick: usize) -> Vec2 {
    let (sin, cos) = libm::sincosf((tick + 7 * tower) as f32 / 60.0);
    Vec2::new(0.25 * sin, cos) * (tick as f32 / 60.0).clamp(0.0, 1.0)
}

/// The middles of a tower's crates, from the bottom up.
fn middles(tower: usize, height: usize) -> impl Iterator<Item = Vec2> {
    (0..height).map(move |level| place(tower) - Vec2::new(0.0, (level as f32 + 0.5) * SIDE))
}

/// How a tick has left the towers, in pixels.
struct Towers {
    /// How far a crate is sunk in the one under it, on average.
    overlap: f32,
    /// How far the worst is sunk in its lift.
    in_lift: f32,
    fallen: usize,
}

impl Towers {
    fn measure(lifts: &[Vec2], crates: &[Vec2]) -> Self {
        let (mut overlap, mut in_lift, mut fallen) = (0.0, 0.0_f32, 0);
        for (lift, tower) in lifts.iter().zip(crates.chunks(crates.len() / lifts.len())) {
            overlap += tower
                .windows(2)
                .map(|it| (SIDE - (it[0].y - it[1].y)).clamp(0.0, SIDE))
                .sum::<f32>();
            in_lift = libm::fmaxf(in_lift, tower[0].y + SIDE / 2.0 - lift.y);
            fallen += tower.iter().filter(|it| (it.x - lift.x).abs() > SIDE).count();
        }
        Self { overlap: overlap / crates.len() as f32, in_lift, fallen }
    }

    fn remark(&self) -> String {
        format!("mean overlap {:.3} px, {} fallen", self.overlap, self.fallen)
    }
}

struct Wallop {
    world: World,
    lifts: Vec<BodyId>,
    crates: Vec<(BodyId, Loose)>,
    tick: usize,
}

impl Wallop {
    fn new(towers: usize, height: usize) -> Self {
        let (mut world, mut lifts, mut crates) = (World::new(), Vec::new(), Vec::new());
        let stacks = ActorSettings::default().blocked_by(Groups::SOLID | Groups::ACTOR);
        for tower in 0..towers {
            let lift = wallop::Rect::centered(place(tower) + Vec2::new(0.0, LIFT[1] / 2.0), LIFT);
            lifts.push(world.add(Body::solid(lift)).unwrap());
            for middle in middles(tower, height) {
                let body = Body::actor(wallop::Rect::centered(middle, [SIDE; 2])).settings(stacks);
                crates.push((world.add(body).unwrap(), Loose::default()));
            }
        }
        Self { world, lifts, crates, tick: 0 }
    }

    fn towers(&self) -> Towers {
        let middle = |body| self.world.bounds(body).unwrap().center();
        let tops: Vec<_> =
            self.lifts.iter().map(|&it| middle(it) - Vec2::new(0.0, LIFT[1] / 2.0)).collect();
        Towers::measure(&tops, &Vec::from_iter(self.crates.iter().map(|it| middle(it.0))))
    }
}

impl Contender for Wallop {
    fn name(&self) -> &'static str {
        "wallop"
    }

    fn round(&mut self) -> usize {
        for _ in 0..TICKS_PER_ROUND {
            self.tick += 1;
            let shifts = self
                .lifts
                .iter()
                .enumerate()
                .map(|(tower, &lift)| (lift, motion(tower, self.tick)));
            self.world.shift(shifts).unwrap();
            for (body, loose) in &mut self.crates {
                loose.update(&mut self.world, *body).unwrap();
            }
            while self.world.next_event().is_some() {}
        }
        TICKS_PER_ROUND * self.crates.len()
    }

    fn remark(&self) -> String {
        self.towers().remark()
    }
}

struct Rapier {
    world: PhysicsWorld,
    lifts: Vec<RigidBodyHandle>,
    crates: Vec<RigidBodyHandle>,
    tick: usize,
}

fn metres(pixels: Vec2) -> Vector {
    Vector::new(pixels.x, pixels.y) / SIDE
}

impl Rapier {
    fn new(towers: usize) -> Self {
        let (mut world, mut lifts, mut crates) = (PhysicsWorld::new(), Vec::new(), Vec::new());
        world.gravity = Vector::new(0.0, 9.81);
        for tower in 0..towers {
            let at = metres(place(tower) + Vec2::new(0.0, LIFT[1] / 2.0));
            let lift = RigidBodyBuilder::kinematic_velocity_based().translation(at);
            lifts.push(
                world
                    .insert(
                        lift,
                        ColliderBuilder::cuboid(LIFT[0] / SIDE / 2.0, LIFT[1] / SIDE / 2.0),
                    )
                    .0,
            );
            for middle in middles(tower, HEIGHT) {
                let body = RigidBodyBuilder::dynamic().translation(metres(middle)).lock_rotations();
                crates.push(world.insert(body, ColliderBuilder::cuboid(0.5, 0.5)).0);
            }
        }
        Self { world, lifts, crates, tick: 0 }
    }

    fn towers(&self) -> Towers {
        let middle = |&body: &RigidBodyHandle| {
            Vec2::from(self.world.bodies[body].translation().to_array()) * SIDE
        };
        let tops: Vec<_> =
            self.lifts.iter().map(|it| middle(it) - Vec2::new(0.0, LIFT[1] / 2.0)).collect();
        Towers::measure(&tops, &Vec::from_iter(self.crates.iter().map(middle)))
    }
}

impl Contender for Rapier {
    fn name(&self) -> &'static str {
        "rapier (rigid bodies)"
    }

    fn round(&mut self) -> usize {
        for _ in 0..TICKS_PER_ROUND {
            self.tick += 1;
            for (tower, &lift) in self.lifts.iter().enumerate() {
                self.world.bodies[lift].set_linvel(metres(motion(tower, self.tick)) * 60.0, true);
            }
            self.world.step();
        }
        TICKS_PER_ROUND * self.crates.len()
    }

    fn remark(&self) -> String {
        self.towers().remark()
    }
}

pub(crate) fn run(scale: usize) -> Outcome {
    let (mut ours, mut rapier) = (Wallop::new(TOWERS * scale, HEIGHT), Rapier::new(TOWERS * scale));
    let mut outcome = race(&mut ours, &mut [&mut rapier], true);
    let (ours, theirs) = (ours.towers(), rapier.towers());
    outcome.agree = ours.in_lift <= 0.0 && ours.fallen == 0 && ours.overlap <= theirs.overlap;
    outcome
}

/// One row of them, so that nothing is overhead.
pub(crate) fn with_taller_towers(scale: usize) -> impl Contender {
    Wallop::new(10, HEIGHT * scale)
}
