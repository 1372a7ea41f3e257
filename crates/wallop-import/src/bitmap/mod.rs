//! Pictures, and the masks that are made of them.

mod png;

use std::fmt;
use std::path::Path;

use wallop::Mask;

use crate::error::{Error, ErrorKind};
use crate::files::{Disk, File};
use crate::limits::{IMAGE_PIXELS, IMAGE_SIDE};

/// Loads the PNG at `path` as a mask, as [`Bitmap::to_mask`] makes it.
pub fn load_mask(path: impl AsRef<Path>, threshold: u8) -> Result<Mask, Error> {
    let path = path.as_ref();
    Bitmap::load(path)?.to_mask(threshold).map_err(|cause| Error::in_file(path, cause.into()))
}

/// A picture from a PNG file or from a frame of a [`Sheet`](crate::Sheet).
///
/// ```no_run
/// use wallop_import::Bitmap;
///
/// let ghosts = Bitmap::load("ghosts.png")?;
/// let second = ghosts.crop([32, 0, 32, 32])?.to_mask(128)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Bitmap {
    size: [u32; 2],
    pixels: Vec<u8>,
}

/// A rectangle of whole pixels: x, y, width and height.
pub(crate) type Area = [i64; 4];

impl Bitmap {
    /// Loads a PNG of any colour type and depth.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = File::open(&Disk, path.as_ref())?;
        Self::decode(&file.path, &file.bytes)
    }

    /// Like [`load`](Self::load), from the bytes of the file.
    pub fn from_png(bytes: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::decode(Path::new("<memory>"), bytes.as_ref())
    }

    /// The width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Red, green, blue and alpha for each pixel, row by row from the top. Not premultiplied.
    pub fn rgba(&self) -> &[u8] {
        &self.pixels
    }

    /// A copy of the part at `[x, y, width, height]`, which must lie within the image.
    pub fn crop(&self, rect: [u32; 4]) -> Result<Self, wallop::Error> {
        let [x, y, width, height] = rect.map(u64::from);
        if x + width > self.size[0].into() || y + height > self.size[1].into() {
            return Err(wallop::Error::Invalid { argument: "rect", expected: "within the image" });
        }
        let mut pixels = Vec::with_capacity(4 * (width * height) as usize);
        for row in rect[1]..rect[1] + rect[3] {
            pixels.extend(self.row(row)[x as usize..][..width as usize].as_flattened());
        }
        Ok(Self { size: [rect[2], rect[3]], pixels })
    }

    /// The pixels whose alpha is at least `threshold`.
    pub fn to_mask(&self, threshold: u8) -> Result<Mask, wallop::Error> {
        Mask::from_rgba(self.size[0], self.size[1], &self.pixels, threshold)
    }

    pub(crate) fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        png::decode(bytes).map_err(|kind| Error::in_file(path, kind))
    }

    /// How many pixels an image of this size has, if that is within the limits.
    pub(crate) fn count_pixels(size: [u32; 2]) -> Result<usize, ErrorKind> {
        let [width, height] = size.map(u64::from);
        IMAGE_SIDE.check(width.max(height))?;
        IMAGE_PIXELS.check(width * height)?;
        Ok((width * height) as usize)
    }

    pub(crate) fn clear(size: [u32; 2]) -> Result<Self, ErrorKind> {
        Ok(Self { size, pixels: vec![0; 4 * Self::count_pixels(size)?] })
    }

    pub(crate) fn from_rgba(size: [u32; 2], pixels: Vec<u8>) -> Self {
        debug_assert_eq!(pixels.len(), 4 * size[0] as usize * size[1] as usize);
        Self { size, pixels }
    }

    /// From pixels of `N` bytes each. It works in place, from the back.
    pub(crate) fn widened<const N: usize>(
        size: [u32; 2],
        mut pixels: Vec<u8>,
        to_rgba: impl Fn([u8; N]) -> [u8; 4],
    ) -> Self {
        let count = size[0] as usize * size[1] as usize;
        pixels.resize(4 * count, 0);
        for index in (0..count).rev() {
            let pixel = to_rgba(pixels.as_chunks().0[index]);
            pixels.as_chunks_mut().0[index] = pixel;
        }
        Self { size, pixels }
    }

    pub(crate) fn from_gray(size: [u32; 2], pixels: Vec<u8>) -> Self {
        Self::widened(size, pixels, |[gray, alpha]| [gray, gray, gray, alpha])
    }

    pub(crate) fn row(&self, y: u32) -> &[[u8; 4]] {
        let width = self.size[0] as usize;
        &self.pixels.as_chunks().0[y as usize * width..][..width]
    }

    pub(crate) fn row_mut(&mut self, y: u32) -> &mut [[u8; 4]] {
        let width = self.size[0] as usize;
        &mut self.pixels.as_chunks_mut().0[y as usize * width..][..width]
    }

    /// The part of it that shows on a canvas of `size` when its corner is `at`.
    pub(crate) fn shown(&self, at: [i64; 2], size: [u32; 2]) -> Area {
        let [[x, width], [y, height]] = [0, 1].map(|axis| {
            let [low, high] = [0, i64::from(size[axis])]
                .map(|edge| (edge - at[axis]).clamp(0, self.size[axis].into()));
            [low, high - low]
        });
        if width == 0 || height == 0 { [0; 4] } else { [x, y, width, height] }
    }

    /// Lays `other` over it, with its corner `at`.
    pub(crate) fn draw(&mut self, other: &Self, at: [i64; 2], opacity: u8) {
        let [x, y, width, height] = other.shown(at, self.size);
        for row in y..y + height {
            let from = &other.row(row as u32)[x as usize..][..width as usize];
            let to = &mut self.row_mut((row + at[1]) as u32)[(x + at[0]) as usize..];
            to.iter_mut().zip(from).for_each(|(under, &over)| lay_over(under, over, opacity));
        }
    }
}

/// The product of two shares of 255.
pub(crate) fn times(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

fn lay_over(under: &mut [u8; 4], over: [u8; 4], opacity: u8) {
    if over[3] & opacity == u8::MAX {
        *under = over;
        return;
    }
    let cover = times(over[3], opacity);
    if cover == 0 {
        return;
    }
    under[3] = cover + times(under[3], 255 - cover);
    for channel in 0..3 {
        let (old, new) = (i32::from(under[channel]), i32::from(over[channel]));
        under[channel] = (old + (new - old) * i32::from(cover) / i32::from(under[3])) as u8;
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bitmap").field("size", &self.size).finish_non_exhaustive()
    }
}
