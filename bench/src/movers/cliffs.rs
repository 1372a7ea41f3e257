//! The slowest single calls that we know of.

use std::hint::black_box;
use std::time::Instant;

use wallop::{ActorSettings, Anchor, Body, BodyId, Contacts, Mask, Pose, Shape, World};

use crate::race::Contender;

/// One call, made again in each round.
pub(super) struct Call(Box<dyn FnMut()>);

impl Contender for Call {
    fn name(&self) -> &'static str {
        "wallop"
    }

    fn round(&mut self) -> usize {
        self.0();
        1
    }

    fn remark(&self) -> String {
        String::new()
    }
}

/// Makes the moves, and adds a call that previews each from where it began.
fn add_moves(world: &mut World, actor: BodyId, by: [f32; 2], count: usize, calls: &mut Vec<Call>) {
    for _ in 0..count {
        let (before, mut contacts) = (world.clone(), Contacts::new());
        calls.push(Call(Box::new(move || {
            _ = black_box(before.preview_move(actor, by, &mut contacts))
        })));
        world.move_by(actor, by).unwrap();
    }
}

fn slowest(mut calls: Vec<Call>) -> Call {
    let time = |call: &mut Call| (Instant::now(), call.round()).0.elapsed();
    let times: Vec<_> = calls.iter_mut().map(|call| (0..3).map(|_| time(call)).min()).collect();
    calls.into_iter().zip(times).max_by_key(|it| it.1).unwrap().0
}

fn on_a_circle() -> Call {
    let (mut world, mut calls) = (World::new(), Vec::new());
    world.add(Body::solid(Shape::circle([0.0, 0.0], 100.0).unwrap())).unwrap();
    let settings = ActorSettings::default().max_slope(20.0).step(9.0);
    let actor = world.add(Body::actor([0.0, -200.0, 12.0, 16.0]).settings(settings)).unwrap();
    for (x, run) in (-21..=21).flat_map(|x| [-2.0, 0.0, 2.0].map(|run| (x as f32 * 5.0, run))) {
        world.teleport(actor, Anchor::Feet, [x, -102.0]).unwrap();
        add_moves(&mut world, actor, [run, 5.0], 30, &mut calls);
    }
    slowest(calls)
}

fn into_a_wedge() -> Call {
    let (mut world, mut calls) = (World::new(), Vec::new());
    world.add(Body::solid([172.08984, 138.34766, 34.820313, 2.5820313])).unwrap();
    for chain in [
        [
            [154.90625, 157.48828],
            [143.26563, 181.48828],
            [151.90234, 149.48828],
            [194.90625, 191.08594],
        ],
        [
            [144.73438, 140.66406],
            [124.734375, 129.66406],
            [150.5039, 125.23828],
            [155.00781, 163.14063],
        ],
    ] {
        world.add(Body::solid(Shape::chain(chain).unwrap())).unwrap();
    }
    let actor = world.add(Body::actor([174.61328, 121.34766, 11.34375, 17.0])).unwrap();
    add_moves(&mut world, actor, [-179.027, 113.07], 3, &mut calls);
    slowest(calls)
}

fn sunk_masks() -> Call {
    let is_set =
        |x: u32, y: u32| (2 * x).abs_diff(63).pow(2) + (2 * y).abs_diff(63).pow(2) < 64 * 64;
    let disc = Shape::mask(Mask::from_fn(64, 64, is_set).unwrap());
    Call(Box::new(move || {
        let turned = disc.posed(Pose::new().pivot([32.0, 32.0]).turn(30.0).at([64.0, 32.0]));
        black_box(wallop::contact(turned.unwrap(), &disc)).expect("they overlap");
    }))
}

pub(super) fn all() -> [(&'static str, Call); 3] {
    [
        (
            "The worst move of a box dropped on a circle, with `max_slope` 20 and `step` 9",
            on_a_circle(),
        ),
        ("The worst move into a wedge of two chains", into_a_wedge()),
        ("`contact` of two round masks of 64 px, one turned, half sunk in the other", sunk_masks()),
    ]
}
