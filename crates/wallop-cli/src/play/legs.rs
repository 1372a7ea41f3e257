//! Running, jumping and climbing, on top of the library's mover. Distances are in tiles and times
//! in seconds, so that every map feels the same.

use wallop::{BodyId, Contacts, Error, Groups, Move, Moved, Role, Vec2, View, World};

use crate::game::{Input, TICK};
use crate::geometry::unit;

const RUN_SPEED: f32 = 9.0;
const CLIMB_SPEED: f32 = 6.0;
const FALL_SPEED: f32 = 24.0;
const GROUND_GRIP: f32 = 90.0;
const AIR_GRIP: f32 = 60.0;
const JUMP_HEIGHT: f32 = 3.75;
const TIME_TO_APEX: f32 = 0.38;
const JUMP_SPEED: f32 = 2.0 * JUMP_HEIGHT / TIME_TO_APEX;
const GRAVITY: f32 = JUMP_SPEED / TIME_TO_APEX;
/// How much harder gravity pulls on a jump whose button was let go.
const JUMP_CUT: f32 = 2.5;
/// For how many ticks a jump still counts after leaving a ledge, or before landing.
const GRACE_TICKS: u8 = 6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Legs {
    /// Pixels to a tile.
    tile: f32,
    view: View,
    velocity: Vec2,
    /// The role of what the last move ended on.
    floor: Option<Role>,
    may_jump_for: u8,
    wants_jump_for: u8,
    jump_was_held: bool,
    climbing: bool,
}

impl Legs {
    pub(super) fn new(tile: f32, view: View) -> Self {
        Self {
            tile,
            view,
            velocity: Vec2::ZERO,
            floor: None,
            may_jump_for: 0,
            wants_jump_for: 0,
            jump_was_held: false,
            climbing: false,
        }
    }

    /// Makes one tick's move.
    pub(super) fn update(
        &mut self,
        world: &mut World,
        hero: BodyId,
        input: Input,
        contacts: &mut Contacts,
    ) -> Result<Moved, Error> {
        let mut drop = false;
        if self.view == View::Top {
            let wish = unit(input.heading()) * RUN_SPEED;
            self.velocity.x = approach(self.velocity.x, wish.x, GROUND_GRIP);
            self.velocity.y = approach(self.velocity.y, wish.y, GROUND_GRIP);
        } else {
            let grip = if self.floor.is_some() || self.climbing { GROUND_GRIP } else { AIR_GRIP };
            self.velocity.x = approach(self.velocity.x, input.heading().x * RUN_SPEED, grip);
            // Climbing down starts from the top of a ladder, where the hero is not yet in it.
            let mut reach = world.bounds(hero)?.rect();
            reach.h += if input.down { self.tile / 16.0 } else { 0.0 };
            drop = self.rise_or_fall(input, world.overlaps(reach, Groups::LADDER)?);
        }

        let step = Move::by(self.velocity * (self.tile * TICK)).dropping(drop);
        let moved = world.move_with_contacts(hero, step, contacts)?;

        self.floor = moved.floor.map(|floor| floor.collider.role);
        // Sideways speed is kept against a wall, so the hero slips into a gap that it falls past.
        let stopped =
            if self.velocity.y < 0.0 { moved.blocked.up() } else { moved.touching.floor() };
        if stopped && self.view == View::Side {
            self.velocity.y = 0.0;
        }
        Ok(moved)
    }

    /// Sets the vertical speed, and tells whether to drop through a plank.
    fn rise_or_fall(&mut self, input: Input, at_ladder: bool) -> bool {
        let jump_held = input.jump || input.up;
        let pressed = jump_held && !self.jump_was_held && (input.jump || !at_ladder);
        self.jump_was_held = jump_held;
        self.climbing = at_ladder && !input.jump && (self.climbing || input.up || input.down);

        let supported = self.climbing || (self.floor.is_some() && self.velocity.y >= 0.0);
        let renewed = |renew, left: u8| if renew { GRACE_TICKS } else { left.saturating_sub(1) };
        self.may_jump_for = renewed(supported, self.may_jump_for);
        self.wants_jump_for = renewed(pressed, self.wants_jump_for);

        let mut drop = false;
        if self.may_jump_for > 0 && self.wants_jump_for > 0 {
            (self.may_jump_for, self.wants_jump_for, self.climbing) = (0, 0, false);
            drop = input.down && self.floor == Some(Role::Plank);
            self.velocity.y = if drop { 0.0 } else { -JUMP_SPEED };
        }
        if self.climbing {
            self.velocity.y = input.heading().y * CLIMB_SPEED;
            return input.down;
        }
        let cut = if self.velocity.y < 0.0 && !jump_held { JUMP_CUT } else { 1.0 };
        self.velocity.y = approach(self.velocity.y, FALL_SPEED, GRAVITY * cut);
        drop
    }
}

fn approach(speed: f32, wish: f32, acceleration: f32) -> f32 {
    speed + (wish - speed).clamp(-acceleration * TICK, acceleration * TICK)
}
