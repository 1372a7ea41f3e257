//! Masks, pixel by pixel.

use wallop::{Body, Mask, Units, World, contains, intersection, overlap};

use crate::dice::Dice;
use crate::encounter::{Answers, Encounter, alike};
use crate::model::{Model, V, nearest};
use crate::runner::{Verdict, for_seeds, saw};
use crate::scene::{Area, p};
use crate::specimen::{Recipe, Specimen, Stance};

fn all_pixels(mask: &Mask) -> impl Iterator<Item = [i32; 2]> + use<> {
    let (width, height) = (mask.width() as i32, mask.height() as i32);
    (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
}

/// Dust of any thickness, in a size that is often about that of a chunk.
fn dust(dice: &mut Dice) -> Mask {
    let [width, height] = [(); 2].map(|()| {
        let any = dice.between(1, 150) as u32;
        dice.pick(&[1, 5, 63, 64, 65, 128, 129, any, any, any])
    });
    let rarity = dice.pick(&[2, 10, 50, 400]);
    Mask::from_fn(width, height, |_, _| dice.one_in(rarity)).unwrap()
}

#[test]
fn masks_share_the_pixels_that_a_plain_loop_finds() {
    for_seeds(150, 10, &["apart", "overlap"], |dice| {
        let (a, b) = (dust(dice), dust(dice));
        let set: Vec<_> = all_pixels(&a).filter(|&[x, y]| a.get(x, y)).collect();
        ensure!(a.count() as usize == set.len(), "{a:?} has {}", set.len());
        for _ in 0..10 {
            let [dx, dy] =
                [(a.width(), b.width()), (a.height(), b.height())].map(|(ours, theirs)| {
                    dice.between(-1 - i64::from(theirs), i64::from(ours) + 1) as i32
                });
            let shared = set.iter().filter(|[x, y]| b.get(x - dx, y - dy));
            let shared: Vec<_> = shared.map(|&[x, y]| p(x.into(), y.into()) * 256).collect();
            let (is_shared, at) =
                (saw("overlap", !shared.is_empty()), p(dx.into(), dy.into()) * 256);
            let placed = b.at(at.units()).unwrap();
            let answers =
                [a.overlaps(&b, [dx, dy]), b.overlaps(&a, [-dx, -dy]), overlap(&a, placed)];
            ensure!(answers == [is_shared; 3], "{a:?} and {b:?} at {dx}, {dy}: {answers:?}");

            let wanted = shared.first().map(|first| {
                let Area { min, max } = Area::around(&shared);
                (
                    shared.len() as f32,
                    Area { min, max: max + p(256, 256) }.bounds(),
                    first.units().to_pixels(),
                )
            });
            let got = intersection(&a, placed).map(|it| (it.area, it.bounds, it.point));
            alike("shared", [got, wanted], |it| it)?;

            let between = b.at((at + p(dice.between(1, 255), 0)).units()).unwrap();
            let wanted = is_shared || set.iter().any(|[x, y]| b.get(x - dx - 1, y - dy));
            saw("apart", !wanted);
            ensure!(overlap(&a, between) == wanted, "{a:?} and {b:?} just past {dx}, {dy}");
        }
        Ok(())
    });
}

#[test]
fn a_mask_answers_as_the_shape_that_is_made_of_it() {
    for_seeds(300, 10, &["overlap"], |dice| {
        (dice.grid, dice.span) = (dice.pick(&[1, 256]), 2048);
        let (picture, stance, a) = (dice.picture(8), dice.stance(), dice.specimen());
        let (mask, b) = (picture.mask(), Specimen::new(Recipe::Mask(picture), stance));
        let scene = Encounter::staged(dice, a, b);
        let direct = Answers::new(scene.a.posed(), scene.by, mask.posed(stance.pose()).unwrap());
        saw("overlap", direct.overlap);
        scene.check(|| alike("answers", [scene.answers(), direct], |it| it))
    });
}

/// `after` is `before` with the pixels whose centres `brush` contains made `value`.
fn is_painted(
    masks: [&Mask; 2],
    stance: Stance,
    brush: &Specimen,
    value: bool,
    count: u32,
) -> Verdict {
    let ([before, after], posed, mut changed) = (masks, brush.posed(), 0);
    for [x, y] in all_pixels(before) {
        let centre = stance.apply((V::new(x.into(), y.into()) + 0.5) * 256.0);
        let is_covered = contains(posed, nearest(centre).units()).unwrap();
        let wanted = if is_covered { value } else { before.get(x, y) };
        // Centres that are rounded to the lattice do not lie in a straight line.
        let is_on_rim = || {
            let mut around = Area::sized(nearest(centre) - p(2, 2), p(4, 4)).corners().into_iter();
            let is_sliver = !is_covered && brush.model.nears(&Model::point(centre), 2.0);
            centre != centre.round()
                && (is_sliver
                    || around.any(|it| !contains(posed, it.units()).unwrap()) && is_covered)
        };
        ensure!(after.get(x, y) == wanted || is_on_rim(), "pixel {x}, {y} should be {wanted}");
        changed += u32::from(after.get(x, y) != before.get(x, y));
    }
    saw("changed", changed > 0);
    ensure!(
        count == changed && after.count().abs_diff(before.count()) == changed,
        "{count} for {changed}"
    );
    Ok(())
}

#[test]
fn carving_and_filling_change_the_pixels_whose_centres_are_covered_and_no_clone() {
    for_seeds(500, 10, &["changed", "in a world"], |dice| {
        (dice.grid, dice.span) = dice.pick(&[(1, 3000), (128, 2048), (128, 2048), (128, 16_384)]);
        let picture = dice.picture(if dice.span > 3000 { 100 } else { 12 });
        let (before, brush, value) = (picture.mask(), dice.specimen(), dice.one_in(2));
        let stance = if saw("in a world", dice.one_in(2)) { dice.stance() } else { Stance::PLAIN };
        let mut world = World::new();
        let body = world.add(Body::solid(before.posed(stance.pose()).unwrap())).unwrap();
        let (saved, mut after) = (world.clone(), before.clone());
        let count = match (stance, value) {
            (Stance::PLAIN, true) => after.fill(brush.posed()),
            (Stance::PLAIN, false) => after.carve(brush.posed()),
            _ => {
                let count = if value {
                    world.fill(body, brush.posed())
                } else {
                    world.carve(body, brush.posed())
                };
                after = world.mask(body).unwrap().clone();
                count.unwrap()
            }
        };
        ensure!(before == picture.mask() && saved.mask(body) == Ok(&before), "a clone has changed");
        let rebuilt =
            Mask::from_fn(after.width(), after.height(), |x, y| after.get(x as i32, y as i32));
        ensure!(rebuilt.as_ref() == Ok(&after), "it is not equal to a mask of the same pixels");
        let centre = Units::new(128, 128);
        ensure!(contains(&after, centre) == Ok(after.get(0, 0)), "the first pixel is not seen");
        is_painted([&before, &after], stance, &brush, value, count)
            .map_err(|fault| format!("{fault}\n  {picture:?} in {stance:?}\n  brush: {brush:?}"))
    });
}
