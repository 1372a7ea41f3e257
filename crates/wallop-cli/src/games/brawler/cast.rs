//! Who there is, what they can do, and what each strike does.

use std::sync::LazyLock;

use wallop::{Attack, Clips, Groups, Kind};

use crate::runtime::checksum_by_variant;

pub(super) const HEROES: Groups = Groups::from_bits(1);
pub(super) const ROBOTS: Groups = Groups::from_bits(2);
pub(super) const GRAB: Kind = Kind(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Breed {
    Hero,
    Partner,
    Robot,
    Runner,
    Boss,
}

impl Breed {
    pub(super) fn is_hero(self) -> bool {
        matches!(self, Self::Hero | Self::Partner)
    }

    pub(super) fn health(self) -> u32 {
        match self {
            Self::Hero | Self::Partner => 100,
            Self::Robot => 40,
            Self::Runner => 24,
            Self::Boss => 240,
        }
    }

    /// Pixels a tick, along the street.
    pub(super) fn speed(self) -> f32 {
        match self {
            Self::Hero | Self::Partner => 1.5,
            Self::Robot | Self::Boss => 0.75,
            Self::Runner => 1.25,
        }
    }

    pub(super) fn scale(self) -> f32 {
        if self == Self::Boss { 1.5 } else { 1.0 }
    }

    pub(super) fn clips(self) -> &'static Clips {
        static HERO: LazyLock<Clips> = LazyLock::new(|| {
            let punches = [("punch", Strike::Jab), ("cross", Strike::Cross)];
            let more =
                [("uppercut", Strike::Uppercut), ("kick", Strike::Kick), ("grab", Strike::Grab)];
            load(include_str!("../../../clips/hero.toml"), &[&punches[..], &more].concat())
        });
        static ROBOT: LazyLock<Clips> = LazyLock::new(|| {
            let strikes = [("punch", Strike::Piston), ("thrown", Strike::Bowling)];
            load(include_str!("../../../clips/robot.toml"), &strikes)
        });
        static BOSS: LazyLock<Clips> = LazyLock::new(|| {
            let strikes = [("punch", Strike::Haymaker), ("slam", Strike::Slam)];
            load(include_str!("../../../clips/boss.toml"), &strikes)
        });
        match self {
            Self::Hero | Self::Partner => &HERO,
            Self::Robot | Self::Runner => &ROBOT,
            Self::Boss => &BOSS,
        }
    }
}

/// The files are built into the program, so a fault in one is a bug, and panics.
fn load(file: &str, strikes: &[(&str, Strike)]) -> Clips {
    let clips = wallop_import::load_sheet_bytes(file).and_then(|sheet| sheet.to_clips());
    strikes.iter().fold(clips.expect("a valid clip file"), |clips, (clip, strike)| {
        clips.with_attacks(clip, [strike.attack()]).expect("a clip for each strike")
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Act {
    Idle,
    Walk,
    Jump,
    Guard,
    Punch,
    Cross,
    Uppercut,
    Kick,
    Slam,
    Grab,
    Hold,
    Throw,
    Held,
    Thrown,
    Hurt,
    Knockout,
    Blink,
    Gone,
}

checksum_by_variant!(Breed, Act);

impl Act {
    pub(super) fn clip(self) -> &'static str {
        match self {
            Self::Idle | Self::Gone => "idle",
            Self::Walk => "walk",
            Self::Jump => "jump",
            Self::Guard => "guard",
            Self::Punch => "punch",
            Self::Cross => "cross",
            Self::Uppercut => "uppercut",
            Self::Kick => "kick",
            Self::Slam => "slam",
            Self::Grab => "grab",
            Self::Hold => "hold",
            Self::Throw => "throw",
            Self::Held => "held",
            Self::Thrown => "thrown",
            Self::Hurt => "hurt",
            Self::Knockout => "knockout",
            Self::Blink => "blink",
        }
    }

    /// Whether it can be dropped at once for anything else.
    pub(super) fn is_free(self) -> bool {
        matches!(self, Self::Idle | Self::Walk | Self::Guard)
    }
}

/// An attack's tag is its place in [`Strike::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strike {
    Jab,
    Cross,
    Uppercut,
    Kick,
    Grab,
    /// A thrown robot, on its friends.
    Bowling,
    Piston,
    Haymaker,
    Slam,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Force {
    pub(super) damage: u32,
    /// Pixels a tick, away and upward.
    pub(super) knockback: [f32; 2],
    pub(super) hit_stop: u32,
}

impl Strike {
    pub(super) const ALL: [Self; 9] = {
        use Strike::*;
        [Jab, Cross, Uppercut, Kick, Grab, Bowling, Piston, Haymaker, Slam]
    };

    fn attack(self) -> Attack {
        let attack = Attack::new().tag(self as u64);
        match self {
            Self::Jab | Self::Cross | Self::Uppercut | Self::Piston | Self::Haymaker => attack,
            Self::Kick => attack.priority(1),
            Self::Grab => attack.kind(GRAB).unblockable().targets(1).priority(-1),
            Self::Bowling => attack.hits(ROBOTS).reach(10.0).passive().swept().unblockable(),
            Self::Slam => attack.reach(18.0).unblockable().priority(2),
        }
    }

    pub(super) fn force(self) -> Force {
        let (damage, knockback, hit_stop) = match self {
            Self::Jab => (5, [0.3, 0.0], 3),
            Self::Cross => (6, [0.3, 0.0], 4),
            Self::Uppercut => (11, [2.4, 1.6], 7),
            Self::Kick => (10, [2.6, 1.2], 6),
            Self::Grab => (0, [0.0, 0.0], 0),
            Self::Bowling => (16, [2.2, 1.6], 3),
            Self::Piston => (8, [1.4, 0.0], 4),
            Self::Haymaker => (14, [2.8, 1.4], 7),
            Self::Slam => (12, [1.6, 1.6], 5),
        };
        Force { damage, knockback, hit_stop }
    }
}
