//! A world, as one actor's controller may change it.

use core::ops::Deref;

use super::World;
use crate::error::Error;
use crate::groups::Groups;
use crate::handles::BodyId;
use crate::math::{Anchor, ToUnits};
#[cfg(feature = "rayon")]
use crate::step::Drafts;
use crate::step::{Contacts, Move, Moved};
use crate::store::Thing;

/// A world in which one actor can be changed. It dereferences to [`World`], for queries.
///
/// A controller that is written against this runs alone through [`World::actor_mut`], and in a batch
/// through [`World::update_all`]. Its methods are those of `World`, and may also give
/// [`Error::Postponed`].
#[derive(Debug)]
pub struct ActorMut<'a> {
    pub(super) access: Access<'a>,
    pub(super) actor: BodyId,
}

#[derive(Debug)]
pub(super) enum Access<'a> {
    Live(&'a mut World),
    /// The world is shared with other threads, so a move is only planned.
    #[cfg(feature = "rayon")]
    Drafting(&'a World, &'a mut Drafts),
}

impl Deref for ActorMut<'_> {
    type Target = World;

    #[inline(always)]
    fn deref(&self) -> &World {
        match &self.access {
            Access::Live(world) => world,
            #[cfg(feature = "rayon")]
            Access::Drafting(world, _) => world,
        }
    }
}

impl ActorMut<'_> {
    /// The actor that it can change.
    #[inline]
    pub fn id(&self) -> BodyId {
        self.actor
    }

    /// [`World::push`], or with [`Groups::NONE`] a plain move. With `contacts` it lists those.
    ///
    /// In a batch the world may not show the move until the batch ends, so go by what this returns.
    #[inline(always)]
    pub fn push(
        &mut self,
        by: impl Into<Move>,
        pushable: Groups,
        contacts: Option<&mut Contacts>,
    ) -> Result<Moved, Error> {
        let (actor, request) = (self.actor, by.into().pushing(pushable));
        #[cfg(feature = "rayon")]
        if let (Access::Drafting(world, drafts), None) = (&mut self.access, &contacts) {
            return drafts.add_move(world.store(), actor, request);
        }
        match contacts {
            Some(contacts) => self.live()?.move_with_contacts(actor, request, contacts),
            None => self.live()?.move_by(actor, request),
        }
    }

    /// [`World::teleport`].
    pub fn teleport(&mut self, anchor: Anchor, to: impl ToUnits) -> Result<(), Error> {
        let actor = self.actor;
        self.live()?.teleport(actor, anchor, to)
    }

    /// [`World::resize`].
    pub fn resize(&mut self, size: impl ToUnits) -> Result<bool, Error> {
        let actor = self.actor;
        self.live()?.resize(actor, size)
    }

    /// [`World::crouch`].
    pub fn crouch(&mut self, height: f32) -> Result<bool, Error> {
        let actor = self.actor;
        self.live()?.crouch(actor, height)
    }

    /// [`World::hold_on`].
    pub fn hold_on(&mut self, to: Thing) -> Result<(), Error> {
        let actor = self.actor;
        self.live()?.hold_on(actor, to)
    }

    /// [`World::set_fallback_nudge`].
    #[inline(always)]
    pub fn set_fallback_nudge(&mut self, nudge: f32) -> Result<f32, Error> {
        let actor = self.actor;
        match self.store().actor(actor)?.1.changed_by_fallback_nudge(nudge)? {
            (old, None) => Ok(old),
            _ => self.live()?.set_fallback_nudge(actor, nudge),
        }
    }

    #[inline(always)]
    fn live(&mut self) -> Result<&mut World, Error> {
        match &mut self.access {
            Access::Live(world) => Ok(world),
            #[cfg(feature = "rayon")]
            Access::Drafting(_, drafts) => Err(drafts.postpone()),
        }
    }
}
