//! Each actor's own down, and planks that face any way.

use wallop::{Direction, Role, Surface, View};

use crate::runner::{for_seeds, saw};
use crate::scene::{Area, Form, P, Piece, p};
use crate::symmetry::{compare_in, outcome};
use crate::trial::{Gait, Stage, Step};
use crate::yard::unit;

#[test]
fn a_room_that_is_turned_with_its_gravity_gives_the_turned_result() {
    for_seeds(600, 500, &["deflected", "on a floor"], |dice| {
        let turn = dice.pick::<fn(P) -> P>(&[
            |it| p(-it.y, it.x),
            |it| p(-it.x, -it.y),
            |it| p(it.y, -it.x),
        ]);
        let turned =
            |side| Direction::ALL.into_iter().find(|&it| unit(it) == turn(unit(side))).unwrap();
        let twin = |it: &Stage| {
            let gait =
                Gait { down: turned(it.gait.down), facing: it.gait.facing.map(turned), ..it.gait };
            Stage::new(
                it.scene.mapped(turn),
                gait,
                Area::sized(p(0, 0), it.size()).mapped(turn).size(),
            )
        };
        let (is_round, any) = (dice.one_in(3), dice.pick(&Direction::ALL));
        let facing = dice.pick(&[Direction::Up, any]);
        compare_in(
            Stage::random_with(dice, is_round, Some(facing)),
            dice,
            twin,
            |stage, twin, step| {
                let other = Step { from: step.from.mapped(turn), by: turn(step.by), ..step };
                let (here, there) = (stage.play(step), twin.play(other));
                let (end, touching, blocked) = outcome(&here);
                let expected = (
                    end.mapped(turn),
                    touching.iter().map(turned).collect(),
                    blocked.iter().map(turned).collect(),
                );
                let [ours, theirs] = [here, there].map(|it| {
                    [Surface::Floor, Surface::Wall, Surface::Ceiling]
                        .map(|kind| it.touching.surface(kind))
                });
                let lean = |moved: &wallop::Moved, right: Direction| {
                    moved.floor.map(|it| it.normal.dot(right.into()))
                };
                let has_same_floor =
                    lean(&here, Direction::Right) == lean(&there, turned(Direction::Right));
                ensure!(
                    outcome(&there) == expected && ours == theirs && has_same_floor,
                    "{here:?}\nturned: {there:?}"
                );
                saw("deflected", step.travel(&here) != step.by);
                saw("on a floor", here.touching.floor());
                Ok(())
            },
        )
    });
}

/// The plank is a line across the whole room, so that no move gets round its end.
#[test]
fn a_plank_is_a_solid_from_the_side_that_it_faces_and_nothing_from_behind() {
    let situations =
        ["stopped from the front", "passed from behind", "a wall", "a ceiling", "from the top"];
    for_seeds(900, 200, &situations, |dice| {
        let (facing, is_round) = (dice.pick(&Direction::ALL), dice.one_in(3));
        let mut stage = Stage::random_with(dice, is_round, Some(facing));
        stage.scene.0.retain(|it| it.role == Role::Solid);
        let (out, middle) = (unit(facing), dice.point());
        let lean =
            if stage.gait.max_slope < 45.0 { 0 } else { dice.pick(&[0, 0, 1, 4, 8]) * dice.sign() };
        let along = (p(out.y, out.x) * 8 + out * lean) * (dice.span * 8);
        let with = |role| {
            let mut scene = stage.scene.clone();
            scene.0.push(Piece::new(role, Form::chain(vec![middle - along, middle + along])));
            Stage::new(scene, stage.gait, stage.size())
        };
        let [mut plank, mut solid, mut open] = [Role::Plank, Role::Solid, Role::Trigger].map(with);
        let is_in_front = |at: Area| {
            along.cross(at.min + at.max - middle * 2).signum() == along.cross(out).signum()
        };
        for step in solid.wander(dice, 40)? {
            let step = Step { drop: false, ..step };
            let (found, free) = (plank.play(step), open.play(step));
            if is_in_front(step.from) {
                let expected = solid.play(step);
                ensure!(
                    outcome(&found) == outcome(&expected),
                    "{found:?}\nas a solid: {expected:?}\n{step:?}{plank}"
                );
                let is_stopped = saw("stopped from the front", found.bounds != free.bounds);
                saw("a wall", is_stopped && out.x != 0 && found.touching.wall());
                saw("a ceiling", is_stopped && out.y > 0 && found.touching.ceiling());
                saw("from the top", is_stopped && stage.gait.view == View::Top);
            } else if step.travel(&free) == step.by && is_clear_way(&mut open, step) {
                // One that surfaces on a plank may land on it.
                let lands =
                    step.by.y >= 0 && (facing == Direction::Up || (lean != 0 && out.x != 0));
                ensure!(
                    lands || found.bounds == free.bounds,
                    "{found:?}\nwith none: {free:?}\n{step:?}{plank}"
                );
                saw("passed from behind", is_in_front(Area::of(found.bounds)));
            }
        }
        Ok(())
    });
}

fn is_clear_way(stage: &mut Stage, step: Step) -> bool {
    stage.play_with_contacts(step);
    stage.contacts.is_empty()
}
