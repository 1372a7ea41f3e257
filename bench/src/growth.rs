//! Work whose time for an item must not grow with its size: each at ten times the size, beside itself.

use fastrand::Rng;
use wallop::{Body, BodyId, Cell, Crowd, LayerId, Meeting, Tile, World};

use crate::map::{Ground, Map};
use crate::race::{Contender, race};
use crate::{movers, shots, stacks};

const EDITS_PER_ROUND: usize = 1000;

/// A contender that is one call.
struct Round<F>(F);

impl<F: FnMut() -> usize> Contender for Round<F> {
    fn name(&self) -> &'static str {
        "wallop"
    }

    fn round(&mut self) -> usize {
        self.0()
    }

    fn remark(&self) -> String {
        String::new()
    }
}

fn heap(world: &mut World, count: usize) -> Vec<BodyId> {
    let mut random = Rng::with_seed(1);
    let add = |_| Body::actor([random.f32() * 32.0, random.f32() * 32.0, 12.0, 16.0]);
    (0..count).map(add).map(|body| world.add(body).unwrap()).collect()
}

fn crowd_over_a_heap(scale: usize) -> impl Contender {
    let (mut world, mut crowd, mut meetings) = (World::new(), Crowd::new(), Vec::<Meeting>::new());
    let actors = heap(&mut world, 200 * scale);
    Round(move || {
        for way in [1.0, -1.0] {
            crowd.begin(&world);
            actors.iter().for_each(|&it| _ = world.move_by(it, [way, 0.0]).unwrap());
            crowd.meetings(&world, &mut meetings);
            crowd.settle(&mut world).unwrap();
        }
        2 * actors.len()
    })
}

/// Each edit is to a random cell of the ground, which it digs out or fills in again.
fn set_tile_between_snapshots(scale: usize) -> impl Contender {
    let (map, mut random) = (Map::new(Ground::Stepped, scale), Rng::with_seed(1));
    let mut world = map.to_world();
    let layer: LayerId = world.layers().next().expect("the map is a layer");
    let rock: Option<Tile> = world.layer(layer).unwrap().tile(Cell::new(0, 0));
    let mut saved = world.clone();
    Round(move || {
        for _ in 0..EDITS_PER_ROUND {
            saved.clone_from(&world);
            let cell = Cell::new(random.i32(0..map.columns as i32), random.i32(120..128));
            let old = world.layer(layer).unwrap().tile(cell);
            world.set_tile(layer, cell, rock.xor(old)).unwrap();
        }
        EDITS_PER_ROUND
    })
}

/// Each edit takes a random one of the pairs out, or puts it back.
fn set_ignoring(scale: usize) -> impl Contender {
    let (mut world, mut random) = (World::new(), Rng::with_seed(1));
    let mut add = |it: usize| world.add(Body::actor([it as f32 * 40.0, 0.0, 12.0, 16.0])).unwrap();
    let pairs: Vec<_> = (0..1000 * scale).map(|it| [add(2 * it), add(2 * it + 1)]).collect();
    pairs.iter().for_each(|&[a, b]| world.set_ignoring(a, b, true).unwrap());
    Round(move || {
        for _ in 0..EDITS_PER_ROUND / 2 {
            let [a, b] = pairs[random.usize(..pairs.len())];
            [false, true].into_iter().for_each(|it| world.set_ignoring(a, b, it).unwrap());
        }
        EDITS_PER_ROUND
    })
}

fn row<C: Contender>(name: &str, at_scale: impl Fn(usize) -> C) {
    let outcome = race(&mut at_scale(1), &mut [&mut at_scale(10)], true);
    println!("| {name} | {:.0} ns | {:.1} |", outcome.our_nanoseconds(), outcome.ratio());
}

pub(crate) fn print() {
    println!("| Work | Time | At ten times |\n| --- | --- | --- |");
    row("A move among 300 rooms", movers::scenery::among_rooms);
    row(
        "An actor's tick with a `Crowd`, in a heap of 200 that pass through each other",
        crowd_over_a_heap,
    );
    row("A crate's tick, in towers of 10 on lifts", stacks::with_taller_towers);
    row("A snapshot and a `set_tile`, anywhere along the movers' map", set_tile_between_snapshots);
    row("`set_ignoring`, among 1,000 such pairs", set_ignoring);
    row("A bullet of `shots`, where a tenth go 1,000 px", shots::with_long_ones);
}
