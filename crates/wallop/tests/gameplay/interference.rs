//! The game takes a hand between the controller's ticks.

use wallop::{ActorSettings, Checksum, Jump, PlatformerState, Stance, WallJump};

use crate::kit::*;

fn crouched(level: impl IntoIterator<Item = wallop::Body>) -> Game {
    let mut game = Game::new(usual().crouch_height(Some(8.0)), level);
    game.hold(down(), 3);
    game
}

fn height(game: &Game) -> f32 {
    game.world.bounds(game.hero).unwrap().size().y
}

#[test]
fn a_new_state_in_a_tunnel_crouches_until_there_is_room() {
    let mut game = crouched([ground(), block(20.0, -20.0, 40.0, 10.0)]).at([40.0, 0.0]);
    game.legs.state = PlatformerState::default();
    game.world.set_settings(game.hero, ActorSettings::default().step(2.0)).unwrap();
    game.tick(idle());
    assert!(game.legs.state.is_crouching() && height(&game) == 8.0);
    game.hold(right(), 60);
    assert!(!game.legs.state.is_crouching() && height(&game) == 16.0);
}

#[test]
fn a_new_state_with_down_still_held_stands_up_afterward() {
    let mut game = crouched([ground()]);
    game.legs.state = PlatformerState::default();
    game.hold(down(), 2);
    game.tick(idle());
    assert_eq!(height(&game), 16.0);
}

#[test]
fn a_hero_who_grows_while_crouched_keeps_the_new_height() {
    let mut game = crouched([ground()]);
    assert_eq!(game.world.resize(game.hero, [12.0, 28.0]), Ok(true));
    game.tick(down());
    assert_eq!(height(&game), 8.0);
    game.tick(idle());
    assert_eq!(height(&game), 28.0);
}

#[test]
fn coyote_time_ends_when_the_game_lifts_the_hero_or_takes_it_far() {
    for (by, jumps) in
        [([0.0, 0.0], true), ([3.0, 1.0], true), ([0.0, -4.0], false), ([40.0, 0.0], false)]
    {
        let mut game = Game::new(usual(), [block(-50.0, 0.0, 50.0, 16.0)]);
        game.until(right(), |it| !it.moved.touching.floor());
        game.world.move_by(game.hero, by).unwrap();
        assert_eq!(game.tick(jump()).jumped, jumps.then_some(Jump::Coyote), "{by:?}");
    }
}

#[test]
fn a_teleport_away_from_a_wall_leaves_no_wall_jump() {
    let settings = usual().wall_jump(Some(WallJump::default()));
    let mut game = Game::new(settings, [block(6.0, -100.0, 16.0, 200.0)]);
    assert!(game.tick(right()).moved.touching.wall());
    assert_eq!(game.clone().tick(jump()).jumped.map(|it| matches!(it, Jump::Wall(_))), Some(true));
    assert_eq!(game.at([-200.0, 0.0]).tick(jump()).jumped, None);
}

#[test]
fn a_hop_onto_a_ramp_reports_its_landing_as_it_touches() {
    let mut game =
        Game::new(usual(), [wallop::Body::solid(line(&[[-100.0, 106.0], [400.0, -394.0]]))]);
    game.hold(right(), 20);
    game.legs.add_impulse([0.0, -180.0]).unwrap();
    assert!(!game.tick(right()).moved.touching.floor());
    let touched = (0..60).map(|_| game.tick(right())).find(|it| it.moved.touching.floor());
    assert!(touched.unwrap().landed.is_some());
    assert_eq!(game.legs.state.stance, Stance::Grounded);
}

#[test]
fn an_actors_own_nudge_is_kept_and_wins() {
    for (own, passes) in [(0.0, true), (2.0, false), (6.0, true)] {
        let mut game = Game::new(usual(), [ground(), block(3.0, -40.0, 50.0, 10.0)]);
        game.world.set_settings(game.hero, ActorSettings::default().nudge(own)).unwrap();
        assert_eq!(apex(&game.hold(jump(), 30)) > 40.0, passes, "{own}");
        assert_eq!(game.world.settings(game.hero).unwrap().nudge, own);
    }
}

#[test]
fn settings_that_are_given_back_change_nothing() {
    let mut game = crouched([ground()]);
    let before = game.world.clone();
    game.world.set_settings(game.hero, game.world.settings(game.hero).unwrap()).unwrap();
    assert_eq!((game.world.checksum(), game.world.mismatch(&before)), (before.checksum(), None));
}
