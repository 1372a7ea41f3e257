//! A box in any map, played by hand or by a bot.

mod bot;
mod live;
mod spawn;
mod stage;
mod state;
#[cfg(test)]
mod tests;
mod trial;
mod view;
mod watch;

use std::path::PathBuf;

use wallop_import::Disk;

use crate::describe;
use crate::failure::Failure;
use crate::game::{Game, TICKS_PER_SECOND};
use crate::reading::MapOptions;
use crate::show::Show;
use crate::terminal::row;
use crate::witness::Witness;
use bot::Bot;
use live::Live;
use spawn::Choice;
use stage::{Images, Stage};
use state::State;
pub(crate) use trial::Fault;
use trial::Tally;
use view::Session;
pub(crate) use view::draw_shapes;

/// A map, and how to read it.
#[derive(Clone, Debug)]
pub(crate) struct MapFile {
    pub(crate) path: PathBuf,
    pub(crate) options: MapOptions,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct BotRun {
    pub(crate) ticks: u64,
    pub(crate) seed: u64,
}

pub(crate) fn start_tour() -> Result<Box<dyn Game>, Failure> {
    let stage = Stage::tour()?;
    let start = spawn::start(&stage).ok_or(Failure::NoFloor(stage.view))?;
    let state = State::new(&stage, start.place)?;
    Ok(Box::new(Session::new(stage, state)))
}

/// On foot, so that its inputs alone make a replay.
pub(crate) fn run_tour_bot(witness: &mut Witness) -> Result<(), Failure> {
    let (stage, run) =
        (Stage::tour()?, BotRun { ticks: 30 * u64::from(TICKS_PER_SECOND), seed: 1 });
    run_bot(Bot::new(&stage, run.seed).on_foot(), stage, run, witness)
}

pub(crate) fn by_hand(file: MapFile) -> Result<Box<dyn Show>, Failure> {
    Ok(Box::new(Live::new(file)?))
}

pub(crate) fn by_bot(file: &MapFile, run: BotRun, witness: &mut Witness) -> Result<(), Failure> {
    let images = if witness.film.is_some() { Images::Read } else { Images::Skipped };
    let stage = Stage::load(file, Disk, images)?;
    run_bot(Bot::new(&stage, run.seed), stage, run, witness)
}

fn run_bot(
    mut bot: Bot,
    stage: Stage,
    BotRun { ticks, seed }: BotRun,
    witness: &mut Witness,
) -> Result<(), Failure> {
    let (state, mut tally) = (begin(&stage)?, Tally::default());
    let verdict = trial::run(&mut Session::new(stage, state), &mut bot, ticks, &mut tally, witness);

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
fn begin(stage: &Stage) -> Result<State, Failure> {
    row("map", &stage.name);
    stage.level_note.iter().for_each(|note| row("level", note));
    for note in &stage.notes {
        row("note", note);
    }
    let start = spawn::start(stage).ok_or(Failure::NoFloor(stage.view))?;
    let why = match start.choice {
        Choice::Marked => "the spawn point",
        Choice::NearMark => "a free floor, as the spawn point is buried or over a pit",
        Choice::Unmarked => "a free floor, as the map has no spawn point",
    };
    let (size, feet) = (start.place.size(), describe::point(start.place.feet()));
    row("hero", format!("{} x {} px at {feet}: {why}", size.x, size.y));
    Ok(State::new(stage, start.place)?)
}
