//! Staying on the floor: slopes, ground snapping and ledges.
//!
//! In a walker's frame only x is ever mirrored, so rows are the world's.

use super::collide_and_slide::Slider;
use super::obstacle_cache::ObstacleSource;
use super::slide::Stride;
use super::step_up_and_down::{foot_of_step, one_way_a_step_up, top_of_step};
use crate::math::{Direction, Frame, Units};

/// How a walk ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Walked {
    /// The move is spent, or its way is blocked.
    ToTheEnd,
    /// The floor ended on the way.
    OffAnEdge,
    /// There was no floor to go along.
    Nowhere,
}

impl<S: ObstacleSource> Slider<'_, S> {
    /// Walks what is left of the move's horizontal part. The downward part is dropped.
    #[inline]
    pub(super) fn walk(&mut self) -> Walked {
        let frame = Frame::new(Direction::horizontal(self.rest.x), Direction::Down);
        let (start, nearby) = (self.at, self.cache.around(self.at));
        let stands = nearby.probe(start).stands();
        if !stands && (self.rest.x == 0 || !nearby.probe(start).has_floor_ahead(frame)) {
            let steps_up = self.is_carried
                && self.rest.x != 0
                && matches!(Stride::ahead(&nearby, frame, start), Stride::Wall);
            if !(steps_up && self.step_up(frame)) {
                return Walked::Nowhere;
            }
        }
        self.list_contacts(Direction::Down);
        let start = self.at;
        let goal = self.short_of_ledge(frame, frame.enter(start + self.rest).x);
        let reached_the_end = self.walk_to(frame, goal);
        // A floor that begins at a bare corner holds up only an actor that gets onto it.
        if self.at == start && !(reached_the_end && stands) {
            return Walked::Nowhere;
        }
        self.blocked.insert_if(Direction::Down, self.whole.y > 0);
        self.spend(frame, frame.enter(self.at - start).x);
        if reached_the_end { Walked::ToTheEnd } else { Walked::OffAnEdge }
    }

    /// The column `goal`, or an earlier one if the move is to stop at ledges and there is one.
    #[inline]
    fn short_of_ledge(&mut self, frame: Frame, goal: i64) -> i64 {
        let Some(margin) = self.ledge_margin.filter(|_| self.rest.x != 0) else { return goal };
        let drop = self.dry_run(|slider| {
            (!slider.walk_to(frame, goal + margin)).then(|| frame.enter(slider.at).x)
        });
        let last = drop.map_or(goal, |drop| drop - margin);
        self.at_ledge = last < goal;
        self.blocked.insert_if(frame.ahead, self.at_ledge);
        last.min(goal)
    }

    /// Returns false if the floor ends before the column `goal`.
    #[inline]
    fn walk_to(&mut self, frame: Frame, goal: i64) -> bool {
        let limit = self.cache.def.slope_limit;
        while frame.enter(self.at).x < goal {
            let nearby = self.cache.around(self.at);
            let keeps_footing = match Stride::ahead(&nearby, frame, self.at) {
                Stride::Along(step) => {
                    let columns = goal - frame.enter(step.to).x;
                    let to =
                        step.advance(&nearby, frame, columns, |normal| limit.is_gentle(normal));
                    self.list_contacts_at(step.to, Direction::Down);
                    self.move_to(to);
                    let is_mid_face = frame.enter(to).x < step.face.ground.end
                        && step.to.y == step.face.ground.far.free;
                    is_mid_face
                        || self.cache.around(to).probe(to).stands()
                        || self.cross_edge(frame)
                }
                Stride::Edge => self.cross_edge(frame),
                Stride::Wall if self.step_up(frame) => true,
                Stride::Wall => return self.halt(frame, &[frame.ahead]),
                Stride::Squeezed => return self.halt(frame, &[frame.ahead, Direction::Up]),
            };
            if !keeps_footing {
                return false;
            }
            self.list_contacts(Direction::Down);
        }
        true
    }

    fn halt(&mut self, frame: Frame, causes: &[Direction]) -> bool {
        self.blocked.insert_if(frame.ahead, true);
        causes.iter().for_each(|&cause| self.list_contacts(cause));
        true
    }

    pub(super) fn step_up(&mut self, frame: Frame) -> bool {
        let top = top_of_step(&mut self.cache, frame, self.at);
        self.move_to_found(top)
    }

    /// Finds footing where the floor ends: a step down, the far side of a hole of just the actor's
    /// width, or a one-way platform a step up.
    fn cross_edge(&mut self, frame: Frame) -> bool {
        let (cache, at) = (&mut self.cache, self.at);
        let footing = foot_of_step(cache, frame, at)
            .or_else(|| cache.around(at).probe(at).has_floor_ahead(frame).then_some(at))
            .or_else(|| one_way_a_step_up(cache, frame, at));
        self.move_to_found(footing)
    }

    /// Goes where a search has led, or else brings the window back from it.
    fn move_to_found(&mut self, found: Option<Units>) -> bool {
        match found {
            Some(place) => self.move_to(place),
            None => _ = self.cache.around(self.at),
        }
        found.is_some()
    }
}
