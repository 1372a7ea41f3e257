//! A mask, beside the polygon that it depicts.

use wallop::{
    ActorSettings, Anchor, Body, BodyId, Groups, Loose, LooseSettings, Mask, Shape, Shot,
    ShotReport, Shots, Target, Vec2, View,
};

use crate::dice::Dice;
use crate::runner::{for_seeds, saw};
use crate::validated::World;

const MIDDLE: Vec2 = Vec2::new(200.0, 200.0);

/// A straight wall through the middle, as a polygon and as a mask.
struct Slope {
    normal: Vec2,
    along: Vec2,
    worlds: [World; 2],
}

impl Slope {
    /// At 0 degrees it is a floor, and at 180 a ceiling.
    fn new(degrees: f32) -> Self {
        let along = Vec2::from_angle(degrees.to_radians());
        let normal = Vec2::new(along.y, -along.x);
        let corners = [[-1.0, 0.0], [1.0, 0.0], [1.0, -1.0], [-1.0, -1.0]];
        let corners = corners.map(|[x, y]| MIDDLE + (along * x + normal * y) * 400.0);
        let (polygon, mut mask) = (Shape::polygon(corners).unwrap(), Mask::new(400, 400).unwrap());
        mask.fill(&polygon);
        let worlds = [polygon, Shape::mask(mask)].map(|shape| {
            let mut world = World::new();
            world.add(Body::solid(shape)).unwrap();
            world
        });
        Self { normal, along, worlds }
    }

    /// What comes of the same play against each, with an actor that starts just off the wall.
    fn play<T>(&self, view: View, side: f32, play: impl Fn(&mut World, BodyId) -> T) -> [T; 2] {
        self.worlds.clone().map(|mut world| {
            let actor =
                Body::actor([0.0, 0.0, side, side]).settings(ActorSettings::default().view(view));
            let actor = actor.at(Anchor::Center, MIDDLE + self.normal * (side + 2.0));
            let actor = world.add(actor).unwrap();
            play(&mut world, actor)
        })
    }
}

fn walk(world: &mut World, actor: BodyId, by: Vec2, ticks: u32) -> Vec2 {
    for _ in 0..ticks {
        let bounds = world.move_by(actor, by).unwrap().bounds;
        assert!(!world.overlaps(bounds, Groups::SOLID).unwrap());
    }
    world.bounds(actor).unwrap().center()
}

fn degrees_between(a: Vec2, b: Vec2) -> f32 {
    libm::acosf(a.normalized().dot(b.normalized()).clamp(-1.0, 1.0)).to_degrees()
}

/// From `low` to `high` degrees, leaning either way.
fn lean(dice: &mut Dice, low: f32, high: f32) -> f32 {
    dice.float(low, high) * dice.sign() as f32
}

#[test]
fn a_ray_a_sweep_and_a_shot_get_the_normal_of_the_outline() {
    for_seeds(200, 1000, &["a hit", "a ricochet that gets away"], |dice| {
        let Slope { normal, along, worlds: [_, world] } = Slope::new(dice.float(0.0, 360.0));
        for _ in 0..10 {
            let by = (along * dice.float(-1.5, 1.5) - normal) * 30.0;
            let at = MIDDLE + along * dice.float(-50.0, 50.0) - by * 0.5;
            let fire = |shot: Shot| {
                let mut report = ShotReport::new();
                let (shots, none) = ([shot], [None::<Target>]);
                Shots::new().resolve(&shots, |_, it| Some(*it), none, &world, &mut report).unwrap();
                report.hits.first().copied()
            };
            let square = [at.x - 2.0, at.y - 2.0, 4.0, 4.0];
            let radius = dice.pick(&[0.0, 0.5, 2.0, 6.0]);
            let shot = fire(Shot::circle(at, radius).by(by)).unwrap();
            let normals = [
                world.ray(at, at + by, Groups::SOLID).unwrap().unwrap().normal,
                world.sweep(square, by, Groups::SOLID).unwrap().unwrap().normal,
                shot.normal,
            ];
            for found in normals {
                ensure!(
                    saw("a hit", degrees_between(found, normal) < 10.0),
                    "{found:?}, {normal:?}"
                );
            }
            let away = by - shot.normal * (2.0 * by.dot(shot.normal));
            let again = fire(Shot::circle(at + by * shot.t, radius).by(away));
            ensure!(saw("a ricochet that gets away", again.is_none()), "{shot:?}, then {again:?}");
        }
        Ok(())
    });
}

#[test]
fn a_walker_seen_from_above_slides_as_along_the_polygon() {
    for_seeds(200, 200, &["a slide"], |dice| {
        let (slope, speed) = (Slope::new(dice.float(0.0, 360.0)), dice.pick(&[0.3, 1.0, 3.0]));
        let by = (slope.along * lean(dice, 0.6, 2.0) - slope.normal).normalized() * speed;
        let ticks = (120.0 / speed) as u32;
        let side = dice.pick(&[3.0, 12.0]);
        let [wanted, found] = slope.play(View::Top, side, |world, it| walk(world, it, by, ticks));
        let is_alike = (found - wanted).length() < 0.1 * (wanted - MIDDLE).length();
        ensure!(saw("a slide", is_alike), "by {by:?} on {:?}: {found:?}, {wanted:?}", slope.normal);
        Ok(())
    });
}

#[test]
fn an_actor_that_is_put_down_in_a_notch_slides_too() {
    let mut world = World::new();
    world.add(Body::solid(Mask::from_fn(400, 400, |x, y| x > y).unwrap())).unwrap();
    let from_above = ActorSettings::default().view(View::Top);
    let hero = world.add(Body::actor([49.0, 60.0, 12.0, 12.0]).settings(from_above)).unwrap();
    assert_eq!(world.move_by(hero, [0.0, 0.0]).unwrap().bounds.corner(), Vec2::new(49.0, 60.0));
    let end = walk(&mut world, hero, Vec2::new(2.0, 0.0), 50);
    assert!((end - Vec2::new(105.0, 116.0)).length() < 1.5, "{end:?}");
}

#[test]
fn a_steep_mask_is_slid_down_and_a_ceiling_is_skimmed() {
    for_seeds(200, 50, &["a wall", "a ceiling"], |dice| {
        let (degrees, by) = if saw("a wall", dice.one_in(2)) {
            (lean(dice, 52.0, 88.0), Vec2::new(0.0, 2.0))
        } else {
            saw("a ceiling", true);
            (180.0 + lean(dice, 2.0, 38.0), Vec2::new(lean(dice, 1.0, 2.0), -3.0))
        };
        let play = |world: &mut World, actor| walk(world, actor, by, 50);
        let [wanted, found] = Slope::new(degrees).play(View::Side, 8.0, play);
        ensure!((found - wanted).length() < 2.0, "at {degrees}: {found:?}, {wanted:?}");
        Ok(())
    });
}

#[test]
fn a_gentle_mask_is_walked_on_its_pixels_and_its_risers_stop_no_jump() {
    for_seeds(200, 200, &["on the floor"], |dice| {
        let slope = Slope::new(lean(dice, 8.0, 44.0));
        let uphill = Vec2::new(-slope.normal.x.signum() * 2.0, dice.pick(&[-0.1, 0.0, 0.5]));
        let drop = dice.float(0.0, 8.0);
        let [wanted, found] = slope.play(View::Side, 8.0, |world, actor| {
            world.move_by(actor, [0.0, drop]).unwrap();
            let moves = [(); 40].map(|()| world.move_by(actor, uphill).unwrap());
            let end = world.move_by(actor, [0.0, 4.0]).unwrap();
            let lower = end.bounds.rect();
            let lower = [lower.x, lower.y + 1.0 / 256.0, lower.w, lower.h];
            let was_stopped = moves.iter().any(|it| it.blocked.left() || it.blocked.right());
            (end, was_stopped, world.overlaps(lower, Groups::SOLID).unwrap())
        });
        let (end, was_stopped, is_flush) = found;
        ensure!(!was_stopped && is_flush, "{found:?} on {:?}", slope.normal);
        ensure!(
            (end.bounds.feet() - wanted.0.bounds.feet()).length() < 1.5,
            "{found:?}, {wanted:?}"
        );
        let normal = end.floor.ok_or("no floor")?.normal;
        ensure!(saw("on the floor", degrees_between(normal, slope.normal) < 10.0), "{normal:?}");
        Ok(())
    });
}

#[test]
fn a_grenade_bounces_downhill_as_off_the_polygon() {
    for_seeds(200, 200, &["a bounce"], |dice| {
        let degrees = if dice.one_in(2) { lean(dice, 10.0, 38.0) } else { lean(dice, 52.0, 75.0) };
        let [wanted, found] = Slope::new(degrees).play(View::Side, 4.0, |world, actor| {
            let mut motion =
                Loose::new(LooseSettings::default().bounce(0.6).wall_bounce(0.6)).unwrap();
            motion.velocity.y = 300.0;
            (0..60).find(|_| motion.update(world, actor).unwrap().impact > 0.0).unwrap();
            motion.velocity
        });
        ensure!(wanted.x * degrees > 0.0, "at {degrees} the polygon gives {wanted:?}");
        let is_alike = (found - wanted).length() < 0.25 * 300.0 && found.x * degrees > 0.0;
        ensure!(saw("a bounce", is_alike), "at {degrees}: {found:?}, {wanted:?}");
        Ok(())
    });
}

#[test]
fn the_square_corners_of_a_mask_stay_square() {
    let mut world = World::new();
    let ell = Mask::from_fn(20, 20, |x, y| x >= 10 || y >= 10).unwrap();
    world.add(Body::solid(ell)).unwrap();
    for tenth in 1..100 {
        let along = tenth as f32 / 10.0;
        let normal = |from, to| world.ray(from, to, Groups::SOLID).unwrap().unwrap().normal;
        assert_eq!(normal([along, -5.0], [along, 15.0]), Vec2::new(0.0, -1.0));
        assert_eq!(normal([-5.0, along], [15.0, along]), Vec2::new(-1.0, 0.0));
    }
    let from_above = ActorSettings::default().view(View::Top);
    let hero = world.add(Body::actor([0.0, 0.0, 2.0, 2.0]).settings(from_above)).unwrap();
    assert_eq!(walk(&mut world, hero, Vec2::new(1.0, 0.7), 20), Vec2::new(9.0, 9.0));
}
