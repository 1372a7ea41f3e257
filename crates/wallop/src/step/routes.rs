//! Which mover each actor's next move is likely to need: the one that its last did.
//!
//! An actor stays on one floor for many ticks, so this spares it the faster paths that would decline. All give
//! the same bits, so it is no part of the state.

use alloc::vec::Vec;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Route {
    #[default]
    WholeTiles,
    Boxes,
    General,
}

/// By the actor's slot. It is empty while all are among whole tiles.
#[derive(Debug, Default)]
pub(super) struct Routes(Vec<Route>);

impl Routes {
    #[inline(always)]
    pub(super) fn of(&self, slot: u32) -> Route {
        self.0.get(slot as usize).copied().unwrap_or_default()
    }

    /// `slots` is how many there are.
    #[inline(always)]
    pub(super) fn set(&mut self, slot: u32, route: Route, slots: u32) {
        if route != Route::WholeTiles && self.0.len() <= slot as usize {
            self.0.resize(slots as usize, Route::WholeTiles);
        }
        if let Some(it) = self.0.get_mut(slot as usize) {
            *it = route;
        }
    }
}
