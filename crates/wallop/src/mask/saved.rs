//! The saved form of a mask.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Chunk, Mask, SIDE, bits_between, check_size};
use crate::Error;
use crate::state::{Saved, ensure, versioned};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedMask {
    width: u32,
    height: u32,
    /// Blocks of 64 by 64, row by row. Each has a word for each of its rows, or none if it is clear.
    chunks: Vec<Vec<u64>>,
}

impl Saved for Mask {
    type Form = SavedMask;

    fn save(&self) -> SavedMask {
        let chunks = self.chunks.iter().map(|chunk| chunk.rows().to_vec()).collect();
        SavedMask { width: self.width, height: self.height, chunks }
    }

    fn load(SavedMask { width, height, chunks }: SavedMask) -> Result<Self, Error> {
        check_size(width, height)?;
        let [across, down] = [width, height].map(|side| side.div_ceil(SIDE as u32) as usize);
        let fits = |(index, rows): (usize, &Vec<u64>)| {
            let [left, top] = [index % across, index / across].map(|it| it as i64 * SIDE);
            let outside = !bits_between(0, i64::from(width) - left);
            let is_whole = rows.len() as i64 == SIDE.min(i64::from(height) - top);
            rows.is_empty() || (is_whole && rows.iter().all(|row| row & outside == 0))
        };
        let is_sound = chunks.len() == across * down && chunks.iter().enumerate().all(fits);
        ensure(is_sound, "chunks", "of the mask's size")?;
        let chunks = chunks.into_iter().map(|rows| Chunk::new(rows.into())).collect();
        Ok(Self { width, height, chunks })
    }
}

versioned!(Mask);
