//! Files that hold several levels.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use wallop::Bounds;

use crate::document::{Bookmark, Document, Element};
use crate::files::{File, Files};
use crate::geometry::{Point, bounds_of, to_units};
use crate::{Error, ErrorKind, Level, Loader, build, ldtk, tiled};

const EXPECTED: &str = "Tiled map, Tiled world or LDtk project";

/// An LDtk project, a Tiled world or a single map, from [`Loader::open`]. Cloning it is cheap.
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
    loader: Loader,
    document: Arc<Document>,
    format: Format,
    levels: Arc<[LevelInfo]>,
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

/// What a [`Project`] says about a level that has not been loaded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelInfo {
    /// Its identifier, or the name of its map's file without the extension.
    pub name: String,
    /// The identifier of its world, if its LDtk project has several. Worlds overlap each other.
    pub world: Option<String>,
    /// Where it lies, if the project says how large it is.
    pub bounds: Option<Bounds>,
    /// The file that holds it, unless that is the project's own.
    pub file: Option<PathBuf>,
    pub(crate) origin: Point,
    /// Where the project lists it.
    entry: Bookmark,
}

impl LevelInfo {
    pub(crate) fn new(
        name: &str,
        entry: Element,
        origin: Point,
        size: Point,
    ) -> Result<Self, Error> {
        let corner = entry.fit(to_units(origin))?;
        let opposite = entry.fit(to_units([origin[0] + size[0], origin[1] + size[1]]))?;
        let is_sized = size.iter().all(|&side| side > 0.0);
        let bounds = is_sized.then(|| entry.fit(bounds_of([corner, opposite]))).transpose()?;
        let (name, entry) = (name.into(), entry.bookmark());
        Ok(Self { name, world: None, bounds, file: None, origin, entry })
    }

    /// A level that is named after its file.
    pub(crate) fn of_map(
        path: &Path,
        entry: Element,
        origin: Point,
        size: Point,
    ) -> Result<Self, Error> {
        Self::new(&path.file_stem().unwrap_or_default().to_string_lossy(), entry, origin, size)
    }

    pub(crate) fn in_file(self, file: Option<PathBuf>) -> Self {
        Self { file, ..self }
    }

    fn is_called(&self, wanted: &str, same: fn(&str, &str) -> bool) -> bool {
        let in_world = self.world.as_ref().map(|world| format!("{world}/{}", self.name));
        let file = self
            .file
            .iter()
            .flat_map(|it| it.ancestors().skip(1).map(|folder| it.strip_prefix(folder)));
        let mut endings_of_file = file.filter_map(|it| it.ok()?.to_str());
        same(&self.name, wanted)
            || in_world.is_some_and(|it| same(&it, wanted))
            || endings_of_file.any(|it| same(it, wanted))
    }
}

impl Project {
    pub(crate) fn read(loader: Loader, file: File) -> Result<Self, Error> {
        let document = Document::parse(file, EXPECTED)?;
        let root = document.root();
        let (format, levels) = if tiled::is_map(root) {
            (Format::TiledMap, vec![LevelInfo::of_map(document.path(), root, [0.0; 2], [0.0; 2])?])
        } else if tiled::is_world(root) {
            (Format::TiledWorld, tiled::list_maps(root, &*loader.resolver)?)
        } else if ldtk::is_project(root) {
            (Format::Ldtk, ldtk::list_levels(root)?)
        } else {
            let lone_level = "whole LDtk project, but one level: open the .ldtk file";
            let expected = if ldtk::is_level(root) { lone_level } else { EXPECTED };
            return Err(root.error(ErrorKind::WrongKind { expected }));
        };
        Ok(Self { loader, document: Arc::new(document), format, levels: levels.into() })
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
    /// Levels that share a name are told apart as `World/Level`, or by the end of their file's path.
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
        let mut files = Files::new(&*self.loader.resolver, self.document.path());
        let expected = if is_ldtk { ldtk::LEVEL } else { tiled::MAP };
        let external =
            info.file.as_ref().map(|it| files.follow(entry, it, expected)).transpose()?;
        let level = external.as_ref().map_or(entry, Document::root);
        let map = match is_ldtk {
            true => ldtk::read(self.document.root(), level, info)?,
            false => tiled::read(level, info, &mut files)?,
        };
        build::level(map, &self.loader.rules, files.read).map_err(|fault| {
            external
                .as_ref()
                .unwrap_or(&self.document)
                .error_at(fault.written_at, fault.cause.into())
        })
    }

    fn unknown_level(&self, wanted: String) -> Error {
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
