//! A move that shoves other actors out of its way.

use alloc::vec::Vec;

use crate::{BodyId, Contacts, Error, Groups, Move, Moved, Role, Surface, World};

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    /// Those who wait for the one in front to move, with the move that each wants.
    row: Vec<(BodyId, Move)>,
    shoved: Vec<BodyId>,
    contacts: Contacts,
}

impl World {
    /// Like [`move_by`](Self::move_by), but an actor in any of `pushable` that blocks the move is
    /// first moved by what is left of it, and so on down a row. In side view only sideways.
    ///
    /// ```
    /// use wallop::{ActorSettings, Body, Groups, Rect, World};
    ///
    /// let solid_to_actors = ActorSettings::default().blocked_by(Groups::SOLID | Groups::ACTOR);
    /// let mut world = World::new();
    /// let mut add = |x| world.add(Body::actor(Rect::new(x, 0.0, 16.0, 16.0)).settings(solid_to_actors));
    /// let (hero, _near, far) = (add(0.0)?, add(18.0)?, add(34.0)?);
    /// world.push(hero, [5.0, 0.0], Groups::ACTOR)?;
    /// assert_eq!(world.bounds(far)?.corner().x, 37.0);
    /// # Ok::<(), wallop::Error>(())
    /// ```
    pub fn push(
        &mut self,
        actor: BodyId,
        by: impl Into<Move>,
        pushable: Groups,
    ) -> Result<Moved, Error> {
        let request = by.into();
        self.shove_aside(actor, request, pushable)?;
        self.move_by(actor, request)
    }

    /// All of a [`push`](Self::push) but the actor's own move.
    pub(crate) fn shove_aside(
        &mut self,
        actor: BodyId,
        request: Move,
        pushable: Groups,
    ) -> Result<(), Error> {
        let mut scratch = core::mem::take(&mut self.pushing);
        let cleared = self.clear_the_way(actor, request, pushable, &mut scratch);
        self.pushing = scratch;
        cleared
    }

    fn clear_the_way(
        &mut self,
        actor: BodyId,
        request: Move,
        pushable: Groups,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        let Scratch { row, shoved, contacts } = scratch;
        row.clear();
        shoved.clear();
        row.push((actor, request));
        shoved.push(actor);
        while let Some(&(pusher, request)) = row.last() {
            self.preview_move(pusher, request, contacts)?;
            let goal = self.bounds(pusher)?.min + request.by?;
            let in_the_way = contacts.iter().find_map(|contact| {
                let collider = contact.collider;
                let gives_way =
                    collider.role == Role::Actor && collider.groups.intersects(pushable);
                let left = contact.side.unit().dot(goal - contact.bounds.min);
                let is_pushed =
                    gives_way && left > 0 && contact.surface.is_none_or(|it| it == Surface::Wall);
                let other = collider.body().filter(|other| is_pushed && !shoved.contains(other))?;
                Some((other, Move::by(contact.side.unit() * left)))
            });
            match in_the_way {
                Some(next) => {
                    shoved.push(next.0);
                    row.push(next);
                }
                None if pusher == actor => break,
                None => {
                    row.pop();
                    self.move_by(pusher, request)?;
                }
            }
        }
        Ok(())
    }
}
