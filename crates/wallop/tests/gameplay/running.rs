//! Running, crouching and being thrown about.

use wallop::{ActorSettings, Body, Dash, Groups, Pace, Stance, Traction, Vec2, WallJump};

use crate::kit::*;

const ODD_FLOOR: Groups = Groups::from_bits(1);
const PACE: Pace = Pace::new(100.0, 400.0, 1000.0);

/// How far it goes in two seconds from rest, and then before it stops.
fn run_and_stop(mut game: Game) -> (f32, f32) {
    game.hold_for(right(), 2.0);
    let ran = game.feet().x;
    game.hold_for(idle(), 2.0);
    (ran, game.feet().x - ran)
}

#[test]
fn each_pace_and_surface_gives_its_distances_at_every_rate() {
    let plain = Traction::default();
    for rate in RATES {
        // Getting up to speed loses v² / 2a, and stopping takes v² / 2f.
        for (traction, ran, slid) in [
            (plain, 187.5, 5.0),
            (plain.grip(0.25), 150.0, 20.0),
            (plain.speed(0.5), 96.875, 1.25),
            (plain.belt(-30.0), 127.5, -55.0),
        ] {
            let settings = usual().ticks_per_second(rate).ground(PACE).surface(ODD_FLOOR, traction);
            let found =
                run_and_stop(Game::new(settings, [ground().groups(Groups::SOLID | ODD_FLOOR)]));
            assert_near(found.0, ran, 0.6);
            assert_near(found.1, slid, 0.6);
        }
        for (control, ran, slid) in [(1.0, 187.5, 5.0), (0.5, 175.0, 10.0), (0.0, 0.0, 0.0)] {
            let settings = usual().ticks_per_second(rate).air(PACE).air_control(control);
            let found = run_and_stop(Game::new(settings, []));
            assert_near(found.0, ran, 0.6);
            assert_near(found.1, slid, 0.6);
        }
    }
}

#[test]
fn with_no_air_control_the_take_off_decides() {
    let standing = Game::on_ground(usual().air_control(0.0).lean_speed(90.0));
    let mut running = standing.clone();
    running.hold(right(), 30);
    for (mut game, lean, speed) in
        [(standing.clone(), 0.0, 0.0), (standing, -1.0, -90.0), (running, 0.0, 120.0)]
    {
        game.tick(jump().lean(lean));
        for x in [1.0, -1.0, 0.0].repeat(10) {
            assert_eq!(game.speed(jump().x(x)).x, speed);
        }
    }
}

#[test]
fn a_leaning_jump_from_the_foot_of_a_block_gets_onto_it() {
    for control in [0.0, 1.0] {
        let level = [ground(), block(6.0, -32.0, 500.0, 32.0)];
        let mut game = Game::new(usual().air_control(control), level);
        game.hold(jump().lean(1.0), 90);
        assert_eq!((game.feet().y, game.speed(idle()).x), (-32.0, 0.0));
    }
}

#[test]
fn it_never_lands_at_rest_or_on_slopes_and_steps() {
    let hills = [[20., 0.], [60., -40.], [70., -40.], [70., -43.], [90., -43.], [130., -3.]];
    let hills = line(&[&hills[..], &[[150.0, -3.0], [150.0, 0.0]]].concat());
    for rate in RATES {
        let mut game =
            Game::new(usual().ticks_per_second(rate), [ground(), Body::solid(hills.clone())]);
        game.world.set_settings(game.hero, ActorSettings::default().step(3.0)).unwrap();
        let mut reports = [game.hold(idle(), 3), game.hold_for(right(), 2.0)].concat();
        assert_near(game.feet().x, 234.0, 0.6);
        reports.extend(game.hold_for(idle().x(-1.0), 2.0));
        assert!(reports.iter().all(|it| it.moved.touching.floor() && it.landed.is_none()));
    }
}

#[test]
fn it_crouches_under_a_low_roof_and_stands_when_there_is_room() {
    let level = || [ground(), block(10.0, -30.0, 60.0, 20.0)];
    let mut game = Game::new(usual().crouch_height(Some(10.0)).crouch_speed(30.0), level());
    game.hold(down().x(1.0), 60);
    game.hold(right(), 10);
    assert_eq!((game.speed(right()).x, game.legs.state.is_crouching()), (30.0, true));
    assert_eq!(game.tick(idle()).moved.bounds.size(), Vec2::new(12.0, 10.0));
    assert_eq!(landings(&game.hold(right(), 120)), 0);
    assert_eq!((game.tick(idle()).moved.bounds.size().y, game.feet().y), (16.0, 0.0));

    let mut upright = Game::new(usual(), level());
    upright.hold(down().x(1.0), 60);
    assert_eq!(upright.feet().x, 4.0);
}

#[test]
fn an_impulse_survives_input() {
    for rate in RATES {
        let start = Game::on_ground(usual().ticks_per_second(rate).air_jumps(1));
        for input in [idle(), jump(), idle().jump_pressed(true), right()] {
            let mut game = start.clone();
            game.hold(idle(), 2);
            game.legs.add_impulse([-400.0, -500.0]).unwrap();
            assert!(game.clone().speed(input).x < -380.0);
            // 500² over twice the gravity of 833.
            assert_near(apex(&game.hold_for(input, 1.0)), 150.0, 0.1);
        }
    }
}

#[test]
fn knockback_replaces_speed_and_stuns_to_the_tick() {
    let mut game = Game::on_ground(usual().drift_drag(0.0).air_jumps(1));
    game.hold(right(), 30);
    game.legs.knock_back([-60.0, -300.0], 0.2).unwrap();
    let mashing = right().jump_pressed(true);
    for _ in 0..12 {
        assert_eq!((game.clone().tick(mashing).jumped, game.speed(mashing).x), (None, -60.0));
    }
    assert!(game.speed(right()).x > -60.0);
    game.hold(idle(), 90);
    assert_eq!((game.speed(idle()), game.legs.state.stance), (Vec2::ZERO, Stance::Grounded));
}

#[test]
fn saved_state_gives_the_same_future() {
    let settings = usual().air_jumps(1).dash(Some(Dash::default())).crouch_height(Some(8.0));
    let settings = settings.wall_jump(Some(WallJump::default())).wall_slide_speed(Some(40.0));
    let walls = [-70.0, 60.0].map(|x| block(x, -900.0, 10.0, 900.0));
    let level = [ground(), ladder(20.0, -40.0, 0.0), plank(0.0, -40.0, 40.0)];
    let mut game = Game::new(settings.clone(), level.into_iter().chain(walls));
    let (mut rng, mut input) = (fastrand::Rng::with_seed(1), idle());
    for _ in 0..5000 {
        if rng.u8(..6) == 0 {
            let [x, y] = [(); 2].map(|()| f32::from(rng.i8(-1..=1)));
            input = idle().x(x).y(y).jump(rng.bool()).dash(rng.u8(..6) == 0);
        }
        let mut restored = Game { world: game.world.clone(), ..Game::new(settings.clone(), []) };
        (restored.hero, restored.legs.state) = (game.hero, game.legs.state);
        assert_eq!(
            (restored.tick(input), restored.legs.state),
            (game.tick(input), game.legs.state)
        );
    }
}

#[test]
fn scaled_settings_give_a_scaled_path() {
    let settings = usual().air_jumps(1).dash(Some(Dash::default()));
    let settings = settings.surface(Groups::SOLID, Traction::default().belt(20.0));
    let mut games = [1.0, 4.0].map(|factor| Game::on_ground(settings.clone().scaled(factor)));
    for input in [right(), jump(), idle(), jump().lean(-1.0), up().dash(true), idle(), idle()] {
        games.iter_mut().for_each(|game| _ = game.hold(input, 15));
        assert_near((games[0].feet() * 4.0 - games[1].feet()).length(), 0.0, 1.0);
    }
}
