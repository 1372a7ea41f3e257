//! Noticing that a file has been saved.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;
use std::{fs, io};

use wallop_import::{Disk, Resolver};

/// The disk, remembering how each file was just before it was asked for, whether or not it was
/// there. So a save during a load is not missed, nor is a missing tileset that turns up.
#[derive(Clone, Debug, Default)]
pub(super) struct Watch(Arc<Mutex<BTreeMap<PathBuf, Option<Version>>>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Version {
    saved: Option<SystemTime>,
    length: u64,
}

impl Version {
    fn of(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().map(|it| Self { saved: it.modified().ok(), length: it.len() })
    }
}

impl Watch {
    pub(super) fn has_changed(&self) -> bool {
        self.seen().iter().any(|(path, version)| Version::of(path) != *version)
    }

    fn seen(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Option<Version>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Resolver for Watch {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.seen().entry(path.into()).or_insert_with(|| Version::of(path));
        Disk.read(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        Disk.list(folder)
    }
}
