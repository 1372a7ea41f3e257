//! Words for things in a world, shared by the window and the terminal.

use wallop::{Collider, Groups, Role, Vec2};

/// What a collider is to a player: its role, with triggers told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Solid,
    Plank,
    Ladder,
    Hazard,
    Water,
    Pickup,
    Sensor,
}

impl Kind {
    pub(super) const ALL: [Self; 7] = [
        Self::Solid,
        Self::Plank,
        Self::Ladder,
        Self::Hazard,
        Self::Water,
        Self::Pickup,
        Self::Sensor,
    ];

    pub(super) fn of(collider: &Collider) -> Self {
        let is_in = |group| collider.groups.contains(group);
        match collider.role {
            Role::Solid => Self::Solid,
            Role::Plank => Self::Plank,
            _ if is_in(Groups::HAZARD) => Self::Hazard,
            _ if is_in(Groups::LADDER) => Self::Ladder,
            _ if is_in(Groups::WATER) => Self::Water,
            _ if is_in(Groups::PICKUP) => Self::Pickup,
            _ => Self::Sensor,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Solid => "solid",
            Self::Plank => "plank",
            Self::Ladder => "ladder",
            Self::Hazard => "hazard",
            Self::Water => "water",
            Self::Pickup => "pickup",
            Self::Sensor => "sensor",
        }
    }
}

pub(super) fn collider(collider: &Collider) -> String {
    let kind = Kind::of(collider).name();
    match collider.tile() {
        Some((_, cell)) => format!("{kind} tile ({}, {})", cell.column, cell.row),
        None => format!("{kind} object"),
    }
}

pub(super) fn point(point: Vec2) -> String {
    format!("({}, {})", point.x, point.y)
}
