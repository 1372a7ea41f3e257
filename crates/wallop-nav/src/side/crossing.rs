//! How a follower gets across one of the game's links. It goes by the game's own world, where the
//! lifts and doors are.

use wallop::{Bounds, Groups, Input, Units, World};

use super::graph::Graph;
use super::link::{LinkId, Passage};
use super::probe::{Pose, Probe};
use super::steering::Gait;
use crate::aabb::{Aabb, to_units};

/// A link, and the places at its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Crossing {
    pub(crate) link: LinkId,
    pub(crate) from: Units,
    pub(crate) to: Units,
}

impl Crossing {
    /// `None` once it is across, or has been knocked off, or the link is gone.
    pub(crate) fn input(self, graph: &mut Graph, world: &World, pose: &Pose) -> Option<Input> {
        let (passage, probe) = (graph.links.get(&self.link)?.passage, &mut graph.builder.probe);
        probe.take_over(pose);
        let (Self { from, to, .. }, feet, width) = (self, pose.feet, probe.size.x);
        let is_at_end = (feet.x - to.x).abs() <= width / 4 && (feet.y - to.y).abs() < width;
        let is_between = (from.x.min(to.x) - width..=from.x.max(to.x) + width).contains(&feet.x);
        let x = match passage {
            _ if is_at_end && is_on_scenery(probe) => None,
            Passage::Lift(lift) => self.aim_on_lift(probe, world.bounds(lift).ok()?),
            Passage::Door => (is_between && pose.is_grounded()).then_some(to.x),
            Passage::Custom => (feet == from).then_some(from.x),
        }?;
        Some(probe.steer(Units::new(x, feet.y), Gait::Walk, f32::MAX))
    }

    /// The x to go to: where it waits, the middle of the lift, or the far end.
    fn aim_on_lift(self, probe: &Probe, lift: Bounds) -> Option<i64> {
        let deck = probe.agent.frame().enter(Aabb::from(lift));
        let middle = deck.feet().x;
        let (feet, width, step) =
            (probe.pose.feet, probe.size.x, to_units(probe.agent.actor.step).max(1));
        // Its box can span the gap between the deck and the floor at `end`.
        let is_beside = |end: Units| {
            (deck.min.y - end.y).abs() <= step
                && (deck.min.x - width / 4..=deck.max.x + width / 4).contains(&end.x)
        };
        let is_over_deck = (deck.min.x - width..deck.max.x + width).contains(&feet.x)
            && (-width..=step).contains(&(feet.y - deck.min.y));
        if is_over_deck && is_beside(self.to) {
            Some(self.to.x)
        } else if !is_on_scenery(probe) {
            is_over_deck.then_some(middle)
        } else if is_beside(self.from) {
            Some(middle)
        } else {
            ((feet.x - self.from.x).abs() <= width).then_some(self.from.x)
        }
    }
}

fn is_on_scenery(probe: &Probe) -> bool {
    probe.pose.floor != Groups::NONE
}
