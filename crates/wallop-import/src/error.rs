use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why a map, sheet or image did not load. It prints as `file:line:column: cause`.
#[non_exhaustive]
pub struct Error {
    /// The map, tileset or template at fault. A map given as bytes is called `<memory>`.
    pub file: PathBuf,
    /// Where in that file, unless the fault lies with the file as a whole.
    pub position: Option<Position>,
    /// In a sheet, the tag or clip at fault.
    pub tag: Option<Box<str>>,
    /// In a sheet, the frame at fault, counted from 1: along Aseprite's timeline, or within its
    /// clip in a clip file.
    pub frame: Option<u32>,
    /// The cause.
    pub kind: ErrorKind,
}

/// A place in a text file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1, in characters.
    pub column: u32,
}

/// The cause of an [`Error`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The map cannot be read.
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    /// A tileset, template, map or level that the file refers to cannot be read.
    #[error("cannot read {path:?}: {cause}")]
    BrokenReference {
        /// Where it was looked for.
        path: PathBuf,
        /// What went wrong.
        cause: io::Error,
    },
    /// Tilesets and templates refer to each other in a circle.
    #[error("this reference leads back to itself")]
    Circular,
    /// The text is cut short or is not well formed.
    #[error("{0}")]
    Syntax(String),
    /// The file is something else, such as a tileset where a map should be.
    #[error("this is not a {expected}")]
    WrongKind {
        /// What it should have been.
        expected: &'static str,
    },
    /// The file may be sound, but it uses something that is not read.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// The file is from a version of LDtk whose format is not read.
    #[error("this version of LDtk is too old: open the project in a newer one, and save it again")]
    TooOld,
    /// A world file has only patterns, and no map in its folder matches them.
    #[error("no file in the world's folder fits its patterns")]
    NoFileFits,
    /// A required attribute or element is absent.
    #[error("`{name}` is missing")]
    Missing {
        /// Its name in the file format.
        name: &'static str,
    },
    /// A value is invalid.
    #[error("`{name}` {}must be {expected}", is_but(value.as_deref()))]
    Invalid {
        /// Its name in the file format.
        name: &'static str,
        /// The value, or the beginning of a long one. Only the file that the game named is quoted.
        value: Option<String>,
        /// What is allowed.
        expected: &'static str,
    },
    /// A layer's cells cannot be unpacked, or are more or fewer than it declares.
    #[error("bad tile data: {0}")]
    TileData(String),
    /// A cell or object shows a tile from no tileset.
    #[error("tile {0} is in no tileset")]
    UnknownTile(u32),
    /// The project or world file has no such level.
    #[error("there is no level {wanted}{}", choose_from(levels))]
    UnknownLevel {
        /// The name or index that was asked for.
        wanted: String,
        /// The names of those that it has.
        levels: Vec<String>,
    },
    /// A rules file has a key that means nothing, most likely a misspelled one.
    #[error("the key {key:?} is not one of {}", known.join(", "))]
    UnknownKey {
        /// The key as it is written.
        key: String,
        /// The keys that may stand there.
        known: Vec<&'static str>,
    },
    /// A tag runs backward, or past the end of its sheet.
    #[error("a tag must run forward within the sheet's {count} frames")]
    NoSuchFrames {
        /// How many frames there are.
        count: usize,
    },
    /// Clips were asked of a sprite in which no boxes were found.
    #[error("{}", no_boxes(slices, layers))]
    NoBoxes {
        /// The names of the slices that it has.
        slices: Vec<String>,
        /// The names of the layers that it has.
        layers: Vec<String>,
    },
    /// An option of Aseprite's export left out something that the clips need.
    #[error("{lost}: {remedy}, or load the .aseprite file itself")]
    LostInExport {
        /// What is not in the file.
        lost: String,
        /// The option, and how to set it.
        remedy: &'static str,
    },
    /// The file is past one of the importer's limits.
    #[error("there are more than {limit} {what}")]
    TooLarge {
        /// What there is too much of.
        what: &'static str,
        /// The most that is allowed.
        limit: u64,
    },
    /// The geometry is invalid for a world, usually because it is too far from the origin.
    #[error("this does not fit in a world: {0}")]
    Geometry(wallop::Error),
}

fn is_but(value: Option<&str>) -> String {
    value.map(|value| format!("is {value:?}, but ")).unwrap_or_default()
}

fn choose_from(levels: &[String]) -> String {
    if levels.is_empty() {
        ": the file lists none".into()
    } else {
        format!(": choose from {levels:?}")
    }
}

impl From<wallop::Error> for ErrorKind {
    fn from(cause: wallop::Error) -> Self {
        Self::Geometry(cause)
    }
}

impl ErrorKind {
    pub(crate) fn cut_short() -> Self {
        Self::Syntax("the file is cut short".into())
    }

    pub(crate) fn invalid(name: &'static str, value: &str, expected: &'static str) -> Self {
        let value = (!value.is_empty()).then(|| value.chars().take(40).collect());
        Self::Invalid { name, value, expected }
    }
}

impl Error {
    /// The file that was needed and not found, if that is the cause. A game that cannot wait for
    /// files, as in a browser, fetches this one, adds it to its [`MemoryFiles`](crate::MemoryFiles)
    /// and loads again.
    pub fn missing_file(&self) -> Option<&Path> {
        let (path, cause) = match &self.kind {
            ErrorKind::Unreadable(cause) => (&self.file, cause),
            ErrorKind::BrokenReference { path, cause } => (path, cause),
            _ => return None,
        };
        (cause.kind() == io::ErrorKind::NotFound).then_some(path)
    }

    pub(crate) fn in_file(file: &Path, kind: ErrorKind) -> Self {
        Self { file: file.to_owned(), position: None, tag: None, frame: None, kind }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The path may come from a map, and is bound for a terminal.
        for letter in self.file.to_string_lossy().chars() {
            match letter.is_control() {
                true => write!(f, "{}", letter.escape_default())?,
                false => write!(f, "{letter}")?,
            }
        }
        if let Some(Position { line, column }) = self.position {
            write!(f, ":{line}:{column}")?;
        }
        match (&self.tag, self.frame) {
            (Some(tag), Some(frame)) => write!(f, ": tag {tag:?}, frame {frame}")?,
            (Some(tag), None) => write!(f, ": tag {tag:?}")?,
            (None, Some(frame)) => write!(f, ": frame {frame}")?,
            (None, None) => {}
        }
        write!(f, ": {}", self.kind)
    }
}

/// As [`Display`](fmt::Display), since this is what `main` and `unwrap` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

pub(crate) fn no_boxes(slices: &[String], layers: &[String]) -> String {
    const MOST_LISTED: usize = 24;
    let listed = |noun: &str, names: &[String]| match names.split_at(names.len().min(MOST_LISTED)) {
        ([], _) => format!("no {noun}"),
        (all, []) => format!("the {noun} {all:?}"),
        (some, rest) => format!("the {noun} {some:?} and {} more", rest.len()),
    };
    let (slices, layers) = (listed("slices", slices), listed("layers", layers));
    format!("no frame has a box. There are {slices} and {layers}. {NAMES_THAT_COUNT}")
}

pub(crate) const NAMES_THAT_COUNT: &str = "A name counts if it has the word hit, attack, hurt, push \
    or block, alone or with box, or is body, collision, guard or shield with box";
