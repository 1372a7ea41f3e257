use std::fmt;
use std::path::PathBuf;

/// Something that is missing from a map's files, and kept it from being read as in the editor. It
/// prints as one line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Notice {
    /// A tileset was not found, and the loader [allows that](crate::Loader::allow_missing_tilesets).
    MissingTileset(PathBuf),
    /// A Tiled project names a file of object types that was not found.
    MissingObjectTypes(PathBuf),
    /// Any of these Tiled projects might be the map's, so none was taken.
    SeveralProjects(Vec<PathBuf>),
    /// The enum of this name is saved as a number, and no Tiled project names that value.
    UnknownEnum(String),
    /// The class of this name is in no Tiled project, so its members have no defaults. In JSON they
    /// have no types either: [`object`](crate::Properties::object) and
    /// [`file`](crate::Properties::file) then take any number or text.
    UnknownClass(String),
    /// The IntGrid layer of this name has several values, whose names LDtk's export to Tiled drops.
    UnnamedValues(String),
}

impl Notice {
    /// Whether the map's author can and should fix it.
    pub fn is_warning(&self) -> bool {
        !matches!(self, Self::UnknownClass(_) | Self::UnnamedValues(_))
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissingTileset(path) => write!(
                f,
                "the tileset {path:?} is missing, so its tiles have no shapes, classes or properties"
            ),
            Self::MissingObjectTypes(path) => {
                write!(
                    f,
                    "the object types {path:?} are missing, so their defaults are not applied"
                )
            }
            Self::SeveralProjects(paths) => {
                write!(f, "the Tiled project might be any of {paths:?}, so none is applied")
            }
            Self::UnknownEnum(name) => write!(
                f,
                "the enum {name:?} is saved as a number that no Tiled project names, so it marks nothing"
            ),
            Self::UnknownClass(name) => write!(
                f,
                "the class {name:?} is in no Tiled project, so its members have only what the map says"
            ),
            Self::UnnamedValues(layer) => write!(
                f,
                "LDtk's export has dropped the names of the values in {layer:?}: the .ldtk file has them"
            ),
        }
    }
}
