//! Swept attacks that turn, scale and change shape, against dense sampling in floats.

use std::f64::consts::{PI, TAU};

use wallop::{Arena, Attack, Body, Boxes, Fighter, Groups, Perspective, Shape, Turning, Units};

use crate::dice::Dice;
use crate::runner::{Verdict, for_seeds, saw};
use crate::validated::World;

/// How far the library may be from the true shapes, in units.
const TOLERANCE: f64 = 1.5;

type Point = [f64; 2];

/// A point, a line or a convex polygon, padded by a radius.
#[derive(Clone, Debug)]
struct Lump {
    corners: Vec<Units>,
    radius: i64,
}

/// A lump through one tick. Each pair is for its start and its end.
#[derive(Clone, Debug)]
struct Mover {
    lumps: [Lump; 2],
    at: [Units; 2],
    radians: [f64; 2],
    scale: [f32; 2],
}

impl Lump {
    fn random(dice: &mut Dice, middle: Units, size: i64) -> Self {
        let mut point =
            || middle + Units::new(dice.between(-size, size), dice.between(-size, size));
        let [a, b, c] = [point(), point(), point()];
        let (thin, along) = (dice.between(1, 2), Units::new(size, 0));
        let rect = |min: Units, size: Units| {
            vec![min, min + Units::new(size.x, 0), min + size, min + Units::new(0, size.y)]
        };
        let has_area = (b.x - a.x) * (c.y - a.y) != (b.y - a.y) * (c.x - a.x);
        let (corners, radius) = match dice.between(0, 5) {
            0 => (vec![a], dice.between(1, size)),
            1 if a != b => (vec![a, b], dice.between(1, size / 4 + 1)),
            2 if has_area => (vec![a, b, c], 0),
            3 => (vec![middle - along, middle + along], 0),
            4 => (rect(middle - along, Units::new(2 * size, thin)), 0),
            _ => (rect(a, Units::new(dice.between(1, size), dice.between(1, size))), 0),
        };
        Self { corners, radius }
    }

    fn shape(&self, at: Units) -> Shape {
        let (corners, radius) =
            (self.corners.iter().map(|&it| it + at), self.radius as f32 / 256.0);
        match corners.collect::<Vec<_>>()[..] {
            [center] => Shape::circle(center, radius),
            [from, to] if self.radius > 0 => Shape::capsule(from, to, radius),
            [from, to] => Shape::chain([from, to]),
            ref corners => Shape::polygon(corners.iter().copied()),
        }
        .unwrap()
    }
}

impl Mover {
    fn still(lump: Lump, at: Units) -> Self {
        Self { lumps: [lump.clone(), lump], at: [at; 2], radians: [0.0; 2], scale: [1.0; 2] }
    }

    fn stir(&mut self, dice: &mut Dice, reach: i64) {
        let mut angle = |most: f64| dice.between(-1000, 1000) as f64 / 1000.0 * most;
        let (start, turn) = (angle(PI), angle(PI - 0.001));
        self.radians = [start, start + turn * dice.pick(&[1.0, 1.0, 1.0, 0.1])];
        if dice.one_in(2) {
            self.at[1] += Units::new(dice.between(-reach, reach), dice.between(-reach, reach));
        }
        if saw("a change of scale", dice.one_in(5)) {
            self.scale = [(); 2].map(|()| dice.pick(&[0.5, 1.0, 1.25, 2.0]));
        }
    }

    fn facing(&self, end: usize) -> [f32; 2] {
        [libm::cos(self.radians[end]) as f32, libm::sin(self.radians[end]) as f32]
    }

    /// Points whose convex hull is its core at `t`, and its radius then.
    fn at(&self, t: f64) -> (Vec<Point>, f64) {
        let weights = [(1.0 - t) * f64::from(self.scale[0]), t * f64::from(self.scale[1])];
        let mix = |weights: [f64; 2], [a, b]: [Units; 2]| {
            [[a.x, b.x], [a.y, b.y]].map(|[a, b]| weights[0] * a as f64 + weights[1] * b as f64)
        };
        let (sin, cos) = libm::sincos(self.radians[0] * (1.0 - t) + self.radians[1] * t);
        let ([left, top], [from, to]) = (mix([1.0 - t, t], self.at), &self.lumps);
        let pairs: Vec<_> = if from.corners == to.corners {
            from.corners.iter().map(|&it| [it; 2]).collect()
        } else {
            from.corners.iter().flat_map(|&a| to.corners.iter().map(move |&b| [a, b])).collect()
        };
        let placed = |[x, y]: Point| [left + x * cos - y * sin, top + x * sin + y * cos];
        let points = pairs.into_iter().map(|pair| placed(mix(weights, pair))).collect();
        (points, weights[0] * from.radius as f64 + weights[1] * to.radius as f64)
    }

    /// No point of it goes further than this in the tick.
    fn speed(&self) -> f64 {
        let length = |it: Units| libm::hypot(it.x as f64, it.y as f64);
        let reaches = self
            .lumps
            .iter()
            .flat_map(|it| it.corners.iter().map(|&at| length(at) + it.radius as f64));
        2.0 * reaches.max_by(f64::total_cmp).unwrap() * (PI + 2.0) + length(self.at[1] - self.at[0])
    }
}

/// How far apart two are at `t`, or below zero how deep: from the origin to the hull of all their
/// differences.
fn gap(a: &Mover, b: &Mover, t: f64) -> f64 {
    let ((ours, our_radius), (theirs, their_radius)) = (a.at(t), b.at(t));
    let differences = |a: Point| theirs.iter().map(move |b| [b[0] - a[0], b[1] - a[1]]);
    let mut points: Vec<Point> = ours.into_iter().flat_map(differences).collect();
    points.sort_by(|a, b| a.partial_cmp(b).unwrap());
    points.dedup();
    let turn = |a: Point, b: Point, c: Point| {
        (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    };
    let (mut nearest, mut is_inside) = (f64::INFINITY, true);
    for _half in 0..2 {
        let mut hull: Vec<Point> = Vec::new();
        for &point in &points {
            while matches!(hull[..], [.., a, b] if turn(a, b, point) <= 1e-6) {
                hull.pop();
            }
            hull.push(point);
        }
        for (a, b) in (0..hull.len()).map(|it| (hull[it.saturating_sub(1)], hull[it])) {
            let (x, y) = (b[0] - a[0], b[1] - a[1]);
            let part = (-(a[0] * x + a[1] * y) / (x * x + y * y + 1e-18)).clamp(0.0, 1.0);
            let distance = libm::hypot(a[0] + x * part, a[1] + y * part);
            nearest = if distance < nearest { distance } else { nearest };
            is_inside &= a == b || turn(a, b, [0.0; 2]) > 0.0;
        }
        is_inside &= points.len() > 2;
        points.reverse();
    }
    (if is_inside { -nearest } else { nearest }) - our_radius - their_radius
}

/// The least gap in the tick, if that is near zero. Near a contact, the samples are so dense that
/// nothing moves half a unit from one to the next.
fn least_gap(a: &Mover, b: &Mover) -> f64 {
    let (speed, mut t, mut least) = (a.speed() + b.speed(), 0.0, gap(a, b, 1.0));
    while t < 1.0 && least > -2.0 * TOLERANCE {
        let gap = gap(a, b, t);
        least = if gap < least { gap } else { least };
        t += if gap > 4.0 { gap - 3.0 } else { 0.5 } / speed;
    }
    least
}

/// Whether `blade` hits `target`, which is a fighter or else scenery, in a world moved by `origin`.
fn is_hit(blade: &Mover, target: &Mover, is_scenery: bool, origin: Units) -> bool {
    let (mut arena, mut world, mut blows) =
        (Arena::new(Perspective::Top), World::new(), Vec::new());
    let mut add = |it: &Mover, team, hurt: Boxes| {
        let fighter = Fighter::new(Groups::from_bits(team)).hurt(hurt.turning(Turning::Turns));
        arena.add(fighter.at(origin + it.at[0]).facing(it.facing(0)).scale(it.scale[0])).unwrap()
    };
    let mut movers = vec![(add(blade, 1, Boxes::new()), blade)];
    if is_scenery {
        world.add(Body::solid(target.lumps[0].shape(origin + target.at[0]))).unwrap();
    } else {
        movers.push((add(target, 2, target.lumps[0].shape(Units::ZERO).into()), target));
    }
    let swept = Attack::new().swept().scenery(Groups::SOLID);
    let attack = arena.attack(movers[0].0, blade.lumps[0].shape(Units::ZERO), swept).unwrap();
    arena.reshape(attack, blade.lumps[1].shape(Units::ZERO)).unwrap();
    for (id, it) in movers {
        arena.place(id, origin + it.at[1]).unwrap();
        arena.face(id, it.facing(1)).unwrap();
        arena.set_scale(id, it.scale[1]).unwrap();
    }
    arena.resolve(&world, &mut blows).unwrap();
    !blows.is_empty()
}

fn scene(dice: &mut Dice) -> (Mover, Mover, bool) {
    let reach = dice.pick(&[200, 2000, 12_000]);
    let middle = Units::new(reach / 2, 0);
    let mut blade = Mover::still(Lump::random(dice, middle, reach / 2), Units::ZERO);
    if saw("a change of shape", dice.one_in(4)) {
        let middle = Units::new(dice.between(0, reach), dice.between(-reach, reach));
        blade.lumps[1] = Lump::random(dice, middle, reach / 4);
    }
    let (distance, way) = (dice.between(0, reach * 5 / 4) as f64, dice.between(0, 999) as f64);
    let (sin, cos) = libm::sincos(way / 1000.0 * TAU);
    let at = Units::new((distance * cos) as i64, (distance * sin) as i64);
    let (size, aside) = (dice.pick(&[4, 8, reach / 20, reach / 4]), dice.pick(&[0, reach / 2]));
    let mut target = Mover::still(Lump::random(dice, Units::new(aside, 0), size), at);
    let is_scenery = saw("scenery", dice.one_in(4));
    let target_turns = saw("a target that turns", !is_scenery && dice.one_in(2));
    if target_turns {
        target.stir(dice, reach);
    }
    if !target_turns || !dice.one_in(3) {
        blade.stir(dice, reach);
    }
    (blade, target, is_scenery)
}

fn agrees_with_sampling(blade: &Mover, target: &Mover, is_scenery: bool) -> Verdict {
    let mut least = least_gap(blade, target);
    if blade.lumps[0].corners != blade.lumps[1].corners {
        let renewed = Mover { lumps: [1, 1].map(|it| blade.lumps[it].clone()), ..blade.clone() };
        least = [least, least_gap(&renewed, target)].into_iter().min_by(f64::total_cmp).unwrap();
    }
    let hit = is_hit(blade, target, is_scenery, Units::ZERO);
    // A line is never deep in anything thin, so half a unit must do.
    ensure!(hit || least > -0.5, "missed, {least} deep:\n{blade:?}\n{target:?}");
    ensure!(!hit || least < TOLERANCE, "hit from {least} away:\n{blade:?}\n{target:?}");
    saw("a miss", !hit);
    saw("a hit in passing", hit && gap(blade, target, 0.0) > 0.0 && gap(blade, target, 1.0) > 0.0);
    let far = Units::new(400_000_001, -300_000_007);
    ensure!(is_hit(blade, target, is_scenery, far) == hit, "it differs far away");
    Ok(())
}

const SCENES: [&str; 4] =
    ["a change of scale", "a change of shape", "a target that turns", "scenery"];

#[test]
fn a_swing_hits_all_that_it_passed_and_nothing_else() {
    for_seeds(2500, 150, &[&SCENES[..], &["a hit in passing", "a miss"]].concat(), |dice| {
        let (blade, target, is_scenery) = scene(dice);
        agrees_with_sampling(&blade, &target, is_scenery)
    });
}

/// Random scenes are seldom close calls, so this one slides the target to where hits turn into misses.
#[test]
fn the_edge_of_a_swing_is_where_sampling_puts_it() {
    for_seeds(400, 25, &[&SCENES[..], &["a hit in passing", "a miss"]].concat(), |dice| {
        let (blade, target, is_scenery) = scene(dice);
        let way = dice.pick(&[[1, 0], [0, 1], [-1, 0], [0, -1]]);
        let slid = |by: i64| {
            let at = target.at.map(|at| at + Units::new(way[0], way[1]) * by);
            Mover { at, ..target.clone() }
        };
        if !is_hit(&blade, &target, is_scenery, Units::ZERO) {
            return Ok(());
        }
        let (mut hit, mut miss) = (0, 1 << 17);
        while miss - hit > 1 {
            let by = (hit + miss) / 2;
            *if is_hit(&blade, &slid(by), is_scenery, Units::ZERO) {
                &mut hit
            } else {
                &mut miss
            } = by;
        }
        [hit, miss]
            .into_iter()
            .try_for_each(|by| agrees_with_sampling(&blade, &slid(by), is_scenery))
    });
}
