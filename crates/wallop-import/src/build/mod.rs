//! Applies the rules to a map, and builds the world that every other is a clone of.

mod pieces;
mod tiles;

use std::collections::HashMap;
use std::path::PathBuf;

use wallop::{Error, World};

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
    };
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
    Ok(Level::new(map, builder.world, builder.findings, files))
}

struct Builder<'a> {
    rules: &'a Rules,
    conventions: Option<Conventions>,
    world: World,
    findings: Vec<Finding>,
    /// Those of the layer that is being built, as indices.
    findings_of_layer: HashMap<Outcome, usize>,
}

impl Builder<'_> {
    fn add_object(&mut self, object: &mut Object, all_layers: &[Layer]) -> Result<(), Error> {
        let holder = Holder::Object(object);
        let subject = Subject { holder, shape: None, layer: object.layer, all_layers };
        let place = Place { whole: &object.shape, frame: object.frame, size: object.size };
        let Pieces { shapes, outcomes } = self.pieces(subject, place)?;
        let layer = &all_layers[object.layer];
        object.findings = outcomes.into_iter().map(|it| self.count(layer, it, 1)).collect();
        object.definitions.reserve_exact(shapes.len());
        for Piece { way, shape, outcome } in shapes {
            let body = way.to_body(shape);
            object.bodies.push(self.world.add(body.clone())?);
            object.definitions.push((body, object.findings[outcome]));
        }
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
