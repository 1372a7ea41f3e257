//! Gives the importer its files through the asset server, which then watches each.
//!
//! The importer cannot wait for a file. So it notes what it lacked, and is run again with that.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use bevy_app::App;
use bevy_asset::io::Reader;
use bevy_asset::{
    AssetPath, AssetPlugin, AssetServer, AssetServerMode, LoadContext, UnapprovedPathMode,
};
use bevy_tasks::futures_lite::StreamExt;
use wallop_import::Resolver;

/// What a loader needs in order to follow references.
#[derive(Clone)]
pub(crate) struct AssetFolder {
    server: AssetServer,
    /// Whether a reference may lead out of it.
    is_open: bool,
}

impl AssetFolder {
    pub(crate) fn new(app: &App) -> Self {
        let allows =
            |it: &&AssetPlugin| matches!(it.unapproved_path_mode, UnapprovedPathMode::Allow);
        let is_open = app.get_added_plugins::<AssetPlugin>().iter().any(allows);
        Self { server: app.world().resource::<AssetServer>().clone(), is_open }
    }

    /// Begins with the file that is being loaded.
    pub(crate) async fn open(
        &self,
        reader: &mut dyn Reader,
        context: &LoadContext<'_>,
    ) -> io::Result<Files> {
        let (files, mut bytes) =
            (Files { folder: self.clone(), known: Arc::default() }, Vec::new());
        reader.read_to_end(&mut bytes).await?;
        files.known().files.insert(context.path().path().into(), Some(bytes));
        Ok(files)
    }

    async fn list(&self, path: &AssetPath<'_>) -> Option<Vec<OsString>> {
        // Bevy logs an error for each try on the web.
        if cfg!(target_family = "wasm") {
            return None;
        }
        let source = self.server.get_source(path.source()).ok()?;
        let reader = match self.server.mode() {
            AssetServerMode::Unprocessed => source.reader(),
            AssetServerMode::Processed => source.processed_reader().ok()?,
        };
        let paths = reader.read_directory(path.path()).await.ok()?;
        Some(paths.filter_map(|it| Some(it.file_name()?.to_owned())).collect().await)
    }
}

/// The files of one load.
#[derive(Clone)]
pub(crate) struct Files {
    folder: AssetFolder,
    known: Arc<Mutex<Known>>,
}

/// `None` for what was looked for and is not there.
#[derive(Default)]
struct Known {
    files: BTreeMap<PathBuf, Option<Vec<u8>>>,
    folders: BTreeMap<PathBuf, Option<Vec<OsString>>>,
    lacked_files: BTreeSet<PathBuf>,
    lacked_folders: BTreeSet<PathBuf>,
}

impl Files {
    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().expect("nothing panics with the lock")
    }

    fn approve(&self, path: &Path) -> io::Result<()> {
        if self.folder.is_open || !AssetPath::from_path(path).is_unapproved() {
            return Ok(());
        }
        let cause = "it is outside the asset folder: see `AssetPlugin::unapproved_path_mode`";
        Err(io::Error::new(io::ErrorKind::PermissionDenied, cause))
    }

    /// Runs `attempt` until it lacks nothing that can be had.
    pub(crate) async fn complete<T>(
        &self,
        context: &mut LoadContext<'_>,
        attempt: impl Fn() -> T,
    ) -> T {
        let source = context.path().source().clone_owned();
        let in_source =
            |path: &Path| AssetPath::from_path_buf(path.into()).with_source(source.clone());
        loop {
            let outcome = attempt();
            let files = std::mem::take(&mut self.known().lacked_files);
            let folders = std::mem::take(&mut self.known().lacked_folders);
            if files.is_empty() && folders.is_empty() {
                return outcome;
            }
            for path in files {
                let bytes = context.read_asset_bytes(in_source(&path)).await.ok();
                self.known().files.insert(path, bytes);
            }
            for path in folders {
                let names = self.folder.list(&in_source(&path)).await;
                self.known().folders.insert(path, names);
            }
        }
    }
}

impl Resolver for Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.approve(path)?;
        let Known { files, lacked_files, .. } = &mut *self.known();
        look_up(files, lacked_files, path, io::ErrorKind::NotFound)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        self.approve(folder)?;
        let Known { folders, lacked_folders, .. } = &mut *self.known();
        look_up(folders, lacked_folders, folder, io::ErrorKind::Unsupported)
    }
}

fn look_up<T: Clone>(
    known: &BTreeMap<PathBuf, Option<T>>,
    lacked: &mut BTreeSet<PathBuf>,
    path: &Path,
    failure: io::ErrorKind,
) -> io::Result<T> {
    let Some(found) = known.get(path) else {
        lacked.insert(path.into());
        return Err(io::ErrorKind::WouldBlock.into());
    };
    found.clone().ok_or(failure.into())
}
