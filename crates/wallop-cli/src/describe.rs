//! Words for things in a world, shared by the window, the pictures and the terminal.

use std::fmt::Display;

use wallop::{Cell, Collider, Groups, Role, Vec2};
use wallop_import::{Level, Object};

/// What a collider is to a player: its role, with triggers told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Solid,
    Plank,
    Ladder,
    Hazard,
    Water,
    Pickup,
    Sensor,
}

impl Kind {
    pub(crate) const ALL: [Self; 7] = [
        Self::Solid,
        Self::Plank,
        Self::Ladder,
        Self::Hazard,
        Self::Water,
        Self::Pickup,
        Self::Sensor,
    ];

    pub(crate) fn of(collider: &Collider) -> Self {
        Self::new(collider.role, collider.groups)
    }

    pub(crate) fn new(role: Role, groups: Groups) -> Self {
        let is_in = |group| groups.contains(group);
        match role {
            Role::Solid => Self::Solid,
            Role::Plank => Self::Plank,
            _ if is_in(Groups::HAZARD) => Self::Hazard,
            _ if is_in(Groups::LADDER) => Self::Ladder,
            _ if is_in(Groups::WATER) => Self::Water,
            _ if is_in(Groups::PICKUP) => Self::Pickup,
            _ => Self::Sensor,
        }
    }

    /// What a query must ask for to find it.
    pub(crate) fn group(self) -> Groups {
        match self {
            Self::Solid => Groups::SOLID,
            Self::Plank => Groups::PLANK,
            _ => Groups::TRIGGER,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Solid => "solid",
            Self::Plank => "plank",
            Self::Ladder => "ladder",
            Self::Hazard => "hazard",
            Self::Water => "water",
            Self::Pickup => "pickup",
            Self::Sensor => "sensor",
        }
    }
}

pub(crate) fn collider(collider: &Collider) -> String {
    let kind = Kind::of(collider).name();
    match collider.tile() {
        Some((_, cell)) => format!("{kind} tile ({}, {})", cell.column, cell.row),
        None => format!("{kind} object"),
    }
}

/// A collider as the map's author would look for it in the editor.
pub(crate) fn in_editor(level: &Level, it: &Collider) -> String {
    let as_object = || Some(object(level, level.object_of(it.body()?)?));
    let as_cell = || {
        let (layer, cell) = it.tile()?;
        let (tile, layer) = (level.tile(layer, cell)?, level.layer_of(layer)?);
        Some(self::cell(&layer.name, layer.editor_cell(cell)?, tile.id))
    };
    as_object().or_else(as_cell).unwrap_or_else(|| collider(it))
}

pub(crate) fn cell(layer: &str, Cell { column, row }: Cell, tile: u32) -> String {
    format!("tile {tile} in cell ({column}, {row}) of {:?}", brief(layer))
}

pub(crate) fn object(level: &Level, object: &Object) -> String {
    let id = object.id.map(|id| format!(" {}", id.0)).unwrap_or_default();
    let name = [&object.name, &object.class].into_iter().find(|it| !it.is_empty());
    let name = name.map(|it| format!(" {:?}", brief(it))).unwrap_or_default();
    format!("object{id}{name} of {:?}", brief(&level.layers()[object.layer].name))
}

/// The start of a name that is repeated for every shape. A file can make one very long.
pub(crate) fn brief(name: &str) -> &str {
    &name[..name.floor_char_boundary(100)]
}

pub(crate) fn point(point: Vec2) -> String {
    format!("({}, {})", point.x, point.y)
}

/// To a hundredth of a pixel, which is as fine as an editor shows.
pub(crate) fn rounded(pixels: f32) -> f32 {
    // Adding zero turns -0 into 0.
    ((f64::from(pixels) * 100.0).round() / 100.0) as f32 + 0.0
}

/// Such as `1 crack` or `2 cracks`.
pub(crate) fn counted(count: usize, noun: impl Display) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few of `items`, and how many more there are.
pub(crate) fn some_of(items: impl ExactSizeIterator<Item = impl Display>) -> String {
    const MOST: usize = 8;
    let more = items.len().saturating_sub(MOST);
    let listed = items.take(MOST).map(|it| it.to_string()).collect::<Vec<_>>().join(", ");
    if more == 0 { listed } else { format!("{listed} and {more} more") }
}
