//! The controls, and that the built-in level does what its captions say.

use wallop::{Anchor, Body, Bounds, Vec2};

use super::stage::PlayedMap;
use super::state::State;
use crate::runtime::Input;

fn idle() -> Input {
    Input::default()
}

fn right() -> Input {
    Input { right: true, ..idle() }
}

fn jump() -> Input {
    Input { jump: true, ..idle() }
}

fn hero_at(stage: &PlayedMap, feet: [f32; 2]) -> State {
    let place = Bounds::new(Anchor::Feet, feet, stage.hero.size).unwrap();
    let mut state = State::new(stage, place).unwrap();
    hold(&mut state, idle(), 1);
    state
}

/// Where the feet end up.
fn hold(state: &mut State, input: Input, ticks: u32) -> Vec2 {
    for _ in 0..ticks {
        state.tick(input).unwrap();
    }
    state.moved.bounds.feet()
}

#[test]
fn a_held_jump_lands_on_a_plank_and_down_with_jump_drops_through() {
    let mut state =
        hero_at(&PlayedMap::flat([Body::plank([0.0, 112.0, 320.0, 4.0])]), [100.0, 160.0]);
    hold(&mut state, jump(), 1);
    assert_eq!(hold(&mut state, idle(), 60).y, 160.0, "a tap is a small hop");
    assert_eq!(hold(&mut state, jump(), 60).y, 112.0);
    assert_eq!(hold(&mut state, Input { down: true, ..idle() }, 30).y, 112.0);
    assert_eq!(hold(&mut state, Input { down: true, ..jump() }, 60).y, 160.0);
}

#[test]
fn restart_returns_to_the_start() {
    let mut state = hero_at(&PlayedMap::flat([]), [100.0, 160.0]);
    assert!(hold(&mut state, right(), 30).x > 150.0);
    assert_eq!(hold(&mut state, Input { restart: true, ..idle() }, 1), Vec2::new(100.0, 160.0));
}

#[test]
fn the_tour_is_walked_over_its_slopes_steps_and_tunnel() {
    let tour = PlayedMap::tour().unwrap();
    assert!(hold(&mut hero_at(&tour, [64.0, 272.0]), right(), 150).x > 330.0);
    assert!(hold(&mut hero_at(&tour, [990.0, 272.0]), right(), 150).x > 1320.0);
}

#[test]
fn the_tour_has_a_shaft_that_the_hero_just_fits() {
    let mut state = hero_at(&PlayedMap::tour().unwrap(), [1200.0, 224.0]);
    assert_eq!(hold(&mut state, right(), 30).x, 1254.0);
    assert_eq!(hold(&mut state, idle(), 60), Vec2::new(1254.0, 272.0));
}

#[test]
fn the_tour_has_a_ladder_that_is_climbed_both_ways() {
    let mut state = hero_at(&PlayedMap::tour().unwrap(), [584.0, 272.0]);
    assert_eq!(hold(&mut state, Input { up: true, ..idle() }, 150).y, 128.0);
    assert_eq!(hold(&mut state, Input { down: true, ..idle() }, 150).y, 272.0);
}
