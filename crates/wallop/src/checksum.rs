//! One number for a whole state.
//!
//! Replays and saved files hold these numbers, so they must never change. A field that is added to
//! a type may join its checksum only while it is not at its default.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

/// A number that is the same for equal state, on every platform and in every release.
///
/// Compare it between players to notice a desync, or store it in a replay. It is no defence against
/// a cheat. [`Hash`](core::hash::Hash) will not do for this: it leaves out floats, and may change
/// with the platform and the compiler.
///
/// Numbers, tuples, slices and options have one too, so a game combines its own state with the
/// library's, by hand or with [`snapshot!`](crate::snapshot!).
///
/// ```
/// use wallop::{Checksum, Platformer, World};
///
/// let (world, controller, score) = (World::new(), Platformer::default(), 120_u32);
/// let checksum = (&world, &controller, score).checksum();
/// assert_eq!(checksum, (world.clone(), controller.clone(), score).checksum());
/// assert_ne!(checksum, (&world, &controller, score + 1).checksum());
/// ```
#[doc(alias = "hash")]
pub trait Checksum {
    /// The checksum of this value.
    fn checksum(&self) -> u64;
}

/// Combines checksums in their order. A change to any one of them always changes the result.
#[inline]
pub(crate) fn fold(parts: impl IntoIterator<Item = u64>) -> u64 {
    const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
    parts.into_iter().fold(GOLDEN, |sum, part| {
        let mixed = (sum.rotate_left(23) ^ part).wrapping_add(GOLDEN);
        let mixed = (mixed ^ (mixed >> 31)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        mixed ^ (mixed >> 29)
    })
}

/// What the `words` at one `place` add to the checksum of a grid, which is the sum of all such
/// shares. So an edit takes out one share and puts in another, and a blank adds nothing.
#[inline]
pub(crate) fn share_of_sum(place: u64, words: &[u64]) -> u64 {
    if words.iter().all(|&word| word == 0) {
        return 0;
    }
    fold(words.iter().copied().chain([place, 0]))
}

/// Adds to `sum` a field that version 1 did not have. At its default it adds nothing.
#[inline]
pub(crate) fn joined<T: Checksum + PartialEq>(sum: u64, name: &str, value: &T, default: &T) -> u64 {
    if value == default { sum } else { fold([sum, name.checksum(), value.checksum()]) }
}

macro_rules! checksum_of_integers {
    ($($kind:ty),+) => {$(
        impl Checksum for $kind {
            #[inline]
            fn checksum(&self) -> u64 {
                *self as u64
            }
        }
    )+};
}

checksum_of_integers!(bool, char, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

/// Both zeros are alike, and so are all NaNs, whose bits differ between platforms.
impl Checksum for f64 {
    #[inline]
    fn checksum(&self) -> u64 {
        if self.is_nan() { u64::MAX } else { (self + 0.0).to_bits() }
    }
}

/// As for `f64`.
impl Checksum for f32 {
    #[inline]
    fn checksum(&self) -> u64 {
        f64::from(*self).checksum()
    }
}

impl Checksum for str {
    fn checksum(&self) -> u64 {
        self.as_bytes().checksum()
    }
}

impl<T: Checksum> Checksum for Option<T> {
    #[inline]
    fn checksum(&self) -> u64 {
        fold(self.iter().map(T::checksum))
    }
}

impl<T: Checksum> Checksum for [T] {
    #[inline]
    fn checksum(&self) -> u64 {
        fold(self.iter().map(T::checksum))
    }
}

impl<T: Checksum, const N: usize> Checksum for [T; N] {
    #[inline]
    fn checksum(&self) -> u64 {
        self.as_slice().checksum()
    }
}

impl<T: Checksum> Checksum for VecDeque<T> {
    fn checksum(&self) -> u64 {
        fold(self.iter().map(T::checksum))
    }
}

macro_rules! checksum_of_what_is_held {
    ($([$($generics:tt)*] $holder:ty),+ $(,)?) => {$(
        impl<$($generics)*> Checksum for $holder {
            #[inline]
            fn checksum(&self) -> u64 {
                (**self).checksum()
            }
        }
    )+};
}

checksum_of_what_is_held! {
    [T: Checksum + ?Sized] &T,
    [T: Checksum + ?Sized] Box<T>,
    [T: Checksum + ?Sized] Arc<T>,
    [T: Checksum] Vec<T>,
    [] String,
}

macro_rules! checksum_of_tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Checksum, $($rest: Checksum),*> Checksum for ($first, $($rest),*) {
            #[inline]
            #[allow(non_snake_case, reason = "each value is named for its type")]
            fn checksum(&self) -> u64 {
                let ($first, $($rest),*) = self;
                fold([$first.checksum(), $($rest.checksum()),*])
            }
        }
        checksum_of_tuples!($($rest)*);
    };
}

checksum_of_tuples!(A B C D E F G H I J K L);
