//! What makes no sense is refused by name, and changes nothing.

use std::fmt::Debug;

use wallop::{
    ActorSettings, Dash, Error, Groups, Loose, LooseSettings, Move, Pace, PlatformerSettings,
    Traction, View, WallJump,
};

use crate::kit::*;

const NONSENSE: [f32; 4] = [-1.0, f32::NAN, f32::INFINITY, 1e30];

#[track_caller]
fn assert_names<T: Debug>(result: Result<T, Error>, name: &str) {
    let message = result.expect_err(name).to_string();
    assert!(message.starts_with(&format!("`{name}`")), "{message} does not name {name}");
}

/// Each field's name, and `$base` with that field set to `$value`.
macro_rules! each_field {
    ($base:expr, $value:expr, $($field:ident)*) => {
        [$((stringify!($field), { let mut it = $base; it.$field = $value; it })),*]
    };
}

fn assert_refused(settings: PlatformerSettings, name: &str) {
    let mut legs = wallop::Platformer::default();
    assert_names(legs.set_settings(settings), name);
    assert_eq!(*legs.settings(), usual());
}

#[test]
fn the_controllers_settings() {
    for bad in NONSENSE {
        let plain = each_field!(usual(), bad,
            ticks_per_second air_control jump_height time_to_apex fall_gravity max_fall_speed
            coyote_time jump_buffer nudge lean_speed air_jump_height climb_speed crouch_speed
            drift_drag push_speed);
        let optional =
            each_field!(usual(), Some(bad), min_jump_height wall_slide_speed crouch_height);
        plain.into_iter().chain(optional).for_each(|(name, it)| assert_refused(it, name));
        let pace: Pace = usual().ground;
        for (name, pace) in each_field!(pace, bad, top_speed acceleration friction) {
            assert_refused(usual().ground(pace), &format!("ground.{name}"));
            assert_refused(usual().air(pace), &format!("air.{name}"));
        }
        for (name, it) in each_field!(WallJump::default(), bad, height speed lock_time) {
            assert_refused(usual().wall_jump(Some(it)), &format!("wall_jump.{name}"));
        }
        for (name, it) in each_field!(Dash::default(), bad, distance time cooldown) {
            assert_refused(usual().dash(Some(it)), &format!("dash.{name}"));
        }
        for (name, it) in each_field!(Traction::default(), bad * 1e7, grip speed belt) {
            assert_refused(usual().surface(Groups::ALL, it), &format!("surface.{name}"));
        }
    }
    for (name, it) in each_field!(usual(), 0.0, ticks_per_second jump_height time_to_apex) {
        assert_refused(it, name);
    }
    assert_refused(usual().air_control(1.5), "air_control");
    assert_refused(usual().crouch_height(Some(0.0)), "crouch_height");
}

#[test]
fn the_controllers_input() {
    let mut game = Game::on_ground(usual());
    game.hold(right(), 9);
    let before = (game.legs.clone(), game.feet());
    let Game { world, hero, legs } = &mut game;
    for bad in &NONSENSE[1..] {
        assert_names(legs.add_impulse([*bad, 0.0]), "velocity");
        assert_names(legs.knock_back([0.0, *bad], 1.0), "velocity");
        assert_names(legs.knock_back([0.0, 0.0], -*bad), "stun_time");
    }
    for (name, input) in each_field!(jump(), f32::NAN, x y lean) {
        assert_names(legs.update(world, *hero, input), &format!("input.{name}"));
    }
    let rock = world.add(block(900.0, 0.0, 9.0, 9.0)).unwrap();
    assert_names(legs.update(world, rock, jump()), "actor");
    world.remove(rock).unwrap();
    assert_names(legs.update(world, rock, jump()), "actor");
    world.set_settings(*hero, ActorSettings::default().view(View::Top)).unwrap();
    assert_names(legs.update(world, *hero, jump()), "actor");
    assert_eq!((game.legs.clone(), game.feet()), before);

    game = Game::on_ground(usual());
    game.legs.state.velocity.y = f32::NAN;
    assert_names(game.legs.update(&mut game.world, game.hero, idle()), "velocity");
}

#[test]
fn a_tick_that_would_leave_the_world_does_not_leave_it_crouched() {
    let edge = wallop::MAX_COORDINATE;
    let mut game =
        Game::new(usual().crouch_height(Some(8.0)), [block(edge - 99.0, 0.0, 99.0, 9.0)]);
    game = game.at([edge - 6.0, 0.0]);
    let before = (game.world.bounds(game.hero), game.world.settings(game.hero));
    assert!(game.legs.update(&mut game.world, game.hero, down().x(1.0)).is_err());
    assert_eq!((game.world.bounds(game.hero), game.world.settings(game.hero)), before);
}

#[test]
fn loose_bodies_and_moves() {
    let Game { mut world, hero, .. } = Game::on_ground(usual());
    for bad in NONSENSE {
        for (name, settings) in each_field!(LooseSettings::default(), bad,
            ticks_per_second gravity max_fall_speed mass friction bounce wall_bounce)
        {
            assert_names(Loose::new(settings), name);
        }
        let wary = LooseSettings::default().ledge_overhang(Some(bad));
        assert_names(Loose::new(wary), "ledge_overhang");
        assert_names(world.move_by(hero, Move::by([1.0, 0.0]).stopping_at_ledges(bad)), "overhang");
        assert_names(world.set_settings(hero, ActorSettings::default().ease(bad)), "ease");
    }
    assert_names(Loose::new(LooseSettings::default().mass(0.0)), "mass");
    assert_names(Loose::new(LooseSettings::default().bounce(1.1)), "bounce");
    for &bad in &NONSENSE[1..] {
        let mut motion = Loose::default();
        assert_names(motion.add_impulse([bad, 0.0]), "impulse");
        assert_eq!(motion, Loose::default());
        motion.velocity.x = bad;
        assert_names(motion.update(&mut world, hero), "velocity");
        assert_names(world.push(hero, [bad, 0.0], Groups::ALL), "by");
    }
    assert_eq!(feet(&world, hero).x, 0.0);
}
