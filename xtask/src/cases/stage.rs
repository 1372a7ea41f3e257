//! A case's world, and the names of the things in it.

use std::path::Path;

use anyhow::{Context, Result, bail};
use wallop::{
    ActorSettings, Anchor, Body, BodyId, Cell, Collider, Direction, LayerId, Part, Shape, Thing,
    Tile, TileLayer, Units, World,
};

use super::fighters::Fighters;
use super::format::{Case, Layer, NamedBody, Pair, Role};
use super::turn::Turn;

#[derive(Clone)]
struct NamedLayer {
    name: String,
    id: LayerId,
    palette: Palette,
}

#[derive(Clone)]
struct Palette([(char, Tile); 4]);

impl Palette {
    /// `size` is that of a cell before it is turned.
    fn define(layer: &mut TileLayer, size: Units, gravity: Gravity) -> Result<Self> {
        let slope = |peak: Units| -> Result<Part> {
            let corners = [peak, size, Units::new(0, size.y)];
            let origin = gravity.turn.corner(Units::ZERO, size);
            Ok(Part::solid()
                .shape(Shape::polygon(corners.map(|it| gravity.turn.vector(it) - origin))?))
        };
        Ok(Self([
            ('#', layer.define([Part::solid()])?),
            ('-', layer.define([gravity.facing().into_iter().fold(Part::plank(), Part::facing)])?),
            ('/', layer.define([slope(Units::new(size.x, 0))?])?),
            ('\\', layer.define([slope(Units::ZERO)?])?),
        ]))
    }

    fn tile(&self, symbol: char) -> Result<Option<Tile>> {
        match self.0.iter().find(|(known, _)| *known == symbol) {
            None if symbol != '.' => bail!("unknown tile {symbol:?}"),
            entry => Ok(entry.map(|&(_, tile)| tile)),
        }
    }
}

/// How the world stands to the case.
#[derive(Clone, Copy)]
pub(super) struct Gravity {
    pub(super) turn: Turn,
    /// In the world.
    pub(super) down: Direction,
}

impl Gravity {
    fn facing(self) -> Option<Direction> {
        (self.down != Direction::Down).then(|| self.down.opposite())
    }
}

#[derive(Clone)]
pub(super) struct Names {
    turn: Turn,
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
            Thing::Tile(layer, cell) => {
                let Cell { column, row } = self.turn.back().cell(cell);
                let entry = self.layers.iter().find(|known| known.id == layer);
                format!("{}:{column},{row}", entry.map_or("map", |known| &known.name))
            }
            other => format!("{other:?}"),
        }
    }
}

pub(super) struct Stage {
    pub(super) gravity: Gravity,
    pub(super) world: World,
    pub(super) names: Names,
    pub(super) fighters: Fighters,
    pub(super) saved: Option<(World, Names, Fighters)>,
}

impl Stage {
    pub(super) fn new(case: &Case, turn: Turn, folder: &Path) -> Result<Self> {
        let gravity = Gravity {
            turn,
            down: turn.direction(case.down.map_or(Direction::Down, Direction::from)),
        };
        let names = Names { turn, bodies: Vec::new(), layers: Vec::new() };
        let mut stage = Self {
            gravity,
            world: World::new(),
            names,
            fighters: Fighters::default(),
            saved: None,
        };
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
        let (size, turn) = (layer.size.unwrap_or(Pair([16.0, 16.0])).units(), self.gravity.turn);
        let mut tiles = TileLayer::new(turn.vector(layer.at.units()), turn.size(size))?;
        let palette = Palette::define(&mut tiles, size, self.gravity)?;
        for (row, symbols) in (0..).zip(&layer.rows) {
            for (column, symbol) in (0..).zip(symbols.chars()) {
                tiles.set(turn.cell(Cell::new(column, row)), palette.tile(symbol)?)?;
            }
        }
        let id = self.world.add_layer(tiles);
        self.names.layers.push(NamedLayer { name: layer.name.clone(), id, palette });
        Ok(())
    }

    pub(super) fn add_body(&mut self, named: &NamedBody) -> Result<()> {
        let id = self.body_of(named).and_then(|body| Ok(self.world.add(body.key(named.key))?));
        let id = id.with_context(|| format!("body {:?}", named.name))?;
        self.names.bodies.push((named.name.clone(), id));
        Ok(())
    }

    fn body_of(&self, NamedBody { role, shape: outline, .. }: &NamedBody) -> Result<Body> {
        let (gravity, shape) = (self.gravity, self.gravity.turn.shape(&outline.shape()?)?);
        Ok(match role {
            Role::Actor => match outline.radius()? {
                Some(radius) => Body::round_actor(shape.bounds().units(Anchor::Center), radius),
                None => Body::actor(gravity.turn.bounds(outline.rect()?)?),
            }
            .settings(ActorSettings::default().down(gravity.down)),
            Role::Solid => Body::solid(shape),
            Role::Plank => gravity.facing().into_iter().fold(Body::plank(shape), Body::facing),
            Role::Trigger => Body::trigger(shape),
        })
    }
}
