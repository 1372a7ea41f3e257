//! A mask.

use crate::checksum::Checksum;
use crate::geometry::{Mask, PixelChunk};

/// It keeps its sum up to date as it is edited.
impl Checksum for PixelChunk {
    fn checksum(&self) -> u64 {
        self.checksum
    }
}

checksum! { Mask { width, height, chunks, } }
versioned!(Mask);

#[cfg(feature = "serde")]
mod saved {
    use alloc::vec::Vec;

    use crate::error::Error;
    use crate::format::wire::{Saved, ensure};
    use crate::geometry::{Mask, bits_between, check_size};
    use crate::geometry::{PixelChunk, SIDE};

    saved_struct! {
        SavedMask as "SavedMask" {
            width: u32,
            height: u32,
            // Blocks of 64 by 64, row by row. Each has a word for each of its rows, or none if it is clear.
            chunks: Vec<Vec<u64>>,
        }
    }

    impl Saved for Mask {
        type Form = SavedMask;

        fn save(&self) -> SavedMask {
            let &Self { width, height, ref chunks } = self;
            let chunks = chunks.iter().map(|chunk| chunk.rows().to_vec()).collect();
            SavedMask { width, height, chunks }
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
            let chunks = chunks.into_iter().map(|rows| PixelChunk::new(rows.into())).collect();
            Ok(Self { width, height, chunks })
        }
    }
}
