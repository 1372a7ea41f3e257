//! What was taken as collision, and why.

use std::fmt;

use wallop::{Groups, Role};

use crate::map::LayerKind;

/// A decision of the importer: how some tiles or objects of one layer collide, and why. It prints
/// as one line:
///
/// ```text
/// layer "Ground": 412 tiles taken as solid, by the layer name "Ground" (a guess)
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Finding {
    /// The name of the layer.
    pub layer: String,
    /// Whether they are tiles or objects.
    pub kind: LayerKind,
    /// How many there are.
    pub count: usize,
    /// What they became, or `None` if they might have collided but were left out.
    pub role: Option<Role>,
    /// The groups that they are in.
    pub groups: Groups,
    /// Why.
    pub reason: Reason,
    /// Whether this was a last resort, which the map's author should check.
    pub guessed: bool,
}

/// Why something collides, or was left out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The tile, tile shape or object is marked so.
    Marked(Mark),
    /// Its layer, or a group around that, is marked so.
    LayerMarked(Mark),
    /// The tile has collision shapes, or the heights of a slope.
    TileShapes,
    /// The top of a ladder can be stood on.
    LadderTop,
    /// The map's only object layer holds nothing but bare shapes.
    BareShapes,
    /// It is on an IntGrid layer, and none of those is marked solid.
    IntGrid,
    /// One of the game's [rules](crate::Rules::with) selects it. They count from 0, and print from 1.
    Rule(usize),
    /// A [correction](crate::Rules::solid) with this name picks it.
    Correction(String),
    /// Its layer scrolls at its own speed and is not marked.
    Parallax,
    /// It has neither width nor height.
    NoSize,
    /// It would be guessed to be solid, but its layer is the floor of a top-down map.
    Floor,
    /// It would be guessed to be solid, but another value of its IntGrid is named wall.
    NotAWall,
    /// Its property of this name is an enum that was saved as a number, and no Tiled project gives
    /// that number a name.
    UnknownEnum(String),
}

/// The name, class or property that says how something collides, as the map spells it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// Its name.
    Name(String),
    /// Its class.
    Class(String),
    /// Its property of this name.
    Property(String),
}

const TRIGGER_NAMES: [(Groups, &str); 5] = [
    (Groups::LADDER, "ladder"),
    (Groups::HAZARD, "hazard"),
    (Groups::WATER, "water"),
    (Groups::PICKUP, "pickup"),
    (Groups::SENSOR, "sensor"),
];

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = if self.kind == LayerKind::Objects { "object" } else { "tile" };
        let plural = if self.count == 1 { "" } else { "s" };
        write!(f, "layer {:?}: {} {noun}{plural} ", self.layer, self.count)?;
        match self.role {
            None => f.write_str("left out")?,
            Some(Role::Solid) => f.write_str("taken as solid")?,
            Some(Role::Plank) => f.write_str("taken as plank")?,
            Some(_) => {
                let named = TRIGGER_NAMES.iter().find(|(group, _)| self.groups.contains(*group));
                write!(f, "taken as {}", named.map_or("trigger", |(_, name)| name))?;
            }
        }
        write!(f, ", {}{}", self.reason, if self.guessed { " (a guess)" } else { "" })
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Marked(mark) => write!(f, "by the {mark}"),
            Self::LayerMarked(mark) => write!(f, "by the layer {mark}"),
            Self::TileShapes => f.write_str("by the shapes in the tileset"),
            Self::LadderTop => f.write_str("at the top of a ladder"),
            Self::BareShapes => f.write_str("as the only object layer holds just bare shapes"),
            Self::Rule(index) => write!(f, "by the game's rule {}", index + 1),
            Self::Correction(name) => write!(f, "by the correction {name:?}"),
            Self::IntGrid => f.write_str("as no IntGrid layer is marked solid"),
            Self::Parallax => f.write_str("as the layer has parallax and is not marked"),
            Self::NoSize => f.write_str("for having no size"),
            Self::Floor => f.write_str("as the layer is a floor, seen from above"),
            Self::NotAWall => f.write_str("as another value of the layer is called a wall"),
            Self::UnknownEnum(name) => {
                write!(
                    f,
                    "as only a Tiled project can say what the number in the property {name:?} means"
                )
            }
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "name {name:?}"),
            Self::Class(class) => write!(f, "class {class:?}"),
            Self::Property(name) => write!(f, "property {name:?}"),
        }
    }
}
