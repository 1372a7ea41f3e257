//! Copying state cheaply, for rollback.

mod flat_copy;

pub(crate) use flat_copy::copy_flat;

/// Makes a game's struct a snapshot: implements [`Clone`] and [`Checksum`](crate::Checksum) for it,
/// field by field.
///
/// A derived `Clone` throws away the memory of what it overwrites. With this one,
/// [`clone_from`](Clone::clone_from) reuses it, so saving and restoring allocate nothing.
///
/// Every field must be named, so that none is forgotten. Those after a semicolon are scratch
/// buffers, and not state: a clone has their defaults, and `clone_from` leaves them alone.
///
/// ```
/// use wallop::{Checksum, Crowd, Platformer, World};
///
/// #[derive(Default)]
/// struct Game {
///     world: World,
///     controller: Platformer,
///     score: u32,
///     crowd: Crowd,
/// }
/// wallop::snapshot!(Game: world, controller, score; crowd);
///
/// let (mut game, mut saved) = (Game::default(), Game::default());
/// saved.clone_from(&game);
/// game.score += 10;
/// game.clone_from(&saved);
/// assert_eq!((game.score, game.checksum()), (0, saved.checksum()));
/// ```
#[macro_export]
macro_rules! snapshot {
    // The library's own types take only this half, as `format` lists their checksums.
    (@clone $kind:ty: $($field:ident),+ $(; $($scratch:ident),+)?) => {
        #[allow(clippy::clone_on_copy, clippy::non_canonical_clone_impl)]
        impl ::core::clone::Clone for $kind {
            fn clone(&self) -> Self {
                Self {
                    $($field: ::core::clone::Clone::clone(&self.$field),)+
                    $($($scratch: ::core::default::Default::default(),)+)?
                }
            }

            fn clone_from(&mut self, source: &Self) {
                $(::core::clone::Clone::clone_from(&mut self.$field, &source.$field);)+
            }
        }
    };
    ($kind:ty: $($field:ident),+ $(,)? $(; $($scratch:ident),+ $(,)?)?) => {
        $crate::snapshot!(@clone $kind: $($field),+ $(; $($scratch),+)?);

        impl $crate::Checksum for $kind {
            fn checksum(&self) -> u64 {
                $crate::Checksum::checksum(&[$($crate::Checksum::checksum(&self.$field)),+])
            }
        }
    };
}
