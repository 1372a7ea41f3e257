//! A box in any map, played by hand or by a bot.

mod bot;
mod error;
mod hero;
mod live;
#[cfg(test)]
mod solved_tests;
mod spawn;
mod stage;
mod state;
#[cfg(test)]
mod tests;
mod trial;
mod view;
mod watch;

use std::path::PathBuf;

use wallop::Bounds;
use wallop_import::Disk;

use bot::Bot;
use error::PlayError;
use live::Live;
use spawn::Choice;
pub(super) use spawn::fitted_near;
pub(super) use stage::{Images, PlayedMap};
use state::{Outcome, State};
use trial::Tally;
use view::Session;

use super::describe;
use super::reading::MapOptions;
use crate::runtime::{
    Failure, Game, GifRecorder, Input, Inputs, Recorder, Screen, TICKS_PER_SECOND, row,
};

/// A map, and how to read it.
#[derive(Clone, Debug)]
pub(crate) struct MapFile {
    pub(crate) path: PathBuf,
    pub(crate) options: MapOptions,
    /// The file with the hero's size and settings.
    pub(crate) hero: Option<PathBuf>,
}

impl MapFile {
    /// What no output may replace.
    pub(crate) fn inputs(&self) -> Inputs {
        self.options.inputs(&self.path).and(&self.hero)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct BotRun {
    pub(crate) ticks: u64,
    pub(crate) seed: u64,
}

pub(crate) fn start_tour() -> Result<Box<dyn Game>, Failure> {
    let stage = PlayedMap::tour()?;
    let start = spawn::start(&stage).ok_or(PlayError::NoFloor(stage.view))?;
    let state = State::new(&stage, start.place)?;
    Ok(Box::new(Session::new(stage, state)))
}

/// On foot, so that its inputs alone make a replay.
pub(crate) fn run_tour_bot(recorder: &mut Recorder) -> Result<(), Failure> {
    let (stage, run) =
        (PlayedMap::tour()?, BotRun { ticks: 30 * u64::from(TICKS_PER_SECOND), seed: 1 });
    run_bot(Bot::new(&stage, run.seed).on_foot(), stage, run, recorder)
}

pub(crate) fn by_hand(file: MapFile, inputs: Inputs) -> Result<Box<dyn Screen>, Failure> {
    Ok(Box::new(Live::new(file, inputs)?))
}

pub(crate) fn by_bot(file: &MapFile, run: BotRun, recorder: &mut Recorder) -> Result<(), Failure> {
    let images = if recorder.gif.is_some() { Images::Read } else { Images::Skipped };
    let stage = PlayedMap::load(file, Disk, images)?;
    run_bot(Bot::new(&stage, run.seed), stage, run, recorder)
}

/// Records the hero as it goes from `start` by these inputs.
pub(super) fn film(
    stage: PlayedMap,
    start: Bounds,
    inputs: &[wallop::Input],
    gif: &mut GifRecorder,
) -> Result<(), Failure> {
    let state = State::new(&stage, start)?;
    let mut session = Session::new(stage, state);
    for &input in inputs {
        let from = session.state.hero_center();
        session.state.moved = session.state.steer_hero(input)?;
        let gaze = Input { left: input.x < 0.0, right: input.x > 0.0, ..Input::default() };
        session.follow(from, gaze, Outcome::Moved)?;
        gif.watch_game(&session);
    }
    Ok(())
}

fn run_bot(
    mut bot: Bot,
    stage: PlayedMap,
    BotRun { ticks, seed }: BotRun,
    recorder: &mut Recorder,
) -> Result<(), Failure> {
    let (state, mut tally) = (begin(&stage)?, Tally::default());
    let verdict =
        trial::run(&mut Session::new(stage, state), &mut bot, ticks, &mut tally, recorder);

    row("ticks", format!("{} with seed {seed}", tally.ticks));
    row("distance", format!("{:.0} px", tally.distance));
    row("visited", format!("{} tiles", bot.squares_visited()));
    row("landings", tally.landings);
    row(
        "respawns",
        format!("{} after falling out, {} from dead ends", tally.falls, tally.dead_ends),
    );
    row("speed", format!("{:.0} moves per second", tally.moves_per_second()));
    verdict.map(|()| row("result", "never inside a solid, never stuck"))
}

/// Says what was made of the map, and puts the hero in it.
fn begin(stage: &PlayedMap) -> Result<State, Failure> {
    row("map", &stage.name);
    stage.level_note.iter().for_each(|note| row("level", note));
    for note in &stage.notes {
        row("note", note);
    }
    let start = spawn::start(stage).ok_or(PlayError::NoFloor(stage.view))?;
    let why = match start.choice {
        Choice::Marked => "the spawn point",
        Choice::NearMark => "a free floor, as the spawn point is buried or over a pit",
        Choice::Unmarked => "a free floor, as the map has no spawn point",
    };
    let (size, feet) = (start.place.size(), describe::point(start.place.feet()));
    row("hero", format!("{} x {} px at {feet}: {why}", size.x, size.y));
    Ok(State::new(stage, start.place)?)
}
