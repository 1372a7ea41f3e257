//! Draws levels as their editors do.

mod batch;
mod chunks;
mod objects;
mod scene;
mod textures;

use bevy_app::{App, Plugin, PostUpdate};
use bevy_asset::AssetEventSystems;
use bevy_camera::visibility::VisibilitySystems;
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;

/// Draws each level's tiles, image layers and tile objects, with their animations, tints and parallax.
///
/// Tiles are joined into meshes of 32 by 32 cells, which exist only near an orthographic camera, so a
/// large map costs no more than a small one. A tile object is a `Sprite` on a child of its
/// [entity](crate::MapObject). Parallax follows the active camera with the lowest `order`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct LevelArtPlugin {}

impl Plugin for LevelArtPlugin {
    fn build(&self, app: &mut App) {
        let systems =
            (scene::prepare, scene::draw, scene::add_sprites, scene::update_sprites).chain();
        let systems = (systems.before(TransformSystems::Propagate).before(AssetEventSystems))
            .before(VisibilitySystems::CalculateBounds)
            .before(VisibilitySystems::VisibilityPropagate);
        app.add_observer(scene::load).add_observer(scene::unload).add_systems(PostUpdate, systems);
    }
}
