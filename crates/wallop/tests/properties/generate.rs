//! Random forms, tiles and whole scenes.

use wallop::Role;

use crate::dice::Dice;
use crate::scene::{Area, Form, Grid, P, Piece, Scene, p};

/// A closed room, cluttered with everything, for an actor of `size`.
pub(crate) fn room(dice: &mut Dice, size: P) -> Scene {
    let mut scene = Scene(vec![Piece::solid(walls(dice))]);
    for _ in 0..dice.pick(&[0, 0, 1, 1, 2]) {
        scene.0.extend(tiles(dice));
    }
    for _ in 0..dice.between(1, 9) {
        let at = dice.point();
        let forms = match dice.between(0, 9) {
            0 => wedge(dice, size),
            1 => exact_gap(dice, size),
            2 => stairs(dice),
            _ => vec![form(dice, dice.span / 2)],
        };
        let role = if dice.one_in(5) { Role::Plank } else { Role::Solid };
        let turn = if dice.one_in(3) { orientation(dice) } else { |point| point };
        scene.0.extend(forms.iter().map(|it| Piece::new(role, it.mapped(|it| turn(it) + at))));
    }
    scene
}

/// One of the eight ways to mirror and turn.
pub(crate) fn orientation(dice: &mut Dice) -> fn(P) -> P {
    dice.pick::<fn(P) -> P>(&[
        |it| p(it.x, it.y),
        |it| p(-it.x, it.y),
        |it| p(it.x, -it.y),
        |it| p(-it.x, -it.y),
        |it| p(it.y, it.x),
        |it| p(-it.y, it.x),
        |it| p(it.y, -it.x),
        |it| p(-it.y, -it.x),
    ])
}

/// A closed chain round the scene, upright or leaning.
fn walls(dice: &mut Dice) -> Form {
    let lean = dice.pick(&[0, 1]);
    let corners = Area::sized(p(0, 0), p(0, 0)).padded(dice.span * 3 / 2).corners();
    let [a, b, c, d] = corners.map(|corner| corner + dice.vector(dice.span / 2) * lean);
    Form::chain(vec![a, b, c, d, a])
}

/// Any form, within about `reach` of the origin.
pub(crate) fn form(dice: &mut Dice, reach: i64) -> Form {
    match dice.between(0, 9) {
        0..=2 => {
            let thin = dice.pick(&[1, dice.grid, reach, reach]).min(dice.length(reach));
            let long = dice.length(reach * 2);
            Form::rect(Area::sized(p(0, 0), dice.pick(&[p(long, thin), p(thin, long)])))
        }
        3..=5 => star(dice, reach),
        6 | 7 => {
            let mut points = vec![p(0, 0), p(dice.length(reach), dice.offset(reach))];
            points.extend((0..dice.between(0, 3)).map(|_| dice.vector(reach * 2)));
            Form::chain(points)
        }
        8 => Form::capsule(p(0, 0), p(0, 0), dice.length(reach)),
        _ => Form::capsule(p(0, 0), dice.vector(reach), dice.length(reach / 2)),
    }
}

/// A polygon, often concave, whose corners go round the origin in order, in either winding.
fn star(dice: &mut Dice, reach: i64) -> Form {
    loop {
        let mut points: Vec<P> = (0..dice.between(3, 8)).map(|_| dice.vector(reach)).collect();
        let angle = |point: &P| libm::atan2(point.y as f64, point.x as f64);
        points.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
        if (0..points.len()).all(|i| points[i].cross(points[(i + 1) % points.len()]) > 0) {
            if dice.one_in(2) {
                points.reverse();
            }
            return Form::polygon(points);
        }
    }
}

/// Two slopes that meet or cross in a V, which may be barely wider than the actor.
fn wedge(dice: &mut Dice, size: P) -> Vec<Form> {
    let (depth, crossed) = (dice.length(dice.span * 2), dice.pick(&[0, dice.grid]));
    let mut side = |sign: i64| {
        let widths = [size.x / 2 + dice.between(1, 4), dice.length(dice.span)];
        let top = p(sign * dice.pick(&widths), -depth);
        let tip = p(-sign * crossed, 0);
        Form::polygon(vec![top, tip, p(top.x + sign * dice.grid, 0)])
    };
    vec![side(-1), side(1)]
}

/// Two blocks with a shaft or a tunnel between them that fits the actor, give or take a unit.
fn exact_gap(dice: &mut Dice, size: P) -> Vec<Form> {
    let block = p(dice.length(dice.span / 2), dice.length(dice.span / 2));
    let (slack, stagger) = (dice.pick(&[0, 0, 0, -1, 1]), dice.offset(dice.span / 8));
    let stagger = dice.pick(&[0, stagger]);
    let far = block + size + p(slack, slack);
    let other = dice.pick(&[p(far.x, stagger), p(stagger, far.y)]);
    [p(0, 0), other].map(|at| Form::rect(Area::sized(at, block))).to_vec()
}

/// Slabs that miss each other slightly, with upright or leaning sides.
fn stairs(dice: &mut Dice) -> Vec<Form> {
    let mut at = p(-dice.span / 2, 0);
    (0..dice.between(2, 6))
        .map(|_| {
            let (width, depth) = (dice.length(dice.span / 3), dice.length(dice.span / 4));
            let lean = dice.pick(&[0, 0, 1, dice.grid]);
            let [a, b, c, d] = Area::sized(at, p(width, depth)).corners();
            at = b + p(0, dice.sign() * dice.pick(&[0, 1, 2, dice.grid, dice.span / 24]));
            Form::polygon(vec![a, b, c + p(lean, 0), d - p(lean, 0)])
        })
        .collect()
}

/// A grid of about a dozen cells across, often of an odd size and offset.
pub(crate) fn grid(dice: &mut Dice) -> Grid {
    let side = (dice.span / 4 / dice.grid).max(2) * dice.grid;
    let odd = p(dice.between(side / 2, side * 3 / 2), dice.between(side / 2, side * 3 / 2));
    let shifted = p(dice.between(-side, side), dice.between(-side, side));
    let origins = [p(0, 0), dice.vector(side), shifted];
    Grid { origin: dice.pick(&origins), cell: dice.pick(&[p(side, side), p(side, side), odd]) }
}

/// A tile's form, relative to its cell.
pub(crate) fn tile_form(dice: &mut Dice, cell: P) -> Form {
    let (w, h) = (cell.x, cell.y);
    let flip = (dice.one_in(2), dice.one_in(4));
    let form = match dice.between(0, 11) {
        0..=2 => Form::rect(Area::sized(p(0, 0), cell)),
        3 => Form::rect(Area { min: p(0, h / 2), max: cell }),
        4 => Form::rect(Area { min: p(w / 2, 0), max: cell }),
        5..=7 => Form::polygon(vec![p(0, h), p(w, 0), cell]),
        8 => Form::polygon(vec![p(0, h), p(w, h / 2), cell]),
        9 => Form::polygon(vec![p(0, h / 2), p(w, 0), cell, p(0, h)]),
        10 => Form::polygon(vec![p(w / 2, h), p(w, 0), cell]),
        _ => form(dice, w),
    };
    form.mapped(|it| p(if flip.0 { w - it.x } else { it.x }, if flip.1 { h - it.y } else { it.y }))
}

/// One layer, filled in runs so that like tiles lie flush.
pub(crate) fn tiles(dice: &mut Dice) -> Vec<Piece> {
    let (grid, plain) = (grid(dice), dice.one_in(3));
    let whole = Form::rect(Area::sized(p(0, 0), grid.cell));
    let mut pieces = Vec::new();
    for _ in 0..dice.between(3, 14) {
        let form = if plain { whole.clone() } else { tile_form(dice, grid.cell) };
        let role = if dice.one_in(5) { Role::Plank } else { Role::Solid };
        let first = p(dice.between(-5, 4), dice.between(-5, 5));
        let way = dice.pick(&[p(1, 0), p(1, 0), p(0, 1), p(1, 1), p(1, -1)]);
        let run = (0..dice.between(1, 5)).map(|i| first + way * i);
        pieces.extend(run.map(|at| Piece::in_cell(role, &form, grid, at)));
    }
    pieces
}

/// An actor's size: mostly a fair part of the scene, but also tiny, large or odd.
pub(crate) fn actor_size(dice: &mut Dice) -> P {
    let most = dice.span / dice.pick(&[2, 4, 4, 4, 12]);
    match dice.between(0, 9) {
        0 => p(dice.between(1, 3), dice.between(1, 3)),
        1 | 2 => p(dice.between(1, most), dice.between(1, most)),
        _ => p(dice.length(most), dice.length(most)),
    }
}
