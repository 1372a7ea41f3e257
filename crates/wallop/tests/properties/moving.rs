//! What holds for every move. That none ends inside a solid is checked by `Stage::wander`.

use wallop::{Contacts, Role};

use crate::dice::Dice;
use crate::generate;
use crate::oracle::{self, SIDES};
use crate::runner::{for_seeds, saw};
use crate::scene::{Area, Form, Grid, P, Piece, Scene, p};
use crate::trial::{Gait, Stage, for_moves};

#[test]
fn touching_is_a_fact_of_position() {
    for_moves(800, 100, &["ceiling", "floor", "plank", "wall", "wedge"], |stage, step| {
        let moved = stage.play(step);
        let end = Area::of(moved.bounds);
        let at_rest = stage.world.touching(stage.actor, &mut stage.contacts).unwrap();
        ensure!(moved.touching == at_rest, "{moved:?}, but at rest {at_rest:?}");
        ensure!(moved.floor.is_some() == at_rest.floor(), "the floor is not named: {moved:?}");
        let near = stage.scene.near(end.padded(2));
        for (side, way) in SIDES {
            let touches = at_rest.sides().contains(side);
            let listed = stage.contacts.iter().any(|contact| contact.side == side);
            ensure!(listed == touches, "{at_rest:?} at {end:?}, but {:?}", stage.contacts);
            let wanted = oracle::touches(&near, &stage.gait, end, way);
            ensure!(wanted != Some(!touches), "touching {side:?} is {touches} at {end:?}");
            saw("floor", wanted == Some(true) && way.y > 0);
            saw("ceiling", wanted == Some(true) && way.y < 0);
            saw("wall", wanted == Some(true) && way.y == 0);
        }
        saw("wedge", at_rest.floor() && at_rest.sides().left() && at_rest.sides().right());
        saw("plank", moved.floor.is_some_and(|floor| floor.collider.role == Role::Plank));
        Ok(())
    });
}

#[test]
fn a_fall_is_stopped_by_a_floor_and_nothing_else() {
    for_moves(600, 500, &["slowed", "stopped"], |stage, step| {
        if !stage.is_side_view() || step.by.y <= 0 || step.drop {
            return Ok(());
        }
        let moved = stage.play_with_contacts(step);
        let met_floor = stage.contacts.iter().any(|it| it.surface == Some(wallop::Surface::Floor));
        let is_short = step.travel(&moved).y < step.by.y;
        if step.by.x == 0 {
            ensure!(!saw("stopped", is_short) || moved.touching.floor(), "hangs: {moved:?}");
            ensure!(is_short == moved.blocked.down(), "wrongly blocked: {moved:?}");
        } else if saw("slowed", is_short) {
            // It may since have walked off the floor that it met.
            // The lattice may round a unit off a fall that grazes a floor between two places.
            let grazed = step.by.y > 1 && step.travel(&moved).y == step.by.y - 1;
            let met_floor = met_floor || (grazed && moved.blocked.down());
            ensure!(met_floor || moved.touching.floor(), "hangs: {moved:?} {:?}", stage.contacts);
        }
        Ok(())
    });
}

#[test]
fn an_unobstructed_move_arrives_and_an_obstructed_one_says_why() {
    for_moves(600, 500, &["clear", "cut short"], |stage, step| {
        let moved = stage.play_with_contacts(step);
        let (travel, blocked) = (step.travel(&moved), moved.blocked);
        // One that stands on a floor, or brushes one, follows it down.
        let walks = stage.is_side_view() && step.by.y >= 0;
        let feet = Area { max: step.from.max + p(0, walks.into()), ..step.from };
        if saw("clear", oracle::is_clear(&stage.scene, stage.gait.view, feet, step.by)) {
            ensure!(travel == step.by && blocked.is_empty(), "the way is clear: {moved:?}");
        }
        if stage.contacts.is_empty() {
            ensure!(blocked.is_empty(), "blocked by nothing: {moved:?}");
            // Rounding may take it past a corner that it clips by less than a unit.
            let core = step.from.padded(-1);
            let is_met = |form| oracle::is_swept(form, core, travel);
            let has_core = core.size().x > 0 && core.size().y > 0;
            let through = has_core && stage.scene.forms(Role::Solid).any(is_met);
            ensure!(!through || stage.gait.nudge > 0, "went through unawares: {moved:?}");
        }
        for (side, way) in SIDES {
            let asked = step.by.dot(way);
            ensure!(asked > 0 || !blocked.contains(side), "never went {side:?}: {moved:?}");
            if way.y == 0 && saw("cut short", asked > 0 && travel.dot(way) < asked) {
                ensure!(blocked.contains(side), "cut short but not blocked: {moved:?}");
            }
        }
        Ok(())
    });
}

#[test]
fn the_three_ways_to_move_agree() {
    for_moves(300, 500, &["several contacts"], |stage, step| {
        stage.place(step.from);
        let mut foreseen = Contacts::new();
        let preview = stage.world.preview_move(stage.actor, step.motion(), &mut foreseen).unwrap();
        ensure!(stage.world.bounds(stage.actor) == Ok(step.from.bounds()), "the preview moved it");
        let (plain, listed) = (stage.play(step), stage.play_with_contacts(step));
        ensure!(preview == plain && plain == listed, "{preview:?}\n{plain:?}\n{listed:?}");
        ensure!(*foreseen == *stage.contacts, "{foreseen:?}\n{:?}", stage.contacts);
        ensure!(stage.world.bounds(stage.actor) == Ok(plain.bounds), "it is not where it ended");
        for contact in &foreseen {
            let place = Area::of(contact.bounds);
            let form = &stage.scene.0[contact.collider.tag as usize].form;
            ensure!(!oracle::is_inside_solid(&stage.scene, place), "inside at {contact:?}");
            ensure!(oracle::overlaps(form, place.padded(2)), "far from {contact:?}");
        }
        saw("several contacts", foreseen.len() > 1);
        Ok(())
    });
}

/// A line from far left to far right, so that nothing gets round it. Each link rises at most
/// `steepness` times its run.
fn fence_line(dice: &mut Dice, steepness: f64) -> Vec<P> {
    let mut points = vec![p(-dice.span * 2, dice.offset(dice.span / 2))];
    while let Some(&last) = points.last().filter(|last| last.x < dice.span * 2) {
        let run = dice.length(dice.span);
        let most = ((run as f64 * steepness) as i64).min(dice.span / 2);
        let rise = dice.offset(most).clamp(-most, most);
        points.push(last + p(run, dice.pick(&[0, rise, rise])));
    }
    let far = p(dice.span * 2000, 0);
    [&[points[0] - far], &points[..], &[points[points.len() - 1] + far]].concat()
}

fn fence(dice: &mut Dice, role: Role, line: &[P]) -> Vec<Piece> {
    let links = line.windows(2);
    let grid = Grid { origin: p(0, 0), cell: p(dice.span, dice.span) };
    let sliver = |it: &[P]| Form::polygon(vec![it[0], it[1], it[1] + p(0, 1), it[0] + p(0, 1)]);
    match dice.between(0, 3) {
        0 => vec![Piece::new(role, Form::chain(line.to_vec()))],
        1 => links.map(|link| Piece::new(role, sliver(link))).collect(),
        2 if role == Role::Solid => {
            links.map(|link| Piece::solid(Form::capsule(link[0], link[1], 1))).collect()
        }
        _ => links
            .map(|link| {
                let near = link.iter().all(|end| end.x.abs() <= dice.span * 4);
                let cell = p(link[0].x / grid.cell.x, link[0].y / grid.cell.y);
                Piece { role, form: Form::chain(link.to_vec()), tile: near.then_some((grid, cell)) }
            })
            .collect(),
    }
}

#[test]
fn nothing_passes_through_a_solid_or_down_through_a_plank() {
    for_seeds(800, 300, &["held by a plank", "held by a solid"], |dice| {
        let (size, gait) = (generate::actor_size(dice), Gait::random(dice));
        let is_plank = gait.view == wallop::View::Side && dice.one_in(2);
        let walkable = libm::tan(f64::from(gait.max_slope.clamp(1.0, 89.0)).to_radians()) + 1e-12;
        let line = fence_line(dice, if is_plank { walkable } else { 8.0 });
        let turn = if is_plank { |point| point } else { generate::orientation(dice) };
        let role = if is_plank { Role::Plank } else { Role::Solid };
        let mut scene = generate::room(dice, size);
        scene.0.extend(Scene(fence(dice, role, &line)).mapped(turn).0);

        let sky = [line[line.len() - 1], line[0]].map(|end| end - p(0, dice.span * 2000));
        let beyond = Form::polygon([&line[..], &sky].concat()).mapped(turn);
        let line = Form::chain(line).mapped(turn);
        let is_in = |outline: &[P], it: Area| oracle::encloses(outline, it.min + it.max, 2);
        let is_above = |it: Area| is_in(&beyond.points, it) && !oracle::overlaps(&line, it);

        let mut stage = Stage::new(scene, gait, size);
        for step in stage.wander(dice, 40)? {
            let (from, end) = (step.from, Area::of(stage.play(step).bounds));
            let walls = &stage.scene.0[0].form.points;
            ensure!(is_in(walls, from) == is_in(walls, end), "to {end:?} by {step:?}{stage}");
            let is_held = !is_plank || (is_above(from) && !step.drop);
            let kept = is_above(from) == is_above(end);
            ensure!(kept || !is_held, "through {line:?} to {end:?} by {step:?}{stage}");
            let aims_through = is_held && is_above(from) != is_above(from.moved(step.by));
            saw("held by a plank", aims_through && is_plank);
            saw("held by a solid", aims_through && !is_plank);
        }
        Ok(())
    });
}
