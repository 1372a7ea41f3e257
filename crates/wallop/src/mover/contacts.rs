//! Listing what an actor touches, with the side and the normal of each.

use alloc::vec::Vec;

use super::ground_probe::GroundProbe;
use super::obstacle_cache::{Nearby, ObstacleSource};
use super::plan::PlannedContact;
use super::window::Window;
use crate::geometry::{Interval, View};
use crate::math::{Bounds, Direction, Units};

impl<K> PlannedContact<K> {
    pub(super) fn new(window: &Window, place: Units, key: K, normal: Units) -> Self {
        let (side, surface) = match (window.view, window.slope_limit.classify(normal)) {
            (View::Side, (side, surface)) => (side, Some(surface)),
            (View::Top, _) if normal.x.abs() > normal.y.abs() => {
                (Direction::horizontal(-normal.x), None)
            }
            (View::Top, _) => (Direction::vertical(-normal.y), None),
        };
        let bounds = Bounds::sized(place, window.size);
        Self { key, side, surface, normal: normal.normalized(), bounds }
    }
}

/// Appends what the actor touches on a side where it is known to touch something.
pub(super) fn add_touched<S: ObstacleSource>(
    nearby: &Nearby<S>,
    place: Units,
    side: Direction,
    list: &mut Vec<PlannedContact<S::Key>>,
) {
    let first = list.len();
    add_contacts(nearby, place, side, list, |contact| (contact.side == side).then_some(contact));
    if list.len() == first {
        // It is held between faces of another kind, which together act as one square face.
        let normal = -side.unit();
        let (surface, normal) = (Some(nearby.slope_limit.classify(normal).1), normal.normalized());
        add_contacts(nearby, place, side, list, |it| {
            Some(PlannedContact { side, surface, normal, ..it })
        });
    }
}

/// Appends what `keep` makes of the obstacles one unit `toward` a side, if `list` lacks it.
pub(super) fn add_contacts<S: ObstacleSource>(
    nearby: &Nearby<S>,
    place: Units,
    toward: Direction,
    list: &mut Vec<PlannedContact<S::Key>>,
    keep: impl Fn(PlannedContact<S::Key>) -> Option<PlannedContact<S::Key>>,
) {
    let first = list.len();
    for (obstacle, interval) in nearby.hits(place, toward.unit()) {
        let normal = contact_normal(nearby.probe(place), toward, &interval);
        let mut contact = PlannedContact::new(nearby, place, nearby.key(obstacle), normal);
        if nearby.view == View::Top {
            contact.side = toward;
        }
        let is_new = |new: &PlannedContact<_>| {
            list.iter().rev().all(|it| it.key != new.key || it.side != new.side)
        };
        if let Some(contact) = keep(contact).filter(is_new) {
            list.push(contact);
        }
    }
    list[first..].sort_unstable_by_key(|contact| (nearby.source.rank(contact.key), contact.side));
}

fn contact_normal(probe: GroundProbe, toward: Direction, interval: &Interval) -> Units {
    // At a corner it is the face that the actor would slide along: the one that opposes it less.
    let opposition = |normal: Units| -normal.dot(toward.unit()) as f64 / normal.length();
    let [a, b] = interval.faces;
    let normal = if opposition(a) <= opposition(b) { a } else { b };
    let holds_it_up = probe.window.view == View::Side
        && toward == Direction::Down
        && !probe.window.slope_limit.is_gentle(normal)
        && probe.stands()
        && (interval.is_at_corner() || probe.slip().is_none());
    probe.as_depicted(if holds_it_up { probe.floor_normal() } else { normal })
}

/// What is most in the way of a move from `place`: ahead, or else on any side.
pub(super) fn most_in_the_way<S: ObstacleSource>(
    nearby: &Nearby<S>,
    place: Units,
    by: Units,
) -> Option<S::Key> {
    let hits_toward = |side: Direction| nearby.hits(place, side.unit()).map(move |hit| (side, hit));
    let least = Direction::ALL.into_iter().flat_map(hits_toward).min_by_key(
        |(side, (obstacle, interval))| {
            // A floor that only bends a sideways push is not what stops it.
            let is_underfoot = by.y <= 0
                && interval.faces.iter().any(|&normal| nearby.slope_limit.is_floor(normal));
            (is_underfoot, -side.unit().dot(by), nearby.rank(obstacle))
        },
    );
    least.map(|(_, (obstacle, _))| nearby.key(obstacle))
}
