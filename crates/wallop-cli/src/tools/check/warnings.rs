//! The words for each problem, and its remedy.

use wallop::Role;
use wallop_import::{Finding, Notice};

use super::flaws::Walker;
use super::report::{Place, Problem, Warning};
use crate::tools::describe::{counted, some_of};

pub(super) fn nothing_marked() -> Warning {
    Warning::new(
        Problem::NothingMarked,
        "nothing is marked as solid or as a plank, so a character meets nothing",
        "call a layer `collision`, draw shapes in the tileset, or pass --solid NAME",
    )
}

pub(super) fn guess(findings: &[Finding]) -> Option<Warning> {
    let mut layers: Vec<_> = findings.iter().filter(|it| it.guessed).map(|it| &it.layer).collect();
    layers.sort();
    layers.dedup();
    let names = some_of(layers.iter().map(|name| format!("{name:?}")));
    let is_marked = |it: &Finding| it.role == Some(Role::Solid) && !it.guessed;
    let message = match findings.iter().any(is_marked) {
        true => format!("what collides in {names} is partly or wholly a guess"),
        false => format!("nothing is marked solid, so what collides in {names} is a guess"),
    };
    let remedy =
        "if it is right, add the property `solid` or pass --solid NAME; if not, --ignore NAME";
    (!layers.is_empty()).then(|| Warning::new(Problem::Guess, message, remedy))
}

pub(super) fn missing_facts(notice: &Notice) -> Warning {
    let remedy = match notice {
        Notice::UnknownEnum(_) => {
            "keep the .tiled-project beside the map or above it, or pass --tiled-project FILE"
        }
        Notice::SeveralProjects(_) => "pass --tiled-project FILE",
        _ => "put the file back, or mend the path to it in the editor",
    };
    Warning::new(Problem::MissingFacts, notice.to_string(), remedy)
}

pub(super) fn idle_flag(message: String) -> Warning {
    let remedy = "check its spelling against the candidates, or leave it out";
    Warning::new(Problem::UnusedFlag, message, remedy)
}

pub(super) fn not_all_examined() -> Warning {
    let message =
        "a level has too many shapes, or heaps of them, to search all for cracks and ledges";
    Warning::new(Problem::NotAllExamined, message, "split the level, or check a part of it")
}

pub(super) fn no_size(places: Vec<Place>) -> Warning {
    let message = format!("{} of no size", counted(places.len(), "shape"));
    let remedy = "delete it if it is a stray click, or else give it a width and a height";
    Warning { places, ..Warning::new(Problem::NoSize, message, remedy) }
}

/// One warning for all the flaws of a kind.
pub(super) fn flaws(kind: Problem, places: Vec<Place>, Walker { step }: Walker) -> Warning {
    let count = places.iter().map(|place| 1 + place.repeats).sum();
    let (message, remedy) = match kind {
        Problem::BuriedSpawn => (
            format!("{} inside a wall", counted(count, "spawn point")),
            "move it into the open, with its bottom on the floor or above it",
        ),
        Problem::Crack => (
            format!("{} between solids, which rays and bullets slip into", counted(count, "crack")),
            "make the shapes meet or overlap; a tile's should reach the edge of the tile",
        ),
        Problem::Ledge => (
            format!("{} just too high for a step of {step} px", counted(count, "ledge")),
            "line the tops up, or raise the actors' `step` and pass it as --step; \
             --top if the map is seen from above",
        ),
        _ => return no_size(places),
    };
    Warning { places, ..Warning::new(kind, message, remedy) }
}
