//! Staying on the floor: slopes, steps and edges.
//!
//! In a walker's frame only x is ever mirrored, so rows are the world's.

use super::mover::Mover;
use super::slide::Step;
use super::strip::{Face, Strip};
use super::terrain::{STRETCH, Terrain};
use crate::math::Frame;
use crate::{Bounds, Direction, Units};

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

/// What one unit of walking comes to.
enum Stride {
    Along(Step),
    Wall,
    Squeezed,
    Edge,
}

impl Mover<'_> {
    /// Walks what is left of the move's horizontal part. The downward part is dropped.
    #[inline]
    pub(super) fn walk(&mut self) -> Walked {
        let frame = Frame::new(Direction::horizontal(self.rest.x), Direction::Down);
        let stands = self.terrain.stands(self.at);
        if !stands && (self.rest.x == 0 || !self.terrain.has_floor_ahead(frame, self.at)) {
            let steps_up = self.is_carried
                && self.rest.x != 0
                && matches!(self.terrain.stride(frame, self.at), Stride::Wall);
            if !(steps_up && self.step_up(frame)) {
                return Walked::Nowhere;
            }
        }
        self.note(Direction::Down);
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
        let drop = self.rehearse(|mover| {
            (!mover.walk_to(frame, goal + margin)).then(|| frame.enter(mover.at).x)
        });
        let last = drop.map_or(goal, |drop| drop - margin);
        self.at_ledge = last < goal;
        self.blocked.insert_if(frame.ahead, self.at_ledge);
        last.min(goal)
    }

    /// Returns false if the floor ends before the column `goal`.
    #[inline]
    fn walk_to(&mut self, frame: Frame, goal: i64) -> bool {
        let limit = self.terrain.gait.slope_limit;
        while frame.enter(self.at).x < goal {
            let keeps_footing = match self.terrain.stride(frame, self.at) {
                Stride::Along(step) => {
                    let columns = goal - frame.enter(step.to).x;
                    let to =
                        self.terrain.coast(frame, &step, columns, |normal| limit.is_gentle(normal));
                    self.note_at(step.to, Direction::Down);
                    self.go(to);
                    let is_mid_face = frame.enter(to).x < step.face.ground.end
                        && step.to.y == step.face.ground.far.free;
                    is_mid_face || self.terrain.stands(to) || self.cross_edge(frame)
                }
                Stride::Edge => self.cross_edge(frame),
                Stride::Wall if self.step_up(frame) => true,
                Stride::Wall => return self.halt(frame, &[frame.ahead]),
                Stride::Squeezed => return self.halt(frame, &[frame.ahead, Direction::Up]),
            };
            if !keeps_footing {
                return false;
            }
            self.note(Direction::Down);
        }
        true
    }

    fn halt(&mut self, frame: Frame, causes: &[Direction]) -> bool {
        self.blocked.insert_if(frame.ahead, true);
        causes.iter().for_each(|&cause| self.note(cause));
        true
    }

    fn step_up(&mut self, frame: Frame) -> bool {
        let top = self.terrain.top_of_step(frame, self.at);
        top.map(|top| self.go(top)).is_some() || self.stay()
    }

    /// Finds footing where the floor ends: a step down, the far side of a hole of just the actor's
    /// width, or a plank a step up.
    fn cross_edge(&mut self, frame: Frame) -> bool {
        let (terrain, at) = (&mut self.terrain, self.at);
        let footing = terrain.foot_of_step(frame, at).or_else(|| {
            terrain.cover(at);
            terrain
                .has_floor_ahead(frame, at)
                .then_some(at)
                .or_else(|| terrain.plank_a_step_up(frame, at))
        });
        footing.map(|footing| self.go(footing)).is_some() || self.stay()
    }

    /// Brings the window back after a search that came to nothing.
    fn stay(&mut self) -> bool {
        self.terrain.cover(self.at);
        false
    }
}

impl Terrain<'_> {
    #[inline]
    fn is_walkable(&self, face: &Face) -> bool {
        self.gait.slope_limit.is_gentle(face.normal)
    }

    /// True on a floor that goes on, and also dead on the bare corner at which one begins.
    #[inline]
    fn has_floor_ahead(&self, frame: Frame, place: Units) -> bool {
        let near = Bounds::spanning(place, place + frame.ahead.unit() + Direction::Down.unit());
        self.obstacles().iter().any(|it| it.bounds.overlaps(&near))
            && self.strip(frame, place).exposed().is_some_and(|face| self.is_walkable(face))
    }

    #[inline]
    fn stride(&self, frame: Frame, place: Units) -> Stride {
        let strip = self.strip(frame, place);
        if strip.wall_top.is_some() {
            return Stride::Wall;
        }
        let Some(next) = strip.next else { return Stride::Edge };
        let row = next.ground.far.free;
        let face = match strip.underfoot.filter(|face| self.is_walkable(face)) {
            _ if row <= place.y && self.is_walkable(&next) => next,
            _ if row < place.y => return Stride::Wall,
            Some(floor) => floor,
            None => return Stride::Edge,
        };
        if !strip.has_headroom(row) {
            return Stride::Squeezed;
        }
        let to = Units::new(place.x + frame.ahead.unit().x, row);
        Stride::Along(Step { to, face, onto: next.normal })
    }

    /// The place at the top of the wall ahead, if a floor with room on it is within a step there.
    fn top_of_step(&mut self, frame: Frame, mut place: Units) -> Option<Units> {
        let highest = place.y - i64::from(self.gait.step);
        loop {
            self.cover(place);
            let strip = self.strip(frame, place);
            if let Some(top) = strip.wall_top {
                let rise = place.y - top;
                if top < highest || self.free_run(place, Units::new(0, -rise)) < rise {
                    return None;
                }
                place.y = top;
                continue;
            }
            let rises = strip.next.is_some_and(|face| face.ground.normal.x < 0);
            match self.stride(frame, place) {
                Stride::Along(_) => return Some(place),
                Stride::Wall => {}
                // A wall gentler than 45° keeps to the same row in some columns.
                Stride::Edge if rises => {}
                Stride::Squeezed | Stride::Edge => return None,
            }
            place = self.along_steep(frame, place, &strip, highest..=place.y)?;
        }
    }

    /// The floor at the foot of the wall that falls away from `edge`, if it is within a step.
    fn foot_of_step(&mut self, frame: Frame, edge: Units) -> Option<Units> {
        let lowest = edge.y + i64::from(self.gait.step);
        let mut place = edge;
        loop {
            place.y += self.free_run(place, Units::new(0, lowest - place.y));
            if place != edge && self.stands(place) {
                return Some(place);
            }
            let strip = self.strip(frame, place);
            strip.exposed().filter(|face| !self.is_walkable(face))?;
            place = self.along_steep(frame, place, &strip, place.y..=lowest)?;
        }
    }

    /// A stretch along the leaning side of a step, if it keeps within `rows`.
    fn along_steep(
        &self,
        frame: Frame,
        place: Units,
        strip: &Strip,
        rows: core::ops::RangeInclusive<i64>,
    ) -> Option<Units> {
        let face = strip.next?;
        let row = face.ground.far.free;
        if !rows.contains(&row) || !strip.has_headroom(row) {
            return None;
        }
        let to = Units::new(place.x + frame.ahead.unit().x, row);
        let step = Step { to, face, onto: face.normal };
        let is_steep = |normal| !self.gait.slope_limit.is_gentle(normal);
        // A step down ends at the first wedge. A coast would pass one in a leaning shaft of just
        // the actor's width, or on a shallow wall, which keeps to one row for several columns.
        let may_wedge = *rows.start() == place.y
            && (self.gait.slope_limit.has_shallow_walls() || self.stands(to));
        let to = if is_steep(face.normal) && !may_wedge {
            self.coast(frame, &step, STRETCH, is_steep)
        } else {
            step.to
        };
        rows.contains(&to.y).then_some(to)
    }

    /// The lowest plank ahead whose top is at most a step above `place`.
    fn plank_a_step_up(&mut self, frame: Frame, place: Units) -> Option<Units> {
        let headroom = self.free_run(place, Units::new(0, -i64::from(self.gait.step)));
        let column = frame.enter(place).x;
        let tops = self.obstacles().iter().filter(|it| !it.is_solid()).filter_map(|plank| {
            let bounds = frame.enter_box(&plank.bounds);
            (bounds.min.x..bounds.max.x)
                .contains(&column)
                .then(|| self.convex(plank).height(frame, column))
        });
        let within_reach = tops.filter(|top| (place.y - headroom..place.y).contains(top));
        let places = within_reach.map(|top| Units::new(place.x, top));
        places.filter(|&place| self.has_floor_ahead(frame, place)).max_by_key(|place| place.y)
    }
}
