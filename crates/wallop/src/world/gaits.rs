//! The settings of a world's actors, which those that are alike share.

use core::ops::Index;

use crate::settings::Gait;
use crate::slots::Slots;

/// A gait is shared if it is in one of this many slots. A game has only a few kinds of actor, and
/// one that gives each its own settings is spared a long search.
const SHARED_SLOTS: u32 = 32;

#[derive(Clone, Copy, Debug)]
struct Shared {
    gait: Gait,
    actors: u32,
}

/// Which slot holds a gait is no part of the state.
#[derive(Debug, Default)]
pub(super) struct Gaits(Slots<Shared>);

impl Gaits {
    /// The slot for one more actor with this gait.
    pub(super) fn share(&mut self, gait: Gait) -> u32 {
        for slot in 0..self.0.slot_count().min(SHARED_SLOTS) {
            if let Some(shared) = self.0.in_slot_mut(slot).filter(|it| it.gait == gait) {
                shared.actors += 1;
                return slot;
            }
        }
        self.0.insert(Shared { gait, actors: 1 }).slot
    }

    /// Undoes one [`share`](Self::share).
    pub(super) fn release(&mut self, slot: u32) {
        self.0[slot].actors -= 1;
        if self.0[slot].actors == 0 {
            self.0.remove(slot);
        }
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        self.0.copy_from(&source.0);
    }
}

impl Index<u32> for Gaits {
    type Output = Gait;
    #[inline(always)]
    fn index(&self, slot: u32) -> &Gait {
        &self.0[slot].gait
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ActorSettings, Body, World};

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
            assert!(world.scene.gaits.0.slot_count() <= if turn < 2000 { 3 } else { 100 });
        }
        actors.into_iter().for_each(|(actor, _)| world.remove(actor).unwrap());
        assert_eq!(world.scene.gaits.0.iter().count(), 0);
    }
}
