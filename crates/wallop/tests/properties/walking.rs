//! No snag: along ground, ceilings and walls whose shape says exactly where a move must end.

use wallop::{Role, View};

use crate::dice::Dice;
use crate::runner::{for_seeds, saw};
use crate::scene::{Area, Form, Grid, P, Piece, Scene, p};
use crate::trial::{Gait, Stage, Step, for_moves};
use crate::{generate, oracle};

/// A line from left to right whose links all `suit`, with upright steps of at most `step`.
fn profile(dice: &mut Dice, step: i64, suits: impl Fn(P) -> bool) -> Vec<P> {
    let mut points = vec![p(-dice.span * 3, 0)];
    while let Some(&last) = points.last().filter(|last| last.x < dice.span * 3) {
        let run = dice.length(dice.span / 2);
        let rises = [0, run * dice.sign(), dice.offset(run), dice.offset(run * 4)];
        let link = p(run, dice.pick(&rises));
        if suits(link) {
            let steps = [0, 0, 0, step * dice.sign(), dice.between(-step, step)];
            points.extend([last + link, last + link + p(0, dice.pick(&steps))]);
        }
    }
    points.dedup();
    points
}

/// What lies under `line`: one polygon or chain, or a body or tile for each link.
fn ground(dice: &mut Dice, role: Role, line: &[P]) -> Scene {
    let base = Area::around(line).max.y + dice.span;
    let fill = |top: &[P]| {
        Form::polygon([top, &[p(top[top.len() - 1].x, base), p(top[0].x, base)]].concat())
    };
    let links = line.windows(2).filter(|link| link[0].x < link[1].x);
    let grid = Grid { origin: p(1, 2), cell: p(dice.span, dice.span) };
    let tile = |at: P| Some((grid, p(at.x / dice.span, at.y / dice.span)));
    let tiles = links.clone().map(|link| Piece { role, form: fill(link), tile: tile(link[0]) });
    let tiles = tiles.collect();
    Scene(match dice.between(0, 3) {
        0 => vec![Piece::new(role, fill(line))],
        1 => vec![Piece::new(role, Form::chain(line.to_vec()))],
        2 => links.map(|link| Piece::new(role, fill(link))).collect(),
        _ => tiles,
    })
}

/// The box of `size` at `x` that rests on the last free unit above `line`.
fn resting_on(line: &[P], x: i64, size: P) -> Area {
    let under =
        line.windows(2).filter(|it| it[0].x < it[1].x && it[0].x < x + size.x && x < it[1].x);
    let heights = under.flat_map(|link| {
        let (a, run) = (link[0], link[1] - link[0]);
        [x.max(a.x), (x + size.x).min(link[1].x)]
            .map(|x| a.y + ((x - a.x) * run.y).div_euclid(run.x))
    });
    Area::sized(p(x, heights.min().unwrap() - size.y), size)
}

/// A distance that keeps `at` within the middle of a profile.
fn stride(dice: &mut Dice, at: i64) -> i64 {
    (at + dice.speed() * dice.sign()).clamp(-dice.span * 2, dice.span * 2) - at
}

#[test]
fn a_walker_keeps_its_speed_and_its_footing() {
    for_seeds(800, 500, &["downhill", "uphill"], |dice| {
        let (size, gait) = (generate::actor_size(dice), Gait::random(dice));
        let gait = Gait { view: View::Side, ..gait };
        let role = dice.pick(&[Role::Solid, Role::Solid, Role::Plank]);
        // A plank is a step up only for a walker that would otherwise fall.
        let step = if role == Role::Plank { 0 } else { gait.step };
        let line = profile(dice, step, |link| oracle::is_gentle(link, gait.max_slope));
        let mut stage = Stage::new(ground(dice, role, &line), gait, size);
        let mut from = resting_on(&line, dice.offset(dice.span), size);
        for _ in 0..40 {
            let fall = dice.speed() * dice.between(0, 1);
            let step = Step::plain(from, p(stride(dice, from.min.x), fall));
            let (moved, wanted) =
                (stage.play(step), resting_on(&line, from.min.x + step.by.x, size));
            let is_free = !moved.blocked.left() && !moved.blocked.right();
            ensure!(
                Area::of(moved.bounds) == wanted && moved.touching.floor() && is_free,
                "wanted {wanted:?}, got {moved:?}\n  {step:?}{stage}"
            );
            saw("uphill", wanted.min.y < from.min.y);
            saw("downhill", wanted.min.y > from.min.y);
            from = wanted;
        }
        Ok(())
    });
}

#[test]
fn a_ceiling_keeps_the_horizontal_part_and_a_wall_the_vertical() {
    for_seeds(800, 500, &["along a ceiling", "along a wall"], |dice| {
        let (size, gait) = (generate::actor_size(dice), Gait::random(dice));
        let gait = Gait { view: View::Side, nudge: 0, ..gait };
        let turns: [fn(P) -> P; 3] = [|it| p(it.x, -it.y), |it| p(it.y, it.x), |it| p(-it.y, it.x)];
        let turn = dice.pick(&turns);
        let (along, is_wall) = (turn(p(1, 0)), turn(p(1, 0)).x == 0);
        let line = profile(dice, 0, |it| oracle::is_gentle(turn(it), gait.max_slope) != is_wall);
        let mut from = resting_on(&line, dice.offset(dice.span), size).mapped(turn);
        let scene = ground(dice, Role::Solid, &line).mapped(turn);
        let mut stage = Stage::new(scene, gait, from.size());
        for _ in 0..40 {
            let press = dice.speed() * dice.between(0, 1);
            let by = turn(p(stride(dice, from.min.dot(along) as i64).min(dice.span / 2), press));
            let step = Step::plain(from, by);
            let moved = stage.play(step);
            let kept = step.travel(&moved).dot(along) == by.dot(along);
            ensure!(kept, "snagged: {moved:?}\n  {step:?}{stage}");
            saw("along a wall", moved.touching.wall() && is_wall);
            saw("along a ceiling", moved.touching.ceiling() && !is_wall);
            from = Area::of(moved.bounds);
        }
        Ok(())
    });
}

#[test]
fn one_long_walk_ends_where_many_short_ones_do() {
    for_moves(800, 500, &["changed height"], |stage, step| {
        let whole = Step::plain(step.from, p(step.by.x, 0));
        if !stage.play(Step::plain(step.from, p(0, 0))).touching.floor() {
            return Ok(());
        }
        let (mut place, mut left) = (step.from, step.by.x);
        for parts in (1..=2 + step.by.y.abs() % 7).rev() {
            let part = Step::plain(place, p(left / parts, 0));
            let moved = stage.play(part);
            let took_a_leaning_step = part.travel(&moved).x.abs() > part.by.x.abs();
            if took_a_leaning_step || !moved.touching.floor() {
                return Ok(());
            }
            (place, left) = (Area::of(moved.bounds), left - part.by.x);
        }
        let end = Area::of(stage.play(whole).bounds);
        if (end.min.x - step.from.min.x).abs() > step.by.x.abs() {
            // It ended on a leaning step, which is taken whole.
            return Ok(());
        }
        saw("changed height", end.min.y != step.from.min.y);
        ensure!(end == place, "one walk ends at {end:?}, and several at {place:?}");
        Ok(())
    });
}
