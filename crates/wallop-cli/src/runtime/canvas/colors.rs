//! The colours that all of the games share.

use super::Color;

pub(crate) const INK: Color = Color::hex(0x1b1626);
pub(crate) const CREAM: Color = Color::hex(0xfff4e0);
pub(crate) const GOLD: Color = Color::hex(0xffd84a);
pub(crate) const ORANGE: Color = Color::hex(0xf08a3c);
pub(crate) const TEAL: Color = Color::hex(0x2fc6b0);
pub(crate) const RED: Color = Color::hex(0xe5484d);
pub(crate) const STEEL: Color = Color::hex(0x7d88a8);

/// In the overlay: what can be hit, and what hits.
pub(crate) const HURT: Color = Color::hex(0x3d8bff);
pub(crate) const ATTACK: Color = Color::hex(0xff3030);
