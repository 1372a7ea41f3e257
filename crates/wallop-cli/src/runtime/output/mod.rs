//! The one way by which the program writes a file.
//!
//! It never replaces an input, nor a file of another kind than it writes. Any other file is replaced
//! whole or not at all.

mod inputs;
mod kind;

use std::ffi::OsString;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

pub(crate) use inputs::{Inputs, is_same_file};
pub(crate) use kind::{FileKind, RULES_HEADER};

use super::failure::Failure;

/// A file that may be written.
#[derive(Debug)]
pub(crate) struct Output {
    path: PathBuf,
    kind: FileKind,
    inputs: Inputs,
}

impl Output {
    /// Fails now, and not after the run, if `path` may not or cannot be written. It leaves no trace.
    pub(crate) fn new(path: &Path, kind: FileKind, inputs: &Inputs) -> Result<Self, Failure> {
        let output = Self { path: path.into(), kind, inputs: inputs.clone() };
        let checked = output.guard().and_then(|()| try_writing(path));
        checked.map_err(|cause| output.failure(cause))?;
        Ok(output)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The files may have changed during the run, so the guard is asked again. If it now refuses,
    /// the run is not lost either: it goes to a new file.
    pub(crate) fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        let written = match self.guard() {
            Ok(()) => replace(&self.path, bytes),
            Err(refusal) => Err(match write_beside(&self.path, bytes) {
                Ok(spare) => io::Error::other(format!("{refusal}. Saved as {}", spare.display())),
                Err(_) => refusal,
            }),
        };
        written.map_err(|cause| self.failure(cause))
    }

    pub(crate) fn failure(&self, cause: io::Error) -> Failure {
        let path = self.path.clone();
        match self.kind {
            FileKind::Gif => Failure::Recording { path, cause },
            FileKind::Png | FileKind::Svg | FileKind::Replay | FileKind::Rules => {
                Failure::Writing { path, cause }
            }
        }
    }

    /// Fails if writing would lose something of the user's.
    fn guard(&self) -> io::Result<()> {
        self.inputs.require_other(&self.path)?;
        match require_plain_file(&self.path) {
            Ok(()) => self.kind.require(File::open(&self.path)?),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            Err(_) if self.path.is_symlink() => Err(io::Error::other("it is a broken link")),
            Err(_) => Ok(()),
        }
    }
}

pub(super) fn require_plain_file(path: &Path) -> io::Result<()> {
    let is_plain = fs::metadata(path)?.is_file();
    is_plain.then_some(()).ok_or_else(|| io::Error::other("it is not a plain file"))
}

/// Whether [`replace`] can be expected to work.
fn try_writing(path: &Path) -> io::Result<()> {
    if path.exists() {
        OpenOptions::new().append(true).open(path)?;
    } else {
        File::create_new(path)?;
        fs::remove_file(path)?;
    }
    draft_beside(&behind_links(path), &Builder::new(), &[]).map(drop)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = behind_links(path);
    let draft = draft_beside(&path, &Builder::new(), bytes)?;
    if let Ok(older) = fs::metadata(&path) {
        // Not every file system has them.
        _ = draft.as_file().set_permissions(older.permissions());
    }
    draft.persist(path)?;
    Ok(())
}

/// Writes a new file with a name like that of `path`, and gives its path.
fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let (mut prefix, mut suffix) =
        (path.file_stem().unwrap_or_default().to_owned(), OsString::new());
    prefix.push("-");
    suffix.extend(path.extension().into_iter().flat_map(|it| [".".as_ref(), it]));
    Ok(draft_beside(path, Builder::new().prefix(&prefix).suffix(&suffix), bytes)?.keep()?.1)
}

fn behind_links(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

/// A file under a name that no other has, which is removed if it is dropped. It lies beside `path`
/// because a rename is atomic only within one file system.
fn draft_beside(path: &Path, name: &Builder, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // Opened as any file is, or it would be private to its owner.
    let mut draft = name.make_in(path.parent().unwrap_or(path), |it| File::create_new(it))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_turns_up_during_the_run_is_kept_and_so_is_the_run() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.gif");
        let output = Output::new(&path, FileKind::Gif, &Inputs::default()).unwrap();
        fs::write(&path, "notes").unwrap();
        let message = output.write(b"GIF89a").unwrap_err().to_string();
        let (refusal, spare) = message.split_once(". Saved as ").unwrap();
        assert!(refusal.contains("is not a GIF") && spare.ends_with(".gif"), "{message}");
        assert_eq!(fs::read(path).unwrap(), b"notes");
        assert_eq!(fs::read(spare).unwrap(), b"GIF89a");
    }
}
