//! Tiled maps and LDtk levels, as assets and as entities.

mod asset;
mod loader;
mod object;
mod project;
mod root;

use bevy_app::{App, Plugin, PreUpdate};
use bevy_asset::{AssetApp, AssetTrackingSystems};
use bevy_ecs::prelude::*;
use wallop_import::Rules;

pub use asset::{LevelAsset, ProjectAsset, ProjectLevel};
pub use loader::LevelSettings;
use loader::{LevelLoader, ProjectLoader};
pub use object::{MapObject, RegisterClass};
pub use project::{LevelSelection, ProjectRoot};
pub use root::{LevelReady, LevelRoot, LoadedLevel};

use crate::asset_files::AssetFolder;
use crate::plugin::take_in;
use crate::smoothing;

/// Loads `.tmx`, `.tmj`, `.world` and `.ldtk` files. Add it after Bevy's `AssetPlugin`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LevelPlugin {
    rules: Rules,
}

impl LevelPlugin {
    /// Sets what collides in each map that has no [settings](LevelSettings) of its own.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules }
    }
}

impl Plugin for LevelPlugin {
    fn build(&self, app: &mut App) {
        let loader = LevelLoader::new(self.rules.clone(), AssetFolder::new(app));
        // A query must find a level as soon as it is ready, without waiting for a tick.
        let arrive =
            (smoothing::restore, take_in(), root::announce).chain().run_if(root::has_arrivals);
        let systems = (project::select, root::claim_labels, root::find_due, arrive);
        app.init_asset::<LevelAsset>()
            .init_asset::<ProjectAsset>()
            .register_asset_loader(ProjectLoader(loader.clone()))
            .register_asset_loader(loader)
            .register_type::<(LevelRoot, MapObject, ProjectRoot, LevelSelection)>()
            .init_resource::<object::Classes>()
            .init_resource::<root::Arrivals>()
            .add_message::<LevelReady>()
            .add_systems(PreUpdate, systems.chain().after(AssetTrackingSystems));
    }
}
