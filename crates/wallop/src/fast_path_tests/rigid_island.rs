//! Stacks that simply ride end as they would through the substeps.

use alloc::vec::Vec;

use crate::fast_paths::FastPath;
use crate::groups::Groups;
use crate::math::Units;
use crate::mover::ActorSettings;
use crate::step::Shift;
use crate::store::{Body, Cell, Part, TileLayer};
use crate::world::World;

#[test]
fn a_rigid_island_is_the_general_shift() {
    let (mut taken, mut declined, mut recalled) = (0, 0, 0);
    for seed in 0..400 {
        let (mut random, mut world) = (fastrand::Rng::with_seed(seed), World::new());
        let mut deck = TileLayer::new([48.0, 0.0], [8.0, 8.0]).unwrap();
        let tile = deck.define([if random.bool() { Part::solid() } else { Part::plank() }]).ok();
        deck.set_row(Cell::new(0, 0), &[tile; 6]).unwrap();
        let (ship, lift) =
            (world.add_layer(deck), world.add(Body::solid([0.0, 0.0, 48.0, 8.0])).unwrap());
        let mut whole = |range| random.i32(range) as f32;
        world.add(Body::solid([whole(-90..190), whole(-90..50), 12.0, 12.0])).unwrap();
        let stacks =
            ActorSettings::default().blocked_by(Groups::SOLID | Groups::PLANK | Groups::ACTOR);
        let mut actors = Vec::new();
        for column in [whole(-8..40), whole(52..90)] {
            for level in 1..whole(1..5) as i32 {
                let rect = [column + whole(-3..4), -10.0 * level as f32, 10.0, 10.0];
                actors.push(world.add(Body::actor(rect).settings(stacks)).unwrap());
            }
        }
        for _ in 0..10 {
            let most = random.choice([300, 300, 5000]).unwrap();
            let [by, other] =
                [(); 2].map(|()| Units::new(random.i64(-most..most), random.i64(-most..most)));
            let shifts =
                [Shift::body(lift, by), Shift::layer(ship, if seed % 2 == 0 { by } else { other })];
            let mut general = world.clone();
            FastPath::RigidIsland.without(|| general.shift(shifts)).unwrap();
            let shift = || FastPath::RigidIsland.watch(|| world.shift(shifts).unwrap()).1;
            let (is_taken, is_recalled) = FastPath::KnownIsland.watch(shift);
            recalled += usize::from(is_taken && is_recalled);
            assert_eq!(world.mismatch(&general), None, "seed {seed}");
            assert!(
                actors.iter().all(|&it| world.carried(it) == general.carried(it)),
                "seed {seed}"
            );
            if let Some(&actor) = random.choice(&actors) {
                match random.u32(..12) {
                    0 => _ = world.move_by(actor, [3.0, -1.0]).unwrap(),
                    1 => world.set_groups(actor, Groups::from_bits(1)).unwrap(),
                    2 => world.set_ignoring(actor, actors[0], true).unwrap(),
                    _ => actors.iter().for_each(|&it| _ = world.move_by(it, [0.0, 1.0]).unwrap()),
                }
            }
            *if is_taken { &mut taken } else { &mut declined } += 1;
        }
    }
    assert!(taken > 1000 && declined > 300 && recalled > 200, "{taken} {declined} {recalled}");
}
