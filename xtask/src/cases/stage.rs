//! A case's world, and the names of the things in it.

use std::path::Path;

use anyhow::{Context, Result, bail};
use wallop::{Body, BodyId, Cell, Collider, LayerId, Part, Thing, Tile, TileLayer, World};

use super::fighters::Fighters;
use super::format::{Case, Layer, NamedBody, Pair, Role};

#[derive(Clone)]
struct NamedLayer {
    name: String,
    id: LayerId,
    palette: Palette,
}

#[derive(Clone)]
struct Palette([(char, Tile); 4]);

impl Palette {
    fn define(layer: &mut TileLayer, height: f32) -> Result<Self> {
        Ok(Self([
            ('#', layer.define([Part::solid()])?),
            ('-', layer.define([Part::plank()])?),
            ('/', layer.define([Part::solid().slope(0.0, height)])?),
            ('\\', layer.define([Part::solid().slope(height, 0.0)])?),
        ]))
    }

    fn tile(&self, symbol: char) -> Result<Option<Tile>> {
        match self.0.iter().find(|(known, _)| *known == symbol) {
            None if symbol != '.' => bail!("unknown tile {symbol:?}"),
            entry => Ok(entry.map(|&(_, tile)| tile)),
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Names {
    bodies: Vec<(String, BodyId)>,
    layers: Vec<NamedLayer>,
}

impl Names {
    pub(super) fn body(&self, name: &str) -> Result<BodyId> {
        let entry = self.bodies.iter().rfind(|(known, _)| known == name);
        Ok(entry.with_context(|| format!("no body is called {name:?}"))?.1)
    }

    pub(super) fn tile(&self, layer: &str, symbol: char) -> Result<(LayerId, Option<Tile>)> {
        let entry = self.layers.iter().find(|known| known.name == layer);
        let entry = entry.with_context(|| format!("no layer is called {layer:?}"))?;
        Ok((entry.id, entry.palette.tile(symbol)?))
    }

    pub(super) fn of_body(&self, body: BodyId) -> String {
        let entry = self.bodies.iter().find(|(_, id)| *id == body);
        entry.map_or_else(|| format!("{body:?}"), |(name, _)| name.clone())
    }

    pub(super) fn of(&self, collider: &Collider) -> String {
        match collider.thing {
            Thing::Body(body) => self.of_body(body),
            Thing::Tile(layer, Cell { column, row }) => {
                let entry = self.layers.iter().find(|known| known.id == layer);
                format!("{}:{column},{row}", entry.map_or("map", |known| &known.name))
            }
            other => format!("{other:?}"),
        }
    }
}

#[derive(Default)]
pub(super) struct Stage {
    pub(super) world: World,
    pub(super) names: Names,
    pub(super) fighters: Fighters,
    pub(super) saved: Option<(World, Names, Fighters)>,
}

impl Stage {
    pub(super) fn new(case: &Case, folder: &Path) -> Result<Self> {
        let mut stage = Self::default();
        if let Some(map) = &case.map {
            stage.world = wallop_import::load(folder.join(map))?.to_world();
        }
        for layer in &case.tiles {
            stage.add_layer(layer).with_context(|| format!("layer {:?}", layer.name))?;
        }
        for body in &case.bodies {
            stage.add_body(body)?;
        }
        case.fighters.iter().try_for_each(|fighter| stage.fighters.add(fighter))?;
        while stage.world.next_event().is_some() {}
        Ok(stage)
    }

    fn add_layer(&mut self, layer: &Layer) -> Result<()> {
        let size = layer.size.unwrap_or(Pair([16.0, 16.0])).pixels();
        let mut tiles = TileLayer::new(layer.at.units(), size)?;
        let palette = Palette::define(&mut tiles, size[1])?;
        for (row, symbols) in (0..).zip(&layer.rows) {
            let cells = symbols.chars().map(|symbol| palette.tile(symbol));
            tiles.set_row(Cell::new(0, row), &cells.collect::<Result<Vec<_>>>()?)?;
        }
        let id = self.world.add_layer(tiles);
        self.names.layers.push(NamedLayer { name: layer.name.clone(), id, palette });
        Ok(())
    }

    pub(super) fn add_body(&mut self, named: &NamedBody) -> Result<()> {
        let body = match named.role {
            Role::Actor => named.shape.rect().map(Body::actor),
            Role::Solid => named.shape.shape().map(Body::solid),
            Role::Plank => named.shape.shape().map(Body::plank),
            Role::Trigger => named.shape.shape().map(Body::trigger),
        };
        let id = body.and_then(|body| Ok(self.world.add(body.key(named.key))?));
        let id = id.with_context(|| format!("body {:?}", named.name))?;
        self.names.bodies.push((named.name.clone(), id));
        Ok(())
    }
}
