//! Lets a test see whether a fast path was taken, turn one off, or count the steps of a call.

#[derive(Clone, Copy)]
pub(crate) enum FastPath {
    Boxes,
    AlongFace,
    OneFloor,
    GridRay,
    GridCast,
    PlainShot,
    RigidIsland,
    KnownIsland,
}

std::thread_local! {
    static STEPS: core::cell::Cell<u64> = const { core::cell::Cell::new(0) };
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
        let were_off = OFF.replace(OFF.get() | 1 << self as u8);
        let result = call();
        OFF.set(were_off);
        result
    }

    /// What `call` returns, and whether it took this fast path.
    pub(crate) fn watch<T>(self, call: impl FnOnce() -> T) -> (T, bool) {
        TAKEN.set(0);
        (call(), TAKEN.get() & 1 << self as u8 != 0)
    }
}

/// Called for each look at the obstacles near a mover, each neighbour list that is made, and each pair of pieces
/// that is tested.
pub(crate) fn note_step() {
    STEPS.set(STEPS.get() + 1);
}

/// How many steps `call` takes.
pub(crate) fn steps_of<T>(call: impl FnOnce() -> T) -> u64 {
    STEPS.set(0);
    call();
    STEPS.get()
}
