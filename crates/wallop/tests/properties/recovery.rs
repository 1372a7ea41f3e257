//! Starting inside a solid, and changing size.

use wallop::Role;

use crate::oracle;
use crate::runner::{for_seeds, saw};
use crate::scene::{Area, p};
use crate::trial::{Stage, Step, for_moves};

#[test]
fn a_rescue_takes_the_shortest_way_out() {
    for_seeds(700, 200, &["freed", "stuck"], |dice| {
        let mut stage = Stage::random(dice);
        for _ in 0..10 {
            let step = Step::plain(stage.any_place(dice), dice.motion());
            stage.check(step, |stage, step| {
                let allowed = oracle::rescued(&stage.scene, step.from, stage.gait.rescue);
                let moved = stage.play(step);
                saw("freed", allowed.len() == 1 && allowed[0].is_some_and(|it| it != step.from));
                saw("stuck", allowed == [None]);
                let is_outcome = |&freed: &Option<Area>| match freed {
                    Some(from) => moved == stage.play(Step { from, ..step }),
                    None => moved.stuck && Area::of(moved.bounds) == step.from,
                };
                ensure!(allowed.iter().any(is_outcome), "{allowed:?}, but {moved:?}");
                Ok(())
            })?;
        }
        Ok(())
    });
}

#[test]
fn a_resize_keeps_the_feet_or_else_the_head() {
    for_moves(400, 50, &["by the head", "plank", "refused"], |stage, Step { from, by, .. }| {
        let old = from.size();
        let size = p(1 + by.x.abs() % (old.x * 2), 1 + by.y.abs() % (old.y * 3));
        let x = from.min.x + (old.x - size.x + 1).div_euclid(2);
        let by_feet = Area::sized(p(x, from.max.y - size.y), size);
        let by_head = Area::sized(p(x, from.min.y), size);

        // The feet go through a plank if it is below them before, and above them after. The rules
        // leave open a plank that only the new width reaches, and one that the body is already in.
        let planks = || stage.scene.forms(Role::Plank).filter(|_| stage.is_side_view());
        let tops = || planks().flat_map(|form| oracle::plank_tops(form, stage.gait.max_slope));
        let crosses = |top, area| oracle::crosses(top, area, p(0, 0));
        let fits = |place: Area| {
            let min = p(place.min.x.max(from.min.x), from.min.y);
            let legs = Area { min, max: p(place.max.x.min(from.max.x), place.max.y) };
            let was_in = |form| oracle::overlaps(form, from.padded(0));
            let may_hold = || planks().any(|form| oracle::overlaps(form, place));
            let goes_through = place.max.y > from.max.y
                && !planks().any(was_in)
                && tops().any(|top| crosses(top, legs));
            if oracle::is_inside_solid(&stage.scene, place) || saw("plank", goes_through) {
                Some(false)
            } else {
                let feet_stay = place.max.y <= from.max.y && size.x <= old.x;
                (feet_stay || !may_hold()).then_some(true)
            }
        };
        let allowed = match (fits(by_feet), fits(by_head)) {
            (Some(true), _) => vec![Some(by_feet)],
            (feet, head) => [(feet, Some(by_feet)), (head, Some(by_head))]
                .into_iter()
                .filter(|(fits, _)| *fits != Some(false))
                .map(|(_, place)| place)
                .chain((head != Some(true)).then_some(None))
                .collect(),
        };

        stage.place(from);
        let mut world = stage.world.clone();
        let resized = world.resize(stage.actor, size.units()).unwrap();
        let end = Area::of(world.bounds(stage.actor).unwrap());
        ensure!(resized || end == from, "refused, but now {end:?}");
        ensure!(allowed.contains(&resized.then_some(end)), "{end:?} is not among {allowed:?}");
        saw("refused", !resized);
        saw("by the head", resized && end != by_feet);
        Ok(())
    });
}
