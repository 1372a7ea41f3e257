//! One player's buttons.

use std::ops::BitOr;

use serde::{Deserialize, Serialize};
use wallop::Vec2;

/// The buttons that are held during one tick. Every byte is a valid one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pad(u8);

impl Pad {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const LEFT: Self = Self(1);
    pub(crate) const RIGHT: Self = Self(1 << 1);
    pub(crate) const UP: Self = Self(1 << 2);
    pub(crate) const DOWN: Self = Self(1 << 3);
    pub(crate) const PUNCH: Self = Self(1 << 4);
    pub(crate) const JUMP: Self = Self(1 << 5);
    pub(crate) const GUARD: Self = Self(1 << 6);

    /// The arrows that point along `way`, on each axis on which it is longer than `slack`.
    pub(crate) fn toward(way: Vec2, slack: f32) -> Self {
        Self::LEFT.when(way.x < -slack)
            | Self::RIGHT.when(way.x > slack)
            | Self::UP.when(way.y < -slack)
            | Self::DOWN.when(way.y > slack)
    }

    /// These buttons if `is_held`, and otherwise none.
    pub(crate) fn when(self, is_held: bool) -> Self {
        if is_held { self } else { Self::NONE }
    }

    pub(crate) fn has(self, button: Self) -> bool {
        self.0 & button.0 != 0
    }

    /// Those that were not held `before`.
    pub(crate) fn since(self, before: Self) -> Self {
        Self(self.0 & !before.0)
    }

    /// Where the arrows point: -1, 0 or 1 on each axis.
    pub(crate) fn heading(self) -> Vec2 {
        let axis = |less, more| f32::from(i8::from(self.has(more)) - i8::from(self.has(less)));
        Vec2::new(axis(Self::LEFT, Self::RIGHT), axis(Self::UP, Self::DOWN))
    }
}

impl BitOr for Pad {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl wallop::Checksum for Pad {
    fn checksum(&self) -> u64 {
        self.0.into()
    }
}
