use std::ops::RangeInclusive;

use wallop::Turning;

use super::user_data::UserData;

/// A run of a sheet's frames that makes one clip.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tag {
    /// The clip's name.
    pub name: String,
    /// The first and last frame, counted from 0.
    pub frames: RangeInclusive<usize>,
    /// The order in which they are played.
    pub direction: Playback,
    /// How many times it plays, where each way of a ping-pong counts as one. With 0 it loops.
    pub repeat: u16,
    /// How its boxes follow the fighter's facing, in top-down view.
    pub turning: Turning,
    /// Its user data.
    pub data: UserData,
}

/// The order in which the frames of a [`Tag`] are played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Playback {
    /// From the first to the last.
    #[default]
    Forward,
    /// From the last to the first.
    Reverse,
    /// Forward and then back. The frame at a turn is played once.
    PingPong,
    /// Back and then forward.
    PingPongReverse,
}

impl Playback {
    pub(super) const EXPECTED: &str = "forward, reverse, pingpong or pingpong_reverse";
    pub(super) const NAMES: [(&str, Self); 4] = [
        ("forward", Self::Forward),
        ("reverse", Self::Reverse),
        ("pingpong", Self::PingPong),
        ("pingpong_reverse", Self::PingPongReverse),
    ];

    pub(super) fn turns(self) -> bool {
        matches!(self, Self::PingPong | Self::PingPongReverse)
    }
}

impl Tag {
    pub(super) fn new(name: &str, frames: RangeInclusive<usize>) -> Self {
        let (direction, turning) = (Playback::Forward, Turning::AsDrawn);
        Self { name: name.into(), frames, direction, repeat: 0, turning, data: UserData::default() }
    }
}
