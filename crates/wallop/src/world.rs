//! The facade: every public method of a world. Each checks its arguments and hands on to
//! [`step`](crate::step), which changes a world, or to [`store`](crate::store), which searches one.

mod actor_mut;
mod batch;

use alloc::vec::Vec;

use actor_mut::Access;
pub use actor_mut::ActorMut;
use batch::Batch;

use crate::error::Error;
use crate::geometry::{Figure, Hinge, Mask, Paint, Posed, Shape, ToShape};
use crate::groups::{Groups, Role};
use crate::handles::{BodyId, LayerId};
use crate::height::Span;
use crate::math::{
    Advance, Anchor, Bounds, Direction, ToBounds, ToUnits, Units, distance_to_units,
};
use crate::mover::{ActorSettings, Touching};
use crate::query::CastPath;
use crate::step::{
    Belts, Contacts, Event, Footing, Move, Moved, MovedHeight, Shift, StepScratch, Watched,
    WorldState, crouch_actor, list_touching, move_plainly, move_with_contacts, preview_move,
    resize_actor, top_under,
};
use crate::store::{
    Body, Candidate, Carried, Cell, Collider, ColliderKey, Filter, Hit, Mechanism, Mismatch,
    Movable, Part, Store, Thing, Tile, TileLayer,
};
use crate::visibility::{Proximity, RopeCorner, Sight, list_visible, nearest, rope_corner};

/// All the bodies and tile layers of a game, and the events that it has not yet read.
///
/// A clone is a complete snapshot, in which every handle stays valid. Tiles and shapes are shared
/// until one side edits them, and [`clone_from`](Clone::clone_from) reuses its memory.
#[derive(Debug, Default)]
#[doc(alias = "space", alias = "scene", alias = "physics_world")]
pub struct World {
    pub(crate) state: WorldState,
    pub(crate) scratch: StepScratch,
}

crate::snapshot!(@clone World: state; scratch);

/// Bodies.
impl World {
    /// An empty world.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a body. Whatever it overlaps gives its [`Enter`](crate::Event::Enter) at once.
    #[doc(alias = "insert", alias = "spawn")]
    pub fn add(&mut self, body: Body) -> Result<BodyId, Error> {
        self.state.add_body(body)
    }

    /// Removes a body. Each overlap that it was part of gives its [`Exit`](crate::Event::Exit).
    #[doc(alias = "despawn")]
    pub fn remove(&mut self, body: BodyId) -> Result<(), Error> {
        self.state.remove_body(body)
    }

    /// Whether `body` is in the world.
    pub fn contains(&self, body: BodyId) -> bool {
        self.store().bodies().get(body.0).is_some()
    }

    /// Every body, in an order that is deterministic but arbitrary.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.store().bodies().iter().map(|(slot, _)| self.store().id(slot))
    }

    /// Where a body is: an actor's box, or the box around another body's shape.
    #[inline]
    #[doc(alias = "aabb", alias = "position")]
    pub fn bounds(&self, body: BodyId) -> Result<Bounds, Error> {
        Ok(self.store().body(body, "body")?.bounds())
    }

    /// A body's shape, at the place where it is now.
    pub fn shape(&self, body: BodyId) -> Result<Shape, Error> {
        Ok(self.store().shape(self.store().body(body, "body")?))
    }

    /// Gives a body that is not an actor another shape, such as its own in a new
    /// [`Pose`](crate::Pose). Like a teleport, it carries, pushes and sweeps nothing. Its
    /// [`angle`](Self::angle) starts again from 0.
    pub fn set_shape(&mut self, body: BodyId, shape: impl ToShape) -> Result<(), Error> {
        if self.store().body(body, "body")?.role == Role::Actor {
            return Err(Error::Invalid { argument: "body", expected: "no actor: use `resize`" });
        }
        let shape = shape.checked_shape("shape")?;
        let (slot, store) = (body.0.slot, self.store());
        let has_hinge = store.mechanism(slot).is_some_and(|it| it.hinge.is_some());
        let hinge = has_hinge.then(|| Hinge::new(shape.clone(), store.pivot(slot))).transpose()?;
        self.state.edit(Watched::Body(slot), |store| store.set_shape(slot, shape, hinge));
        Ok(())
    }

    /// A body's role, groups and tag.
    pub fn collider(&self, body: BodyId) -> Result<Collider, Error> {
        self.store().body(body, "body")?;
        Ok(self.store().collider(ColliderKey::Body(body.0.slot)))
    }

    /// Puts `anchor` of a body's bounds at `to`. Nothing on the way is hit, carried or pushed.
    #[doc(alias = "set_position")]
    pub fn teleport(
        &mut self,
        body: BodyId,
        anchor: Anchor,
        to: impl ToUnits,
    ) -> Result<(), Error> {
        let bounds = self.bounds(body)?.placed(anchor, to, "to")?;
        self.state.edit(Watched::Body(body.0.slot), |store| {
            store.place(body.0.slot, bounds);
            store.rides.end(body.0.slot);
        });
        Ok(())
    }

    /// Replaces the groups that a body is in.
    pub fn set_groups(&mut self, body: BodyId, groups: Groups) -> Result<(), Error> {
        self.state.edit_body(body, |body| body.groups = groups)
    }

    /// The side from which a one-way platform blocks, if it was given a [`facing`](Body::facing).
    pub fn facing(&self, body: BodyId) -> Result<Option<Direction>, Error> {
        Ok(self.store().body(body, "body")?.facing)
    }

    /// Replaces a body's user data.
    #[doc(alias = "user_data")]
    pub fn set_tag(&mut self, body: BodyId, tag: u64) -> Result<(), Error> {
        self.state.edit_body(body, |body| body.tag = tag)
    }

    /// Whether a body is switched on.
    pub fn is_enabled(&self, body: BodyId) -> Result<bool, Error> {
        Ok(self.store().body(body, "body")?.enabled)
    }

    /// Switches a body on or off. While it is off it collides with nothing, so an actor moves
    /// freely.
    pub fn set_enabled(&mut self, body: BodyId, enabled: bool) -> Result<(), Error> {
        self.state.edit_body(body, |body| body.enabled = enabled)
    }

    /// Turns collision and events between two bodies off, whatever their groups, or back on.
    #[doc(alias = "collision_exception")]
    pub fn set_ignoring(&mut self, a: BodyId, b: BodyId, ignoring: bool) -> Result<(), Error> {
        self.store().body(a, "a")?;
        self.store().body(b, "b")?;
        let (a, b) = (a.0.slot, b.0.slot);
        self.state.edit(Watched::Body(a), |store| store.set_ignoring(a, b, ignoring));
        Ok(())
    }
}

/// Actors: the kinematic character mover.
impl World {
    /// How an actor moves and what it meets.
    #[inline]
    pub fn settings(&self, actor: BodyId) -> Result<ActorSettings, Error> {
        Ok(self.store().actor(actor)?.1.settings())
    }

    /// Whether a body is a [round actor](Body::round_actor).
    pub fn is_round(&self, body: BodyId) -> Result<bool, Error> {
        Ok(self.store().body(body, "body")?.is_round())
    }

    /// Replaces an actor's settings.
    pub fn set_settings(&mut self, actor: BodyId, settings: ActorSettings) -> Result<(), Error> {
        let (body, def) = self.store().actor(actor)?;
        self.state.edit_actor(actor, body.bounds(), def.with_settings(settings)?);
        Ok(())
    }

    /// For custom controllers: sets the corner correction that an actor uses while the
    /// [`nudge`](field@ActorSettings::nudge) in its settings is 0. Calling this each tick leaves
    /// those settings untouched. It returns the previous value.
    #[inline]
    pub fn set_fallback_nudge(&mut self, actor: BodyId, nudge: f32) -> Result<f32, Error> {
        let (body, def) = self.store().actor(actor)?;
        let (bounds, (old, new)) = (body.bounds(), def.changed_by_fallback_nudge(nudge)?);
        new.into_iter().for_each(|new| self.state.edit_actor(actor, bounds, new));
        Ok(old)
    }

    /// Moves an actor in a straight line, sliding along whatever it meets.
    ///
    /// It ends flush against walls and on the last free unit of slopes, and passes through nothing
    /// at any speed. The triggers on its path queue their [events](Self::next_event).
    ///
    /// Actors that stand on it are carried. A rider that is blocked sideways slides off, and one
    /// that is blocked upward stops it.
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
    #[inline(always)]
    #[doc(alias = "move_and_slide", alias = "collide_and_slide", alias = "move_shape")]
    pub fn move_by(&mut self, actor: BodyId, by: impl Into<Move>) -> Result<Moved, Error> {
        move_plainly(&mut self.state, actor, by.into(), &mut self.scratch.solver)
    }

    /// Moves many actors, exactly as a loop of [`move_by`](Self::move_by) in the order of their
    /// [keys](Body::key) would. `results` gets one for each item, in the order of `items`. An error
    /// stops only its own move.
    ///
    /// With the `rayon` feature a large batch is planned on the threads of the current pool, with the same
    /// bits. Actors that block each other are still moved one by one. `describe` may be asked about an item
    /// more than once.
    ///
    /// ```
    /// use wallop::{Body, World};
    ///
    /// let mut world = World::new();
    /// world.add(Body::solid([0.0, 32.0, 400.0, 16.0]))?;
    /// let mut slimes = Vec::new();
    /// for x in [10.0, 50.0, 90.0] {
    ///     slimes.push((world.add(Body::actor([x, 0.0, 8.0, 8.0]))?, [2.0, 40.0]));
    /// }
    /// let mut results = Vec::new();
    /// world.move_all(&slimes, |&(actor, by)| (actor, by), &mut results);
    /// assert!(results.iter().all(|it| it.is_ok_and(|moved| moved.touching.floor())));
    /// # Ok::<(), wallop::Error>(())
    /// ```
    #[doc(alias = "batch", alias = "parallel")]
    pub fn move_all<T: Sync, M: Into<Move>>(
        &mut self,
        items: &[T],
        describe: impl Fn(&T) -> (BodyId, M) + Sync,
        results: &mut Vec<Result<Moved, Error>>,
    ) {
        Batch {
            items: &mut alloc::vec![(); items.len()],
            describe: |index: usize, _: &mut ()| (describe(&items[index]).0, Groups::NONE),
            tick: |index: usize, _: &mut (), mut actor: ActorMut| {
                actor.push(describe(&items[index]).1, Groups::NONE, None)
            },
        }
        .run(self, results);
    }

    /// [`move_all`](Self::move_all) for a controller of the game's own.
    /// [`Platformer::update_all`](crate::Platformer::update_all) is written with it.
    ///
    /// `describe` gives an item's actor, and every group that its queries look at. `tick` runs its
    /// controller. A tick that fails on another thread is run again in its turn, so it must pass its
    /// errors on, and change its item only after the last call that can fail.
    pub fn update_all<T: Send, R: Send>(
        &mut self,
        items: &mut [T],
        describe: impl Fn(&mut T) -> (BodyId, Groups) + Sync,
        tick: impl Fn(&mut T, ActorMut) -> Result<R, Error> + Sync,
        results: &mut Vec<Result<R, Error>>,
    ) {
        Batch {
            items,
            describe: |_, item: &mut T| describe(item),
            tick: |_, item: &mut T, actor: ActorMut| tick(item, actor),
        }
        .run(self, results);
    }

    /// This world, as the controller of `actor` may change it.
    #[inline]
    pub fn actor_mut(&mut self, actor: BodyId) -> ActorMut<'_> {
        ActorMut { access: Access::Live(self), actor }
    }

    /// Like [`move_by`](Self::move_by), and replaces `contacts` with each surface that the actor
    /// ran into or slid along, in the order met.
    pub fn move_with_contacts(
        &mut self,
        actor: BodyId,
        by: impl Into<Move>,
        contacts: &mut Contacts,
    ) -> Result<Moved, Error> {
        move_with_contacts(&mut self.state, actor, by.into(), &mut self.scratch.solver, contacts)
    }

    /// What [`move_with_contacts`](Self::move_with_contacts) would give, without changing anything.
    #[doc(alias = "test_move", alias = "dry_run")]
    pub fn preview_move(
        &self,
        actor: BodyId,
        by: impl Into<Move>,
        contacts: &mut Contacts,
    ) -> Result<Moved, Error> {
        preview_move(self.store(), actor, by.into(), contacts)
    }

    /// What an actor touches where it stands. Replaces `contacts` with each thing and its side.
    #[doc(alias = "is_on_floor", alias = "grounded", alias = "ground_check")]
    pub fn touching(&self, actor: BodyId, contacts: &mut Contacts) -> Result<Touching, Error> {
        list_touching(self.store(), actor, contacts)
    }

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
    #[doc(alias = "shove", alias = "crate")]
    pub fn push(
        &mut self,
        actor: BodyId,
        by: impl Into<Move>,
        pushable: Groups,
    ) -> Result<Moved, Error> {
        self.move_by(actor, by.into().pushing(pushable))
    }

    /// Like [`push`](Self::push), and replaces `contacts` with those of the actor's own move.
    pub fn push_with_contacts(
        &mut self,
        actor: BodyId,
        by: impl Into<Move>,
        pushable: Groups,
        contacts: &mut Contacts,
    ) -> Result<Moved, Error> {
        self.move_with_contacts(actor, by.into().pushing(pushable), contacts)
    }

    /// Changes an actor's size, and returns whether there is room.
    ///
    /// The middle of its feet stays in place or, if that does not fit, its head. If neither fits,
    /// nothing changes. To put the feet through a one-way platform is not to fit. Its riders go
    /// with its head.
    ///
    /// A new height ends a [crouch](Self::crouch). Feet and height go by its own
    /// [down](field@ActorSettings::down), but `size` is as on the screen. For a round actor it is a square.
    pub fn resize(&mut self, actor: BodyId, size: impl ToUnits) -> Result<bool, Error> {
        resize_actor(&mut self.state, actor, size, &mut self.scratch.solver)
    }

    /// Like [`resize`](Self::resize) to a lower `height`, but the world remembers the actor's
    /// [standing size](Self::standing_size), even if its controller is replaced.
    ///
    /// ```
    /// use wallop::{Body, World};
    ///
    /// let mut world = World::new();
    /// let hero = world.add(Body::actor([0.0, 0.0, 12.0, 16.0]))?;
    /// world.crouch(hero, 8.0)?;
    /// world.resize(hero, world.standing_size(hero)?)?;
    /// assert_eq!(world.bounds(hero)?.size().y, 16.0);
    /// # Ok::<(), wallop::Error>(())
    /// ```
    #[doc(alias = "duck")]
    pub fn crouch(&mut self, actor: BodyId, height: f32) -> Result<bool, Error> {
        crouch_actor(&mut self.state, actor, height, &mut self.scratch.solver)
    }

    /// An actor's size, with the height that it had before it [crouched](Self::crouch).
    #[inline]
    pub fn standing_size(&self, actor: BodyId) -> Result<Units, Error> {
        self.store().standing_size(actor)
    }
}

/// Moving platforms, and events.
impl World {
    /// Moves and rotates platforms: solids, one-way platforms, triggers and tile layers. It also
    /// runs conveyors. Pass all of a tick's motions in one call, before the actors move, and they
    /// happen at the same time. Each item is a [`Shift`], or a `(handle, vector)` pair.
    ///
    /// An actor on a moving floor is carried, and one in a solid's way is pushed, each with its
    /// riders and the row ahead of it. A solid always goes the whole way: actors that it squeezes
    /// against another solid stop flush with that one, and each gets an [`Event::Crush`]. Two
    /// motions for the same thing add up.
    ///
    /// ```
    /// use wallop::{Body, Rect, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let lift = world.add(Body::solid(Rect::new(0.0, 160.0, 48.0, 8.0)))?;
    /// let hero = world.add(Body::actor(Rect::new(10.0, 144.0, 12.0, 16.0)))?;
    /// world.shift([(lift, [3.0, -2.0])])?;
    /// assert_eq!(world.bounds(hero)?.corner(), Vec2::new(13.0, 142.0));
    /// # Ok::<(), wallop::Error>(())
    /// ```
    #[doc(alias = "moving_platform", alias = "lift", alias = "kinematic")]
    pub fn shift(
        &mut self,
        shifts: impl IntoIterator<Item = impl Into<Shift>>,
    ) -> Result<(), Error> {
        self.state.shift(shifts.into_iter().map(Into::into), Belts::Run, &mut self.scratch.solver)
    }

    /// Like [`shift`](Self::shift), but conveyors do not run. Use it for a second shift in the same
    /// tick, such as to make a shield follow an actor that has just moved.
    ///
    /// ```
    /// use wallop::{Body, Shift, World};
    ///
    /// let mut world = World::new();
    /// let belt = world.add(Body::solid([0.0, 160.0, 96.0, 8.0]).conveyor([0.5, 0.0]))?;
    /// let parcel = world.add(Body::actor([8.0, 144.0, 16.0, 16.0]))?;
    /// world.shift(Shift::NONE)?;
    /// world.shift_without_conveyors([(belt, [0.0, -2.0])])?;
    /// assert_eq!(world.bounds(parcel)?.corner(), [8.5, 142.0].into());
    /// # Ok::<(), wallop::Error>(())
    /// ```
    pub fn shift_without_conveyors(
        &mut self,
        shifts: impl IntoIterator<Item = impl Into<Shift>>,
    ) -> Result<(), Error> {
        self.state.shift(shifts.into_iter().map(Into::into), Belts::Rest, &mut self.scratch.solver)
    }

    /// How far an actor has been carried since its own last move or teleport, and by what. Read it
    /// between the tick's shift and the actor's move, for example to add a platform's velocity to a
    /// jump.
    ///
    /// ```
    /// use wallop::{Body, Shift, Thing, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let belt = world.add(Body::solid([0.0, 160.0, 96.0, 8.0]).conveyor([0.5, 0.0]))?;
    /// let parcel = world.add(Body::actor([8.0, 144.0, 16.0, 16.0]))?;
    /// world.shift(Shift::NONE)?;
    /// let carried = world.carried(parcel)?.unwrap();
    /// assert_eq!((carried.by.to_pixels(), carried.carrier), (Vec2::new(0.5, 0.0), Thing::Body(belt)));
    /// # Ok::<(), wallop::Error>(())
    /// ```
    #[inline]
    #[doc(alias = "platform_velocity")]
    pub fn carried(&self, actor: BodyId) -> Result<Option<Carried>, Error> {
        self.store().actor(actor).map(|_| self.store().rides.carried(actor.0.slot))
    }

    /// Makes a body or tile that an actor touches carry it, instead of its floor: a ladder, a rope,
    /// or a wall that it clings to. This lasts until the actor's next move, so call it after each
    /// move.
    #[doc(alias = "climb", alias = "grab", alias = "attach")]
    pub fn hold_on(&mut self, actor: BodyId, to: Thing) -> Result<(), Error> {
        self.store().actor(actor)?;
        match self.store().movable(to).ok_or(Error::StaleHandle { argument: "to" })? {
            Movable::Body(slot) if self.store()[slot].role == Role::Actor => {
                Err(Error::Invalid { argument: "to", expected: "no actor" })
            }
            _ => {
                self.state.hold_on(actor.0.slot, to);
                Ok(())
            }
        }
    }

    /// A body's [rotation](Shift::turn), in degrees clockwise: above -180 and at most 180.
    #[doc(alias = "rotation")]
    pub fn angle(&self, body: BodyId) -> Result<f32, Error> {
        Ok(self.mechanism(body)?.hinge.map_or(0.0, |hinge| hinge.angle.degrees() as f32))
    }

    /// The point that a body rotates about, in world space and exact units.
    pub fn pivot(&self, body: BodyId) -> Result<Units, Error> {
        self.store().body(body, "body").map(|_| self.store().pivot(body.0.slot))
    }

    /// Replaces the [pivot](Body::pivot) of a body that is not an actor. The body stays where it
    /// is.
    pub fn set_pivot(&mut self, body: BodyId, at: impl ToUnits) -> Result<(), Error> {
        let (old, by) = (self.mechanism(body)?, at.checked("at")? - self.pivot(body)?);
        let hinge = Some(self.store().hinge(body.0.slot)?.with_pivot_moved(by)?);
        self.state.edit_mechanism(body.0.slot, Mechanism { hinge, ..old })
    }

    /// Starts, changes or stops the [conveyor](Body::conveyor) of a body that is not an actor.
    #[doc(alias = "belt")]
    pub fn set_conveyor(&mut self, body: BodyId, by: impl ToUnits) -> Result<(), Error> {
        let (old, belt) = (self.mechanism(body)?, by.checked("by")?);
        self.state.edit_mechanism(body.0.slot, Mechanism { belt, ..old })
    }

    fn mechanism(&self, body: BodyId) -> Result<Mechanism, Error> {
        self.store().body(body, "body")?;
        Ok(self.store().mechanism(body.0.slot).cloned().unwrap_or_default())
    }

    /// Takes the oldest event that has not been read. Events wait until they are, up to a
    /// [bound](Event::Lost) that a game which reads them each tick does not reach.
    ///
    /// The game may change the world between calls, and what that causes joins the queue.
    #[doc(alias = "collision_events")]
    pub fn next_event(&mut self) -> Option<Event> {
        self.state.next_event()
    }
}

/// Height above the ground, for games seen from above or along a street.
impl World {
    /// A body's range of height, if it has one.
    pub fn height(&self, body: BodyId) -> Result<Option<Span>, Error> {
        Ok(Some(self.store().body(body, "body")?.height).filter(|&it| it != Span::ENDLESS))
    }

    /// Changes a body's range of height. With `None`, it collides at every height.
    ///
    /// From one span to another it is swept: this is [`move_height`](Self::move_height) without the
    /// report. A change to or from `None` has no path, and is a
    /// [`teleport_height`](Self::teleport_height).
    pub fn set_height(
        &mut self,
        body: BodyId,
        height: impl Into<Option<Span>>,
    ) -> Result<(), Error> {
        match height.into() {
            Some(height) => self.move_height(body, height).map(drop),
            None => self.teleport_height(body, None),
        }
    }

    /// Sweeps a body's range of height to `height`, as for a jump, a fall or an elevator in a
    /// top-down game. It tunnels through nothing at any speed.
    ///
    /// An actor stops flush with a floor or ceiling that blocks it, and keeps the length of its
    /// range. One that is growing grows as far as there is room. Something that it is already
    /// inside does not stop it.
    ///
    /// Any other body goes the whole way and pushes the actors in its way, with an [`Event::Crush`]
    /// for each that has no room. Actors that stand on the body go up and down with it. Triggers on
    /// the way queue their events.
    ///
    /// A body that has no span, or is switched off, is simply given this one.
    ///
    /// ```
    /// use wallop::{ActorSettings, Body, Span, View, World};
    ///
    /// let mut world = World::new();
    /// let roof = world.add(Body::solid([0.0, 0.0, 64.0, 64.0]).height(Span::new(50.0, 52.0)?))?;
    /// let (tall, from_above) = (Span::new(0.0, 40.0)?, ActorSettings::default().view(View::Top));
    /// let hero = world.add(Body::actor([8.0, 8.0, 16.0, 8.0]).settings(from_above).height(tall))?;
    ///
    /// let moved = world.move_height(hero, tall.starting_at(500.0)?)?;
    /// assert_eq!(moved.height, Span::new(10.0, 50.0)?);
    /// assert_eq!(moved.ceiling.and_then(|it| it.body()), Some(roof));
    /// # Ok::<(), wallop::Error>(())
    /// ```
    #[doc(alias = "jump", alias = "elevator")]
    pub fn move_height(&mut self, body: BodyId, height: Span) -> Result<MovedHeight, Error> {
        let stored = self.store().body(body, "body")?;
        let unhindered = MovedHeight { height, floor: None, ceiling: None };
        if stored.height == height {
            return Ok(unhindered);
        } else if stored.height == Span::ENDLESS || !stored.enabled {
            return self.teleport_height(body, height).map(|()| unhindered);
        }
        let moved = self.scratch.height.plan(self.state.store(), body.0.slot, height)?;
        self.state.commit_heights(body.0.slot, &self.scratch.height);
        Ok(moved)
    }

    /// Sets a body's range of height with no collision, as for a respawn. Like
    /// [`teleport`](Self::teleport), it hits, carries and pushes nothing.
    pub fn teleport_height(
        &mut self,
        body: BodyId,
        height: impl Into<Option<Span>>,
    ) -> Result<(), Error> {
        let height = height.into().unwrap_or(Span::ENDLESS);
        self.state.edit_body(body, |body| body.height = height)
    }

    /// What an actor would land on, or where its shadow falls: the highest top, at or below its
    /// feet, of the things that overlap its box and would block it.
    ///
    /// ```
    /// use wallop::{ActorSettings, Body, Span, View, World};
    ///
    /// let mut world = World::new();
    /// world.add(Body::solid([40.0, 0.0, 32.0, 32.0]).height(Span::new(0.0, 16.0)?))?;
    /// let (tall, from_above) = (Span::new(0.0, 40.0)?, ActorSettings::default().view(View::Top));
    /// let hero = world.add(Body::actor([0.0, 8.0, 16.0, 8.0]).settings(from_above).height(tall))?;
    ///
    /// world.move_height(hero, tall.starting_at(30.0)?)?;
    /// world.move_by(hero, [50.0, 0.0])?;
    /// // That is where to draw its shadow.
    /// assert_eq!(world.top_under(hero)?.map(|top| top.height), Some(16.0));
    /// # Ok::<(), wallop::Error>(())
    /// ```
    pub fn top_under(&self, actor: BodyId) -> Result<Option<Footing>, Error> {
        top_under(self.store(), actor)
    }
}

/// Tile layers, and masks that wear away.
impl World {
    /// Adds a tile layer. Actors that overlap its triggers enter them at once.
    #[doc(alias = "tilemap")]
    pub fn add_layer(&mut self, layer: TileLayer) -> LayerId {
        self.state.add_layer(layer)
    }

    /// Removes a tile layer. Actors that overlap its triggers exit them.
    pub fn remove_layer(&mut self, layer: LayerId) -> Result<(), Error> {
        self.store().layer(layer)?;
        self.state.remove_layer(layer.0.slot);
        Ok(())
    }

    /// Every layer, in an order that is deterministic but arbitrary.
    pub fn layers(&self) -> impl Iterator<Item = LayerId> {
        self.store().layers().iter().map(|(slot, _)| LayerId(self.store().layers().handle(slot)))
    }

    /// A layer, to read its tiles and to convert between cells and points.
    pub fn layer(&self, layer: LayerId) -> Result<&TileLayer, Error> {
        Ok(&self.store().layer(layer)?.tiles)
    }

    /// Puts a layer's [origin](TileLayer::origin) at `to`. Nothing on the way is hit, carried or
    /// pushed.
    pub fn teleport_layer(&mut self, layer: LayerId, to: impl ToUnits) -> Result<(), Error> {
        let tiles = self.layer(layer)?;
        let by = to.checked("to")? - tiles.origin();
        tiles.check_move(by, "to").map(|()| self.state.teleport_layer(layer.0.slot, by))
    }

    /// Puts `tile` in a cell, or clears it.
    ///
    /// If that splits a zone, an actor that overlaps both halves enters one of them. If it joins
    /// two, an actor that overlaps both exits one. So a count of the zones that it is in stays true.
    pub fn set_tile(
        &mut self,
        layer: LayerId,
        cell: Cell,
        tile: Option<Tile>,
    ) -> Result<(), Error> {
        self.store().layer(layer)?;
        self.state.set_tile(layer.0.slot, cell, tile)
    }

    /// Removes a body or empties a cell, and returns whether it was still there. So if two players
    /// reach a coin in one tick, only the first gets it.
    pub fn take(&mut self, thing: Thing) -> bool {
        match thing {
            Thing::Body(body) => self.remove(body).is_ok(),
            Thing::Tile(layer, cell) => {
                self.layer(layer).is_ok_and(|tiles| tiles.tile(cell).is_some())
                    && self.set_tile(layer, cell, None).is_ok()
            }
        }
    }

    /// Adds a tile to the palette of a layer that is already in the world.
    pub fn define_tile(
        &mut self,
        layer: LayerId,
        parts: impl IntoIterator<Item = Part>,
    ) -> Result<Tile, Error> {
        self.store().layer(layer)?;
        self.state.define_tile(layer.0.slot, parts)
    }

    /// Whether a layer is switched on.
    pub fn is_layer_enabled(&self, layer: LayerId) -> Result<bool, Error> {
        Ok(self.store().layer(layer)?.enabled)
    }

    /// Switches a layer on or off. While it is off nothing meets it.
    pub fn set_layer_enabled(&mut self, layer: LayerId, enabled: bool) -> Result<(), Error> {
        self.store().layer(layer)?;
        self.state.switch_layer(layer.0.slot, enabled);
        Ok(())
    }

    /// The pixels of a body whose shape is a mask, as they are now.
    pub fn mask(&self, body: BodyId) -> Result<&Mask, Error> {
        self.store().mask(body)
    }

    /// Does [`Mask::carve`] on a body whose shape is a mask, with `shape` given in the world.
    ///
    /// ```
    /// use wallop::{Body, Groups, Mask, Shape, World};
    ///
    /// let mut world = World::new();
    /// let dirt = world.add(Body::solid(Mask::from_fn(64, 64, |_, _| true)?.at([0.0, 100.0])?))?;
    /// world.carve(dirt, Shape::circle([32.0, 100.0], 10.0)?)?;
    /// let hit = world.ray([32.0, 0.0], [32.0, 200.0], Groups::SOLID)?.unwrap();
    /// assert_eq!(hit.point.y, 110.0);
    /// # Ok::<(), wallop::Error>(())
    /// ```
    #[doc(alias = "destructible_terrain")]
    pub fn carve(&mut self, body: BodyId, shape: impl ToShape) -> Result<u32, Error> {
        self.paint(body, shape, Paint::Carve)
    }

    /// Does [`Mask::fill`] on a body whose shape is a mask, with `shape` given in the world. An
    /// actor that this buries is rescued by its next move, if it can be.
    pub fn fill(&mut self, body: BodyId, shape: impl ToShape) -> Result<u32, Error> {
        self.paint(body, shape, Paint::Fill)
    }

    fn paint(&mut self, body: BodyId, shape: impl ToShape, paint: Paint) -> Result<u32, Error> {
        self.mask(body)?;
        let shape = shape.checked_posed("shape")?;
        self.state.edit(Watched::Body(body.0.slot), |store| store.paint(body.0.slot, &shape, paint))
    }
}

/// Spatial queries.
impl World {
    /// Replaces `found` with what is at `point`: tile layers before bodies, then by key, then by
    /// row and column. A body that is a compound comes once for each part that is there.
    ///
    /// A point on a border belongs to what lies just to its right or, on a level edge, just below.
    #[doc(alias = "point_query", alias = "pick")]
    pub fn at_point(
        &self,
        point: impl ToUnits,
        filter: impl Into<Filter>,
        found: &mut Vec<Collider>,
    ) -> Result<(), Error> {
        let point = point.checked("point")?;
        let owns = |it: &Candidate| Posed::from(it.shape).owns(point);
        self.store().list(&Bounds::point(point), self.store().checked(filter)?, found, owns);
        Ok(())
    }

    /// Replaces `found` with what overlaps `shape`, in the order of [`at_point`](Self::at_point).
    /// Sharing an edge or a corner is not overlapping.
    #[doc(alias = "intersect_shape", alias = "overlap_query")]
    pub fn overlapping(
        &self,
        shape: impl ToShape,
        filter: impl Into<Filter>,
        found: &mut Vec<Collider>,
    ) -> Result<(), Error> {
        let (shape, filter) = (shape.checked_posed("shape")?, self.store().checked(filter)?);
        self.store().list(&shape.bounds, filter, found, |it| {
            self.store().is_overlapped(it, &shape, filter)
        });
        Ok(())
    }

    /// Like [`overlapping`](Self::overlapping), but sharing an edge or a corner counts too.
    pub fn overlapping_inclusive(
        &self,
        shape: impl ToShape,
        filter: impl Into<Filter>,
        found: &mut Vec<Collider>,
    ) -> Result<(), Error> {
        let (shape, filter) = (shape.checked_posed("shape")?, self.store().checked(filter)?);
        self.store().list(&shape.bounds, filter, found, |it| shape.touches(&it.shape.into()));
        Ok(())
    }

    /// Whether anything overlaps `shape`.
    pub fn overlaps(&self, shape: impl ToShape, filter: impl Into<Filter>) -> Result<bool, Error> {
        let (shape, filter) = (shape.checked_posed("shape")?, self.store().checked(filter)?);
        let mut any = false;
        self.store().search(&shape.bounds.padded(1), filter, |it| {
            any = any || self.store().is_overlapped(&it, &shape, filter);
        });
        Ok(any)
    }

    /// An AABB query: calls `visit` with every collider whose bounding box overlaps `rect`, and
    /// that box, in an arbitrary order. It does not test shapes, and does not allocate.
    #[doc(alias = "query_aabb", alias = "broad_phase")]
    pub fn bounds_in(
        &self,
        rect: impl ToBounds,
        filter: impl Into<Filter>,
        mut visit: impl FnMut(&Collider, Bounds),
    ) -> Result<(), Error> {
        let (rect, filter) = (rect.checked_box("rect")?, self.store().checked(filter)?);
        self.store()
            .search(&rect, filter, |it| visit(&self.store().collider(it.key), it.shape.bounds));
        Ok(())
    }

    /// A raycast: the first thing that the line from `from` to `to` hits.
    ///
    /// A ray that only grazes a surface passes, but never between two things that touch.
    ///
    /// ```
    /// use wallop::{Body, Groups, Rect, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let door = world.add(Body::solid(Rect::new(50.0, 0.0, 8.0, 32.0)))?;
    /// let hit = world.ray([0.0, 4.0], [100.0, 4.0], Groups::SOLID)?.unwrap();
    /// assert_eq!((hit.collider.body(), hit.t, hit.normal), (Some(door), 0.5, Vec2::new(-1.0, 0.0)));
    /// # Ok::<(), wallop::Error>(())
    /// ```
    #[inline]
    #[doc(alias = "raycast", alias = "cast_ray", alias = "line_of_sight")]
    pub fn ray(
        &self,
        from: impl ToUnits,
        to: impl ToUnits,
        filter: impl Into<Filter>,
    ) -> Result<Option<Hit>, Error> {
        let given = [from.given(), to.given()];
        let ends = [given[0].checked("from")?, given[1].checked("to")?];
        Ok(self.store().ray(ends, given, self.store().checked(filter)?))
    }

    /// Replaces `hits` with everything on the line from `from` to `to`, each where the line first
    /// goes into it, in that order. The first is what [`ray`](Self::ray) gives.
    #[doc(alias = "raycast_all")]
    pub fn ray_all(
        &self,
        from: impl ToUnits,
        to: impl ToUnits,
        filter: impl Into<Filter>,
        hits: &mut Vec<Hit>,
    ) -> Result<(), Error> {
        let (from, to) = (from.given(), to.given());
        let (start, end) = (from.checked("from")?, to.checked("to")?);
        let (mover, advance) = (&Bounds::point(start).into(), Advance::between(from, to));
        let path = CastPath { mover, by: end - start, advance };
        self.store().cast_through(&path, self.store().checked(filter)?, hits);
        Ok(())
    }

    /// A shape cast: the first thing that `shape` would hit if it moved by `by`.
    ///
    /// Sliding along a face or leaving it is not a hit. A one-way platform counts with its whole
    /// shape, unless the filter asks for [planks from above](Filter::planks_from_above).
    #[doc(alias = "shape_cast", alias = "cast_shape", alias = "time_of_impact")]
    pub fn sweep(
        &self,
        shape: impl ToShape,
        by: impl ToUnits,
        filter: impl Into<Filter>,
    ) -> Result<Option<Hit>, Error> {
        let (mover, by) = (&shape.checked_posed("shape")?, by.given());
        let path = CastPath {
            mover,
            by: by.checked("by")?,
            advance: Advance::of_shape(shape.given_place(), by),
        };
        Ok(self.store().sweep(&path, self.store().checked(filter)?))
    }

    /// Replaces `hits` with everything that `shape` would overlap on its way, each where it begins
    /// to, in that order. The first is what [`sweep`](Self::sweep) gives.
    pub fn sweep_all(
        &self,
        shape: impl ToShape,
        by: impl ToUnits,
        filter: impl Into<Filter>,
        hits: &mut Vec<Hit>,
    ) -> Result<(), Error> {
        let (mover, by) = (&shape.checked_posed("shape")?, by.given());
        let path = CastPath {
            mover,
            by: by.checked("by")?,
            advance: Advance::of_shape(shape.given_place(), by),
        };
        self.store().cast_through(&path, self.store().checked(filter)?, hits);
        Ok(())
    }

    /// The collider whose shape is nearest to `point`, if any is `within` that many pixels. On a
    /// tie, the first in the order of [`at_point`](Self::at_point).
    #[doc(alias = "closest", alias = "project_point")]
    pub fn nearest(
        &self,
        point: impl ToUnits,
        within: f32,
        filter: impl Into<Filter>,
    ) -> Result<Option<Proximity>, Error> {
        let (point, within) = (point.checked("point")?, distance_to_units(within, "within")?);
        Ok(nearest(self.store(), point, within, self.store().checked(filter)?))
    }

    /// Replaces `found` with every collider that `sight` can see at least part of, nearest first.
    /// Use it for a field of view or an explosion.
    ///
    /// ```
    /// use wallop::{Body, Groups, Sight, World};
    ///
    /// let (mut world, mut found) = (World::new(), Vec::new());
    /// world.add(Body::solid([20.0, 0.0, 4.0, 40.0]))?;
    /// let peeking = world.add(Body::actor([40.0, -2.0, 8.0, 8.0]))?;
    /// let _hidden = world.add(Body::actor([40.0, 10.0, 8.0, 8.0]))?;
    ///
    /// world.visible(Sight::new([0.0, 0.0], 64.0), Groups::ACTOR, &mut found)?;
    /// assert_eq!((found.len(), found[0].collider.body()), (1, Some(peeking)));
    /// # Ok::<(), wallop::Error>(())
    /// ```
    #[doc(alias = "field_of_view", alias = "vision_cone", alias = "blast", alias = "explosion")]
    pub fn visible(
        &self,
        sight: Sight,
        filter: impl Into<Filter>,
        found: &mut Vec<Proximity>,
    ) -> Result<(), Error> {
        list_visible(self.store(), sight, self.store().checked(filter)?, found)
    }

    /// The first corner that a taut rope from `pivot` wraps around as its end moves from `from` to
    /// `to`.
    ///
    /// That corner is the rope's next pivot. Call this again from there, since one move may wrap
    /// several corners. The manual has [a
    /// recipe](crate::manual::recipes#a-rope-that-wraps-around-corners).
    #[doc(alias = "wrap", alias = "ninja_rope")]
    pub fn rope_corner(
        &self,
        pivot: impl ToUnits,
        from: impl ToUnits,
        to: impl ToUnits,
        filter: impl Into<Filter>,
    ) -> Result<Option<RopeCorner>, Error> {
        let (pivot, ends) = (pivot.checked("pivot")?, [from.checked("from")?, to.checked("to")?]);
        Ok(rope_corner(self.store(), pivot, ends, self.store().checked(filter)?))
    }

    /// Gives `draw` the figures of everything whose bounds overlap `rect`, for a debug view.
    #[doc(alias = "debug_draw")]
    pub fn figures(
        &self,
        rect: impl ToBounds,
        filter: impl Into<Filter>,
        mut draw: impl FnMut(&Collider, Figure),
    ) -> Result<(), Error> {
        let (rect, filter) = (rect.checked_box("rect")?, self.store().checked(filter)?);
        self.store().search(&rect, filter, |it| {
            let collider = self.store().collider(it.key);
            it.shape.figures(&rect, &mut |figure| draw(&collider, figure));
        });
        Ok(())
    }

    /// Gives `visit` the ends of each slope that the stairs of a mask depict, near `rect`. Actors
    /// slide along those lines, and so keep out of the notches between the [figures](Self::figures).
    ///
    /// ```
    /// use wallop::{Body, Groups, Mask, World};
    ///
    /// let mut world = World::new();
    /// world.add(Body::solid(Mask::from_fn(8, 8, |x, y| x <= y)?.at([0.0, 0.0])?))?;
    /// let mut slopes = Vec::new();
    /// world.mask_slopes([0.0, 0.0, 8.0, 8.0], Groups::SOLID, |_, [a, b]| slopes.push(b - a))?;
    /// assert!(!slopes.is_empty() && slopes.iter().all(|way| way.x == way.y));
    /// # Ok::<(), wallop::Error>(())
    /// ```
    #[doc(hidden)] // `wallop-nav` needs it, and a game does not.
    pub fn mask_slopes(
        &self,
        rect: impl ToBounds,
        filter: impl Into<Filter>,
        mut visit: impl FnMut(&Collider, [Units; 2]),
    ) -> Result<(), Error> {
        let (rect, filter) = (rect.checked_box("rect")?, self.store().checked(filter)?);
        self.store().search(&rect, filter, |it| {
            if it.shape.is_mask_or_compound() {
                let collider = self.store().collider(it.key);
                Posed::from(it.shape).chords(&rect, &mut |chord| visit(&collider, chord.ends));
            }
        });
        Ok(())
    }
}

/// Comparing and checking.
impl World {
    /// The first thing in which two worlds differ, if they do: bodies come first, then layers.
    ///
    /// When two players' [checksums](crate::Checksum) differ, this says where the desync is.
    ///
    /// ```
    /// use wallop::{Body, Mismatch, Rect, World};
    ///
    /// let mut ours = World::new();
    /// let hero = ours.add(Body::actor(Rect::new(0.0, 0.0, 12.0, 16.0)))?;
    /// let mut theirs = ours.clone();
    /// assert_eq!(ours.mismatch(&theirs), None);
    /// theirs.move_by(hero, [0.01, 0.0])?;
    /// assert_eq!(ours.mismatch(&theirs), Some(Mismatch::Body(hero)));
    /// # Ok::<(), wallop::Error>(())
    /// ```
    #[doc(alias = "desync")]
    pub fn mismatch(&self, other: &Self) -> Option<Mismatch> {
        self.store().mismatch(other.store(), self.state.events() == other.state.events())
    }

    /// Panics if anything that Wallop relies on does not hold of this world. It is for Wallop's own tests.
    #[doc(hidden)]
    pub fn assert_valid(&self) {
        self.store().assert_valid();
    }

    #[inline(always)]
    pub(crate) fn store(&self) -> &Store {
        self.state.store()
    }
}

impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        self.mismatch(other).is_none()
    }
}
