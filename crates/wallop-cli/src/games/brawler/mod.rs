//! One or two heroes punch their way down a street of robots. Its collision is in [`scene`] and
//! [`person`], and its boxes are in the files in `clips/`.

mod blows;
mod cast;
mod hero;
mod person;
mod robot;
mod scene;
mod script;
mod state;
mod street;
#[cfg(test)]
mod tests;
mod touch;
mod view;

use cast::Strike;
use scene::Happening;
use state::{Phase, State};
pub(crate) use view::Session;

use crate::runtime::{Failure, Game, Input, NetGame, Pad, Recorder, TICK, TICKS_PER_SECOND, row};

pub(crate) const NAME: &str = "brawler";

/// A script that has not won within four minutes has lost its way.
const SCRIPT_TICKS: u32 = 240 * TICKS_PER_SECOND;

/// How long a scripted run stays on the ending, for its recording to show it.
const ENDING_TICKS: u32 = 3 * TICKS_PER_SECOND;

pub(crate) fn start() -> Result<Box<dyn Game>, Failure> {
    Ok(Box::new(Session::new()?))
}

pub(crate) fn run_script(recorder: &mut Recorder) -> Result<(), Failure> {
    let mut session = Session::new()?;
    for _ in 0..SCRIPT_TICKS {
        let pads = [script::pad(&session, 0), Pad::NONE];
        recorder.tick(&mut session, Input { pads, ..Input::default() })?;
        let state = &session.state;
        narrate(state);
        match state.phase {
            Phase::Won if state.phase_ticks >= ENDING_TICKS => {
                row("score", state.scene.score);
                row("result", "knocked out the boss");
                return Ok(());
            }
            Phase::Lost => break,
            _ => {}
        }
    }
    Err(Failure::GoalMissed { place: format!("wave {}", session.state.wave + 1) })
}

fn narrate(state: &State) {
    for happening in &state.scene.happenings {
        let news = match happening {
            Happening::Wave => {
                let health = state.scene.people[0].health;
                format!("wave {}: {}, with {health} hit points", state.wave + 1, state.wave().name)
            }
            Happening::Hit { strike: Strike::Bowling, .. } => "threw one robot at another".into(),
            Happening::Fell(_) => "someone fell down the pit".into(),
            _ => continue,
        };
        row(&format!("{:.1} s", state.ticks as f32 * TICK), news);
    }
}

impl NetGame for Session {
    fn start() -> Result<Self, Failure> {
        let mut session = Self::new()?;
        session.is_networked = true;
        Ok(session)
    }

    /// Only buttons cross the network, and on a result Punch plays again.
    fn sole_pad(intent: Input) -> Pad {
        state::all_buttons(intent) | Pad::PUNCH.when(intent.confirm || intent.start_over)
    }

    fn script_pad(&self, player: usize) -> Pad {
        script::pad(self, player)
    }
}
