//! Two masks whose pixels line up, a word at a time.

use super::Mask;
use super::chunk::{PixelChunk, SIDE};
use crate::math::{UNITS_PER_PIXEL, Units};

impl Mask {
    /// Whether the two share a set pixel when the top-left pixel of `other` lies on the pixel
    /// `offset` of this one.
    ///
    /// It is [`overlap`](crate::overlap) for a game that keeps to whole pixels.
    #[inline]
    pub fn overlaps(&self, other: &Mask, offset: [i32; 2]) -> bool {
        let offset = Units::new(offset[0].into(), offset[1].into());
        match (&*self.chunks, &*other.chunks) {
            ([ours], [theirs]) => ours.overlaps(theirs, offset),
            _ => self.chunks_overlap(other, offset),
        }
    }

    /// The same for an offset in units. Between whole pixels, each pixel meets up to four.
    #[inline]
    pub(crate) fn overlaps_between_pixels(&self, other: &Mask, offset: Units) -> bool {
        let wholes = |units: i64| {
            let pixel = |units: i64| units.div_euclid(UNITS_PER_PIXEL) as i32;
            pixel(units)..pixel(units + UNITS_PER_PIXEL - 1) + 1
        };
        wholes(offset.y).any(|y| wholes(offset.x).any(|x| self.overlaps(other, [x, y])))
    }

    fn chunks_overlap(&self, other: &Mask, offset: Units) -> bool {
        other.chunks_under(self.size(), -offset).any(|(theirs, corner)| {
            let corner = corner + offset;
            let mut ours = self.chunks_under(Units::splat(SIDE), corner);
            theirs.ink.right > 0 && ours.any(|(ours, at)| ours.overlaps(theirs, corner - at))
        })
    }

    /// The chunks, with their top-left pixels, that hold some of a box of pixels.
    fn chunks_under(
        &self,
        size: Units,
        corner: Units,
    ) -> impl Iterator<Item = (&PixelChunk, Units)> {
        let (first, last) =
            (corner.max(Units::ZERO), (corner + size).min(self.size()) - Units::splat(1));
        let rows = first.y / SIDE..last.y.div_euclid(SIDE) + 1;
        rows.flat_map(move |row| {
            (first.x / SIDE..last.x.div_euclid(SIDE) + 1).map(move |column| {
                let chunk = &self.chunks[(row * self.chunks_across() + column) as usize];
                (chunk, Units::new(column, row) * SIDE)
            })
        })
    }
}

impl PixelChunk {
    #[inline]
    fn overlaps(&self, other: &PixelChunk, offset: Units) -> bool {
        let (ours, theirs) = (self.ink, other.ink);
        let shared = |ours: [u8; 2], theirs: [u8; 2], offset: i64| {
            let (start, end) = (i64::from(theirs[0]) + offset, i64::from(theirs[1]) + offset);
            start.max(ours[0].into())..end.min(ours[1].into())
        };
        let columns = shared([ours.left, ours.right], [theirs.left, theirs.right], offset.x);
        let rows = shared([ours.top, ours.bottom], [theirs.top, theirs.bottom], offset.y);
        let are_near = (columns.start < columns.end) & (rows.start < rows.end);
        let (ours, theirs) = (self.rows(), other.rows());
        let (Some(our_last), Some(their_last)) =
            (ours.len().checked_sub(1), theirs.len().checked_sub(1))
        else {
            return false;
        };
        // One of the two is 0.
        let [our_shift, their_shift] = [(-offset.x).max(0) as u32, offset.x.max(0) as u32];
        let meet = |ours: u64, theirs: u64| {
            ours.wrapping_shl(our_shift) & theirs.wrapping_shl(their_shift)
        };

        // The boxes and the middle row settle most pairs, with one branch for either answer.
        let middle = (rows.start + rows.end) >> 1;
        let our_middle = ours[our_last.min(middle as usize)];
        let in_middle = meet(our_middle, theirs[their_last.min((middle - offset.y) as usize)]);
        if in_middle | u64::from(!are_near) != 0 {
            return are_near;
        }
        let ours = &ours[rows.start as usize..rows.end as usize];
        let theirs = &theirs[(rows.start - offset.y) as usize..][..ours.len()];
        // With no early way out, the loop is vectorised.
        ours.iter().zip(theirs).fold(0, |shared, (&ours, &theirs)| shared | meet(ours, theirs)) != 0
    }
}
