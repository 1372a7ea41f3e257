//! A shape in a world answers as it does alone.

use wallop::{Body, Cell, Groups, Hit, Impact, Part, TileLayer, World};

use crate::encounter::{BLUR, Encounter, alike, for_encounters, is_close};
use crate::faces::are_true_faces;
use crate::model::{V, v};
use crate::runner::{Verdict, for_seeds, saw};
use crate::scene::{P, p};
use crate::specimen::{Recipe, Specimen};

pub(crate) fn is_same_hit(
    hit: Option<Hit>,
    impact: Option<Impact>,
    scene: (&Specimen, P, &Specimen),
) -> Verdict {
    saw("hit", impact.is_some_and(|it| !it.inside));
    let told = || {
        format!("the world gives {:?} for {impact:?}", hit.map(|it| (it.t, it.normal, it.inside)))
    };
    let (Some(hit), Some(impact)) = (hit, impact) else {
        ensure!(hit.is_none() && impact.is_none(), "{}", told());
        return Ok(());
    };
    ensure!(hit.inside == impact.inside && is_close(hit.t, impact.t), "{}", told());
    // Of two faces that are met at once, the one on the first collider counts.
    are_true_faces(scene, hit.t, [hit.normal, impact.normal])
        .map_err(|it| format!("{it}: {}", told()))
}

/// A world of one body, or of one tile whose shape overhangs its cell.
fn world_of(specimen: &Specimen, is_tile: bool) -> World {
    let mut world = World::new();
    if is_tile {
        let mut layer = TileLayer::new([-16.0, -32.0], [16.0; 2]).unwrap();
        let tile = layer.define([Part::solid().shape(specimen.posed())]).unwrap();
        layer.set(Cell::new(1, 2), Some(tile)).unwrap();
        world.add_layer(layer);
    } else {
        world.add(Body::solid(specimen.posed())).unwrap();
    }
    world
}

#[test]
fn a_body_or_a_tile_overlaps_what_its_shape_does() {
    for_encounters(3000, &["later part", "tile"], |Encounter { a, b, .. }, dice| {
        let is_tile = saw("tile", dice.one_in(3));
        let (world, mut found, point) =
            (world_of(b, is_tile), Vec::new(), dice.landmark(b).units());
        let overlaps = wallop::overlap(a.posed(), b.posed());
        alike("overlaps", [world.overlaps(a.posed(), Groups::SOLID).unwrap(), overlaps], |it| it)?;
        world.at_point(point, Groups::SOLID, &mut found).unwrap();
        alike(
            "at a point",
            [!found.is_empty(), wallop::contains(b.posed(), point).unwrap()],
            |it| it,
        )?;
        world.overlapping_inclusive(a.posed(), Groups::SOLID, &mut found).unwrap();
        alike(
            "touching",
            [!found.is_empty(), wallop::overlap_inclusive(a.posed(), b.posed())],
            |it| it,
        )?;
        world.overlapping(a.posed(), Groups::SOLID, &mut found).unwrap();
        alike("overlapping", [!found.is_empty(), overlaps], |it| it)?;
        for part in (0..4).filter(|_| !is_tile) {
            let (model, is_listed) = (b.model.part(part), found.iter().any(|it| it.part == part));
            saw("later part", is_listed && part > 0);
            let is_right =
                if is_listed { model.nears(&a.model, 0.0) } else { !model.sinks_into(&a.model) };
            ensure!(is_right, "part {part} in {found:?}");
        }
        Ok(())
    });
}

#[test]
fn a_body_or_a_tile_is_met_where_its_shape_is() {
    for_encounters(4000, &["hit", "tile"], |Encounter { a, by, b }, dice| {
        let is_tile = saw("tile", dice.one_in(3));
        let (world, from) = (world_of(b, is_tile), dice.landmark(b) - *by * dice.between(0, 1));
        let hit = world.sweep(a.posed(), by.units(), Groups::SOLID).unwrap();
        is_same_hit(hit, wallop::sweep(a.posed(), by.units(), b.posed()).unwrap(), (a, *by, b))?;
        if let Some(hit) = hit {
            let met = if is_tile { b.model.clone() } else { b.model.part(hit.collider.part) };
            let mover = a.model.moved(v(*by) * f64::from(hit.t));
            ensure!(
                met.has(hit.point, BLUR) && mover.has(hit.point, BLUR),
                "off the shapes: {hit:?}"
            );
        }
        let ends = [from, from + *by * 2].map(P::units);
        let hit = world.ray(ends[0], ends[1], Groups::SOLID).unwrap();
        let tip = Specimen::plain(Recipe::Rect(from, from));
        is_same_hit(hit, wallop::ray(ends[0], ends[1], b.posed()).unwrap(), (&tip, *by * 2, b))
            .map_err(|it| format!("a ray from {from:?}: {it}"))
    });
}

#[test]
fn all_hits_are_each_bodys_own_in_order() {
    for_seeds(2500, 10, &["hit", "ray", "several"], |dice| {
        dice.zoom_in();
        let bodies: Vec<_> = (0..dice.between(2, 4)).map(|_| dice.simple_specimen()).collect();
        let (mut world, mut hits, is_ray) = (World::new(), Vec::new(), saw("ray", dice.one_in(3)));
        for (tag, body) in (0..).zip(&bodies) {
            world.add(Body::solid(body.posed()).tag(tag)).unwrap();
        }
        let a =
            if is_ray { Specimen::plain(Recipe::Rect(p(0, 0), p(0, 0))) } else { dice.specimen() };
        let scene @ Encounter { a, by, b } =
            &Encounter::staged(dice, a, Specimen::plain(Recipe::Compound(bodies.clone())));
        scene.check(|| {
            let first = if is_ray {
                let (from, to) = (a.stance.at.units(), (a.stance.at + *by).units());
                world.ray_all(from, to, Groups::SOLID, &mut hits).unwrap();
                world.ray(from, to, Groups::SOLID).unwrap()
            } else {
                world.sweep_all(a.posed(), by.units(), Groups::SOLID, &mut hits).unwrap();
                world.sweep(a.posed(), by.units(), Groups::SOLID).unwrap()
            };
            is_same_hit(
                first,
                wallop::sweep(a.posed(), by.units(), b.posed()).unwrap(),
                (a, *by, b),
            )?;
            let listed: Vec<_> = hits.iter().map(|it| (it.collider.tag, it.t)).collect();
            ensure!(
                hits.first() == first.as_ref() && hits.is_sorted_by_key(|it| it.t),
                "out of order: {listed:?}"
            );
            saw("several", hits.len() > 1);
            for (tag, body) in (0..).zip(&bodies) {
                let own = wallop::sweep(a.posed(), by.units(), body.posed()).unwrap();
                let times: Vec<_> = listed.iter().filter(|it| it.0 == tag).map(|it| it.1).collect();
                // In a seam it meets a body that it would only graze if that stood alone.
                let is_thin =
                    a.model.has_thin_piece() || b.model.has_thin_piece() || scene.slack() > 0.0;
                let is_right = match (&times[..], own) {
                    (&[t], Some(own)) if is_close(t, own.t) => true,
                    (&[t], _) => {
                        let path = a.model.swept(V::ZERO, v(*by) * (f64::from(t) + 1e-6));
                        is_thin && own.is_none_or(|own| t < own.t) && path.nears(&body.model, 0.0)
                    }
                    (times, own) => times.is_empty() && own.is_none(),
                };
                ensure!(is_right, "body {tag} alone gives {own:?}, but {listed:?}");
            }
            Ok(())
        })
    });
}
