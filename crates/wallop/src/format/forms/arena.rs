//! An arena, its live attacks and what they have hit.

use crate::combat::{
    Arena, Bearing, Boxes, HitMemory, HitRecord, LiveAttack, Perspective, Rules, Turning,
};
use crate::handles::FighterId;
use crate::store::{Odometers, Thing};

plain_enum!(Perspective as "Perspective" { Side, Belt, Top });
bare!(Perspective);

record! {
    LiveAttack as "SavedLiveAttack" {
        owner: u32,
        boxes: Boxes,
        turning: Turning,
        rules as "attack": Rules,
        serial as "added": u64,
        began: u64,
        targets: u32,
        #[since(2, uncounted)] bearing_at_start: Option<Bearing> = None,
        #[since(2, uncounted)] boxes_before: Option<Boxes> = None,
    }
}

enum_checksum! { HitRecord { Fighter(fighter: FighterId), Scenery(thing: Thing), } }
checksum! { HitMemory { hits, #[derived] lapsed, } }

checksum! {
    Arena {
        perspective, ticks_per_second, tick, added, fighters, attacks, memory,
        #[since(2, uncounted)] odometers: Option<Odometers> = None,
        #[derived] followers,
        #[derived] may_have_pauses,
        #[derived] may_have_turns,
        #[derived] resolving,
        #[derived] separating,
    }
}

versioned!(Arena);

#[cfg(feature = "serde")]
mod saved {
    use alloc::vec::Vec;

    use super::{
        Arena, FighterId, HitMemory, HitRecord, LiveAttack, Odometers, Perspective, Thing,
    };
    use crate::combat::Clips;
    use crate::combat::Grip;
    use crate::error::Error;
    use crate::format::forms::fighter::saved::{SavedFighter, check_bearing};
    use crate::format::forms::tables::{Serials, Table};
    use crate::format::wire::{Saved, ensure};
    use crate::handles::AttackId;
    use crate::handles::BodyId;
    use crate::handles::LayerId;
    use crate::handles::Slots;
    use crate::store::Cell;

    pub(crate) enum SavedMark {
        Fighter(FighterId),
        /// Only version 1 wrote this. It is an enum within an enum, which YAML cannot say.
        Scenery(Thing),
        Body(BodyId),
        Tile(LayerId, Cell),
    }

    enum_form! {
        SavedMark as "Mark" {
            Fighter(fighter: FighterId),
            Scenery(thing: Thing),
            Body(body: BodyId),
            Tile(layer: LayerId, cell: Cell),
        }
    }

    impl Saved for HitRecord {
        type Form = SavedMark;

        fn save(&self) -> SavedMark {
            match *self {
                Self::Fighter(fighter) => SavedMark::Fighter(fighter),
                Self::Scenery(Thing::Body(body)) => SavedMark::Body(body),
                Self::Scenery(Thing::Tile(layer, cell)) => SavedMark::Tile(layer, cell),
            }
        }

        fn load(saved: SavedMark) -> Result<Self, Error> {
            Ok(match saved {
                SavedMark::Fighter(fighter) => Self::Fighter(fighter),
                SavedMark::Scenery(thing) => Self::Scenery(thing),
                SavedMark::Body(body) => Self::Scenery(Thing::Body(body)),
                SavedMark::Tile(layer, cell) => Self::Scenery(Thing::Tile(layer, cell)),
            })
        }
    }

    saved_struct! {
        SavedArena as "SavedArena" {
            perspective: Perspective,
            ticks_per_second: u32,
            tick: u64,
            added: u64,
            clips: Vec<Clips>,
            fighters: Slots<SavedFighter>,
            attacks: Slots<LiveAttack>,
            memory: Vec<((AttackId, HitRecord), u64)>,
            #[since(2)] lapsed: Vec<((AttackId, HitRecord), u64)> = Vec::new(),
            #[since(2)] odometers: Option<Odometers> = None,
        }
    }

    impl Saved for Arena {
        type Form = SavedArena;

        fn save(&self) -> SavedArena {
            let &Self {
                perspective,
                ticks_per_second,
                tick,
                added,
                ref fighters,
                ref attacks,
                memory: HitMemory { ref hits, ref lapsed },
                ref odometers,
                followers: _,
                may_have_pauses: _,
                may_have_turns: _,
                resolving: _,
                separating: _,
            } = self;
            let mut clips = Table::new();
            let fighters = fighters.map(|fighter| SavedFighter::of(fighter, &mut clips));
            let clips = clips.values.into_iter().cloned().collect();
            let (attacks, memory) = (attacks.clone(), hits.clone());
            SavedArena {
                perspective,
                ticks_per_second,
                tick,
                added,
                clips,
                fighters,
                attacks,
                memory,
                lapsed: lapsed.clone(),
                odometers: odometers.clone(),
            }
        }

        fn load(saved: SavedArena) -> Result<Self, Error> {
            let SavedArena {
                perspective,
                ticks_per_second,
                tick,
                added,
                clips,
                fighters,
                attacks,
                memory: hits,
                lapsed,
                odometers,
            } = saved;
            ensure(tick <= Serials::MOST, "tick", "one that a game can reach")?;
            let is_sound = hits.is_sorted_by(|a, b| a.0 < b.0)
                && hits.iter().chain(&lapsed).all(|hit| hit.1 <= tick);
            ensure(is_sound, "memory", "in order, and no later than `tick`")?;
            let mut arena = Self {
                tick,
                added,
                memory: HitMemory { hits, lapsed },
                odometers,
                may_have_pauses: true,
                may_have_turns: true,
                ..Self::new(perspective)
            };
            arena.set_ticks_per_second(ticks_per_second)?;
            let mut serials = Serials::default();

            arena.fighters = fighters.load(|fighter| {
                serials.note(fighter.added);
                fighter.load(&arena, &clips)
            })?;
            arena.attacks = attacks.load(|attack| {
                serials.note(attack.serial);
                check_attack(&attack, &arena).map(|()| attack)
            })?;
            serials.check(added)?;
            let is_mutual = arena.fighters.iter().all(|(slot, _)| has_mutual_grip(&arena, slot));
            ensure(is_mutual, "grip", "the same at both ends")?;
            arena.followers =
                arena.fighters.iter().filter(|(_, it)| it.actor.is_some()).count() as u32;
            Ok(arena)
        }
    }

    fn check_attack(live: &LiveAttack, arena: &Arena) -> Result<(), Error> {
        ensure(arena.fighters.is_in_use(live.owner), "owner", "a fighter")?;
        live.bearing_at_start.map(check_bearing).transpose()?;
        ensure(live.began <= arena.tick, "began", "no later than `tick`")?;
        let is_within_limit = live.targets <= live.rules.attack.targets.unwrap_or(u32::MAX)
            && u64::from(live.targets) <= arena.added;
        ensure(is_within_limit, "targets", "no more than it can have hit")
    }

    fn has_mutual_grip(arena: &Arena, slot: u32) -> bool {
        let grip_of = |other: FighterId| arena.fighters.get(other.0).map(|it| it.grip);
        match arena.fighters[slot].grip {
            Grip::Free => true,
            Grip::Holds { held, .. } => grip_of(held) == Some(Grip::HeldBy(arena.id(slot))),
            Grip::HeldBy(holder) => {
                matches!(grip_of(holder), Some(Grip::Holds { held, .. }) if held == arena.id(slot))
            }
        }
    }
}
