//! What Aseprite's two formats have in common, and the search for boxes in it.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use wallop::{FrameTime, Vec2};

use super::art::Art;
use super::finding::{Origin, SheetFinding};
use super::frame::{BoxKind, SheetBox, SheetFrame};
use super::loader::SheetLoader;
use super::names::NameVerdict;
use super::slice::Slice;
use super::tag::Tag;
use super::user_data::UserData;
use super::{Sheet, names};
use crate::bitmap::Area;
use crate::error::{Error, ErrorKind};
use crate::limits::{BOX_NAME_BYTES, BOX_PIXELS, BOXES, SHEET_LAYERS, SLICES, USER_DATA_COPIES};

/// Aseprite's own default, for a frame whose duration an export does not give.
const USUAL_MILLIS: u32 = 100;

pub(super) struct Sprite {
    pub(super) frames: Vec<SpriteFrame>,
    pub(super) tags: Vec<Tag>,
    pub(super) slices: Vec<Slice>,
    pub(super) layers: Vec<SpriteLayer>,
    pub(super) data: UserData,
    /// What the reader has to say.
    pub(super) findings: Vec<SheetFinding>,
    pub(super) art: Art,
}

#[derive(Clone, Copy)]
pub(super) struct SpriteFrame {
    pub(super) size: [u32; 2],
    /// `None` if an export lacks the frame.
    pub(super) millis: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct SpriteLayer {
    pub(super) name: String,
    /// The index of the group that it is in, which comes before it.
    pub(super) group: Option<usize>,
    pub(super) is_group: bool,
    /// Whether the file holds its pixels apart from those of the others.
    pub(super) is_apart: bool,
    /// Whether an export's cels on it might be those of another layer of its name.
    pub(super) is_in_doubt: bool,
    pub(super) data: Arc<UserData>,
    /// By frame.
    pub(super) cel_data: BTreeMap<usize, Arc<UserData>>,
}

impl SpriteLayer {
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// Fills frames with boxes.
struct Gatherer<'a> {
    sprite: &'a Sprite,
    frames: Vec<SheetFrame>,
    findings: Vec<SheetFinding>,
    boxes: u64,
}

impl Sprite {
    pub(super) fn into_sheet(mut self, options: &SheetLoader) -> Result<Sheet, Error> {
        self.check_names().map_err(|kind| self.art.error(kind))?;
        let [slice_verdicts, layer_verdicts] = names::judge(&self, options);
        self.check_doubts(&layer_verdicts).map_err(|kind| self.art.error(kind))?;
        let mut gatherer = Gatherer::new(&self, &slice_verdicts, options);
        gatherer.add_slices(slice_verdicts, options)?;
        gatherer.add_layers(&layer_verdicts)?;
        let Gatherer { frames, mut findings, boxes, .. } = gatherer;

        for cels in &mut self.art.cels {
            cels.retain(|cel| cel.layer.is_none_or(|layer| layer_verdicts[layer].is_none()));
        }
        let Self { tags, slices, layers: layer_facts, data, art, .. } = self;
        let layers: Vec<_> = layer_facts.iter().map(|layer| layer.name.clone()).collect();
        if boxes == 0 {
            let slices = slices.iter().map(|slice| slice.name.clone()).collect();
            findings.push(SheetFinding::NoBoxes { slices, layers: layers.clone() });
        }
        let (path, art, clips) = (art.path.clone(), Arc::new(art), Vec::new());
        Sheet { path, frames, tags, clips, slices, layers, layer_facts, data, findings, art }
            .checked()
    }

    /// It does not matter which of two layers a cel is on, if both hold the same.
    fn check_doubts(&self, verdicts: &[NameVerdict]) -> Result<(), ErrorKind> {
        let mut kinds = HashMap::new();
        for (layer, verdict) in self.layers.iter().zip(verdicts).filter(|it| it.0.is_in_doubt) {
            let kind = verdict.as_ref().map(|it| it.0);
            if *kinds.entry(&layer.name).or_insert(kind) != kind {
                return Err(ErrorKind::LostInExport {
                    lost: format!(
                        "the cels of the layers called {:?} cannot be told apart",
                        layer.name
                    ),
                    remedy: "give each layer its own name, or export it without Ignore Empty",
                });
            }
        }
        Ok(())
    }

    fn check_names(&self) -> Result<(), ErrorKind> {
        SLICES.check(self.slices.len() as u64)?;
        SHEET_LAYERS.check(self.layers.len() as u64)?;
        let slices = self.slices.iter().map(|it| &it.name);
        let mut names = slices.chain(self.layers.iter().map(|it| &it.name));
        names.try_for_each(|name| BOX_NAME_BYTES.check(name.len() as u64))
    }

    /// A slice that is named for the pivot comes first, and one that is a box last.
    fn pivots(&self, verdicts: &[NameVerdict]) -> Option<(&Slice, Vec<Vec2>)> {
        let mut slices: Vec<_> = self.slices.iter().zip(verdicts).collect();
        slices.sort_by_cached_key(|(slice, verdict)| {
            (!names::is_pivot(&slice.name), verdict.is_some())
        });
        slices.into_iter().find_map(|(slice, _)| Some((slice, slice.pivots(self.frames.len())?)))
    }
}

impl<'a> Gatherer<'a> {
    fn new(sprite: &'a Sprite, slice_verdicts: &[NameVerdict], options: &SheetLoader) -> Self {
        let drawn = sprite.pivots(slice_verdicts);
        let frames =
            sprite.frames.iter().enumerate().map(|(index, &SpriteFrame { size, millis })| {
                let feet = Vec2::new(size[0] as f32 / 2.0, size[1] as f32);
                SheetFrame {
                    size,
                    pivot: options.pivot.or(drawn.as_ref().map(|it| it.1[index])).unwrap_or(feet),
                    time: FrameTime::Millis(millis.unwrap_or(USUAL_MILLIS)),
                    boxes: Vec::new(),
                    picture: index as u32,
                    new_swing: false,
                    is_left_out: millis.is_none(),
                }
            });
        let slice = drawn.as_ref().map(|it| it.0.name.clone());
        let findings = options.pivot.is_none().then_some(SheetFinding::Pivot { slice });
        let findings = sprite.findings.iter().cloned().chain(findings).collect();
        Self { sprite, frames: frames.collect(), findings, boxes: 0 }
    }

    fn add_slices(
        &mut self,
        verdicts: Vec<NameVerdict>,
        options: &SheetLoader,
    ) -> Result<(), Error> {
        for (slice, verdict) in self.sprite.slices.iter().zip(verdicts) {
            let Some((kind, rule)) = verdict else { continue };
            let holds_keys = kind != BoxKind::Attack || options.holds_attack_keys;
            let (name, mut frames) = (slice.name.as_str().into(), 0);
            for (area, range) in slice.places(self.frames.len(), holds_keys) {
                for frame in range.filter(|&it| self.sprite.frames[it].millis.is_some()) {
                    frames += 1;
                    self.add(frame, (&name, &slice.data), kind, area)?;
                }
            }
            let origin = Origin::Slice(slice.name.clone());
            self.findings.push(SheetFinding::Boxes { origin, kind, rule, frames });
            if !holds_keys {
                self.findings.push(SheetFinding::KeysNotHeld { slice: slice.name.clone() });
            }
        }
        Ok(())
    }

    fn add_layers(&mut self, verdicts: &[NameVerdict]) -> Result<(), Error> {
        let Sprite { art, layers, tags, .. } = self.sprite;
        let cels = art.cels.iter().enumerate().flat_map(|(frame, cels)| {
            cels.iter().filter_map(move |cel| {
                Some((frame, cel, cel.layer?, verdicts[cel.layer?].as_ref()?.0))
            })
        });
        let (mut pixels, mut gaps, mut copied) = (0, 0, 0);
        let afforded = cels.clone().try_for_each(|it| BOX_PIXELS.spend(&mut pixels, it.1.cost()));
        afforded.map_err(|kind| art.error(kind))?;

        let names: Vec<Arc<str>> = layers.iter().map(|layer| layer.name.as_str().into()).collect();
        let mut counts = vec![0; layers.len()];
        for (frame, cel, layer, kind) in cels {
            let areas = art.areas(cel, self.frames[frame].size, &mut gaps);
            let areas = areas.map_err(|error| error.in_frame(tags, frame))?;
            counts[layer] += usize::from(!areas.is_empty());
            let SpriteLayer { data, cel_data, .. } = &layers[layer];
            let data = match cel_data.get(&frame) {
                Some(own) => {
                    let afforded =
                        USER_DATA_COPIES.spend(&mut copied, own.weight() + data.weight());
                    afforded.map(|()| Arc::new(own.over(data))).map_err(|kind| art.error(kind))?
                }
                None => data.clone(),
            };
            areas
                .into_iter()
                .try_for_each(|area| self.add(frame, (&names[layer], &data), kind, area))?;
        }
        for ((layer, verdict), frames) in layers.iter().zip(verdicts).zip(counts) {
            let name = layer.name.clone();
            self.findings.extend(verdict.clone().map(|(kind, rule)| match layer.is_apart {
                true => SheetFinding::Boxes { origin: Origin::Layer(name), kind, rule, frames },
                false => SheetFinding::LayerNotExported { layer: name },
            }));
        }
        Ok(())
    }

    fn add(
        &mut self,
        frame: usize,
        (name, data): (&Arc<str>, &Arc<UserData>),
        kind: BoxKind,
        area: Area,
    ) -> Result<(), Error> {
        let shape = BOXES
            .spend(&mut self.boxes, 1)
            .and_then(|()| Ok(self.frames[frame].shape_of(area)?))
            .map_err(|kind| self.sprite.art.error(kind).in_frame(&self.sprite.tags, frame))?;
        self.frames[frame].boxes.push(SheetBox {
            name: name.clone(),
            kind,
            shape,
            data: data.clone(),
        });
        Ok(())
    }
}
