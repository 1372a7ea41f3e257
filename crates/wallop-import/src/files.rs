//! The one way by which bytes reach a reader.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use crate::limits::FILE_BYTES;
use crate::{Error, ErrorKind, Position};

/// Where a map and the files that it refers to come from.
pub(crate) trait Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
}

pub(crate) struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // A pipe or a device might never end.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a file"));
        }
        let too_large = |cause| io::Error::new(io::ErrorKind::FileTooLarge, cause);
        FILE_BYTES.check(metadata.len()).map_err(too_large)?;
        fs::read(path)
    }
}

/// For a map that must stand alone.
pub(crate) struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        let advice = "a map given as bytes must embed its tilesets and detach its templates";
        Err(io::Error::new(io::ErrorKind::NotFound, advice))
    }
}

/// The contents of a file, with the path that its references and errors go by.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) path: &'a Path,
    pub(crate) bytes: &'a [u8],
}

impl<'a> Source<'a> {
    pub(crate) fn new(path: &'a Path, bytes: &'a [u8]) -> Self {
        Self { path, bytes: bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes) }
    }

    pub(crate) fn text(self) -> Result<&'a str, Error> {
        str::from_utf8(self.bytes).map_err(|error| {
            let cause = "this is not UTF-8 text: save the file as UTF-8";
            self.error_at(error.valid_up_to(), ErrorKind::Syntax(cause.into()))
        })
    }

    /// Where a path written in this file leads. As in the editor, `..` goes by name, not by link.
    pub(crate) fn resolve(self, reference: &str) -> PathBuf {
        let mut path = self.path.parent().unwrap_or(Path::new("")).to_owned();
        for step in Path::new(&reference.replace('\\', "/")).components() {
            match step {
                Component::CurDir => {}
                Component::ParentDir if path.file_name().is_some() => _ = path.pop(),
                _ => path.push(step),
            }
        }
        path
    }

    pub(crate) fn error_at(self, offset: usize, kind: ErrorKind) -> Error {
        let before = &self.bytes[..offset];
        let line = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        let position = Position {
            line: 1 + before.iter().filter(|&&byte| byte == b'\n').count() as u32,
            column: 1 + String::from_utf8_lossy(line).chars().count() as u32,
        };
        Error { position: Some(position), ..Error::in_file(self.path, kind) }
    }
}
