//! What is in a level, and what can happen there.

use wallop::{BodyId, Jump, Loose, Vec2};

/// An actor other than the hero.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prop {
    pub(super) kind: PropKind,
    pub(super) body: BodyId,
    pub(super) motion: Loose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PropKind {
    Crate,
    Beetle,
    Slime,
}

impl PropKind {
    pub(super) const ALL: [Self; 3] = [Self::Crate, Self::Beetle, Self::Slime];

    /// Also its class in a map.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Crate => "crate",
            Self::Beetle => "beetle",
            Self::Slime => "slime",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Flag {
    pub(super) kind: FlagKind,
    pub(super) body: BodyId,
    pub(super) feet: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FlagKind {
    Checkpoint,
    Goal,
}

/// For the rules to act on, and the view to show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Happening {
    Jump(Jump),
    Landing { speed: f32 },
    Push,
    Coin(Vec2),
    Stomp(PropKind, Vec2),
    Checkpoint(Vec2),
    Goal,
    Death(Cause),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Spikes,
    Foe,
    Crusher,
}

impl Cause {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Spikes => "spikes",
            Self::Foe => "a bite",
            Self::Crusher => "a crusher",
        }
    }
}
