//! The blocks of pixels that masks share.

use alloc::sync::Arc;

use crate::checksum::share_of_sum;

/// The width and height of a chunk. A row is one word.
pub(crate) const SIDE: i64 = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PixelChunk {
    /// `None` when no pixel is set. The chunks along the bottom have fewer rows.
    rows: Option<Arc<[u64]>>,
    pub(super) ink: Ink,
    /// The sum of its rows' shares.
    pub(crate) checksum: u64,
}

/// The box round the set pixels of a chunk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ink {
    pub(super) left: u8,
    pub(super) top: u8,
    pub(super) right: u8,
    pub(super) bottom: u8,
}

impl PixelChunk {
    pub(crate) fn new(rows: Arc<[u64]>) -> Self {
        let shares = (0..).zip(rows.iter()).map(|(row, &word)| share_of_sum(row, &[word]));
        let checksum = shares.fold(0, u64::wrapping_add);
        Self::with_checksum(rows, checksum)
    }

    fn with_checksum(rows: Arc<[u64]>, checksum: u64) -> Self {
        let columns = rows.iter().fold(0, |columns, row| columns | row);
        let is_inked = |&row: &u64| row != 0;
        let (Some(top), Some(last)) =
            (rows.iter().position(is_inked), rows.iter().rposition(is_inked))
        else {
            return Self::default();
        };
        let (left, right) = (columns.trailing_zeros(), u64::BITS - columns.leading_zeros());
        let ink =
            Ink { left: left as u8, top: top as u8, right: right as u8, bottom: last as u8 + 1 };
        Self { rows: Some(rows), ink, checksum }
    }

    /// None at all, if no pixel is set.
    #[inline]
    pub(crate) fn rows(&self) -> &[u64] {
        self.rows.as_deref().unwrap_or_default()
    }

    /// Flips some bits of one of its `height` rows.
    pub(super) fn flip(&mut self, height: usize, row: usize, bits: u64) {
        let mut rows =
            self.rows.take().unwrap_or_else(|| core::iter::repeat_n(0, height).collect());
        let [old, new] = [rows[row], rows[row] ^ bits].map(|it| share_of_sum(row as u64, &[it]));
        Arc::make_mut(&mut rows)[row] ^= bits;
        *self = Self::with_checksum(rows, self.checksum.wrapping_sub(old).wrapping_add(new));
    }
}
