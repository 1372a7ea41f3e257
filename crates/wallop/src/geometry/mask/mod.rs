//! Bitmaps as shapes.

mod chords;
mod chunk;
mod overlap;
mod paint;
mod patch;
mod pieces;
mod simplify;
mod trace;

use alloc::sync::Arc;
use core::fmt;
use core::ops::Range;

pub(crate) use chords::Chord;
pub(crate) use chunk::{PixelChunk, SIDE};
pub(crate) use paint::Paint;
pub use trace::Island;

use crate::error::Error;
use crate::math::{UNITS_PER_PIXEL, Units};

/// A bitmask for pixel-perfect collision, in which each set pixel is a solid square. Normals,
/// slides and bounces follow the smooth outline that the pixels depict.
///
/// Cloning one is cheap. Clones share their pixels, and an edit copies only the blocks of 64x64
/// that it changes.
///
/// ```
/// use wallop::{Mask, Shape, overlap};
///
/// let mut wall = Mask::from_fn(32, 32, |_, _| true)?;
/// wall.carve(&Shape::circle([16.0, 16.0], 8.0)?);
/// let pebble = Shape::circle([0.0, 0.0], 2.0)?;
/// assert!(!overlap(&wall, pebble.at([16.0, 16.0])?));
/// assert!(overlap(&wall, pebble.at([16.0, 9.0])?));
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
#[doc(alias = "bitmask", alias = "pixel_perfect")]
pub struct Mask {
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// Row by row.
    pub(crate) chunks: Arc<[PixelChunk]>,
}

impl Mask {
    /// The greatest width and height.
    pub const MAX_SIDE: u32 = 16_384;

    /// A mask with no pixel set.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        Self::from_chunks(width, height, |_, _| PixelChunk::default())
    }

    /// Sets the pixels for which `is_set(x, y)` holds. It is asked once for each, in any order.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut is_set: impl FnMut(u32, u32) -> bool,
    ) -> Result<Self, Error> {
        Self::from_chunks(width, height, |left, top| {
            let columns = left..width.min(left + SIDE as u32);
            let rows = (top..height.min(top + SIDE as u32)).map(|y| {
                columns.clone().fold(0, |row, x| row | u64::from(is_set(x, y)) << (x - left))
            });
            PixelChunk::new(rows.collect())
        })
    }

    /// Sets the pixels whose alpha is at least `threshold`. `rgba` has four bytes a pixel, row by
    /// row from the top.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8], threshold: u8) -> Result<Self, Error> {
        check_size(width, height)?;
        let start_of = |x: u32, y: u32| 4 * (y as usize * width as usize + x as usize);
        if rgba.len() != start_of(0, height) {
            return Err(Error::Invalid {
                argument: "rgba",
                expected: "4 x width x height bytes long",
            });
        }
        Self::from_fn(width, height, |x, y| rgba[start_of(x, y) + 3] >= threshold)
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Whether a pixel is set. None is outside the mask.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> bool {
        let x = i64::from(x);
        self.word(x.div_euclid(SIDE), y.into()) >> x.rem_euclid(SIDE) & 1 == 1
    }

    /// How many pixels are set.
    pub fn count(&self) -> u32 {
        self.chunks.iter().flat_map(PixelChunk::rows).map(|row| row.count_ones()).sum()
    }

    /// `chunk` is given the pixel at the top left of each.
    fn from_chunks(
        width: u32,
        height: u32,
        mut chunk: impl FnMut(u32, u32) -> PixelChunk,
    ) -> Result<Self, Error> {
        check_size(width, height)?;
        let [across, down] = [width, height].map(|side| side.div_ceil(SIDE as u32));
        let corner = |index: u32| [index % across, index / across].map(|it| it * SIDE as u32);
        let chunks = (0..across * down).map(corner).map(|[left, top]| chunk(left, top)).collect();
        Ok(Self { width, height, chunks })
    }

    #[inline]
    pub(crate) fn size_units(&self) -> Units {
        self.size() * UNITS_PER_PIXEL
    }

    /// In pixels.
    #[inline]
    fn size(&self) -> Units {
        Units::new(self.width.into(), self.height.into())
    }

    #[inline]
    fn chunks_across(&self) -> i64 {
        self.width.div_ceil(SIDE as u32).into()
    }

    /// The 64 pixels of row `y` in a column of chunks, the leftmost in the lowest bit.
    #[inline]
    pub(crate) fn word(&self, column: i64, y: i64) -> u64 {
        self.chunk_rows(column, y).get((y & (SIDE - 1)) as usize).copied().unwrap_or(0)
    }

    /// The first of `rows` whose word in `column` has any of the bits of `window`.
    fn first_inked_row(&self, column: i64, mut rows: Range<i64>, window: u64) -> Option<i64> {
        while !rows.is_empty() {
            let words =
                self.chunk_rows(column, rows.start).iter().skip((rows.start % SIDE) as usize);
            if let Some((row, _)) = rows.clone().zip(words).find(|(_, word)| *word & window != 0) {
                return Some(row);
            }
            rows.start = (rows.start | (SIDE - 1)) + 1;
        }
        None
    }

    /// The rows of the chunk in `column` that holds row `y`. Those that it lacks are clear.
    #[inline]
    fn chunk_rows(&self, column: i64, y: i64) -> &[u64] {
        if !(0..self.chunks_across()).contains(&column) || !(0..self.height.into()).contains(&y) {
            return &[];
        }
        self.chunks[(y / SIDE * self.chunks_across() + column) as usize].rows()
    }

    /// The pixels of a word that are set and have a clear one to their left.
    pub(crate) fn left_edges(&self, column: i64, y: i64) -> u64 {
        self.word(column, y) & !(self.word(column, y) << 1 | self.word(column - 1, y) >> 63)
    }

    pub(crate) fn right_edges(&self, column: i64, y: i64) -> u64 {
        self.word(column, y) & !(self.word(column, y) >> 1 | self.word(column + 1, y) << 63)
    }
}

pub(crate) fn check_size(width: u32, height: u32) -> Result<(), Error> {
    [("width", width), ("height", height)].into_iter().try_for_each(|(argument, side)| match side {
        1..=Mask::MAX_SIDE => Ok(()),
        _ => Err(Error::Invalid { argument, expected: "from 1 to 16,384 pixels" }),
    })
}

/// The bits from `start` up to `end`, both of which may lie outside a word.
#[inline]
pub(crate) fn bits_between(start: i64, end: i64) -> u64 {
    let from = |bit: i64| u64::MAX.unbounded_shl(bit.clamp(0, SIDE) as u32);
    from(start) & !from(end)
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mask({}x{}, {} set)", self.width, self.height, self.count())
    }
}
