//! A report on the terminal, for a person or for a script.

use std::fmt::Write;

use serde::Serialize;

use super::report::{Place, Report, Suggestion, Warning};
use crate::runtime::{is_obeyed, row, say};
use crate::tools::describe;
use crate::tools::describe::{brief, counted, some_of};

const MOST_PLACES: usize = 5;
const MOST_CANDIDATES: usize = 8;
const MOST_TILESETS: usize = 4;

pub(super) fn text(report: &Report) {
    row("file", format_args!("{}: {}", report.file, report.summary));
    for taken in &report.findings {
        row(if taken.role.is_some() { "takes" } else { "note" }, &taken.message);
    }
    report.warnings.iter().for_each(warning);
    candidates(&report.candidates);
    let warnings = match report.warnings.len() {
        0 => "no warnings".into(),
        count => counted(count, "warning"),
    };
    match report.errors.len() {
        0 => row("result", warnings),
        count => row(
            "result",
            format_args!("{warnings}, and {} in levels that did not load", counted(count, "error")),
        ),
    }
}

/// The likeliest have a line each. The other layers are named, and so are the tiles in use.
fn candidates(all: &[Suggestion]) {
    let (tiles, named): (Vec<_>, Vec<_>) = all.iter().partition(|it| it.kind == "tile");
    let line = |it: &&Suggestion| {
        row("candidate", format_args!("{}: {}", it.message, it.flags.join(" or ")))
    };
    named.iter().take(MOST_CANDIDATES).for_each(line);
    let layers = named.iter().skip(MOST_CANDIDATES).filter(|it| it.kind == "layer");
    let layers: Vec<_> = layers.map(|it| format!("{:?}", brief(&it.name))).collect();
    if !layers.is_empty() {
        row("", format_args!("less likely layers: {}", some_of(layers.iter())));
    }
    and_more(named.len(), MOST_CANDIDATES);

    let mut tilesets = Vec::<(&str, &Suggestion, Vec<&str>)>::new();
    for (tile, (tileset, id)) in tiles.iter().filter_map(|it| Some((it, it.name.rsplit_once('=')?)))
    {
        match tilesets.iter().position(|it| it.0 == tileset) {
            Some(index) => tilesets[index].2.push(id),
            None if tilesets.len() < MOST_TILESETS => tilesets.push((tileset, tile, vec![id])),
            None => {}
        }
    }
    for (tileset, first, ids) in &tilesets {
        let (tileset, ids) = (brief(tileset), some_of(ids.iter()));
        row(
            "candidate",
            format_args!("single tiles of {tileset:?} ({ids}): such as {}", first.flags[0]),
        );
    }
    and_more(tiles.len(), tilesets.iter().map(|it| it.2.len()).sum());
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

pub(super) fn json(value: &impl Serialize) {
    say(to_json(value));
}

/// One line, in which whatever a terminal would obey is an escape of JSON's own.
pub(super) fn to_json(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("every key of a report is text");
    let mut line = String::with_capacity(json.len());
    for letter in json.chars() {
        match is_obeyed(letter) {
            true => _ = write!(line, "\\u{:04x}", u32::from(letter)),
            false => line.push(letter),
        }
    }
    line
}
