//! The saved form of an arena.

mod clips;
mod fighter;

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::attack::LiveAttack;
use super::hold::Grip;
use super::memory::Memory;
use super::{Arena, Clips, Perspective, Turning};
use crate::Error;
use crate::slots::Slots;
use crate::state::{Saved, Serials, Table, ensure, versioned};
use clips::{SavedAttack, SavedBoxes, SavedClip};
use fighter::SavedFighter;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedArena {
    perspective: Perspective,
    ticks_per_second: u32,
    tick: u64,
    added: u64,
    clips: Vec<Vec<SavedClip>>,
    fighters: Slots<SavedFighter>,
    attacks: Slots<SavedLiveAttack>,
    memory: Memory,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedLiveAttack {
    owner: u32,
    boxes: SavedBoxes,
    turning: Turning,
    attack: SavedAttack,
    added: u64,
    began: u64,
    targets: u32,
}

impl SavedLiveAttack {
    fn of(live: &LiveAttack) -> Self {
        let &LiveAttack { owner, ref boxes, turning, rules, serial, began, targets } = live;
        let (boxes, attack) = (SavedBoxes::of(boxes), SavedAttack(rules.attack));
        Self { owner, boxes, turning, attack, added: serial, began, targets }
    }

    fn load(self, arena: &Arena) -> Result<LiveAttack, Error> {
        let Self { owner, boxes, turning, attack: SavedAttack(attack), added, began, targets } =
            self;
        ensure(arena.fighters.is_in_use(owner), "owner", "a fighter")?;
        ensure(began <= arena.tick, "began", "no later than `tick`")?;
        let is_within_limit =
            targets <= attack.targets.unwrap_or(u32::MAX) && u64::from(targets) <= arena.added;
        ensure(is_within_limit, "targets", "no more than it can have hit")?;
        let (boxes, rules) = (boxes.load()?, attack.checked()?);
        Ok(LiveAttack { owner, boxes, turning, rules, serial: added, began, targets })
    }
}

impl Saved for Arena {
    type Form = SavedArena;

    fn save(&self) -> SavedArena {
        let Self { perspective, ticks_per_second, tick, added, .. } = *self;
        let mut clips = Table::new();
        let fighters = self.fighters.map(|fighter| SavedFighter::of(fighter, &mut clips));
        let clips = clips.values.into_iter().map(Clips::save).collect();
        let (attacks, memory) = (self.attacks.map(SavedLiveAttack::of), self.memory.clone());
        SavedArena { perspective, ticks_per_second, tick, added, clips, fighters, attacks, memory }
    }

    fn load(saved: SavedArena) -> Result<Self, Error> {
        let SavedArena { tick, added, memory, .. } = saved;
        ensure(tick <= Serials::MOST, "tick", "one that a game can reach")?;
        ensure(memory.is_sound(tick), "memory", "in order, and no later than `tick`")?;
        let mut arena = Self { tick, added, memory, ..Self::new(saved.perspective) };
        arena.set_ticks_per_second(saved.ticks_per_second)?;
        let mut serials = Serials::default();

        let clips = saved.clips.into_iter().map(Clips::load).collect::<Result<Vec<_>, _>>()?;
        arena.fighters = saved.fighters.load(|fighter| {
            serials.note(fighter.added);
            fighter.load(&arena, &clips)
        })?;
        arena.attacks = saved.attacks.load(|attack| {
            serials.note(attack.added);
            attack.load(&arena)
        })?;
        serials.check(added)?;
        let is_mutual = arena.fighters.iter().all(|(slot, _)| arena.has_mutual_grip(slot));
        ensure(is_mutual, "grip", "the same at both ends")?;
        arena.followers = arena.fighters.iter().filter(|(_, it)| it.actor.is_some()).count() as u32;
        Ok(arena)
    }
}

impl Arena {
    fn has_mutual_grip(&self, slot: u32) -> bool {
        let grip_of = |other: super::FighterId| self.fighters.get(other.0).map(|it| it.grip);
        match self.fighters[slot].grip {
            Grip::Free => true,
            Grip::Holds { held, .. } => grip_of(held) == Some(Grip::HeldBy(self.id(slot))),
            Grip::HeldBy(holder) => {
                matches!(grip_of(holder), Some(Grip::Holds { held, .. }) if held == self.id(slot))
            }
        }
    }
}

versioned!(Arena);
