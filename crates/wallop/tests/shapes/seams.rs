//! One region, cut up in different ways, gives the same answers.

use wallop::{Body, Cell, Groups, Part, TileLayer, World};

use crate::dice::Dice;
use crate::encounter::{Answers, Encounter, alike, is_close};
use crate::faces::{are_true_faces, may_be_of_stairs};
use crate::model::nearest;
use crate::runner::{Verdict, for_seeds, saw};
use crate::scene::{Area, P, p};
use crate::specimen::{Picture, Recipe, Specimen, Stance};
use crate::symmetry::are_as_good;
use crate::worlds::is_same_hit;

fn are_one_region(whole: &Encounter, cut: Specimen) -> Verdict {
    let Encounter { a, by, b } = whole;
    let forward = [b, &cut].map(|it| Answers::new(a.posed(), *by, it.posed()));
    let backward = [b, &cut].map(|it| Answers::new(it.posed(), *by * -1, a.posed()));
    let compare = |both: [Answers; 2], scene| {
        alike("overlap and touch", both, |it| (it.overlap, it.touch))?;
        alike("shared bounds", both, |it| it.shared.map(|it| (it.bounds, it.point.y)))?;
        alike("sweep", both, |it| it.sweep.map(|it| it.inside))?;
        let [ours, theirs] = both.map(|it| it.closest.map_or(-1.0, |it| it.distance));
        ensure!(is_close(ours, theirs), "a distance of {ours} against {theirs}");
        if let [Some(ours), Some(theirs)] = both.map(|it| it.sweep) {
            saw("hit", !ours.inside);
            let is_as_good = are_as_good(ours.normal, theirs.normal, *by)
                || [ours, theirs].iter().any(|it| may_be_of_stairs([a, b], it.normal));
            let is_same = is_close(ours.t, theirs.t) && is_as_good;
            ensure!(is_same, "{ours:?} against {theirs:?}");
            are_true_faces(scene, ours.t, [ours.normal, theirs.normal])?;
        }
        Ok(())
    };
    whole.check(|| {
        compare(forward, (a, *by, b))
            .and(compare(backward, (b, *by * -1, a)))
            .map_err(|it| format!("{it}\n  cut: {cut:?}"))
    })
}

fn compound(parts: impl IntoIterator<Item = Recipe>, stance: Stance) -> Specimen {
    Specimen::new(Recipe::Compound(parts.into_iter().map(Specimen::plain).collect()), stance)
}

fn small_picture(dice: &mut Dice) -> Picture {
    (dice.grid, dice.span) = (dice.pick(&[128, 256, 256]), 1024);
    std::iter::repeat_with(|| dice.picture(6)).find(|it| !it.boxes().is_empty()).unwrap()
}

fn pixels_of(picture: &Picture) -> impl Iterator<Item = P> {
    let all = (0..picture.size.y).flat_map(|y| (0..picture.size.x).map(move |x| p(x, y)));
    all.filter(|it| picture.get(it.x, it.y))
}

#[test]
fn a_mask_is_its_boxes_and_their_triangles() {
    for_seeds(1500, 10, &["hit"], |dice| {
        let picture = small_picture(dice);
        let stance = Stance {
            turn: dice.pick(&[0.0, 0.0, 90.0, 180.0]),
            scale: [dice.sign() as f32, 1.0],
            ..Stance::PLAIN
        };
        let parts = picture.boxes().into_iter().flat_map(|area| {
            let [a, b, c, d] = area.corners();
            match dice.between(0, 2) {
                0 => vec![Recipe::Convex(vec![a, b, c]), Recipe::Convex(vec![a, c, d])],
                _ => vec![Recipe::of_box(area)],
            }
        });
        let (cut, visitor) = (compound(parts, stance), dice.visitor());
        let mut scene = Encounter::staged(dice, visitor, cut);
        let cut = std::mem::replace(&mut scene.b, Specimen::new(Recipe::Mask(picture), stance));
        are_one_region(&scene, cut)
    });
}

#[test]
fn a_polygon_is_its_slices() {
    for_seeds(1500, 10, &["hit"], |dice| {
        dice.zoom_in();
        let is_wanted = |it: &Specimen| {
            let is_polygon =
                matches!(it.recipe, Recipe::Convex(_) | Recipe::Star(..) | Recipe::Ring(..));
            is_polygon && it.model.is_exact() && it.model.corners().count() < 50
        };
        let whole = std::iter::repeat_with(|| dice.simple_specimen()).find(is_wanted).unwrap();
        let slices = whole.model.pieces.iter().flat_map(|piece| {
            let slice = |pair: &[_]| [piece.corners[0], pair[0], pair[1]].map(nearest).to_vec();
            piece.corners[1..].windows(2).map(slice).map(Recipe::Convex)
        });
        let (cut, visitor) = (compound(slices, Stance::PLAIN), dice.visitor());
        are_one_region(&Encounter::staged(dice, visitor, whole), cut)
    });
}

#[test]
fn a_line_is_its_links() {
    for_seeds(1500, 10, &["hit"], |dice| {
        dice.zoom_in();
        let (step, count) = (dice.motion(), dice.between(2, 4));
        let whole = Specimen::plain(Recipe::Chain(vec![p(0, 0), step * count]));
        let cut = Specimen::plain(Recipe::Chain((0..=count).map(|it| step * it).collect()));
        let visitor = dice.visitor();
        let mut scene = Encounter::staged(dice, visitor, cut);
        let cut = std::mem::replace(&mut scene.b, whole);
        are_one_region(&scene, cut)
    });
}

#[test]
fn tiles_and_bodies_that_lie_flush_are_one_mask() {
    for_seeds(2500, 10, &["hit"], |dice| {
        let picture = small_picture(dice);
        let (mut world, mut layer) = (World::new(), TileLayer::new([0.0; 2], [1.0; 2]).unwrap());
        let rock = layer.define([Part::solid()]).unwrap();
        let bodies_in = dice.pick(&[1, 2, u32::MAX]);
        for pixel in pixels_of(&picture) {
            if dice.one_in(bodies_in) {
                world.add(Body::solid(Area::sized(pixel * 256, p(256, 256)).bounds())).unwrap();
            } else {
                layer.set(Cell::new(pixel.x as i32, pixel.y as i32), Some(rock)).unwrap();
            }
        }
        world.add_layer(layer);
        let visitor = dice.visitor();
        let scene @ Encounter { a, by, b } =
            &Encounter::staged(dice, visitor, Specimen::plain(Recipe::Mask(picture)));
        scene.check(|| {
            let overlaps = [
                world.overlaps(a.posed(), Groups::SOLID).unwrap(),
                wallop::overlap(a.posed(), b.posed()),
            ];
            alike("overlap", overlaps, |it| it)?;
            let hit = world.sweep(a.posed(), by.units(), Groups::SOLID).unwrap();
            is_same_hit(hit, wallop::sweep(a.posed(), by.units(), b.posed()).unwrap(), (a, *by, b))
        })
    });
}
