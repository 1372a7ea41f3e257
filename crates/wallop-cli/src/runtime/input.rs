//! What a player does in one tick. Replays store it under these names.

use serde::{Deserialize, Serialize};
use wallop::{Rect, Vec2};

use super::geometry::RectExt;
use super::pad::Pad;

/// What is held during one tick, whether by a player or by a script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Input {
    pub(crate) left: bool,
    pub(crate) right: bool,
    pub(crate) up: bool,
    pub(crate) down: bool,
    pub(crate) jump: bool,
    /// Enter or Space. This and the next four hold for one tick a press.
    pub(crate) confirm: bool,
    pub(crate) restart: bool,
    /// Leaves a result for a new game, at once.
    pub(crate) start_over: bool,
    /// Goes on to the next of whatever modes the game has.
    pub(crate) switch: bool,
    /// The second player leaves.
    pub(crate) drop_out: bool,
    /// What the fingers and the mouse ask for, by the quarters of the screen.
    pub(crate) touch: wallop::Input,
    pub(crate) pointer: Pointer,
    pub(crate) fingers: Fingers,
    /// The left and the right of the keyboard, for two players.
    pub(crate) pads: [Pad; 2],
}

/// The first five fingers that are down, the mouse among them. The shortest tap lasts a tick.
pub(crate) type Fingers = [Option<Fingertip>; 5];

/// In the pixels of [`ART_SIZE`](super::game::ART_SIZE).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fingertip {
    /// Where it came down.
    pub(crate) from: Vec2,
    pub(crate) at: Vec2,
}

/// The mouse or a finger during one tick, in the same pixels. It may be off the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Pointer {
    /// Where it is, or was last. Of several fingers, this is the one that came down first.
    pub(crate) at: Vec2,
    pub(crate) is_held: bool,
    /// How far it went while it was held. A finger that lifts and lands elsewhere adds nothing.
    pub(crate) drag: Vec2,
    /// Where the button or any finger went down, for one tick a press, however short that was.
    pub(crate) pressed: Option<Vec2>,
}

impl Pointer {
    pub(crate) fn presses(self, button: Rect) -> bool {
        self.pressed.is_some_and(|at| button.holds(at))
    }
}

impl Input {
    /// Where the arrows point: -1, 0 or 1 on each axis.
    pub(crate) fn heading(self) -> Vec2 {
        let axis = |less: bool, more: bool| f32::from(i8::from(more) - i8::from(less));
        Vec2::new(axis(self.left, self.right), axis(self.up, self.down))
    }

    /// Whether it asks to leave a title or an ending.
    pub(crate) fn goes_on(self) -> bool {
        self.pointer.pressed.is_some() || self.confirm || self.jump
    }

    /// Whether a real screen could have given it.
    pub(crate) fn is_plausible(self) -> bool {
        let Self { touch, pointer, fingers, .. } = self;
        let tips = fingers.into_iter().flatten().flat_map(|tip| [tip.from, tip.at]);
        let points = tips.chain([pointer.at, pointer.drag]).chain(pointer.pressed);
        let mut numbers = points.flat_map(<[f32; 2]>::from).chain([touch.x, touch.y, touch.lean]);
        numbers.all(|number| number.abs() < 1e7)
    }
}
