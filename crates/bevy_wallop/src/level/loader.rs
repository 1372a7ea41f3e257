//! Reads a map or a project, with each of its levels as a labelled asset.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use bevy_asset::io::Reader;
use bevy_asset::{AssetLoader, AssetPath, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use serde::{Deserialize, Serialize};
use wallop_import::{Error, Level, LevelInfo, Loader, Rules};

use super::asset::{LevelAsset, ProjectAsset, ProjectLevel};
use crate::asset_files::AssetFolder;

/// What collides in one map or project, in place of the [plugin's rules](crate::LevelPlugin::rules).
///
/// Give them with `AssetServer::load_builder`, or in a `.meta` file. They stay with the file, for all
/// its levels and reloads, until others are given.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LevelSettings {
    /// Rules made in code.
    #[serde(skip)]
    pub rules: Option<Rules>,
    /// The path of a TOML file of rules, in the asset folder. Saving it reloads the level.
    pub rules_file: Option<String>,
}

#[derive(TypePath, Clone)]
pub(super) struct LevelLoader {
    rules: Rules,
    folder: AssetFolder,
    /// Bevy keeps settings with a handle, and so loses those of a label on a reload.
    settings: Arc<Mutex<HashMap<AssetPath<'static>, LevelSettings>>>,
}

impl LevelLoader {
    pub(super) fn new(rules: Rules, folder: AssetFolder) -> Self {
        Self { rules, folder, settings: Arc::default() }
    }

    fn settings_of(&self, path: &AssetPath<'static>, given: &LevelSettings) -> LevelSettings {
        let mut known = self.settings.lock().expect("nothing panics with the lock");
        if given.rules.is_some() || given.rules_file.is_some() {
            known.insert(path.clone(), given.clone());
        }
        known.get(path).cloned().unwrap_or_default()
    }

    /// A level that cannot be loaded is logged and left out. If none can be, that is the error.
    async fn read(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<(ProjectAsset, Level), BevyError> {
        let (files, path) = (self.folder.open(reader, context).await?, context.path().clone());
        let loader = Loader::new().resolver(files.clone());
        let rules = match self.settings_of(&path, settings) {
            LevelSettings { rules: Some(rules), .. } => rules,
            LevelSettings { rules_file: Some(file), .. } => {
                files.complete(context, || loader.read_rules(&file)).await?
            }
            _ => self.rules.clone(),
        };
        let loader = loader.rules(rules);
        let project = files.complete(context, || loader.open(path.path())).await?;

        let mut outcomes: Vec<Result<Level, Error>> = Vec::new();
        for index in 0..project.levels().len().max(1) {
            outcomes.push(files.complete(context, || project.load_at(index)).await);
        }
        let Some(first) = outcomes.iter().flatten().next().cloned() else {
            return Err(outcomes.swap_remove(0).expect_err("none has loaded").into());
        };
        let mut levels: Vec<ProjectLevel> = Vec::new();
        for (info, outcome) in project.levels().iter().zip(outcomes) {
            let label = label(info, &levels);
            let bounds = outcome.as_ref().map_or(info.bounds, |level| Some(level.bounds()));
            let handle = outcome
                .map(|level| context.add_labeled_asset(label.clone(), LevelAsset(level)))
                .inspect_err(|error| log::error!("{path}#{label} is left out: {error}"))
                .map_err(Arc::new);
            levels.push(ProjectLevel::new(label, info.clone(), bounds, handle));
        }
        Ok((ProjectAsset { levels }, first))
    }
}

/// A level's name or, if that is taken, `World/Level` or else `Level/index`.
fn label(info: &LevelInfo, earlier: &[ProjectLevel]) -> String {
    let in_world = info.world.as_ref().map(|world| format!("{world}/{}", info.name));
    let mut labels = [info.name.clone()].into_iter().chain(in_world);
    let free = labels.find(|label| earlier.iter().all(|it| it.label != *label));
    free.unwrap_or_else(|| format!("{}/{}", info.name, earlier.len()))
}

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = LevelSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset, BevyError> {
        Ok(LevelAsset(self.read(reader, settings, context).await?.1))
    }

    fn extensions(&self) -> &[&str] {
        &["tmx", "tmj", "world", "ldtk"]
    }
}

/// It has no extensions, and is found by the type that is asked for.
#[derive(TypePath)]
pub(super) struct ProjectLoader(pub(super) LevelLoader);

impl AssetLoader for ProjectLoader {
    type Asset = ProjectAsset;
    type Settings = LevelSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<ProjectAsset, BevyError> {
        Ok(self.0.read(reader, settings, context).await?.0)
    }
}
