//! Random bullets, enemies and terrain, which can be put anywhere in the world.

use wallop::{
    Anchor, Body, Bounds, Boxes, Cell, Groups, Kind, Mask, Part, Pose, Shape, Shot, Span, Target,
    TileLayer, Units,
};

use crate::dice::Dice;
use crate::validated::World;

const TEAMS: [Groups; 3] = [Groups::from_bits(1), Groups::from_bits(2), Groups::from_bits(3)];

fn units(crate::scene::P { x, y }: crate::scene::P) -> Units {
    Units::new(x, y)
}

fn pixels(units: i64) -> f32 {
    units as f32 / 256.0
}

fn rect(corner: Units, size: Units) -> Bounds {
    Bounds::new(Anchor::Corner, corner, size).unwrap()
}

fn depth(dice: &mut Dice) -> Option<Span> {
    let low = dice.between(0, 2);
    dice.one_in(4).then(|| Span::from_units(low, low + dice.between(0, 2)).unwrap())
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    Round { to: Units, radius: i64 },
    Box { size: Units },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Bullet {
    pub(super) id: u64,
    pub(super) at: Units,
    pub(super) by: Units,
    pub(super) form: Form,
    pub(super) hits: Groups,
    pub(super) stopped_by: Groups,
    pub(super) depth: Option<Span>,
    pub(super) kind: Kind,
    pub(super) deals: u32,
    pub(super) pierce: u32,
    pub(super) grazes: bool,
}

impl Bullet {
    /// Most are slow beside the scene, as the grid expects, and the rest are of any speed.
    pub(super) fn new(dice: &mut Dice, id: u64, spread: i64) -> Self {
        let small = dice.span / 8;
        let form = match dice.between(0, 9) {
            0 => Form::Round { to: Units::ZERO, radius: 0 },
            1 => Form::Round { to: units(dice.vector(spread)), radius: dice.offset(small).abs() },
            2..=4 => Form::Box { size: Units::new(dice.length(small), dice.length(small)) },
            _ => Form::Round { to: Units::ZERO, radius: dice.length(small) },
        };
        Self {
            id,
            at: units(dice.vector(spread)),
            by: units(if dice.one_in(20) { dice.motion() } else { dice.vector(dice.span / 3) }),
            form,
            hits: dice.pick(&TEAMS),
            stopped_by: dice.pick(&[Groups::SOLID, Groups::SOLID | Groups::PLANK, Groups::NONE]),
            depth: depth(dice),
            kind: Kind(dice.pick(&[0, 0, 0, 200])),
            deals: dice.pick(&[1, 1, 0, 3]),
            pierce: dice.pick(&[1, 1, 1, 2, 3, u32::MAX]),
            grazes: dice.one_in(3),
        }
    }

    /// Its place is in pixels where those are exact, as most games give it. Its motion is in units,
    /// for which `t` is exact: `feedback` has the shots whose `t` falls back.
    pub(super) fn shot(&self, origin: Units) -> Shot {
        let at = origin + self.at;
        let shot = match self.form {
            Form::Round { to: Units::ZERO, radius } if origin == Units::ZERO => {
                Shot::circle(at.to_pixels(), pixels(radius))
            }
            Form::Round { to: Units::ZERO, radius } => Shot::circle(at, pixels(radius)),
            Form::Round { to, radius } => Shot::capsule(at, at + to, pixels(radius)),
            Form::Box { size } if origin == Units::ZERO => Shot::rect(rect(at, size).rect()),
            Form::Box { size } => Shot::rect(rect(at, size)),
        };
        let shot = shot.by(self.by).hits(self.hits).stopped_by(self.stopped_by);
        let shot = shot.kind(self.kind).deals(self.deals).pierce(self.pierce).grazes(self.grazes);
        self.depth.map_or(shot, |depth| shot.depth(depth)).id(self.id)
    }

    /// Everything within `margin` of it.
    pub(super) fn shape(&self, margin: i64) -> Shape {
        let capsule =
            |from, to, radius| Shape::capsule(self.at + from, self.at + to, pixels(radius));
        match self.form {
            Form::Round { to, radius } => capsule(Units::ZERO, to, radius + margin),
            Form::Box { size } if margin == 0 => Shape::rect(rect(self.at, size)),
            Form::Box { size } => {
                let corners = [Units::ZERO, Units::new(size.x, 0), size, Units::new(0, size.y)];
                let sides =
                    (0..4).map(|side| capsule(corners[side], corners[(side + 1) % 4], margin));
                Shape::compound(sides.map(Result::unwrap).chain([self.shape(0)]))
            }
        }
        .unwrap()
    }
}

/// Something of about `size`, at the origin.
fn shape(dice: &mut Dice, size: i64) -> Shape {
    let (corner, radius) = (units(dice.vector(size)), pixels(dice.length(size)));
    let upright = Shape::rect(rect(corner, Units::new(dice.length(size), dice.length(size))));
    let points = [(); 4].map(|()| units(dice.vector(size)));
    let other = match dice.between(0, 7) {
        0 => Shape::circle(corner, radius),
        1 => Shape::capsule(points[0], points[1], radius),
        2 => Shape::polygon(points),
        3 => Shape::chain(points),
        4 if size >= 256 => {
            let side = (size / 256).min(24) as u32;
            Mask::from_fn(side, side, |x, y| (x / 2 + y) % 3 != 0).map(Shape::mask)
        }
        _ => upright.clone(),
    };
    other.or(upright).unwrap()
}

#[derive(Clone, Debug)]
pub(super) struct Enemy {
    pub(super) id: u64,
    pub(super) at: Units,
    pub(super) by: Units,
    /// All its parts as one.
    pub(super) shape: Shape,
    /// The same parts, if it has a shield. That is the first.
    pub(super) boxes: Option<Boxes>,
    pub(super) groups: Groups,
    pub(super) depth: Option<Span>,
    pub(super) immune: Option<Kind>,
    pub(super) life: Option<u32>,
    pub(super) margin: Option<i64>,
}

impl Enemy {
    pub(super) fn new(dice: &mut Dice, id: u64, spread: i64) -> Self {
        let size = if dice.one_in(40) { spread } else { dice.span / 3 };
        let parts = [(); 3].map(|()| shape(dice, size));
        let [shield, head, body] = parts.clone();
        let (shape, boxes) = match dice.between(0, 5) {
            0 => (Shape::compound(parts).unwrap(), None),
            1 => {
                let boxes = Boxes::new()
                    .with_shield("shield", shield)
                    .with("head", head)
                    .with("body", body);
                (Shape::compound(parts).unwrap(), Some(boxes))
            }
            _ => (body, None),
        };
        Self {
            id,
            at: units(dice.vector(spread)),
            by: if dice.one_in(2) { Units::ZERO } else { units(dice.vector(dice.span / 4)) },
            shape,
            boxes,
            groups: dice.pick(&TEAMS),
            depth: depth(dice),
            immune: dice.one_in(4).then_some(Kind(200)),
            life: dice.pick(&[None, Some(1), Some(2), Some(8)]),
            margin: dice.one_in(2).then(|| dice.length(dice.span / 4)),
        }
    }

    pub(super) fn target(&self, origin: Units, has_id: bool) -> Target<'_> {
        let target = match &self.boxes {
            Some(boxes) => Target::boxes(boxes, Pose::new()),
            None => Target::new(&self.shape),
        };
        let target = target.at(origin + self.at).by(self.by).groups(self.groups);
        let target = if has_id { target.id(self.id) } else { target };
        let target = self.depth.map_or(target, |depth| target.depth(depth));
        let target = self.immune.map_or(target, |kind| target.immune(kind));
        let target = self.life.map_or(target, |life| target.takes(life));
        self.margin.map_or(target, |margin| target.graze(pixels(margin)))
    }
}

/// The same terrain at each of two origins.
pub(super) fn terrain(dice: &mut Dice, spread: i64, origins: [Units; 2]) -> [World; 2] {
    let (cell, count) = (dice.length(dice.span / 2), dice.pick(&[0, 2, 12]));
    let cells: Vec<_> = (0..count).map(|_| (dice.vector(spread), dice.index(2))).collect();
    let bodies: Vec<_> = (0..count / 2)
        .map(|_| (shape(dice, dice.span / 2), units(dice.vector(spread)), depth(dice)))
        .collect();
    origins.map(|origin| {
        let mut world = World::new();
        let mut layer = TileLayer::new(origin, Units::new(cell, cell)).unwrap();
        let tiles = [Part::solid(), Part::plank()].map(|part| layer.define([part]).unwrap());
        for (at, tile) in &cells {
            layer
                .set(Cell::new((at.x / cell) as i32, (at.y / cell) as i32), Some(tiles[*tile]))
                .unwrap();
        }
        world.add_layer(layer);
        for (shape, at, height) in &bodies {
            let body = Body::solid(Shape::from(shape.at(origin + *at).unwrap()));
            world.add(height.iter().fold(body, |body, &height| body.height(height))).unwrap();
        }
        world
    })
}
