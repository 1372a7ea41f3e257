//! No creep and no jitter.

use wallop::View;

use crate::runner::{for_seeds, saw};
use crate::scene::{Area, Form, Piece, Scene, p};
use crate::trial::{Gait, Stage, Step, for_moves};
use crate::{generate, oracle};

#[test]
fn an_actor_at_rest_stays_there() {
    for_moves(400, 500, &["standing"], |stage, step| {
        let still = stage.play(Step::plain(step.from, p(0, 0)));
        ensure!(Area::of(still.bounds) == step.from, "moved by itself: {still:?}");
        if saw("standing", still.touching.floor()) {
            let fallen = stage.play(Step::plain(step.from, p(0, step.by.y.abs().max(1))));
            ensure!(fallen.bounds == still.bounds, "crept under gravity: {fallen:?}");
            ensure!(fallen.floor == still.floor, "{still:?} became {fallen:?}");
        }
        Ok(())
    });
}

#[test]
fn a_steady_push_never_jitters() {
    for_moves(400, 500, &["settled"], |stage, step| {
        let mut path = vec![step.from];
        for _ in 0..12 {
            let from = path[path.len() - 1];
            let end = Area::of(stage.play(Step::plain(from, step.by)).bounds);
            if saw("settled", end == from) {
                break;
            }
            // Up a ramp, off its end and down a chute to its foot again is a fair way round.
            let lap = path.iter().skip_while(|&&place| place != end);
            let lap: Vec<_> = lap.map(|place| place.min).collect();
            let is_round_trip = || Area::around(&lap).size().y > step.from.size().y;
            ensure!(lap.is_empty() || is_round_trip(), "goes round and round {lap:?}");
            path.push(end);
        }
        Ok(())
    });
}

#[test]
fn in_top_view_a_slide_neither_gains_speed_nor_turns_back() {
    for_moves(600, 500, &["slid"], |stage, step| {
        if !stage.is_side_view() {
            let travel = step.travel(&stage.play(step));
            let [asked, gone] = [step.by, travel].map(|it| (it.dot(it) as f64).sqrt());
            saw("slid", travel != step.by && gone > 0.0);
            // A curve is projected onto afresh only every three degrees, which is 5% at most.
            let has_curves = stage.scene.0.iter().any(|piece| piece.form.radius().is_some());
            let most = if has_curves { asked * 1.05 } else { asked };
            ensure!(gone <= most + 3.0, "gained speed: {travel:?}");
            ensure!(travel.dot(step.by) as f64 >= -1.5 * asked, "turned back: {travel:?}");
        }
        Ok(())
    });
}

#[test]
fn pressed_into_a_corner_an_actor_settles_at_once() {
    for_seeds(6000, 500, &["cornered"], |dice| {
        let (size, gait) = (generate::actor_size(dice), Gait::random(dice));
        let mut arm = |side: i64| p(side * dice.length(dice.span), -dice.length(dice.span)) * 40;
        let arms = [arm(-1), p(0, 0), arm(1)];
        let by = dice.motion();
        // In top view it is held if it presses into both arms. In side view only a fall is sure to.
        let (by, turn) = match gait.view {
            View::Top => (by, generate::orientation(dice)),
            _ => (p(0, by.y.abs()), (|point| point) as fn(_) -> _),
        };
        let corner = Form::chain(arms.to_vec()).mapped(turn);
        let start = Area::sized(p(-size.x / 2, -size.y), size).moved(p(0, -dice.span)).mapped(turn);
        let is_held = by.dot(arms[0]) < 0 && by.dot(arms[2]) < 0;
        let is_within = |at| arms[0].cross(at) > 0 && arms[2].cross(at) < 0;
        if !is_held || !is_within(p(0, -dice.span)) || oracle::overlaps(&corner, start) {
            return Ok(());
        }
        let mut stage = Stage::new(Scene(vec![Piece::solid(corner)]), gait, start.size());
        let shove = turn(by) * (dice.span * 400 / (by.x.abs() + by.y.abs()));
        let rest = Area::of(stage.play(Step::plain(start, shove)).bounds);
        let rest = Area::of(stage.play(Step::plain(rest, shove)).bounds);
        let moved = stage.play(Step::plain(rest, turn(by)));
        let is_cornered = stage.is_side_view() || moved.touching.sides().iter().count() > 2;
        if saw("cornered", is_cornered) {
            let by = turn(by);
            ensure!(Area::of(moved.bounds) == rest, "{rest:?} by {by:?} to {moved:?}{stage}");
        }
        Ok(())
    });
}
