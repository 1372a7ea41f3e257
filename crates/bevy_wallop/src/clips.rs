//! A fighter's clips as an asset, which it takes as they load and again as they change.

use std::borrow::Cow;

use bevy_app::{App, Plugin, PreUpdate};
use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetApp, AssetEvent, AssetId, AssetLoader, Assets, Handle, LoadContext};
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use wallop::{Attack, Clips};
use wallop_import::{Sheet, SheetLoader};

use crate::asset_files::AssetFolder;
use crate::fighter::Fighter;
use crate::messages::Faults;

/// Loads Aseprite files, their exported JSON and clip files. Add it after Bevy's `AssetPlugin`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ClipsPlugin {
    loader: SheetLoader,
}

impl ClipsPlugin {
    /// Sets which slices and layers hold which boxes, and the pivot.
    pub fn loader(self, loader: SheetLoader) -> Self {
        Self { loader }
    }
}

impl Plugin for ClipsPlugin {
    fn build(&self, app: &mut App) {
        let loader = ClipsLoader { sheets: self.loader.clone(), folder: AssetFolder::new(app) };
        app.init_asset::<ClipsAsset>()
            .register_asset_loader(loader)
            .register_type::<FighterClips>()
            .add_observer(wait)
            .add_observer(stop_waiting)
            .add_systems(PreUpdate, hand_out);
    }
}

/// The clips of one sprite.
#[derive(Asset, TypePath, Clone, Debug)]
#[non_exhaustive]
pub struct ClipsAsset {
    /// One for each tag.
    pub clips: Clips,
    /// The frames, slices and pictures that they were made from.
    pub sheet: Sheet,
}

/// Gives the [`Fighter`] beside it the clips of an asset. It enters the arena once they have loaded,
/// with the last order of each kind that it was given meanwhile.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Fighter)]
#[must_use]
pub struct FighterClips {
    /// An Aseprite file, its exported JSON or a clip file.
    pub handle: Handle<ClipsAsset>,
    attacks: Vec<Swings>,
    /// The asset that the fighter has.
    #[reflect(ignore)]
    given: Option<AssetId<ClipsAsset>>,
}

#[derive(Reflect, Clone, Debug)]
#[reflect(opaque, Clone, Debug)]
struct Swings(Cow<'static, str>, Vec<Attack>);

impl FighterClips {
    /// Those of this asset.
    pub fn new(handle: Handle<ClipsAsset>) -> Self {
        Self { handle, ..Self::default() }
    }

    /// Sets what the swings of a clip do, as [`Clips::with_attacks`] does.
    pub fn with_attacks(
        mut self,
        clip: impl Into<Cow<'static, str>>,
        attacks: impl IntoIterator<Item = Attack>,
    ) -> Self {
        self.attacks.push(Swings(clip.into(), attacks.into_iter().collect()));
        self
    }
}

/// A new fighter may be spawned within a tick, which must not see it without its clips.
fn wait(
    inserted: On<Insert, (FighterClips, Fighter)>,
    assets: Res<Assets<ClipsAsset>>,
    mut fighters: Query<(&mut FighterClips, &mut Fighter)>,
    mut faults: Faults,
) {
    if let Ok((mut clips, mut fighter)) = fighters.get_mut(inserted.entity)
        && fighter.wait_for_clips()
    {
        clips.given = None;
        give(inserted.entity, &mut clips, &mut fighter, &assets, &mut faults);
    }
}

fn stop_waiting(removed: On<Remove, FighterClips>, mut fighters: Query<&mut Fighter>) {
    if let Ok(mut fighter) = fighters.get_mut(removed.entity) {
        fighter.stop_waiting();
    }
}

fn hand_out(
    assets: Res<Assets<ClipsAsset>>,
    mut events: MessageReader<AssetEvent<ClipsAsset>>,
    mut fighters: Query<(Entity, &mut FighterClips, &mut Fighter)>,
    mut faults: Faults,
) {
    let events: Vec<_> = events.read().collect();
    for (entity, mut clips, mut fighter) in &mut fighters {
        let id = clips.handle.id();
        if clips.given != Some(id) || events.iter().any(|event| event.is_modified(id)) {
            give(entity, &mut clips, &mut fighter, &assets, &mut faults);
        }
    }
}

fn give(
    entity: Entity,
    source: &mut FighterClips,
    fighter: &mut Fighter,
    assets: &Assets<ClipsAsset>,
    faults: &mut Faults,
) {
    let Some(asset) = assets.get(&source.handle) else { return };
    let clips = source.attacks.iter().fold(asset.clips.clone(), |clips, Swings(name, attacks)| {
        faults.ok(entity, clips.clone().with_attacks(name, attacks.clone())).unwrap_or(clips)
    });
    fighter.set_clips(&clips);
    source.given = Some(source.handle.id());
}

#[derive(TypePath)]
struct ClipsLoader {
    sheets: SheetLoader,
    folder: AssetFolder,
}

impl AssetLoader for ClipsLoader {
    type Asset = ClipsAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<ClipsAsset, BevyError> {
        let (files, path) = (self.folder.open(reader, context).await?, context.path().clone());
        let loader = self.sheets.clone().resolver(files.clone());
        // Asking for a picture has the sheet's image file fetched.
        let load = || loader.load(path.path()).inspect(|sheet| _ = sheet.image(0));
        let sheet = files.complete(context, load).await?;
        Ok(ClipsAsset { clips: sheet.to_clips()?, sheet })
    }

    fn extensions(&self) -> &[&str] {
        &["aseprite", "ase"]
    }
}
