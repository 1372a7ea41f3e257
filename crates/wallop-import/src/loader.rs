use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use crate::error::{Error, ErrorKind};
use crate::files::{Disk, File, Resolver};
use crate::level::Level;
use crate::map::Image;
use crate::project::{Project, Settings};
use crate::references;
use crate::rules;
use crate::rules::Rules;
use crate::tiled::MissingTilesets;

/// Loads the map at `path`, with the tilesets and templates that it refers to and its Tiled
/// project, by the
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
pub struct Loader(Settings);

impl Default for Loader {
    fn default() -> Self {
        Self(Settings {
            rules: Rules::default(),
            resolver: Arc::new(Disk),
            tiled_project: None,
            missing_tilesets: MissingTilesets::Refused,
        })
    }
}

impl Loader {
    /// A loader with the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what collides, and how.
    pub fn rules(self, rules: Rules) -> Self {
        Self(Settings { rules, ..self.0 })
    }

    /// Sets where files come from. The default is the [`Disk`].
    pub fn resolver(self, resolver: impl Resolver + 'static) -> Self {
        Self(Settings { resolver: Arc::new(resolver), ..self.0 })
    }

    /// Sets the `.tiled-project` file that defines the maps' classes and enums. By default it is
    /// the one in the map's folder or the nearest above. Finding that needs a resolver that can
    /// [`list`](Resolver::list) a folder.
    pub fn tiled_project(self, path: impl Into<PathBuf>) -> Self {
        Self(Settings { tiled_project: Some(path.into()), ..self.0 })
    }

    /// Sets whether a Tiled map loads even if one of its tilesets is missing. Those tiles then fill
    /// their cells and have no class or properties, and the level has a [notice](Level::notices).
    pub fn allow_missing_tilesets(self, are_allowed: bool) -> Self {
        let missing_tilesets =
            if are_allowed { MissingTilesets::Allowed } else { MissingTilesets::Refused };
        Self(Settings { missing_tilesets, ..self.0 })
    }

    /// Like [`load`], with these settings.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Level, Error> {
        self.open(path)?.load_at(0)
    }

    /// Like [`load_bytes`], with these settings. It opens no file but a project that is [named](Self::tiled_project).
    pub fn load_bytes(&self, bytes: impl AsRef<[u8]>) -> Result<Level, Error> {
        let advice = "a map given as bytes must stand alone: load it through a `Resolver` instead";
        let Settings { resolver, tiled_project, .. } = self.0.clone();
        let only_project = move |path: &Path| match tiled_project.as_deref() == Some(path) {
            true => resolver.read(path),
            false => Err(io::Error::new(io::ErrorKind::NotFound, advice)),
        };
        let file = File::given(Path::new("<memory>"), bytes.as_ref().into());
        Project::read(self.clone().resolver(only_project).0, file)?.load_at(0)
    }

    /// Lists the levels of an LDtk project or a Tiled world, so that any of them can be loaded.
    /// A Tiled map opens as a project of one level.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Project, Error> {
        Project::read(self.0.clone(), File::open(&*self.0.resolver, path.as_ref())?)
    }

    /// Reads [`Rules`] from a TOML file, which the manual's page on maps describes.
    pub fn read_rules(&self, path: impl AsRef<Path>) -> Result<Rules, Error> {
        rules::read_file(File::open(&*self.0.resolver, path.as_ref())?)
    }

    /// Every file that the map, world, project or sheet at `path` refers to, directly or through
    /// other files: levels, tilesets, templates, images, the Tiled project, and the value of any property that ends
    /// like a file's name. They are sorted, and need not exist.
    ///
    /// Unlike [`Level::files`] it covers all levels, and what none of them uses. It opens each file,
    /// and searches a broken one as far as it can be parsed. A file that is found under another
    /// letter case is listed in both spellings.
    pub fn references(&self, path: impl AsRef<Path>) -> Vec<PathBuf> {
        references::find(&self.0, path.as_ref())
    }

    /// The bytes of one of a level's [images](Level::images), still to be decoded.
    ///
    /// A map can name any file, so all but PNG, JPEG, GIF, BMP, WebP and Aseprite files are
    /// refused. LDtk takes the last as tilesets.
    pub fn read_image(&self, image: &Image) -> Result<Vec<u8>, Error> {
        let refuse = |kind| Error::in_file(&image.path, kind);
        let file = File::find(&*self.0.resolver, &image.path);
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
        f.debug_struct("Loader").field("rules", &self.0.rules).finish_non_exhaustive()
    }
}
