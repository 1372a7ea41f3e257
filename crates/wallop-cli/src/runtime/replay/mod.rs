//! Saving what was pressed, and playing it again.

mod file;
mod screens;

use std::fs;
use std::path::Path;

pub(crate) use file::{ReplayFlaw, has_header};
pub(crate) use screens::{ReplayPlayback, ReplayRecording};

use super::failure::Failure;
use super::game::{Game, GameEntry};
use super::gif_recorder::GifRecorder;
use super::input::Input;
use super::output;
use super::output::{FileKind, Inputs, Output};
use super::terminal::{complain, row};

/// Tells the replays of one release from those of another, as a version number need not. It goes up
/// with every release, and whenever the games' results change. A test holds it to both.
const REVISION: u32 = 1;

/// One tick: what was held, and what came of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ReplayStep {
    pub(crate) input: Input,
    pub(crate) checksum: u32,
}

impl ReplayStep {
    /// `game` has just been given `input`.
    pub(crate) fn new(input: Input, game: &dyn Game) -> Self {
        Self { input, checksum: game.checksum() as u32 }
    }
}

/// A game from its start.
#[derive(Debug)]
pub(crate) struct Replay {
    pub(crate) game: &'static GameEntry,
    pub(crate) steps: Vec<ReplayStep>,
    /// The [`REVISION`] of the program that made it.
    revision: u32,
}

impl Replay {
    /// Reads a replay, and plays it through to see that every checksum matches. One from an earlier
    /// release may have met a fault that is now corrected, so it plays on where it parts.
    pub(crate) fn verified(
        path: &Path,
        games: &'static [GameEntry],
        mut gif: Option<&mut GifRecorder>,
    ) -> Result<Self, Failure> {
        let flawed = |flaw| Failure::Replay { path: path.into(), flaw };
        let replay = file::read(&read_plain_file(path)?, games).map_err(flawed)?;
        let (mut game, mut parted_at) = ((replay.game.start)()?, None);
        for (tick, step) in (1..).zip(&replay.steps) {
            let outcome = game.tick(step.input);
            if parted_at.is_none()
                && (outcome.is_err() || ReplayStep::new(step.input, &*game) != *step)
            {
                let release = replay.revision.cmp(&REVISION);
                let parting = flawed(ReplayFlaw::Parted { tick, release });
                if release.is_ge() {
                    return Err(parting);
                }
                complain(parting);
                parted_at = Some(tick);
            }
            outcome?;
            gif.iter_mut().for_each(|gif| gif.watch_game(&*game));
        }
        row("game", replay.game.name);
        let ticks = replay.steps.len();
        match parted_at {
            None => row("result", format_args!("all {ticks} ticks match")),
            Some(tick) => {
                row("result", format_args!("played {ticks} ticks, and parted at tick {tick}"))
            }
        }
        Ok(replay)
    }
}

/// A device may never end.
fn read_plain_file(path: &Path) -> Result<Vec<u8>, Failure> {
    let bytes = output::require_plain_file(path).and_then(|()| fs::read(path));
    bytes.map_err(|cause| Failure::Reading { path: path.into(), cause })
}

/// A replay on its way to a file.
#[derive(Debug)]
pub(crate) struct ReplayWriter {
    pub(crate) replay: Replay,
    output: Output,
}

impl ReplayWriter {
    /// Fails now, and not after the run, if `path` cannot be written.
    pub(crate) fn new(game: &'static GameEntry, path: &Path) -> Result<Self, Failure> {
        // The games are built in, so they read no file.
        let output = Output::new(path, FileKind::Replay, &Inputs::default())?;
        Ok(Self { replay: Replay { game, steps: Vec::new(), revision: REVISION }, output })
    }

    /// Writes the file, unless the run never began.
    pub(crate) fn save(&self) -> Result<(), Failure> {
        let Self { replay, output } = self;
        if !replay.steps.is_empty() {
            output.write(file::write(replay).as_bytes())?;
            let (ticks, path) = (replay.steps.len(), output.path().display());
            row("replay", format_args!("{ticks} ticks in {path}"));
        }
        Ok(())
    }
}
