//! Water.

use wallop::{Body, Groups, Jump, Stance, Swim, Vec2};

use crate::kit::*;

/// The surface is 200 px above the ground, and a bank of that height begins at x = 100.
fn pool(swim: Option<Swim>, rate: f32) -> Game {
    let water = Body::trigger([-500.0, -200.0, 600.0, 200.0]).groups(Groups::WATER);
    let level = [ground(), water, block(100.0, -210.0, 300.0, 210.0)];
    Game::new(usual().ticks_per_second(rate).swim(swim), level)
}

#[test]
fn it_is_off_by_default() {
    let mut game = pool(None, 60.0).at([0.0, -300.0]);
    assert!(game.hold(idle(), 90).iter().all(|it| it.splashed.is_none()));
    assert_eq!(game.feet(), Vec2::ZERO);
}

#[test]
fn it_falls_in_with_one_splash_and_floats_still_with_its_middle_at_the_surface() {
    for rate in RATES {
        let mut game = pool(Some(Swim::default()), rate).at([0.0, -400.0]);
        let reports = game.hold_for(idle(), 4.0);
        assert_eq!(reports.iter().filter_map(|it| it.splashed).collect::<Vec<_>>(), [320.0]);
        assert!(reports.iter().all(|it| it.moved.bounds.feet().y < -140.0));
        for input in [idle(), up(), up().x(-1.0)] {
            for report in game.hold(input, 30) {
                assert_eq!((report.moved.bounds.center().y, report.splashed), (-200.0, None));
            }
            assert_eq!(game.legs.state.stance, Stance::Swimming);
        }
    }
}

#[test]
fn it_swims_as_fast_each_way_and_stays_a_swimmer_on_the_bottom() {
    let mut game = pool(Some(Swim::default()), 60.0).at([-300.0, -150.0]);
    game.hold(right(), 30);
    assert_near(game.speed(right()).x, 80.0, 0.3);
    for input in [down(), down().x(-1.0)] {
        game.hold(input, 30);
        assert_near(game.speed(input).length(), 80.0, 0.3);
    }
    assert_eq!(landings(&game.hold(down(), 120)), 0);
    assert_eq!((game.feet().y, game.legs.state.stance), (0.0, Stance::Swimming));
    game.hold(idle(), 30);
    assert_near(game.speed(idle()).y, -30.0, 0.2);
}

#[test]
fn jump_is_a_stroke_below_and_a_whole_jump_at_the_surface() {
    let mut game = pool(Some(Swim::default().float_speed(-40.0)), 60.0).at([80.0, 0.0]);
    game.hold(idle(), 10);
    let reports = game.hold(jump(), 90);
    assert_eq!((jumps(&reports), game.feet().y), (vec![Jump::Stroke], 0.0));
    assert_near(apex(&reports), 110.0 * 110.0 / 800.0, 0.2);

    game.hold(up(), 200);
    let reports = game.hold(jump().x(1.0), 60);
    assert_eq!(jumps(&reports), [Jump::Water]);
    assert_near(apex(&reports), 192.0 + 54.0, 0.1);
    assert_eq!((game.feet().y, game.legs.state.stance), (-210.0, Stance::Grounded));
}

#[test]
fn it_wades_in_the_shallows_and_falls_when_the_water_drains() {
    let mut game = Game::on_ground(usual().swim(Some(Swim::default())));
    let water =
        game.world.add(Body::trigger([-50.0, -7.0, 100.0, 99.0]).groups(Groups::WATER)).unwrap();
    game.tick(idle());
    assert_eq!(game.legs.state.stance, Stance::Grounded);
    game.world.shift([(water, [0.0, -60.0])]).unwrap();
    game.hold(idle(), 60);
    game.world.remove(water).unwrap();
    assert_eq!((landings(&game.hold(idle(), 60)), game.legs.state.stance), (1, Stance::Grounded));
}
