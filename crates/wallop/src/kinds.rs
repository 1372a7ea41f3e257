//! What an attack or a shot is made of, and what a target shrugs off.

use core::fmt;

/// A damage type: your own number for a kind of attack or bullet, such as fire or a throw. The
/// default is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub u8);

/// A set of [`Kind`]s: those that a target is immune to.
///
/// ```
/// use wallop::{Kind, Kinds};
///
/// const FIRE: Kind = Kind(1);
/// const SALAMANDER: Kinds = Kinds::NONE.with(FIRE);
/// assert!(SALAMANDER.contains(FIRE) && !SALAMANDER.contains(Kind(200)));
/// assert_eq!(Kinds::from_iter([FIRE, Kind(200)]).without(Kind(200)), SALAMANDER);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Kinds(pub(crate) [u64; 4]);

impl Kinds {
    /// No kind.
    pub const NONE: Self = Self([0; 4]);
    /// Every kind.
    pub const ALL: Self = Self([u64::MAX; 4]);

    /// This set and `kind`.
    #[must_use]
    pub const fn with(mut self, kind: Kind) -> Self {
        self.0[kind.0 as usize / 64] |= 1 << (kind.0 % 64);
        self
    }

    /// This set, less `kind`.
    #[must_use]
    pub const fn without(mut self, kind: Kind) -> Self {
        self.0[kind.0 as usize / 64] &= !(1 << (kind.0 % 64));
        self
    }

    /// Whether `kind` is in this set.
    #[inline]
    pub const fn contains(&self, kind: Kind) -> bool {
        self.0[kind.0 as usize / 64] >> (kind.0 % 64) & 1 == 1
    }
}

impl From<Kind> for Kinds {
    fn from(kind: Kind) -> Self {
        Self::NONE.with(kind)
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        kinds.into_iter().fold(Self::NONE, Self::with)
    }
}

impl fmt::Debug for Kinds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries((0..=u8::MAX).filter(|&number| self.contains(Kind(number)))).finish()
    }
}
