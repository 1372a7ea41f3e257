//! What holds of a box holds of a circle.

use wallop::{Direction, Groups, Role, View};

use crate::dice::Dice;
use crate::oracle;
use crate::runner::{Verdict, for_seeds, saw};
use crate::scene::{Area, Form, Grid, P, Piece, Scene, p};
use crate::symmetry::outcome;
use crate::trial::{Gait, Stage, Step};
use crate::yard::unit;

fn for_rolls(seeds: u64, situations: &[&str], property: impl Fn(&mut Stage, Step) -> Verdict) {
    for_seeds(seeds, 200, situations, |dice| {
        let mut stage = Stage::random_with(dice, true, None);
        stage.wander(dice, 40)?.into_iter().try_for_each(|step| stage.check(step, &property))
    });
}

fn center(at: Area) -> P {
    at.min + p(1, 1) * (at.size().x / 2)
}

#[test]
fn a_circle_ends_in_no_solid_passes_through_none_and_queries_agree() {
    for_rolls(500, &["deflected", "kept in the room", "touches"], |stage, step| {
        let moved = stage.play(step);
        let (end, shape) = (Area::of(moved.bounds), stage.world.shape(stage.actor).unwrap());
        ensure!(
            stage.world.overlaps(&shape, Groups::SOLID) == Ok(false),
            "a query finds it inside, at {end:?}"
        );
        saw("deflected", step.travel(&moved) != step.by);
        let is_closed = |it: &&Form| it.points.len() == 5 && it.points[0] == it.points[4];
        for room in stage.scene.forms(Role::Solid).filter(is_closed) {
            let [was_in, is_in] =
                [step.from, end].map(|it| oracle::encloses(&room.points[..4], center(it), 1));
            ensure!(was_in == is_in, "it went through the walls, to {end:?}");
            saw("kept in the room", was_in);
        }
        for (side, by) in Direction::ALL.into_iter().map(|it| (it, unit(it))) {
            let is_blocked = stage.is_inside_solid(end.moved(by));
            let (is_told, has_planks) =
                (moved.touching.sides().contains(side), stage.scene.forms(Role::Plank).count() > 0);
            let is_right = if stage.is_side_view() {
                !is_told || is_blocked || has_planks
            } else {
                is_told == is_blocked
            };
            ensure!(is_right, "{moved:?} is wrong about {side:?}");
            saw("touches", is_told);
        }
        Ok(())
    });
}

#[test]
fn a_circle_with_a_clear_way_arrives_and_one_that_falls_short_says_why() {
    for_rolls(400, &["clear", "stopped in a fall"], |stage, step| {
        let (moved, radius) = (stage.play(step), step.from.size().x / 2);
        let ends = [center(step.from), center(step.from) + step.by];
        let is_in_the_way = |it: &Piece| {
            it.form.edges().any(|[a, b]| {
                let reach = radius + 2 + it.form.radius().unwrap_or(0);
                let crosses = (b - a).cross(ends[0] - a).signum()
                    != (b - a).cross(ends[1] - a).signum()
                    && step.by.cross(a - ends[0]).signum() != step.by.cross(b - ends[0]).signum();
                let spine = Form::capsule(ends[0], ends[1], 0);
                crosses
                    || ends
                        .iter()
                        .any(|&at| oracle::circle_overlaps(&Form::capsule(a, b, 0), at, reach))
                    || [a, b].iter().any(|&at| oracle::circle_overlaps(&spine, at, reach))
            })
        };
        if saw("clear", !stage.scene.0.iter().any(is_in_the_way)) {
            ensure!(step.travel(&moved) == step.by && moved.blocked.is_empty(), "{moved:?}");
        }
        let falls = stage.is_side_view() && step.by.x == 0 && step.by.y > 0 && !step.drop;
        if saw("stopped in a fall", falls && step.travel(&moved).y < step.by.y) {
            ensure!(moved.touching.floor() && moved.blocked.down(), "{moved:?}");
        }
        Ok(())
    });
}

fn ball(dice: &mut Dice, scene: Scene, view: View, radius: i64) -> Stage {
    Stage::new(
        scene,
        Gait { view, is_round: true, max_slope: 45.0, ..Gait::random(dice) },
        p(2, 2) * radius,
    )
}

#[test]
fn a_circle_slides_through_any_gap_that_is_wider_than_it() {
    for_seeds(400, 300, &["brushed a side"], |dice| {
        let (radius, along) =
            (dice.between(300, 3000), p(dice.between(-9000, 9000), dice.between(3000, 9000)));
        let length = libm::sqrt(along.dot(along) as f64);
        let half = |part: i64| ((radius + 3) as f64 * part as f64 / length).round() as i64;
        let aside = p(half(-along.y), half(along.x));
        let sides = [aside, aside * -1].map(|it| Piece::solid(Form::chain(vec![it, it + along])));
        let mut stage = ball(dice, Scene(sides.into()), View::Top, radius);
        let mut at = Area::sized(
            along * -1 - p(radius, radius) + p(dice.between(-radius, radius) / 3, 0),
            stage.size(),
        );
        let by = p(along.x / 16, along.y / 16);
        for _ in 0..80 {
            let moved = stage.play(Step::plain(at, by));
            saw("brushed a side", !moved.blocked.is_empty());
            at = Area::of(moved.bounds);
        }
        ensure!((center(at) - along).dot(along) > 0, "it is stuck at {at:?}{stage}");
        Ok(())
    });
}

#[test]
fn tiles_that_lie_flush_are_one_floor_to_a_circle() {
    for_seeds(300, 300, &["crossed a seam"], |dice| {
        let (side, rise, role) = (
            dice.between(300, 5000),
            dice.between(0, 1),
            dice.pick(&[Role::Solid, Role::Solid, Role::Plank]),
        );
        let grid = Grid { origin: p(0, 0), cell: p(side, side) };
        let top = Form::polygon(if rise == 0 {
            Area::sized(p(0, 0), grid.cell).corners().into()
        } else {
            vec![p(0, side), p(side, 0), p(side, side)]
        });
        let tiles = (-40..40)
            .map(|column| Piece::in_cell(role, &top, grid, p(column, -rise * (column + 1))));
        let line = Form::chain([-40, 40].map(|it| p(it * side, -rise * it * side)).into());
        let radius = dice.between(100, 2000);
        let mut whole = ball(dice, Scene(vec![Piece::new(role, line)]), View::Side, radius);
        let mut tiled = Stage::new(Scene(tiles.collect()), whole.gait, whole.size());
        let mut from = Area::sized(p(0, -6 * radius), whole.size());
        for _ in 0..30 {
            let by = p(dice.between(-side, side), dice.pick(&[0, 100, 9000, 9000, -500]));
            let (expected, found) =
                (whole.play(Step::plain(from, by)), tiled.play(Step::plain(from, by)));
            ensure!(
                outcome(&found) == outcome(&expected),
                "{found:?}\nwhole: {expected:?}\nfrom {from:?} by {by:?}{whole}"
            );
            let end = Area::of(found.bounds);
            saw(
                "crossed a seam",
                found.touching.floor() && center(from).x / side != center(end).x / side,
            );
            from = end;
        }
        Ok(())
    });
}
