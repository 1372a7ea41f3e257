//! A game with a folder of assets.

use std::fs;
use std::time::Instant;

use bevy_app::TaskPoolPlugin;
use bevy_asset::{Asset, AssetPlugin, AssetServer, Handle, UnapprovedPathMode};
use tempfile::TempDir;

use crate::*;

impl Game {
    pub(crate) fn with_files(files: &[(&str, &str)]) -> (Self, TempDir) {
        Self::with_mode(files, UnapprovedPathMode::default())
    }

    pub(crate) fn with_mode(files: &[(&str, &str)], mode: UnapprovedPathMode) -> (Self, TempDir) {
        let (mut game, folder) = (Self::new(), tempfile::tempdir().unwrap());
        let assets = folder.path().join("assets");
        for (path, text) in files {
            fs::create_dir_all(assets.join(path).parent().unwrap()).unwrap();
            fs::write(assets.join(path), text).unwrap();
        }
        let file_path = assets.to_str().unwrap().into();
        // Bevy reloads a label only while it watches.
        let assets = AssetPlugin {
            file_path,
            watch_for_changes_override: Some(true),
            unapproved_path_mode: mode,
            ..AssetPlugin::default()
        };
        game.0.add_plugins((TaskPoolPlugin::default(), assets));
        (game, folder)
    }

    pub(crate) fn server(&self) -> &AssetServer {
        self.0.world().resource()
    }

    pub(crate) fn asset<A: Asset>(&self, path: &'static str) -> Handle<A> {
        self.server().load(path)
    }

    /// With what Bevy's file watcher then does.
    pub(crate) fn save(&self, folder: &TempDir, path: &'static str, text: &str) {
        fs::write(folder.path().join("assets").join(path), text).unwrap();
        self.server().reload(path);
    }

    pub(crate) fn wait_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < Duration::from_secs(30), "it never came");
            self.run(1);
        }
    }

    pub(crate) fn wait_for<M: Message>(&mut self) -> M {
        let mut last = None;
        self.wait_until(|game| {
            last = game.0.world_mut().resource_mut::<Messages<M>>().drain().last();
            last.is_some()
        });
        last.unwrap()
    }
}
