//! A sealed room, of each kind of wall.

use std::f32::consts::TAU;

use wallop::{Body, Cell, Mask, Part, Pose, Shape, TileLayer, Vec2};

use crate::dice::Dice;
use crate::validated::World;

/// No wall is nearer to the middle than the first, and none is further than the second.
const CLEAR: f32 = 20.0;
const OUTSIDE: f32 = 110.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wall {
    /// A diamond of tiles that meet only at their corners.
    Tiles,
    Polygon,
    Chain,
    /// A chain of level and upright links, on whole pixels.
    SteppedChain,
    /// Rectangles with no thickness.
    Lines,
    Capsules,
    Mask,
    /// A diamond that is one pixel thick.
    ThinMask,
    TurnedMask,
}

impl Wall {
    pub(crate) const ALL: [Self; 9] = [
        Self::Tiles,
        Self::Polygon,
        Self::Chain,
        Self::SteppedChain,
        Self::Lines,
        Self::Capsules,
        Self::Mask,
        Self::ThinMask,
        Self::TurnedMask,
    ];

    pub(crate) fn is_mask(self) -> bool {
        matches!(self, Self::Mask | Self::ThinMask | Self::TurnedMask)
    }
}

pub(crate) struct Room {
    pub(crate) wall: Wall,
    pub(crate) middle: Vec2,
    /// The walls as one shape, but for tiles.
    pub(crate) shape: Option<Shape>,
    pub(crate) world: World,
}

impl Dice {
    pub(crate) fn float(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.between(0, 1 << 20) as f32 / (1 << 20) as f32
    }

    /// Whole numbers meet corners and chains exactly, and the rest are rounded every tick.
    pub(crate) fn velocity(&mut self, is_whole: bool) -> Vec2 {
        if is_whole {
            let (x, y) = (self.between(1, 4) * self.sign(), self.between(0, 4) * self.sign());
            return self.pick(&[Vec2::new(x as f32, y as f32), Vec2::new(y as f32, x as f32)]);
        }
        Vec2::from_angle(self.float(0.0, TAU)) * self.pick(&[1.3, 4.0, 11.0, 70.0])
    }
}

impl Room {
    /// It stands on whole pixels, at most `far` from the origin.
    pub(crate) fn new(dice: &mut Dice, far: i64) -> Self {
        let reach = dice.pick(&[0, 300, 5000, 60_000, 2_000_000]).min(far);
        let mut place = || dice.between(-reach, reach) as f32;
        let (middle, mut world) = (Vec2::new(place(), place()), World::new());
        let wall = dice.pick(&Wall::ALL);
        let shape = outline(wall, dice).map(|it| Shape::from(it.at(middle).unwrap()));
        if let Some(shape) = &shape {
            world.add(Body::solid(shape)).unwrap();
        } else {
            let mut layer = TileLayer::new(middle - Vec2::new(4.0, 4.0), [8.0, 8.0]).unwrap();
            let block = layer.define([Part::solid()]).unwrap();
            for column in -8_i32..=8 {
                for row in [-1, 1].map(|side| side * (8 - column.abs())) {
                    layer.set(Cell::new(column, row), Some(block)).unwrap();
                }
            }
            world.add_layer(layer);
        }
        Self { wall, middle, shape, world }
    }

    /// A place with room for anything of 6 px each way.
    pub(crate) fn free_place(&self, dice: &mut Dice, is_whole: bool) -> Vec2 {
        let most = CLEAR / 2.0 - 3.0;
        let mut part =
            || Some(dice.float(-most, most)).map(|it| if is_whole { it.round() } else { it });
        self.middle + Vec2::new(part().unwrap(), part().unwrap())
    }

    /// What gets out flies on, and so soon fails this.
    pub(crate) fn holds(&self, at: Vec2) -> bool {
        (at - self.middle).length() < OUTSIDE
    }
}

fn outline(wall: Wall, dice: &mut Dice) -> Option<Shape> {
    let count = dice.between(5, 12);
    let star = (0..count).map(|it| Vec2::from_angle(TAU * it as f32 / count as f32));
    let mut star: Vec<_> = star.map(|way| way * dice.float(2.0 * CLEAR, 70.0)).collect();
    if dice.one_in(2) {
        star.iter_mut().for_each(|it| *it = Vec2::new(it.x.round(), it.y.round()));
    }
    let closed = || star.iter().chain(&star[..1]).copied();
    let links = || closed().zip(closed().skip(1));
    let steps = || links().flat_map(|(from, to)| [from, outer_corner(from, to)]).chain([star[0]]);
    let steps = || steps().map(|it| Vec2::new(it.x.round(), it.y.round()));
    let frame = [[-75.0, -75.0], [75.0, -75.0], [75.0, 75.0], [-75.0, 75.0]].map(Vec2::from);
    let ring = || Shape::polygon_with_holes(frame, [star.clone()]).unwrap();
    let pose = Pose::new().pivot([75.0, 75.0]);
    let picture = || {
        let mut mask = Mask::new(150, 150).unwrap();
        mask.fill(ring().at([75.0, 75.0]).unwrap());
        mask
    };
    let diamond = |x: u32, y: u32| x.abs_diff(75) + y.abs_diff(75) == 60;
    let line = |(from, to)| Shape::capsule(from, to, 0.0).and_then(|it| Shape::rect(it.bounds()));
    let capsule = |(from, to)| Shape::capsule(from, to, 3.0).unwrap();
    Some(match wall {
        Wall::Tiles => return None,
        Wall::Polygon => ring(),
        Wall::Chain => Shape::chain(closed()).unwrap(),
        Wall::SteppedChain => Shape::chain(steps()).unwrap(),
        Wall::Lines => {
            let sides = steps().zip(steps().skip(1)).filter(|(from, to)| from != to);
            Shape::compound(sides.map(|it| line(it).unwrap())).unwrap()
        }
        Wall::Capsules => Shape::compound(links().map(capsule)).unwrap(),
        Wall::Mask => picture().posed(pose).unwrap().into(),
        Wall::ThinMask => Mask::from_fn(150, 150, diamond).unwrap().posed(pose).unwrap().into(),
        Wall::TurnedMask => picture().posed(pose.turn(dice.float(0.0, 360.0))).unwrap().into(),
    })
}

/// Of the two corners of the box between two points, the one that is further from the middle.
fn outer_corner(from: Vec2, to: Vec2) -> Vec2 {
    let [a, b] = [Vec2::new(from.x, to.y), Vec2::new(to.x, from.y)];
    if a.length() > b.length() { a } else { b }
}
