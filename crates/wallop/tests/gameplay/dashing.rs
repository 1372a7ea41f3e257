//! The dash.

use wallop::{Body, Dash, Input, Stance};

use crate::kit::*;

fn dasher(dash: Dash) -> Game {
    Game::on_ground(usual().dash(Some(dash)))
}

/// Taps dash on every other tick, and counts the dashes.
fn dashes(game: &mut Game, input: Input, ticks: usize) -> usize {
    (0..ticks).filter(|tick| game.tick(input.dash(tick % 2 == 0)).dashed).count()
}

#[test]
fn it_goes_its_distance_the_way_held_at_every_rate() {
    for rate in RATES {
        for (x, y, end) in [(0., 0., [50., 0.]), (-1., 0., [-50., 0.]), (0.6, -0.8, [30., -40.])] {
            let dash = Dash::default().distance(50.0).time(1.0 / 6.0);
            let mut game = Game::new(usual().ticks_per_second(rate).dash(Some(dash)), []);
            let reports = game.hold_for(idle().x(x).y(y).dash(true), 1.0 / 6.0);
            assert_near((game.feet() - end.into()).length(), 0.0, 0.1);
            assert_eq!(reports.iter().filter(|it| it.dashed).count(), 1);
            assert!(game.speed(idle()).x.abs() <= 120.0);
            assert_eq!(game.legs.state.stance, Stance::Airborne);
        }
    }
}

#[test]
fn it_has_a_count_in_the_air_and_a_cooldown_on_the_ground() {
    let mut game = dasher(Dash::default().count(2).time(0.1).cooldown(0.2)).at([0.0, -900.0]);
    assert_eq!(dashes(&mut game, idle(), 90), 2);
    game.until(idle(), |it| it.landed.is_some());
    assert_eq!(dashes(&mut game.clone(), idle(), 72), 4);
    assert_eq!(dashes(&mut game, idle(), 73), 5);
    assert_eq!(dashes(&mut Game::on_ground(usual()), idle(), 9), 0);
}

#[test]
fn it_lands_only_if_it_came_from_the_air() {
    for (height, count) in [(0.0, 0), (10.0, 1)] {
        let mut game = dasher(Dash::default()).at([0.0, -height]);
        game.tick(idle());
        assert_eq!(landings(&game.hold(down().x(1.0).dash(true), 30)), count);
    }
}

#[test]
fn a_dash_upward_leaves_no_coyote_time() {
    let mut game = dasher(Dash::default());
    game.tick(idle());
    game.tick(up().dash(true));
    assert_eq!(game.tick(jump()).jumped, None);
}

#[test]
fn an_impulse_ends_it() {
    let mut game = dasher(Dash::default());
    game.hold(right().dash(true), 2);
    game.legs.add_impulse([0.0, -300.0]).unwrap();
    assert_eq!(game.speed(right()).x, 120.0);
}

#[test]
fn it_slips_past_a_corner_by_just_enough() {
    let dash = |nudge, input: Input, wall: [f32; 4]| {
        let settings = usual().nudge(0.0).dash(Some(Dash::default().distance(45.0).nudge(nudge)));
        let mut game = Game::new(settings, [Body::solid(wall)]);
        game.hold(input.dash(true), 9);
        <[f32; 2]>::from(game.feet())
    };
    assert_eq!(dash(4.0, right(), [20.0, -3.25, 50.0, 50.0]), [45.0, -3.25]);
    assert_eq!(dash(4.0, right(), [20.0, -4.0, 50.0, 50.0]), [45.0, -4.0]);
    assert_eq!(dash(4.0, idle().x(-1.0), [-70.0, -64.0, 50.0, 50.0]), [-45.0, 2.0]);
    assert_eq!(dash(4.0, down(), [3.0, 12.0, 50.0, 50.0]), [-3.0, 45.0]);
    assert_eq!(dash(4.0, up(), [-55.0, -70.0, 50.0, 50.0]), [1.0, -45.0]);
    assert_eq!(dash(4.0, right(), [20.0, -4.01, 50.0, 50.0]), [14.0, 0.0]);
    assert_eq!(dash(0.0, right(), [20.0, -3.25, 50.0, 50.0]), [14.0, 0.0]);
}

#[test]
fn it_slips_into_a_gap_of_its_own_height_and_none_lower() {
    for (gap, end) in [(16.0, [45.0, -2.0]), (15.9, [14.0, 0.0])] {
        let wall = [block(20.0, -2.0, 50.0, 50.0), block(20.0, -52.0 - gap, 50.0, 50.0)];
        let mut game =
            Game::new(usual().dash(Some(Dash::default().distance(45.0).nudge(4.0))), wall);
        game.hold(right().dash(true), 9);
        assert_eq!(game.feet(), end.into());
    }
}
