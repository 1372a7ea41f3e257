//! Boxes and moves of a few units, where every rounding and every tie comes up.
//!
//! Which path a move takes depends on the actor's last one, which is no part of the state. So a difference
//! between two paths would also be one between a live world and a restored one.

use fastrand::Rng;

use super::with_general_mover;
use crate::fast_paths::FastPath;
use crate::geometry::View;
use crate::math::{Anchor, Bounds, Units, to_pixels};
use crate::mover::ActorSettings;
use crate::step::Contacts;
use crate::store::{Body, Cell, Part, TileLayer};
use crate::world::World;

const SIDE: i64 = 40;

fn units(random: &mut Rng, range: core::ops::RangeInclusive<i64>) -> Units {
    Units::new(random.i64(range.clone()), random.i64(range))
}

fn room(random: &mut Rng, bodies: usize) -> World {
    let (mut world, cell) = (World::new(), units(random, 4..=7));
    let mut layer = TileLayer::new(Units::ZERO, cell).unwrap();
    let parts = [Part::solid(), Part::solid(), Part::plank(), Part::trigger()];
    let tiles = parts.map(|it| layer.define([it]).ok());
    for _ in 0..if bodies == 0 { 25 } else { 6 } {
        let place = Cell::at(random.i64(0..SIDE / cell.x), random.i64(0..SIDE / cell.y));
        layer.set(place, tiles[random.usize(..4)]).unwrap();
    }
    world.add_layer(layer);
    for _ in 0..bodies {
        let bounds = Bounds::sized(units(random, 0..=SIDE), units(random, 0..=9));
        let body = [Body::solid, Body::solid, Body::plank, Body::trigger][random.usize(..4)];
        world.add(body(bounds)).unwrap();
    }
    world
}

#[test]
fn a_move_of_a_few_units_is_the_general_move() {
    let ([mut wanted, mut listed], mut in_corners) = ([Contacts::new(), Contacts::new()], 0);
    for seed in 0..2000 {
        let mut random = Rng::with_seed(seed);
        let mut world = room(&mut random, [0, 14][seed as usize % 2]);
        let [step, nudge, ease] = [(); 3].map(|()| to_pixels(random.i64(-3..=5).max(0)));
        let view = if seed % 5 == 0 { View::Top } else { View::Side };
        let settings =
            ActorSettings::default().view(view).step(step).nudge(nudge).ease(ease).rescue(0.02);
        let body = Body::actor(Bounds::sized(Units::ZERO, units(&mut random, 1..=7)));
        let hero = world.add(body.settings(settings)).unwrap();
        for turn in 0..100 {
            if turn % 10 == 0 {
                world.teleport(hero, Anchor::Center, units(&mut random, 0..=SIDE)).unwrap();
            }
            let most = [2, 5, 9][turn % 3];
            let by = units(&mut random, -most..=most);
            let [mut general, mut lister] = [world.clone(), world.clone()];
            let moved = with_general_mover(|| general.move_with_contacts(hero, by, &mut wanted));
            let with_contacts = lister.move_with_contacts(hero, by, &mut listed);
            assert_eq!(
                (with_contacts, &*listed),
                (moved, &*wanted),
                "seed {seed}, turn {turn}, {by:?}"
            );
            let (plain, is_fast) = FastPath::Boxes.watch(|| world.move_by(hero, by));
            assert_eq!(plain, moved, "seed {seed}, turn {turn}, {by:?}");
            assert_eq!(world.mismatch(&general), None, "seed {seed}, turn {turn}, {by:?}");
            while world.next_event().is_some() {}
            in_corners += usize::from(is_fast && moved.unwrap().blocked.iter().count() == 2);
        }
    }
    assert!(in_corners > 300, "{in_corners}");
}
