//! Rays of up to 512 px from empty cells, in all directions.

use std::hint::black_box;

use fastrand::Rng;
use rapier2d::parry::bounding_volume::Aabb;
use rapier2d::parry::math::Vector;
use rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier2d::parry::query::{Ray, RayCast};
use wallop::{Groups, World};

use crate::map::{Block, Ground, Map, TILE};
use crate::race::{Contender, Outcome, race};

type Segment = [[f32; 2]; 2];

trait Caster {
    const NAME: &'static str;

    /// The fraction of the way at which the ray stops.
    fn cast(&self, ray: Segment) -> Option<f32>;
}

impl Caster for World {
    const NAME: &'static str = "wallop";

    #[inline]
    fn cast(&self, [from, to]: Segment) -> Option<f32> {
        // The whole hit must be made, but a game would not then copy it.
        let found = self.ray(from, to, Groups::SOLID);
        black_box(&found).as_ref().unwrap().as_ref().map(|hit| hit.t)
    }
}

/// It is only asked for the time of impact, where Wallop also gives the normal and the cell.
struct Parry {
    boxes: Vec<Aabb>,
    tree: Bvh,
}

impl Parry {
    fn new(map: &Map, margin: f32) -> Self {
        let padded = |[x, y, w, h]: [f32; 4]| {
            Aabb::new(Vector::new(x, y) * TILE - margin, Vector::new(x + w, y + h) * TILE + margin)
        };
        let boxes: Vec<Aabb> = map.merged_boxes().into_iter().map(padded).collect();
        Self { tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes), boxes }
    }
}

impl Caster for Parry {
    const NAME: &'static str = "parry Bvh (merged boxes)";

    #[inline]
    fn cast(&self, [from, to]: Segment) -> Option<f32> {
        let ray = Ray::new(from.into(), Vector::from(to) - Vector::from(from));
        let hit = self.tree.cast_ray(&ray, 1.0, |leaf, most| {
            self.boxes[leaf as usize].cast_local_ray(&ray, most, true)
        });
        hit.map(|(_, t)| t)
    }
}

/// Amanatides and Woo's walk over an array of flags. It too gives only the time of impact.
struct GridWalk {
    columns: isize,
    is_solid: Vec<bool>,
}

impl Caster for GridWalk {
    const NAME: &'static str = "a plain grid walk";

    /// The map's border is solid, so it needs no check that it is still on the map.
    #[inline]
    fn cast(&self, [from, to]: Segment) -> Option<f32> {
        let cell = from.map(|it| (it / TILE) as isize);
        let [(mut next_x, each_x, step_x), (mut next_y, each_y, step_y)] = [0, 1].map(|axis| {
            let by = to[axis] - from[axis];
            let edge = (cell[axis] + isize::from(by >= 0.0)) as f32 * TILE;
            ((edge - from[axis]).abs() / by.abs(), TILE / by.abs(), if by < 0.0 { -1 } else { 1 })
        });
        let mut place = cell[1] * self.columns + cell[0];
        loop {
            let t;
            if next_x < next_y {
                (t, next_x, place) = (next_x, next_x + each_x, place + step_x);
            } else {
                (t, next_y, place) = (next_y, next_y + each_y, place + step_y * self.columns);
            }
            if t >= 1.0 {
                return None;
            }
            if self.is_solid[place as usize] {
                return Some(t);
            }
        }
    }
}

struct Volley<'a, C> {
    caster: C,
    rays: &'a [Segment],
    hits: usize,
}

impl<C: Caster> Contender for Volley<'_, C> {
    fn name(&self) -> &'static str {
        C::NAME
    }

    fn round(&mut self) -> usize {
        self.hits = self.rays.iter().filter_map(|&ray| self.caster.cast(ray)).count();
        self.rays.len()
    }

    fn remark(&self) -> String {
        format!("{} of {} rays hit", self.hits, self.rays.len())
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Peer {
    Parry,
    GridWalk,
}

pub(crate) fn run(peer: Peer, scale: usize) -> Outcome {
    let map = Map::new(Ground::Stepped, scale);
    let mut random = Rng::with_seed(4);
    let rays: Vec<Segment> = (0..100_000 * scale).map(|_| random_ray(&map, &mut random)).collect();
    let mut ours = Volley { caster: map.to_world(), rays: &rays, hits: 0 };

    // Parry counts a touch as a hit, so ours must lie between its answers for fatter and thinner boxes.
    let [fat, thin] = [1.0, -1.0].map(|sign| Parry::new(&map, sign / 64.0));
    let is_right = |ray, t: Option<f32>| {
        let [earliest, t, latest] = [fat.cast(ray), t, thin.cast(ray)].map(|t| t.unwrap_or(1.0));
        earliest <= t && t <= latest
    };
    let agree = rays.iter().all(|&ray| is_right(ray, ours.caster.cast(ray)));
    match peer {
        Peer::Parry => {
            let caster = Parry::new(&map, 0.0);
            race(&mut ours, &mut [&mut Volley { caster, rays: &rays, hits: 0 }], agree)
        }
        Peer::GridWalk => {
            let is_solid = map.blocks.iter().map(|&it| it != Block::Empty).collect();
            let caster = GridWalk { columns: map.columns as isize, is_solid };
            let agree = agree && rays.iter().all(|&ray| is_right(ray, caster.cast(ray)));
            race(&mut ours, &mut [&mut Volley { caster, rays: &rays, hits: 0 }], agree)
        }
    }
}

/// On sixteenths of a pixel, which `f32` holds exactly at every scale.
fn random_ray(map: &Map, random: &mut Rng) -> Segment {
    let from = map.free_place(random).map(|corner| corner + f32::from(random.u8(1..)) / 16.0);
    let (length, angle) = (random.f32() * 512.0, random.f32() * std::f32::consts::TAU);
    let by = Vector::from_angle(angle) * length;
    [from, (Vector::from(from) + (by * 16.0).round() / 16.0).into()]
}
