//! Obstacles that are a point, or a rectangle that is only a line.

use std::collections::HashSet;

use wallop::{Role, Vec2};
use wallop_import::{Finding, Layer, Level, Object, Reason};

use super::{Flaw, Likeness};
use crate::tools::check::report::Problem;
use crate::tools::describe;

pub(super) fn find(level: &Level) -> Vec<Flaw> {
    let faulty: HashSet<_> = level
        .findings()
        .iter()
        .filter(|it| it.reason == Reason::NoSize)
        .map(|it| &it.layer)
        .collect();
    let has_any = |layer: &&Layer| faulty.contains(&layer.name);
    let in_cells = level.layers().iter().filter(has_any).flat_map(|it| in_layer(level, it));
    level.objects().iter().filter_map(|it| in_object(level, it)).chain(in_cells).collect()
}

fn in_object(level: &Level, object: &Object) -> Option<Flaw> {
    let findings = || object.findings.iter().map(|&index| &level.findings()[index]);
    let is_obstacle = |it: &Finding| it.role == Some(Role::Solid);
    let size = object.bounds.size();
    let lack = match findings().any(|it| it.reason == Reason::NoSize) {
        true if size == Vec2::ZERO => "has no size",
        true => "shows a tile with a shape of no size",
        // A polyline is meant to be thin.
        false if !object.points.is_empty() || !findings().any(is_obstacle) => return None,
        false if size.x == 0.0 => "has no width",
        false if size.y == 0.0 => "has no height",
        false => return None,
    };
    let likeness = object.tile().map(|tile| Likeness::of([tile]));
    let what = format!("{} {lack}", describe::object(level, object));
    Some(Flaw { problem: Problem::NoSize, at: object.position, what, likeness })
}

/// The first cell that shows each such tile.
fn in_layer(level: &Level, layer: &Layer) -> Vec<Flaw> {
    let mut seen = HashSet::new();
    let firsts = layer.tiles().filter(|(_, tile)| seen.insert((&tile.tileset, tile.id)));
    let is_pointless = |&index: &usize| level.findings()[index].reason == Reason::NoSize;
    let faulty = firsts.filter(|(cell, _)| layer.findings_at(*cell).iter().any(is_pointless));
    let flaws = faulty.map(|(cell, tile)| Flaw {
        problem: Problem::NoSize,
        at: layer.cell_center(cell).unwrap_or_default(),
        what: format!("{} has a shape of no size", describe::cell(&layer.name, cell, tile.id)),
        likeness: Some(Likeness::of([tile])),
    });
    flaws.collect()
}
