//! The order in which a tag's frames are played, with the repeats of the tags within it.

use std::cmp::Reverse;

use super::tag::{Playback, Tag};
use crate::error::ErrorKind;
use crate::limits::{CLIP_FRAMES, NESTING};

/// One step of a pass over a tag.
#[derive(Clone, Copy)]
enum Step {
    Frame(usize),
    /// The tag at this index, played whole.
    Tag(usize),
}

/// The frames of each tag's clip, or the index of the tag that has too many. The tags must run forward.
pub(super) fn clips(tags: &[Tag]) -> Result<Vec<Vec<usize>>, (usize, ErrorKind)> {
    let mut in_order: Vec<_> = tags.iter().enumerate().collect();
    in_order.sort_by_key(|(_, tag)| (*tag.frames.start(), Reverse(*tag.frames.end())));
    let (mut player, mut least) = (Player { tags, steps: Vec::new(), played: 0 }, 0);
    for (index, tag) in tags.iter().enumerate() {
        let length = tag.frames.end() - tag.frames.start() + 1;
        CLIP_FRAMES.spend(&mut least, length as u64).map_err(|kind| (index, kind))?;
        player.steps.push(steps(tag, &in_order));
    }
    let clip = |index| {
        let mut frames = Vec::new();
        player.play(index, false, 0, &mut frames).map(|()| frames).map_err(|kind| (index, kind))
    };
    (0..tags.len()).map(clip).collect()
}

/// Tags that only overlap, or that have the very same frames, are other ways to play those frames.
fn steps(outer: &Tag, in_order: &[(usize, &Tag)]) -> Vec<Step> {
    let (mut steps, mut next, last) = (Vec::new(), *outer.frames.start(), *outer.frames.end());
    let from_first = &in_order[in_order.partition_point(|it| *it.1.frames.start() < next)..];
    for &(index, Tag { frames, .. }) in
        from_first.iter().take_while(|it| *it.1.frames.start() <= last)
    {
        if *frames.start() >= next && *frames.end() <= last && *frames != outer.frames {
            steps.extend((next..*frames.start()).map(Step::Frame).chain([Step::Tag(index)]));
            next = frames.end() + 1;
        }
    }
    steps.extend((next..=last).map(Step::Frame));
    steps
}

struct Player<'a> {
    tags: &'a [Tag],
    steps: Vec<Vec<Step>>,
    played: u64,
}

impl Player<'_> {
    /// As in the editor, a tag is mirrored by a backward pass of the one round it, and there an
    /// endless one plays once, or there and back.
    fn play(
        &mut self,
        index: usize,
        is_mirrored: bool,
        depth: u64,
        frames: &mut Vec<usize>,
    ) -> Result<(), ErrorKind> {
        NESTING.check(depth)?;
        let (Tag { direction, repeat, .. }, count) = (&self.tags[index], self.steps[index].len());
        let turns = direction.turns() && count > 1;
        let is_reversed = matches!(direction, Playback::Reverse | Playback::PingPongReverse);
        // The step at a turn is played once.
        let length = match (usize::from(*repeat), turns) {
            (0, true) if depth == 0 => 2 * (count - 1),
            (0, true) => 2 * count - 1,
            (0, false) if direction.turns() && depth > 0 => 2,
            (passes, true) => passes * (count - 1) + 1,
            (passes, false) => passes.max(1) * count,
        };
        for time in 0..length {
            let (along, is_returning) = match time % if turns { 2 * (count - 1) } else { count } {
                0 => (0, turns && time > 0),
                phase if phase < count => (phase, false),
                phase => (2 * (count - 1) - phase, true),
            };
            let starts_backward = is_reversed != is_mirrored;
            match self.steps[index][if starts_backward { count - 1 - along } else { along }] {
                Step::Frame(frame) => {
                    CLIP_FRAMES.spend(&mut self.played, 1)?;
                    frames.push(frame);
                }
                Step::Tag(inner) => {
                    self.play(inner, starts_backward != is_returning, depth + 1, frames)?
                }
            }
        }
        Ok(())
    }
}
