//! Getting on a ladder, climbing it, and getting off.

use super::Platformer;
use super::state::Stance;
use super::tick::{HELD, Tick, seen_by};
use crate::controllers::upright::Turnable;
use crate::error::Error;
use crate::groups::Role;
use crate::handles::BodyId;
use crate::math::{Anchor, Bounds, Units, Vec2, greater};
use crate::store::Filter;
use crate::world::World;

impl Platformer {
    /// Whether a ladder crosses the middle of `actor`, so that up would climb: for a game in which
    /// up otherwise jumps.
    pub fn is_at_ladder(&self, world: &World, actor: BodyId) -> Result<bool, Error> {
        let down = world.settings(actor)?.down;
        let ladders = seen_by(world, actor, self.settings.ladders);
        world.overlaps(
            spine(world.bounds(actor)?.upright(down), LadderRows::Body)?.on_screen(down),
            ladders,
        )
    }
}

/// Where to look for a ladder.
#[derive(Clone, Copy)]
enum LadderRows {
    Body,
    /// The one row of units just below.
    UnderFeet,
    Both,
}

/// The middle half of an actor's width.
fn spine(actor: Bounds, rows: LadderRows) -> Result<Bounds, Error> {
    let Units { x: width, y: height } = actor.size_units();
    let [top, bottom] = match rows {
        LadderRows::Body => [0, height],
        LadderRows::UnderFeet => [height, height + 1],
        LadderRows::Both => [0, height + 1],
    };
    let corner = actor.units(Anchor::Corner) + Units::new(width / 4, top);
    Bounds::new(Anchor::Corner, corner, Units::new(width - width / 4 * 2, bottom - top))
}

impl Tick<'_> {
    fn ladders(&self) -> Filter {
        seen_by(&self.world.on_screen, self.actor, self.settings.ladders)
    }

    fn has_ladder_in(&self, rows: LadderRows) -> bool {
        spine(self.report.moved.bounds, rows)
            .and_then(|area| self.world.overlaps(area, self.ladders()))
            == Ok(true)
    }

    #[inline]
    pub(super) fn grab_ladder(&mut self) {
        self.leave_ladder();
        let is_free_to = !matches!(self.state.stance, Stance::Climbing | Stance::Dashing)
            && self.state.timers.ladder_lock == 0;
        let reaches = || {
            (self.input.y < -HELD && self.has_ladder_in(LadderRows::Body))
                || (self.input.y > HELD && self.can_climb_down())
        };
        if is_free_to && reaches() {
            let state = &mut *self.state;
            (state.stance, state.velocity, state.drift) = (Stance::Climbing, Vec2::ZERO, 0.0);
            (state.lean, state.rise, state.is_aloft) = (0.0, None, false);
            (state.air_jumps_used, state.dashes_used) = (0, 0);
        }
    }

    /// Lets go beside a ladder, or on a floor that it is not climbing away from. Where no floor
    /// is, it can stay with its feet on the very top.
    #[inline]
    pub(super) fn leave_ladder(&mut self) {
        if self.state.stance != Stance::Climbing {
            return;
        }
        let holds_on = if !self.report.moved.touching.floor() {
            self.has_ladder_in(LadderRows::Both)
        } else if self.input.y > 0.0 {
            self.can_climb_down()
        } else {
            self.input.y < 0.0 && self.has_ladder_in(LadderRows::Body)
        };
        if !holds_on {
            (self.state.stance, self.state.velocity.y) = (Stance::Airborne, 0.0);
            self.find_footing();
        }
    }

    /// So that a ladder that moves takes its climber along.
    #[inline]
    pub(super) fn hold_on_to_ladder(&mut self) -> Result<(), Error> {
        if self.state.stance == Stance::Climbing
            && let Ok(spine) = spine(self.report.moved.bounds, LadderRows::Both)
            && let Ok(Some(ladder)) = self.world.sweep(spine, Units::ZERO, self.ladders())
        {
            self.world.hold_on(&ladder.collider)?;
        }
        Ok(())
    }

    /// On a floor that takes a plank with more ladder under it.
    pub(super) fn can_climb_down(&self) -> bool {
        match self.report.moved.floor {
            Some(floor) => {
                floor.collider.role == Role::Plank && self.has_ladder_in(LadderRows::UnderFeet)
            }
            None => self.has_ladder_in(LadderRows::Both),
        }
    }

    pub(super) fn climb(&mut self) -> Result<Vec2, Error> {
        let (speed, bounds) = (self.settings.climb_speed, self.report.moved.bounds);
        self.state.velocity = Vec2::new(self.input.x, self.input.y) * speed;
        let mut by = self.state.velocity * self.seconds;
        let (feet, most) = (bounds.units(Anchor::Feet), speed * self.seconds);
        let (mut to_top, mut to_middle) = (0, None::<i64>);
        self.world.bounds_in(spine(bounds, LadderRows::Both)?, self.ladders(), |ladder| {
            to_top = to_top.min(ladder.units(Anchor::Corner).y - feet.y);
            if ladder.size_units().x <= 2 * bounds.size_units().x {
                let offset = ladder.units(Anchor::Feet).x - feet.x;
                to_middle = to_middle.into_iter().chain([offset]).min_by_key(|&it| (it.abs(), it));
            }
        })?;
        let way = Units::new(to_middle.unwrap_or(0), to_top).to_pixels();
        by.y = greater(by.y, way.y);
        // It lines up with a narrow ladder, to fit through a hatch.
        if self.input.x == 0.0 && self.input.y != 0.0 {
            by.x = way.x.clamp(-most, most);
        }
        Ok(by)
    }
}
