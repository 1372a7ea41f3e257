//! On other people's maps, the solver gets wherever the bot does.

#[path = "../../../../wallop-import/tests/common/corpus_folder.rs"]
mod corpus_folder;

use wallop::{Anchor, Groups, Shape};
use wallop_import::Disk;
use wallop_nav::{Agent, Puzzle, Verdict};

use super::bot::Bot;
use super::stage::{Images, PlayedMap};
use super::state::State;
use super::{MapFile, spawn};
use crate::runtime::RectExt;
use crate::tools::reading::MapOptions;

#[test]
fn each_platformer_is_solved_to_the_farthest_floor_that_the_bot_reaches() {
    let Some(folder) = corpus_folder::corpus() else { return };
    let mut tiles = 0.0;
    for map in include_str!("../../../tests/program/platformers.txt").lines() {
        let file = MapFile { path: folder.join(map), options: MapOptions::default(), hero: None };
        let stage = PlayedMap::load(&file, Disk, Images::Skipped).unwrap();
        let start = spawn::start(&stage).unwrap().place;
        let (mut state, mut bot) =
            (State::new(&stage, start).unwrap(), Bot::new(&stage, 1).on_foot());
        let (mut farthest, away) =
            (start, |it: wallop::Bounds| (it.feet() - start.feet()).length());
        for _ in 0..10_000 {
            state.tick(bot.input(&state).unwrap()).unwrap();
            let here = state.moved.bounds;
            // The bot feels no hazards, and the solver does.
            if state.world.overlaps(here.rect().padded(1.0), Groups::HAZARD).unwrap() {
                state.put_hero(farthest).unwrap();
            } else if state.moved.touching.floor() && away(here) > away(farthest) {
                farthest = here;
            }
        }
        println!("{map} {:?} {:?}", start.feet(), farthest.center());
        tiles += away(farthest) / stage.tile;
        let agent = Agent::new(stage.hero.size, stage.hero.legs).actor(stage.hero.actor);
        let goal = Shape::rect(wallop::Rect::centered(farthest.center(), [2.0, 2.0])).unwrap();
        let puzzle = Puzzle::new(&stage.world, &agent, start.units(Anchor::Feet), [goal]).unwrap();
        assert_eq!(puzzle.solve(|_| {}).verdict, Verdict::Reached, "{map}");
    }
    assert!(tiles > 400.0, "{tiles}");
}
