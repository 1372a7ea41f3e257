//! The time of a whole frame with one tick, in which 1,000 characters run and jump over hills.
//!
//! They pass through each other and turn at walls. Each contestant has the same shapes, speeds and
//! orders, and they take turns so that the machine's load falls on all alike.

use std::time::{Duration, Instant};

use avian2d::physics_transform::PhysicsTransformConfig;
use avian2d::prelude as avian;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_wallop::prelude as ours;
use cpu_time::ProcessTime;

const CHARACTERS: u32 = 1000;
const SIZE: Vec2 = Vec2::new(12.0, 16.0);
/// Those of Wallop's default controller.
const SPEED: f32 = 120.0;
const GRAVITY: f32 = 833.0;
const JUMP: f32 = 300.0;

/// The level is ten storeys of 25 stretches, each with a ramp up, a top and a ramp down.
const STOREYS: u32 = 10;
const STOREY_HEIGHT: f32 = 160.0;
const WIDTH: f32 = 25.0 * 256.0;

const ROUNDS: u32 = 15;
const TICKS_A_ROUND: u32 = 40;

#[derive(Component)]
struct Runner {
    storey: u32,
    way: f32,
    ticks: u32,
    jumps: u32,
    is_grounded: bool,
    last_x: f32,
    distance: f32,
}

impl Runner {
    /// Whether it presses jump, which it holds for a third of each two seconds.
    fn think(&mut self, x: f32) -> bool {
        self.ticks += 1;
        self.distance += (x - std::mem::replace(&mut self.last_x, x)).abs();
        if !(8.0..WIDTH - 8.0).contains(&x) {
            self.way = (WIDTH / 2.0 - x).signum();
        }
        self.jumps += u32::from(self.is_grounded && self.ticks.is_multiple_of(128));
        self.ticks % 128 < 40
    }

    fn takes_off(&self) -> bool {
        self.is_grounded && self.ticks.is_multiple_of(128)
    }
}

fn scenery() -> impl Iterator<Item = Vec<Vec2>> {
    let rect = |[x, y, w, h]: [f32; 4]| [[x, y], [x + w, y], [x + w, y + h], [x, y + h]];
    let height = STOREYS as f32 * STOREY_HEIGHT;
    let walls = [-16.0, WIDTH].map(|x| rect([x, -16.0, 16.0, height]));
    let stretches = (0..STOREYS * 25).flat_map(move |it| {
        let (x, y) = ((it % 25) as f32 * 256.0, (it / 25) as f32 * STOREY_HEIGHT);
        let hill = [[x + 48.0, y], [x + 208.0, y], [x + 144.0, y + 32.0], [x + 112.0, y + 32.0]];
        [rect([x, y - 16.0, 256.0, 16.0]), hill]
    });
    walls.into_iter().chain(stretches).map(|corners| corners.map(Vec2::from).into())
}

fn app<S: Bundle, C: Bundle>(
    solid: impl Fn(Vec<Vec2>) -> S,
    character: impl Fn() -> C,
    set_up: impl Fn(&mut App),
) -> App {
    let mut app = App::new();
    let tick = Time::<Fixed>::default().timestep();
    app.add_plugins((MinimalPlugins, TransformPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(tick));
    set_up(&mut app);
    app.finish();
    for corners in scenery() {
        let about = corners.iter().map(|&it| it - corners[0]).collect();
        app.world_mut().spawn((solid(about), Transform::from_translation(corners[0].extend(0.0))));
    }
    for index in 0..CHARACTERS {
        let (x, y) = (
            20.0 + (index / STOREYS) as f32 * 63.0,
            (index % STOREYS) as f32 * STOREY_HEIGHT + 44.0,
        );
        let way = if index % 3 == 0 { -1.0 } else { 1.0 };
        let runner = Runner {
            storey: index % STOREYS,
            way,
            ticks: index * 37,
            jumps: 0,
            is_grounded: false,
            last_x: x,
            distance: 0.0,
        };
        app.world_mut().spawn((character(), runner, Transform::from_xyz(x, y, 0.0)));
    }
    app
}

fn wallop() -> App {
    let steer =
        |mut runners: Query<(&mut Runner, &mut ours::Controller, &ours::LastMove, &Transform)>| {
            for (mut runner, mut legs, last, transform) in &mut runners {
                runner.is_grounded = last.touching.floor();
                legs.jump(runner.think(transform.translation.x));
                legs.steer(Vec2::X * runner.way);
            }
        };
    app(
        |corners| ours::Body::solid(Polygon::new(corners)),
        || (ours::Body::actor(Rectangle::from_size(SIZE)), ours::Controller::default()),
        |app| {
            app.add_plugins(ours::WallopPlugin::default())
                .add_systems(FixedUpdate, steer.before(ours::WallopSystems::Prepare));
        },
    )
}

/// What Bevy and the game take by themselves: the characters think and slide, and meet nothing.
fn no_collision() -> App {
    fn run(mut runners: Query<(&mut Runner, &mut Transform)>, time: Res<Time>) {
        for (mut runner, mut transform) in &mut runners {
            runner.think(transform.translation.x);
            transform.translation.x += runner.way * SPEED * time.delta_secs();
        }
    }
    app(|_| (), || (), |app| _ = app.add_systems(FixedUpdate, run))
}

const SCENERY: u32 = 1;

/// It has one substep, and nothing that the scene can do without.
fn avian_app<C: Bundle>(character: impl Fn() -> C, set_up: impl Fn(&mut App)) -> App {
    app(
        |corners| (avian::RigidBody::Static, avian::Collider::convex_hull(corners).unwrap()),
        || {
            (
                character(),
                avian::Collider::rectangle(SIZE.x, SIZE.y),
                avian::CollisionLayers::new(2, SCENERY),
            )
        },
        |app| {
            let plugins = (avian::PhysicsPlugins::default().with_length_unit(16.0).build())
                .disable::<avian::PhysicsInterpolationPlugin>()
                .disable::<avian::IslandPlugin>()
                .disable::<avian::IslandSleepingPlugin>()
                .disable::<avian::CcdPlugin>();
            app.add_plugins(plugins)
                .insert_resource(avian::SubstepCount(1))
                .insert_resource(PhysicsTransformConfig {
                    transform_to_collider_scale: false,
                    ..default()
                })
                .insert_resource(avian::ColliderTreeOptimization {
                    optimize_in_place: true,
                    use_async_tasks: false,
                    ..default()
                });
            set_up(app);
        },
    )
}

/// With `MoveAndSlide`, on all cores. The ground is known from the move, with no further cast.
fn avian_kinematic() -> App {
    fn run(
        mut runners: Query<(
            &mut Runner,
            &mut Transform,
            &mut avian::LinearVelocity,
            &avian::Collider,
        )>,
        mover: avian::MoveAndSlide,
        time: Res<Time>,
    ) {
        let (config, filter) = (default(), avian::SpatialQueryFilter::from_mask(SCENERY));
        runners.par_iter_mut().for_each(|(mut runner, mut transform, mut velocity, collider)| {
            runner.think(transform.translation.x);
            let fall = velocity.y - GRAVITY * time.delta_secs();
            let wish = Vec2::new(runner.way * SPEED, if runner.takes_off() { JUMP } else { fall });
            runner.is_grounded = false;
            let from = transform.translation.xy();
            let moved = mover.move_and_slide(
                collider,
                from,
                0.0,
                wish,
                time.delta(),
                &config,
                &filter,
                |hit| {
                    runner.is_grounded |= hit.normal.y > 0.7;
                    avian::MoveAndSlideHitResponse::Accept
                },
            );
            (transform.translation, velocity.0) =
                (moved.position.extend(0.0), moved.projected_velocity);
        });
    }
    avian_app(
        || (avian::RigidBody::Kinematic, avian::CustomPositionIntegration),
        |app| _ = app.add_systems(FixedUpdate, run),
    )
}

/// Rigid bodies that cannot turn. The ground is known from their contacts.
fn avian_dynamic() -> App {
    fn run(
        mut runners: Query<(Entity, &mut Runner, &Transform, &mut avian::LinearVelocity)>,
        collisions: avian::Collisions,
    ) {
        for (entity, mut runner, transform, mut velocity) in &mut runners {
            runner.is_grounded = collisions.collisions_with(entity).next().is_some();
            runner.think(transform.translation.x);
            velocity.0 =
                Vec2::new(runner.way * SPEED, if runner.takes_off() { JUMP } else { velocity.y });
        }
    }
    let slippery = avian::Friction::ZERO.with_combine_rule(avian::CoefficientCombine::Min);
    avian_app(
        || (avian::RigidBody::Dynamic, avian::LockedAxes::ROTATION_LOCKED, slippery),
        |app| {
            app.insert_resource(avian::Gravity(Vec2::NEG_Y * GRAVITY))
                .add_systems(FixedUpdate, run);
            // Nothing sets a `Transform` here.
            app.world_mut().resource_mut::<PhysicsTransformConfig>().propagate_before_physics =
                false;
        },
    )
}

fn main() {
    let contestants = [
        ("Wallop, `Controller`", wallop()),
        ("avian2d, `MoveAndSlide`", avian_kinematic()),
        ("avian2d, dynamic bodies", avian_dynamic()),
        ("No collision", no_collision()),
    ];
    let mut contestants = contestants.map(|(name, app)| (name, app, Vec::new(), Vec::new()));
    for _ in 0..ROUNDS {
        for (_, app, clock, processor) in &mut contestants {
            let start = ProcessTime::now();
            for _ in 0..TICKS_A_ROUND {
                let start = Instant::now();
                app.update();
                clock.push(start.elapsed());
            }
            processor.push(start.elapsed() / TICKS_A_ROUND);
        }
    }

    let median = |times: &mut Vec<Duration>| {
        times.sort();
        times[times.len() / 2].as_secs_f64() * 1e3
    };
    let mut first = None;
    println!(
        "| | By the clock | Of all cores | Mean px run | Mean jumps | Left its storey |\n| --- | --- | --- | --- | --- | --- |"
    );
    for (name, app, clock, processor) in &mut contestants {
        let times = [median(clock), median(processor)];
        let ours = *first.get_or_insert(times);
        let [clock, processor] =
            [0, 1].map(|it| format!("{:.2} ms, {:.1}×", times[it], times[it] / ours[it]));
        let mut runners = app.world_mut().query::<(&Runner, &Transform)>();
        let (mut distance, mut jumps, mut strays) = (0.0, 0.0, 0);
        for (runner, transform) in runners.iter(app.world()) {
            strays += u32::from(
                (transform.translation.y / STOREY_HEIGHT).floor() != runner.storey as f32,
            );
            distance += runner.distance / CHARACTERS as f32;
            jumps += runner.jumps as f32 / CHARACTERS as f32;
        }
        println!("| {name} | {clock} | {processor} | {distance:.0} | {jumps:.1} | {strays} |");
    }
}
