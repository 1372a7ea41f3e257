//! A ship holds out against five waves and a boss. All of its collision is in [`scene`].

mod bullet;
mod controls;
mod enemy;
mod fleet;
mod scene;
mod script;
mod ship;
mod state;
#[cfg(test)]
mod tests;
mod view;

use scene::Happening;
use state::{Phase, State};
use view::Session;

use crate::runtime::{Failure, Game, Recorder, TICK, TICKS_PER_SECOND, row};

/// A script that has not won within three minutes has lost its way.
const SCRIPT_TICKS: u32 = 180 * TICKS_PER_SECOND;

/// How long a scripted run stays on the ending, for its recording to show it.
const ENDING_TICKS: u32 = 3 * TICKS_PER_SECOND;

pub(crate) fn start() -> Result<Box<dyn Game>, Failure> {
    Ok(Box::new(Session::new(State::new()?)))
}

pub(crate) fn run_script(recorder: &mut Recorder) -> Result<(), Failure> {
    let (mut session, mut most_bullets) = (Session::new(State::new()?), 0);
    for _ in 0..SCRIPT_TICKS {
        let input = script::input(&session.state);
        recorder.tick(&mut session, input)?;
        let state = &session.state;
        most_bullets = most_bullets.max(state.scene.bullets.len());
        narrate(state);
        match state.phase {
            Phase::Won if state.phase_ticks >= ENDING_TICKS => {
                row("score", state.scene.score);
                row("grazes", state.scene.grazes);
                row("bullets", format_args!("{most_bullets} at once"));
                row("result", "destroyed the boss");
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
            Happening::Wave => format!("wave {}: {}", state.wave + 1, state.wave().name),
            Happening::ShipHit => format!("was hit, with {} lives left", state.scene.ship.lives),
            _ => continue,
        };
        row(&format!("{:.1} s", state.ticks as f32 * TICK), news);
    }
}
