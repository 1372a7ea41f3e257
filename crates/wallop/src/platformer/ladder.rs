//! Getting on a ladder, climbing it, and getting off.

use super::tick::{HELD, Tick};
use super::{Platformer, Stance};
use crate::math::to_pixels;
use crate::tuning::greater;
use crate::{Anchor, BodyId, Bounds, Error, Filter, Role, Units, Vec2, World};

impl Platformer {
    /// Whether a ladder crosses the middle of `actor`, so that up would climb: for a game in which
    /// up otherwise jumps.
    pub fn is_at_ladder(&self, world: &World, actor: BodyId) -> Result<bool, Error> {
        let (bounds, scene) = (world.scene.actor(actor)?.0.bounds(), &world.scene);
        world.overlaps(spine(bounds), scene.filter_for(actor.0.slot, self.settings.ladders))
    }
}

/// The middle half of an actor's width.
fn spine(actor: Bounds) -> Bounds {
    let inset = Units::new(actor.size_units().x / 4, 0);
    Bounds { min: actor.min + inset, max: actor.max - inset }
}

impl Tick<'_> {
    pub(super) fn grab_ladder(&mut self) {
        self.leave_ladder();
        let is_free_to = !matches!(self.state.stance, Stance::Climbing | Stance::Dashing)
            && self.state.timers.ladder_lock == 0;
        let reaches = || {
            (self.input.y < -HELD && self.has_ladder_in(self.spine()))
                || (self.input.y > HELD && self.can_climb_down())
        };
        if is_free_to && reaches() {
            let state = &mut self.state;
            (state.stance, state.velocity, state.drift) = (Stance::Climbing, Vec2::ZERO, 0.0);
            (state.lean, state.rise, state.is_aloft) = (0.0, None, false);
            (state.air_jumps_used, state.dashes_used) = (0, 0);
        }
    }

    /// Lets go beside a ladder, or on a floor that it is not climbing away from. Where no floor
    /// is, it can stay with its feet on the very top.
    pub(super) fn leave_ladder(&mut self) {
        if self.state.stance != Stance::Climbing {
            return;
        }
        let holds_on = if !self.report.moved.touching.floor() {
            self.has_ladder_in(self.spine().union(self.under_feet()))
        } else if self.input.y > 0.0 {
            self.can_climb_down()
        } else {
            self.input.y < 0.0 && self.has_ladder_in(self.spine())
        };
        if !holds_on {
            (self.state.stance, self.state.velocity.y) = (Stance::Airborne, 0.0);
            self.find_footing();
        }
    }

    /// On a floor that takes a plank with more ladder under it.
    pub(super) fn can_climb_down(&self) -> bool {
        match self.report.moved.floor {
            Some(floor) => {
                floor.collider.role == Role::Plank && self.has_ladder_in(self.under_feet())
            }
            None => self.has_ladder_in(self.spine().union(self.under_feet())),
        }
    }

    pub(super) fn climb(&mut self) -> Vec2 {
        let (speed, bounds) = (self.settings.climb_speed, self.report.moved.bounds);
        self.state.velocity = Vec2::new(self.input.x, self.input.y) * speed;
        let mut by = self.state.velocity * self.seconds;
        let (feet, most) = (bounds.units(Anchor::Feet), speed * self.seconds);
        let (mut to_top, mut to_middle) = (0, None::<i64>);
        let reach = self.spine().union(self.under_feet());
        self.world.scene.search(&reach, self.ladders(), |ladder| {
            let ladder = ladder.shape.bounds;
            to_top = to_top.min(ladder.min.y - feet.y);
            if ladder.size_units().x <= 2 * bounds.size_units().x {
                let offset = ladder.units(Anchor::Feet).x - feet.x;
                to_middle = to_middle.into_iter().chain([offset]).min_by_key(|&it| (it.abs(), it));
            }
        });
        by.y = greater(by.y, to_pixels(to_top));
        // It lines up with a narrow ladder, to fit through a hatch.
        if self.input.x == 0.0 && self.input.y != 0.0 {
            by.x = to_pixels(to_middle.unwrap_or(0)).clamp(-most, most);
        }
        by
    }

    fn ladders(&self) -> Filter {
        self.world.scene.filter_for(self.actor.0.slot, self.settings.ladders)
    }

    fn has_ladder_in(&self, area: Bounds) -> bool {
        self.world.overlaps(area, self.ladders()) == Ok(true)
    }

    fn spine(&self) -> Bounds {
        spine(self.report.moved.bounds)
    }

    /// The row of units just under the spine.
    fn under_feet(&self) -> Bounds {
        let Bounds { min, max } = self.spine();
        Bounds { min: Units::new(min.x, max.y), max: max + Units::new(0, 1) }
    }
}
