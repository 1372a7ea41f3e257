use std::path::Path;

use crate::files::{Disk, Files, NoFiles, Source};
use crate::{Error, ErrorKind, Level, Rules, build, tiled};

/// Loads the map at `path`, with the tilesets and templates that it refers to, by the
/// [default rules](Rules::default). Images are never opened.
pub fn load(path: impl AsRef<Path>) -> Result<Level, Error> {
    Loader::new().load(path)
}

/// Loads a map that refers to no other file from its text or bytes, by the
/// [default rules](Rules::default).
///
/// ```
/// let level = wallop_import::load_bytes(
///     r#"<map orientation="orthogonal" width="20" height="12" tilewidth="16" tileheight="16">
///          <objectgroup name="collision"><object y="160" width="320" height="32"/></objectgroup>
///        </map>"#,
/// )?;
/// assert_eq!(level.to_world().bodies().count(), 1);
/// # Ok::<(), wallop_import::Error>(())
/// ```
pub fn load_bytes(bytes: impl AsRef<[u8]>) -> Result<Level, Error> {
    Loader::new().load_bytes(bytes)
}

/// Loads maps with settings of the game's own. See [`Rules`] for an example.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    rules: Rules,
}

impl Loader {
    /// A loader with the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what collides, and how.
    pub fn rules(mut self, rules: Rules) -> Self {
        self.rules = rules;
        self
    }

    /// Like [`load`], with these settings.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Level, Error> {
        let path = path.as_ref();
        let unreadable = |cause| Error::in_file(path, ErrorKind::Unreadable(cause));
        self.read(Source::new(path, &Disk.read(path).map_err(unreadable)?), &Disk)
    }

    /// Like [`load_bytes`], with these settings.
    pub fn load_bytes(&self, bytes: impl AsRef<[u8]>) -> Result<Level, Error> {
        self.read(Source::new(Path::new("<memory>"), bytes.as_ref()), &NoFiles)
    }

    fn read(&self, source: Source, files: &dyn Files) -> Result<Level, Error> {
        let map = tiled::read(source, files)?;
        build::level(map, &self.rules)
            .map_err(|fault| source.error_at(fault.written_at, ErrorKind::Geometry(fault.cause)))
    }
}
