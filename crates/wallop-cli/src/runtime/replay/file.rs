//! The replay format. It is text: a header in JSON, and then a line for each tick.
//!
//! A tick's line is eight hex digits, and the input in JSON if that has changed. The digits are the
//! checksum of the game after the tick, mixed with that of the rest of the line, so no damage to an
//! input goes unseen.

use std::cmp::Ordering;
use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use wallop::Checksum;

use super::{REVISION, Replay, ReplayStep};
use crate::runtime::game::GameEntry;
use crate::runtime::input::Input;

const FORMAT: &str = "wallop replay";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    /// Of the format.
    version: u32,
    /// Of the games' results. The first release wrote none.
    #[serde(default)]
    revision: u32,
    #[serde(default)]
    game: String,
    ticks: Option<usize>,
}

/// What is wrong with a replay.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum ReplayFlaw {
    NoReplay,
    Version(u32),
    UnknownGame(String),
    CutShort {
        found: usize,
        promised: usize,
    },
    Damaged {
        line: usize,
    },
    /// A newer release may know inputs that this one does not.
    NewerInput {
        line: usize,
    },
    /// `release` is how the one that made it compares with this one.
    Parted {
        tick: usize,
        release: Ordering,
    },
}

impl fmt::Display for ReplayFlaw {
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
                write!(
                    f,
                    "it is cut short: {found} of its {promised} ticks have a whole line, with its line break"
                )
            }
            Self::Damaged { line } => write!(f, "it is damaged on line {line}"),
            Self::NewerInput { line } => write!(
                f,
                "it is from a newer release, and this one cannot read line {line}: update wallop"
            ),
            Self::Parted { tick, release: Ordering::Less } => write!(
                f,
                "it is from an earlier release, and parts from this one at tick {tick}. Its inputs \
                 play on, but the game may go otherwise than it did"
            ),
            Self::Parted { tick, release: Ordering::Greater } => write!(
                f,
                "it is from a newer release, and parts from this one at tick {tick}: update wallop"
            ),
            Self::Parted { tick, release: Ordering::Equal } => write!(
                f,
                "it parts from the game at tick {tick}: the checksums differ, so line {} is \
                 damaged or the game is not the one that was recorded",
                tick + 1
            ),
        }
    }
}

pub(super) fn write(replay: &Replay) -> String {
    let (game, ticks) = (replay.game.name.into(), Some(replay.steps.len()));
    let header =
        Header { format: FORMAT.into(), version: VERSION, revision: replay.revision, game, ticks };
    let (mut text, mut held) = (json(&header).to_string() + "\n", Input::default());
    for step in &replay.steps {
        let news =
            if step.input == held { String::new() } else { format!(" {}", terse(step.input)) };
        _ = writeln!(text, "{:08x}{news}", step.checksum ^ news.checksum() as u32);
        held = step.input;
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

/// Whether a file that begins with these bytes is a replay, of any version and in any condition.
pub(crate) fn has_header(bytes: &[u8]) -> bool {
    split_header(&String::from_utf8_lossy(bytes)).is_some()
}

fn split_header(text: &str) -> Option<(Header, &str)> {
    let (first, rest) = text.trim_start_matches('\u{feff}').split_once('\n')?;
    Some((serde_json::from_str::<Header>(first).ok().filter(|it| it.format == FORMAT)?, rest))
}

pub(super) fn read(bytes: &[u8], games: &'static [GameEntry]) -> Result<Replay, ReplayFlaw> {
    let text = String::from_utf8_lossy(bytes);
    let (Header { version, revision, game, ticks, .. }, rest) =
        split_header(&text).ok_or(ReplayFlaw::NoReplay)?;
    if version != VERSION {
        return Err(ReplayFlaw::Version(version));
    }
    let promised = ticks.ok_or(ReplayFlaw::Damaged { line: 1 })?;
    let game =
        games.iter().find(|entry| entry.name == game).ok_or(ReplayFlaw::UnknownGame(game))?;

    let (mut steps, mut held) = (Vec::new(), Input::default());
    for (line, text) in (2..).zip(rest.split_inclusive('\n')) {
        if steps.len() == promised && text.trim().is_empty() {
            continue;
        } else if steps.len() == promised {
            return Err(ReplayFlaw::Damaged { line });
        }
        let Some(text) = text.strip_suffix('\n') else { break };
        let step = parse_step(text.trim_end(), held).ok_or(if revision > REVISION {
            ReplayFlaw::NewerInput { line }
        } else {
            ReplayFlaw::Damaged { line }
        })?;
        held = step.input;
        steps.push(step);
    }
    if steps.len() < promised {
        return Err(ReplayFlaw::CutShort { found: steps.len(), promised });
    }
    Ok(Replay { game, steps, revision })
}

fn parse_step(line: &str, held: Input) -> Option<ReplayStep> {
    let (digits, news) = line.split_at_checked(8)?;
    let mixed = u32::from_str_radix(digits, 16).ok().filter(|it| format!("{it:08x}") == digits)?;
    let input = if news.is_empty() { held } else { serde_json::from_str(news).ok()? };
    input.is_plausible().then_some(ReplayStep { input, checksum: mixed ^ news.checksum() as u32 })
}
