//! Fingers on the four quarters of a screen, as a controller's input.

use alloc::vec::Vec;

use super::platformer::Input;
use crate::math::Vec2;

/// Tells one finger from another for as long as it is down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Finger {
    /// A touch, by the number that the platform gives it.
    Touch(u64),
    /// The mouse, while its button is held.
    Mouse,
}

/// What a finger did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FingerPhase {
    /// It came down.
    Started,
    /// It slid, or stayed where it was.
    Moved,
    /// It lifted.
    Ended,
    /// The system took it away. This is the same as lifting.
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Quarter {
    /// -1 on the left and 1 on the right.
    pub(crate) is_left: bool,
    pub(crate) is_upper: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FingerPress {
    pub(crate) finger: Finger,
    pub(crate) quarter: Quarter,
    /// Whether no tick has seen it yet.
    pub(crate) is_new: bool,
    pub(crate) is_down: bool,
}

/// Maps touches to [`Input`]. The lower quarters of the screen walk left and right, and the upper
/// ones jump, leaning to their side. Where fingers disagree, the latest counts.
///
/// ```
/// use wallop::{Finger, FingerPhase, TouchControls};
///
/// let (mut controls, screen) = (TouchControls::new(), [800.0, 600.0]);
/// controls.touch(Finger::Touch(0), FingerPhase::Started, [700.0, 100.0], screen);
/// controls.touch(Finger::Touch(0), FingerPhase::Ended, [700.0, 100.0], screen);
///
/// // A tap that was shorter than a tick still counts, once.
/// let input = controls.next_input();
/// assert!(input.jump_pressed && input.lean == 1.0);
/// assert!(!controls.next_input().jump);
/// ```
#[derive(Debug, Default, PartialEq)]
pub struct TouchControls {
    /// The oldest first.
    pub(crate) presses: Vec<FingerPress>,
    pub(crate) least_hold: u32,
    pub(crate) hold_left: u32,
}

crate::snapshot!(@clone TouchControls: presses, least_hold, hold_left);

impl TouchControls {
    /// No finger is down.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes a press of jump count as held for at least this many ticks, so that a tap gives a high
    /// jump and a mouse is free to steer. Default: 0.
    #[must_use]
    pub fn holding_jump_for(self, ticks: u32) -> Self {
        Self { least_hold: ticks, ..self }
    }

    /// Takes in what a finger did at the point `at`, on a screen of size `screen`.
    ///
    /// A finger that ends without having started is a tap: some platforms report no more of one
    /// that is shorter than a frame. A point that is not finite is in no quarter.
    pub fn touch(
        &mut self,
        finger: Finger,
        phase: FingerPhase,
        at: impl Into<Vec2>,
        screen: impl Into<Vec2>,
    ) {
        let (at, middle) = (at.into(), screen.into() / 2.0);
        let quarter = Quarter { is_left: at.x < middle.x, is_upper: at.y < middle.y };
        let is_on_screen = (at.x - middle.x).is_finite() && (at.y - middle.y).is_finite();
        let is_down = is_on_screen && matches!(phase, FingerPhase::Started | FingerPhase::Moved);
        if let Some(press) =
            self.presses.iter_mut().find(|press| press.finger == finger && press.is_down)
        {
            // A slide across the top goes on holding the same jump. Any other is a new press.
            let goes_on = press.quarter == quarter || (press.quarter.is_upper && quarter.is_upper);
            press.is_down = is_down && phase == FingerPhase::Moved && goes_on;
            if press.is_down {
                press.quarter = quarter;
            }
            if press.is_down || !is_down {
                return;
            }
        }
        if is_on_screen {
            self.presses.push(FingerPress { finger, quarter, is_new: true, is_down });
        }
    }

    /// The input for the next tick. Call it once for each.
    pub fn next_input(&mut self) -> Input {
        let mut input = Input::default();
        for &FingerPress { quarter, is_new, .. } in
            self.presses.iter().filter(|it| it.is_down || it.is_new)
        {
            let side = if quarter.is_left { -1.0 } else { 1.0 };
            if quarter.is_upper {
                (input.jump, input.lean) = (true, side);
                input.jump_pressed |= is_new;
            } else {
                input.x = side;
            }
        }
        self.hold_left =
            if input.jump_pressed { self.least_hold } else { self.hold_left.saturating_sub(1) };
        input.jump |= self.hold_left > 0;
        self.presses.retain_mut(|press| {
            press.is_new = false;
            press.is_down
        });
        input
    }
}
