//! At the ends of the coordinate range nothing panics or overflows, and no move ends inside.

use wallop::{Groups, Role, View};

use crate::dice::Dice;
use crate::oracle;
use crate::runner::{for_seeds, saw};
use crate::scene::{Area, Form, Grid, P, Piece, Scene, p};
use crate::trial::{Gait, Stage, Step};

const LIMIT: i64 = 1 << 29;

fn coordinate(dice: &mut Dice) -> i64 {
    let choices = [LIMIT, LIMIT - dice.between(0, 3), LIMIT - dice.length(dice.span), 0];
    let anywhere = dice.between(0, LIMIT);
    dice.sign() * if dice.one_in(3) { anywhere } else { dice.pick(&choices) }
}

fn point(dice: &mut Dice) -> P {
    p(coordinate(dice), coordinate(dice))
}

/// The box of `size` that is nearest to `at` and within range.
fn within_range(at: P, size: P) -> Area {
    Area::sized(p(at.x.min(LIMIT - size.x), at.y.min(LIMIT - size.y)), size)
}

fn piece(dice: &mut Dice) -> Option<Piece> {
    let [a, b, c] = [(); 3].map(|()| point(dice));
    let role = dice.pick(&[Role::Solid, Role::Solid, Role::Plank, Role::Trigger]);
    // A radius is given in pixels, so it must be one that `f32` holds.
    let radius = dice.between(1, 255) << dice.between(0, 20);
    let inward = |it: P| {
        p(it.x.clamp(radius - LIMIT, LIMIT - radius), it.y.clamp(radius - LIMIT, LIMIT - radius))
    };
    let form = match dice.between(0, 4) {
        _ if (b - a).cross(c - a) == 0 || a.x == b.x || a.y == b.y => return None,
        0 => Form::rect(Area::around(&[a, b])),
        1 => Form::polygon(vec![a, b, c]),
        2 => Form::chain(vec![a, b, c]),
        3 => Form::capsule(inward(a), inward(dice.pick(&[a, b])), radius),
        _ => {
            let cell = p(1 << dice.between(0, 28), 1 << dice.between(0, 28));
            let grid = Grid { origin: within_range(a, cell).min, cell };
            let slope = Form::polygon(vec![p(0, cell.y), p(cell.x, 0), cell]);
            let whole = Form::rect(Area::sized(p(0, 0), cell));
            return Some(Piece::in_cell(role, dice.pick(&[&slope, &whole]), grid, p(0, 0)));
        }
    };
    Some(Piece::new(role, form))
}

#[test]
fn the_ends_of_the_range_are_like_anywhere_else() {
    for_seeds(50, 20, &["met something", "refused"], |dice| {
        let scene = Scene((0..5).filter_map(|_| piece(dice)).collect());
        let mut side = || dice.pick(&[1, 4096, 4096, 1 << 20, LIMIT]);
        let size = p(side(), side());
        let mut gait = Gait::random(dice);
        for length in [&mut gait.step, &mut gait.nudge, &mut gait.rescue] {
            *length = if dice.one_in(6) { LIMIT } else { *length };
        }
        let mut stage = Stage::new(scene, gait, size);
        let mut from = within_range(point(dice), size);
        for _ in 0..12 {
            // Following a curve takes time for every pixel, so only flights cross the range there.
            let has_curves = stage.scene.0.iter().any(|piece| piece.form.radius().is_some());
            let far = within_range(point(dice), size).min - from.min;
            let (far, near) =
                (p(far.x.clamp(-LIMIT, LIMIT), far.y.clamp(-LIMIT, LIMIT)), dice.motion());
            let is_flight = oracle::is_clear(&stage.scene, View::Side, from.padded(1), far);
            let ways = [if is_flight || !has_curves { far } else { near }, near];
            let step = Step { from, by: dice.pick(&ways), drop: dice.one_in(8) };
            stage.check(step, |stage, step @ Step { from, by, .. }| {
                stage.place(from);
                let Stage { world, actor, scene, contacts, .. } = stage;
                let inside = oracle::is_inside_solid(scene, from);
                ensure!(world.overlaps(from.bounds(), Groups::SOLID) == Ok(inside), "overlaps");
                world.sweep(from.bounds(), by.units(), Groups::ALL).unwrap();
                world.ray(from.min.units(), by.units(), Groups::ALL).unwrap();
                world.at_point(by.units(), Groups::ALL, &mut Vec::new()).unwrap();
                _ = world.clone().resize(*actor, p(by.x.abs(), by.y.abs()).units());
                let moved = world.move_with_contacts(*actor, step.motion(), contacts);
                let end = Area::of(world.bounds(*actor).unwrap());
                ensure!(!saw("refused", moved.is_err()) || end == from, "refused, but at {end:?}");
                ensure!(end == within_range(end.min, end.size()), "out of range at {end:?}");
                ensure!(end.min.x.min(end.min.y) >= -LIMIT, "out of range at {end:?}");
                if moved.is_ok_and(|moved| !moved.stuck) {
                    ensure!(!oracle::is_inside_solid(scene, end), "ended inside, at {end:?}");
                    saw("met something", !contacts.is_empty());
                }
                Ok(())
            })?;
            let end = Area::of(stage.world.bounds(stage.actor).unwrap());
            from = if dice.one_in(4) { within_range(point(dice), size) } else { end };
        }
        Ok(())
    });
}
