//! Asks the solver to part the actors that overlap.

use super::meetings::Meeting;
use super::{Crowd, meetings};
use crate::error::Error;
use crate::handles::BodyId;
use crate::math::Direction;
use crate::store::{Order, Store};
use crate::world::World;

/// An actor that has come to overlap one that blocks it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shove {
    /// The slots of the one that gives way, and of the intruder.
    pair: [u32; 2],
    way: Direction,
    /// The front of a row goes first, so that those behind push it and do not pass it.
    turn: (i64, Order, Order),
}

impl Crowd {
    /// Separates overlapping actors, where there is room. Call it after the tick's moves.
    ///
    /// An actor is pushed out of one that blocks it and has walked into it, which happens when the
    /// hero is blocked by an enemy but not the reverse. Two that block each other overlap only if
    /// they were placed so, and their own moves separate them too. Those with no room are listed in
    /// [`jammed`](Self::jammed).
    pub fn settle(&mut self, world: &mut World) -> Result<(), Error> {
        self.find_shoves(world.store());
        for &Shove { pair, way, .. } in &self.shoves {
            world.state.push_out(pair, way, &mut world.scratch.solver)?;
        }
        self.find_jammed(world.store());
        if !self.jammed.is_empty() {
            world
                .state
                .part_jammed(self.jammed.iter().map(|it| it.0.slot), &mut world.scratch.solver)?;
            self.find_jammed(world.store());
        }
        self.note_places(world);
        Ok(())
    }

    /// The actors that the last [`settle`](Self::settle) had no room to separate, by key. Each
    /// overlaps another, although the two block each other.
    pub fn jammed(&self) -> &[BodyId] {
        &self.jammed
    }

    fn find_jammed(&mut self, store: &Store) {
        let is_jammed = |&id: &BodyId| {
            let Some(body) =
                store.bodies().get(id.0).filter(|it| store.may_block_actors(it.groups))
            else {
                return false;
            };
            let mut any = false;
            store.search_actors(&body.bounds(), |other, _, _| {
                any |= body.silhouette().meets(&store[other].silhouette())
                    && store.blocks(id.0.slot, other)
                    && store.blocks(other, id.0.slot)
            });
            any
        };
        self.jammed.clear();
        self.jammed.extend(self.members.iter().map(|it| it.id).filter(is_jammed));
        self.jammed.sort_unstable_by_key(|it| store[it.0.slot].order);
    }

    fn find_shoves(&mut self, store: &Store) {
        self.shoves.clear();
        if store.may_have_blocking_actors() {
            meetings::find(
                &self.members,
                |member| member.settled,
                store,
                &mut self.sweeps,
                &mut self.met,
            );
            for index in 0..self.met.len() {
                self.shoves.extend(self.shove(store, self.met[index]));
            }
            self.shoves.sort_unstable_by_key(|shove| shove.turn);
        }
    }

    fn shove(&self, store: &Store, Meeting { actor, other, side, .. }: Meeting) -> Option<Shove> {
        let (pair @ [slot, other], way) = ([actor.0.slot, other.body()?.0.slot], side.opposite());
        // From a member, not the origin, so that the place in the world does not matter.
        let lead = way.unit().dot(store[slot].bounds().middle_from(self.members[0].settled.min));
        let is_inside =
            store.blocks(other, slot) && store[slot].silhouette().meets(&store[other].silhouette());
        is_inside.then_some(Shove {
            pair,
            way,
            turn: (-lead, store[slot].order, store[other].order),
        })
    }
}
