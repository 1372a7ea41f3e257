//! Moves of the game's own, with a grappling hook as the manual makes it.

use wallop::{Dash, Groups, Input, Jump, PlatformerReport, Stance, Vec2};

use crate::kit::*;

const TICK: f32 = 1.0 / 60.0;

impl Game {
    fn take_over(&mut self, input: Input, velocity: impl Into<Vec2>) -> PlatformerReport {
        self.legs.take_over(&mut self.world, self.hero, input, velocity).unwrap()
    }

    fn center(&self) -> Vec2 {
        self.world.bounds(self.hero).unwrap().center()
    }

    /// Falls freely, and is then pulled back within the rope's length.
    fn swing(&mut self, hook: Vec2, length: f32) -> PlatformerReport {
        let fall = Vec2::new(0.0, self.legs.settings().gravity() * TICK);
        let rope = self.center() + (self.legs.state.total_velocity() + fall) * TICK - hook;
        let goal = hook + rope.normalized() * rope.length().clamp(0.0, length);
        self.take_over(idle(), (goal - self.center()) / TICK)
    }
}

#[test]
fn a_grappling_hook_swings_it_over_a_pit_that_no_jump_clears() {
    let banks = [block(-200.0, 0.0, 200.0, 16.0), block(200.0, 0.0, 400.0, 16.0)];
    let roof = block(-200.0, -216.0, 800.0, 16.0);
    let mut game = Game::new(usual(), banks.into_iter().chain([roof])).at([-100.0, 0.0]);
    game.until(right(), |it| it.moved.bounds.feet().x > 0.0);
    game.hold(jump().x(1.0), 20);
    assert_eq!(landings(&game.clone().hold(jump().x(1.0), 120)), 0);

    let aim = game.center() + Vec2::new(200.0, -300.0);
    let hook = game.world.ray(game.center(), aim, Groups::SOLID).unwrap().unwrap().point;
    let length = game.center().distance(hook);
    for _ in 0..200 {
        assert_eq!(game.swing(hook, length).landed, None);
        assert!(game.center().distance(hook) < length + 0.01);
        if game.center().x > hook.x + 40.0 {
            break;
        }
    }
    assert_eq!(game.legs.state.stance, Stance::CustomMove);
    let speed = game.legs.state.total_velocity();
    assert!(speed.x > 150.0 && speed.y < 0.0, "{speed:?}");
    assert_near(game.speed(right()).x, speed.x, 2.0);
    assert_eq!((landings(&game.hold(right(), 60)), game.legs.state.stance), (1, Stance::Grounded));
}

#[test]
fn timers_run_while_the_game_has_it() {
    let mut game = Game::on_ground(usual().dash(Some(Dash::default())));
    game.tick(right().dash(true));
    game.legs.knock_back(Vec2::ZERO, 0.2).unwrap();
    (0..25).for_each(|_| _ = game.take_over(idle(), Vec2::ZERO));
    assert!(game.tick(right().dash(true)).dashed);
}

#[test]
fn coyote_time_starts_at_the_ledge_and_runs_out() {
    for (ticks, jumped) in [(3, Some(Jump::Coyote)), (10, None)] {
        let mut game = Game::new(usual(), [block(-100.0, 0.0, 100.0, 16.0)]).at([-30.0, 0.0]);
        while game.take_over(idle(), [120.0, 0.0]).moved.touching.floor() {}
        (0..ticks).for_each(|_| _ = game.take_over(idle(), [120.0, 0.0]));
        assert_eq!(game.tick(jump()).jumped, jumped);
    }
}

#[test]
fn a_landing_is_reported_once_and_refills_and_a_press_waits_for_the_hand_back() {
    let mut game = Game::on_ground(usual().air_jumps(1)).at([0.0, -25.0]);
    game.legs.state.air_jumps_used = 1;
    let reports = [(); 5].map(|()| game.take_over(jump(), [0.0, 600.0]));
    assert_eq!(reports.map(|it| it.landed), [None, None, Some(600.0), None, None]);
    assert_eq!((jumps(&reports), game.legs.state.air_jumps_used), (vec![], 0));
    assert_eq!(game.clone().tick(jump()).jumped, Some(Jump::Floor));

    (0..5).for_each(|_| _ = game.take_over(jump(), Vec2::ZERO));
    let report = game.tick(jump());
    assert_eq!((report.jumped, report.landed), (None, None), "the button was held all along");
}

#[test]
fn a_wall_takes_the_speed_that_it_stops_and_bad_input_changes_nothing() {
    let mut game = Game::new(usual(), [block(10.0, -500.0, 16.0, 999.0)]);
    game.take_over(idle(), [600.0, -60.0]);
    assert_eq!(game.legs.state.velocity, Vec2::new(0.0, -60.0));
    let before = game.clone();
    assert!(game.legs.take_over(&mut game.world, game.hero, idle(), [f32::NAN, 0.0]).is_err());
    assert!(game.legs == before.legs && game.world == before.world);
}
