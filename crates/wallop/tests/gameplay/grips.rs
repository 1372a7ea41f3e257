//! Hanging from ledges, and climbing walls.

use wallop::{
    Body, Direction, Groups, Input, Jump, LedgeGrab, PlatformerSettings, Shape, Stance, Vec2,
    WallClimb, WallJump,
};

use crate::kit::*;

/// Its face touches the hero's right side, and its top is 100 px up.
fn cliff() -> Body {
    block(6.0, -100.0, 60.0, 100.0)
}

fn hanger() -> PlatformerSettings {
    usual().ledge_grab(Some(LedgeGrab::default()))
}

fn climber(climb: WallClimb) -> PlatformerSettings {
    usual().wall_climb(Some(climb))
}

fn climb() -> Input {
    up().grab(true)
}

fn hanging(settings: PlatformerSettings, more: impl IntoIterator<Item = Body>) -> Game {
    let mut game =
        Game::new(settings, [ground(), cliff()].into_iter().chain(more)).at([0.0, -90.0]);
    game.until(right(), |it| it.gripped.is_some());
    game
}

#[test]
fn both_are_off_by_default() {
    let mut game = Game::new(usual(), [ground(), cliff()]).at([0.0, -90.0]);
    assert!(game.hold(climb().x(1.0), 60).iter().all(|it| it.gripped.is_none()));
    assert_eq!(game.feet(), Vec2::ZERO);
}

#[test]
fn it_catches_a_ledge_at_any_speed_and_hangs_with_its_head_level() {
    for rate in RATES {
        for (side, speed) in [(1.0, 0.0), (-1.0, 700.0), (1.0, 2000.0)] {
            let settings = hanger().ticks_per_second(rate).max_fall_speed(2000.0);
            // It is so thin that the hero's side can pass it in a tick.
            let shelf = block(if side > 0.0 { 6.0 } else { -66.0 }, -100.0, 60.0, 4.0);
            let mut game = Game::new(settings, [shelf]).at([0.0, -99.0]);
            game.legs.state.velocity.y = speed;
            game.until(idle().x(side), |it| it.gripped.is_some());
            game.hold(idle(), 30);
            assert_eq!(
                (game.feet(), game.legs.state.stance),
                ([0.0, -84.0].into(), Stance::Hanging)
            );
        }
    }
}

#[test]
fn a_long_fall_along_a_cliff_still_catches_its_top() {
    for rate in RATES {
        for height in 0..12 {
            let settings = hanger().ticks_per_second(rate).max_fall_speed(1500.0);
            let mut game =
                Game::new(settings, [ground(), cliff()]).at([0.0, -900.0 - 5.0 * height as f32]);
            game.hold_for(idle().grab(true), 2.0);
            assert_eq!(game.feet(), Vec2::new(0.0, -84.0), "{rate} {height}");
        }
    }
}

#[test]
fn it_catches_no_seam_no_other_group_and_nothing_that_it_does_not_reach_for() {
    let icy = usual().ledge_grab(Some(LedgeGrab::default().ledges(Groups::from_bits(1))));
    let upper = block(6.0, -200.0, 60.0, 100.0);
    for (settings, input, more) in [
        (hanger(), idle(), None),
        (hanger(), down().x(1.0), None),
        (icy, right(), None),
        (hanger(), right(), Some(upper)),
    ] {
        let mut game =
            Game::new(settings, [ground(), cliff()].into_iter().chain(more)).at([0.0, -90.0]);
        game.hold(input, 60);
        assert_eq!(game.feet(), Vec2::ZERO);
    }
}

#[test]
fn up_pulls_it_onto_the_top_if_there_is_room() {
    for rate in RATES {
        let mut game = hanging(hanger().ticks_per_second(rate), []);
        let reports = game.hold_for(up(), 0.1);
        assert_eq!((game.legs.state.stance, landings(&reports)), (Stance::Mantling, 0));
        assert_eq!(landings(&game.hold_for(idle(), 0.3)), 0);
        assert_eq!((game.feet(), game.legs.state.stance), ([6.0, -100.0].into(), Stance::Grounded));
    }
    let mut game = hanging(hanger(), [block(6.0, -130.0, 60.0, 15.0)]);
    game.hold(up(), 60);
    assert_eq!((game.feet().y, game.legs.state.stance), (-84.0, Stance::Hanging));
}

#[test]
fn it_pulls_up_onto_a_slope() {
    let hill = Shape::polygon([[6.0, -100.0], [66.0, -130.0], [66.0, 0.0], [6.0, 0.0]]).unwrap();
    let mut game = Game::new(hanger(), [Body::solid(hill)]).at([0.0, -90.0]);
    game.until(right(), |it| it.gripped.is_some());
    game.hold(up(), 30);
    assert_near(game.feet().x, 6.5, 0.5);
    assert_eq!(game.feet().y, -100.0 - game.feet().x / 2.0);
    assert_eq!(game.legs.state.stance, Stance::Grounded);
}

#[test]
fn it_leaves_a_ledge_by_a_jump_a_drop_or_a_blow_or_when_that_goes() {
    let game = hanging(hanger().wall_jump(Some(WallJump::default())), []);
    assert_eq!(game.clone().tick(jump().x(-1.0)).jumped, Some(Jump::Wall(Direction::Right)));
    let reports = game.clone().hold(jump(), 30);
    assert_eq!(jumps(&reports), [Jump::Ledge]);
    assert_near(apex(&reports), 84.0 + 54.0, 0.1);

    let [mut dropped, mut struck, mut crumbled] = [(); 3].map(|()| game.clone());
    dropped.tick(down());
    struck.legs.add_impulse([0.0, 10.0]).unwrap();
    let ledge = crumbled.tick(idle()).gripped.unwrap();
    crumbled.world.take(ledge.thing);
    for mut game in [dropped, struck, crumbled] {
        assert_eq!((landings(&game.hold(right(), 60)), game.feet().y), (1, 0.0));
    }
}

#[test]
fn it_climbs_at_its_speed_holds_still_and_gets_over_the_top() {
    for rate in RATES {
        let mut game =
            Game::new(climber(WallClimb::default()).ticks_per_second(rate), [ground(), cliff()]);
        game.hold_for(idle().grab(true), 0.5);
        assert_eq!(game.legs.state.stance, Stance::Grounded);
        game.hold_for(climb(), 1.0);
        assert_near(game.feet().y, -50.0, 0.2);
        assert_eq!(game.speed(idle().grab(true)), Vec2::ZERO);
        assert_eq!(game.legs.state.stance, Stance::WallClimbing);

        let mut descending = game.clone();
        assert_eq!(landings(&descending.hold_for(down().grab(true), 1.2)), 0);
        assert_eq!(
            (descending.feet(), descending.legs.state.stance),
            (Vec2::ZERO, Stance::Grounded)
        );
        assert_eq!(landings(&game.clone().hold_for(idle(), 1.0)), 1);

        assert_eq!(landings(&game.hold_for(climb(), 1.5)), 0);
        assert_eq!((game.feet(), game.legs.state.stance), ([6.0, -100.0].into(), Stance::Grounded));
    }
}

#[test]
fn it_follows_a_wall_that_leans_either_way() {
    for top in [36.0, -24.0] {
        let wall =
            Shape::polygon([[top, -300.0], [99.0, -300.0], [99.0, 0.0], [6.0, 0.0]]).unwrap();
        let mut game =
            Game::new(climber(WallClimb::default()), [ground(), Body::solid(wall)]).at([-9.0, 0.0]);
        game.hold(right(), 30);
        let reports = game.hold(climb(), 120);
        assert!(reports.iter().all(|it| it.gripped.is_some()), "{top}");
        assert_near(game.feet().y, -100.0, 0.3);
    }
}

#[test]
fn stamina_runs_out_and_a_floor_refills_it() {
    let tiring = climber(WallClimb::default().stamina(Some(1.0)));
    let mut game = Game::new(tiring, [ground(), block(6.0, -900.0, 60.0, 900.0)]);
    assert_near(apex(&game.clone().hold(climb(), 80)), 50.0, 1.0);
    game.hold(climb(), 30);
    assert_near(
        game.clone().until(idle().grab(true), |it| it.gripped.is_none()) as f32,
        121.0,
        1.0,
    );

    assert_eq!(game.tick(jump().grab(true)).jumped, Some(Jump::Climb));
    assert!(game.legs.state.stamina_used > 1.0);
    game.until(jump().grab(true), |it| it.landed.is_some() || it.gripped.is_some());
    game.tick(idle());
    assert_eq!((game.feet().y, game.legs.state.stamina_used), (0.0, 0.0));
}

#[test]
fn a_wall_of_another_group_gives_no_hold() {
    let vines = Groups::from_bits(1);
    for (groups, height) in [(Groups::SOLID, 0.0), (Groups::SOLID | vines, 25.0)] {
        let mut game = Game::new(
            climber(WallClimb::default().walls(vines)),
            [ground(), cliff().groups(groups)],
        );
        assert_near(apex(&game.hold(climb(), 30)), height, 0.1);
    }
}

#[test]
fn a_wall_that_moves_takes_along_one_who_climbs_it_or_hangs_from_it() {
    for by in [[1.5, 0.0], [-3.0, -2.0], [0.5, 4.0]].map(Vec2::from) {
        let mut game = Game::new(hanger().wall_climb(Some(WallClimb::default())), []);
        let wall = game.world.add(block(6.0, -40.0, 60.0, 200.0)).unwrap();
        let mut shifted = Vec2::ZERO;
        let mut ride = |game: &mut Game, input, ticks| {
            for _ in 0..ticks {
                game.world.shift([(wall, by)]).unwrap();
                game.tick(input);
                shifted += by;
            }
            game.feet() - shifted
        };
        game.tick(idle().grab(true));
        assert_eq!(ride(&mut game, idle().grab(true), 30), Vec2::ZERO);

        let mut jumper = game.clone();
        jumper.world.shift([(wall, by)]).unwrap();
        assert_eq!(jumper.tick(jump().grab(true)).jumped, Some(Jump::Climb));
        // Speed into the wall is lost on it, as into any wall.
        assert_near(jumper.legs.state.drift, (by.x * 60.0).clamp(f32::MIN, 0.0), 3.0);

        assert_near(ride(&mut game, climb(), 30).y, -25.0, 0.1);
        assert_eq!(ride(&mut game, right(), 30), Vec2::new(0.0, -24.0));
        assert_eq!(game.legs.state.stance, Stance::Hanging);
        assert_eq!(ride(&mut game, up(), 30), Vec2::new(6.0, -40.0));
    }
}

#[test]
fn it_catches_up_with_a_wall_that_moves_away() {
    let mut game = Game::new(climber(WallClimb::default()), []);
    let wall = game.world.add(block(8.0, -40.0, 60.0, 900.0)).unwrap();
    for _ in 0..60 {
        game.world.shift([(wall, [1.25, 0.0])]).unwrap();
        game.tick(right().grab(true));
    }
    assert_eq!((game.feet().x, game.legs.state.stance), (77.0, Stance::WallClimbing));
}
