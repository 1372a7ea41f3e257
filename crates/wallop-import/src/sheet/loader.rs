use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use wallop::Vec2;

use super::frame::BoxKind;
use super::{Sheet, aseprite, clip_file, export};
use crate::error::{Error, ErrorKind};
use crate::files::{Disk, File, MemoryFiles, Resolver, Source};
use crate::limits::{CLIP_FILE_BYTES, EXPORT_BYTES, SPRITE_BYTES};

/// Loads an Aseprite file, its exported JSON or a clip file, whichever is at `path`.
///
/// ```no_run
/// let clips = wallop_import::load_sheet("hero.aseprite")?.to_clips()?;
/// # Ok::<(), wallop_import::Error>(())
/// ```
pub fn load_sheet(path: impl AsRef<Path>) -> Result<Sheet, Error> {
    SheetLoader::new().load(path)
}

/// Like [`load_sheet`], from the file's text or bytes. It opens no other file.
///
/// ```
/// let sheet = wallop_import::load_sheet_bytes(
///     "version = 1
///      [clips.punch]
///      fps = 12
///      hurt.body = [-8, -40, 16, 40]
///      frames = [{}, { attack.fist = [8, -30, 20, 10] }, {}]",
/// )?;
/// assert_eq!(sheet.to_clips()?.get("punch")?.frames()[1].attack.parts()[0].name(), "fist");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn load_sheet_bytes(bytes: impl AsRef<[u8]>) -> Result<Sheet, Error> {
    SheetLoader::new().resolver(MemoryFiles::new()).load_bytes(bytes)
}

/// Whether a file's contents look like a sheet's and not like a map's. It may still be broken.
pub fn is_sheet(bytes: impl AsRef<[u8]>) -> bool {
    let bytes = bytes.as_ref();
    match Format::of(bytes) {
        Some(Format::Aseprite) => true,
        Some(Format::Export) => export::is_export(without_mark(bytes)),
        Some(Format::ClipFile) => clip_file::has_clips(without_mark(bytes)),
        None => false,
    }
}

fn without_mark(bytes: &[u8]) -> &[u8] {
    Source::new(Path::new(""), bytes).bytes
}

#[derive(Clone, Copy)]
enum Format {
    Aseprite,
    Export,
    ClipFile,
}

impl Format {
    fn of(bytes: &[u8]) -> Option<Self> {
        match without_mark(bytes).trim_ascii_start().first() {
            _ if aseprite::has_magic_number(bytes) => Some(Self::Aseprite),
            Some(b'{') => Some(Self::Export),
            // XML and PNG.
            Some(b'<' | 0x89) => None,
            _ => Some(Self::ClipFile),
        }
    }

    /// Refuses a file that is of no format, or too large for its own.
    fn checked(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let refusal = |kind| Error::in_file(path, kind);
        let format = Self::of(bytes).ok_or_else(|| refusal(wrong_kind()))?;
        let limit = match format {
            Self::Aseprite => SPRITE_BYTES,
            Self::Export => EXPORT_BYTES,
            Self::ClipFile => CLIP_FILE_BYTES,
        };
        limit.check(bytes.len() as u64).map(|()| format).map_err(refusal)
    }
}

pub(super) const EXPECTED: &str = "sheet: an Aseprite file, its exported JSON or a clip file";

pub(super) fn wrong_kind() -> ErrorKind {
    ErrorKind::WrongKind { expected: EXPECTED }
}

/// Loads sprites with your own settings. Only the resolver applies to a clip file.
///
/// ```no_run
/// use wallop_import::{BoxKind, SheetLoader};
///
/// let loader = SheetLoader::new().boxes("Slice 1", BoxKind::Attack).boxes("block", None);
/// let sheet = loader.pivot([20.0, 28.0]).load("hero.aseprite")?;
/// # Ok::<(), wallop_import::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct SheetLoader {
    pub(super) resolver: Arc<dyn Resolver>,
    pub(super) given: BTreeMap<String, Option<BoxKind>>,
    pub(super) pivot: Option<Vec2>,
    pub(super) holds_attack_keys: bool,
}

impl SheetLoader {
    /// A loader with the default settings.
    pub fn new() -> Self {
        let resolver = Arc::new(Disk);
        Self { resolver, given: BTreeMap::new(), pivot: None, holds_attack_keys: false }
    }

    /// Sets where files come from.
    pub fn resolver(self, resolver: impl Resolver + 'static) -> Self {
        Self { resolver: Arc::new(resolver), ..self }
    }

    /// Says which kind of boxes the slices, layers and groups of just this name hold, if any.
    pub fn boxes(mut self, name: &str, kind: impl Into<Option<BoxKind>>) -> Self {
        self.given.insert(name.into(), kind.into());
        self
    }

    /// Sets where in each frame the fighter's position is, from the top-left corner.
    pub fn pivot(self, pivot: impl Into<Vec2>) -> Self {
        Self { pivot: Some(pivot.into()), ..self }
    }

    /// Whether the key of an attack slice lasts until its next, as those of other slices do. By
    /// default it is for its own frame only.
    pub fn hold_attack_keys(self, holds_attack_keys: bool) -> Self {
        Self { holds_attack_keys, ..self }
    }

    /// Like [`load_sheet`], with these settings.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Sheet, Error> {
        let file = File::open(&*self.resolver, path.as_ref())?;
        self.read(Format::checked(&file.path, &file.bytes)?, file)
    }

    /// Like [`load`](Self::load), from the file's text or bytes.
    pub fn load_bytes(&self, bytes: impl AsRef<[u8]>) -> Result<Sheet, Error> {
        let (path, bytes) = (Path::new("<memory>"), bytes.as_ref());
        self.read(Format::checked(path, bytes)?, File::given(path, bytes.into()))
    }

    fn read(&self, format: Format, file: File) -> Result<Sheet, Error> {
        match format {
            Format::Aseprite => aseprite::read(file)?.into_sheet(self),
            Format::Export => export::read(file, &self.resolver)?.into_sheet(self),
            Format::ClipFile => clip_file::read(file, &self.resolver),
        }
    }
}

impl Default for SheetLoader {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for SheetLoader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SheetLoader")
            .field("boxes", &self.given)
            .field("pivot", &self.pivot)
            .field("hold_attack_keys", &self.holds_attack_keys)
            .finish_non_exhaustive()
    }
}
