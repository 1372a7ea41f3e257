//! A ghost is dragged out of a house full of zappers. Its four hit tests are in [`hit_test`].

mod body;
mod hit_test;
mod scene;
mod script;
mod stages;
mod state;
#[cfg(test)]
mod tests;
mod view;
mod zapper;

use scene::Happening;
use script::Script;
use state::{Phase, State};
use view::Session;

use crate::runtime::{Failure, Game, Recorder, TICK, TICKS_PER_SECOND, row};

/// A script that has not finished within two minutes has lost its way.
const SCRIPT_TICKS: u32 = 120 * TICKS_PER_SECOND;

/// How long a scripted run stays on the ending, for its recording to show it.
const ENDING_TICKS: u32 = 2 * TICKS_PER_SECOND;

pub(crate) fn start() -> Result<Box<dyn Game>, Failure> {
    Ok(Box::new(Session::new(State::new()?)?))
}

pub(crate) fn run_script(recorder: &mut Recorder) -> Result<(), Failure> {
    let (mut session, mut script) = (Session::new(State::new()?)?, Script::default());
    for _ in 0..SCRIPT_TICKS {
        let input = script.input(&session.state)?;
        recorder.tick(&mut session, input)?;
        narrate(&session.state);
        let state = &session.state;
        if state.phase == Phase::Ending && state.phase_ticks >= ENDING_TICKS {
            row("wisps", format_args!("{} of {}", state.wisps(), state.wisps_in_all()));
            row("zaps", state.score.zaps);
            row("result", format_args!("escaped from all {} stages", state.stages.len()));
            return Ok(());
        }
    }
    let (name, at) = (session.state.stage().name, session.state.scene.at);
    Err(Failure::GoalMissed { place: format!("{name}, at ({:.0}, {:.0})", at.x, at.y) })
}

fn narrate(state: &State) {
    for happening in &state.scene.happenings {
        let news = match happening {
            Happening::Zap => format!("touched a zapper, by {}", state.test.name()),
            Happening::Door => format!("reached the door with {} wisps", state.scene.freed),
            Happening::Bite(_) | Happening::Wisp(_) => continue,
        };
        let time = format!("{:.1} s", state.score.ticks as f32 * TICK);
        row(&time, format_args!("{}: {news}", state.stage().name));
    }
}
