//! Which of the floors under an actor carries it.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::obstacle_cache::{Nearby, ObstacleSource};
use super::window::{Obstacle, Window};
use crate::geometry::View;
use crate::math::{Direction, Frame, Units};

/// A stretch of the actor's underside that rests on a floor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Support<K> {
    /// `None` for still ground, all of which counts as one floor.
    floor: Option<K>,
    obstacle: K,
    from: i64,
    to: i64,
}

/// An obstacle of the floor under most of the actor's width, unless that is still ground.
pub(super) fn widest_support<S: ObstacleSource>(
    nearby: &Nearby<S>,
    place: Units,
    floor_of: impl Fn(S::Key) -> Option<S::Key>,
    supports: &mut Vec<Support<S::Key>>,
) -> Option<S::Key> {
    let probe = nearby.probe(place);
    if nearby.view == View::Top || !probe.stands() {
        return None;
    }
    let under = || nearby.hits(place, Direction::Down.unit());
    let is_wedged = !under().any(|(_, interval)| probe.is_hit_on_floor(&interval));
    let floors = under().filter(|(_, interval)| is_wedged || probe.is_hit_on_floor(interval));
    supports.clear();
    supports.extend(floors.map(|(obstacle, _)| {
        let [from, to] = level_stretch(nearby, obstacle, place);
        let obstacle = nearby.key(obstacle);
        Support { floor: floor_of(obstacle), obstacle, from, to }
    }));
    let rank = |key| nearby.source.rank(key);
    supports.sort_unstable_by_key(|it| (it.floor.map(rank), it.from, rank(it.obstacle)));
    let floors = supports.chunk_by(|a, b| a.floor == b.floor);
    let widest = floors.min_by_key(|stretches| Reverse(joined_width(stretches)))?[0];
    widest.floor.and(Some(widest.obstacle))
}

/// The part of the actor's width that lies flat on `obstacle`. On a slope, and for a circle, that is none.
fn level_stretch(window: &Window, obstacle: &Obstacle, place: Units) -> [i64; 2] {
    if obstacle.bounds.min.y != place.y || !obstacle.is_flat() || window.radius > 0 {
        return [place.x; 2];
    }
    let [behind, ahead] = [Direction::Left, Direction::Right].map(|side| {
        let frame = Frame::new(side, Direction::Down);
        let column = frame.enter(place).x;
        let ground = window.convex(obstacle).ground(frame, column);
        if ground.normal.x == 0 { (ground.end - column).min(window.size.x) } else { 0 }
    });
    [place.x + window.size.x - behind, place.x + ahead]
}

/// How much `stretches` cover between them. They come in order of their left ends.
fn joined_width<K>(stretches: &[Support<K>]) -> i64 {
    let mut reached = i64::MIN;
    let uncounted = |stretch: &Support<K>| {
        let from = stretch.from.max(reached);
        reached = reached.max(stretch.to);
        (stretch.to - from).max(0)
    };
    stretches.iter().map(uncounted).sum()
}
