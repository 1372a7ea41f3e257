//! What a map's layers suggest, where no mark makes anything solid.

use std::collections::BTreeMap;

use wallop::Cell;

use super::marks::Marks;
use super::names::{self, Meaning, Place};
use super::subject::Label;
use super::vocabulary::ODD_WALLS;
use super::words::Words;
use crate::finding::{Mark, Reason};
use crate::geometry::{Point, from_pixels, from_units};
use crate::map::{Layer, LayerKind, Map, Object, Tiling};

const FEWEST_BARE_SHAPES: usize = 8;
/// Ground that covers this share of a map leaves no room for a game that is seen from the side.
const MOSTLY: f64 = 0.9;
/// This share is enough if the player starts in the midst of it.
const LARGELY: f64 = 0.4;
/// An infinite map is only as large as what it holds, so a strip of ground would cover it.
const FEWEST_ROWS_OF_FLOOR: f64 = 8.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Guess {
    #[default]
    Nothing,
    Terrain,
    BareShapes,
}

pub(super) struct LayerFacts {
    pub(super) marks: Marks,
    /// Whether most of its distinct tiles have shapes, so that the rest are meant to have none.
    pub(super) mostly_shaped: bool,
    /// Why an IntGrid layer that is not marked is solid all the same.
    pub(super) guess: Option<Reason>,
    /// Whether it is an IntGrid with a value that is called a wall, in this level or not.
    pub(super) has_wall_value: bool,
    /// Whether it is what one walks on in a map that is seen from above.
    pub(super) is_floor: bool,
}

impl LayerFacts {
    pub(super) fn of(layer: &Layer) -> Self {
        let is_wall = |name: &String| {
            let words = Words::of(name);
            let meanings = names::meanings(name, Place::Object);
            words.has(&["wall"])
                && !words.has(ODD_WALLS)
                && meanings == [Meaning::Terrain, Meaning::Wall]
        };
        Self {
            marks: match layer.tiling {
                Tiling::ByRule | Tiling::OverValues => Marks::default(),
                Tiling::ByHand | Tiling::Values(_) => Marks::of(Label::of_layer(layer)),
            },
            mostly_shaped: is_mostly_shaped(layer),
            guess: None,
            has_wall_value: value_names(layer).iter().any(is_wall),
            is_floor: false,
        }
    }
}

fn value_names(layer: &Layer) -> &[String] {
    if let Tiling::Values(names) = &layer.tiling { names } else { &[] }
}

/// Where no IntGrid is marked solid, by its name, a value or its art, those named as terrain are, or
/// else all that have no mark. `marked` has the layer of each tile that is marked solid. Returns
/// whether any IntGrid is solid.
pub(super) fn choose_int_grids(facts: &mut [LayerFacts], map: &Map, marked: &[&Tiling]) -> bool {
    let mut grids: Vec<_> =
        facts.iter_mut().zip(&map.layers).filter(|(_, it)| it.holds_values()).collect();
    let is_solid = |name: &String| names::meanings(name, Place::Scenery).contains(&Meaning::Solid);
    // A value counts though this level does not use it, so that all levels are read alike.
    let is_marked = |(facts, layer): &(&mut LayerFacts, &Layer)| {
        facts.marks.says(Meaning::Solid).is_some() || value_names(layer).iter().any(is_solid)
    };
    if grids.iter().any(is_marked)
        || marked.iter().any(|it| matches!(it, Tiling::Values(_) | Tiling::OverValues))
    {
        return true;
    }
    grids.retain(|(it, _)| !it.marks.is_marked() && it.marks.says(Meaning::Backdrop).is_none());
    let is_terrain = |facts: &LayerFacts| facts.marks.says(Meaning::Terrain).is_some();
    let has_terrain = grids.iter().any(|(it, _)| is_terrain(it));
    if has_terrain {
        grids.retain(|(it, _)| is_terrain(it));
    } else if !marked.is_empty() {
        grids.retain(|(it, _)| it.has_wall_value);
    }
    for (facts, layer) in &mut grids {
        let name = Mark::Name(layer.name.clone());
        facts.marks.take_as(Meaning::Solid, name.clone());
        facts.guess = Some(if has_terrain { Reason::LayerMarked(name) } else { Reason::IntGrid });
    }
    !grids.is_empty()
}

/// A layer of obstacles is as a wall. One called terrain is the ground, unless the map has ground or
/// walls besides: then it is more often the floor, seen from above.
pub(super) fn choose_terrain(facts: &mut [LayerFacts], map: &Map) {
    for (word, meaning) in [("obstacle", Meaning::Wall), ("terrain", Meaning::Ground)] {
        let says = |meaning| facts.iter().any(|it| it.marks.says(meaning).is_some());
        if meaning == Meaning::Ground && (says(Meaning::Wall) || says(Meaning::Ground)) {
            return;
        }
        for (facts, layer) in facts.iter_mut().zip(&map.layers) {
            if layer.tiling == Tiling::ByHand && Words::of(&layer.name).is_just(&[word]) {
                for meaning in [Meaning::Terrain, meaning] {
                    facts.marks.take_as(meaning, Mark::Name(layer.name.clone()));
                }
            }
        }
    }
}

/// Whether a layer is a floor, given how many of its `cells` would block, and whether any of them
/// for being called ground.
pub(super) fn is_floor(
    map: &Map,
    layer: &Layer,
    cells: usize,
    is_ground: bool,
    spawn: Option<&Object>,
) -> bool {
    if is_ground && !layer.grid.is_orthogonal() {
        return true;
    }
    let [columns, rows] =
        [0, 1].map(|axis| from_pixels(map.bounds.size())[axis] / layer.grid.tile[axis]);
    let share = match layer.capacity {
        Some(capacity) => cells as f64 / capacity as f64,
        None if layer.grid.is_orthogonal() && rows >= FEWEST_ROWS_OF_FLOOR => {
            cells as f64 / (columns * rows)
        }
        None => return false,
    };
    let least = match spawn.map(|it| is_buried(layer, from_pixels(it.bounds.center()))) {
        _ if !is_ground => 1.0,
        Some(true) => LARGELY,
        Some(false) => 1.0,
        None => MOSTLY,
    };
    share >= least
}

/// Whether there are tiles at `point` and above it. A marker is often drawn a little way into the ground.
fn is_buried(layer: &Layer, point: Point) -> bool {
    let origin = from_units(layer.offset);
    let [column, row] =
        [0, 1].map(|axis| ((point[axis] - origin[axis]) / layer.grid.step[axis]).floor() as i32);
    [row, row.saturating_sub(1)].into_iter().all(|row| layer.tile(Cell::new(column, row)).is_some())
}

fn is_mostly_shaped(layer: &Layer) -> bool {
    let tiles = layer.cells.palette.iter().map(|placed| &placed.tile);
    let distinct: BTreeMap<_, _> = tiles.map(|tile| ((tile.id, &tile.tileset), tile)).collect();
    2 * distinct.values().filter(|tile| !tile.shapes.is_empty()).count() > distinct.len()
}

pub(super) fn has_only_bare_shapes(map: &Map) -> bool {
    map.layers.iter().filter(|layer| layer.kind == LayerKind::Objects).count() == 1
        && map.objects.iter().filter(|it| it.is_shape()).count() >= FEWEST_BARE_SHAPES
        && map.objects.iter().all(is_bare)
}

/// Whether nothing is written on it, and it shows no tile.
pub(super) fn is_bare(object: &Object) -> bool {
    object.name.is_empty()
        && object.class.is_empty()
        && object.properties.is_empty()
        && object.tile.is_none()
}
