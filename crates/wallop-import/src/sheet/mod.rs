//! Boxes frame by frame. Each reader fills one [`Sheet`], which gives the core's clips.

mod art;
mod aseprite;
mod clip_file;
mod export;
mod finding;
mod frame;
mod loader;
mod names;
mod patches;
mod slice;
mod sprite;
mod tag;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use wallop::{Clip, Clips, FrameTime, Mask};

use art::Art;
pub(crate) use art::beside_sheet;
pub use finding::{BoxRule, Origin, SheetFinding};
pub use frame::{BoxKind, SheetBox, SheetFrame};
pub use loader::{SheetLoader, is_sheet, load_sheet, load_sheet_bytes};
pub use slice::{Slice, SliceKey};
pub use tag::{Playback, Tag};

use crate::bitmap::Bitmap;
use crate::error::{Error, ErrorKind};
use crate::limits::{CLIP_FRAMES, TAGS};

/// The frames of a sprite, with their boxes and the tags that group them into clips.
///
/// It is the same for an Aseprite file, its exported JSON and a clip file. See [`load_sheet`].
#[derive(Clone, Debug)]
pub struct Sheet {
    path: PathBuf,
    frames: Vec<SheetFrame>,
    tags: Vec<Tag>,
    slices: Vec<Slice>,
    layers: Vec<String>,
    findings: Vec<SheetFinding>,
    art: Arc<Art>,
}

impl Sheet {
    /// A clip for each tag, by its name. With no tags, all the frames loop as the clip `default`.
    ///
    /// A sprite in which no boxes were found gives [`ErrorKind::NoBoxes`].
    pub fn to_clips(&self) -> Result<Clips, Error> {
        if let Some(SheetFinding::NoBoxes { slices, layers }) = self.findings.last().cloned() {
            return Err(Error::in_file(&self.path, ErrorKind::NoBoxes { slices, layers }));
        }
        let frames: Vec<_> = self.frames.iter().map(SheetFrame::to_clip_frame).collect();
        let whole = self.tags.is_empty().then(|| Tag::new("default", 0..=frames.len() - 1));
        self.tags.iter().chain(&whole).try_fold(Clips::new(), |clips, tag| {
            if clips.get(&tag.name).is_ok() {
                return Ok(clips);
            }
            let clip = Clip::new(tag.played().map(|frame| frames[frame].clone()))
                .map_err(|cause| self.error_in(tag, cause.into()))?;
            Ok(clips.with(&tag.name, clip.looping(tag.repeat == 0).turning(tag.turning)))
        })
    }

    /// Its frames, of which there is at least one. For a clip file, those of each clip in turn.
    pub fn frames(&self) -> &[SheetFrame] {
        &self.frames
    }

    /// Its tags, or a clip file's clips, in the file's order.
    pub fn tags(&self) -> &[Tag] {
        &self.tags
    }

    /// All its slices, whether or not they are boxes.
    pub fn slices(&self) -> &[Slice] {
        &self.slices
    }

    /// The names of all its layers and groups, from the bottom up.
    pub fn layers(&self) -> &[String] {
        &self.layers
    }

    /// What was taken as boxes and as the pivot, why, and what looks amiss.
    pub fn findings(&self) -> &[SheetFinding] {
        &self.findings
    }

    /// The image file that holds its pictures, if they are not in the sheet's own file.
    pub fn image_path(&self) -> Option<&Path> {
        self.art.atlas.as_ref().map(|atlas| &*atlas.path)
    }

    /// The picture of a frame, counted from 0: its visible layers, without those that hold boxes.
    ///
    /// It is clear if the sheet has no pictures. An image file is read when it is first needed.
    pub fn image(&self, frame: usize) -> Result<Bitmap, Error> {
        let Some(SheetFrame { size, .. }) = self.frames.get(frame) else {
            let kind = ErrorKind::invalid("frame", &frame.to_string(), "one of the sheet's frames");
            return Err(Error::in_file(&self.path, kind));
        };
        self.art.picture(frame, *size).map_err(|error| error.in_frame(&self.tags, frame))
    }

    /// The [picture](Self::image) of a frame as a mask, as [`Bitmap::to_mask`] makes it.
    pub fn mask(&self, frame: usize, threshold: u8) -> Result<Mask, Error> {
        let mask = self.image(frame)?.to_mask(threshold);
        mask.map_err(|cause| Error::in_file(&self.path, cause.into()).in_frame(&self.tags, frame))
    }

    /// Holds what any reader has made to the promises above.
    fn checked(mut self) -> Result<Self, Error> {
        let refusal = |kind| Error::in_file(&self.path, kind);
        TAGS.check(self.tags.len() as u64).map_err(refusal)?;
        if self.frames.is_empty() {
            return Err(refusal(ErrorKind::Missing { name: "frames" }));
        }
        let (mut played, mut names) = (0, HashSet::new());
        for tag in &self.tags {
            let (first, last) = (*tag.frames.start(), *tag.frames.end());
            if first > last || last >= self.frames.len() {
                let kind = ErrorKind::NoSuchFrames { count: self.frames.len() };
                return Err(refusal(kind).within(Some(&tag.name), Some(first.max(last))));
            }
            CLIP_FRAMES
                .spend(&mut played, tag.length())
                .map_err(|kind| self.error_in(tag, kind))?;
            if !names.insert(&tag.name) {
                self.findings.insert(0, SheetFinding::RepeatedTag { name: tag.name.clone() });
            }
        }
        if let Some(frame) = self.frames.iter().position(|it| it.time == FrameTime::Millis(0)) {
            let kind = ErrorKind::invalid("duration", "0", "at least 1 ms");
            return Err(refusal(kind).in_frame(&self.tags, frame));
        }
        Ok(self)
    }

    fn error_in(&self, tag: &Tag, kind: ErrorKind) -> Error {
        Error::in_file(&self.path, kind).within(Some(&tag.name), None)
    }
}

impl Error {
    /// Says in which tag and frame it lies. `frame` counts from 0.
    fn within(self, tag: Option<&str>, frame: Option<usize>) -> Self {
        let frame = frame.map(|frame| u32::try_from(frame).unwrap_or(u32::MAX).saturating_add(1));
        Self { tag: tag.map(Into::into), frame, ..self }
    }

    fn in_frame(self, tags: &[Tag], frame: usize) -> Self {
        let tag = tags.iter().find(|tag| tag.frames.contains(&frame));
        self.within(tag.map(|tag| &*tag.name), Some(frame))
    }
}
