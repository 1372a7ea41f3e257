//! The dash.

use wallop::{Dash, Input, Stance};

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
