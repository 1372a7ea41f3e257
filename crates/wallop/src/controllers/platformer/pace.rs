//! How far running and gravity take the character in one tick.

use super::state::Stance;
use super::tick::{Tick, seen_by, side_of};
use crate::controllers::acceleration::approach;
use crate::error::Error;
use crate::groups::Groups;
use crate::math::{Anchor, Bounds, UNITS_PER_PIXEL, Units, greater, lesser};

impl Tick<'_> {
    /// The way that it steers: by input, or else by the lean of its jump.
    fn steering(&self) -> f32 {
        if self.input.x == 0.0 { self.state.lean } else { self.input.x }
    }

    #[inline(always)]
    pub(super) fn run_sideways(&mut self) -> Result<f32, Error> {
        let (settings, traction, seconds) = (self.settings, self.traction(), self.seconds);
        let is_grounded = self.state.stance == Stance::Grounded;
        let is_locked = self.state.timers.steering_lock > 0 && !is_grounded;
        if self.input.x != 0.0 && !is_locked {
            (self.state.faces_left, self.state.lean) = (self.input.x < 0.0, 0.0);
        }
        let (pace, grip) = match (is_grounded, is_locked) {
            (true, _) => (settings.ground, traction.grip),
            (false, false) => (settings.air, settings.air_control),
            (false, true) => (settings.air, 0.0),
        };
        let is_crawling = is_grounded && self.state.is_crouching();
        let top_speed = if is_crawling { settings.crouch_speed } else { pace.top_speed };
        let goal = self.steering() * top_speed * traction.speed;
        self.report.pushed = is_grounded && self.leans_on_pushable(goal)?;

        let level = self.level_share(self.floor_normal().filter(|_| is_grounded));
        let speed = &mut self.state.velocity.x;
        let mut own = approach(speed, goal, pace.rate(*speed, goal) * grip, seconds);
        if self.report.pushed {
            *speed = speed.clamp(-settings.push_speed, settings.push_speed);
            own = *speed * seconds;
        }
        let drag = if is_grounded { pace.friction * grip } else { settings.drift_drag };
        Ok((own + approach(&mut self.state.drift, 0.0, drag, seconds)) * level
            + traction.belt * seconds)
    }

    #[inline(always)]
    pub(super) fn leans_on_pushable(&self, heading: f32) -> Result<bool, Error> {
        let leans = self.settings.pushes != Groups::NONE
            && heading != 0.0
            && self.world.sides(&self.report.moved).contains(side_of(heading));
        if leans { self.has_pushable_ahead(heading) } else { Ok(false) }
    }

    fn has_pushable_ahead(&self, heading: f32) -> Result<bool, Error> {
        let bounds = self.report.moved.bounds;
        let pushable = seen_by(&self.world.on_screen, self.actor, self.settings.pushes);
        let ahead =
            bounds.units(Anchor::Corner) + Units::new(if heading < 0.0 { -1 } else { 1 }, 0);
        self.world.overlaps(Bounds::new(Anchor::Corner, ahead, bounds.size_units())?, pushable)
    }

    #[inline(always)]
    pub(super) fn fall(&mut self) -> f32 {
        let (settings, seconds, steering) = (self.settings, self.seconds, self.steering());
        let state = &mut *self.state;
        if state.stance == Stance::Grounded {
            // Not kept: it only holds the feet down, and is the first bit of a fall off a ledge.
            return greater(
                settings.gravity() * seconds * seconds / 2.0,
                1.0 / UNITS_PER_PIXEL as f32,
            );
        }
        state.stance = Stance::Airborne;
        let speed = &mut state.velocity.y;
        if *speed < 0.0 {
            // It rests at the apex for what is left of that tick, so no tick rate misses the top.
            return approach(speed, 0.0, settings.gravity(), seconds);
        }
        let leans_on_wall =
            steering != 0.0 && self.world.sides(&self.report.moved).contains(side_of(steering));
        let mut cap = settings.max_fall_speed;
        if let Some(slide_speed) = settings.wall_slide_speed.filter(|_| leans_on_wall) {
            cap = lesser(cap, slide_speed);
            (state.stance, *speed) = (Stance::WallSliding, lesser(*speed, cap));
        }
        approach(speed, cap, settings.gravity() * settings.fall_gravity, seconds)
    }
}
