//! Actors among actors, under rams, turning bars and moving layers, tick after tick.

use wallop::{Contacts, Direction, Event, Groups, Role, View};

use crate::dice::Dice;
use crate::runner::{Verdict, for_seeds, saw};
use crate::scene::{Area, P, p};
use crate::yard::{Built, Machine, Stroke, Yard, unit};

const TICKS: usize = 25;

/// A move of one crate, and whether it pushes.
type Turn = (usize, P, bool);

fn strokes(yard: &Yard, dice: &mut Dice) -> Vec<Stroke> {
    yard.machines.iter().map(|it| it.stroke(dice)).collect()
}

/// Most only fall. The rest walk, jump or push.
fn turns(yard: &Yard, dice: &mut Dice) -> Vec<Turn> {
    let mut turn = |index: usize| {
        let fall = unit(yard.crates[index].down) * 700;
        let most = dice.pick(&[512, 512, 1500, 9000]);
        let (x, y) = (dice.between(-most, most), dice.between(-most, most));
        (index, dice.pick(&[fall, fall, fall, p(x, 100), p(x, y)]), dice.one_in(2))
    };
    (0..yard.crates.len()).map(&mut turn).collect()
}

fn take_turn(built: &mut Built, (index, by, pushes): Turn) -> wallop::Moved {
    built
        .world
        .push(built.crates[index], by.units(), if pushes { Groups::ALL } else { Groups::NONE })
        .unwrap()
}

/// Returns the crates that were crushed.
fn crushed(built: &mut Built) -> Vec<usize> {
    let events = std::iter::from_fn(|| built.world.next_event());
    let actors: Vec<_> = events
        .filter_map(|it| if let Event::Crush(it) = it { Some(it.actor) } else { None })
        .collect();
    (0..built.crates.len()).filter(|&it| actors.contains(&built.crates[it])).collect()
}

/// No two that block each other overlap, nor a rider and the one that moved under it.
fn check_apart(yard: &Yard, [before, after]: [&[Area]; 2], mover: Option<usize>) -> Verdict {
    for (a, b) in
        (0..after.len()).flat_map(|a| (0..after.len()).map(move |b| (a, b))).filter(|(a, b)| a != b)
    {
        let blocks = |a: usize, b: usize| yard.crates[a].blocks && yard.crates[b].is_blocked;
        let meet = |at: Area, other: Area| yard.crates[b].overlaps(at, &yard.crates[a].form(other));
        let stood = meet(before[b].moved(unit(yard.crates[b].down)), before[a])
            && !meet(before[b], before[a]);
        let rides = blocks(a, b) && stood && yard.view == View::Side && mover == Some(a);
        saw("a rider went along", rides && after[b].min.x != before[b].min.x);
        let must_be_apart = rides || (blocks(a, b) && blocks(b, a));
        ensure!(
            !must_be_apart || !meet(after[b], after[a]),
            "{a} and {b} overlap: from {:?} to {:?}",
            [before[a], before[b]],
            [after[a], after[b]]
        );
    }
    Ok(())
}

#[test]
fn actors_never_overlap_and_are_in_a_solid_only_with_a_crush() {
    let situations =
        ["a rider went along", "crushed", "crushed several", "shifted several", "pushed another"];
    for_seeds(500, 100, &situations, |dice| {
        let (yard, mut contacts) = (Yard::random(dice), Contacts::new());
        let (mut built, mut total) = (yard.build(8.0), vec![(p(0, 0), 0.0); yard.machines.len()]);
        let mut stroke = strokes(&yard, dice);
        for tick in 0..TICKS {
            if dice.one_in(6) {
                stroke = strokes(&yard, dice);
            }
            let (before, solids_before) = (built.areas(), yard.pieces(&total));
            total.iter_mut().zip(&stroke).for_each(|(sum, it)| *sum = (sum.0 + it.0, sum.1 + it.1));
            built.world.shift(built.shifts(&stroke)).unwrap();
            let (after, solids, crushed) =
                (built.areas(), yard.pieces(&total), crushed(&mut built));
            let said = |fault| format!("tick {tick}, {stroke:?}: {fault}\n{:?}", yard.machines);
            check_apart(&yard, [&before, &after], None).map_err(said)?;
            saw("crushed", !crushed.is_empty());
            saw("crushed several", crushed.len() > 1);
            saw("shifted several", before.iter().zip(&after).filter(|(a, b)| a != b).count() > 2);
            for (index, (was, is)) in before.iter().zip(&after).enumerate() {
                let own = yard.crates[index];
                // The margins are for the corners of a bar, which are rounded here in another way.
                let is_squeezed = solids.iter().zip(&solids_before).any(|(now, then)| {
                    now.role == Role::Solid
                        && own.overlaps(is.padded(-2), &now.form)
                        && !own.overlaps(*was, &then.form)
                });
                let was_inside = solids_before
                    .iter()
                    .any(|it| it.role == Role::Solid && own.overlaps(was.padded(-2), &it.form));
                ensure!(
                    !is_squeezed || was_inside || crushed.contains(&index),
                    "{}",
                    said(format!("{index} went from {was:?} into a solid, at {is:?}"))
                );
            }
            for turn @ (index, by, pushes) in turns(&yard, dice) {
                let before = built.areas();
                let preview = built
                    .world
                    .preview_move(built.crates[index], by.units(), &mut contacts)
                    .unwrap();
                let (moved, after) = (take_turn(&mut built, turn), built.areas());
                let said = |fault| format!("tick {tick}, {turn:?}: {fault}");
                ensure!(
                    pushes || preview == moved,
                    "{}",
                    said(format!("{preview:?} is not {moved:?}"))
                );
                ensure!(
                    Area::of(moved.bounds) == after[index],
                    "{}",
                    said("it is elsewhere".into())
                );
                check_apart(&yard, [&before, &after], Some(index)).map_err(said)?;
                for (other, (was, is)) in
                    before.iter().zip(&after).enumerate().filter(|(_, (was, is))| was != is)
                {
                    saw(
                        "pushed another",
                        pushes && other != index && was.max.y == before[index].max.y,
                    );
                    let own = yard.crates[other];
                    let entered = solids.iter().any(|it| {
                        it.role == Role::Solid
                            && own.overlaps(is.padded(-2), &it.form)
                            && !own.overlaps(*was, &it.form)
                    });
                    ensure!(
                        !entered,
                        "{}",
                        said(format!("{other} went from {was:?} into a solid, at {is:?}"))
                    );
                }
            }
            built.world.assert_valid();
        }
        Ok(())
    });
}

#[test]
fn the_order_of_a_shift_changes_nothing() {
    for_seeds(150, 100, &["moved someone"], |dice| {
        let yard = Yard::random(dice);
        let mut built = yard.build(8.0);
        for tick in 0..TICKS {
            let (mut shifts, mut other, before) =
                (built.shifts(&strokes(&yard, dice)), built.clone(), built.areas());
            built.world.shift(shifts.clone()).unwrap();
            dice.shuffle(&mut shifts);
            other.world.shift(shifts).unwrap();
            ensure!(
                built.world == other.world,
                "tick {tick}: {:?}",
                built.world.mismatch(&other.world)
            );
            saw("moved someone", built.areas() != before);
            turns(&yard, dice).into_iter().for_each(|turn| _ = take_turn(&mut built, turn));
        }
        Ok(())
    });
}

/// A rescue has a tie between left and right, so there is none here.
#[test]
fn a_mirrored_yard_gives_the_mirrored_result() {
    for_seeds(300, 100, &["crushed"], |dice| {
        compare(&Yard::random(dice), |at| p(-at.x, at.y), 0.0, dice)
    });
}

#[test]
fn a_yard_that_is_turned_with_its_gravity_gives_the_turned_result() {
    for_seeds(300, 100, &["crushed"], |dice| {
        let yard = Yard { facing: Some(dice.pick(&Direction::ALL)), ..Yard::random(dice) };
        let turns: [fn(P) -> P; 3] =
            [|at| p(-at.y, at.x), |at| p(-at.x, -at.y), |at| p(at.y, -at.x)];
        compare(&yard, dice.pick(&turns), 8.0, dice)
    });
}

fn compare(yard: &Yard, map: fn(P) -> P, rescue: f32, dice: &mut Dice) -> Verdict {
    let [mut built, mut other] = [yard, &yard.mapped(map)].map(|it| it.build(rescue));
    let first_difference = |built: &Built, other: &Built| {
        let pairs = built.areas().into_iter().map(|it| it.mapped(map)).zip(other.areas());
        pairs.enumerate().find(|(_, (a, b))| a != b)
    };
    let clockwise = map(p(1, 0)).cross(map(p(0, 1))) as f32;
    for tick in 0..TICKS {
        let stroke = strokes(yard, dice);
        let mapped: Vec<_> =
            stroke.iter().map(|&(by, degrees)| (map(by), clockwise * degrees)).collect();
        built.world.shift(built.shifts(&stroke)).unwrap();
        other.world.shift(other.shifts(&mapped)).unwrap();
        let difference = first_difference(&built, &other);
        ensure!(
            difference.is_none(),
            "tick {tick}, {stroke:?}: {difference:?}\n{:?}",
            yard.machines
        );
        let crushes = [crushed(&mut built), crushed(&mut other)];
        ensure!(crushes[0] == crushes[1], "tick {tick}, {stroke:?}: crushed {crushes:?}");
        saw("crushed", !crushes[0].is_empty());
        for turn @ (index, by, pushes) in turns(yard, dice) {
            take_turn(&mut built, turn);
            take_turn(&mut other, (index, map(by), pushes));
            let difference = first_difference(&built, &other);
            ensure!(
                difference.is_none(),
                "tick {tick}, {turn:?}: {difference:?} among {:?}",
                built.areas()
            );
        }
    }
    Ok(())
}

/// With nothing else near, there is always room.
#[test]
fn a_lone_machine_crushes_nobody_and_passes_through_nobody() {
    for_seeds(1500, 300, &["pushed"], |dice| {
        let mut yard = Yard::random(dice);
        yard.machines.truncate(1);
        yard.still.clear();
        yard.crates.iter_mut().for_each(|it| (it.blocks, it.is_blocked) = (true, true));
        let is_concave =
            matches!(&yard.machines[0], Machine::Ship { cells, .. } if cells.len() > 4);
        if is_concave {
            return Ok(());
        }
        let (mut built, (by, degrees)) = (yard.build(8.0), yard.machines[0].stroke(dice));
        let before = built.areas();
        built.world.shift(built.shifts(&[(by, degrees)])).unwrap();
        let (after, crushed) = (built.areas(), crushed(&mut built));
        ensure!(
            crushed.is_empty(),
            "{crushed:?} of {before:?} by {:?} going {by:?} {degrees}",
            yard.machines
        );
        for ((was, is), own) in before
            .iter()
            .zip(&after)
            .zip(&yard.crates)
            .filter(|((was, is), _)| !saw("pushed", was != is))
        {
            for step in 1..=32 {
                let pieces = yard.pieces(&[(
                    p(by.x * step / 32, by.y * step / 32),
                    degrees * step as f32 / 32.0,
                )]);
                // A corner may cut across that of an actor between two poses.
                let cut = if degrees == 0.0 { 2 } else { is.size().x.min(is.size().y) / 4 };
                let passes = pieces
                    .iter()
                    .any(|it| it.role == Role::Solid && own.overlaps(is.padded(-cut), &it.form));
                ensure!(
                    !passes,
                    "{:?} going {by:?} {degrees} passed through {was:?}",
                    yard.machines
                );
            }
        }
        Ok(())
    });
}
