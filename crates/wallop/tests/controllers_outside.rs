//! Compiles the controllers outside the crate, where only the public API is in reach. So a game can
//! write a controller that does all that they do.

#![allow(dead_code, unused_imports, unreachable_pub, reason = "few of their calls are made here")]

extern crate alloc;

#[path = "../src/controllers/mod.rs"]
mod controllers;
// These two know nothing of collision: they check ranges, and compare floats.
#[path = "../src/math/min_max.rs"]
mod min_max;
#[path = "../src/settings.rs"]
mod settings;

mod math {
    pub(crate) use wallop::*;

    pub(crate) use crate::min_max::*;
}

use wallop::{Body, Groups, World, snapshot};
use {wallop as step, wallop as store, wallop as world};
use {wallop as error, wallop as geometry, wallop as groups, wallop as handles, wallop as height};

#[test]
fn a_copy_of_the_platformer_in_a_game_moves_as_the_library_s_own() {
    let mut world = World::new();
    world.add(Body::solid([0.0, 100.0, 400.0, 16.0])).unwrap();
    world.add(Body::trigger([60.0, 0.0, 16.0, 100.0]).groups(Groups::LADDER)).unwrap();
    let hero = world.add(Body::actor([20.0, 84.0, 12.0, 16.0])).unwrap();
    let (mut copy, mut own) = (controllers::Platformer::default(), wallop::Platformer::default());
    let (mut other_world, mut has_climbed) = (world.clone(), false);
    for tick in 0..120 {
        let (x, jump) = (if has_climbed { 0.0 } else { 1.0 }, tick < 5);
        let input = controllers::Input::default().x(x).y(-1.0).jump(jump);
        copy.update(&mut other_world, hero, input).unwrap();
        own.update(&mut world, hero, wallop::Input::default().x(x).y(-1.0).jump(jump)).unwrap();
        has_climbed |= own.state.stance == wallop::Stance::Climbing;
        assert_eq!(world.mismatch(&other_world), None, "at tick {tick}");
    }
    assert!(has_climbed);
}
