//! What a drag and a press mean.

use wallop::{Rect, Vec2};

use super::ship::{DRAG_SPEED, FIELD};
use super::state::{Phase, STRESS_BUTTON, State};
use crate::runtime::{Input, RectExt, at_most};

/// Begins the game with the stress test. It is on the title, and far from where a thumb rests.
pub(super) const TITLE_BUTTON: Rect = Rect::new(212.0, 4.0, 104.0, 26.0);
/// How far a press may miss it.
const SLACK: f32 = 9.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Controls {
    /// The part of a drag that was too fast for the ship, and that it has yet to fly.
    lag: Vec2,
}

impl Controls {
    pub(super) fn map(self, state: &State, mut input: Input) -> Input {
        let pointer = &mut input.pointer;
        input.switch |= state.phase == Phase::Title && pointer.presses(TITLE_BUTTON.padded(SLACK));
        if !state.is_stressed && pointer.presses(STRESS_BUTTON) {
            pointer.pressed = Some(FIELD.center());
        }
        pointer.drag = state.scene.ship.within_field(pointer.drag + self.lag);
        input
    }

    /// Call after each tick.
    pub(super) fn follow(&mut self, state: &State, Input { pointer, .. }: Input) {
        let lag = pointer.drag - at_most(pointer.drag, DRAG_SPEED);
        self.lag = if state.phase == Phase::Playing { lag } else { Vec2::ZERO };
    }
}
