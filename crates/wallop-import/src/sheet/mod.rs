//! Boxes frame by frame. Each reader fills one [`Sheet`], which gives the core's clips.

mod art;
mod aseprite;
mod clip_file;
mod export;
mod finding;
mod frame;
mod loader;
mod named;
mod names;
mod patches;
mod playback;
mod slice;
mod sprite;
mod tag;
mod user_data;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use wallop::{Clip, Clips, FrameTime, Mask};

pub(crate) use art::beside_sheet;
use art::{Art, Cel};
pub use finding::{BoxRule, Origin, SheetFinding};
pub use frame::{BoxKind, SheetBox, SheetFrame};
pub use loader::{SheetLoader, is_sheet, load_sheet, load_sheet_bytes};
pub use slice::{Slice, SliceKey};
use sprite::SpriteLayer;
pub use tag::{Playback, Tag};
pub use user_data::UserData;

use crate::bitmap::Bitmap;
use crate::error::{Error, ErrorKind};
use crate::limits::{SHEET_PIXELS, TAGS};

/// The frames of a sprite, with their boxes and the tags that group them into clips.
///
/// It is the same for an Aseprite file, its exported JSON and a clip file. See [`load_sheet`].
#[derive(Clone, Debug)]
pub struct Sheet {
    path: PathBuf,
    frames: Vec<SheetFrame>,
    tags: Vec<Tag>,
    /// The frames that each tag plays.
    clips: Vec<Vec<usize>>,
    slices: Vec<Slice>,
    layers: Vec<String>,
    layer_facts: Vec<SpriteLayer>,
    data: UserData,
    findings: Vec<SheetFinding>,
    art: Arc<Art>,
}

impl Sheet {
    /// A clip for each tag, by its name. With no tags, all the frames loop as the clip `default`.
    ///
    /// A sprite in which no boxes were found gives [`ErrorKind::NoBoxes`], and an export that lacks
    /// some gives [`ErrorKind::LostInExport`].
    pub fn to_clips(&self) -> Result<Clips, Error> {
        if let Some(kind) = self.lack_of_boxes() {
            return Err(Error::in_file(&self.path, kind));
        }
        let frames: Vec<_> = self.frames.iter().map(SheetFrame::to_clip_frame).collect();
        let whole = self
            .tags
            .is_empty()
            .then(|| (Tag::new("default", 0..=frames.len() - 1), Vec::from_iter(0..frames.len())));
        let mut tags = self
            .tags
            .iter()
            .zip(&self.clips)
            .chain(whole.iter().map(|(tag, played)| (tag, played)));
        tags.try_fold(Clips::new(), |clips, (tag, played)| {
            if clips.get(&tag.name).is_ok() {
                return Ok(clips);
            }
            let clip = Clip::new(played.iter().map(|&frame| frames[frame].clone()))
                .map_err(|cause| self.error_in(tag, cause.into()))?;
            Ok(clips.with(&tag.name, clip.looping(tag.repeat == 0).turning(tag.turning)))
        })
    }

    fn lack_of_boxes(&self) -> Option<ErrorKind> {
        let is_bare = matches!(self.findings.last(), Some(SheetFinding::NoBoxes { .. }));
        self.findings.iter().find_map(|finding| match finding {
            SheetFinding::LayerNotExported { layer } => Some(named::not_apart(layer)),
            SheetFinding::NotListed { option: option @ ("Slices" | "Layers") } if is_bare => Some(ErrorKind::LostInExport {
                lost: format!("no frame has a box, and it was exported without {option}"),
                remedy: "export it with Layers and Slices under Meta, and for layers of boxes with Split Layers",
            }),
            SheetFinding::NoBoxes { slices, layers } => Some(ErrorKind::NoBoxes { slices: slices.clone(), layers: layers.clone() }),
            _ => None,
        })
    }

    /// The user data of the sprite as a whole. An export does not have it.
    pub fn data(&self) -> &UserData {
        &self.data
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
        let size = self.frame(frame)?.size;
        self.art.picture(frame, size).map_err(|error| error.in_frame(&self.tags, frame))
    }

    /// The [pictures](Self::image) of all frames, each with the frames that show it. Linked cels make
    /// many frames of one picture, which is drawn once.
    pub fn images(&self) -> impl Iterator<Item = Result<(Bitmap, Vec<usize>), Error>> {
        let (mut groups, mut indices, mut spent) = (Vec::<Vec<usize>>::new(), HashMap::new(), 0);
        for (index, frame) in self.frames.iter().enumerate().filter(|it| !it.1.is_left_out) {
            let likeness = (frame.size, Vec::from_iter(self.art.shown(index).map(Cel::likeness)));
            let group = *indices.entry(likeness).or_insert(groups.len());
            groups.resize(groups.len().max(group + 1), Vec::new());
            groups[group].push(index);
        }
        groups.into_iter().map(move |frames| {
            let canvas = self.frames[frames[0]].size.map(u64::from).iter().product();
            let cost = self.art.shown(frames[0]).map(Cel::cost).fold(canvas, u64::saturating_add);
            let afforded = SHEET_PIXELS.spend(&mut spent, cost);
            afforded.map_err(|kind| self.art.error(kind).in_frame(&self.tags, frames[0]))?;
            Ok((self.image(frames[0])?, frames))
        })
    }

    fn frame(&self, frame: usize) -> Result<&SheetFrame, Error> {
        let kind = || ErrorKind::invalid("frame", &frame.to_string(), "one of the sheet's frames");
        self.frames.get(frame).ok_or_else(|| Error::in_file(&self.path, kind()))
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
        let mut names = HashSet::new();
        for tag in &self.tags {
            let (first, last) = (*tag.frames.start(), *tag.frames.end());
            if first > last || last >= self.frames.len() {
                let kind = ErrorKind::NoSuchFrames { count: self.frames.len() };
                return Err(refusal(kind).within(Some(&tag.name), Some(first.max(last))));
            }
            if !names.insert(&tag.name) {
                self.findings.insert(0, SheetFinding::RepeatedTag { name: tag.name.clone() });
            }
        }
        if let Some(frame) = self.frames.iter().position(|it| it.time == FrameTime::Millis(0)) {
            let kind = ErrorKind::invalid("duration", "0", "at least 1 ms");
            return Err(refusal(kind).in_frame(&self.tags, frame));
        }
        let clips = playback::clips(&self.tags);
        self.clips = clips.map_err(|(tag, kind)| self.error_in(&self.tags[tag], kind))?;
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
