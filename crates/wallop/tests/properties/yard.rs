//! A walled yard of stacks, rams, turning bars and a ship of tiles, kept apart from any world.

use wallop::{
    ActorSettings, Anchor, Body, BodyId, Cell, Direction, Groups, LayerId, Part, Role, Shift,
    TileLayer, View, World,
};

use crate::dice::Dice;
use crate::oracle;
use crate::scene::{Area, Form, P, Piece, p};

const PIXEL: i64 = 256;
/// The walls are this far either way from the origin, and the ceiling this high.
const REACH: i64 = 100 * PIXEL;
const CELL: i64 = 8 * PIXEL;
const FIRM: Groups = Groups::from_bits(1);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Crate {
    pub(crate) area: Area,
    /// Whether the others block it, and whether it blocks them.
    pub(crate) is_blocked: bool,
    pub(crate) blocks: bool,
    pub(crate) is_round: bool,
    pub(crate) down: Direction,
}

#[derive(Clone, Debug)]
pub(crate) enum Machine {
    Ram(Piece),
    /// It turns about the origin of its `area`, which is at `pivot`.
    Bar {
        role: Role,
        area: Area,
        pivot: P,
    },
    Ship {
        origin: P,
        cells: Vec<(P, Role)>,
    },
}

/// How far a machine goes, and how many degrees it turns.
pub(crate) type Stroke = (P, f32);

#[derive(Clone, Debug)]
pub(crate) struct Yard {
    pub(crate) view: View,
    /// That of the planks.
    pub(crate) facing: Option<Direction>,
    pub(crate) still: Vec<Piece>,
    pub(crate) machines: Vec<Machine>,
    pub(crate) crates: Vec<Crate>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Handle {
    Body(BodyId),
    Layer(LayerId),
}

/// A yard in a world.
#[derive(Clone)]
pub(crate) struct Built {
    pub(crate) world: World,
    pub(crate) machines: Vec<Handle>,
    pub(crate) crates: Vec<BodyId>,
}

fn body_of(piece: &Piece, facing: Option<Direction>) -> Body {
    facing.filter(|_| piece.role == Role::Plank).into_iter().fold(piece.body(), Body::facing)
}

pub(crate) fn unit(direction: Direction) -> P {
    [p(0, -1), p(-1, 0), p(1, 0), p(0, 1)][direction as usize]
}

impl Machine {
    fn random(dice: &mut Dice) -> Self {
        let at = p(dice.offset(REACH - 30 * PIXEL), -dice.length(REACH / 2));
        let role = dice.pick(&[Role::Solid, Role::Solid, Role::Plank]);
        let size = p(dice.length(50 * PIXEL), dice.length(20 * PIXEL));
        match dice.between(0, 5) {
            0..=2 => Self::Ram(Piece::new(role, Form::rect(Area::sized(at, size)))),
            3 => Self::Ram(Piece::new(
                role,
                Form::polygon(vec![
                    at,
                    at + p(size.x, 0),
                    at + p(dice.pick(&[0, size.x]), -size.y),
                ]),
            )),
            4 => Self::Bar {
                role,
                area: Area::sized(
                    p(-size.x, 0),
                    p(size.x + dice.length(30 * PIXEL), size.y / 4 + 64),
                ),
                pivot: at,
            },
            _ => {
                let deck = (0..4).map(|column| (p(column, 0), role));
                let masts = [p(0, -1), p(3, -1), p(1, -4)].into_iter().filter(|_| dice.one_in(2));
                Self::Ship {
                    origin: at,
                    cells: deck.chain(masts.map(|it| (it, Role::Solid))).collect(),
                }
            }
        }
    }

    pub(crate) fn stroke(&self, dice: &mut Dice) -> Stroke {
        let most = dice.pick(&[PIXEL, 3 * PIXEL, 3 * PIXEL, 25 * PIXEL]);
        let by = p(dice.between(-most, most), dice.between(-most, most));
        let by = dice.pick(&[by, p(by.x, 0), p(0, by.y)]);
        match self {
            Self::Bar { .. } => (
                dice.pick(&[p(0, 0), p(0, 0), by]),
                (dice.between(-64, 64) * dice.pick(&[1, 1, 4, 30])) as f32 / 32.0,
            ),
            _ => (by, 0.0),
        }
    }

    /// What it is made of after a `stroke`. The corners of a bar may be a unit off.
    pub(crate) fn pieces(&self, (by, degrees): Stroke) -> Vec<Piece> {
        match self {
            Self::Ram(piece) => vec![piece.mapped(|at| at + by)],
            &Self::Bar { role, area, pivot } => {
                let (sin, cos) = libm::sincos(f64::from(degrees).to_radians());
                let turned = area.corners().map(|P { x, y }| {
                    let (x, y) = (x as f64, y as f64);
                    pivot
                        + by
                        + p((x * cos - y * sin).round() as i64, (x * sin + y * cos).round() as i64)
                });
                vec![Piece::new(role, Form::polygon(turned.into()))]
            }
            Self::Ship { origin, cells } => {
                let area = |cell: P| {
                    Area::sized(*origin + by + p(cell.x * CELL, cell.y * CELL), p(CELL, CELL))
                };
                cells.iter().map(|&(cell, role)| Piece::new(role, Form::rect(area(cell)))).collect()
            }
        }
    }

    fn mapped(&self, map: fn(P) -> P) -> Self {
        match self {
            Self::Ram(piece) => Self::Ram(piece.mapped(map)),
            &Self::Bar { role, area, pivot } => {
                Self::Bar { role, area: area.mapped(map), pivot: map(pivot) }
            }
            Self::Ship { origin, cells } => {
                let cells = cells
                    .iter()
                    .map(|&(cell, role)| (Area::sized(cell, p(1, 1)).mapped(map).min, role));
                Self::Ship { origin: map(*origin), cells: cells.collect() }
            }
        }
    }

    fn add_to(&self, world: &mut World, facing: Option<Direction>) -> Handle {
        let body = match self {
            Self::Ram(piece) => body_of(piece, facing),
            &Self::Bar { role, area, pivot } => {
                body_of(&Piece::new(role, Form::rect(area.moved(pivot))), facing)
                    .pivot(pivot.units())
            }
            Self::Ship { origin, cells } => {
                let mut layer = TileLayer::new(origin.units(), p(CELL, CELL).units()).unwrap();
                let [solid, plank] =
                    [Part::solid(), facing.into_iter().fold(Part::plank(), Part::facing)]
                        .map(|it| layer.define([it]).unwrap());
                for &(at, role) in cells {
                    let tile = if role == Role::Solid { solid } else { plank };
                    layer.set(Cell::new(at.x as i32, at.y as i32), Some(tile)).unwrap();
                }
                return Handle::Layer(world.add_layer(layer));
            }
        };
        Handle::Body(world.add(body).unwrap())
    }
}

impl Yard {
    pub(crate) fn random(dice: &mut Dice) -> Self {
        dice.grid = dice.pick(&[1, PIXEL, 4 * PIXEL]);
        let thick = 40 * PIXEL;
        let walls = [
            Area::sized(p(-REACH, 0), p(2 * REACH, thick)),
            Area::sized(p(-REACH, -REACH - thick), p(2 * REACH, thick)),
            Area::sized(p(-REACH - thick, -REACH - thick), p(thick, REACH + 2 * thick)),
            Area::sized(p(REACH, -REACH - thick), p(thick, REACH + 2 * thick)),
        ];
        let mut still: Vec<_> = walls.map(|it| Piece::solid(Form::rect(it))).into();
        for _ in 0..dice.between(0, 2) {
            let (at, size) = (
                p(dice.offset(REACH), 0),
                p(dice.sign() * dice.length(60 * PIXEL), dice.length(20 * PIXEL)),
            );
            let ramp = Form::polygon(vec![at, at + p(size.x, 0), at + p(size.x, -size.y)]);
            let ledge = Form::rect(Area::around(&[
                at - p(0, size.y + dice.pick(&[0, 24 * PIXEL])),
                at + p(size.x, -size.y / 2),
            ]));
            still.push(Piece::new(
                dice.pick(&[Role::Solid, Role::Solid, Role::Plank]),
                if dice.one_in(2) { ramp } else { ledge },
            ));
        }
        let machines = (0..dice.between(1, 4)).map(|_| Machine::random(dice)).collect();
        let view = if dice.one_in(6) { View::Top } else { View::Side };
        let mut yard = Self { view, facing: None, still, machines, crates: Vec::new() };
        let (has_balls, has_any_down) = (dice.one_in(3), dice.one_in(5));
        for _ in 0..14 {
            let down = if has_any_down { dice.pick(&Direction::ALL) } else { Direction::Down };
            let is_round = has_balls && dice.one_in(2);
            yard.try_crate(dice, is_round, down);
        }
        yard
    }

    /// Often flush on top of an earlier one or a machine, or beside one.
    fn try_crate(&mut self, dice: &mut Dice, is_round: bool, down: Direction) {
        let size = p(4 * PIXEL + dice.length(12 * PIXEL), 4 * PIXEL + dice.length(12 * PIXEL));
        let size = if is_round { p(1, 1) * (size.x / 2 * 2) } else { size };
        let pieces = self.pieces(&vec![(p(0, 0), 0.0); self.machines.len()]);
        let bases: Vec<_> = self
            .crates
            .iter()
            .map(|it| it.area)
            .chain(pieces[4..].iter().map(|it| it.form.area()))
            .collect();
        let base = dice.pick(&bases);
        let on_top = p(base.min.x + dice.offset(size.x / 2).abs(), base.min.y - size.y);
        let on_floor = p(dice.offset(REACH - size.x), -size.y);
        let area = Area::sized(
            dice.pick(&[on_top, on_top, p(base.max.x, base.max.y - size.y), on_floor]),
            size,
        );
        let is_inside =
            area.min.y >= -REACH && area.max.y <= 0 && area.min.x >= -REACH && area.max.x <= REACH;
        if is_inside
            && pieces.iter().all(|it| !oracle::overlaps(&it.form, area))
            && self.crates.iter().all(|it| !overlap(it.area, area))
        {
            self.crates.push(Crate {
                area,
                is_blocked: !dice.one_in(8),
                blocks: !dice.one_in(12),
                is_round,
                down,
            });
        }
    }

    /// All the scenery, once each machine has made its stroke.
    pub(crate) fn pieces(&self, strokes: &[Stroke]) -> Vec<Piece> {
        let moved =
            self.machines.iter().zip(strokes).flat_map(|(machine, &stroke)| machine.pieces(stroke));
        self.still.iter().cloned().chain(moved).collect()
    }

    /// For a mirror or a turn.
    pub(crate) fn mapped(&self, map: fn(P) -> P) -> Self {
        let turned =
            |side| Direction::ALL.into_iter().find(|&it| unit(it) == map(unit(side))).unwrap();
        Self {
            view: self.view,
            facing: self.facing.map(turned),
            still: self.still.iter().map(|it| it.mapped(map)).collect(),
            machines: self.machines.iter().map(|it| it.mapped(map)).collect(),
            crates: self
                .crates
                .iter()
                .map(|&it| Crate { area: it.area.mapped(map), down: turned(it.down), ..it })
                .collect(),
        }
    }

    /// An actor is rescued by at most `rescue` pixels.
    pub(crate) fn build(&self, rescue: f32) -> Built {
        let mut world = World::new();
        self.still.iter().for_each(|it| _ = world.add(body_of(it, self.facing)).unwrap());
        let machines = self.machines.iter().map(|it| it.add_to(&mut world, self.facing)).collect();
        let add = |it: &Crate| {
            let blocked_by =
                Groups::SOLID | Groups::PLANK | if it.is_blocked { FIRM } else { Groups::NONE };
            let settings =
                ActorSettings::default().view(self.view).rescue(rescue).blocked_by(blocked_by);
            let groups = if it.blocks { FIRM } else { Groups::ACTOR };
            let bounds = it.area.bounds();
            let body = if it.is_round {
                Body::round_actor(bounds.units(Anchor::Center), bounds.size().x / 2.0)
            } else {
                Body::actor(bounds)
            };
            world.add(body.groups(groups).settings(settings.down(it.down))).unwrap()
        };
        let crates = self.crates.iter().map(add).collect();
        Built { world, machines, crates }
    }
}

impl Built {
    pub(crate) fn shifts(&self, strokes: &[Stroke]) -> Vec<Shift> {
        let shifts = |(&handle, &(by, degrees)): (&Handle, &Stroke)| match handle {
            Handle::Body(body) => vec![Shift::body(body, by.units()), Shift::turn(body, degrees)],
            Handle::Layer(layer) => vec![Shift::layer(layer, by.units())],
        };
        self.machines.iter().zip(strokes).flat_map(shifts).collect()
    }

    pub(crate) fn areas(&self) -> Vec<Area> {
        self.crates.iter().map(|&it| Area::of(self.world.bounds(it).unwrap())).collect()
    }
}

pub(crate) fn overlap(a: Area, b: Area) -> bool {
    a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y
}

impl Crate {
    pub(crate) fn form(&self, area: Area) -> Form {
        let (radius, middle) = (area.size().x / 2, area.min + p(1, 1) * (area.size().x / 2));
        if self.is_round { Form::capsule(middle, middle, radius) } else { Form::rect(area) }
    }

    /// Whether it overlaps a convex `form`, if it is at `area`.
    pub(crate) fn overlaps(&self, area: Area, form: &Form) -> bool {
        let own = self.form(area);
        own.radius().map_or_else(
            || oracle::overlaps(form, area),
            |radius| oracle::circle_overlaps(form, own.points[0], radius),
        )
    }
}
