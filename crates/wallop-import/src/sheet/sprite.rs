//! What Aseprite's two formats have in common, and the search for boxes in it.

use std::sync::Arc;

use wallop::{FrameTime, Shape, Vec2};

use super::art::Art;
use super::finding::{Origin, SheetFinding};
use super::frame::{BoxKind, SheetBox, SheetFrame};
use super::loader::SheetLoader;
use super::names::NameVerdict;
use super::slice::Slice;
use super::tag::Tag;
use super::{Sheet, names, patches};
use crate::bitmap::Area;
use crate::error::{Error, ErrorKind};
use crate::limits::{BOX_NAME_BYTES, BOX_PIXELS, BOXES, SHEET_LAYERS, SLICES};

pub(super) struct Sprite {
    /// The size and the milliseconds of each.
    pub(super) frames: Vec<([u32; 2], u32)>,
    pub(super) tags: Vec<Tag>,
    pub(super) slices: Vec<Slice>,
    pub(super) layers: Vec<SpriteLayer>,
    pub(super) art: Art,
}

pub(super) struct SpriteLayer {
    pub(super) name: String,
    /// The index of the group that it is in, which comes before it.
    pub(super) group: Option<usize>,
    pub(super) is_group: bool,
    /// Whether the file holds its pixels apart from those of the others.
    pub(super) is_apart: bool,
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
        let mut gatherer = Gatherer::new(&self, &slice_verdicts, options);
        gatherer.add_slices(slice_verdicts, options)?;
        gatherer.add_layers(&layer_verdicts)?;
        let Gatherer { frames, mut findings, boxes, .. } = gatherer;

        for cels in &mut self.art.cels {
            cels.retain(|cel| cel.layer.is_none_or(|layer| layer_verdicts[layer].is_none()));
        }
        let Self { tags, slices, layers, art, .. } = self;
        let layers: Vec<_> = layers.into_iter().map(|layer| layer.name).collect();
        if boxes == 0 {
            let slices = slices.iter().map(|slice| slice.name.clone()).collect();
            findings.push(SheetFinding::NoBoxes { slices, layers: layers.clone() });
        }
        let (path, art) = (art.path.clone(), Arc::new(art));
        Sheet { path, frames, tags, slices, layers, findings, art }.checked()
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
        let frames = sprite.frames.iter().enumerate().map(|(index, &(size, millis))| {
            let feet = Vec2::new(size[0] as f32 / 2.0, size[1] as f32);
            SheetFrame {
                size,
                pivot: options.pivot.or(drawn.as_ref().map(|it| it.1[index])).unwrap_or(feet),
                time: FrameTime::Millis(millis),
                boxes: Vec::new(),
                picture: index as u32,
                new_swing: false,
            }
        });
        let slice = drawn.as_ref().map(|it| it.0.name.clone());
        let findings = options.pivot.is_none().then_some(SheetFinding::Pivot { slice });
        Self { sprite, frames: frames.collect(), findings: Vec::from_iter(findings), boxes: 0 }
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
                frames += range.len();
                range.into_iter().try_for_each(|frame| self.add(frame, &name, kind, area))?;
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
        let (mut pixels, mut gaps) = (0, 0);
        let afforded = cels.clone().try_for_each(|it| BOX_PIXELS.spend(&mut pixels, it.1.cost()));
        afforded.map_err(|kind| art.error(kind))?;

        let names: Vec<Arc<str>> = layers.iter().map(|layer| layer.name.as_str().into()).collect();
        let mut counts = vec![0; layers.len()];
        for (frame, cel, layer, kind) in cels {
            let areas = art.unpack(cel).and_then(|image| {
                let shown = image.shown(cel.at, self.frames[frame].size);
                patches::rectangles(&image, shown, &mut gaps).map_err(|kind| art.error(kind))
            });
            let areas = areas.map_err(|error| error.in_frame(tags, frame))?;
            counts[layer] += usize::from(!areas.is_empty());
            for [x, y, width, height] in areas {
                self.add(
                    frame,
                    &names[layer],
                    kind,
                    [x + cel.at[0], y + cel.at[1], width, height],
                )?;
            }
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
        name: &Arc<str>,
        kind: BoxKind,
        area: Area,
    ) -> Result<(), Error> {
        let ([x, y, width, height], pivot) = (area.map(|it| it as f32), self.frames[frame].pivot);
        let shape = BOXES
            .spend(&mut self.boxes, 1)
            .and_then(|()| Ok(Shape::rect([x - pivot.x, y - pivot.y, width, height])?))
            .map_err(|kind| self.sprite.art.error(kind).in_frame(&self.sprite.tags, frame))?;
        self.frames[frame].boxes.push(SheetBox { name: name.clone(), kind, shape });
        Ok(())
    }
}
