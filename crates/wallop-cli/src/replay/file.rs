//! The replay format. It is text: a header in JSON, and then a line for each tick.
//!
//! A tick's line is eight hex digits, and the input in JSON if that has changed. The digits are the
//! checksum of the game after the tick, mixed with that of the rest of the line, so no damage to an
//! input goes unseen.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use wallop::Checksum;

use super::{Take, Tape};
use crate::arcade::ENTRIES;
use crate::input::Input;

const FORMAT: &str = "wallop replay";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    #[serde(default)]
    game: String,
    ticks: Option<usize>,
}

/// What is wrong with a replay.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    NoReplay,
    Version(u32),
    UnknownGame(String),
    CutShort { found: usize, promised: usize },
    Damaged { line: usize },
    Parted { tick: usize },
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoReplay => {
                f.write_str("it is no replay, or its first line is damaged or cut short")
            }
            Self::Version(version) => {
                write!(f, "it is of version {version}, and this wallop reads version {VERSION}")
            }
            Self::UnknownGame(name) => write!(f, "it is of an unknown game, `{name:.40}`"),
            Self::CutShort { found, promised } => {
                write!(f, "it is cut short: it has {found} of its {promised} ticks")
            }
            Self::Damaged { line } => write!(f, "it is damaged on line {line}"),
            Self::Parted { tick } => write!(
                f,
                "it parts from the game at tick {tick}: the checksums differ, so line {} is \
                 damaged or the game is not the one that was recorded",
                tick + 1
            ),
        }
    }
}

pub(super) fn write(tape: &Tape) -> String {
    let (game, ticks) = (tape.game.name.into(), Some(tape.takes.len()));
    let header = Header { format: FORMAT.into(), version: VERSION, game, ticks };
    let (mut text, mut held) = (json(&header).to_string() + "\n", Input::default());
    for take in &tape.takes {
        let news =
            if take.input == held { String::new() } else { format!(" {}", terse(take.input)) };
        _ = writeln!(text, "{:08x}{news}", take.checksum ^ news.checksum() as u32);
        held = take.input;
    }
    text
}

/// Without what is at its default.
fn terse(input: Input) -> Value {
    fn prune(value: &mut Value, default: &Value) {
        if let Value::Object(fields) = value {
            fields.retain(|name, field| *field != default[name]);
        }
    }
    let (mut value, default) = (json(&input), json(&Input::default()));
    for group in ["touch", "pointer"] {
        if value[group] != default[group] {
            prune(&mut value[group], &default[group]);
        }
    }
    prune(&mut value, &default);
    value
}

fn json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("plain fields with names")
}

pub(super) fn read(bytes: &[u8]) -> Result<Tape, Flaw> {
    let text = String::from_utf8_lossy(bytes);
    let (first, rest) = text.split_once('\n').ok_or(Flaw::NoReplay)?;
    let header = serde_json::from_str::<Header>(first).ok().filter(|it| it.format == FORMAT);
    let Header { version, game, ticks, .. } = header.ok_or(Flaw::NoReplay)?;
    if version != VERSION {
        return Err(Flaw::Version(version));
    }
    let promised = ticks.ok_or(Flaw::Damaged { line: 1 })?;
    let game = ENTRIES.iter().find(|entry| entry.name == game).ok_or(Flaw::UnknownGame(game))?;

    let (mut takes, mut held) = (Vec::new(), Input::default());
    for (line, text) in (2..).zip(rest.split_inclusive('\n')) {
        if takes.len() == promised && text.trim().is_empty() {
            continue;
        } else if takes.len() == promised {
            return Err(Flaw::Damaged { line });
        }
        let Some(text) = text.strip_suffix('\n') else { break };
        let take = take(text.trim_end_matches('\r'), held).ok_or(Flaw::Damaged { line })?;
        held = take.input;
        takes.push(take);
    }
    if takes.len() < promised {
        return Err(Flaw::CutShort { found: takes.len(), promised });
    }
    Ok(Tape { game, takes })
}

fn take(line: &str, held: Input) -> Option<Take> {
    let (digits, news) = line.split_at_checked(8)?;
    let mixed = u32::from_str_radix(digits, 16).ok().filter(|it| format!("{it:08x}") == digits)?;
    let input = if news.is_empty() { held } else { serde_json::from_str(news).ok()? };
    input.is_plausible().then_some(Take { input, checksum: mixed ^ news.checksum() as u32 })
}
