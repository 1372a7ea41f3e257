//! One player's buttons.

use std::ops::BitOr;

/// The buttons that are held during one tick. Every byte is a valid one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pad(pub(crate) u8);

impl Pad {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const LEFT: Self = Self(1);
    pub(crate) const RIGHT: Self = Self(1 << 1);
    pub(crate) const UP: Self = Self(1 << 2);
    pub(crate) const DOWN: Self = Self(1 << 3);
    pub(crate) const PUNCH: Self = Self(1 << 4);
    pub(crate) const JUMP: Self = Self(1 << 5);
    pub(crate) const GUARD: Self = Self(1 << 6);

    /// These buttons if `is_held`, and otherwise none.
    pub(crate) fn when(self, is_held: bool) -> Self {
        if is_held { self } else { Self::NONE }
    }
}

impl BitOr for Pad {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
