//! Copying the flat arrays of a snapshot.

use alloc::vec::Vec;

/// Above this, glibc copies with `rep movsb`. On AMD's Zen 3 that can take several times as long,
/// by where the two arrays happen to lie (glibc's bug 30994).
const PIECE_BYTES: usize = 2048;

/// Does what `to.clone_from(from)` does, at a speed that does not depend on their addresses.
pub(crate) fn copy_flat<T: Copy>(to: &mut Vec<T>, from: &[T]) {
    let piece = const { PIECE_BYTES / size_of::<T>() };
    to.truncate(from.len());
    let (overwriting, extra) = from.split_at(to.len());
    for (to, from) in to.chunks_mut(piece).zip(overwriting.chunks(piece)) {
        to.copy_from_slice(from);
    }
    to.extend_from_slice(extra);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_whole_whatever_the_two_lengths() {
        let piece = (PIECE_BYTES / size_of::<u32>()) as u32;
        let lengths = [0, 1, piece - 1, piece, piece + 1, 3 * piece + 7];
        for old_length in lengths {
            for length in lengths {
                let mut to = alloc::vec![u32::MAX; old_length as usize];
                let from = Vec::from_iter(0..length);
                copy_flat(&mut to, &from);
                assert_eq!(to, from, "{length} over {old_length}");
            }
        }
    }
}
