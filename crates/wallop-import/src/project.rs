//! Files that hold several levels.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::build;
use crate::document::{Document, Files, JsonKeys};
use crate::error::{Error, ErrorKind};
use crate::files::{File, Resolver};
use crate::ldtk;
use crate::ldtk::LDTK_KEYS;
use crate::level::Level;
use crate::map::LevelInfo;
use crate::rules::Rules;
use crate::tiled;
use crate::tiled::{MissingTilesets, TILED_KEYS, Types};

/// Which editor wrote a file shows only once it is parsed.
pub(crate) const MAP_KEYS: &[JsonKeys] = &[TILED_KEYS, LDTK_KEYS];

const EXPECTED: &str = "Tiled map, Tiled world or LDtk project";

/// An LDtk project, a Tiled world or a single map, from [`Loader::open`](crate::Loader::open). Cloning it is cheap.
///
/// Each level is loaded when it is asked for, and lies at its place among the others.
///
/// ```no_run
/// let project = wallop_import::Loader::new().open("game.ldtk")?;
/// let mut world = wallop::World::new();
/// let cave = project.load("Cave")?.add_to(&mut world)?;
/// let lake = project.load("Lake")?.add_to(&mut world)?;
/// cave.remove_from(&mut world);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Project {
    settings: Settings,
    types: Arc<Types>,
    document: Arc<Document>,
    format: Format,
    levels: Arc<[LevelInfo]>,
}

/// How a [`Loader`](crate::Loader) is set.
#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) rules: Rules,
    pub(crate) resolver: Arc<dyn Resolver>,
    pub(crate) tiled_project: Option<PathBuf>,
    pub(crate) missing_tilesets: MissingTilesets,
}

impl Settings {
    /// The classes and enums for the map or world at `path`.
    pub(crate) fn tiled_types(&self, path: &Path) -> Result<Types, Error> {
        match &self.tiled_project {
            Some(project) => tiled::read_project(&*self.resolver, project),
            None => tiled::find_project(&*self.resolver, path),
        }
    }
}

/// What kind of file a [`Project`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One Tiled map, in XML or JSON.
    TiledMap,
    /// A Tiled world, which places several maps.
    TiledWorld,
    /// An LDtk project.
    Ldtk,
}

impl Project {
    pub(crate) fn read(settings: Settings, file: File) -> Result<Self, Error> {
        let resolver = &*settings.resolver;
        let document = Document::parse(file, EXPECTED, MAP_KEYS)?;
        let root = document.root();
        let (format, levels) = if tiled::is_map(root) {
            (Format::TiledMap, vec![LevelInfo::of_map(document.path(), root, [0.0; 2], [0.0; 2])?])
        } else if tiled::is_world(root) {
            (Format::TiledWorld, tiled::list_maps(root, resolver)?)
        } else if ldtk::is_project(root) {
            (Format::Ldtk, ldtk::list_levels(root)?)
        } else {
            let lone_level = "whole LDtk project, but one level: open the .ldtk file";
            let expected = if ldtk::is_level(root) { lone_level } else { EXPECTED };
            return Err(root.error(ErrorKind::WrongKind { expected }));
        };
        let types = if format == Format::Ldtk {
            Types::default()
        } else {
            settings.tiled_types(document.path())?
        };
        Ok(Self {
            settings,
            types: Arc::new(types),
            document: Arc::new(document),
            format,
            levels: levels.into(),
        })
    }

    /// What kind of file it is.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Its levels, in the order of the file.
    pub fn levels(&self) -> &[LevelInfo] {
        &self.levels
    }

    /// Loads the first level of this name, or failing that of this name in any letter case.
    /// An LDtk level is also known by its `iid`. Levels that share a name are told apart as `World/Level`, or by the end of their file's path.
    pub fn load(&self, name: &str) -> Result<Level, Error> {
        let find = |same| self.levels.iter().position(|level| level.is_called(name, same));
        let index = find(|a, b| a == b).or_else(|| find(str::eq_ignore_ascii_case));
        self.load_at(index.ok_or_else(|| self.unknown_level(format!("called {name:?}")))?)
    }

    /// Loads a level by its index among the [`levels`](Self::levels).
    pub fn load_at(&self, index: usize) -> Result<Level, Error> {
        let info = self
            .levels
            .get(index)
            .ok_or_else(|| self.unknown_level(format!("at index {index}")))?;
        let (entry, is_ldtk) = (self.document.at(info.entry), self.format == Format::Ldtk);
        let mut files = Files::new(&*self.settings.resolver, self.document.path(), MAP_KEYS);
        let expected = if is_ldtk { ldtk::LEVEL } else { tiled::MAP };
        let external =
            info.file.as_ref().map(|it| files.follow(entry, it, expected)).transpose()?;
        let level = external.as_ref().map_or(entry, Document::root);
        let map = match is_ldtk {
            true => ldtk::read(self.document.root(), level, info)?,
            false => {
                tiled::read(level, info, &mut files, &self.types, self.settings.missing_tilesets)?
            }
        };
        files.read.extend_from_slice(&self.types.files);
        build::level(map, &self.settings.rules, files.read).map_err(|fault| {
            external
                .as_ref()
                .unwrap_or(&self.document)
                .error_at(fault.written_at, fault.cause.into())
        })
    }

    fn unknown_level(&self, wanted: String) -> Error {
        let pattern = self.document.root().items("patterns").next();
        if let Some(pattern) = pattern.filter(|_| self.levels.is_empty()) {
            return pattern.error(ErrorKind::NoFileFits);
        }
        let levels = self.levels.iter().map(|level| level.name.clone()).collect();
        Error::in_file(self.document.path(), ErrorKind::UnknownLevel { wanted, levels })
    }
}

impl fmt::Debug for Project {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut project = f.debug_struct("Project");
        project.field("format", &self.format).field("levels", &self.levels).finish_non_exhaustive()
    }
}
