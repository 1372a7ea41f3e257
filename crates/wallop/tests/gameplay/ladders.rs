//! Ladders.

use wallop::{Body, Cell, Groups, Jump, Part, Stance, TileLayer, Vec2};

use crate::kit::*;

fn tower(rate: f32, floor: Body) -> Game {
    let mut game = Game::new(usual().ticks_per_second(rate), [floor, plank(-40.0, -48.0, 80.0)]);
    let mut layer = TileLayer::new([-8.0, 0.0], [16.0, 16.0]).unwrap();
    let rung = layer.define([Part::trigger().groups(Groups::LADDER)]).unwrap();
    (-3..0).for_each(|row| layer.set(Cell::new(0, row), Some(rung)).unwrap());
    game.world.add_layer(layer);
    game
}

#[test]
fn it_climbs_through_a_plank_stands_on_it_and_climbs_down() {
    for rate in RATES {
        for floor in [ground(), plank(-40.0, 0.0, 80.0)] {
            let mut game = tower(rate, floor);
            let mut reports = game.hold_for(up(), 0.5);
            reports.extend(game.hold(idle(), 20));
            assert_near(game.feet().y, -35.0, 0.2);
            reports.extend(game.hold_for(up(), 1.0));
            assert_eq!((apex(&reports), game.legs.state.stance), (48.0, Stance::Grounded));
            reports.extend(game.hold_for(down(), 2.0));
            assert_eq!((game.feet().y, game.legs.state.stance), (0.0, Stance::Grounded));
            assert_eq!(landings(&reports), 0);
        }
    }
}

#[test]
fn coming_down_exactly_onto_a_plank_does_not_go_through_it() {
    let mut game = tower(70.0, plank(-40.0, 0.0, 80.0));
    game.hold(up(), 5);
    game.hold(down(), 30);
    assert_eq!((game.feet().y, game.legs.state.stance), (0.0, Stance::Grounded));
}

#[test]
fn it_holds_still_at_a_bare_top_or_under_a_roof() {
    for (roof, top) in [(-500.0, -48.0), (-60.0, -34.0)] {
        let level = [ground(), ladder(0.0, -48.0, 0.0), block(-50.0, roof, 100.0, 10.0)];
        let mut game = Game::new(usual(), level);
        game.hold(up(), 60);
        for report in game.hold(up(), 20) {
            assert_eq!((report.moved.bounds.feet().y, report.bumped_head), (top, false));
        }
    }
}

#[test]
fn it_lines_up_with_a_hatch_both_ways() {
    let floors = [block(-58.0, -48.0, 50.0, 8.0), block(8.0, -48.0, 50.0, 8.0)];
    let level = [ground(), ladder(0.0, -48.0, 0.0), plank(-8.0, -48.0, 16.0)];
    let game = Game::new(usual(), level.into_iter().chain(floors));
    for x in [-9.0, -4.0, 0.0, 7.0] {
        for (start, input, end) in [(0.0, up(), -48.0), (-48.0, down(), 0.0)] {
            let mut game = game.clone().at([x, start]);
            game.hold(input, 90);
            assert_eq!(game.feet(), Vec2::new(0.0, end), "from {x}");
        }
    }
}

#[test]
fn a_jump_or_an_impulse_takes_it_off_although_up_is_held() {
    let mut game = Game::new(usual(), [ladder(0.0, -500.0, 500.0)]);
    game.tick(up().y(-0.6));
    let (start, reports) = (game.feet(), game.clone().hold(up().jump(true), 21));
    assert_eq!(jumps(&reports), [Jump::Ladder]);
    assert_near(apex(&reports) + start.y, 54.0, 0.2);

    game.legs.add_impulse([200.0, 100.0]).unwrap();
    game.hold(up(), 10);
    assert!(game.feet().x > 25.0);
}

#[test]
fn a_ladder_catches_a_fall_and_lets_go_at_its_side() {
    let mut game = Game::new(usual().air_jumps(1), [ladder(0.0, -500.0, 500.0)]);
    game.hold(jump(), 50);
    game.tick(up());
    assert_eq!((game.speed(idle()), game.legs.state.air_jumps_used), (Vec2::ZERO, 0));
    game.hold(right(), 15);
    assert_eq!(game.legs.state.stance, Stance::Airborne);
}

#[test]
fn climbing_can_be_switched_off() {
    let mut game = Game::new(usual().ladders(Groups::NONE), [ground(), ladder(0.0, -48.0, 0.0)]);
    assert_eq!(apex(&game.hold(up(), 20)), 0.0);
}

#[test]
fn a_game_can_ask_whether_up_would_climb() {
    for (x, climbs) in [(10.5, true), (11.0, false)] {
        let mut game = tower(60.0, ground()).at([x, 0.0]);
        assert_eq!(game.legs.is_at_ladder(&game.world, game.hero), Ok(climbs));
        assert_eq!(apex(&game.hold(up(), 2)) > 0.0, climbs);
    }
}
