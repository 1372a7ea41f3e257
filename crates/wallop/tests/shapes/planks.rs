//! Sweeps that meet planks only from above.

use wallop::{Body, Filter, Groups, Hit, World};

use crate::encounter::{BLUR, Encounter, for_encounters, is_close};
use crate::faces::may_be_of_stairs;
use crate::model::{in_units, v};
use crate::runner::{for_seeds, saw};
use crate::scene::{Area, p};
use crate::specimen::{Recipe, Specimen};

fn landing(a: &Specimen, Encounter { by, b, .. }: &Encounter) -> Option<Hit> {
    let mut world = World::new();
    world.add(Body::plank(b.posed())).unwrap();
    world.sweep(a.posed(), by.units(), Filter::new(Groups::NONE).planks_from_above()).unwrap()
}

#[test]
fn any_shape_lands_on_a_plank_and_meets_no_other_side_of_it() {
    for_encounters(5000, &["landing"], |scene @ Encounter { a, by, b }, _| {
        let (got, solid) =
            (landing(a, scene), wallop::sweep(a.posed(), by.units(), b.posed()).unwrap());
        if let Some(got) = got {
            let is_walkable = got.normal.x.abs() <= 1e-6 - got.normal.y;
            ensure!(is_walkable && !got.inside, "not from above: {got:?}");
            let mover = a.model.moved(v(*by) * f64::from(got.t));
            let is_on_both =
                b.model.part(got.collider.part).has(got.point, BLUR) && mover.has(got.point, BLUR);
            ensure!(
                is_on_both || solid.is_some_and(|it| it.t < got.t || it.inside),
                "off the shapes: {got:?}"
            );
            let is_real = solid.is_some_and(|it| it.t <= got.t + 1e-6) || scene.slack() > 0.0;
            ensure!(is_real, "{got:?}, but a solid gives {solid:?}");
        }
        let is_wide = |it: &Specimen| it.model.is_exact() && !it.model.has_thin_piece();
        let is_corner = |point| b.model.corners().any(|it| it.distance(in_units(point)) < BLUR);
        if let Some(solid) = solid.filter(|it| it.normal.x.abs() < -1e-6 - it.normal.y)
            && !may_be_of_stairs([a, b], solid.normal)
            && saw("landing", is_wide(a) && b.model.is_exact() && !is_corner(solid.point))
        {
            ensure!(
                got.is_some_and(|it| is_close(it.t, solid.t)),
                "{got:?}, but a solid gives {solid:?}"
            );
        }
        Ok(())
    });
}

#[test]
fn a_box_lands_alike_as_a_rectangle_and_as_a_polygon() {
    for_seeds(5000, 10, &["landing"], |dice| {
        dice.zoom_in();
        let area = Area::sized(p(0, 0), p(dice.length(dice.span), dice.length(dice.span)));
        let plank = dice.specimen();
        let scene = Encounter::staged(dice, Specimen::plain(Recipe::of_box(area)), plank);
        let polygon = Specimen::new(Recipe::Convex(area.corners().into()), scene.a.stance);
        scene.check(|| {
            let [ours, theirs] = [&scene.a, &polygon].map(|it| landing(it, &scene).map(|it| it.t));
            saw("landing", ours.is_some());
            ensure!(
                is_close(ours.unwrap_or(1.0), theirs.unwrap_or(1.0)),
                "{ours:?} against {theirs:?}"
            );
            Ok(())
        })
    });
}

#[test]
fn a_straight_plank_has_no_joints() {
    for_seeds(4000, 10, &["across", "landing"], |dice| {
        dice.zoom_in();
        let (step, count) = (dice.motion(), dice.between(2, 4));
        let run = if step.x == 0 { step.y } else { step.x };
        let step = dice.pick(&[step, p(run, 0), p(run, step.y / 4)]);
        let cut = Specimen::plain(Recipe::Chain((0..=count).map(|it| step * it).collect()));
        let visitor = dice.visitor();
        let scene = Encounter::staged(dice, visitor, cut);
        let b = Specimen::plain(Recipe::Chain(vec![p(0, 0), step * count]));
        let whole = Encounter { b, ..scene.clone() };
        scene.check(|| {
            let [ours, theirs] = [&scene, &whole].map(|it| landing(&it.a, it).map(|it| it.t));
            saw("landing", theirs.is_some());
            saw("across", wallop::overlap(whole.a.posed(), whole.b.posed()));
            ensure!(
                is_close(ours.unwrap_or(1.0), theirs.unwrap_or(1.0)),
                "{ours:?} against {theirs:?}"
            );
            Ok(())
        })
    });
}
