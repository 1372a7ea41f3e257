//! Saving what was pressed, and playing it again.

mod file;
mod shows;

use std::fs;
use std::path::{Path, PathBuf};

use crate::arcade::Entry;
use crate::failure::Failure;
use crate::game::Game;
use crate::input::Input;
use crate::output;
use crate::record::Recorder;
use crate::terminal::row;
pub(crate) use file::Flaw;
pub(crate) use shows::{Screening, Taped};

/// One tick: what was held, and what came of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Take {
    pub(crate) input: Input,
    pub(crate) checksum: u32,
}

impl Take {
    /// `game` has just been given `input`.
    pub(crate) fn new(input: Input, game: &dyn Game) -> Self {
        Self { input, checksum: game.checksum() as u32 }
    }
}

/// A game from its start.
#[derive(Debug)]
pub(crate) struct Tape {
    pub(crate) game: &'static Entry,
    pub(crate) takes: Vec<Take>,
}

impl Tape {
    /// Reads a replay, and plays it through to see that every checksum matches.
    pub(crate) fn verified(path: &Path, mut film: Option<&mut Recorder>) -> Result<Self, Failure> {
        let flawed = |flaw| Failure::Replay { path: path.into(), flaw };
        let tape = file::read(&read_plain_file(path)?).map_err(flawed)?;
        let mut game = (tape.game.start)()?;
        for (tick, take) in (1..).zip(&tape.takes) {
            if game.tick(take.input).is_err() || Take::new(take.input, &*game) != *take {
                return Err(flawed(Flaw::Parted { tick }));
            }
            film.iter_mut().for_each(|film| film.watch_game(&*game));
        }
        row("game", tape.game.name);
        row("result", format_args!("all {} ticks match", tape.takes.len()));
        Ok(tape)
    }
}

/// A device may never end.
fn read_plain_file(path: &Path) -> Result<Vec<u8>, Failure> {
    let bytes = output::require_plain_file(path).and_then(|()| fs::read(path));
    bytes.map_err(|cause| Failure::Reading { path: path.into(), cause })
}

/// A tape on its way to a file.
#[derive(Debug)]
pub(crate) struct Taper {
    pub(crate) tape: Tape,
    path: PathBuf,
}

impl Taper {
    /// Fails now, and not after the run, if `path` cannot be written.
    pub(crate) fn new(game: &'static Entry, path: &Path) -> Result<Self, Failure> {
        output::check(path).map_err(|cause| Failure::Writing { path: path.into(), cause })?;
        Ok(Self { tape: Tape { game, takes: Vec::new() }, path: path.into() })
    }

    /// Writes the file, unless the run never began.
    pub(crate) fn save(&self) -> Result<(), Failure> {
        let Self { tape, path } = self;
        if !tape.takes.is_empty() {
            output::replace(path, file::write(tape).as_bytes())
                .map_err(|cause| Failure::Writing { path: path.clone(), cause })?;
            row("replay", format_args!("{} ticks in {}", tape.takes.len(), path.display()));
        }
        Ok(())
    }
}
