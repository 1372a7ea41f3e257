//! A fox runs home through three levels. All of its collision is in [`scene`].

mod cast;
mod level;
mod machine;
mod scene;
mod script;
mod state;
#[cfg(test)]
mod tests;
mod tuning;
mod view;

use cast::Happening;
use script::Script;
use state::{Phase, State};
pub(crate) use view::Poster;
use view::Session;

use crate::runtime::{Failure, Game, Recorder, TICK, TICKS_PER_SECOND, row};

/// A script that has not finished within a minute has lost its way.
const SCRIPT_TICKS: u32 = 60 * TICKS_PER_SECOND;

/// How long a scripted run stays on the ending, for its recording to show it.
const ENDING_TICKS: u32 = 2 * TICKS_PER_SECOND;

pub(crate) fn start() -> Result<Box<dyn Game>, Failure> {
    Ok(Box::new(Session::new(State::new(level::built_in()?))))
}

pub(crate) fn run_script(recorder: &mut Recorder) -> Result<(), Failure> {
    perform(State::new(level::built_in()?), recorder)
}

fn perform(state: State, recorder: &mut Recorder) -> Result<(), Failure> {
    let (mut session, mut script) = (Session::new(state), Script::new());
    while !(session.state.phase == Phase::Ending && session.state.phase_ticks >= ENDING_TICKS) {
        if session.state.score.ticks >= SCRIPT_TICKS {
            let feet = session.state.scene.feet();
            let place =
                format!("{}, at ({:.0}, {:.0})", session.state.level().name, feet.x, feet.y);
            return Err(Failure::GoalMissed { place });
        }
        let input = script.input(&session.state);
        recorder.tick(&mut session, input)?;
        narrate(&session.state);
    }
    let State { score, levels, .. } = &session.state;
    row("coins", format_args!("{} of {}", session.state.coins(), session.state.coins_in_all()));
    row("deaths", score.deaths);
    row("result", format_args!("reached the goal of all {} levels", levels.len()));
    Ok(())
}

fn narrate(state: &State) {
    for happening in &state.scene.happenings {
        let news = match happening {
            Happening::Stomp(foe, _) => format!("stomped a {}", foe.name()),
            Happening::Checkpoint(_) => "passed a checkpoint".to_owned(),
            Happening::Death(cause) => format!("died of {}", cause.name()),
            Happening::Goal => format!("reached the goal with {} coins", state.scene.coins_taken),
            _ => continue,
        };
        let time = format!("{:.1} s", state.score.ticks as f32 * TICK);
        row(&time, format_args!("{}: {news}", state.level().name));
    }
}
