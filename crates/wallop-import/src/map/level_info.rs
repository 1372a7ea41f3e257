//! A level as a project lists it.

use std::path::{Path, PathBuf};
use wallop::Bounds;

use super::properties::Properties;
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
    /// The identifier by which LDtk knows it throughout its project, or an empty string.
    pub iid: String,
    /// The number by which LDtk knows it.
    pub uid: Option<i64>,
    /// Which storey of an LDtk world it is on: greater is higher. Storeys overlap each other.
    pub depth: i32,
    /// The levels that LDtk says it touches.
    pub neighbours: Vec<Neighbour>,
    /// An LDtk level's fields, as far as the project's own file has them. A reference to an entity
    /// is read with [`Properties::entity`].
    pub properties: Properties,
    pub(crate) origin: Point,
    /// Where the project lists it.
    pub(crate) entry: Bookmark,
}

/// A level that touches another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Neighbour {
    /// Its index among the project's [levels](crate::Project::levels).
    pub level: usize,
    /// On which side of the other level it is.
    pub side: Side,
}

/// Where a [`Neighbour`] lies. North is up the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the points of the compass speak for themselves")]
pub enum Side {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
    /// At a greater depth, which is a higher storey.
    Above,
    /// At a lesser depth.
    Below,
    /// In the same place, at the same depth.
    Overlapping,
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
        let (world, file, iid, uid, depth, neighbours, properties) = Default::default();
        Ok(Self {
            name,
            world,
            bounds,
            file,
            iid,
            uid,
            depth,
            neighbours,
            properties,
            origin,
            entry,
        })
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
            || (!self.iid.is_empty() && same(&self.iid, wanted))
            || in_world.is_some_and(|it| same(&it, wanted))
            || endings_of_file.any(|it| same(it, wanted))
    }
}
