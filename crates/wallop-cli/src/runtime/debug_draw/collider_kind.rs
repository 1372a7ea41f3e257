use wallop::{Collider, Groups, Role};

/// What a collider is to a player: its role, with triggers told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColliderKind {
    Solid,
    Plank,
    Ladder,
    Hazard,
    Water,
    Pickup,
    Sensor,
}

impl ColliderKind {
    pub(crate) const ALL: [Self; 7] = [
        Self::Solid,
        Self::Plank,
        Self::Ladder,
        Self::Hazard,
        Self::Water,
        Self::Pickup,
        Self::Sensor,
    ];

    pub(crate) fn of(collider: &Collider) -> Self {
        Self::new(collider.role, collider.groups)
    }

    pub(crate) fn new(role: Role, groups: Groups) -> Self {
        let is_in = |group| groups.contains(group);
        match role {
            Role::Solid => Self::Solid,
            Role::Plank => Self::Plank,
            _ if is_in(Groups::HAZARD) => Self::Hazard,
            _ if is_in(Groups::LADDER) => Self::Ladder,
            _ if is_in(Groups::WATER) => Self::Water,
            _ if is_in(Groups::PICKUP) => Self::Pickup,
            _ => Self::Sensor,
        }
    }

    /// What a query must ask for to find it.
    pub(crate) fn group(self) -> Groups {
        match self {
            Self::Solid => Groups::SOLID,
            Self::Plank => Groups::PLANK,
            _ => Groups::TRIGGER,
        }
    }

    pub(crate) fn name(self) -> &'static str {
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
