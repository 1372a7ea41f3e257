//! What a game would use instead. None is asked for more than which target, and when.

use broccoli::aabb::pin::AabbPin;
use broccoli::axgeom;
use rapier2d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier2d::parry::math::{Pose, Vector};
use rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use rapier2d::parry::query::{ShapeCastOptions, cast_shapes};
use rapier2d::parry::shape::{Ball, Cuboid};
use wallop::Vec2;

use super::{BOX_SIDE, Field, Hit, MAP, Mover, Resolver, SHIP_RADIUS};
use crate::map::{Map, TILE};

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

/// parry's cast, about the box's centre so that no precision is lost.
fn cast_at_box(radius: f32, a: Mover, b: Mover, half: Vector) -> Option<f32> {
    let options = ShapeCastOptions {
        max_time_of_impact: 1.0,
        compute_impact_geometry_on_penetration: false,
        ..ShapeCastOptions::default()
    };
    let (ball, cuboid) = (Ball::new(radius), Cuboid::new(half));
    let from = Pose::from_translation(vector(a.at - b.at));
    let hit =
        cast_shapes(&from, vector(a.by), &ball, &Pose::IDENTITY, vector(b.by), &cuboid, options);
    hit.unwrap().map(|hit| hit.time_of_impact)
}

fn cast(field: &Field, radius: f32, bullet: usize, target: usize) -> Option<Hit> {
    let half = Vector::splat(BOX_SIDE / 2.0);
    let t = cast_at_box(radius, field.bullets[bullet], field.targets[target], half)?;
    Some(Hit { bullet, target, t })
}

/// Another peer for the targets, and a tree of the map's merged boxes that is asked for each bullet.
pub(super) struct WithMap<R> {
    targets: R,
    radius: f32,
    boxes: Vec<Aabb>,
    tree: Bvh,
    hits: Vec<Hit>,
}

impl<R> WithMap<R> {
    pub(super) fn new(targets: R, map: &Map, radius: f32) -> Self {
        let bounds = |[x, y, w, h]: [f32; 4]| {
            Aabb::new(Vector::new(x, y) * TILE, Vector::new(x + w, y + h) * TILE)
        };
        let boxes: Vec<Aabb> = map.merged_boxes().into_iter().map(bounds).collect();
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
        Self { targets, radius, boxes, tree, hits: Vec::new() }
    }
}

impl<R: Resolver> Resolver for WithMap<R> {
    const NAME: &'static str = R::NAME;

    fn resolve(&mut self, field: &Field) {
        let Self { targets, radius, boxes, tree, hits } = self;
        targets.resolve(field);
        let mut on_targets = targets.hits().into_iter().peekable();
        hits.clear();
        for (bullet, mover) in field.bullets.iter().enumerate() {
            let area = swept(mover, *radius);
            let on_map = tree.intersect_aabb(&area).filter_map(|leaf| {
                // Its cast is less exact on a long box.
                let it = boxes[leaf as usize].intersection(&area.loosened(1.0))?;
                let still = Mover { at: it.center().to_array().into(), by: Vec2::ZERO };
                let t = cast_at_box(*radius, *mover, still, it.half_extents())?;
                Some(Hit { bullet, target: MAP, t })
            });
            let all = on_map.chain(on_targets.next_if(|hit| hit.bullet == bullet));
            hits.extend(all.min_by_key(|hit| hit.t.to_bits()));
        }
    }

    fn hits(&self) -> Vec<Hit> {
        self.hits.clone()
    }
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
