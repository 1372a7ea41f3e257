//! The settings of a world's actors, which those that are alike share.

use core::ops::Index;

use crate::groups::Groups;
use crate::handles::Slots;
use crate::math::Directions;
use crate::mover::MoverDef;

/// A definition is shared if it is in one of this many slots. A game has only a few kinds of actor,
/// and one that gives each its own settings is spared a long search.
const SHARED_SLOTS: u32 = 32;

#[derive(Clone, Copy, Debug)]
struct Shared {
    def: MoverDef,
    actors: u32,
}

/// Which slot holds a definition is no part of the state.
#[derive(Clone, Debug, Default)]
pub(crate) struct DefTable {
    shared: Slots<Shared>,
    /// At least the groups that block some actor.
    pub(super) blockers: Groups,
    /// At least the downs that some have.
    pub(super) downs: Directions,
}

impl DefTable {
    /// The slot for one more actor with this definition.
    pub(super) fn share(&mut self, def: MoverDef) -> u32 {
        for slot in 0..self.shared.slot_count().min(SHARED_SLOTS) {
            if let Some(shared) = self.shared.in_slot_mut(slot).filter(|it| it.def == def) {
                shared.actors += 1;
                return slot;
            }
        }
        self.blockers |= def.blocked_by;
        self.downs.insert_if(def.down, true);
        self.shared.insert(Shared { def, actors: 1 }).slot
    }

    /// Undoes one [`share`](Self::share).
    pub(super) fn release(&mut self, slot: u32) {
        self.shared[slot].actors -= 1;
        if self.shared[slot].actors == 0 {
            self.shared.remove(slot);
        }
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        self.shared.copy_from(&source.shared);
        (self.blockers, self.downs) = (source.blockers, source.downs);
    }
}

impl DefTable {
    /// Panics unless each slot counts just those of `users` that name it.
    pub(super) fn assert_used_by(&self, users: impl Iterator<Item = u32>) {
        let mut counts = alloc::vec![0; self.shared.slot_count() as usize];
        users.for_each(|slot| counts[slot as usize] += 1);
        let counted = (0..).zip(counts).filter(|&(_, count)| count > 0);
        assert!(
            self.shared.iter().map(|(slot, it)| (slot, it.actors)).eq(counted),
            "{self:?} miscounts"
        );
    }
}

impl Index<u32> for DefTable {
    type Output = MoverDef;
    #[inline(always)]
    fn index(&self, slot: u32) -> &MoverDef {
        &self.shared[slot].def
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mover::ActorSettings;
    use crate::store::body::Body;
    use crate::world::World;

    #[test]
    fn actors_keep_their_own_settings_and_the_table_does_not_grow() {
        let (mut random, mut world) = (fastrand::Rng::with_seed(1), World::new());
        let mut actors = alloc::vec::Vec::new();
        for turn in 0..4000 {
            let kinds = if turn < 2000 { 3 } else { 2 * SHARED_SLOTS };
            let settings = ActorSettings::default().step(random.u32(..kinds) as f32);
            let body = Body::actor([0.0, 0.0, 8.0, 8.0]).settings(settings);
            if actors.len() < 100 {
                actors.push((world.add(body).unwrap(), settings));
            } else if random.bool() {
                let (actor, kept) = &mut actors[random.usize(..100)];
                world.set_settings(*actor, settings).unwrap();
                *kept = settings;
            } else {
                world.remove(actors.swap_remove(random.usize(..100)).0).unwrap();
            }
            assert!(actors.iter().all(|&(actor, settings)| world.settings(actor) == Ok(settings)));
            assert!(world.store().defs.shared.slot_count() <= if turn < 2000 { 3 } else { 100 });
        }
        actors.into_iter().for_each(|(actor, _)| world.remove(actor).unwrap());
        assert_eq!(world.store().defs.shared.iter().count(), 0);
    }
}
