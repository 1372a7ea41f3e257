//! The colours in which collision is shown.

use super::collider_kind::ColliderKind;
use crate::runtime::canvas::Color;

pub(crate) const VOID: Color = Color::hex(0x0b0d16);
pub(crate) const SKY: Color = Color::hex(0x141828);
pub(crate) const GRID: Color = Color::hex(0x1a1f33);
pub(crate) const ROCK: Color = Color::hex(0x2e3a5c);
pub(crate) const TOUCHED_ROCK: Color = Color::hex(0x45578a);
pub(crate) const HERO: Color = Color::hex(0xfff4e0);
pub(crate) const CONTACT: Color = Color::hex(0xff4fa8);
pub(crate) const WARNING: Color = CONTACT;
pub(crate) const NO_IMAGE: Color = TEXT.opacity(0.14);
/// Over art, so that the shapes stand out.
pub(crate) const VEIL: Color = VOID.opacity(0.45);
pub(crate) const PANEL: Color = VOID.opacity(0.94);
pub(crate) const TEXT: Color = Color::hex(0xe4e9f7);
pub(crate) const QUIET_TEXT: Color = Color::hex(0x8792b5);
pub(crate) const UNLIT: Color = Color::hex(0x333b57);

pub(crate) fn of(kind: ColliderKind) -> Color {
    Color::hex(match kind {
        ColliderKind::Solid => 0x8fa8e8,
        ColliderKind::Plank => 0xf29e4c,
        ColliderKind::Ladder => 0x6fdc8c,
        ColliderKind::Hazard => 0xff5454,
        ColliderKind::Water => 0x35c4f0,
        ColliderKind::Pickup => 0xffe14d,
        ColliderKind::Sensor => 0xb583ff,
    })
}
