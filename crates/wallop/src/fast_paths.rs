//! Lets a test see whether a fast path was taken, or turn one off.

#[derive(Clone, Copy)]
pub(crate) enum FastPath {
    WholeTiles,
    AlongFace,
    OneFloor,
    GridRay,
    PlainShot,
    RigidIsland,
}

std::thread_local! {
    static TAKEN: core::cell::Cell<u8> = const { core::cell::Cell::new(0) };
}

impl FastPath {
    /// Called where the fast path has given an answer.
    pub(crate) fn note(self) {
        TAKEN.set(TAKEN.get() | 1 << self as u8);
    }

    /// What `call` returns, and whether it took this fast path.
    pub(crate) fn watch<T>(self, call: impl FnOnce() -> T) -> (T, bool) {
        TAKEN.set(0);
        (call(), TAKEN.get() & 1 << self as u8 != 0)
    }
}

std::thread_local! {
    /// Has the mover slide a unit at a time, which is how sliding is defined.
    pub(crate) static STEP_BY_STEP: core::cell::Cell<bool> = const { core::cell::Cell::new(false) };
}
