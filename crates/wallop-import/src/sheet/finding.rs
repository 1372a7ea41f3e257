//! What was taken as boxes, and why.

use std::fmt;

use super::frame::BoxKind;
use crate::error::no_boxes;

/// One thing that a sprite's author should know of how it was read. It prints as one plain line:
///
/// ```text
/// layer "hitbox": 3 frames of attack boxes, by its name
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SheetFinding {
    /// A slice or layer was taken as boxes.
    Boxes {
        /// Which one.
        origin: Origin,
        /// What they became.
        kind: BoxKind,
        /// Why.
        rule: BoxRule,
        /// In how many frames it has any.
        frames: usize,
    },
    /// An attack slice has a box only in the frames where it has a key.
    KeysNotHeld {
        /// Its name.
        slice: String,
    },
    /// The pivot comes from a slice or, failing that, is the middle of the bottom edge.
    Pivot {
        /// The name of the slice.
        slice: Option<String>,
    },
    /// A layer is named for boxes, but the exported JSON does not hold its pixels apart.
    LayerNotExported {
        /// Its name.
        layer: String,
    },
    /// An earlier tag has the same name, so this one gives no clip.
    RepeatedTag {
        /// The name.
        name: String,
    },
    /// The export is of one tag, and this one lies outside it, so it gives no clip.
    TagNotExported {
        /// Its name.
        name: String,
    },
    /// The export does not list the sprite's tags, slices or layers, if it has any.
    NotListed {
        /// The option under **Meta** that was off.
        option: &'static str,
    },
    /// No frame has a box. It is the last finding.
    NoBoxes {
        /// The names of the slices that there are.
        slices: Vec<String>,
        /// The names of the layers that there are.
        layers: Vec<String>,
    },
}

/// Where some boxes were drawn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// In the slice of this name.
    Slice(String),
    /// On the layer of this name.
    Layer(String),
}

/// Why a slice or layer holds boxes of some kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoxRule {
    /// Its name says so.
    Name,
    /// The name of this group around it says so.
    Group(String),
    /// It is called `hit` in a sheet that has `attack` and no `hurt`, so it is the body.
    HitIsBody,
    /// The game [said so](crate::SheetLoader::boxes).
    Given,
}

impl SheetFinding {
    /// Whether it is most likely a mistake in the file.
    pub fn is_warning(&self) -> bool {
        !matches!(
            self,
            Self::Boxes { frames: 1.., .. }
                | Self::KeysNotHeld { .. }
                | Self::Pivot { .. }
                | Self::TagNotExported { .. }
                | Self::NotListed { .. }
        )
    }
}

impl fmt::Display for SheetFinding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Boxes { origin, kind, rule, frames } => {
                let plural = if *frames == 1 { "" } else { "s" };
                write!(f, "{origin}: {frames} frame{plural} of {kind} boxes, {rule}")
            }
            Self::KeysNotHeld { slice } => {
                write!(f, "slice {slice:?}: as an attack, each key is for its own frame only")
            }
            Self::Pivot { slice: Some(slice) } => write!(f, "slice {slice:?}: taken as the pivot"),
            Self::Pivot { slice: None } => {
                f.write_str("no slice has a pivot, so it is the middle of the bottom edge")
            }
            Self::LayerNotExported { layer } => write!(
                f,
                "layer {layer:?}: left out, as it has no frames of its own: export it with Split Layers"
            ),
            Self::RepeatedTag { name } => {
                write!(f, "tag {name:?}: left out, as an earlier tag has that name")
            }
            Self::TagNotExported { name } => {
                write!(f, "tag {name:?}: left out, as the export is of another tag's frames")
            }
            Self::NotListed { option } => {
                write!(
                    f,
                    "exported without {option} under Meta, so any that the sprite has are unknown"
                )
            }
            Self::NoBoxes { slices, layers } => f.write_str(&no_boxes(slices, layers)),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Slice(name) => write!(f, "slice {name:?}"),
            Self::Layer(name) => write!(f, "layer {name:?}"),
        }
    }
}

impl fmt::Display for BoxRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name => f.write_str("by its name"),
            Self::Group(group) => write!(f, "by the name of the group {group:?}"),
            Self::HitIsBody => f.write_str("as `hit` is the body beside `attack` and no `hurt`"),
            Self::Given => f.write_str("by the game's choice"),
        }
    }
}
