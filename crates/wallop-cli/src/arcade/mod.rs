//! The built-in games.

mod menu;

use std::path::Path;

pub(crate) use menu::Arcade;

use crate::games::{brawler, ghost, platformer, shooter};
use crate::runtime::{Failure, Game, GameEntry};
use crate::tools::play;

pub(crate) const ENTRIES: &[GameEntry] = &[
    GameEntry {
        name: "platformer",
        blurb: "Run, stomp and wall-jump home",
        start: platformer::start,
        run_script: platformer::run_script,
    },
    GameEntry {
        name: "ghost",
        blurb: "Drag a ghost past zappers",
        start: ghost::start,
        run_script: ghost::run_script,
    },
    GameEntry {
        name: "shooter",
        blurb: "Graze a sky full of bullets",
        start: shooter::start,
        run_script: shooter::run_script,
    },
    GameEntry {
        name: brawler::NAME,
        blurb: "Punch robots, alone or as two",
        start: brawler::start,
        run_script: brawler::run_script,
    },
    GameEntry {
        name: "tour",
        blurb: "See every shape and contact",
        start: play::start_tour,
        run_script: play::run_tour_bot,
    },
];

/// What it takes to play a game by hand.
#[derive(Clone, Copy, Debug)]
struct Cabinet {
    name: &'static str,
    blurb: &'static str,
    start: fn() -> Result<Box<dyn Game>, Failure>,
}

/// [`ENTRIES`] without their scripts. The menu reads only this, which keeps the scripts, the bot
/// and the recorder out of a browser's download.
const CABINETS: [Cabinet; ENTRIES.len()] = {
    const fn cabinet(index: usize) -> Cabinet {
        let GameEntry { name, blurb, start, .. } = ENTRIES[index];
        Cabinet { name, blurb, start }
    }
    let (mut all, mut index) = ([cabinet(0); ENTRIES.len()], 1);
    while index < all.len() {
        all[index] = cabinet(index);
        index += 1;
    }
    all
};

pub(crate) fn names() -> String {
    CABINETS.iter().map(|entry| entry.name).collect::<Vec<_>>().join(", ")
}

/// A bare word that is no file was most likely meant as a game.
pub(crate) fn check_spelling(path: &Path) -> Result<(), Failure> {
    let word = path.to_string_lossy();
    if path.exists() || word.contains(['.', '/', '\\']) {
        return Ok(());
    }
    let likeness = |entry: &GameEntry| strsim::jaro(&word.to_lowercase(), entry.name);
    let nearest = ENTRIES.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let nearest = nearest.filter(|entry| likeness(entry) > 0.7).map(|entry| entry.name);
    let guess = nearest.map(|name| format!("Did you mean `{name}`? ")).unwrap_or_default();
    let message =
        format!("there is no game or file called `{word}`. {guess}The games are: {}", names());
    Err(Failure::Other(message.into()))
}
