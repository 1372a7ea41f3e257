//! What `check` has to say of one file. The JSON is this, field for field.

use std::collections::BTreeMap;

use serde::Serialize;

#[derive(Debug, Default, Serialize)]
pub(super) struct Report {
    pub(super) file: String,
    pub(super) format: &'static str,
    /// The format and the counts, in words.
    pub(super) summary: String,
    #[serde(flatten)]
    pub(super) contents: Option<Contents>,
    pub(super) findings: Vec<Taken>,
    pub(super) warnings: Vec<Warning>,
    pub(super) candidates: Vec<Suggestion>,
    /// Why some levels of a project or world did not load, and are not in the report.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) errors: Vec<String>,
}

/// Cells that are not empty, by the name of their layer.
pub(super) type CellCounts = BTreeMap<String, usize>;

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub(super) enum Contents {
    Map(MapContents),
    World {
        maps: BTreeMap<String, MapContents>,
    },
    Project {
        levels: BTreeMap<String, CellCounts>,
    },
    /// A tag has its first and last frame, counted from 1.
    Sprite {
        frames: usize,
        size: [u32; 2],
        tags: BTreeMap<String, [usize; 2]>,
    },
}

#[derive(Debug, Serialize)]
pub(super) struct MapContents {
    pub(super) orientation: &'static str,
    pub(super) tile_size: [u32; 2],
    pub(super) tile_layers: CellCounts,
    pub(super) objects: usize,
}

/// Something that was taken as collision or left out, and why.
#[derive(Debug, Default, Serialize)]
pub(super) struct Taken {
    pub(super) message: String,
    pub(super) layer: Option<String>,
    /// Of tiles, objects or frames.
    pub(super) count: usize,
    /// `None` for what was left out.
    pub(super) role: Option<String>,
    pub(super) guessed: bool,
}

#[derive(Debug, Serialize)]
pub(super) struct Warning {
    pub(super) kind: Problem,
    pub(super) message: String,
    pub(super) remedy: String,
    pub(super) places: Vec<Place>,
}

impl Warning {
    pub(super) fn new(
        kind: Problem,
        message: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Self {
        Self { kind, message: message.into(), remedy: remedy.into(), places: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Problem {
    NothingMarked,
    Guess,
    UnusedFlag,
    MissingFacts,
    BuriedSpawn,
    NoSize,
    Crack,
    Ledge,
    NotAllExamined,
    EmptyBoxes,
    RepeatedTag,
}

#[derive(Debug, Default, Serialize)]
pub(super) struct Place {
    /// `None` if the file is one map.
    pub(super) level: Option<String>,
    /// Of a sprite, counted from 1.
    pub(super) frame: Option<usize>,
    /// In the pixels of the world, or of the frame.
    pub(super) at: [f32; 2],
    pub(super) what: String,
    /// In how many more places the same tiles, or the same box, make the same mistake.
    pub(super) repeats: usize,
}

/// A name that a flag could be given.
#[derive(Debug, Serialize)]
pub(super) struct Suggestion {
    pub(super) name: String,
    /// What it is the name of.
    pub(super) kind: &'static str,
    pub(super) message: String,
    /// The likeliest first, each as it is typed.
    pub(super) flags: Vec<String>,
}
