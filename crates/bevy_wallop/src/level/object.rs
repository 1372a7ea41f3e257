//! An entity for each of a map's objects, with the game's components for its class.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::Reflect;
use wallop::{Anchor, Error, Shape, Units};
use wallop_import::{Level, Object};

use crate::shape::{IntoShape, flip};
use crate::tracked::Tracked;

/// One of a level's objects, on a child of its [`LevelRoot`](crate::LevelRoot). It derefs to the
/// importer's [`Object`], for its name, class and properties.
///
/// The entity has a `Name`, a `Transform` at the object's middle and, if it collides, a
/// [`Body`](crate::Body). Move or despawn it like any other. A reload spawns all objects afresh.
#[derive(Component, Reflect, Clone)]
#[reflect(opaque, Component, Clone, Debug)]
#[require(Tracked)]
#[cfg_attr(feature = "art", require(bevy_camera::visibility::Visibility))]
pub struct MapObject {
    pub(crate) level: Level,
    pub(crate) index: usize,
}

impl MapObject {
    /// Its middle as the map has it, in the level's frame. That is its entity's first translation.
    pub fn center(&self) -> Vec2 {
        flip(self.origin().to_pixels())
    }

    /// The middle of its lower edge, in the same frame.
    pub fn feet(&self) -> Vec2 {
        flip(self.bounds.feet())
    }

    /// The points of a polyline or polygon, in the same frame.
    pub fn path(&self) -> impl Iterator<Item = Vec2> {
        self.points.iter().map(|&point| flip(point))
    }

    pub(super) fn origin(&self) -> Units {
        self.bounds.units(Anchor::Center)
    }
}

/// Its outline, about its entity.
impl IntoShape for &MapObject {
    fn into_shape(self) -> Result<Shape, Error> {
        Ok(self.shape.at(-self.origin())?.into())
    }
}

impl Deref for MapObject {
    type Target = Object;

    fn deref(&self) -> &Object {
        &self.level.objects()[self.index]
    }
}

impl fmt::Debug for MapObject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Object { id, name, class, properties, .. } = &**self;
        let mut object = f.debug_struct("MapObject");
        object.field("id", id).field("name", name).field("class", class);
        object.field("properties", properties).finish_non_exhaustive()
    }
}

/// Gives the game's components to the [objects](MapObject) of a class, as they are spawned.
///
/// A class is Tiled's, or an LDtk entity's identifier or one of its tags, in any letter case.
///
/// ```
/// # use {bevy_app::App, bevy_ecs::prelude::*, bevy_math::prelude::*, bevy_wallop::prelude::*};
/// #[derive(Component, Default)]
/// struct Coin;
///
/// App::new().register_class::<Coin>("coin").register_class_with("lift", |object| {
///     let speed = object.properties.number("speed").ok_or("a lift needs a speed")?;
///     Ok((Body::solid(object), Velocity(Vec2::Y * speed as f32)))
/// });
/// ```
pub trait RegisterClass {
    /// Inserts the default of a bundle.
    fn register_class<B: Bundle + Default>(&mut self, class: &str) -> &mut Self {
        self.register_class_with(class, |_| Ok(B::default()))
    }

    /// Inserts what `make` returns. An error is logged, and leaves the object as it is.
    fn register_class_with<B: Bundle>(
        &mut self,
        class: &str,
        make: impl Fn(&MapObject) -> Result<B> + Send + Sync + 'static,
    ) -> &mut Self;
}

impl RegisterClass for App {
    fn register_class_with<B: Bundle>(
        &mut self,
        class: &str,
        make: impl Fn(&MapObject) -> Result<B> + Send + Sync + 'static,
    ) -> &mut Self {
        let attach = move |object: &MapObject, entity: &mut EntityWorldMut| {
            make(object).map(|bundle| _ = entity.insert(bundle))
        };
        self.world_mut().get_resource_or_init::<Classes>().0.push((class.into(), Arc::new(attach)));
        self
    }
}

type Attach = Arc<dyn Fn(&MapObject, &mut EntityWorldMut) -> Result + Send + Sync>;

#[derive(Resource, Clone, Default)]
pub(super) struct Classes(Vec<(String, Attach)>);

impl Classes {
    pub(super) fn attach(&self, world: &mut World, entity: Entity, object: &MapObject) {
        let names = || [&object.class].into_iter().chain(&object.tags);
        for (class, attach) in &self.0 {
            if names().any(|name| name.eq_ignore_ascii_case(class))
                && let Ok(mut entity) = world.get_entity_mut(entity)
                && let Err(error) = attach(object, &mut entity)
            {
                log::error!("in level {:?}, {object:?}: {error}", object.level.name());
            }
        }
    }
}
