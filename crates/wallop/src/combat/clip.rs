//! Boxes frame by frame.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::attack::{Attack, Rules};
use super::boxes::{Boxes, Turning};
use crate::checksum::Checksum;
use crate::error::Error;
use crate::settings::builders;

/// How long a frame lasts. However short that is, the frame is shown for a whole tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FrameTime {
    /// This many ticks.
    Ticks(u32),
    /// This many milliseconds.
    Millis(u32),
    /// As long as one of this many frames a second.
    PerSecond(u32),
}

/// One frame of a [`Clip`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct ClipFrame {
    /// How long it lasts.
    pub time: FrameTime,
    /// Unless empty, these take the place of the fighter's own hurtboxes.
    pub hurt: Boxes,
    /// Its hitboxes. A run of frames that have any is one *swing*, which is one attack.
    pub attack: Boxes,
    /// Unless empty, these take the place of the fighter's own pushboxes.
    pub push: Boxes,
    /// Whether it starts a new attack, even though the previous frame has hitboxes too.
    pub new_swing: bool,
    /// Which picture the game draws for it, such as a frame of a sprite sheet. Default: 0.
    pub picture: u32,
}

impl ClipFrame {
    /// A frame with no shapes.
    pub fn new(time: FrameTime) -> Self {
        let (hurt, attack, push) = Default::default();
        Self { time, hurt, attack, push, new_swing: false, picture: 0 }
    }

    /// Sets [`hurt`](field@Self::hurt).
    pub fn hurt(self, hurt: impl Into<Boxes>) -> Self {
        Self { hurt: hurt.into(), ..self }
    }

    /// Sets [`attack`](field@Self::attack).
    pub fn attack(self, attack: impl Into<Boxes>) -> Self {
        Self { attack: attack.into(), ..self }
    }

    /// Sets [`push`](field@Self::push).
    pub fn push(self, push: impl Into<Boxes>) -> Self {
        Self { push: push.into(), ..self }
    }

    fn check(&self, frame: usize) -> Result<(), Error> {
        if let FrameTime::Ticks(0) | FrameTime::Millis(0) | FrameTime::PerSecond(0) = self.time {
            return Err(Error::NoDuration { frame });
        }
        self.hurt.check("hurt")?;
        self.attack.check("attack")?;
        self.push.check("push")
    }
}

builders!(ClipFrame { new_swing: bool, picture: u32 });

/// An animation's frame data: its hitboxes, hurtboxes and pushboxes, frame by frame.
///
/// ```
/// use wallop::{Boxes, Clip, ClipFrame, Clips, FrameTime};
///
/// let frame = ClipFrame::new(FrameTime::PerSecond(12)).hurt([-8.0, -40.0, 16.0, 40.0]);
/// let fist = Boxes::new().with("fist", [8.0, -30.0, 20.0, 10.0]);
/// let clips = Clips::new()
///     .with("idle", Clip::new([frame.clone()])?.looping(true))
///     .with("punch", Clip::new([frame.clone(), frame.clone().attack(fist), frame])?);
/// assert_eq!(clips.get("punch")?.frames().len(), 3);
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[doc(alias = "animation")]
pub struct Clip {
    pub(crate) frames: Arc<[ClipFrame]>,
    pub(crate) frames_checksum: u64,
    pub(crate) looping: bool,
    pub(crate) turning: Turning,
    /// For each swing in turn.
    pub(crate) attacks: Arc<[Rules]>,
}

impl Clip {
    /// A clip that plays `frames` once, and then stays on the last with its attack ended.
    pub fn new(frames: impl IntoIterator<Item = ClipFrame>) -> Result<Self, Error> {
        let frames: Arc<[ClipFrame]> = frames.into_iter().collect();
        if frames.is_empty() {
            return Err(Error::Invalid { argument: "frames", expected: "at least one frame" });
        }
        frames.iter().enumerate().try_for_each(|(index, frame)| frame.check(index))?;
        Ok(Self {
            frames_checksum: frames.checksum(),
            frames,
            looping: false,
            turning: Turning::AsDrawn,
            attacks: Arc::default(),
        })
    }

    /// Sets whether the first frame follows the last.
    pub fn looping(self, looping: bool) -> Self {
        Self { looping, ..self }
    }

    /// Sets how its boxes follow the fighter's facing in top-down view, unless they have their own
    /// setting. By default they stay as drawn, which suits a sprite with a clip for each direction.
    pub fn turning(self, turning: Turning) -> Self {
        Self { turning, ..self }
    }

    /// Its frames. There is at least one.
    pub fn frames(&self) -> &[ClipFrame] {
        &self.frames
    }

    /// Whether the first frame follows the last.
    pub fn is_looping(&self) -> bool {
        self.looping
    }

    /// What the swing does that the frame at `index` belongs to.
    pub(super) fn rules_at(&self, index: usize) -> &Rules {
        let strikes = |index: usize| !self.frames[index].attack.is_empty();
        let goes_on =
            |index: usize| index > 0 && strikes(index - 1) && !self.frames[index].new_swing;
        let swings = (0..=index).filter(|&index| strikes(index) && !goes_on(index)).count();
        self.attacks.iter().take(swings).next_back().unwrap_or(&Rules::USUAL)
    }
}

/// All the [`Clip`]s of one kind of fighter, by name. Cloning it allocates nothing.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Clips(Option<Arc<Vec<NamedClip>>>);

type NamedClip = (Arc<str>, Clip);

impl Clips {
    /// No clips.
    pub const fn new() -> Self {
        Self(None)
    }

    /// Adds a clip, or replaces the one of that name.
    pub fn with(mut self, name: &str, clip: Clip) -> Self {
        let known = self.index_of(name);
        let entries = Arc::make_mut(self.0.get_or_insert_default());
        match known {
            Ok(index) => entries[index].1 = clip,
            Err(_) => entries.push((name.into(), clip)),
        }
        self
    }

    /// Sets the [`Attack`] of each swing of the clip called `name`, in order. The last of `attacks`
    /// is used for any further swings. With none, each is [`Attack::new`].
    pub fn with_attacks(
        self,
        name: &str,
        attacks: impl IntoIterator<Item = Attack>,
    ) -> Result<Self, Error> {
        let attacks = attacks.into_iter().map(Attack::checked).collect::<Result<_, _>>()?;
        let clip = Clip { attacks, ..self.get(name)?.clone() };
        Ok(self.with(name, clip))
    }

    /// The clip called `name`.
    pub fn get(&self, name: &str) -> Result<&Clip, Error> {
        Ok(&self.entries()[self.index_of(name)?].1)
    }

    /// Each clip with its name, in the order in which they were added.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Clip)> {
        self.entries().iter().map(|(name, clip)| (&**name, clip))
    }

    pub(super) fn index_of(&self, name: &str) -> Result<usize, Error> {
        let index = self.iter().position(|(known, _)| known == name);
        index.ok_or(Error::UnknownClip { argument: "name" })
    }

    #[inline]
    pub(crate) fn entries(&self) -> &[NamedClip] {
        self.0.as_ref().map_or(&[], |entries| entries)
    }
}
