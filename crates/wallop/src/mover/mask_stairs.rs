//! The stairs of a mask's pixels, as the slanted surface that they depict.
//!
//! Their [chords](Chord) block as chains do, so walls, ceilings and all that is seen from above
//! need no rules of their own. A floor whose steps the actor can take is walked on pixel by pixel,
//! so that the feet are on what is drawn. Its chords only say which way it slopes.

use super::collide_and_slide::Slider;
use super::depenetration::depenetrate;
use super::obstacle_cache::ObstacleSource;
use super::window::{Blocking, Window};
use crate::geometry::{Chord, Posed, ShapeView, Silhouette, View};
use crate::groups::Role;
use crate::math::{Bounds, Direction, Frame, Units};

/// What becomes of the chords that an actor is already behind, having been put down in a notch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notch {
    /// There are none so far.
    Unseen,
    /// They are left out. A shift of this many units would clear them.
    LeftOut(i64),
    /// They block, since the actor has come out from behind them.
    Left,
}

impl Chord {
    pub(super) fn has_behind_it(&self, actor: Silhouette) -> bool {
        let bounds = Bounds::spanning(self.ends[0], self.ends[1]).union(Bounds::point(self.heel));
        bounds.overlaps(&actor.bounds)
            && self.triangle(|triangle| {
                let mut overlaps = false;
                triangle.as_convex(&mut |it| overlaps = actor.overlaps_piece(it));
                overlaps
            })
    }

    fn seen_in(self, frame: Frame) -> Self {
        let Units { x, y } = frame.enter(self.pixel);
        let (ends, pixel) = (self.ends.map(|it| frame.enter(it)), Units::new(x.abs(), y.abs()));
        Self { ends, heel: frame.enter(self.heel), pixel }
    }
}

/// One obstacle's stairs, as an actor that takes steps of this height and is at `start` sees them.
pub(super) struct Stairs {
    pub(super) owner: u32,
    pub(super) role: Role,
    pub(super) step: i64,
    pub(super) start: Bounds,
}

impl Stairs {
    #[inline(never)]
    pub(super) fn add_chords(
        &self,
        shape: &ShapeView,
        area: &Bounds,
        window: &mut Window,
        notch: &mut Notch,
    ) {
        Posed::from(*shape).chords(area, &mut |in_world| {
            let chord = window.frame.map_or(in_world, |frame| in_world.seen_in(frame));
            let is_floor = window.view == View::Side && window.slope_limit.is_floor(chord.normal());
            if self.role == Role::Plank || (is_floor && chord.pixel.y <= self.step) {
                window.ramps.extend(is_floor.then_some(chord));
            } else if *notch != Notch::Left && chord.has_behind_it(window.actor_at(self.start.min))
            {
                *notch = Notch::LeftOut(chord.pixel.reach());
            } else {
                in_world.line(|line| {
                    line.as_convex(&mut |it| window.push(it, Blocking::Solid, self.owner))
                });
            }
        });
    }
}

impl<S: ObstacleSource> Slider<'_, S> {
    /// Has a jump follow a floor that rises faster than it does. Returns whether it went up a step.
    pub(super) fn follow_stairs(&mut self) -> bool {
        let (from, ahead) = (self.at, Direction::horizontal(self.rest.x));
        let went_up = self.rest.x != 0
            && self.cache.around(from).probe(from).is_at_riser(ahead)
            && self.step_up(Frame::new(ahead, Direction::Down))
            && self.at != from;
        if went_up && self.rest.y < 0 {
            self.rest.y = (self.rest.y + from.y - self.at.y).min(0);
        }
        went_up
    }

    /// Puts an actor that is blocked in a notch out onto the outline, if there is room. Returns
    /// whether it moved.
    pub(super) fn leave_notch(&mut self) -> bool {
        let Notch::LeftOut(most) = self.cache.notch else { return false };
        let (from, places) = (self.at, self.cache.around(self.at).places);
        self.cache.notch = Notch::Left;
        self.cache.fetch(places);
        let Some(free) = depenetrate(&mut self.cache, from, most) else {
            self.cache.notch = Notch::Unseen;
            self.cache.fetch(places);
            return false;
        };
        self.cache.around(from);
        self.move_to(free);
        free != from
    }
}
