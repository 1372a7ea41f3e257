//! What a game would use instead. None is asked for more than which target, and when.

use broccoli::aabb::pin::AabbPin;
use broccoli::axgeom;
use rapier2d::parry::bounding_volume::Aabb;
use rapier2d::parry::math::{Pose, Vector};
use rapier2d::parry::partitioning::{Bvh, BvhWorkspace};
use rapier2d::parry::query::{ShapeCastOptions, cast_shapes};
use rapier2d::parry::shape::{Ball, Cuboid};
use wallop::Vec2;

use super::{BOX_SIDE, Field, Hit, Mover, Resolver, SHIP_RADIUS};

fn vector(Vec2 { x, y }: Vec2) -> Vector {
    Vector::new(x, y)
}

fn swept(mover: &Mover, reach: f32) -> Aabb {
    let (from, to) = (vector(mover.at), vector(mover.at + mover.by));
    Aabb::new(from.min(to) - reach, from.max(to) + reach)
}

fn rect(Aabb { mins, maxs }: Aabb) -> axgeom::Rect<f32> {
    broccoli::rect(mins.x, maxs.x, mins.y, maxs.y)
}

/// parry's cast, about the target's centre so that no precision is lost.
fn cast(field: &Field, radius: f32, bullet: usize, target: usize) -> Option<Hit> {
    let (a, b) = (field.bullets[bullet], field.targets[target]);
    let options = ShapeCastOptions {
        max_time_of_impact: 1.0,
        compute_impact_geometry_on_penetration: false,
        ..ShapeCastOptions::default()
    };
    let (ball, square) = (Ball::new(radius), Cuboid::new(Vector::splat(BOX_SIDE / 2.0)));
    let from = Pose::from_translation(vector(a.at - b.at));
    let hit =
        cast_shapes(&from, vector(a.by), &ball, &Pose::IDENTITY, vector(b.by), &square, options);
    hit.unwrap().map(|hit| Hit { bullet, target, t: hit.time_of_impact })
}

/// A tree over the bullets, asked once for each target. Its array stays as the last tree left it,
/// so that the next build finds it nearly in order.
pub(super) struct Broccoli {
    radius: f32,
    bullets: Vec<(axgeom::Rect<f32>, u32)>,
    hits: Vec<Hit>,
}

impl Broccoli {
    pub(super) fn new(radius: f32) -> Self {
        Self { radius, bullets: Vec::new(), hits: Vec::new() }
    }
}

impl Resolver for Broccoli {
    const NAME: &'static str = "broccoli + parry's cast";

    fn resolve(&mut self, field: &Field) {
        let Self { radius, bullets, hits } = self;
        let new = bullets.len() as u32..field.bullets.len() as u32;
        bullets.extend(new.map(|index| (broccoli::rect(0.0, 0.0, 0.0, 0.0), index)));
        for (area, index) in bullets.iter_mut() {
            *area = rect(swept(&field.bullets[*index as usize], *radius));
        }
        let mut tree = broccoli::Tree::new(bullets);
        hits.clear();
        for (target, mover) in field.targets.iter().enumerate() {
            let mut area = rect(swept(mover, BOX_SIDE / 2.0));
            tree.find_all_intersect_rect(AabbPin::new(&mut area), |_, bullet| {
                hits.extend(cast(field, *radius, bullet.1 as usize, target));
            });
        }
        hits.sort_unstable_by_key(|hit| (hit.bullet, hit.t.to_bits()));
        hits.dedup_by_key(|hit| hit.bullet);
    }

    fn hits(&self) -> Vec<Hit> {
        self.hits.clone()
    }
}

/// A tree over the targets, refitted and optimised every tick, and asked once for each bullet.
pub(super) struct Parry {
    radius: f32,
    tree: Bvh,
    workspace: BvhWorkspace,
    hits: Vec<Hit>,
}

impl Parry {
    pub(super) fn new(radius: f32) -> Self {
        Self { radius, tree: Bvh::new(), workspace: BvhWorkspace::default(), hits: Vec::new() }
    }
}

impl Resolver for Parry {
    const NAME: &'static str = "parry Bvh + cast";

    fn resolve(&mut self, field: &Field) {
        let Self { radius, tree, workspace, hits } = self;
        let areas = field.targets.iter().map(|target| swept(target, BOX_SIDE / 2.0));
        if tree.is_empty() {
            *tree = Bvh::from_iter(Default::default(), areas.clone().enumerate());
        }
        for (area, index) in areas.zip(0..) {
            tree.insert_or_update_partially(area, index, 0.0);
        }
        tree.refit(workspace);
        tree.optimize_incremental(workspace);
        hits.clear();
        for (bullet, mover) in field.bullets.iter().enumerate() {
            let area = swept(mover, *radius);
            let near = tree.intersect_aabb(&area);
            let met = near.filter_map(|target| cast(field, *radius, bullet, target as usize));
            hits.extend(met.min_by_key(|hit| hit.t.to_bits()));
        }
    }

    fn hits(&self) -> Vec<Hit> {
        self.hits.clone()
    }
}

/// The quadratic of two moving circles. It tests first whether the line passes near at all, which
/// the processor can predict, and takes a root only for a hit.
pub(super) struct Loop {
    radius: f32,
    hits: Vec<Hit>,
}

impl Loop {
    pub(super) fn new(radius: f32) -> Self {
        Self { radius, hits: Vec::new() }
    }
}

impl Resolver for Loop {
    const NAME: &'static str = "a plain swept loop";

    fn resolve(&mut self, field: &Field) {
        let (ship, reach) = (field.targets[0], self.radius + SHIP_RADIUS);
        self.hits.clear();
        for (bullet, mover) in field.bullets.iter().enumerate() {
            let (from, by) = (mover.at - ship.at, mover.by - ship.by);
            let (a, b, c) = (by.dot(by), from.dot(by), from.dot(from) - reach * reach);
            let discriminant = b * b - a * c;
            if discriminant >= 0.0 {
                let t = if c < 0.0 { 0.0 } else { (-b - discriminant.sqrt()) / a };
                if (0.0..1.0).contains(&t) {
                    self.hits.push(Hit { bullet, target: 0, t });
                }
            }
        }
    }

    fn hits(&self) -> Vec<Hit> {
        self.hits.clone()
    }
}
