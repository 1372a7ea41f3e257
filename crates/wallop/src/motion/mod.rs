//! Moving actors.
//!
//! The actor is a point, its top-left corner, among pieces grown by its size ([`terrain`]). A move
//! ([`mover`]) alternates between straight [`flight`] and sliding. Sliding is *defined* one unit at
//! a time, by what the merged terrain looks like between two neighbouring columns ([`strip`]), so
//! it cannot depend on speed or on where the seams are. It is *computed* a face at a time, by
//! skipping the columns in which nothing else comes near ([`slide`]).

mod blocks;
mod carry;
mod flight;
mod mover;
mod nudge;
mod push;
mod recovery;
mod report;
mod shift;
mod slide;
mod strip;
mod stroll;
mod support;
mod terrain;
#[cfg(test)]
mod tests;
mod touch;
mod walk;

use alloc::vec::Vec;

use mover::Mover;
pub(crate) use push::Scratch as PushScratch;
pub use report::{Contact, Contacts, Floor, Moved, Surface, Touching};
pub(crate) use shift::Scratch as ShiftScratch;
use terrain::{Gathered, Terrain};

use crate::math::distance_to_units;
use crate::world::{Scene, Watched};
use crate::{BodyId, Bounds, Error, ToUnits, Units, World};

/// A move with options. Any vector converts to a plain one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Move {
    by: Result<Units, Error>,
    drop: bool,
    passes_actors: bool,
    overhang: Option<i32>,
}

impl Move {
    /// A plain move.
    #[inline]
    pub fn by(by: impl ToUnits) -> Self {
        Self { by: by.checked("by"), drop: false, passes_actors: false, overhang: None }
    }

    /// Whether to drop through the planks that the actor stands on as it starts, along with any
    /// that lie in line with them.
    pub fn dropping(self, drop: bool) -> Self {
        Self { drop, ..self }
    }

    /// Has a walker stop where its front would stick out more than `overhang` pixels past a ledge.
    /// Then [`Moved::at_ledge`] is set, and that direction is blocked.
    ///
    /// Slopes, steps, planks and gaps that it can bridge count as ground.
    pub fn stopping_at_ledges(self, overhang: f32) -> Self {
        match distance_to_units(overhang, "overhang") {
            Ok(overhang) => Self { overhang: Some(overhang as i32), ..self },
            Err(error) => Self { by: Err(error), ..self },
        }
    }

    /// Has no actor block this move, whatever the filters say.
    pub fn passing_actors(self) -> Self {
        Self { passes_actors: true, ..self }
    }
}

impl<T: ToUnits> From<T> for Move {
    #[inline]
    fn from(by: T) -> Self {
        Self::by(by)
    }
}

/// The room that a move works in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    gathered: Gathered,
    supports: Vec<support::Support>,
    /// Where the last move began, after any rescue, and each point at which it turned or ended.
    pub(crate) path: Vec<Units>,
}

impl World {
    /// Moves an actor in a straight line, sliding along whatever it meets.
    ///
    /// It ends flush against walls and on the last free unit of slopes, and passes through nothing
    /// at any speed. The triggers on its path queue their [events](Self::next_event).
    ///
    /// ```
    /// use wallop::{Body, Rect, Vec2, World};
    ///
    /// let mut world = World::new();
    /// world.add(Body::solid(Rect::new(0.0, 32.0, 64.0, 16.0)))?;
    /// let hero = world.add(Body::actor(Rect::new(0.0, 0.0, 12.0, 16.0)))?;
    ///
    /// let moved = world.move_by(hero, [10.0, 500.0])?;
    /// assert_eq!(moved.bounds.corner(), Vec2::new(10.0, 16.0));
    /// assert!(moved.touching.floor() && moved.blocked.down());
    /// # Ok::<(), wallop::Error>(())
    /// ```
    #[inline]
    pub fn move_by(&mut self, actor: BodyId, by: impl Into<Move>) -> Result<Moved, Error> {
        self.make_plain_move(actor, by.into())
    }

    /// Like [`move_by`](Self::move_by), and replaces `contacts` with each surface that the actor
    /// ran into or slid along, in the order met.
    pub fn move_with_contacts(
        &mut self,
        actor: BodyId,
        by: impl Into<Move>,
        contacts: &mut Contacts,
    ) -> Result<Moved, Error> {
        self.make_move(actor, by.into(), Some(&mut contacts.list))
    }

    /// What [`move_with_contacts`](Self::move_with_contacts) would give, without changing anything.
    pub fn preview_move(
        &self,
        actor: BodyId,
        by: impl Into<Move>,
        contacts: &mut Contacts,
    ) -> Result<Moved, Error> {
        plan(&self.scene, actor, by.into(), &mut contacts.scratch, Some(&mut contacts.list))
    }

    /// What an actor touches where it stands. Replaces `contacts` with each thing and its side.
    pub fn touching(&self, actor: BodyId, contacts: &mut Contacts) -> Result<Touching, Error> {
        let at = self.scene.actor(actor)?.0.bounds().min;
        let mut terrain = Terrain::new(&self.scene, actor, &mut contacts.scratch.gathered)?;
        terrain.cover(at);
        let touching = terrain.touching(at);
        contacts.list.clear();
        for side in touching.sides().iter() {
            terrain.add_touched(at, side, &mut contacts.list);
        }
        Ok(touching)
    }

    fn make_plain_move(&mut self, actor: BodyId, request: Move) -> Result<Moved, Error> {
        let (body, gait) = self.scene.actor(actor)?;
        let (slot, start, view) = (actor.0.slot, body.bounds(), gait.view);
        if body.enabled && request.overhang.is_none()
            && let Some(clamped) = blocks::move_among_blocks(&self.scene, actor, &start, gait, request.by?)
            && let end = start.moved(clamped.travel)
            // Events need the path, which the shortcut does not find.
            && !(self.may_sense(slot) && self.may_sense_in(slot, &start.union(end)))
        {
            self.scene.place(slot, end);
            return Ok(clamped.report(&self.scene, end, view));
        }
        self.make_move(actor, request, None)
    }

    #[inline(never)]
    fn make_move(
        &mut self,
        actor: BodyId,
        by: Move,
        contacts: Option<&mut Vec<Contact>>,
    ) -> Result<Moved, Error> {
        let moved = plan(&self.scene, actor, by, &mut self.motion, contacts)?;
        let slot = actor.0.slot;
        if self.may_sense(slot) {
            let start = Bounds::sized(self.motion.path[0], moved.bounds.size_units());
            if start != self.scene.bodies[slot].bounds() {
                self.watch(Watched::Body(slot), |scene| scene.place(slot, start));
            }
            self.sense_move(slot);
        }
        self.scene.place(slot, moved.bounds);
        Ok(moved)
    }
}

#[inline]
fn plan(
    scene: &Scene,
    actor: BodyId,
    request: Move,
    scratch: &mut Scratch,
    contacts: Option<&mut Vec<Contact>>,
) -> Result<Moved, Error> {
    let mut terrain = Terrain::new(scene, actor, &mut scratch.gathered)?;
    terrain.passes_actors = request.passes_actors;
    let ledge_margin =
        request.overhang.map(|overhang| (terrain.size.x - i64::from(overhang)).max(1));
    let mut mover = Mover::new(terrain, request.by?, &mut scratch.path, contacts);
    mover.ledge_margin = ledge_margin;
    let moved = mover.run(request.drop);
    moved.bounds.within_range("by")?;
    Ok(moved)
}
