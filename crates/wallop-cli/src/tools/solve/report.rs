//! What `solve` says, as a table or as JSON.

use std::fmt::Write;

use serde::Serialize;
use wallop::{Bounds, View};
use wallop_nav::Verdict;

use super::Findings;
use super::ends::{Ends, Target};
use crate::runtime::{TICKS_PER_SECOND, is_obeyed, row, say};
use crate::tools::describe::{counted, rounded, some_of};
use crate::tools::play::PlayedMap;

/// The most rows of one kind in the table.
const MOST_ROWS: usize = 12;

#[derive(Debug, Serialize)]
pub(super) struct Report<'a> {
    map: &'a str,
    level: Option<&'a str>,
    verdict: &'static str,
    /// Of the route, if there is one.
    ticks: Option<usize>,
    ticks_per_second: f32,
    hero: [f32; 2],
    /// The hero's feet.
    start: [f32; 2],
    goal: Vec<Place<'a>>,
    pickups: usize,
    unreached_pickups: Vec<Missed<'a>>,
    traps: Vec<[f32; 4]>,
    moving_parts: Vec<String>,
    ticks_searched: u64,
    out_of_budget: bool,
    notes: &'a [String],
    inputs: Vec<Keys>,
    #[serde(skip)]
    outcome: Verdict,
}

#[derive(Debug, Serialize)]
struct Place<'a> {
    what: &'a str,
    at: [f32; 2],
}

#[derive(Debug, Serialize)]
struct Missed<'a> {
    #[serde(flatten)]
    place: Place<'a>,
    verdict: &'static str,
}

/// The fields of the library's `Input` that a route uses.
#[derive(Debug, Serialize)]
struct Keys {
    x: f32,
    y: f32,
    jump: bool,
    dash: bool,
    grab: bool,
}

pub(super) fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Reached => "reached",
        Verdict::Impossible => "impossible",
        Verdict::NotFound => "not_found",
    }
}

impl<'a> Place<'a> {
    fn of(target: &'a Target) -> Self {
        Self {
            what: &target.what,
            at: <[f32; 2]>::from(target.shape.bounds().center()).map(rounded),
        }
    }

    fn text(&self) -> String {
        format!("{} at ({}, {})", self.what, self.at[0], self.at[1])
    }
}

impl<'a> Report<'a> {
    pub(super) fn new(
        stage: &'a PlayedMap,
        ends: &'a Ends,
        found: &Findings,
        moving_parts: Vec<String>,
    ) -> Self {
        let missed = ends.pickups.iter().zip(&found.pickups).filter(|it| *it.1 != Verdict::Reached);
        let keys = |it: &wallop::Input| Keys {
            x: it.x,
            y: it.y,
            jump: it.jump,
            dash: it.dash,
            grab: it.grab,
        };
        let area = |it: &Bounds| <[f32; 4]>::from(it.rect()).map(rounded);
        Self {
            map: &stage.name,
            level: stage.level_note.as_deref(),
            verdict: word(found.verdict),
            ticks: (found.verdict == Verdict::Reached).then_some(found.inputs.len()),
            ticks_per_second: match stage.view {
                View::Top => TICKS_PER_SECOND as f32,
                _ => stage.hero.legs.ticks_per_second,
            },
            hero: stage.hero.size.into(),
            start: ends.start.feet().into(),
            goal: ends.goal.iter().map(Place::of).collect(),
            pickups: ends.pickups.len(),
            unreached_pickups: missed
                .map(|(it, &verdict)| Missed { place: Place::of(it), verdict: word(verdict) })
                .collect(),
            traps: found.traps.iter().map(area).collect(),
            moving_parts,
            ticks_searched: found.ticks_searched,
            out_of_budget: found.is_out_of_budget,
            notes: &stage.notes,
            inputs: found.inputs.iter().map(keys).collect(),
            outcome: found.verdict,
        }
    }

    /// One line, in which whatever a terminal would obey is an escape of JSON's own.
    pub(super) fn print_json(&self) {
        let json = serde_json::to_string(self).expect("every key of a report is text");
        say(json.chars().fold(String::new(), |mut line, letter| {
            _ = if is_obeyed(letter) {
                write!(line, "\\u{:04x}", u32::from(letter))
            } else {
                line.write_char(letter)
            };
            line
        }));
    }

    pub(super) fn print(&self) {
        let ([width, height], [x, y]) = (self.hero, self.start);
        row("map", self.map);
        self.level.inspect(|it| row("level", it));
        self.notes.iter().for_each(|it| row("note", it));
        row("hero", format_args!("{width} x {height} px at ({x}, {y})"));
        rows("goal", self.goal.iter().map(Place::text));
        if self.pickups > 0 {
            let reached = self.pickups - self.unreached_pickups.len();
            row("pickups", format_args!("{reached} of {} reached", self.pickups));
        }
        rows(
            "missed",
            self.unreached_pickups.iter().map(|it| format!("{}: {}", it.place.text(), it.verdict)),
        );
        let trap = |[x, y, w, h]: &[f32; 4]| {
            format!("{w} x {h} px from ({x}, {y}): a way in, and none found out")
        };
        rows("trap", self.traps.iter().map(trap));
        if !self.moving_parts.is_empty() {
            row("moving", format_args!("not considered: {}", some_of(self.moving_parts.iter())));
        }
        if self.out_of_budget {
            let spent = self.ticks_searched;
            row(
                "budget",
                format_args!(
                    "ran out after {spent} ticks, so more may be within reach: raise --budget"
                ),
            );
        }
        let why = match (self.outcome, self.ticks) {
            (_, Some(ticks)) => format!(
                " in {}, {:.1} s",
                counted(ticks, "tick"),
                ticks as f32 / self.ticks_per_second
            ),
            (Verdict::Impossible, _) => ": no input can take this hero to the goal".into(),
            _ if self.moving_parts.is_empty() => {
                ": no way to the goal was found, and none is ruled out".into()
            }
            _ => ": no way to the goal was found without the moving parts".into(),
        };
        row("verdict", format_args!("{}{why}", self.verdict));
    }
}

fn rows(label: &str, all: impl ExactSizeIterator<Item = String>) {
    let more = all.len().saturating_sub(MOST_ROWS);
    all.take(MOST_ROWS).for_each(|it| row(label, it));
    if more > 0 {
        row("", format_args!("and {more} more, which --json lists"));
    }
}
