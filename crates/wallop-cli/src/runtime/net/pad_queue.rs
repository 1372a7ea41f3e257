//! Keeps the buttons that are pressed while a match waits for the other end.

use std::collections::VecDeque;

use crate::runtime::pad::Pad;

/// Each change of the buttons gets a tick of its own, however late, so no tap is lost.
#[derive(Debug, Default)]
pub(super) struct PadQueue {
    changes: VecDeque<Pad>,
    held: Pad,
}

impl PadQueue {
    pub(super) fn push(&mut self, pad: Pad) {
        if std::mem::replace(&mut self.held, pad) != pad {
            self.changes.push_back(pad);
        }
    }

    /// The buttons for the next tick that is played.
    pub(super) fn pop(&mut self) -> Pad {
        self.changes.pop_front().unwrap_or(self.held)
    }
}
