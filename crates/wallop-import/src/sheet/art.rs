//! A sheet's pictures, which stay packed until they are asked for.

use std::fmt;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::aseprite::Packed;
use super::patches;
use crate::bitmap::{Area, Bitmap};
use crate::error::{Error, ErrorKind};
use crate::files::{File, Resolver};
use crate::limits::FRAME_PIXELS;

pub(super) struct Art {
    /// The sheet's own file.
    pub(super) path: PathBuf,
    /// For each frame, from the back to the front.
    pub(super) cels: Vec<Vec<Cel>>,
    pub(super) atlas: Option<Atlas>,
}

/// What one layer shows in one frame.
#[derive(Clone)]
pub(super) struct Cel {
    pub(super) layer: Option<usize>,
    pub(super) at: [i64; 2],
    /// With that of its layer. It is 0 on a hidden one.
    pub(super) opacity: u8,
    pub(super) pixels: Pixels,
}

#[derive(Clone)]
pub(super) enum Pixels {
    Packed(Packed),
    InAtlas([u32; 4]),
}

/// The image file that goes with exported JSON or a clip file.
pub(super) struct Atlas {
    pub(super) path: PathBuf,
    resolver: Arc<dyn Resolver>,
    image: OnceLock<Bitmap>,
}

impl Cel {
    /// It is the same for cels that show the same pixels in the same way, as linked ones do.
    pub(super) fn likeness(&self) -> impl Hash + Eq + use<> {
        let (packed, in_atlas) = match &self.pixels {
            Pixels::Packed(packed) => (Some(packed.place_in_file()), None),
            Pixels::InAtlas(rect) => (None, Some(*rect)),
        };
        (packed, in_atlas, self.at, self.opacity)
    }

    /// How many pixels must be unpacked to see it.
    pub(super) fn cost(&self) -> u64 {
        match &self.pixels {
            Pixels::Packed(packed) => packed.cost(),
            Pixels::InAtlas([.., width, height]) => u64::from(*width) * u64::from(*height),
        }
    }
}

impl Art {
    pub(super) fn picture(&self, frame: usize, size: [u32; 2]) -> Result<Bitmap, Error> {
        let (cels, mut cost) = (self.shown(frame), 0);
        let afforded = cels.clone().try_for_each(|cel| FRAME_PIXELS.spend(&mut cost, cel.cost()));
        let mut canvas =
            afforded.and_then(|()| Bitmap::clear(size)).map_err(|kind| self.error(kind))?;
        for cel in cels {
            canvas.draw(&self.unpack(cel)?, cel.at, cel.opacity);
        }
        Ok(canvas)
    }

    /// What a cel covers of a frame of this size, as [`patches::rectangles`] finds it.
    pub(super) fn areas(
        &self,
        cel: &Cel,
        size: [u32; 2],
        gaps_seen: &mut u64,
    ) -> Result<Vec<Area>, Error> {
        let image = self.unpack(cel)?;
        let areas = patches::rectangles(&image, image.shown(cel.at, size), gaps_seen);
        let placed = |[x, y, width, height]: Area| [x + cel.at[0], y + cel.at[1], width, height];
        Ok(areas.map_err(|kind| self.error(kind))?.into_iter().map(placed).collect())
    }

    /// The cels of a frame that can be seen.
    pub(super) fn shown(&self, frame: usize) -> impl Iterator<Item = &Cel> + Clone {
        self.cels[frame].iter().filter(|cel| cel.opacity > 0)
    }

    fn unpack(&self, cel: &Cel) -> Result<Bitmap, Error> {
        let rect = match &cel.pixels {
            Pixels::Packed(packed) => return packed.unpack().map_err(|kind| self.error(kind)),
            Pixels::InAtlas(rect) => *rect,
        };
        let atlas = self.atlas.as_ref().ok_or_else(|| {
            self.error(ErrorKind::LostInExport {
                lost: "it names no image".into(),
                remedy: "export it with an Output File",
            })
        })?;
        atlas.image(&self.path)?.crop(rect).map_err(|_| {
            self.error(ErrorKind::invalid("frame", &format!("{rect:?}"), "within the image"))
        })
    }

    pub(super) fn error(&self, kind: ErrorKind) -> Error {
        Error::in_file(&self.path, kind)
    }
}

impl Atlas {
    pub(super) fn new(path: PathBuf, resolver: &Arc<dyn Resolver>) -> Self {
        Self { path, resolver: resolver.clone(), image: OnceLock::new() }
    }

    pub(super) fn image(&self, sheet: &Path) -> Result<&Bitmap, Error> {
        if let Some(image) = self.image.get() {
            return Ok(image);
        }
        let beside = beside_sheet(sheet, &self.path);
        let find = |path| File::find(&*self.resolver, path);
        let file = find(&self.path).or_else(|cause| find(&beside).map_err(|_| cause));
        let file = file.map_err(|cause| {
            Error::in_file(sheet, ErrorKind::BrokenReference { path: self.path.clone(), cause })
        })?;
        let image = Bitmap::decode(&file.path, &file.bytes)?;
        Ok(self.image.get_or_init(|| image))
    }
}

/// Where to look for an image that is not where its sheet says. Old versions of Aseprite write the
/// path that it had on the artist's machine.
pub(crate) fn beside_sheet(sheet: &Path, image: &Path) -> PathBuf {
    sheet.with_file_name(image.file_name().unwrap_or_default())
}

impl fmt::Debug for Art {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Art").finish_non_exhaustive()
    }
}
