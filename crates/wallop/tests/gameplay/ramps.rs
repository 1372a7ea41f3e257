//! Speed along slopes, launches off ramps, and bounces.

use wallop::{Body, Jump, PlatformerSettings, Stance};

use crate::kit::*;

/// Rises by 3 in 4 from x = 100 to a plateau, 90 px up, at x = 220.
fn ramp(settings: PlatformerSettings) -> Game {
    let hill = line(&[[-999.0, 0.0], [100.0, 0.0], [220.0, -90.0], [999.0, -90.0]]);
    Game::new(settings, [Body::solid(hill)])
}

#[test]
fn speed_is_measured_along_x_or_if_asked_along_the_slope() {
    for (is_constant, expected) in [(false, 150.0), (true, 120.0)] {
        let mut game = ramp(usual().constant_slope_speed(is_constant));
        game.until(right(), |it| it.moved.bounds.feet().y < -60.0);
        assert_near(game.speed(right()).length(), expected, 0.4);
        game.hold(idle().x(-1.0), 20);
        assert_near(game.speed(idle().x(-1.0)).length(), expected, 0.4);
    }
}

#[test]
fn it_flies_off_a_crest_only_if_asked_and_fast_enough() {
    for rate in RATES {
        for (least, flies) in [(None, false), (Some(100.0), false), (Some(60.0), true)] {
            let settings = usual().ticks_per_second(rate).ramp_launch(least);
            let rise = if flies { 90.0 * 90.0 / (2.0 * settings.gravity()) } else { 0.0 };
            let reports = ramp(settings).hold_for(right(), 3.0);
            let launches = reports.iter().filter(|it| it.launched).count();
            assert_eq!((launches, landings(&reports)), (flies.into(), flies.into()));
            assert_near(apex(&reports), 90.0 + rise, 0.1);
        }
    }
}

#[test]
fn a_late_jump_off_a_ramp_still_counts_once() {
    let mut game = ramp(usual().ramp_launch(Some(60.0)));
    game.until(right(), |it| it.launched);
    let mut late = game.clone();
    game.hold(right(), 5);
    assert_eq!(game.tick(jump()).jumped, Some(Jump::Coyote));
    assert_eq!(game.tick(jump().jump_pressed(true)).jumped, None);
    late.hold(right(), 6);
    assert_eq!(late.tick(jump()).jumped, None);
}

#[test]
fn a_bounce_has_its_height_and_keeps_the_run() {
    for fall in [0, 5, 40] {
        let mut game = Game::new(usual().air_jumps(1), []);
        game.legs.state.velocity.x = 120.0;
        game.hold(right(), fall);
        game.legs.state.air_jumps_used = 1;
        let from = game.feet().y;
        game.legs.bounce(30.0).unwrap();
        assert_eq!((game.legs.state.stance, game.legs.state.air_jumps_used), (Stance::Airborne, 0));
        assert_eq!(game.clone().speed(right()).x, 120.0);
        assert_near(apex(&game.hold(right(), 40)) + from, 30.0, 0.1);
        assert!(game.legs.bounce(f32::NAN).is_err());
    }
}
