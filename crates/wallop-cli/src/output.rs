//! Replacing a file whole or not at all.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// Whether [`replace`] can be expected to work. It leaves no trace.
pub(crate) fn check(path: &Path) -> io::Result<()> {
    match require_plain_file(path) {
        Ok(()) => drop(OpenOptions::new().append(true).open(path)?),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            OpenOptions::new().write(true).create_new(true).open(path)?;
            fs::remove_file(path)?;
        }
        Err(error) => return Err(error),
    }
    draft_beside(&behind_links(path)).map(drop)
}

pub(crate) fn require_plain_file(path: &Path) -> io::Result<()> {
    let is_plain = fs::metadata(path)?.is_file();
    is_plain.then_some(()).ok_or_else(|| io::Error::other("it is not a plain file"))
}

pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = behind_links(path);
    let mut draft = draft_beside(&path)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

fn behind_links(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

/// A rename is atomic only within one file system.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Opened as any file is, or it would be private to its owner.
    let create = |draft: &Path| OpenOptions::new().write(true).create_new(true).open(draft);
    Builder::new().make_in(path.parent().unwrap_or(path), create)
}
