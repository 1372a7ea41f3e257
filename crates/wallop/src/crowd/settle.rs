//! Carries riders, and parts the actors that have been moved into each other.

use super::meetings::Meeting;
use super::{Crowd, meetings};
use crate::error::Error;
use crate::geometry::View;
use crate::groups::Groups;
use crate::handles::BodyId;
use crate::math::{Anchor, Direction, Units};
use crate::step::Move;
use crate::store::Order;
use crate::world::World;

/// Parting two actors moves one, which must then carry its riders and may run into a third.
const MOST_ROUNDS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rider {
    /// How many actors are under it.
    depth: usize,
    order: Order,
    member: usize,
    mount: usize,
}

/// Two actors that have come to overlap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shove {
    /// The one that was run into, which gives way first.
    yielder: BodyId,
    intruder: BodyId,
    way: Direction,
    /// The front of a row goes first, so that those behind push it and do not pass it.
    turn: (i64, Order, Order),
}

impl Crowd {
    /// Carries each actor that stood on another as far as that one has gone, carriers before riders
    /// and then by key. Then an actor is pushed out of one that blocks it and has moved into it.
    ///
    /// Call it after the tick's [shift](World::shift), and again after the actors' own moves.
    pub fn settle(&mut self, world: &mut World) -> Result<(), Error> {
        for _ in 0..MOST_ROUNDS {
            self.carry(world)?;
            self.find_shoves(world);
            self.note_places(world);
            if self.shoves.is_empty() {
                break;
            }
            self.shoves.iter().try_for_each(|shove| shove.part(world))?;
        }
        self.note_places(world);
        self.note_mounts(world);
        Ok(())
    }

    /// Where an actor's feet were when the crowd was last settled, and how far it has gone since.
    fn travel_of(&self, world: &World, actor: BodyId) -> Option<(Units, Units)> {
        let from = self.members[self.index_of(actor)?].settled;
        Some((from, world.bounds(actor).ok()?.units(Anchor::Feet) - from))
    }

    fn carry(&mut self, world: &mut World) -> Result<(), Error> {
        let members = &self.members;
        self.riders.clear();
        self.riders.extend(members.iter().enumerate().filter_map(|(member, it)| {
            let (mount, order) = (it.mount?, world.store().bodies().get(it.id.0)?.order);
            // A mount is always lower than its rider, so this ends.
            let depth = core::iter::successors(it.mount, |&mount| members[mount].mount).count();
            Some(Rider { depth, order, member, mount })
        }));
        self.riders.sort_unstable_by_key(|rider| (rider.depth, rider.order));
        for rider in &self.riders {
            let (actor, mount) = (members[rider.member].id, members[rider.mount].id);
            let (Some((_, own)), Some((_, mut by))) =
                (self.travel_of(world, actor), self.travel_of(world, mount))
            else {
                continue;
            };
            let has_jumped_clear = own.y < 0 && by.y > 0;
            // It may have fallen after its mount, or been lifted with it, already.
            by.y -= if has_jumped_clear { by.y } else { own.y.clamp(by.y.min(0), by.y.max(0)) };
            if by != Units::ZERO {
                world.move_by(actor, Move::by(by).passing_actors())?;
            }
        }
        Ok(())
    }

    fn find_shoves(&mut self, world: &World) {
        let Self { members, sweeps, met, .. } = self;
        meetings::find(members, |member| member.settled, world.store(), sweeps, met);
        self.shoves.clear();
        for index in 0..self.met.len() {
            self.shoves.extend(self.shove(world, self.met[index]));
        }
        self.shoves.sort_unstable_by_key(|shove| shove.turn);
    }

    fn shove(&self, world: &World, Meeting { actor, other, side, .. }: Meeting) -> Option<Shove> {
        let other = other.body().filter(|&other| is_inside_blocker(world, actor, other))?;
        let (mine, theirs) = (self.travel_of(world, actor)?, self.travel_of(world, other)?);
        let (yielder, intruder, way, from) = if side.unit().dot(mine.1 + theirs.1) > 0 {
            (other, actor, side, theirs.0)
        } else {
            (actor, other, side.opposite(), mine.0)
        };
        let order = |actor: BodyId| world.store()[actor.0.slot].order;
        // From a member, not the origin, so that the place in the world does not matter.
        let lead = way.unit().dot(from - self.members[0].settled);
        Some(Shove { yielder, intruder, way, turn: (-lead, order(yielder), order(intruder)) })
    }
}

impl Shove {
    /// Pushes the yielder out of the intruder, along with any in a row ahead of it. What a wall
    /// refuses goes back to the intruder, if that is blocked by the yielder too.
    fn part(&self, world: &mut World) -> Result<(), Error> {
        let Self { yielder, intruder, way, .. } = *self;
        for (actor, other, way) in [(yielder, intruder, way), (intruder, yielder, way.opposite())] {
            if !is_inside_blocker(world, actor, other) {
                continue;
            }
            let (mine, theirs, ahead) = (world.bounds(actor)?, world.bounds(other)?, way.unit());
            let by = ahead * ahead.dot(theirs.max - mine.min).max(ahead.dot(theirs.min - mine.max));
            if way == Direction::Up && world.settings(actor)?.view == View::Side {
                // The next round lifts whoever is on top.
                world.move_by(actor, Move::by(by).passing_actors())?;
            } else {
                world.push(actor, by, Groups::ALL)?;
            }
        }
        Ok(())
    }
}

fn is_inside_blocker(world: &World, actor: BodyId, other: BodyId) -> bool {
    let [actor, other] = [actor, other].map(|id| &world.store()[id.0.slot]);
    actor.bounds().overlaps(&other.bounds())
        && world.store().def(actor).is_some_and(|def| def.blocked_by.intersects(other.groups))
}
