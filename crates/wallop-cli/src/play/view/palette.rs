//! The colours.

use crate::canvas::Color;
use crate::play::describe::Kind;

pub(super) const VOID: Color = Color::hex(0x0b0d16);
pub(super) const SKY: Color = Color::hex(0x141828);
pub(super) const GRID: Color = Color::hex(0x1a1f33);
pub(super) const ROCK: Color = Color::hex(0x2e3a5c);
pub(super) const TOUCHED_ROCK: Color = Color::hex(0x45578a);
pub(super) const HERO: Color = Color::hex(0xfff4e0);
pub(super) const CONTACT: Color = Color::hex(0xff4fa8);
pub(super) const PANEL: Color = VOID.opacity(0.94);
pub(super) const TEXT: Color = Color::hex(0xe4e9f7);
pub(super) const QUIET_TEXT: Color = Color::hex(0x8792b5);
pub(super) const UNLIT: Color = Color::hex(0x333b57);

pub(super) fn of(kind: Kind) -> Color {
    Color::hex(match kind {
        Kind::Solid => 0x8fa8e8,
        Kind::Plank => 0xf29e4c,
        Kind::Ladder => 0x6fdc8c,
        Kind::Hazard => 0xff5454,
        Kind::Water => 0x35c4f0,
        Kind::Pickup => 0xffe14d,
        Kind::Sensor => 0xb583ff,
    })
}
