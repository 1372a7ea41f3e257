//! A report on the terminal, for a person or for a script.

use std::fmt::Write;

use serde::Serialize;

use super::report::{Place, Problem, Report, Warning};
use crate::runtime::{is_obeyed, row, say};
use crate::tools::describe;
use crate::tools::describe::counted;

const MOST_PLACES: usize = 5;
const MOST_CANDIDATES: usize = 8;

pub(super) fn text(report: &Report) {
    row("file", format_args!("{}: {}", report.file, report.summary));
    for taken in &report.findings {
        row(if taken.role.is_some() { "takes" } else { "note" }, &taken.message);
    }
    report.warnings.iter().for_each(warning);
    let is_unsure = |it: &Warning| {
        matches!(it.kind, Problem::NothingMarked | Problem::Guess | Problem::UnusedFlag)
    };
    if report.warnings.iter().any(is_unsure) {
        for candidate in report.candidates.iter().take(MOST_CANDIDATES) {
            let flags = candidate.flags.join(" or ");
            row("candidate", format_args!("{}: {flags}", candidate.message));
        }
        and_more(report.candidates.len(), MOST_CANDIDATES);
    }
    match report.warnings.len() {
        0 => row("result", "no warnings"),
        count => row("result", counted(count, "warning")),
    }
}

fn warning(warning: &Warning) {
    row("warning", &warning.message);
    for Place { level, frame, at, what, repeats } in warning.places.iter().take(MOST_PLACES) {
        let level = level.as_ref().map(|it| format!(" in {it:?}"));
        let level = level.or(frame.map(|it| format!(" in frame {it}"))).unwrap_or_default();
        let repeats =
            if *repeats == 0 { String::new() } else { format!(", and {repeats} more like it") };
        row("  at", format_args!("{}{level}: {what}{repeats}", describe::point((*at).into())));
    }
    and_more(warning.places.len(), MOST_PLACES);
    row("  remedy", &warning.remedy);
}

fn and_more(count: usize, shown: usize) {
    if count > shown {
        row("", format_args!("and {} more, which --json lists", count - shown));
    }
}

/// One line, in which whatever a terminal would obey is an escape of JSON's own.
pub(super) fn json(value: &impl Serialize) {
    let json = serde_json::to_string(value).expect("every key of a report is text");
    let mut line = String::with_capacity(json.len());
    for letter in json.chars() {
        match is_obeyed(letter) {
            true => _ = write!(line, "\\u{:04x}", u32::from(letter)),
            false => line.push(letter),
        }
    }
    say(line);
}
