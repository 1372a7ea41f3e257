use std::ops::RangeInclusive;

use wallop::Turning;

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
    /// What its boxes do when seen from above.
    pub turning: Turning,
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
        Self { name: name.into(), frames, direction, repeat: 0, turning }
    }

    /// The frames of its clip.
    pub(super) fn played(&self) -> impl Iterator<Item = usize> {
        let (first, last) = (*self.frames.start(), *self.frames.end());
        (0..self.length()).map(move |step| {
            let step = (step % self.period()) as usize;
            let along = if step > last - first { 2 * (last - first) - step } else { step };
            match self.direction {
                Playback::Forward | Playback::PingPong => first + along,
                Playback::Reverse | Playback::PingPongReverse => last - along,
            }
        })
    }

    /// How many frames its clip has.
    pub(super) fn length(&self) -> u64 {
        match u64::from(self.repeat) {
            0 => self.period(),
            passes if self.turns() => passes * self.period() / 2 + 1,
            passes => passes * self.period(),
        }
    }

    /// After how many frames it is back at its start.
    fn period(&self) -> u64 {
        let steps = (self.frames.end() - self.frames.start()) as u64;
        if self.turns() { 2 * steps } else { steps + 1 }
    }

    fn turns(&self) -> bool {
        self.direction.turns() && self.frames.start() != self.frames.end()
    }
}
