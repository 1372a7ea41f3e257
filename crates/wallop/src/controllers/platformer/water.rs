//! Swimming: getting in and out, floating at the surface, and strokes.

use super::corners::in_units;
use super::state::{Jump, Stance};
use super::tick::{Tick, seen_by};
use crate::controllers::acceleration::approach;
use crate::error::Error;
use crate::math::{Anchor, Bounds, Units, Vec2, greater, lesser};

impl Tick<'_> {
    fn is_water_at(&self, point: Units) -> bool {
        self.settings.swim.is_some_and(|swim| {
            let water = seen_by(&self.world.on_screen, self.actor, swim.water);
            let spot = Bounds::new(Anchor::Corner, point, Units::new(1, 1));
            spot.and_then(|spot| self.world.overlaps(spot, water)) == Ok(true)
        })
    }

    fn is_submerged(&self) -> bool {
        let bounds = self.report.moved.bounds;
        self.is_water_at(bounds.units(Anchor::Feet) - Units::new(0, bounds.size_units().y))
    }

    /// Starts or stops swimming, by where its middle is.
    #[inline(always)]
    pub(super) fn find_water(&mut self) {
        if self.settings.swim.is_some() || self.state.stance == Stance::Swimming {
            self.enter_or_leave_water();
        }
    }

    fn enter_or_leave_water(&mut self) {
        let stance = self.state.stance;
        let is_free = matches!(
            stance,
            Stance::Grounded | Stance::Airborne | Stance::WallSliding | Stance::Swimming
        );
        let is_in = is_free && self.is_water_at(self.report.moved.bounds.units(Anchor::Center));
        match self.settings.swim.filter(|_| is_in) {
            // It is jumping out.
            Some(_)
                if stance == Stance::Airborne
                    && self.state.velocity.y < 0.0
                    && !self.is_submerged() => {}
            Some(swim) => {
                let state = &mut *self.state;
                if stance != Stance::Swimming {
                    self.report.splashed = Some(state.velocity.y);
                    state.velocity.y = lesser(state.velocity.y, 2.0 * swim.pace.top_speed);
                }
                (state.stance, state.lean, state.rise) = (Stance::Swimming, 0.0, None);
                (state.air_jumps_used, state.dashes_used, state.is_aloft) = (0, 0, false);
            }
            None if stance == Stance::Swimming => {
                self.state.stance = Stance::Airborne;
                self.find_footing();
            }
            None => {}
        }
    }

    pub(super) fn jump_from_water(&self) -> Jump {
        if self.is_submerged() { Jump::Stroke } else { Jump::Water }
    }

    pub(super) fn stroke(&mut self) {
        let (speed, state) =
            (self.settings.swim.unwrap_or_default().stroke_speed, &mut *self.state);
        (state.velocity.y, state.timers.waiting_jump) = (lesser(state.velocity.y, -speed), 0);
        self.report.jumped = Some(Jump::Stroke);
    }

    /// The tick's motion of a swimmer.
    pub(super) fn swim(&mut self) -> Result<Vec2, Error> {
        let (swim, seconds) = (self.settings.swim.unwrap_or_default(), self.seconds);
        let (pace, state, held) =
            (swim.pace, &mut *self.state, Vec2::new(self.input.x, self.input.y));
        let mut goal = held * (pace.top_speed / greater(held.length(), 1.0));
        if held.y == 0.0 {
            goal.y = -swim.float_speed;
        }
        if held.x != 0.0 {
            state.faces_left = held.x < 0.0;
        }
        let go = |speed: &mut f32, goal| approach(speed, goal, pace.rate(*speed, goal), seconds);
        let across = go(&mut state.velocity.x, goal.x) + go(&mut state.drift, 0.0);
        let mut by = Vec2::new(across, go(&mut state.velocity.y, goal.y));

        // Its own effort takes it no higher than the surface, so it floats there and does not bob.
        let own = greater(greater(pace.top_speed, swim.stroke_speed), swim.float_speed);
        if by.y < 0.0 && -state.velocity.y <= own {
            let middle = self.report.moved.bounds.units(Anchor::Center);
            let above = middle - Units::new(0, in_units(-by.y));
            if !self.is_water_at(above) {
                let water = seen_by(&self.world.on_screen, self.actor, swim.water);
                let surface = self.world.ray(above, middle + Units::new(0, 1), water)?;
                by.y = surface.map_or(0.0, |hit| (hit.free - middle).to_pixels().y);
                self.state.velocity.y = 0.0;
            }
        }
        Ok(by)
    }
}
