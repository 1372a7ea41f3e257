//! Which of the floors under an actor carries it.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::terrain::{Obstacle, Terrain};
use crate::math::Frame;
use crate::world::{Rank, Source};
use crate::{BodyId, Direction, Error, Role, Units, View, World};

/// A stretch of the actor's underside that rests on a floor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Support {
    /// `None` for still ground, all of which counts as one floor.
    floor: Option<(Rank, Source)>,
    from: i64,
    to: i64,
}

impl World {
    /// The actor on which most of `actor`'s width rests, if it rests less on anything else.
    pub(crate) fn mount_of(&mut self, actor: BodyId) -> Result<Option<BodyId>, Error> {
        let scene = &self.scene;
        let is_actor =
            |source| matches!(source, Source::Body(slot) if scene.bodies[slot].role == Role::Actor);
        let mut terrain = Terrain::new(scene, actor, &mut self.motion.gathered)?;
        Ok(terrain
            .carrier(&mut self.motion.supports, is_actor)
            .and_then(|source| scene.collider(source).body()))
    }
}

impl Terrain<'_> {
    /// Of the floors that `move`, the one under most of the actor. Still ground wins a tie, and
    /// then the lower key.
    pub(super) fn carrier(
        &mut self,
        supports: &mut Vec<Support>,
        moves: impl Fn(Source) -> bool,
    ) -> Option<Source> {
        let place = self.start.min;
        self.cover(place);
        if self.gait.view == View::Top || !self.stands(place) {
            return None;
        }
        let under = || self.meetings(place, Direction::Down.unit());
        let is_wedged = !under().any(|(_, span)| self.is_met_on_floor(&span));
        supports.clear();
        supports.extend(under().filter(|(_, span)| is_wedged || self.is_met_on_floor(span)).map(
            |(obstacle, _)| {
                let (source, [from, to]) = (obstacle.source, self.level_stretch(obstacle, place));
                Support {
                    floor: moves(source).then(|| (self.scene.rank(source), source)),
                    from,
                    to,
                }
            },
        ));
        let rank = |support: &Support| support.floor.map(|floor| floor.0);
        supports.sort_unstable_by_key(|support| (rank(support), support.from));
        let floors = supports.chunk_by(|a, b| rank(a) == rank(b));
        floors.min_by_key(|stretches| Reverse(joined_width(stretches)))?[0]
            .floor
            .map(|floor| floor.1)
    }

    /// The part of the actor's width that lies flat on `obstacle`. On a slope that is none.
    fn level_stretch(&self, obstacle: &Obstacle, place: Units) -> [i64; 2] {
        if obstacle.bounds.min.y != place.y || !obstacle.is_flat() {
            return [place.x; 2];
        }
        let [behind, ahead] = [Direction::Left, Direction::Right].map(|side| {
            let frame = Frame::new(side, Direction::Down);
            let column = frame.enter(place).x;
            let ground = self.convex(obstacle).ground(frame, column);
            if ground.normal.x == 0 { (ground.end - column).min(self.size.x) } else { 0 }
        });
        [place.x + self.size.x - behind, place.x + ahead]
    }
}

/// How much `stretches` cover between them. They come in order of their left ends.
fn joined_width(stretches: &[Support]) -> i64 {
    let mut reached = i64::MIN;
    let uncounted = |stretch: &Support| {
        let from = stretch.from.max(reached);
        reached = reached.max(stretch.to);
        (stretch.to - from).max(0)
    };
    stretches.iter().map(uncounted).sum()
}
