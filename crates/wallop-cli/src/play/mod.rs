//! A box in any map, played by hand or by a bot.

mod bot;
mod describe;
mod legs;
mod spawn;
mod stage;
mod state;
#[cfg(test)]
mod tests;
mod trial;
mod view;

use crate::args::BotArgs;
use crate::failure::Failure;
use crate::terminal::{escaped, say};
use crate::window::{self, Display};
use bot::Bot;
use spawn::Choice;
pub(crate) use stage::Stage;
use state::State;
pub(crate) use trial::Fault;
use trial::Tally;
use view::Session;

pub(crate) fn in_window(stage: Stage, display: Display) -> Result<(), Failure> {
    let state = begin(&stage)?;
    let title = format!("Wallop: {}", escaped(&stage.name));
    window::run(display, title, Session::new(stage, state))
}

pub(crate) fn by_bot(stage: &Stage, BotArgs { ticks, seed }: BotArgs) -> Result<(), Failure> {
    let mut state = begin(stage)?;
    let (mut bot, mut tally) = (Bot::new(stage, seed), Tally::default());
    let verdict = trial::run(&mut state, &mut bot, ticks, &mut tally);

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

fn row(label: &str, value: impl std::fmt::Display) {
    say(format_args!("{label:<9} {value}"));
}
