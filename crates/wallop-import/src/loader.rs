use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use crate::error::{Error, ErrorKind};
use crate::files::{Disk, File, Resolver};
use crate::level::Level;
use crate::map::Image;
use crate::project::Project;
use crate::references;
use crate::rules;
use crate::rules::Rules;

/// Loads the map at `path`, with the tilesets and templates that it refers to, by the
/// [default rules](Rules::default). Images are never opened.
///
/// The format is told from the content. Of an LDtk project or a Tiled world it loads the first
/// level, and [`Loader::open`] gives the others.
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
#[derive(Clone)]
#[must_use]
pub struct Loader {
    rules: Rules,
    resolver: Arc<dyn Resolver>,
}

impl Default for Loader {
    fn default() -> Self {
        Self { rules: Rules::default(), resolver: Arc::new(Disk) }
    }
}

impl Loader {
    /// A loader with the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what collides, and how.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Sets where files come from. The default is the [`Disk`].
    pub fn resolver(self, resolver: impl Resolver + 'static) -> Self {
        Self { resolver: Arc::new(resolver), ..self }
    }

    /// Like [`load`], with these settings.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Level, Error> {
        self.open(path)?.load_at(0)
    }

    /// Like [`load_bytes`], with these rules.
    pub fn load_bytes(&self, bytes: impl AsRef<[u8]>) -> Result<Level, Error> {
        let advice = "a map given as bytes must stand alone: load it through a `Resolver` instead";
        let no_files = move |_: &Path| Err(io::Error::new(io::ErrorKind::NotFound, advice));
        let file = File::given(Path::new("<memory>"), bytes.as_ref().into());
        Project::read(self.rules.clone(), Arc::new(no_files), file)?.load_at(0)
    }

    /// Lists the levels of an LDtk project or a Tiled world, so that any of them can be loaded.
    /// A Tiled map opens as a project of one level.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Project, Error> {
        Project::read(
            self.rules.clone(),
            self.resolver.clone(),
            File::open(&*self.resolver, path.as_ref())?,
        )
    }

    /// Reads [`Rules`] from a TOML file, which the manual's page on maps describes.
    pub fn read_rules(&self, path: impl AsRef<Path>) -> Result<Rules, Error> {
        rules::read_file(File::open(&*self.resolver, path.as_ref())?)
    }

    /// Every file that the map, world, project or sheet at `path` refers to, directly or through
    /// other files: levels, tilesets, templates, images, and the value of any property that ends
    /// like a file's name. They are sorted, and need not exist.
    ///
    /// Unlike [`Level::files`] it covers all levels, and what none of them uses. It opens each file,
    /// and searches a broken one as far as it can be parsed. A file that is found under another
    /// letter case is listed in both spellings.
    pub fn references(&self, path: impl AsRef<Path>) -> Vec<PathBuf> {
        references::find(&*self.resolver, path.as_ref())
    }

    /// The bytes of one of a level's [images](Level::images), still to be decoded.
    ///
    /// A map can name any file, so all but PNG, JPEG, GIF, BMP, WebP and Aseprite files are
    /// refused. LDtk takes the last as tilesets.
    pub fn read_image(&self, image: &Image) -> Result<Vec<u8>, Error> {
        let refuse = |kind| Error::in_file(&image.path, kind);
        let file = File::find(&*self.resolver, &image.path);
        let bytes = file.map_err(|cause| refuse(ErrorKind::Unreadable(cause)))?.bytes;
        match bytes[..] {
            [0x89, b'P', b'N', b'G', ..]
            | [0xFF, 0xD8, 0xFF, ..]
            | [b'G', b'I', b'F', b'8', ..]
            | [_, _, _, _, 0xE0, 0xA5, ..]
            | [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..]
            | [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Ok(bytes),
            _ => Err(refuse(ErrorKind::WrongKind {
                expected: "PNG, JPEG, GIF, BMP, WebP or Aseprite image",
            })),
        }
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").field("rules", &self.rules).finish_non_exhaustive()
    }
}
