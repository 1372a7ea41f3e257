//! A level as a project lists it.

use std::path::{Path, PathBuf};
use wallop::Bounds;

use crate::document::{Bookmark, Element};
use crate::error::Error;
use crate::geometry::{Point, bounds_of, to_units};

/// What a [`Project`](crate::Project) says about a level that has not been loaded.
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
    pub(crate) entry: Bookmark,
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

    pub(crate) fn is_called(&self, wanted: &str, same: fn(&str, &str) -> bool) -> bool {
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
