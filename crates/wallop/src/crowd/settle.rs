//! Carries riders, and parts the actors that have been moved into each other.

use super::{Crowd, meetings};
use crate::world::Order;
use crate::{Anchor, BodyId, Direction, Error, Groups, Meeting, Move, Units, World};

#[derive(Clone, Copy, Debug)]
pub(super) struct Rider {
    /// How many actors are under it.
    depth: usize,
    order: Order,
    member: usize,
    mount: usize,
}

impl Crowd {
    /// Carries each actor that stood on another as far as that one has gone, carriers before riders
    /// and then by key. Then an actor is pushed out of one that blocks it and has moved into it.
    ///
    /// Call it after the tick's [shift](World::shift), and again after the actors' own moves.
    pub fn settle(&mut self, world: &mut World) -> Result<(), Error> {
        self.carry(world)?;
        let Self { members, sweeps, shoves, .. } = self;
        meetings::find(members, |member| member.settled, &world.scene, sweeps, shoves);
        for index in 0..self.shoves.len() {
            self.part(world, self.shoves[index])?;
        }
        self.note_places(world);
        Ok(())
    }

    /// How far an actor has gone since the crowd was last settled.
    fn travel_of(&self, world: &World, actor: BodyId) -> Option<Units> {
        Some(
            world.bounds(actor).ok()?.units(Anchor::Feet)
                - self.members[self.index_of(actor)?].settled,
        )
    }

    fn carry(&mut self, world: &mut World) -> Result<(), Error> {
        let members = &self.members;
        self.riders.clear();
        self.riders.extend(members.iter().enumerate().filter_map(|(member, it)| {
            // A mount is always lower than its rider, so this ends.
            let depth = core::iter::successors(it.mount, |&mount| members[mount].mount).count();
            Some(Rider {
                depth,
                order: world.scene.bodies.get(it.id.0)?.order,
                member,
                mount: it.mount?,
            })
        }));
        self.riders.sort_unstable_by_key(|rider| (rider.depth, rider.order));
        for rider in &self.riders {
            let (actor, mount) = (members[rider.member].id, members[rider.mount].id);
            let (Some(own), Some(mut by)) =
                (self.travel_of(world, actor), self.travel_of(world, mount))
            else {
                continue;
            };
            // It may have fallen after its mount, or been lifted with it, already.
            by.y -= own.y.clamp(by.y.min(0), by.y.max(0));
            if by != Units::ZERO {
                world.move_by(actor, Move::by(by).passing_actors())?;
            }
        }
        Ok(())
    }

    /// Pushes the actor out of the other, along with any in a row behind it. What a wall refuses
    /// goes back to the other, if that is blocked by the actor too.
    fn part(
        &self,
        world: &mut World,
        Meeting { actor, other, side, .. }: Meeting,
    ) -> Result<(), Error> {
        let Some(other) = other.body() else { return Ok(()) };
        let closing = |actor, side: Direction| {
            self.travel_of(world, actor).map_or(0, |by| side.unit().dot(by))
        };
        let mut turns = [(actor, other, side), (other, actor, side.opposite())];
        // The one that was run into gives way first.
        if closing(actor, side) > closing(other, side.opposite()) {
            turns.reverse();
        }
        for (yielder, intruder, side) in turns {
            let (blocked_by, intruder_groups) =
                (world.settings(yielder)?.blocked_by, world.collider(intruder)?.groups);
            let (mine, theirs) = (world.bounds(yielder)?, world.bounds(intruder)?);
            if blocked_by.intersects(intruder_groups) && mine.overlaps(&theirs) {
                let ahead = side.unit();
                let depth = ahead.dot(mine.max - theirs.min).max(ahead.dot(mine.min - theirs.max));
                world.push(yielder, -ahead * depth, Groups::ALL)?;
            }
        }
        Ok(())
    }
}
