//! The handles of an object's bodies, and when they hold.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::{fmt, slice, vec};

use wallop::BodyId;

/// The bodies that were made from an [`Object`](crate::Object). It is used as a slice.
///
/// The bodies of a [`Level`](crate::Level)'s objects are valid in worlds from `to_world`. If the
/// level has been added to another world and has never made one of its own, they are empty: use the
/// objects of the [`AddedLevel`](crate::AddedLevel).
#[derive(Clone, Default)]
pub struct Bodies {
    pub(crate) ids: Vec<BodyId>,
    pub(crate) usage: Option<Arc<Usage>>,
}

/// What a game has done with a level. A handle does not tell which world it is from, so this is
/// the only way to know that one cannot be from the level's own.
#[derive(Debug, Default)]
pub(crate) struct Usage {
    has_made_world: AtomicBool,
    has_been_added: AtomicBool,
}

impl Usage {
    pub(crate) fn note_world(&self) {
        self.has_made_world.store(true, Relaxed);
    }

    pub(crate) fn note_added(&self) {
        self.has_been_added.store(true, Relaxed);
    }

    /// Before either, they may be for a saved world that `to_world` made in an earlier run.
    pub(crate) fn own_handles_hold(&self) -> bool {
        self.has_made_world.load(Relaxed) || !self.has_been_added.load(Relaxed)
    }
}

impl Deref for Bodies {
    type Target = [BodyId];

    fn deref(&self) -> &[BodyId] {
        if self.usage.as_ref().is_none_or(|it| it.own_handles_hold()) { &self.ids } else { &[] }
    }
}

impl<'a> IntoIterator for &'a Bodies {
    type Item = &'a BodyId;
    type IntoIter = slice::Iter<'a, BodyId>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for Bodies {
    type Item = BodyId;
    type IntoIter = vec::IntoIter<BodyId>;

    fn into_iter(self) -> Self::IntoIter {
        Vec::from(&*self).into_iter()
    }
}

impl AsRef<[BodyId]> for Bodies {
    fn as_ref(&self) -> &[BodyId] {
        self
    }
}

impl<T: AsRef<[BodyId]>> PartialEq<T> for Bodies {
    fn eq(&self, other: &T) -> bool {
        **self == *other.as_ref()
    }
}

impl fmt::Debug for Bodies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
