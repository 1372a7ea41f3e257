//! Reads a level and all that it refers to through the asset server, which then watches each file.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, RwLock};

use bevy_asset::io::Reader;
use bevy_asset::{AssetLoader, AssetPath, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use wallop_import::{Error, Loader, Rules};

use super::LevelAsset;

#[derive(TypePath)]
pub(super) struct LevelLoader {
    pub(super) rules: Rules,
}

/// The importer cannot wait for a file, so it is run again with each that it lacked.
#[derive(Clone, Default)]
struct Fetched(Arc<RwLock<HashMap<PathBuf, Vec<u8>>>>);

impl Fetched {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let files = self.0.read().expect("nothing panics with the lock");
        files.get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    /// Whether it is new.
    fn insert(&self, path: &Path, bytes: Vec<u8>) -> bool {
        self.0.write().expect("nothing panics with the lock").insert(path.into(), bytes).is_none()
    }

    async fn retry<T>(
        &self,
        context: &mut LoadContext<'_>,
        attempt: impl Fn() -> Result<T, Error>,
    ) -> Result<T, Error> {
        loop {
            let error = match attempt() {
                Err(error) => error,
                done => return done,
            };
            let Some(missing) = error.missing_file() else { return Err(error) };
            let path = AssetPath::from_path_buf(missing.into())
                .with_source(context.path().source().clone_owned());
            if !context.read_asset_bytes(path).await.is_ok_and(|bytes| self.insert(missing, bytes))
            {
                return Err(error);
            }
        }
    }
}

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset, BevyError> {
        let (path, fetched, mut bytes) =
            (context.path().path().to_owned(), Fetched::default(), Vec::new());
        reader.read_to_end(&mut bytes).await?;
        fetched.insert(&path, bytes);
        let files = fetched.clone();
        let loader =
            Loader::new().rules(self.rules.clone()).resolver(move |path: &Path| files.read(path));

        let project = fetched.retry(context, || loader.open(&path)).await?;
        let first = LevelAsset(fetched.retry(context, || project.load_at(0)).await?);
        for (index, info) in project.levels().iter().enumerate() {
            let level = if index == 0 {
                first.0.clone()
            } else {
                fetched.retry(context, || project.load_at(index)).await?
            };
            if project.levels()[..index].iter().all(|earlier| earlier.name != info.name) {
                context.add_labeled_asset(info.name.clone(), LevelAsset(level));
            }
        }
        Ok(first)
    }

    fn extensions(&self) -> &[&str] {
        &["tmx", "tmj", "world", "ldtk"]
    }
}
