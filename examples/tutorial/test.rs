//! Compiles each step of the tutorial, and plays it to see what the page promises.

use wallop::{Anchor, Groups, Input, Vec2};

macro_rules! step {
    ($step:ident) => {
        #[allow(dead_code, unreachable_pub, reason = "it is a program, whose `main` is not run")]
        mod $step {
            include!(concat!(env!("OUT_DIR"), "/", stringify!($step), ".rs"));

            impl game::Game {
                pub fn start() -> Self {
                    let map = include_str!(concat!(env!("OUT_DIR"), "/level.tmx"));
                    Self::new(&wallop_import::load_bytes(map).unwrap()).unwrap()
                }

                pub fn put(&mut self, feet: [f32; 2]) {
                    self.world.teleport(self.hero, super::Anchor::Feet, feet).unwrap();
                }

                /// Where the hero's feet are after so many ticks.
                pub fn hold(&mut self, input: Input, ticks: u32) -> super::Vec2 {
                    (0..ticks).for_each(|_| self.tick(input).unwrap());
                    self.world.bounds(self.hero).unwrap().feet()
                }
            }
        }
    };
}

step!(step2);
step!(step3);
step!(step4);
step!(step5);
step!(step6);

const SPAWN: Vec2 = Vec2::new(40.0, 160.0);

fn keys() -> Input {
    Input::default()
}

#[test]
fn the_hero_runs_to_the_wall_jumps_and_respawns() {
    let mut game = step2::game::Game::start();
    assert_eq!(game.hold(keys(), 10), SPAWN);
    assert_eq!(game.hold(keys().x(-1.0), 30), Vec2::new(22.0, 160.0));
    assert!(game.hold(keys().jump(true), 22).y < 108.0);
    game.put([-50.0, 410.0]);
    assert_eq!(game.hold(keys(), 20), SPAWN);
}

#[test]
fn it_keeps_to_the_hill_and_passes_the_ledge_both_ways() {
    let mut game = step3::game::Game::start();
    let path: Vec<_> = (0..66).map(|_| game.hold(keys().x(1.0), 1)).collect();
    for feet in &path[10..] {
        let up_the_hill = (feet.x + 6.0 - 80.0).clamp(0.0, 16.0);
        let down_the_hill = (feet.x - 6.0 - 128.0).clamp(0.0, 16.0);
        assert_eq!(feet.y, 160.0 - up_the_hill + down_the_hill);
    }
    assert_eq!(path[65].x - path[10].x, 110.0);
    assert_eq!(game.hold(keys().jump(true), 60).y, 112.0);
    game.hold(keys(), 1);
    assert_eq!(game.hold(keys().y(1.0).jump(true), 60).y, 160.0);
}

#[test]
fn the_platform_carries_it_over_the_pit_and_back() {
    let mut game = step4::game::Game::start();
    game.put([224.0, 160.0]);
    assert_eq!(game.hold(keys(), 160), Vec2::new(304.0, 160.0));
    assert_eq!(game.hold(keys(), 160), Vec2::new(224.0, 160.0));
}

#[test]
fn a_coin_scores_once_and_spikes_send_it_back() {
    let mut game = step5::game::Game::start();
    game.put([224.0, 160.0]);
    game.hold(keys(), 320);
    assert_eq!(game.score, 1);
    game.put([300.0, 150.0]);
    assert_eq!(game.hold(keys(), 30), SPAWN);
}

#[test]
fn the_slime_patrols_hurts_from_the_side_and_can_be_stomped() {
    let mut game = step6::game::Game::start();
    let slime = |game: &step6::game::Game| {
        let found = game.world.nearest([0.0, 160.0], 500.0, Groups::from_bits(1)).unwrap();
        found.map(|it| it.point.x)
    };
    let mut lefts = Vec::new();
    for _ in 0..60 {
        game.hold(keys(), 10);
        lefts.push(slime(&game).unwrap());
    }
    assert!(lefts.iter().all(|&left| left >= 320.0), "it stays out of the pit");
    assert!(lefts.iter().any(|&left| left < 326.0) && lefts.iter().any(|&left| left > 444.0));

    game = step6::game::Game::start();
    game.put([380.0, 160.0]);
    assert_eq!((game.hold(keys(), 30), game.score), (SPAWN, 0));

    game.put([slime(&game).unwrap(), 130.0]);
    assert!(game.hold(keys(), 25).y < 140.0, "it bounces");
    assert_eq!((slime(&game), game.score), (None, 10));
}
