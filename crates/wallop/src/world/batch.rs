//! The ticks of many actors in one call, with the bits of a loop in the order of their keys.
//!
//! With threads, each tick is first [drafted](crate::step::Drafts) against the world as the call found it.
//! The loop then commits the drafts, and runs the ticks that were postponed.

use alloc::vec::Vec;

use super::World;
use super::actor_mut::ActorMut;
use crate::error::Error;
use crate::groups::Groups;
use crate::handles::BodyId;
use crate::store::Order;

/// The items of a batch, and what to do with the one at an index.
pub(super) struct Batch<'a, T, D, F> {
    pub(super) items: &'a mut [T],
    pub(super) describe: D,
    pub(super) tick: F,
}

impl<T: Send, R: Send, D, F> Batch<'_, T, D, F>
where
    D: Fn(usize, &mut T) -> (BodyId, Groups) + Sync,
    F: Fn(usize, &mut T, ActorMut) -> Result<R, Error> + Sync,
{
    #[inline]
    pub(super) fn run(mut self, world: &mut World, results: &mut Vec<Result<R, Error>>) {
        results.resize_with(self.items.len(), || Err(Error::Postponed));
        let mut turns = core::mem::take(&mut world.scratch.turns);
        let has_repeats = self.list_turns(world, &mut turns);
        #[cfg(feature = "rayon")]
        if !has_repeats && let Some(portion) = threads::portion(self.items.len()) {
            self.run_on_threads(world, &turns, portion, results);
            turns.clear();
        }
        _ = has_repeats;
        for index in turns.iter().map(|&index| index as usize) {
            results[index] = self.take_turn(world, index);
        }
        world.scratch.turns = turns;
    }

    #[inline]
    fn take_turn(&mut self, world: &mut World, index: usize) -> Result<R, Error> {
        let item = &mut self.items[index];
        let (actor, _) = (self.describe)(index, item);
        (self.tick)(index, item, world.actor_mut(actor))
    }

    /// Returns whether any actor has more than one. A stale handle comes first.
    fn list_turns(&mut self, world: &World, turns: &mut Vec<u32>) -> bool {
        turns.clear();
        turns.extend(0..self.items.len() as u32);
        let mut order = |index: u32| -> Option<Order> {
            let (actor, _) = (self.describe)(index as usize, &mut self.items[index as usize]);
            Some(world.store().bodies().get(actor.0)?.order)
        };
        let mut are_apart =
            |turns: &[u32]| turns.iter().filter_map(|&it| order(it)).is_sorted_by(|a, b| a < b);
        if are_apart(turns) {
            return false;
        }
        turns.sort_unstable_by_key(|&index| (order(index), index));
        !turns.iter().filter_map(|&it| order(it)).is_sorted_by(|a, b| a < b)
    }
}

#[cfg(feature = "rayon")]
mod threads {
    use rayon::prelude::*;

    use super::*;
    use crate::world::actor_mut::Access;

    /// With fewer ticks than this, waking a thread takes longer than they do.
    const LEAST_PORTION: usize = 256;

    /// Several portions for each thread even out the work.
    const PORTIONS_PER_THREAD: usize = 4;

    /// How many items to draft together, a power of two, unless threads would not pay.
    pub(super) fn portion(items: usize) -> Option<usize> {
        let threads =
            (items > LEAST_PORTION).then(rayon::current_num_threads).filter(|&it| it > 1)?;
        Some((items / (2 * PORTIONS_PER_THREAD * threads)).next_power_of_two().max(LEAST_PORTION))
    }

    impl<T: Send, R: Send, D, F> Batch<'_, T, D, F>
    where
        D: Fn(usize, &mut T) -> (BodyId, Groups) + Sync,
        F: Fn(usize, &mut T, ActorMut) -> Result<R, Error> + Sync,
    {
        #[inline(never)]
        pub(super) fn run_on_threads(
            &mut self,
            world: &mut World,
            turns: &[u32],
            portion: usize,
            results: &mut [Result<R, Error>],
        ) {
            let mut drafts = core::mem::take(&mut world.scratch.drafts);
            drafts.resize_with(
                drafts.len().max(self.items.len().div_ceil(portion)),
                Default::default,
            );
            let (shared, describe, tick) = (&*world, &self.describe, &self.tick);
            let portions = self.items.par_chunks_mut(portion).zip(results.par_chunks_mut(portion));
            portions.zip(&mut drafts).enumerate().for_each(
                |(number, ((items, results), drafts))| {
                    drafts.clear();
                    for (index, (item, result)) in
                        (number * portion..).zip(items.iter_mut().zip(results))
                    {
                        let (actor, looks_at) = describe(index, item);
                        if drafts.begin(shared.store(), actor, looks_at) {
                            let access = Access::Drafting(shared, drafts);
                            *result = tick(index, item, ActorMut { access, actor });
                            if result.is_err() {
                                drafts.postpone();
                            }
                        }
                    }
                },
            );
            for index in turns.iter().map(|&index| index as usize) {
                if !drafts[index >> portion.ilog2()].commit(index & (portion - 1), &mut world.state)
                {
                    results[index] = self.take_turn(world, index);
                }
            }
            world.scratch.drafts = drafts;
        }
    }
}
