//! Roles and groups: the collision layers and masks that say who meets whom.

use core::fmt;
use core::ops::{BitAnd, BitOr, BitOrAssign, Not, Sub};

use crate::error::Error;

/// What a body or a part of a tile is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// An axis-aligned box or a circle that moves and slides.
    Actor,
    /// Blocks actors from every side.
    Solid,
    /// A one-way platform: blocks actors only from above, or from the side that it faces.
    Plank,
    /// Reports the actors that overlap it.
    Trigger,
}

impl Role {
    /// Only a plank faces one way.
    pub(crate) fn check_facing(self, has_facing: bool) -> Result<(), Error> {
        let is_sound = self == Self::Plank || !has_facing;
        is_sound
            .then_some(())
            .ok_or(Error::Invalid { argument: "facing", expected: "given for planks alone" })
    }

    /// The group that things of this role belong to unless they are given others.
    pub const fn group(self) -> Groups {
        match self {
            Self::Actor => Groups::ACTOR,
            Self::Solid => Groups::SOLID,
            Self::Plank => Groups::PLANK,
            Self::Trigger => Groups::TRIGGER,
        }
    }
}

/// Collision layers and masks: a set of the 32 groups that colliders belong to and that filters ask
/// for.
///
/// Bits 0 to 22 are the game's own, in every release. The named groups are bits 23 to 31.
///
/// ```
/// use wallop::{Body, Groups, Rect};
///
/// const ICE: Groups = Groups::from_bits(1 << 0);
/// let rink = Body::solid(Rect::new(0.0, 160.0, 64.0, 8.0)).groups(Groups::SOLID | ICE);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias = "collision_layers", alias = "collision_mask")]
pub struct Groups(pub(crate) u32);

impl Groups {
    /// No group.
    pub const NONE: Self = Self(0);
    /// Every group.
    pub const ALL: Self = Self(u32::MAX);
    /// Solids, by default.
    pub const SOLID: Self = Self(1 << 31);
    /// One-way platforms, by default.
    pub const PLANK: Self = Self(1 << 30);
    /// Actors, by default.
    pub const ACTOR: Self = Self(1 << 29);
    /// Triggers, by default. Those that come from a map are in one of the next five as well.
    pub const TRIGGER: Self = Self(1 << 28);
    /// Ladders and whatever else can be climbed.
    pub const LADDER: Self = Self(1 << 27);
    /// Spikes, lava and whatever else hurts.
    pub const HAZARD: Self = Self(1 << 26);
    /// Water.
    pub const WATER: Self = Self(1 << 25);
    /// Coins and other items.
    pub const PICKUP: Self = Self(1 << 24);
    /// Zones that only report: sensors, spawn points, exits.
    pub const SENSOR: Self = Self(1 << 23);

    const NAMES: [&str; 9] =
        ["SOLID", "PLANK", "ACTOR", "TRIGGER", "LADDER", "HAZARD", "WATER", "PICKUP", "SENSOR"];

    /// The groups whose bits are set.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// One bit for each group.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The groups in either set: `|`, for constants.
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether the two sets share a group.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether every group of `other` is in this set.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl BitOr for Groups {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitOrAssign for Groups {
    fn bitor_assign(&mut self, other: Self) {
        *self = self.union(other);
    }
}

impl BitAnd for Groups {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Groups {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self & !other
    }
}

impl Not for Groups {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl fmt::Debug for Groups {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut set = f.debug_set();
        for bit in (0..32).rev().filter(|bit| self.0 >> bit & 1 == 1) {
            match Self::NAMES.get(31 - bit) {
                Some(name) => set.entry(&format_args!("{name}")),
                None => set.entry(&bit),
            };
        }
        set.finish()
    }
}
