//! Shots, rays, sweeps and balls that bounce round a room.

use wallop::{
    ActorSettings, Anchor, Body, Groups, Loose, LooseSettings, Rect, Shape, Shot, ShotReport,
    Shots, Target, Units, Vec2, View,
};

use crate::dice::Dice;
use crate::room::{Room, Wall};
use crate::runner::{Verdict, for_seeds, saw};
use crate::validated::World;

const ANYWHERE: i64 = 2_000_000;
/// `f32` holds every unit up to about here.
const EXACT: i64 = 60_000;

#[derive(Clone, Copy, Debug)]
enum Form {
    Point,
    Circle(f32),
    Square(f32),
    Needle(Vec2),
}

impl Form {
    fn random(dice: &mut Dice, room: &Room) -> Self {
        let near = room.middle.length() < 10_000.0;
        let (radius, side) = (dice.pick(&[0.01, 0.5, 2.0]), dice.pick(&[1.0, 3.0]));
        // Far out, the game's own floats would change the shape of the last two as they fly.
        let all = [Self::Point, Self::Point, Self::Circle(radius), Self::Square(side)];
        let needle = Self::Needle(Vec2::new(2.0, dice.pick(&[0.0, 1.3])));
        if near && dice.one_in(6) { needle } else { dice.pick(&all[..3 + usize::from(near)]) }
    }

    fn shot(self, at: Vec2) -> Shot {
        match self {
            Self::Point => Shot::point(at),
            Self::Circle(radius) => Shot::circle(at, radius),
            Self::Square(side) => Shot::rect(Rect::centered(at, [side, side])),
            Self::Needle(half) => Shot::capsule(at - half, at + half, 0.0),
        }
    }
}

fn mirrored(by: Vec2, normal: Vec2) -> Vec2 {
    if by.dot(normal) < 0.0 { by - normal * (2.0 * by.dot(normal)) } else { by }
}

/// Notices what stays in one place.
struct Trail {
    last: Vec2,
    turns: u32,
}

impl Trail {
    fn from(at: Vec2) -> Self {
        Self { last: at, turns: 0 }
    }

    fn follow(&mut self, room: &Room, at: Vec2) -> Verdict {
        ensure!(room.holds(at), "it left the room, at {at:?}");
        *self = if (at - self.last).length() > 2.0 {
            Self::from(at)
        } else {
            Self { turns: self.turns + 1, ..*self }
        };
        ensure!(self.turns < 100, "it sticks at {at:?}");
        Ok(())
    }
}

fn fire(shot: Shot, target: Option<Target>, world: Option<&wallop::World>) -> ShotReport {
    let mut report = ShotReport::new();
    Shots::new().resolve(&[shot], |_, it| Some(*it), [target], world, &mut report).unwrap();
    report
}

#[test]
fn a_shot_that_the_game_bounces_stays_in_the_room() {
    let situations = ["a hit", "a hit at the end of a tick", "a wall that is a target"];
    for_seeds(500, 200, &situations, |dice| {
        let (room, is_whole) = (Room::new(dice, ANYWHERE), dice.one_in(3));
        let (mut at, mut by) = (room.free_place(dice, is_whole), dice.velocity(is_whole));
        let (form, from_point, mut trail) =
            (Form::random(dice, &room), dice.one_in(2), Trail::from(at));
        let target = room.shape.as_ref().filter(|_| dice.one_in(4)).map(Target::new);
        let world = target.is_none().then_some(&*room.world);
        for tick in 0..300 {
            let scene =
                |fault| format!("{fault}: {form:?} by {by:?}, {:?}, tick {tick}", room.wall);
            match fire(form.shot(at).by(by), target, world).hits.first() {
                Some(hit) => {
                    ensure!(!hit.inside, "{}", scene(format!("it is inside at {at:?}")));
                    saw("a hit", true);
                    saw("a hit at the end of a tick", hit.t > 0.99);
                    saw("a wall that is a target", target.is_some());
                    let from_point = from_point && matches!(form, Form::Point);
                    at = if from_point { hit.point } else { at + by * hit.t };
                    trail.follow(&room, at).map_err(scene)?;
                    by = mirrored(by, hit.normal);
                }
                None => {
                    at += by;
                    trail.follow(&room, at).map_err(scene)?;
                }
            }
        }
        Ok(())
    });
}

#[test]
fn a_shot_that_bounces_by_itself_stays_in_the_room_and_keeps_its_speed() {
    for_seeds(400, 200, &["one bounce", "several in a tick"], |dice| {
        let (room, is_whole) = (Room::new(dice, ANYWHERE), dice.one_in(3));
        let (mut at, mut by) = (room.free_place(dice, is_whole), dice.velocity(is_whole));
        let (form, speed, mut trail) = (Form::random(dice, &room), by.length(), Trail::from(at));
        for tick in 0..200 {
            let report = fire(form.shot(at).by(by).bounces(u32::MAX), None, Some(&room.world));
            let scene = format!("{form:?} at {at:?} by {by:?}, {:?}, tick {tick}", room.wall);
            ensure!(report.hits.iter().all(|it| !it.spent), "spent: {scene}");
            ensure!(report.hits.is_sorted_by_key(|it| it.t), "out of order: {scene}");
            let bounces = report.ricochets.first().map_or(0, |it| it.bounces as usize);
            ensure!(bounces == report.hits.len(), "{bounces} bounces: {scene}");
            saw("one bounce", bounces == 1);
            saw("several in a tick", bounces > 1);
            (at, by) = report.ricochets.first().map_or((at + by, by), |it| (it.at, it.by));
            ensure!((by.length() / speed - 1.0).abs() < 1e-3, "a new speed: {scene}");
            trail.follow(&room, at).map_err(|fault| format!("{fault}: {scene}"))?;
        }
        Ok(())
    });
}

#[test]
fn a_ray_from_a_hit_sees_where_it_came_from_and_goes_on_round_the_room() {
    for_seeds(500, 200, &["from the point", "from `t`", "from the free place"], |dice| {
        let (room, is_whole) = (Room::new(dice, EXACT), dice.one_in(3));
        let (mut at, mut way) = (room.free_place(dice, is_whole), dice.velocity(is_whole));
        let mut trail = Trail::from(at);
        for turn in 0..100 {
            let to = at + way * (300.0 / way.length()).ceil();
            let scene = format!("from {at:?} to {to:?}, {:?}, turn {turn}", room.wall);
            let hit =
                room.world.ray(at, to, Groups::SOLID).unwrap().ok_or(format!("out: {scene}"))?;
            ensure!(!hit.inside && hit.normal.dot(to - at) < 0.0, "{hit:?}: {scene}");
            if let Some(shape) = &room.shape {
                let alone = wallop::ray(at, to, shape).unwrap().unwrap();
                let told = (alone.t, alone.point, alone.normal, alone.free);
                ensure!(told == (hit.t, hit.point, hit.normal, hit.free), "{alone:?}, {hit:?}");
            }
            let choice = dice.index(3);
            let next = [hit.point, at + (to - at) * hit.t, hit.free.to_pixels()][choice];
            saw(["from the point", "from `t`", "from the free place"][choice], true);
            // A step straight out from a face, back from a corner, or out of the tip of a spike.
            let is_open = |way: Vec2| {
                let met =
                    room.world.ray(next, next + way.normalized() * 0.5, Groups::SOLID).unwrap();
                met.is_none_or(|it| !it.inside && it.t > 0.0)
            };
            let ways = [hit.normal, at - to, room.middle - next];
            ensure!(ways.into_iter().any(is_open), "{next:?} is shut in: {scene}");
            (at, way) = (next, mirrored(way, hit.normal));
            trail.follow(&room, at).map_err(|fault| format!("{fault}: {scene}"))?;
        }
        Ok(())
    });
}

#[test]
fn a_shape_that_is_swept_from_wall_to_wall_stays_free() {
    for_seeds(400, 200, &["from `t`", "from the free place"], |dice| {
        let (room, is_whole) = (Room::new(dice, EXACT), dice.one_in(3));
        let (mut at, mut by) = (room.free_place(dice, is_whole), dice.velocity(is_whole));
        let shape = match dice.index(3) {
            0 => Shape::circle([0.0, 0.0], 2.0),
            1 => Shape::rect([-1.5, -1.0, 3.0, 2.0]),
            _ => Shape::polygon([[-2.0, 2.0], [0.0, -2.0], [2.0, 2.0]]),
        };
        let (shape, mut trail) = (shape.unwrap(), Trail::from(at));
        by *= (300.0 / by.length()).ceil();
        for turn in 0..40 {
            let scene = format!("{shape:?} at {at:?} by {by:?}, {:?}, turn {turn}", room.wall);
            let hit = room.world.sweep(shape.at(at).unwrap(), by, Groups::SOLID).unwrap();
            let hit = hit.filter(|it| !it.inside).ok_or(format!("{hit:?}: {scene}"))?;
            let apart = (hit.free.to_pixels() - (at + by * hit.t)).length();
            let is_steep = hit.normal.dot(by.normalized()) < -0.5 && !room.wall.is_mask();
            ensure!(apart < 0.1 || !is_steep || hit.t == 0.0, "{hit:?} is {apart} px off: {scene}");
            // A shape cannot tell that it was placed on an exact half, which rounds away from zero.
            let is_half = |it: f32| ((it * 256.0).fract().abs() - 0.5).abs() < 0.01;
            let from_t = saw("from `t`", dice.one_in(2) && !is_half(at.x) && !is_half(at.y));
            saw("from the free place", !from_t);
            at = if from_t { at + by * hit.t } else { hit.free.to_pixels() };
            by = mirrored(by, hit.normal);
            trail.follow(&room, at).map_err(|fault| format!("{fault}: {scene}"))?;
        }
        Ok(())
    });
}

#[test]
fn a_shot_that_starts_in_a_wall_is_shown_the_way_out() {
    for_seeds(400, 100, &["in the scenery", "in a target"], |dice| {
        let room = Room::new(dice, EXACT);
        let way = dice.velocity(false).normalized();
        let wall = room.world.ray(room.middle, room.middle + way * 300.0, Groups::SOLID).unwrap();
        let at = wall.unwrap().point + way * dice.float(-1.5, 1.5);
        let (by, as_target) = (dice.velocity(false), room.shape.as_ref().map(Target::new));
        for target in [None, as_target] {
            let world = target.is_none().then_some(&*room.world);
            let first = |shot| fire(shot, target, world).hits.first().copied();
            let Some(hit) = first(Shot::circle(at, 2.0).by(by)).filter(|it| it.inside) else {
                continue;
            };
            saw(if target.is_some() { "in a target" } else { "in the scenery" }, true);
            let scene = format!("{hit:?} from {at:?}, {:?}", room.wall);
            let out = hit.free.to_pixels() - at;
            ensure!((hit.normal.length() - 1.0).abs() < 1e-5, "no normal: {scene}");
            let inward = room.middle - at;
            let is_in_spike = first(Shot::circle(at + inward.normalized() * 4.0, 2.0)).is_some();
            let most = if is_in_spike { inward.length() } else { 20.0 };
            ensure!(out.dot(hit.normal) > 0.0 && out.length() < most, "not out: {scene}");
            ensure!(first(Shot::circle(hit.free, 2.0)).is_none(), "not free: {scene}");
        }
        Ok(())
    });
}

#[test]
fn a_ball_seen_from_above_keeps_its_speed_and_keeps_going() {
    for_seeds(200, 200, &["off a slant", "off an upright face"], |dice| {
        let Room { wall, middle, shape, mut world } = Room::new(dice, EXACT);
        let ball = Body::actor([0.0, 0.0, 4.0, 4.0]).at(Anchor::Center, middle);
        let ball = world.add(ball.settings(ActorSettings::default().view(View::Top))).unwrap();
        let mut motion = Loose::new(LooseSettings::default().friction(0.0).bounce(1.0)).unwrap();
        motion.velocity = dice.velocity(false).normalized() * 240.0;
        let (mut room, mut trail) = (Room { wall, middle, shape, world }, Trail::from(middle));
        for tick in 0..300 {
            let report = motion.update(&mut room.world, ball).unwrap();
            let scene = format!("{report:?}, {wall:?}, tick {tick}");
            saw("off a slant", report.moved.slant.is_some());
            saw("off an upright face", report.impact > 0.0 && wall == Wall::Tiles);
            ensure!((motion.velocity.length() - 240.0).abs() < 0.5, "{motion:?}: {scene}");
            ensure!(!room.world.overlaps(report.moved.bounds, Groups::SOLID).unwrap(), "{scene}");
            let at = report.moved.bounds.center();
            trail.follow(&room, at).map_err(|fault| format!("{fault}: {scene}"))?;
        }
        Ok(())
    });
}

#[test]
fn a_time_and_a_free_place_are_the_same_wherever_the_room_stands() {
    for_seeds(600, 100, &["backed off"], |dice| {
        let room = Room::new(dice, 0);
        let Some(shape) = &room.shape else { return Ok(()) };
        let (at, by) = (room.free_place(dice, true), dice.velocity(false).normalized() * 200.0);
        let offsets = [0, dice.between(-4000, 4000), dice.between(-15_000, 15_000)];
        let [here, there, further] = offsets.map(|offset| {
            let (pixels, mut world) = (Vec2::new(offset as f32, -offset as f32), World::new());
            world.add(Body::solid(shape.at(pixels).unwrap())).unwrap();
            let hit = fire(Shot::circle(at + pixels, 2.0).by(by), None, Some(&world)).hits[0];
            (hit.t, hit.normal, hit.free - Units::new(offset, -offset) * 256)
        });
        ensure!(here == there && here == further, "{here:?}, {there:?}, {further:?}");
        let whole = Units::new((by.x * 256.0).round() as i64, (by.y * 256.0).round() as i64);
        let exact =
            room.world.sweep(Shape::circle(at, 2.0).unwrap(), whole, Groups::SOLID).unwrap();
        let early = (exact.unwrap().t - here.0) * -by.dot(here.1);
        ensure!(early >= 0.0 && early < if room.wall.is_mask() { 4.0 } else { 0.02 }, "{early} px");
        saw("backed off", early > 0.0);
        Ok(())
    });
}
