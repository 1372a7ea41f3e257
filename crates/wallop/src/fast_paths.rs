//! Lets a test see whether a fast path was taken, or turn one off.

#[derive(Clone, Copy)]
pub(crate) enum FastPath {
    WholeTiles,
    AlongFace,
    OneFloor,
    GridRay,
    GridCast,
    PlainShot,
    RigidIsland,
}

std::thread_local! {
    static TAKEN: core::cell::Cell<u8> = const { core::cell::Cell::new(0) };
    static OFF: core::cell::Cell<u8> = const { core::cell::Cell::new(0) };
}

impl FastPath {
    /// Called where the fast path has given an answer.
    pub(crate) fn note(self) {
        TAKEN.set(TAKEN.get() | 1 << self as u8);
    }

    /// For one that can be turned off: whether it has been.
    pub(crate) fn is_off(self) -> bool {
        OFF.get() & 1 << self as u8 != 0
    }

    /// What `call` returns with this fast path turned off.
    pub(crate) fn without<T>(self, call: impl FnOnce() -> T) -> T {
        OFF.set(1 << self as u8);
        let result = call();
        OFF.set(0);
        result
    }

    /// What `call` returns, and whether it took this fast path.
    pub(crate) fn watch<T>(self, call: impl FnOnce() -> T) -> (T, bool) {
        TAKEN.set(0);
        (call(), TAKEN.get() & 1 << self as u8 != 0)
    }
}
