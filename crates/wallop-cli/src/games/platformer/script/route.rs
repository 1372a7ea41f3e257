//! The way through each level.

/// Each names the column of tiles at which it ends.
#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    /// Walks there, pushing crates, climbing ladders and hopping up steps on the way.
    Walk(u8),
    Jump(u8),
    DoubleJump(u8),
    /// Stomps the foes that are short of there.
    Stomp(u8),
    /// Waits for the next lift, and rides it to its far end.
    Ride(u8),
    /// Waits for the next crusher to rise, and runs under it.
    Dodge(u8),
    /// Jumps from wall to wall, up and out of a shaft.
    Scale(u8),
}

use Step::{Dodge, DoubleJump, Jump, Ride, Scale, Stomp, Walk};

impl Step {
    pub(super) fn column(self) -> u8 {
        let (Walk(column) | Jump(column) | DoubleJump(column) | Stomp(column) | Ride(column)
        | Dodge(column) | Scale(column)) = self;
        column
    }
}

pub(super) type Route = &'static [Step];

#[rustfmt::skip]
pub(super) const ROUTES: [Route; 3] = [
    &[
        Walk(17), Stomp(26), Walk(28), Jump(33), Walk(35), Jump(38), Walk(46),
        Jump(50), Walk(51), Jump(55), Walk(56), Jump(60), Walk(62), DoubleJump(70), Walk(81),
    ],
    &[
        Walk(10), Jump(12), Jump(15), Walk(17), Ride(32),
        Dodge(38), Dodge(43), Walk(46), Stomp(54), Walk(55), Ride(62), Walk(67),
    ],
    &[
        Walk(7), Jump(12), Stomp(20), Walk(26), Scale(29),
        Walk(32), DoubleJump(40), Walk(42), Stomp(50), Walk(60),
    ],
];
