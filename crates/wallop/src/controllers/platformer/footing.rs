//! What the character stands on: landing, a floor's own speed, and coyote time.

use super::settings::Traction;
use super::state::{FloorMemory, PlatformerState, Stance};
use super::tick::Tick;
use crate::controllers::upright::Upright;
use crate::math::{Anchor, Bounds, Units, Vec2, greater, lesser};
use crate::step::Moved;
use crate::store::{Carried, Thing};

impl PlatformerState {
    /// Coyote time forgives a late jump at a ledge. It ends if, since the last tick, anything but
    /// its floor has lifted the actor or taken it further than its own width.
    #[inline]
    pub(super) fn end_grace_if_displaced(&mut self, actor: Bounds, carried: Units) {
        let Some(ended_at) = self.ended_at else { return };
        let moved = actor.units(Anchor::Feet) - ended_at;
        let is_far = |by: Units| by.y < 0 || by.x.abs().max(by.y) > actor.size_units().x;
        if is_far(moved) && is_far(moved - carried) {
            (self.timers.floor_grace, self.timers.wall_grace) = (0, 0);
        }
    }
}

impl FloorMemory {
    /// As much of a carry as this floor has had too. So one foot on still ground gives no lift's speed.
    fn share_of(self, Carried { by, carrier, .. }: Carried, world: &Upright) -> Vec2 {
        let travel = |(body, was_at)| Some(world.bounds(body).ok()?.units(Anchor::Corner) - was_at);
        match carrier {
            Thing::Body(body) if self.body.is_none_or(|floor| floor.0 != body) => {
                common(by.to_pixels(), self.body.and_then(travel).unwrap_or_default().to_pixels())
            }
            _ => by.to_pixels(),
        }
    }
}

impl Tick<'_> {
    #[inline]
    pub(super) fn is_on_floor(&self) -> bool {
        self.report.moved.touching.floor() && self.state.velocity.y >= 0.0
    }

    #[inline(always)]
    pub(super) fn traction(&self) -> Traction {
        let floor = self.report.moved.floor.as_ref().filter(|_| self.is_on_floor());
        floor.map_or_else(Traction::default, |floor| self.settings.traction(floor.collider.groups))
    }

    /// Settles the stance by what the actor touches.
    #[inline]
    pub(super) fn find_footing(&mut self) {
        let (is_on_floor, state) = (self.is_on_floor(), &mut *self.state);
        if state.stance == Stance::Climbing {
            state.is_aloft = false;
        } else if is_on_floor {
            if core::mem::take(&mut state.is_aloft) {
                self.report.landed = Some(state.velocity.y);
            }
            (state.air_jumps_used, state.rise) = (0, None);
            if state.stance != Stance::Dashing {
                state.stance = Stance::Grounded;
                (state.velocity.y, state.lean, state.dashes_used) = (0.0, 0.0, 0);
            }
        } else {
            state.is_aloft |= !self.report.moved.touching.floor();
            if state.stance == Stance::Grounded {
                state.stance = Stance::Airborne;
            }
        }
    }

    /// A floor's speed is how far it has carried the actor between ticks, twice running. So one jolt counts
    /// for nothing.
    #[inline(always)]
    pub(super) fn measure_floor_speed(&mut self) {
        if !self.is_on_floor() {
            return;
        }
        let (belt, state) = (Vec2::new(self.traction().belt, 0.0), &mut *self.state);
        state.floor_velocity = belt;
        let Some(footing) = &mut state.footing else { return };
        let carried =
            self.report.carried.map_or(Vec2::ZERO, |it| footing.share_of(it, &self.world));
        let before = footing.carried.replace(carried);
        state.floor_velocity += common(carried, before.unwrap_or(carried)) / self.seconds;
        if before.is_none() {
            // It has just landed, and from now on the floor supplies this much of its speed.
            state.drift -= common_part(state.drift, state.floor_velocity.x);
        }
    }

    #[inline(always)]
    pub(super) fn remember_surroundings(&mut self, was_on_floor: bool) {
        let (Moved { bounds, touching, floor, .. }, state) = (&self.report.moved, &mut *self.state);
        // One more than the ticks that it lasts, as this tick is still to be counted.
        let grace = self.settings.ticks(self.settings.coyote_time).saturating_add(1);
        if state.velocity.y < 0.0 || state.stance == Stance::Climbing {
            state.timers.floor_grace = 0;
        } else if was_on_floor || touching.floor() {
            state.timers.floor_grace = grace;
        }
        if touching.wall() && !touching.floor() {
            let sides = self.world.sides(&self.report.moved);
            state.timers.wall_grace = grace;
            state.wall_is_left = sides.left() && (state.faces_left || !sides.right());
        }
        state.ended_at = Some(bounds.units(Anchor::Feet));
        let Some(floor) = floor else { return state.footing = None };
        let place_of = |body| Some((body, self.world.bounds(body).ok()?.units(Anchor::Corner)));
        let (feet_at, body) =
            (bounds.units(Anchor::Feet), floor.collider.body().and_then(place_of));
        let footing = state.footing.get_or_insert(FloorMemory { feet_at, body, carried: None });
        (footing.feet_at, footing.body) = (feet_at, body);
    }
}

/// As far as both go the same way.
fn common_part(a: f32, b: f32) -> f32 {
    a.clamp(lesser(b, 0.0), greater(b, 0.0))
}

pub(super) fn common(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::new(common_part(a.x, b.x), common_part(a.y, b.y))
}
