//! The tests' own description of a world, and how it is handed to the library.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Add, Mul, Sub};

use wallop::{Anchor, Body, Bounds, Cell, Direction, Part, Role, Shape, TileLayer, Units};

use crate::validated::World;

/// A point or a vector.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct P {
    pub(crate) x: i64,
    pub(crate) y: i64,
}

pub(crate) const fn p(x: i64, y: i64) -> P {
    P { x, y }
}

impl P {
    pub(crate) fn cross(self, other: P) -> i128 {
        i128::from(self.x) * i128::from(other.y) - i128::from(self.y) * i128::from(other.x)
    }

    pub(crate) fn dot(self, other: P) -> i128 {
        i128::from(self.x) * i128::from(other.x) + i128::from(self.y) * i128::from(other.y)
    }

    pub(crate) fn units(self) -> Units {
        Units::new(self.x, self.y)
    }
}

impl Add for P {
    type Output = P;
    fn add(self, other: P) -> P {
        p(self.x + other.x, self.y + other.y)
    }
}

impl Sub for P {
    type Output = P;
    fn sub(self, other: P) -> P {
        p(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i64> for P {
    type Output = P;
    fn mul(self, times: i64) -> P {
        p(self.x * times, self.y * times)
    }
}

impl fmt::Debug for P {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

pub(crate) fn pixels(units: i64) -> f32 {
    units as f32 / 256.0
}

/// An upright box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) min: P,
    pub(crate) max: P,
}

impl Area {
    pub(crate) fn sized(min: P, size: P) -> Self {
        Self { min, max: min + size }
    }

    pub(crate) fn around(points: &[P]) -> Self {
        points.iter().fold(Self { min: points[0], max: points[0] }, |area, it| Self {
            min: p(area.min.x.min(it.x), area.min.y.min(it.y)),
            max: p(area.max.x.max(it.x), area.max.y.max(it.y)),
        })
    }

    pub(crate) fn of(bounds: Bounds) -> Self {
        let (min, size) = (bounds.units(Anchor::Corner), bounds.size_units());
        Self::sized(p(min.x, min.y), p(size.x, size.y))
    }

    pub(crate) fn bounds(self) -> Bounds {
        Bounds::new(Anchor::Corner, self.min.units(), self.size().units()).unwrap()
    }

    pub(crate) fn size(self) -> P {
        self.max - self.min
    }

    pub(crate) fn moved(self, by: P) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub(crate) fn padded(self, by: i64) -> Self {
        Self { min: self.min - p(by, by), max: self.max + p(by, by) }
    }

    pub(crate) fn mapped(self, map: impl Fn(P) -> P) -> Self {
        Self::around(&[map(self.min), map(self.max)])
    }

    pub(crate) fn corners(self) -> [P; 4] {
        [self.min, p(self.max.x, self.min.y), self.max, p(self.min.x, self.max.y)]
    }

    pub(crate) fn is_apart_from(self, other: Self) -> bool {
        (self.max.x < other.min.x || other.max.x < self.min.x)
            || (self.max.y < other.min.y || other.max.y < self.min.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Its points are its four corners.
    Rect,
    /// It never crosses itself.
    Polygon,
    Chain,
    /// Its points are the two ends, which are the same for a circle.
    Capsule {
        radius: i64,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Form {
    pub(crate) kind: Kind,
    pub(crate) points: Vec<P>,
}

impl Form {
    pub(crate) fn rect(area: Area) -> Self {
        Self { kind: Kind::Rect, points: area.corners().to_vec() }
    }

    pub(crate) fn polygon(mut points: Vec<P>) -> Self {
        points.dedup();
        points.truncate(points.len() - usize::from(points.first() == points.last()));
        Self { kind: Kind::Polygon, points }
    }

    pub(crate) fn chain(mut points: Vec<P>) -> Self {
        points.dedup();
        Self { kind: Kind::Chain, points }
    }

    pub(crate) fn capsule(from: P, to: P, radius: i64) -> Self {
        Self { kind: Kind::Capsule { radius }, points: vec![from, to] }
    }

    pub(crate) fn is_filled_outline(&self) -> bool {
        matches!(self.kind, Kind::Rect | Kind::Polygon)
    }

    pub(crate) fn radius(&self) -> Option<i64> {
        if let Kind::Capsule { radius } = self.kind { Some(radius) } else { None }
    }

    pub(crate) fn area(&self) -> Area {
        Area::around(&self.points).padded(self.radius().unwrap_or(0))
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = [P; 2]> {
        let count = self.points.len();
        let edges = count - usize::from(!self.is_filled_outline());
        (0..edges).map(move |i| [self.points[i], self.points[(i + 1) % count]])
    }

    pub(crate) fn mapped(&self, map: impl Fn(P) -> P) -> Self {
        Self { kind: self.kind, points: self.points.iter().copied().map(map).collect() }
    }

    pub(crate) fn magnified(&self, times: i64) -> Self {
        let kind = self.radius().map_or(self.kind, |it| Kind::Capsule { radius: it * times });
        Self { kind, ..self.mapped(|point| point * times) }
    }

    pub(crate) fn shape(&self) -> Shape {
        let points = self.points.iter().map(|point| point.units());
        match self.kind {
            Kind::Rect => Shape::rect(self.area().bounds()),
            Kind::Polygon => Shape::polygon(points),
            Kind::Chain => Shape::chain(points),
            Kind::Capsule { radius } => {
                Shape::capsule(self.points[0].units(), self.points[1].units(), pixels(radius))
            }
        }
        .unwrap()
    }
}

/// A tile layer's origin and cell size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Grid {
    pub(crate) origin: P,
    pub(crate) cell: P,
}

impl Grid {
    pub(crate) fn corner(self, cell: P) -> P {
        self.origin + p(cell.x * self.cell.x, cell.y * self.cell.y)
    }

    pub(crate) fn layer(self) -> TileLayer {
        TileLayer::new(self.origin.units(), self.cell.units()).unwrap()
    }

    /// `form` is relative to the cell.
    pub(crate) fn part(self, role: Role, form: &Form) -> Part {
        let part = match role {
            Role::Solid => Part::solid(),
            Role::Plank => Part::plank(),
            _ => Part::trigger(),
        };
        let whole = form.kind == Kind::Rect && form.area() == Area::sized(p(0, 0), self.cell);
        if whole { part } else { part.shape(form.shape()) }
    }
}

pub(crate) fn cell(at: P) -> Cell {
    Cell::new(at.x as i32, at.y as i32)
}

/// A body, or one part of a tile. Either way its form is in the world's coordinates.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) role: Role,
    pub(crate) form: Form,
    pub(crate) tile: Option<(Grid, P)>,
}

impl Piece {
    pub(crate) fn new(role: Role, form: Form) -> Self {
        Self { role, form, tile: None }
    }

    pub(crate) fn solid(form: Form) -> Self {
        Self::new(Role::Solid, form)
    }

    /// `form` is relative to the cell.
    pub(crate) fn in_cell(role: Role, form: &Form, grid: Grid, at: P) -> Self {
        Self { role, form: form.mapped(|point| point + grid.corner(at)), tile: Some((grid, at)) }
    }

    pub(crate) fn body(&self) -> Body {
        match self.role {
            Role::Solid => Body::solid(self.form.shape()),
            Role::Plank => Body::plank(self.form.shape()),
            Role::Actor => Body::actor(self.form.area().bounds()),
            _ => Body::trigger(self.form.shape()),
        }
    }

    /// `map` may shift, mirror and turn by right angles.
    pub(crate) fn mapped(&self, map: impl Fn(P) -> P) -> Self {
        let tile = self.tile.map(|(grid, at)| {
            let cell = Area::sized(grid.corner(at), grid.cell).mapped(&map);
            let grid = Grid { origin: map(grid.origin), cell: cell.size() };
            let offset = cell.min - grid.origin;
            (grid, p(offset.x / grid.cell.x, offset.y / grid.cell.y))
        });
        Self { role: self.role, form: self.form.mapped(map), tile }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Scene(pub(crate) Vec<Piece>);

impl Scene {
    pub(crate) fn mapped(&self, map: impl Fn(P) -> P) -> Self {
        Self(self.0.iter().map(|piece| piece.mapped(&map)).collect())
    }

    pub(crate) fn forms(&self, role: Role) -> impl Iterator<Item = &Form> {
        self.0.iter().filter(move |piece| piece.role == role).map(|piece| &piece.form)
    }

    /// Only what lies in or beside `area`, to spare the oracle time.
    pub(crate) fn near(&self, area: Area) -> Self {
        Self(self.0.iter().filter(|it| !it.form.area().is_apart_from(area)).cloned().collect())
    }

    pub(crate) fn world(&self) -> World {
        let mut world = World::new();
        self.add_to(&mut world);
        world
    }

    /// Each piece is tagged with its index.
    pub(crate) fn add_to(&self, world: &mut World) {
        self.add_facing(world, None);
    }

    /// The same, with all planks facing one way.
    pub(crate) fn add_facing(&self, world: &mut World, facing: Option<Direction>) {
        let mut layers: BTreeMap<Grid, BTreeMap<P, Vec<Part>>> = BTreeMap::new();
        for (piece, tag) in self.0.iter().zip(0..) {
            let facing = facing.into_iter().filter(|_| piece.role == Role::Plank);
            if let Some((grid, at)) = piece.tile {
                let form = piece.form.mapped(|point| point - grid.corner(at));
                let parts = layers.entry(grid).or_default().entry(at).or_default();
                parts.push(facing.fold(grid.part(piece.role, &form), Part::facing).tag(tag));
            } else {
                world.add(facing.fold(piece.body(), Body::facing).tag(tag)).unwrap();
            }
        }
        for (grid, cells) in layers {
            let mut layer = grid.layer();
            for (at, parts) in cells {
                let tile = layer.define(parts).unwrap();
                layer.set(cell(at), Some(tile)).unwrap();
            }
            world.add_layer(layer);
        }
    }
}

impl fmt::Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Piece { role, form, tile } in &self.0 {
            write!(f, "\n  {role:?} {:?} {:?}", form.kind, form.points)?;
            if let Some((grid, at)) = tile {
                write!(f, " in cell {at:?} of {grid:?}")?;
            }
        }
        Ok(())
    }
}
