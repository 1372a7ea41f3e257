use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use super::joined;
use crate::limits::FILE_BYTES;

/// Where a [`Loader`](crate::Loader) gets its files: the disk, memory, an archive.
///
/// It is asked for the path that the game gave, and then for each reference, joined to the folder
/// of the file that makes it. A closure from a `&Path` to `io::Result<Vec<u8>>` is a resolver.
pub trait Resolver: Send + Sync {
    /// All of the file at `path`.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The names of the files and folders in `folder`, which is empty for the current one.
    ///
    /// Only three things need it: finding a Tiled project, the patterns of a world file, and finding a file that a map
    /// spells in another letter case.
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let cause = format!("the resolver cannot list {folder:?}");
        Err(io::Error::new(io::ErrorKind::Unsupported, cause))
    }
}

impl<F: Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync> Resolver for F {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self(path)
    }
}

/// The file system, which is the default [`Resolver`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Resolver for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // A pipe or a device might never end.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a file"));
        }
        let too_large = |cause| io::Error::new(io::ErrorKind::FileTooLarge, cause);
        FILE_BYTES.check(metadata.len()).map_err(too_large)?;
        // Nor might one of the system's files that claim to be empty.
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        fs::File::open(path)?.take(metadata.len()).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        fs::read_dir(Path::new(".").join(folder))?.map(|entry| Ok(entry?.file_name())).collect()
    }
}

/// Files that are built into the game or have been fetched.
///
/// ```
/// use wallop_import::{Loader, MemoryFiles};
///
/// let map = r#"<map width="1" height="1" tilewidth="16" tileheight="16">
///                <tileset firstgid="1" source="../art/rock.tsj"/>
///              </map>"#;
/// let files = MemoryFiles::new()
///     .with("maps/cave.tmx", map)
///     .with("art/rock.tsj", r#"{"tilewidth": 16, "tileheight": 16}"#);
/// let level = Loader::new().resolver(files).load("maps/cave.tmx")?;
/// assert_eq!(level.files().len(), 2);
/// # Ok::<(), wallop_import::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Arc<[u8]>>);

impl MemoryFiles {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or replaces it.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Self {
        self.0.insert(plain(path.as_ref()), bytes.as_ref().into());
        self
    }
}

impl Resolver for MemoryFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let absent = || io::Error::new(io::ErrorKind::NotFound, "it is not among the given files");
        self.0.get(&plain(path)).map(|bytes| bytes.to_vec()).ok_or_else(absent)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let folder = plain(folder);
        let names = self.0.keys().filter_map(|path| path.strip_prefix(&folder).ok()?.iter().next());
        Ok(names.collect::<BTreeSet<_>>().into_iter().map(Into::into).collect())
    }
}

impl fmt::Debug for MemoryFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

fn plain(path: &Path) -> PathBuf {
    joined(Path::new(""), &path.to_string_lossy())
}
