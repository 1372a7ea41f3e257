//! A world whose invariants are checked after each call that changes it.

use std::ops::{Deref, DerefMut};

/// It is checked before the next such call, and when it is dropped.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct World(wallop::World);

impl World {
    pub(crate) fn new() -> Self {
        Self::default()
    }
}

impl Deref for World {
    type Target = wallop::World;

    fn deref(&self) -> &wallop::World {
        &self.0
    }
}

impl DerefMut for World {
    fn deref_mut(&mut self) -> &mut wallop::World {
        self.0.assert_valid();
        &mut self.0
    }
}

impl Drop for World {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.0.assert_valid();
        }
    }
}

impl<'a> From<&'a World> for Option<&'a wallop::World> {
    fn from(world: &'a World) -> Self {
        Some(world)
    }
}
