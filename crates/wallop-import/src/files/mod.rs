//! The one way by which bytes reach a reader.

mod resolver;

use std::ffi::OsStr;
use std::io;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

pub use resolver::{Disk, MemoryFiles, Resolver};

use crate::error::{Error, ErrorKind, Position};
use crate::limits::FILE_BYTES;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A file that has been read.
pub(crate) struct File {
    pub(crate) path: PathBuf,
    pub(crate) bytes: Vec<u8>,
    /// Whether it was another file that named it, and not the game.
    pub(crate) is_referenced: bool,
}

impl File {
    /// The file that the game names.
    pub(crate) fn open(resolver: &dyn Resolver, path: &Path) -> Result<Self, Error> {
        let unreadable = |cause| Error::in_file(path, ErrorKind::Unreadable(cause));
        Ok(Self::given(path, resolver.read(path).map_err(unreadable)?))
    }

    pub(crate) fn given(path: &Path, bytes: Vec<u8>) -> Self {
        Self { path: path.into(), bytes, is_referenced: false }
    }

    /// The file that a reference means. Maps come from systems on which neither letter case nor
    /// the way that an accent is encoded tells two names apart.
    pub(crate) fn find(resolver: &dyn Resolver, path: &Path) -> io::Result<Self> {
        let (path, bytes) = match resolver.read(path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                let path = respelled(resolver, path).ok_or(cause)??;
                let bytes = resolver.read(&path)?;
                (path, bytes)
            }
            bytes => (path.into(), bytes?),
        };
        Ok(Self { path, bytes, is_referenced: true })
    }

    pub(crate) fn into_text(self) -> Result<String, Error> {
        let Self { path, mut bytes, .. } = self;
        FILE_BYTES.check(bytes.len() as u64).map_err(|kind| Error::in_file(&path, kind))?;
        if bytes.starts_with(BYTE_ORDER_MARK) {
            bytes.drain(..BYTE_ORDER_MARK.len());
        }
        String::from_utf8(bytes).map_err(|error| {
            Source::new(&path, error.as_bytes()).not_text(error.utf8_error().valid_up_to())
        })
    }
}

/// The one path that differs from `path` only in spelling, if there is any.
fn respelled(resolver: &dyn Resolver, path: &Path) -> Option<io::Result<PathBuf>> {
    let folded = |name: &OsStr| name.to_string_lossy().to_lowercase().nfc().collect::<String>();
    let mut found = PathBuf::new();
    for step in path.components() {
        let Component::Normal(name) = step else {
            found.push(step);
            continue;
        };
        let (mut names, wanted) = (resolver.list(&found).ok()?, folded(name));
        names.retain(|it| folded(it) == wanted);
        match &names[..] {
            [] => return None,
            [only] => found.push(only),
            several if several.iter().any(|it| it == name) => found.push(name),
            _ => return Some(Err(io::Error::other("several files differ from it only in case"))),
        }
    }
    (found != path).then_some(Ok(found))
}

/// The contents of a file, with the path that its references and errors go by.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) path: &'a Path,
    pub(crate) bytes: &'a [u8],
}

impl<'a> Source<'a> {
    pub(crate) fn new(path: &'a Path, bytes: &'a [u8]) -> Self {
        Self { path, bytes: bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes) }
    }

    fn not_text(self, offset: usize) -> Error {
        let cause = "this is not UTF-8 text: save the file as UTF-8";
        self.error_at(offset, ErrorKind::Syntax(cause.into()))
    }

    /// Where a path written in this file leads.
    pub(crate) fn resolve(self, reference: &str) -> PathBuf {
        joined(self.path.parent().unwrap_or(Path::new("")), reference)
    }

    /// An offset past the end has no position.
    pub(crate) fn error_at(self, offset: usize, kind: ErrorKind) -> Error {
        let position = self.bytes.get(..offset).map(|before| {
            let line = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
            let begins_a_character = |byte: &&u8| !(0x80..0xC0).contains(*byte);
            Position {
                line: 1 + before.iter().filter(|&&byte| byte == b'\n').count() as u32,
                column: 1 + line.iter().filter(begins_a_character).count() as u32,
            }
        });
        Error { position, ..Error::in_file(self.path, kind) }
    }
}

/// As in the editors, `..` goes by name, not by link, and a backslash parts folders.
pub(crate) fn joined(folder: &Path, reference: &str) -> PathBuf {
    let mut path = folder.to_owned();
    for step in Path::new(&reference.replace('\\', "/")).components() {
        match step {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => _ = path.pop(),
            _ => path.push(step),
        }
    }
    path
}
