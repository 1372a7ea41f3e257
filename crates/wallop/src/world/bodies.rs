//! Adding, reading, changing and removing bodies.

use alloc::sync::Arc;

use super::stored::{Record, StoredBody};
use super::{Source, Watched, World};
use crate::settings::Gait;
use crate::{
    ActorSettings, Anchor, Body, BodyId, Bounds, Collider, Error, Groups, Role, Shape, ToShape,
    ToUnits,
};

impl World {
    /// Adds a body. Whatever it overlaps gives its [`Enter`](crate::Event::Enter) at once.
    pub fn add(&mut self, body: Body) -> Result<BodyId, Error> {
        let Body { shape, role, groups, height, key, tag, settings } = body;
        let Shape { bounds, geometry } = shape?;
        if settings.is_some() && role != Role::Actor {
            return Err(Error::NotAnActor { argument: "body" });
        }
        let gait = settings.map(Gait::new).transpose()?;
        let scene = &mut self.scene;
        let geometry = geometry.map(|shape| Arc::make_mut(&mut scene.shapes).insert(shape).slot);
        let order = scene.next_order(key);
        let record = Record { bounds, role, groups, height, enabled: false, order, tag, gait };
        let id = BodyId(scene.bodies.insert(StoredBody::new(record, geometry, &mut scene.gaits)));
        self.edit(id, |body| body.enabled = true)?;
        Ok(id)
    }

    /// Removes a body. Each overlap that it was part of gives its [`Exit`](crate::Event::Exit).
    pub fn remove(&mut self, body: BodyId) -> Result<(), Error> {
        self.set_enabled(body, false)?;
        let (scene, slot) = (&mut self.scene, body.0.slot);
        scene.ignoring.retain(|pair| !pair.contains(&slot));
        let removed = scene.bodies.remove(slot);
        if let Some(shape) = removed.and_then(|body| body.geometry()) {
            Arc::make_mut(&mut scene.shapes).remove(shape);
        }
        if let Some(gait) = removed.and_then(|body| body.gait()) {
            scene.gaits.release(gait);
        }
        Ok(())
    }

    /// Whether `body` is in the world.
    pub fn contains(&self, body: BodyId) -> bool {
        self.scene.bodies.get(body.0).is_some()
    }

    /// Every body, in an order that the same calls always give but that means nothing.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.scene.bodies.iter().map(|(slot, _)| self.scene.id(slot))
    }

    /// Where a body is: an actor's box, or the box round another body's shape.
    #[inline]
    pub fn bounds(&self, body: BodyId) -> Result<Bounds, Error> {
        Ok(self.scene.body(body, "body")?.bounds())
    }

    /// A body's shape, at the place where it is now.
    pub fn shape(&self, body: BodyId) -> Result<Shape, Error> {
        let body = self.scene.body(body, "body")?;
        let geometry = body.geometry().map(|slot| self.scene.shapes[slot].clone());
        Ok(Shape { bounds: body.bounds(), geometry })
    }

    /// Gives a body that is not an actor another shape, such as its own in a new
    /// [`Pose`](crate::Pose). Like a teleport, it carries, pushes and sweeps nothing.
    pub fn set_shape(&mut self, body: BodyId, shape: impl ToShape) -> Result<(), Error> {
        let old = *self.scene.body(body, "body")?;
        if old.role == Role::Actor {
            return Err(Error::Invalid { argument: "body", expected: "no actor: use `resize`" });
        }
        let Shape { bounds, geometry } = shape.checked_shape("shape")?;
        self.watch(Watched::Body(body.0.slot), |scene| {
            if let Some(old) = old.geometry() {
                Arc::make_mut(&mut scene.shapes).remove(old);
            }
            let geometry = geometry.map(|it| Arc::make_mut(&mut scene.shapes).insert(it).slot);
            scene.edit_body(body.0.slot, |body| body.set_shape(bounds, geometry));
        });
        Ok(())
    }

    /// A body's role, groups and tag.
    pub fn collider(&self, body: BodyId) -> Result<Collider, Error> {
        self.scene.body(body, "body")?;
        Ok(self.scene.collider(Source::Body(body.0.slot)))
    }

    /// Puts `anchor` of a body's bounds at `to`. It carries, pushes and sweeps nothing.
    pub fn teleport(
        &mut self,
        body: BodyId,
        anchor: Anchor,
        to: impl ToUnits,
    ) -> Result<(), Error> {
        let bounds = self.bounds(body)?.placed(anchor, to, "to")?;
        self.watch(Watched::Body(body.0.slot), |scene| scene.place(body.0.slot, bounds));
        Ok(())
    }

    /// Replaces the groups that a body is in.
    pub fn set_groups(&mut self, body: BodyId, groups: Groups) -> Result<(), Error> {
        self.edit(body, |body| body.groups = groups)
    }

    /// Replaces the game's own number for a body.
    pub fn set_tag(&mut self, body: BodyId, tag: u64) -> Result<(), Error> {
        self.edit(body, |body| body.tag = tag)
    }

    /// Whether a body is switched on.
    pub fn is_enabled(&self, body: BodyId) -> Result<bool, Error> {
        Ok(self.scene.body(body, "body")?.enabled)
    }

    /// Switches a body on or off. While it is off it meets nothing and nothing meets it, so an
    /// actor moves freely.
    pub fn set_enabled(&mut self, body: BodyId, enabled: bool) -> Result<(), Error> {
        self.edit(body, |body| body.enabled = enabled)
    }

    /// How an actor moves and what it meets.
    pub fn settings(&self, actor: BodyId) -> Result<ActorSettings, Error> {
        Ok(self.scene.actor(actor)?.1.settings())
    }

    /// Replaces an actor's settings.
    pub fn set_settings(&mut self, actor: BodyId, settings: ActorSettings) -> Result<(), Error> {
        let bounds = self.scene.actor(actor)?.0.bounds();
        self.edit_actor(actor, bounds, Gait::new(settings)?);
        Ok(())
    }

    /// Has two bodies neither block nor sense each other, whatever their groups, or undoes that.
    pub fn set_ignoring(&mut self, a: BodyId, b: BodyId, ignoring: bool) -> Result<(), Error> {
        self.scene.body(a, "a")?;
        self.scene.body(b, "b")?;
        let pair = [a.0.slot.min(b.0.slot), a.0.slot.max(b.0.slot)];
        self.watch(Watched::Body(a.0.slot), |scene| match scene.ignoring.binary_search(&pair) {
            Err(place) if ignoring => scene.ignoring.insert(place, pair),
            Ok(place) if !ignoring => _ = scene.ignoring.remove(place),
            _ => {}
        });
        Ok(())
    }

    /// For a handle that is known to be an actor's.
    pub(crate) fn edit_actor(&mut self, actor: BodyId, bounds: Bounds, gait: Gait) {
        self.watch(Watched::Body(actor.0.slot), |scene| {
            scene.bodies[actor.0.slot].set_gait(gait, &mut scene.gaits);
            scene.edit_body(actor.0.slot, |body| body.set_bounds(bounds));
        });
    }

    pub(crate) fn edit(
        &mut self,
        body: BodyId,
        change: impl FnOnce(&mut StoredBody),
    ) -> Result<(), Error> {
        self.scene.body(body, "body")?;
        self.watch(Watched::Body(body.0.slot), |scene| scene.edit_body(body.0.slot, change));
        Ok(())
    }
}
