//! Applies the rules to a map, and builds the world that every other is a clone of.

mod ladders;
mod pieces;
mod tiles;

use std::collections::HashMap;
use std::path::PathBuf;

use wallop::{Body, Error, Shape, World};

use pieces::{Outcome, Piece, Pieces, Place};

use crate::finding::Finding;
use crate::level::Level;
use crate::map::{Layer, Map, Object};
use crate::rules::{Conventions, Holder, Rules, Subject};

/// What the core refused, and where in the map's file that is written.
pub(crate) struct Fault {
    pub(crate) cause: Error,
    pub(crate) written_at: usize,
}

pub(crate) fn level(mut map: Map, rules: &Rules, files: Vec<PathBuf>) -> Result<Level, Fault> {
    let mut builder = Builder {
        rules,
        conventions: rules.follow_conventions.then(|| Conventions::for_map(&map)),
        world: World::new(),
        findings: Vec::new(),
        findings_of_layer: HashMap::new(),
        ladders: Vec::new(),
    };
    map.objects.iter_mut().enumerate().for_each(|(index, object)| object.index = index);
    let mut objects = map.objects.iter_mut().peekable();
    for index in 0..map.layers.len() {
        builder.findings_of_layer = HashMap::new();
        let written_at = map.layers[index].written_at;
        builder.add_tiles(&mut map.layers, index).map_err(|cause| Fault { cause, written_at })?;
        while let Some(object) = objects.next_if(|object| object.layer == index) {
            let written_at = object.written_at;
            builder.add_object(object, &map.layers).map_err(|cause| Fault { cause, written_at })?;
        }
    }
    builder.add_ladder_tops(&mut map)?;
    Ok(Level::new(map, builder.world, builder.findings, files))
}

struct Builder<'a> {
    rules: &'a Rules,
    conventions: Option<Conventions>,
    world: World,
    findings: Vec<Finding>,
    /// Those of the layer that is being built, as indices.
    findings_of_layer: HashMap<Outcome, usize>,
    /// The index of each object that is a ladder with no top yet, and its shape.
    ladders: Vec<(usize, Shape)>,
}

impl Builder<'_> {
    fn add_object(&mut self, object: &mut Object, all_layers: &[Layer]) -> Result<(), Error> {
        let holder = Holder::Object(object);
        let subject = Subject { holder, shape: None, layer: object.layer, all_layers };
        let place = Place {
            whole: &object.shape,
            frame: object.frame,
            size: object.size_in_frame,
            clip: None,
        };
        let (pieces, layer) = (self.pieces(subject, place)?, &all_layers[object.layer]);
        // Only a map that is seen from the side has an "above".
        if pieces.lacks_top() && layer.grid.is_orthogonal() {
            self.ladders.extend(pieces.rungs().map(|it| (object.index, it.shape.clone())));
        }
        let Pieces { shapes, outcomes } = pieces;
        object.findings = outcomes.into_iter().map(|it| self.count(layer, it, 1)).collect();
        object.definitions.reserve_exact(shapes.len());
        for Piece { way, shape, outcome } in shapes {
            self.add_body(object, way.to_body(shape), object.findings[outcome])?;
        }
        Ok(())
    }

    fn add_body(&mut self, object: &mut Object, body: Body, finding: usize) -> Result<(), Error> {
        object.bodies.ids.push(self.world.add(body.clone())?);
        object.definitions.push((body, finding));
        Ok(())
    }

    /// Adds to a finding, and returns its index.
    fn count(&mut self, layer: &Layer, outcome: Outcome, count: usize) -> usize {
        let index = *self.findings_of_layer.entry(outcome).or_insert_with_key(|outcome| {
            let Outcome { role, groups, reason, guessed } = outcome.clone();
            let (kind, layer) = (layer.kind, layer.name.clone());
            self.findings.push(Finding { layer, kind, count: 0, role, groups, reason, guessed });
            self.findings.len() - 1
        });
        self.findings[index].count += count;
        index
    }
}
