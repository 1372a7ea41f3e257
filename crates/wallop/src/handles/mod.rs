//! Generational handles, and the slot map that gives them out.

mod slot_map;

pub(crate) use slot_map::{Handle, Slot, Slots};

/// Names a body in a [`World`](crate::World) and in its clones.
///
/// It goes stale when the body is removed, and never comes to name another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub(crate) Handle);

/// Names a tile layer in a [`World`](crate::World) and in its clones. It goes stale when the layer is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LayerId(pub(crate) Handle);

/// Names a fighter in an [`Arena`](crate::Arena) and in its clones.
///
/// It goes stale when the fighter is removed, and never comes to name another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FighterId(pub(crate) Handle);

/// Names a live attack. It goes stale when the attack ends, and never comes to name another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AttackId(pub(crate) Handle);
