//! The run that a verdict of `Reached` rests on: a follower's, from the start with no break.

use alloc::vec;
use alloc::vec::Vec;

use wallop::{Bounds, Input, Units};

use super::puzzle::Puzzle;
use crate::aabb::Aabb;
use crate::side::{COST_PER_TICK, Follower, PlaceId, Pose, Stunt};

#[derive(Debug, Default)]
pub(super) struct Playthrough {
    pub(super) inputs: Vec<Input>,
    /// The character's box at the start, and after each input.
    pub(super) trail: Vec<Bounds>,
}

/// Follows the graph from one place to the other, and there performs `stunt`. `None` unless the
/// character meets the goal alive.
pub(super) fn play(
    puzzle: &mut Puzzle,
    [from, exit]: [PlaceId; 2],
    stunt: Option<&Stunt>,
) -> Option<Playthrough> {
    let Puzzle { graph, start, goal, .. } = puzzle;
    if graph.find([from, exit], |_, _| true) != exit {
        return None;
    }
    // It has a probe of its own, which is put at the start and nowhere else.
    let (mut hero, mut follower) = (graph.builder.probe.clone(), Follower::new());
    hero.put(start);
    let (width, exit_at) = (hero.size.x, graph.builder.places[exit].feet);
    let body = |pose: &Pose| Aabb::standing(pose.feet, Units::new(width, pose.height));
    let is_in_goal = |pose: &Pose| goal.iter().any(|it| it.is_met_by(&body(pose)));

    // A follower that takes this long has lost its way.
    let planned =
        graph.search.hops.iter().map(|&hop| (graph.edge(hop).cost / COST_PER_TICK) as usize + 1);
    let limit = 8 * planned.sum::<usize>() + hero.agent.ticks(20.0) as usize;
    let mut run = Playthrough { inputs: Vec::new(), trail: vec![hero.on_screen(body(start))] };
    let mut finish: Vec<Input> = Vec::new();
    while !is_in_goal(&hero.pose) {
        let pose = hero.pose;
        if let Some(stunt) = stunt.filter(|_| finish.is_empty() && pose.feet == exit_at)
            && let Some(ticks) = graph.rehearse(&pose, stunt, is_in_goal)
            && is_in_goal(&graph.builder.probe.pose)
        {
            finish.extend((0..ticks).rev().map(|tick| stunt.keys(tick).input()));
        }
        let input =
            finish.pop().unwrap_or_else(|| follower.head_for(graph, &pose, Some(exit), exit_at.x));
        if !hero.tick(input) || (run.inputs.len() > limit && finish.is_empty()) {
            return None;
        }
        run.inputs.push(hero.agent.frame().leave(input));
        run.trail.push(hero.on_screen(body(&hero.pose)));
    }
    Some(run)
}
