//! The bot's run through a map, with every tick checked.

use std::fmt;
use std::time::{Duration, Instant};

use wallop::{Bounds, Collider, Groups};

use super::bot::Bot;
use super::error::PlayError;
use super::state::Outcome;
use super::view::Session;
use crate::runtime::{Failure, Recorder};
use crate::tools::describe;

/// What the bot has done so far.
#[derive(Debug, Default)]
pub(super) struct Tally {
    pub(super) ticks: u64,
    /// In pixels, respawns aside.
    pub(super) distance: f64,
    pub(super) landings: u64,
    pub(super) falls: u64,
    pub(super) dead_ends: u64,
    /// In the game's ticks alone: not in the bot's rehearsals or in the checks.
    time_moving: Duration,
}

impl Tally {
    pub(super) fn moves_per_second(&self) -> f64 {
        self.ticks as f64 / self.time_moving.max(Duration::from_nanos(1)).as_secs_f64()
    }
}

/// Something that must never happen to an actor.
#[derive(Debug)]
pub(crate) struct Fault {
    tick: u64,
    place: Bounds,
    cause: Cause,
}

#[derive(Debug)]
enum Cause {
    Inside(Collider),
    Stuck,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cause {
            Cause::Inside(solid) => {
                write!(f, "the bot was inside a {}", describe::collider(solid))?
            }
            Cause::Stuck => f.write_str("the bot was stuck")?,
        }
        write!(f, " on tick {}, with its feet at {}", self.tick, describe::point(self.place.feet()))
    }
}

/// Has `bot` play until `tally` holds `ticks` ticks, or until the first fault.
pub(super) fn run(
    session: &mut Session,
    bot: &mut Bot,
    ticks: u64,
    tally: &mut Tally,
    recorder: &mut Recorder,
) -> Result<(), Failure> {
    let mut solids = Vec::new();
    while tally.ticks < ticks {
        let state = &mut session.state;
        if let Some(floor) = bot.way_out() {
            state.put_hero(floor)?;
            tally.dead_ends += 1;
        }
        let (input, from) = (bot.input(state)?, state.hero_center());
        let began = Instant::now();
        let outcome = state.tick(input)?;
        tally.time_moving += began.elapsed();

        tally.ticks += 1;
        if outcome == Outcome::Respawned {
            tally.falls += 1;
        } else {
            tally.distance += f64::from((state.hero_center() - from).length());
            tally.landings += u64::from(outcome == Outcome::Landed);
        }

        if recorder.gif.is_some() {
            session.follow(from, input, outcome)?;
        }
        recorder.saw(session, input);

        // Asks the world, so that the mover is not its own judge.
        let state = &session.state;
        let place = state.world.bounds(state.hero)?;
        state.world.overlapping(place, Groups::SOLID, &mut solids)?;
        let stuck = state.moved.stuck.then_some(Cause::Stuck);
        if let Some(cause) = stuck.or(solids.first().copied().map(Cause::Inside)) {
            return Err(PlayError::Fault(Fault { tick: tally.ticks, place, cause }).into());
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use wallop::{Body, Rect};

    use super::*;
    use crate::tools::play::spawn;
    use crate::tools::play::stage::PlayedMap;
    use crate::tools::play::state::State;

    /// What the trial says once `sabotage` has been at the game.
    fn complaint(sabotage: impl FnOnce(&mut State)) -> String {
        let stage = PlayedMap::flat([]);
        let mut state = State::new(&stage, spawn::start(&stage).unwrap().place).unwrap();
        sabotage(&mut state);
        let mut bot = Bot::new(&stage, 1);
        run(
            &mut Session::new(stage, state),
            &mut bot,
            100,
            &mut Tally::default(),
            &mut Recorder::default(),
        )
        .unwrap_err()
        .to_string()
    }

    #[test]
    fn a_mover_that_lets_the_bot_into_a_solid_is_caught() {
        let complaint = complaint(|state| {
            let ghost = state.world.settings(state.hero).unwrap().blocked_by(Groups::NONE);
            state.world.set_settings(state.hero, ghost).unwrap();
        });
        assert!(complaint.starts_with("the bot was inside a solid object on tick"), "{complaint}");
    }

    #[test]
    fn a_buried_bot_is_stuck() {
        let complaint = complaint(|state| {
            state.world.add(Body::solid(Rect::new(0.0, 0.0, 320.0, 160.0))).unwrap();
        });
        assert_eq!(complaint, "the bot was stuck on tick 1, with its feet at (100, 160)");
    }
}
