//! From an array of moving boxes to the list of those that overlap.

use broccoli::axgeom;
use fastrand::Rng;
use rapier2d::parry::bounding_volume::Aabb;
use rapier2d::parry::math::Vector;
use rapier2d::parry::partitioning::{Bvh, BvhWorkspace};
use wallop::{BroadPhase, Rect};

use crate::race::{Contender, Outcome, race};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    Even,
    /// A few boxes are huge, and half stand in twenty squares.
    Mixed,
    /// The same, with those squares a million px apart.
    Sparse,
}

/// Boxes that go to and fro, on quarters of a pixel, which `f32` holds exactly at every place.
#[derive(Clone)]
struct Swarm {
    boxes: Vec<Rect>,
    velocities: Vec<[f32; 2]>,
    ticks: u32,
}

impl Swarm {
    fn new(layout: Layout, scale: usize) -> Self {
        let (count, mut random) = (100_000 * scale, Rng::with_seed(5));
        let (side, square) = (40.0 * (count as f32).sqrt(), 2000.0 * (scale as f32).sqrt());
        let mut between =
            |low: f32, high: f32| ((low + random.f32() * (high - low)) * 4.0).round() / 4.0;
        let squares: [[f32; 2]; 20] = std::array::from_fn(|index| match layout {
            Layout::Sparse => [((index % 5) as f32 - 2.0) * 1e6, ((index / 5) as f32 - 1.5) * 1e6],
            _ => [(); 2].map(|()| between(0.0, side - square)),
        });
        let mut boxes: Vec<Rect> = (0..count)
            .map(|index| {
                let is_huge = layout != Layout::Even && index % 200 < 2;
                let is_in_square = layout != Layout::Even && index % 2 == 1;
                let [x, y] = match is_in_square {
                    true => squares[between(0.0, 1e4) as usize % 20]
                        .map(|low| low + between(0.0, square)),
                    false => [(); 2].map(|()| between(0.0, side)),
                };
                let [w, h] = [(); 2].map(|()| between(8.0, if is_huge { 1000.0 } else { 32.0 }));
                Rect::new(x, y, w, h)
            })
            .collect();
        let velocities = (0..count).map(|_| [(); 2].map(|()| between(-2.0, 2.0))).collect();
        random.shuffle(&mut boxes);
        Self { boxes, velocities, ticks: 0 }
    }

    fn advance(&mut self) {
        let sign = if self.ticks % 32 < 16 { 1.0 } else { -1.0 };
        self.ticks += 1;
        for (rect, [x, y]) in self.boxes.iter_mut().zip(&self.velocities) {
            (rect.x, rect.y) = (rect.x + sign * x, rect.y + sign * y);
        }
    }
}

trait Finder {
    const NAME: &'static str;

    fn find(&mut self, boxes: &[Rect], pairs: &mut Vec<[usize; 2]>);
}

impl Finder for BroadPhase {
    const NAME: &'static str = "wallop";

    fn find(&mut self, boxes: &[Rect], pairs: &mut Vec<[usize; 2]>) {
        self.pairs(boxes.iter().copied(), pairs).unwrap();
    }
}

/// Its array stays as the last tree left it, so that the next build finds it nearly in order.
struct Broccoli(Vec<(axgeom::Rect<f32>, u32)>);

impl Finder for Broccoli {
    const NAME: &'static str = "broccoli";

    fn find(&mut self, boxes: &[Rect], pairs: &mut Vec<[usize; 2]>) {
        for (rect, index) in &mut self.0 {
            let Rect { x, y, w, h } = boxes[*index as usize];
            *rect = broccoli::rect(x, x + w, y, y + h);
        }
        pairs.clear();
        broccoli::Tree::new(&mut self.0)
            .find_colliding_pairs(|a, b| pairs.push([a.1 as usize, b.1 as usize]));
    }
}

#[derive(Default)]
struct Parry(Bvh, BvhWorkspace);

impl Finder for Parry {
    const NAME: &'static str = "parry Bvh";

    fn find(&mut self, boxes: &[Rect], pairs: &mut Vec<[usize; 2]>) {
        let Self(tree, workspace) = self;
        let aabb = |&Rect { x, y, w, h }| Aabb::new(Vector::new(x, y), Vector::new(x + w, y + h));
        if tree.is_empty() {
            *tree = Bvh::from_iter(Default::default(), boxes.iter().map(aabb).enumerate());
        }
        for (rect, index) in boxes.iter().zip(0..) {
            tree.insert_or_update_partially(aabb(rect), index, 0.0);
        }
        tree.refit(workspace);
        tree.optimize_incremental(workspace);
        pairs.clear();
        let mut keep = |a, b| pairs.push([a as usize, b as usize]);
        tree.traverse_bvtt_single_tree::<false>(workspace, &mut keep);
    }
}

struct Search<F> {
    finder: F,
    swarm: Swarm,
    pairs: Vec<[usize; 2]>,
}

impl<F: Finder> Search<F> {
    fn new(finder: F, swarm: &Swarm) -> Self {
        let mut search = Self { finder, swarm: swarm.clone(), pairs: Vec::new() };
        for _ in 0..2 {
            search.prepare();
            search.round();
        }
        search
    }

    /// The peers list their pairs in any order, and with those that only touch.
    fn tidied(&self) -> Vec<[usize; 2]> {
        let overlap = |pair: &[usize; 2]| {
            let [a, b] = pair.map(|index| self.swarm.boxes[index]);
            a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h
        };
        let ordered = self.pairs.iter().map(|&[a, b]| [a.min(b), a.max(b)]);
        let mut pairs: Vec<_> = ordered.filter(overlap).collect();
        pairs.sort_unstable();
        pairs
    }
}

impl<F: Finder> Contender for Search<F> {
    fn name(&self) -> &'static str {
        F::NAME
    }

    fn prepare(&mut self) {
        self.swarm.advance();
    }

    fn round(&mut self) -> usize {
        self.finder.find(&self.swarm.boxes, &mut self.pairs);
        self.swarm.boxes.len()
    }

    fn remark(&self) -> String {
        format!("{} pairs among {} boxes", self.pairs.len(), self.swarm.boxes.len())
    }
}

pub(crate) fn run(layout: Layout, scale: usize) -> Outcome {
    let swarm = Swarm::new(layout, scale);
    let unplaced =
        (0..swarm.boxes.len() as u32).map(|index| (broccoli::rect(0.0, 0.0, 0.0, 0.0), index));
    let mut ours = Search::new(BroadPhase::new(), &swarm);
    let mut broccoli = Search::new(Broccoli(unplaced.collect()), &swarm);
    let mut parry = Search::new(Parry::default(), &swarm);
    let agree = ours.pairs == broccoli.tidied() && ours.pairs == parry.tidied();
    race(&mut ours, &mut [&mut broccoli, &mut parry], agree)
}
