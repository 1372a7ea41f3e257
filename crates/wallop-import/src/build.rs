//! Applies the rules to a map, and builds the world that every other is a clone of.

use std::collections::HashMap;

use wallop::{BodyId, Cell, Error, Groups, Role, Shape, Tile, TileLayer, Units, World};

use crate::geometry::{Drawing, Outline, Point, Transform, to_units};
use crate::level::Map;
use crate::rules::{Conventions, Form, Holder, Subject, Verdict, slope_of};
use crate::{Collision, Finding, Layer, LayerKind, Level, Object, Reason, Rules};

/// What the core refused, and where in the map's file that is written.
pub(crate) struct Fault {
    pub(crate) cause: Error,
    pub(crate) written_at: usize,
}

pub(crate) fn level(mut map: Map, rules: &Rules) -> Result<Level, Fault> {
    let conventions = rules.follow_conventions.then(|| Conventions::for_map(&map));
    let mut builder = Builder { rules, conventions, world: World::new(), findings: HashMap::new() };
    for index in 0..map.layers.len() {
        let written_at = map.layers[index].written_at;
        let tiles = builder.tile_layer(&map, index).map_err(|cause| Fault { cause, written_at })?;
        map.layers[index].world_layer = tiles.map(|tiles| builder.world.add_layer(tiles));
    }
    for object in &mut map.objects {
        let bodies = builder.bodies(object, &map.layers);
        object.bodies = bodies.map_err(|cause| Fault { cause, written_at: object.written_at })?;
    }

    let mut tallies: Vec<_> = builder.findings.into_iter().collect();
    tallies.sort_by_key(|((layer, _), tally)| (*layer, tally.order));
    let findings = tallies.into_iter().map(|((layer, outcome), tally)| {
        let Outcome { role, groups, reason, guessed } = outcome;
        let (kind, layer) = (map.layers[layer].kind, map.layers[layer].name.clone());
        Finding { layer, kind, count: tally.count, role, groups, reason, guessed }
    });
    let findings = findings.collect();
    Ok(Level::new(map, builder.world, findings))
}

struct Builder<'a> {
    rules: &'a Rules,
    conventions: Option<Conventions>,
    world: World,
    findings: HashMap<(usize, Outcome), Tally>,
}

struct Tally {
    order: usize,
    count: usize,
}

impl Builder<'_> {
    fn bodies(&mut self, object: &Object, all_layers: &[Layer]) -> Result<Vec<BodyId>, Error> {
        let holder = Holder::Object(object);
        let subject = Subject { holder, shape: None, layer: object.layer, all_layers };
        let place = Place { whole: &object.shape, frame: object.frame, size: object.size };
        let pieces = self.pieces(subject, place)?;
        self.tally(object.layer, &pieces, 1);
        pieces.shapes.into_iter().map(|(way, shape)| self.world.add(way.to_body(shape))).collect()
    }

    /// The layer for the world, if any of its tiles collide.
    fn tile_layer(&mut self, map: &Map, index: usize) -> Result<Option<TileLayer>, Error> {
        let layer = &map.layers[index];
        if layer.kind != LayerKind::Tiles {
            return Ok(None);
        }
        let whole = Drawing::from(Outline::Rect(map.tile_size)).to_shape()?;
        let mut tiles = TileLayer::new(layer.offset, to_units(map.tile_size)?)?;
        let mut palette = vec![Entry::default()];
        for placed in &layer.cells.palette {
            let holder = Holder::Cell(&placed.tile);
            let subject = Subject { holder, shape: None, layer: index, all_layers: &map.layers };
            let place = Place { whole: &whole, frame: placed.transform, size: placed.tile.size };
            palette.push(Entry::define(self.pieces(subject, place)?, &mut tiles)?);
        }
        if palette.iter().all(|entry| entry.pieces.outcomes.is_empty()) {
            return Ok(None);
        }

        let mut row = Vec::new();
        for (first, entries) in layer.cells.runs() {
            row.clear();
            row.extend(entries.iter().zip(first.column..).map(|(&entry, column)| {
                let is_ladder = |entry| palette[usize::from(entry)].is_ladder;
                let above = Cell::new(column, first.row - 1);
                let is_top = is_ladder(entry) && !is_ladder(layer.cells.entry(above));
                palette[usize::from(entry)].take(is_top)
            }));
            tiles.set_row(first, &row)?;
        }
        for entry in &palette {
            self.tally(index, &entry.pieces, entry.count);
            if let Some(top) = entry.top.as_ref().filter(|top| top.count > 0) {
                self.count(index, Outcome::of(&Collision::plank(), Reason::LadderTop), top.count);
            }
        }
        Ok(tiles.bounds().map(|_| tiles))
    }

    /// Judges each shape of the subject's tile, or the subject itself if there are none.
    fn pieces(&self, subject: Subject, place: Place) -> Result<Pieces, Error> {
        let tile = subject.holder.tile();
        let shapes = tile.map_or(&[][..], |tile| &tile.shapes);
        let mut pieces = Pieces::default();
        let mut reasons = Vec::new();
        for shape in shapes.iter().map(Some).chain(shapes.is_empty().then_some(None)) {
            let Some(Verdict { ways, reason, guessed }) = self.judge(Subject { shape, ..subject })
            else {
                continue;
            };
            let is_repeat = reasons.contains(&reason);
            if ways.is_empty() {
                pieces.note(Outcome::left_out(reason.clone()));
            }
            for way in ways {
                let shape = match (&way.form, shape, tile.and_then(slope_of)) {
                    (Form::AsInMap, Some(shape), _) => place.drawing(&shape.drawing)?,
                    // A shape from a rule stands for all the tile's shapes that the rule picks.
                    _ if is_repeat => continue,
                    (Form::Given(drawing), ..) => place.drawing(drawing)?,
                    (&Form::Slope(heights), ..) | (Form::AsInMap, _, Some(heights)) => {
                        place.drawing(&Outline::slope(place.size, heights).into())?
                    }
                    (Form::AsInMap | Form::Whole, ..) => place.whole.clone(),
                };
                // A point can be picked up, but as an obstacle it is only ever a stray click.
                if shape.bounds().size_units() == Units::ZERO && way.role != Role::Trigger {
                    pieces.note(Outcome::left_out(Reason::NoSize));
                } else {
                    pieces.note(Outcome { guessed, ..Outcome::of(&way, reason.clone()) });
                    pieces.shapes.push((way, shape));
                }
            }
            reasons.extend((!is_repeat).then_some(reason));
        }
        Ok(pieces)
    }

    fn judge(&self, subject: Subject) -> Option<Verdict> {
        self.rules.judge(subject).or_else(|| self.conventions.as_ref()?.judge(subject))
    }

    fn tally(&mut self, layer: usize, pieces: &Pieces, count: usize) {
        for outcome in &pieces.outcomes {
            self.count(layer, outcome.clone(), count);
        }
    }

    fn count(&mut self, layer: usize, outcome: Outcome, count: usize) {
        let order = self.findings.len();
        self.findings.entry((layer, outcome)).or_insert(Tally { order, count: 0 }).count += count;
    }
}

/// Where a tile or object lies: in its cell, or in the world.
#[derive(Clone, Copy)]
struct Place<'a> {
    whole: &'a Shape,
    frame: Transform,
    size: Point,
}

impl Place<'_> {
    fn drawing(self, drawing: &Drawing) -> Result<Shape, Error> {
        drawing.then(self.frame).to_shape()
    }
}

/// What one tile or object comes to.
#[derive(Default)]
struct Pieces {
    shapes: Vec<(Collision, Shape)>,
    outcomes: Vec<Outcome>,
}

impl Pieces {
    fn note(&mut self, outcome: Outcome) {
        if !self.outcomes.contains(&outcome) {
            self.outcomes.push(outcome);
        }
    }
}

/// The part of a [`Finding`] that tiles and objects are counted by.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Outcome {
    role: Option<Role>,
    groups: Groups,
    reason: Reason,
    guessed: bool,
}

impl Outcome {
    fn of(way: &Collision, reason: Reason) -> Self {
        Self { role: Some(way.role), groups: way.groups, reason, guessed: false }
    }

    fn left_out(reason: Reason) -> Self {
        Self { role: None, groups: Groups::NONE, reason, guessed: false }
    }
}

/// One entry of a layer's palette, as the world gets it.
#[derive(Default)]
struct Entry {
    pieces: Pieces,
    tile: Option<Tile>,
    count: usize,
    is_ladder: bool,
    top: Option<LadderTop>,
}

/// The tile that stands in for a ladder's where there is no more ladder above.
struct LadderTop {
    tile: Tile,
    count: usize,
}

impl Entry {
    fn define(pieces: Pieces, tiles: &mut TileLayer) -> Result<Self, Error> {
        let parts = || pieces.shapes.iter().map(|(way, shape)| way.to_part(shape.clone()));
        let rungs = || pieces.shapes.iter().filter(|(way, _)| way.groups.contains(Groups::LADDER));
        let tile = (!pieces.shapes.is_empty()).then(|| tiles.define(parts())).transpose()?;
        let is_ladder = rungs().next().is_some();
        let is_settled =
            |it: &Outcome| it.role == Some(Role::Plank) || matches!(it.reason, Reason::Rule(_));
        let top = if is_ladder && !pieces.outcomes.iter().any(is_settled) {
            let planks = rungs().map(|(_, shape)| Collision::plank().to_part(shape.clone()));
            Some(LadderTop { tile: tiles.define(parts().chain(planks))?, count: 0 })
        } else {
            None
        };
        Ok(Self { pieces, tile, count: 0, is_ladder, top })
    }

    /// The tile for one more cell.
    #[inline]
    fn take(&mut self, is_top: bool) -> Option<Tile> {
        self.count += 1;
        match &mut self.top {
            Some(top) if is_top => {
                top.count += 1;
                Some(top.tile)
            }
            _ => self.tile,
        }
    }
}
