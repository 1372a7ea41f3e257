//! Seams do not exist: tiles behave as their merged outline, bit for bit.

use wallop::{Groups, Hit, Role, Vec2};

use crate::dice::Dice;
use crate::runner::{Verdict, for_seeds, saw};
use crate::scene::{Area, Form, Grid, Kind, P, Piece, Scene, p};
use crate::symmetry::{compare, outcome};
use crate::trial::{Gait, Stage, Step};
use crate::{generate, oracle};

fn agree(tiled: &mut Stage, merged: &mut Stage, step: Step) -> Verdict {
    let [a, b] = [&mut *tiled, &mut *merged].map(|stage| {
        let moved = stage.play(step);
        (outcome(&moved), moved.floor.map(|floor| floor.normal))
    });
    ensure!(a == b, "tiled: {a:?}\nmerged: {b:?}");
    saw("deflected", a.0.0 != step.from.moved(step.by));
    let Step { from, by, .. } = step;
    for probe in [Area::sized(from.max, p(0, 0)), from] {
        let [a, b] = [&*tiled, &*merged].map(|Stage { world, .. }| match probe == from {
            true => world.sweep(from.bounds(), by.units(), Groups::SOLID).unwrap(),
            false => world.ray(from.max.units(), (from.max + by).units(), Groups::SOLID).unwrap(),
        });
        let place = |hit: Option<Hit>| hit.map(|it| (it.t, it.inside));
        let face_alike = a.zip(b).is_none_or(|(a, b)| {
            // Dead on a symmetrical tip, too, only the order of things can choose a face.
            let facing = |hit: Hit| (hit.normal.dot(by.units().to_pixels()), hit.normal.y.abs());
            facing(a) == facing(b) || is_hollow_corner(&merged.scene, probe, by, a, b.normal)
        });
        ensure!(place(a) == place(b) && face_alike, "{probe:?} cast, tiled: {a:?}\nmerged: {b:?}");
    }
    Ok(())
}

/// Whether a cast ends in the hollow between two true faces. Then the rules give the one that
/// belongs to the first thing in order, which an outline does not have.
fn is_hollow_corner(scene: &Scene, probe: Area, by: P, hit: Hit, other: Vec2) -> bool {
    const FINER: i64 = 1 << 12;
    let (a, b, t) = (hit.normal, other, f64::from(hit.t) * FINER as f64);
    let contact = p((by.x as f64 * t) as i64, (by.y as f64 * t) as i64);
    // The place that is this many units out from each face.
    let out = |from_a: f32, from_b: f32| {
        let scale = FINER as f32 / (a.x * b.y - a.y * b.x);
        let (x, y) = (from_a * b.y - from_b * a.y, from_b * a.x - from_a * b.x);
        contact + p((x * scale) as i64, (y * scale) as i64)
    };
    let start = Area::sized(out(0.03, 0.03), probe.size() * FINER).padded(1);
    [out(0.03, -0.1), out(-0.1, 0.03)].into_iter().all(|end| {
        let mut solids = scene.forms(Role::Solid).map(|it| it.mapped(|at| at - probe.min));
        solids.any(|it| oracle::is_swept(&it.magnified(FINER), start, end - out(0.03, 0.03)))
    })
}

/// Hills and cliffs as tiles, and the line along their top.
fn hills(dice: &mut Dice, role: Role) -> (Scene, Vec<P>) {
    let Grid { origin, cell } = generate::grid(dice);
    // A slope may span up to three rows, and must cross between them on the lattice.
    let grid = Grid { origin, cell: p((cell.x + 5) / 6 * 6, (cell.y + 1) / 2 * 2) };
    let (w, h) = (grid.cell.x, grid.cell.y);
    let (mut pieces, mut line, mut right, mut rise) = (Vec::new(), Vec::new(), 2 * h, 0);
    for column in -7..7 {
        let left = if dice.one_in(4) { dice.between(0, 8) * h / 2 } else { right };
        if dice.one_in(2) {
            rise = dice.pick(&[0, h / 2, h, h, 2 * h, 3 * h]) * dice.sign();
        }
        let fits = (rise.abs() < h || left % h == 0) && (-h..=4 * h).contains(&(left + rise));
        right = if fits { left + rise } else { left };
        line.extend([p(0, left), p(w, right)].map(|it| it + grid.corner(p(column, 0))));
        for row in left.min(right).div_euclid(h)..5 {
            let (a, b) = (left - row * h, right - row * h);
            if role == Role::Solid || a.max(b) > 0 || a == b && a == 0 {
                let form = under_line(a, b, grid.cell, role);
                pieces.push(Piece::in_cell(role, &form, grid, p(column, row)));
            }
        }
    }
    line.dedup();
    (Scene(pieces), line)
}

/// The part of a cell under the line from height `a` on its left to `b` on its right or, for a
/// plank, just that line.
fn under_line(a: i64, b: i64, cell: P, role: Role) -> Form {
    if a.max(b) <= 0 && role == Role::Solid {
        return Form::rect(Area::sized(p(0, 0), cell));
    }
    let [left, right] = [(0, a), (cell.x, b)].map(|(x, y)| {
        let within = y.clamp(0, cell.y);
        p(if within == y { x } else { (within - a) * cell.x / (b - a) }, within)
    });
    if role == Role::Plank {
        return Form::chain(vec![left, right]);
    }
    let far_right = if b < cell.y { vec![p(cell.x, right.y), cell] } else { vec![] };
    let far_left = if a < cell.y { vec![p(0, cell.y), p(0, left.y)] } else { vec![] };
    Form::polygon([vec![left, right], far_right, far_left].concat())
}

fn without_straight_joints(line: &[P]) -> Vec<P> {
    let bends = line.windows(3).filter(|it| (it[1] - it[0]).cross(it[2] - it[1]) != 0);
    [line[0]].into_iter().chain(bends.map(|it| it[1])).chain([line[line.len() - 1]]).collect()
}

#[test]
fn sloped_tiles_equal_their_outline() {
    for_seeds(800, 500, &["deflected"], |dice| {
        let (size, gait) = (generate::actor_size(dice), Gait::random(dice));
        let (mut tiled, mut merged) = (Scene::default(), Scene::default());
        for _ in 0..dice.between(1, 2) {
            let role = if dice.one_in(4) { Role::Plank } else { Role::Solid };
            let (tiles, line) = hills(dice, role);
            let base = tiles.0.iter().map(|piece| piece.form.area().max.y).max().unwrap();
            let line = without_straight_joints(&line);
            let feet = [p(line[line.len() - 1].x, base), p(line[0].x, base)];
            let form = match role {
                Role::Solid => Form::polygon([&line[..], &feet].concat()),
                _ => Form::chain(line),
            };
            let is_turned = role == Role::Solid && dice.one_in(2);
            let turn = if is_turned { generate::orientation(dice) } else { |point| point };
            tiled.0.extend(tiles.mapped(turn).0);
            merged.0.push(Piece::new(role, form.mapped(turn)));
        }
        let [mut tiled, mut merged] = [tiled, merged].map(|scene| Stage::new(scene, gait, size));
        for step in tiled.wander(dice, 40)? {
            agree(&mut tiled, &mut merged, step)
                .map_err(|it| format!("{it}\n  {step:?}{merged}"))?;
        }
        Ok(())
    });
}

/// The same scene with no tiles: each is a body, and rectangles that make a rectangle are one.
fn as_bodies(scene: &Scene) -> Scene {
    let mut bodies: Vec<Piece> = Vec::new();
    for Piece { role, form, .. } in &scene.0 {
        let area = form.area();
        let is_flush = |other: &&mut Piece| {
            let Area { min, max } = other.form.area();
            let beside = (p(max.x, min.y), max.y) == (area.min, area.max.y);
            // Under a plank's top there may be another.
            let above = (p(min.x, max.y), max.x) == (area.min, area.max.x) && *role == Role::Solid;
            (other.role, other.form.kind, form.kind) == (*role, Kind::Rect, Kind::Rect)
                && (beside || above)
        };
        match bodies.iter_mut().find(is_flush) {
            Some(other) => other.form = Form::rect(Area { max: area.max, ..other.form.area() }),
            None => bodies.push(Piece::new(*role, form.clone())),
        }
    }
    Scene(bodies)
}

#[test]
fn tiles_equal_merged_bodies() {
    for_seeds(500, 500, &["deflected"], |dice| {
        compare(dice, |it| Stage::new(as_bodies(&it.scene), it.gait, it.size()), agree)
    });
}
