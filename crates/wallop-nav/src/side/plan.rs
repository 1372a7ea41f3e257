//! What a follower does next: the first leg of a route, and the rehearsal of a stunt.

use wallop::{Checksum, Units};

use super::builder::gait_to;
use super::graph::Graph;
use super::link::LinkId;
use super::places::{PlaceId, Posture, Way};
use super::probe::Pose;
use super::repertoire::longest_flight;
use super::steering::Gait;
use super::stunt::Stunt;
use crate::aabb::Aabb;

/// A stretch of steering, and what comes at its end. It names places by where they are, so it
/// outlives any change to the graph.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Leg {
    pub(crate) to: Units,
    pub(crate) gait: Gait,
    /// The weakest on the way.
    pub(crate) brake: f32,
    pub(crate) then: Then,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Then {
    /// It is at its goal.
    Stay,
    /// It is as near to its goal as it can get.
    GiveUp,
    /// It turns, or changes its gait.
    Plan,
    Stunt {
        stunt: Stunt,
        to: Units,
    },
    Link {
        link: LinkId,
        to: Units,
    },
}

impl Checksum for Leg {
    fn checksum(&self) -> u64 {
        let then = match &self.then {
            Then::Stay => 0,
            Then::GiveUp => 1,
            Then::Plan => 2,
            Then::Stunt { stunt, to } => (stunt, to).checksum(),
            Then::Link { link, to } => (link, to).checksum(),
        };
        (self.to, self.gait as u8, self.brake, then).checksum()
    }
}

impl Graph {
    /// The first leg from one place to another, by no edge whose ends are among `shunned`.
    pub(crate) fn first_leg(&mut self, [from, goal]: [PlaceId; 2], shunned: &[[Units; 2]]) -> Leg {
        let places = &self.builder.places;
        let ids = |[from, to]: &[Units; 2]| {
            [from, to].map(|&it| places.within(Aabb::point(it)).collect::<alloc::vec::Vec<_>>())
        };
        let shunned: alloc::vec::Vec<_> = shunned.iter().map(ids).collect();
        let is_open = |a, b| !shunned.iter().any(|it| it[0].contains(&a) && it[1].contains(&b));
        let end = self.find([from, goal], is_open);

        let (mut at, mut gait, mut heading) = (from, None, None);
        let mut brake = self.builder.probe.grip(self.builder.places[from].floor).brake();
        let mut then = if end == goal { Then::Stay } else { Then::GiveUp };
        for index in 0..self.search.hops.len() {
            let (edge, places) = (self.edge(self.search.hops[index]), &self.builder.places);
            let (to, floor) = (places[edge.to].feet, places[edge.to].floor);
            then = match &edge.way {
                Way::Stunt(stunt) => Then::Stunt { stunt: stunt.clone(), to },
                Way::Link(link) => Then::Link { link: LinkId(*link), to },
                &Way::Steer(next) => {
                    let way = to - places[at].feet;
                    let rise = if next == Gait::Climb { way.y.signum() } else { 0 };
                    let turn = (way.x.signum(), rise);
                    if *gait.get_or_insert(next) == next && *heading.get_or_insert(turn) == turn {
                        at = edge.to;
                        brake = libm::fminf(brake, self.builder.probe.grip(floor).brake());
                        continue;
                    }
                    Then::Plan
                }
            };
            break;
        }
        let place = &self.builder.places[at];
        Leg { to: place.feet, gait: gait.unwrap_or(gait_to(place.posture)), brake, then }
    }

    /// The x nearest to `x` that is on the floor of `place`, between the places beside it.
    pub(crate) fn nearest_on_floor(&self, place: PlaceId, x: i64) -> i64 {
        let places = &self.builder.places;
        let own = places[place].feet.x;
        let is_upright = |&id: &PlaceId| places[id].posture == Posture::Standing;
        let beside =
            places.beside(place, x - own).filter(|_| is_upright(&place)).filter(is_upright);
        let other = beside.map_or(own, |id| places[id].feet.x);
        x.clamp(own.min(other), own.max(other))
    }

    /// Plays `stunt` from `pose` until it has a footing or `is_over`, and returns the ticks that
    /// this took. `None` if it dies or never comes down. The probe is left where it ended.
    pub(crate) fn rehearse(
        &mut self,
        pose: &Pose,
        stunt: &Stunt,
        mut is_over: impl FnMut(&Pose) -> bool,
    ) -> Option<u32> {
        let (probe, timed) = (&mut self.builder.probe, stunt.timed_ticks());
        probe.put(pose);
        for tick in 0..timed + longest_flight(probe) {
            let before = probe.pose;
            if !probe.tick(stunt.keys(tick).input())
                || (tick > timed && probe.pose.is_stalled(&before))
            {
                return None;
            } else if is_over(&probe.pose) || (tick >= timed && probe.pose.has_footing()) {
                return Some(tick + 1);
            }
        }
        None
    }

    /// The place at which the probe would come to rest, if that is one that is known.
    pub(crate) fn resting_place(&mut self) -> Option<PlaceId> {
        self.builder.probe.brake().then(|| self.builder.known_place()).flatten()
    }

    /// Whether the probe, which has just landed, can get to the place at `to`. If no edge leads
    /// there, it comes with the leg that does.
    pub(crate) fn ends_by(&mut self, to: Units) -> Option<Option<Leg>> {
        // The next plan is made from where it lands, and not from where it would stop.
        let (landed, builder) = (self.builder.probe.pose, &mut self.builder);
        let pose = builder.probe.brake().then_some(builder.probe.pose)?;
        let way = pose.feet - to;
        if way.x.abs().max(way.y.abs()) > 2 * builder.places.spacing {
            return None;
        }
        let is_like =
            |&id: &PlaceId| (builder.places[id].posture == Posture::Climbing) == pose.is_climbing();
        let place = builder.places.within(Aabb::point(to)).find(is_like)?;
        builder.probe.put(&landed);
        let (end, gait) = (builder.known_place(), gait_to(builder.places[place].posture));
        if end.is_some_and(|end| builder.places.are_joined(end, place, &mut { Aabb::EMPTY })) {
            return Some(None);
        }
        builder.probe.put(&pose);
        let leg = Leg { to, gait, brake: f32::MAX, then: Then::Plan };
        builder.probe.can_steer_to(to, gait).then_some(Some(leg))
    }
}
