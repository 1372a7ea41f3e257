//! Points, overlaps, rays and sweeps among many bodies of very different sizes.

use wallop::{Anchor, Collider, Groups, Role};

use crate::dice::Dice;
use crate::runner::{Verdict, for_seeds, saw};
use crate::scene::{Area, Form, P, Piece, Scene, p};
use crate::validated::World;
use crate::{generate, oracle};

/// A scene, and a world in which some of it has been moved, so that the broad phase is worked.
fn crowd(dice: &mut Dice) -> (Scene, World) {
    let mut scene = Scene(if dice.one_in(2) { generate::tiles(dice) } else { Vec::new() });
    for _ in 0..dice.pick(&[3, 20, 120]) {
        let reach = dice.span * dice.pick(&[1, 4, 4, 16, 16, 64, 64, 900]) / 128;
        let (form, at) =
            (generate::form(dice, reach.max(dice.grid * 2)), dice.vector(dice.span * 4));
        let role = dice.pick(&[Role::Solid, Role::Solid, Role::Trigger]);
        scene.0.push(Piece::new(role, form.mapped(|point| point + at)));
    }
    let mut world = scene.world();
    for body in world.bodies().collect::<Vec<_>>() {
        let piece = &mut scene.0[world.collider(body).unwrap().tag as usize];
        match dice.between(0, 7) {
            0 => {
                world.remove(body).unwrap();
                piece.role = Role::Actor;
            }
            1..=3 => {
                let by = dice.motion();
                piece.form = piece.form.mapped(|point| point + by);
                world.teleport(body, Anchor::Corner, piece.form.area().min.units()).unwrap();
            }
            _ => {}
        }
    }
    (scene, world)
}

/// Often a corner of something, or a little way from one.
fn spot(dice: &mut Dice, scene: &Scene) -> P {
    let piece = &scene.0[dice.index(scene.0.len())];
    let corner = dice.pick(&piece.form.points);
    let spots = [corner, corner + dice.vector(dice.span / 8), dice.vector(dice.span * 4)];
    dice.pick(&spots)
}

/// Checks `query` from many points, each with a way to go and a box. A failure shows what is near.
fn for_queries(
    seeds: u64,
    situations: &[&str],
    query: impl Fn(&Scene, &World, Area, P) -> Verdict,
) {
    for_seeds(seeds, 200, situations, |dice| {
        let (scene, world) = crowd(dice);
        for _ in 0..40 {
            let area = Area::sized(spot(dice, &scene), generate::actor_size(dice));
            let ways = [dice.motion(), (spot(dice, &scene) - dice.pick(&area.corners())) * 2];
            let by = dice.pick(&ways);
            query(&scene, &world, area, by).map_err(|fault| {
                let near =
                    scene.near(Area::around(&[area.min, area.max, area.min + by, area.max + by]));
                format!("{fault}\n  {area:?} by {by:?}{near}")
            })?;
        }
        Ok(())
    });
}

/// Checks that `found` lists, once each and in order, the solids for which `test` holds.
fn lists(scene: &Scene, found: &[Collider], test: impl Fn(&Form) -> Option<bool>) -> Verdict {
    for (piece, tag) in scene.0.iter().zip(0..) {
        let times = found.iter().filter(|it| it.tag == tag).count();
        let wanted = if piece.role == Role::Solid { test(&piece.form) } else { Some(false) };
        ensure!(wanted.is_none_or(|it| times == it.into()), "{piece:?} is found {times} times");
    }
    let rank = |it: &Collider| (it.body().is_some(), it.tile().map(|(_, cell)| cell), it.tag);
    ensure!(found.is_sorted_by_key(rank), "out of order: {found:?}");
    saw("several", found.len() > 1);
    Ok(())
}

#[test]
fn points_and_overlaps_find_what_is_there() {
    for_queries(500, &["several"], |scene, world, area, _| {
        let mut found = Vec::new();
        world.at_point(area.min.units(), Groups::SOLID, &mut found).unwrap();
        lists(scene, &found, |form| oracle::owns(form, area.min))?;
        world.overlapping(area.bounds(), Groups::SOLID, &mut found).unwrap();
        lists(scene, &found, |form| Some(oracle::overlaps(form, area)))?;
        ensure!(world.overlaps(area.bounds(), Groups::SOLID) == Ok(!found.is_empty()), "overlaps");
        world.overlapping_inclusive(area.bounds(), Groups::SOLID, &mut found).unwrap();
        lists(scene, &found, |form| {
            // Nothing that misses the box comes as near as this.
            let finer = 1 << 30;
            let grown = area.mapped(|point| point * finer).padded(1);
            let is_exact = form.radius().is_none() || !oracle::overlaps(form, area.padded(1));
            let plain = oracle::overlaps(form, area);
            (plain || is_exact).then(|| plain || oracle::overlaps(&form.magnified(finer), grown))
        })
    });
}

#[test]
fn a_ray_stops_at_the_first_thing_in_its_way() {
    for_queries(500, &["hit", "miss"], |scene, world, Area { min: from, .. }, by| {
        if by == p(0, 0) {
            return Ok(());
        }
        let near = scene.near(Area::around(&[from, from + by]));
        let (earliest, latest) = oracle::ray(&Vec::from_iter(near.forms(Role::Solid)), from, by);
        let hit = world.ray(from.units(), (from + by).units(), Groups::SOLID).unwrap();
        let is_allowed = match hit {
            Some(hit) => earliest < 1.0 && (earliest - 1e-6..latest + 1e-6).contains(&hit.t.into()),
            None => latest >= 1.0,
        };
        ensure!(is_allowed, "wanted t from {earliest} to {latest}, got {hit:?}");
        saw("miss", hit.is_none());
        if let Some(hit) = hit.filter(|hit| saw("hit", !hit.inside)) {
            let facing = hit.normal.dot(by.units().to_pixels());
            ensure!(hit.t < 1.0 && facing <= 0.0, "not met from the front: {hit:?}");
        }
        Ok(())
    });
}

#[test]
fn a_sweep_stops_at_the_first_thing_in_its_way() {
    const PARTS: i64 = 1 << 10;
    for_queries(500, &["hit", "miss"], |scene, world, area, by| {
        let hit = world.sweep(area.bounds(), by.units(), Groups::SOLID).unwrap();
        let met: Vec<_> =
            scene.forms(Role::Solid).filter(|it| oracle::is_swept(it, area, by)).collect();
        ensure!(saw("miss", hit.is_none()) == met.is_empty(), "got {hit:?}, but meets {met:?}");
        let Some(hit) = hit else { return Ok(()) };
        ensure!(hit.inside == oracle::is_inside_solid(scene, area), "wrongly {hit:?}");
        let is_met_by = |form: &Form, parts: i64| {
            let form = form.mapped(|point| point - area.min).magnified(PARTS);
            oracle::is_swept(&form, Area::sized(p(0, 0), area.size() * PARTS), by * parts)
        };
        let parts = (hit.t * PARTS as f32) as i64;
        let named = &scene.0[hit.collider.tag as usize].form;
        let is_soon = met.iter().any(|form| is_met_by(form, parts + 2));
        ensure!(is_soon && hit.t < 1.0, "too early: {hit:?}");
        ensure!(oracle::is_swept(named, area.padded(1), by), "names what it misses: {hit:?}");
        if saw("hit", parts > 1) {
            ensure!(!met.iter().any(|form| is_met_by(form, parts - 1)), "too late: {hit:?}");
        }
        Ok(())
    });
}
