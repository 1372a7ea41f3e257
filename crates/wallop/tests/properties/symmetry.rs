//! What must make no difference: mirroring, distance from the origin, and the order of adding.

use wallop::{Direction, Directions, Groups, Moved};

use crate::dice::Dice;
use crate::generate;
use crate::runner::{Verdict, for_seeds, saw};
use crate::scene::{Area, P, Piece, p};
use crate::trial::{Stage, Step};
use crate::validated::World;

/// Checks the same moves in a random room and in the `twin` that is made from it.
pub(crate) fn compare(
    dice: &mut Dice,
    twin: impl Fn(&Stage) -> Stage,
    agree: impl Fn(&mut Stage, &mut Stage, Step) -> Verdict,
) -> Verdict {
    compare_in(Stage::random(dice), dice, twin, agree)
}

pub(crate) fn compare_in(
    mut stage: Stage,
    dice: &mut Dice,
    twin: impl Fn(&Stage) -> Stage,
    agree: impl Fn(&mut Stage, &mut Stage, Step) -> Verdict,
) -> Verdict {
    let mut other = twin(&stage);
    for step in stage.wander(dice, 40)? {
        if let Err(fault) = agree(&mut stage, &mut other, step) {
            stage.check(step, |stage, step| agree(stage, &mut twin(stage), step))?;
            return Err(format!("{fault}\n  {step:?}{stage}"));
        }
    }
    Ok(())
}

pub(crate) fn outcome(moved: &Moved) -> (Area, Directions, Directions) {
    (Area::of(moved.bounds), moved.touching.sides(), moved.blocked)
}

#[test]
fn mirrored_gives_mirrored() {
    let mirror = |it: P| p(-it.x, it.y);
    let flip = |sides: Directions| -> Directions {
        let is_level = |side| matches!(side, Direction::Left | Direction::Right);
        sides.iter().map(|side| if is_level(side) { side.opposite() } else { side }).collect()
    };
    for_seeds(750, 500, &["deflected"], |dice| {
        let twin = |it: &Stage| Stage::new(it.scene.mapped(mirror), it.gait, it.size());
        let is_round = dice.one_in(3);
        compare_in(Stage::random_with(dice, is_round, None), dice, twin, |stage, twin, step| {
            let mirrored = Step { from: step.from.mapped(mirror), by: mirror(step.by), ..step };
            let (here, there) = (stage.play(step), twin.play(mirrored));
            let (end, touching, blocked) = outcome(&there);
            let agree = outcome(&here) == (end.mapped(mirror), flip(touching), flip(blocked));
            // A nudge goes right on a tie, in the mirror too.
            let may_tie = stage.gait.nudge > 0 && step.by.x == 0 && step.by.y < 0;
            let both_right = step.travel(&here).x + mirrored.travel(&there).x > 0;
            ensure!(agree || (may_tie && both_right), "{here:?}\nmirrored: {there:?}");
            saw("deflected", step.travel(&here) != step.by);
            Ok(())
        })
    });
}

#[test]
fn two_million_pixels_away_gives_the_same_bits() {
    for_seeds(375, 500, &["deflected"], |dice| {
        let mut far = || dice.sign() * (2_000_000 * 256 + dice.between(0, 9999));
        let far = p(far(), far());
        let twin = |it: &Stage| Stage::new(it.scene.mapped(|at| at + far), it.gait, it.size());
        let is_round = dice.one_in(3);
        compare_in(Stage::random_with(dice, is_round, None), dice, twin, |stage, twin, step| {
            let distant = Step { from: step.from.moved(far), ..step };
            let (here, mut there) = (stage.play(step), twin.play(distant));
            there.bounds = Area::of(there.bounds).moved(far * -1).bounds();
            ensure!(here == there, "{here:?}\nshifted by {far:?}: {there:?}");
            let casts = |world: &World, Step { from, by, .. }| {
                let ray = world.ray(from.min.units(), (from.min + by).units(), Groups::SOLID);
                let sweep = world.sweep(from.bounds(), by.units(), Groups::SOLID);
                [ray, sweep].map(|hit| hit.unwrap().map(|it| (it.collider, it.t, it.normal)))
            };
            let (near, distant) = (casts(&stage.world, step), casts(&twin.world, distant));
            ensure!(near == distant, "{near:?}\nshifted by {far:?}: {distant:?}");
            saw("deflected", step.travel(&here) != step.by);
            Ok(())
        })
    });
}

#[test]
fn the_order_of_adding_and_reused_slots_change_nothing() {
    for_seeds(500, 500, &["deflected"], |dice| {
        let seed = dice.between(0, i64::MAX) as u64;
        let twin = |stage: &Stage| {
            let (mut dice, mut scene, mut world) =
                (Dice::new(seed), stage.scene.clone(), World::new());
            let mut litter: Vec<_> = (0..8)
                .map(|_| world.add(Piece::solid(generate::form(&mut dice, 999)).body()).unwrap())
                .collect();
            dice.shuffle(&mut litter);
            litter.into_iter().for_each(|body| world.remove(body).unwrap());
            dice.shuffle(&mut scene.0);
            scene.add_to(&mut world);
            Stage::within(world, scene, stage.gait, stage.size())
        };
        compare(dice, twin, |stage, twin, step| {
            let (first, second) = (stage.play(step), twin.play(step));
            ensure!(outcome(&first) == outcome(&second), "{first:?}\nshuffled: {second:?}");
            saw("deflected", step.travel(&first) != step.by);
            Ok(())
        })
    });
}
