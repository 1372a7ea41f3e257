//! Rapier's controller in a level: in metres, with rectangles merged, no gravity while grounded, and the
//! characters kept out of the collider set.

use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude::*;
use wallop::{Figure, Groups, Role, Vec2};
use wallop_import::Level;

use super::{Controller, Footing, SIZE, run_and_jump};
use crate::map::TILE;
use crate::pillars::metres;

pub(super) struct Rapier {
    scenery: PhysicsWorld,
    /// Apart, so that neither query wades through the other's colliders.
    sensors: PhysicsWorld,
    controller: KinematicCharacterController,
    characters: Vec<Character>,
    crossings: usize,
}

#[derive(Default)]
struct Character {
    center: Vector,
    velocity: Vec2,
    is_grounded: bool,
    /// How many sensors it is in.
    sensed: usize,
}

fn center_over(feet: Vec2) -> Vector {
    metres(feet - Vec2::new(0.0, SIZE.y / 2.0))
}

/// Joins rectangles, as `[left, top, right, bottom]`, that lie flush along `axis`.
fn merge(rects: &mut Vec<[f32; 4]>, axis: usize) {
    let key = |it: &[f32; 4]| [it[1 - axis], it[3 - axis], it[axis]];
    rects.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap());
    rects.dedup_by(|next, run| {
        let carries_on = key(next)[..2] == key(run)[..2] && next[axis] == run[axis + 2];
        if carries_on {
            run[axis + 2] = next[axis + 2];
        }
        carries_on
    });
}

fn colliders(level: &Level, role: Role) -> Vec<ColliderBuilder> {
    let (mut rects, mut all) = (Vec::new(), Vec::new());
    let draw = |collider: &wallop::Collider, figure| match figure {
        _ if collider.role != role => {}
        Figure::Rect(it) => rects.push([it.x, it.y, it.right(), it.bottom()]),
        Figure::Line([from, to]) => all.push(ColliderBuilder::segment(metres(from), metres(to))),
        Figure::Capsule { ends: [from, to], radius } => {
            all.push(ColliderBuilder::capsule_from_endpoints(
                metres(from),
                metres(to),
                radius / TILE,
            ));
        }
        _ => {}
    };
    level.to_world().figures(level.bounds(), Groups::ALL, draw).unwrap();
    (0..2).for_each(|axis| merge(&mut rects, axis));
    all.extend(rects.into_iter().map(|rect| {
        let [left, top, right, bottom] = rect.map(|it| it / TILE / 2.0);
        ColliderBuilder::cuboid(right - left, bottom - top)
            .translation(Vector::new(left + right, top + bottom))
    }));
    all
}

fn world_of(colliders: impl IntoIterator<Item = ColliderBuilder>) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    colliders.into_iter().for_each(|collider| _ = world.insert_collider(collider, None));
    world.step();
    world
}

impl Rapier {
    pub(super) fn new(level: &Level, starts: &[Vec2]) -> Self {
        let planks = colliders(level, Role::Plank).into_iter().map(|it| it.user_data(1));
        let limit = 46_f32.to_radians();
        let character = |&feet| Character { center: center_over(feet), ..Character::default() };
        Self {
            scenery: world_of(colliders(level, Role::Solid).into_iter().chain(planks)),
            sensors: world_of(colliders(level, Role::Trigger)),
            controller: KinematicCharacterController {
                up: -Vector::Y,
                max_slope_climb_angle: limit,
                min_slope_slide_angle: limit,
                ..Default::default()
            },
            characters: starts.iter().map(character).collect(),
            crossings: 0,
        }
    }
}

impl Controller for Rapier {
    const NAME: &'static str = "rapier";

    fn update(&mut self, index: usize, heading: f32, starts_jump: bool) -> Footing {
        let (it, shape) = (&mut self.characters[index], Cuboid::new(metres(SIZE / 2.0)));
        let mut by = metres(run_and_jump(&mut it.velocity, heading, starts_jump));
        if it.is_grounded && !starts_jump {
            by.y = 0.0;
        }
        let feet = it.center.y + shape.half_extents.y;
        let blocks =
            |_, other: &Collider| other.user_data == 0 || feet <= other.compute_aabb().mins.y;
        let queries =
            self.scenery.query_pipeline().with_filter(QueryFilter::new().predicate(&blocks));
        let (pose, mut is_at_wall, mut has_bumped) =
            (Pose::from_translation(it.center), false, false);
        let moved = self.controller.move_shape(1.0 / 60.0, &queries, &shape, &pose, by, |met| {
            is_at_wall |= met.hit.normal1.x * heading < -0.9;
            has_bumped |= met.hit.normal1.y > 0.9;
        });
        (it.center, it.is_grounded) =
            (it.center + moved.translation, moved.grounded && by.y >= 0.0);
        if it.is_grounded || has_bumped {
            it.velocity.y = 0.0;
        }
        let sensors = self.sensors.query_pipeline();
        let sensed = sensors.intersect_shape(Pose::from_translation(it.center), &shape).count();
        self.crossings += std::mem::replace(&mut it.sensed, sensed).abs_diff(sensed);
        let feet = Vec2::new(it.center.x * TILE, it.center.y * TILE + SIZE.y / 2.0);
        Footing { feet, is_on_floor: it.is_grounded, is_at_wall }
    }

    fn teleport(&mut self, index: usize, feet: Vec2) {
        let it = &mut self.characters[index];
        (it.center, it.is_grounded) = (center_over(feet), false);
    }

    fn crossings(&self) -> usize {
        self.crossings
    }
}
