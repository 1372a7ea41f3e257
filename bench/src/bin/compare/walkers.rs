//! A box of 12 by 24 px in each library. It starts with its feet a little over the origin.

use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::*;
use wallop::{Anchor, Body, BodyId, Shape, World};

const SIZE: [f32; 2] = [12.0, 24.0];
const START: [f32; 2] = [0.0, -10.0];
const PIXELS_PER_METRE: f32 = 16.0;

#[derive(Clone, Copy)]
pub(crate) enum Solid {
    Box([f32; 4]),
    Triangle([[f32; 2]; 3]),
}

pub(crate) struct Scene {
    pub(crate) solids: Vec<Solid>,
    pub(crate) lift: Option<[f32; 4]>,
}

pub(crate) trait Walker {
    /// The box goes `by`, and the lift goes down by `lift`.
    fn tick(&mut self, by: [f32; 2], lift: f32);

    fn feet(&self) -> [f32; 2];
}

pub(crate) struct Ours {
    world: World,
    actor: BodyId,
    lift: Option<BodyId>,
}

impl Ours {
    pub(crate) fn new(scene: &Scene) -> Self {
        let mut world = World::new();
        for &solid in &scene.solids {
            let shape = match solid {
                Solid::Box(rect) => Shape::rect(rect),
                Solid::Triangle(corners) => Shape::polygon(corners),
            };
            world.add(Body::solid(shape.unwrap())).unwrap();
        }
        let lift = scene.lift.map(|rect| world.add(Body::solid(rect)).unwrap());
        let actor =
            world.add(Body::actor([0.0, 0.0, SIZE[0], SIZE[1]]).at(Anchor::Feet, START)).unwrap();
        Self { world, actor, lift }
    }
}

impl Walker for Ours {
    fn tick(&mut self, by: [f32; 2], lift: f32) {
        self.world.shift(self.lift.map(|body| (body, [0.0, lift]))).unwrap();
        self.world.move_by(self.actor, by).unwrap();
    }

    fn feet(&self) -> [f32; 2] {
        self.world.bounds(self.actor).unwrap().feet().into()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Settings {
    offset: CharacterLength,
    pulls_while_grounded: bool,
    /// Whether the lift moves before the box does.
    steps_first: bool,
    /// Whether the game adds the lift's motion to the box's.
    adds_lift: bool,
}

impl Settings {
    pub(crate) const USUAL: Self = Self {
        offset: CharacterLength::Relative(0.01),
        pulls_while_grounded: false,
        steps_first: false,
        adds_lift: false,
    };

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let offsets = [0.01, 0.001, 0.0001].map(CharacterLength::Absolute);
        offsets.into_iter().chain([Self::USUAL.offset]).flat_map(|offset| {
            (0..8).map(move |it| Self {
                offset,
                pulls_while_grounded: it & 1 != 0,
                steps_first: it & 2 != 0,
                adds_lift: it & 4 != 0,
            })
        })
    }
}

pub(crate) struct Rapier {
    settings: Settings,
    world: PhysicsWorld,
    lift: Option<RigidBodyHandle>,
    center: Vector,
    is_grounded: bool,
}

fn metres(pixels: [f32; 2]) -> Vector {
    Vector::from(pixels) / PIXELS_PER_METRE
}

fn collider(solid: Solid) -> ColliderBuilder {
    match solid {
        Solid::Box([x, y, w, h]) => {
            let half = metres([w, h]) / 2.0;
            ColliderBuilder::cuboid(half.x, half.y).translation(metres([x, y]) + half)
        }
        Solid::Triangle(corners) => ColliderBuilder::convex_hull(&corners.map(metres)).unwrap(),
    }
}

impl Rapier {
    pub(crate) fn new(scene: &Scene, settings: Settings) -> Self {
        let mut world = PhysicsWorld::new();
        scene.solids.iter().for_each(|&solid| _ = world.insert_collider(collider(solid), None));
        let lift = |rect| {
            world.insert(RigidBodyBuilder::kinematic_velocity_based(), collider(Solid::Box(rect))).0
        };
        let lift = scene.lift.map(lift);
        world.step();
        Self {
            settings,
            world,
            lift,
            center: metres(START) - metres([0.0, SIZE[1] / 2.0]),
            is_grounded: false,
        }
    }
}

impl Walker for Rapier {
    fn tick(&mut self, [x, y]: [f32; 2], lift: f32) {
        let Settings { offset, pulls_while_grounded, steps_first, adds_lift } = self.settings;
        if let Some(body) = self.lift {
            self.world.bodies[body].set_linvel(metres([0.0, lift]) * 60.0, true);
        }
        if steps_first {
            self.world.step();
        }
        let limit = 46_f32.to_radians();
        let controller = KinematicCharacterController {
            up: -Vector::Y,
            offset,
            max_slope_climb_angle: limit,
            min_slope_slide_angle: limit,
            ..Default::default()
        };
        let by = metres([x, if self.is_grounded && !pulls_while_grounded { 0.0 } else { y }]);
        let by = by + metres([0.0, if adds_lift { lift } else { 0.0 }]);
        let (shape, pose) = (Cuboid::new(metres(SIZE) / 2.0), Pose::from_translation(self.center));
        let moved = controller.move_shape(
            1.0 / 60.0,
            &self.world.query_pipeline(),
            &shape,
            &pose,
            by,
            |_| {},
        );
        (self.center, self.is_grounded) = (self.center + moved.translation, moved.grounded);
        if !steps_first {
            self.world.step();
        }
    }

    fn feet(&self) -> [f32; 2] {
        [self.center.x * PIXELS_PER_METRE, self.center.y * PIXELS_PER_METRE + SIZE[1] / 2.0]
    }
}
