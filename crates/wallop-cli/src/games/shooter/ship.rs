//! The player's ship: how it is steered, and its two guns.

use wallop::{BodyId, Kinds, Rect, Target, Vec2};

use super::bullet::{BulletKind, Bullets, SHIPS};
use crate::runtime::{Input, RectExt, at_most};

/// Between the two bars of figures.
pub(super) const FIELD: Rect = Rect::new(0.0, 12.0, 320.0, 156.0);
pub(super) const LANCE_BUTTON: Rect = Rect::new(0.0, 160.0, 90.0, 20.0);

pub(super) const LIVES: u32 = 5;
pub(super) const FULL_CHARGE: u32 = 200;
/// Only the cockpit can be hit.
pub(super) const COCKPIT: f32 = 1.5;
pub(super) const GRAZE_MARGIN: f32 = 9.0;
/// Pixels a tick.
pub(super) const KEY_SPEED: f32 = 1.6;
pub(super) const DRAG_SPEED: f32 = 12.0;
const TICKS_PER_BOLT: u32 = 7;

#[derive(Copy, Debug)]
pub(super) struct Ship {
    pub(super) body: BodyId,
    pub(super) at: Vec2,
    /// In the last tick.
    pub(super) moved: Vec2,
    pub(super) lives: u32,
    pub(super) charge: u32,
    /// For which nothing can hit it.
    pub(super) safe_ticks: u32,
}

wallop::snapshot!(Ship: body, at, moved, lives, charge, safe_ticks);

impl Ship {
    /// How far it wants to go.
    pub(super) fn course(&self, input: Input) -> Vec2 {
        let by = input.heading().normalized() * KEY_SPEED + at_most(input.pointer.drag, DRAG_SPEED);
        self.within_field(by)
    }

    /// As much of a move as keeps it on the field.
    pub(super) fn within_field(&self, by: Vec2) -> Vec2 {
        FIELD.padded(-5.0).nearest(self.at + by) - self.at
    }

    pub(super) fn shoot(&mut self, input: Input, ticks: u32, bullets: &mut Bullets) {
        if ticks.is_multiple_of(TICKS_PER_BOLT) {
            for y in [-3.0, 3.0] {
                bullets.fire(BulletKind::Bolt, self.at + Vec2::new(4.0, y), Vec2::new(7.0, 0.0));
            }
        }
        self.charge = FULL_CHARGE.min(self.charge + 1);
        let asks = input.jump || input.fingers[1].is_some() || input.pointer.presses(LANCE_BUTTON);
        if asks && self.charge == FULL_CHARGE {
            self.charge = 0;
            bullets.fire(BulletKind::Lance, self.at + Vec2::new(34.0, 0.0), Vec2::new(12.0, 0.0));
        }
    }

    /// From where it was as the tick began.
    pub(super) fn target(&self) -> Target<'static> {
        let cockpit = Target::circle(self.at - self.moved, COCKPIT).by(self.moved).groups(SHIPS);
        let immune = if self.safe_ticks > 0 || self.lives == 0 { Kinds::ALL } else { Kinds::NONE };
        cockpit.graze(GRAZE_MARGIN).immune(immune).takes(1).id(0)
    }
}
