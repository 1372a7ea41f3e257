//! The picture of a sprite: its frames in rows, each with its boxes.

use std::sync::Arc;

use wallop::{Figure, FrameTime, Rect, Vec2};
use wallop_import::{BoxKind, Sheet, SheetFrame};

use super::page::{Ink, Label, RenderSubject, Traced, comfortable_scale, fitting_scale};
use crate::runtime::debug_draw::palette;
use crate::runtime::{Canvas, ColliderKind, Color, Font, Image, Lens, Pixmap, RectExt, Stamp, row};
use crate::tools::describe::{counted, rounded};

const KINDS: [(BoxKind, ColliderKind); 4] = [
    (BoxKind::Push, ColliderKind::Pickup),
    (BoxKind::Hurt, ColliderKind::Water),
    (BoxKind::Shield, ColliderKind::Ladder),
    (BoxKind::Attack, ColliderKind::Hazard),
];

/// Lighter than the page, since sprites have dark outlines.
const CARD: Color = Color::hex(0x39415e);
const FONT: Font = Font { dot: 2.0 };
const MARGIN: f32 = 12.0;
const CAPTION: Vec2 = Vec2::new(168.0, 48.0);

pub(super) struct SpriteSubject<'a> {
    sheet: &'a Sheet,
    name: String,
    /// The frames that are not left out of an export, in order.
    shown: Vec<usize>,
    /// What any frame covers, from its pivot, so that the pivots of a row line up.
    reach: Rect,
    zoom: f32,
    /// The size of a frame with its caption and margin.
    card: Vec2,
    /// Under 1 if there are so many frames that all must shrink.
    shrink: f32,
    columns: usize,
    kinds: Vec<(BoxKind, ColliderKind)>,
}

impl<'a> SpriteSubject<'a> {
    pub(super) fn new(sheet: &'a Sheet, name: String, scale: Option<f32>) -> Self {
        let frames = sheet.frames();
        let shown: Vec<_> = (0..frames.len()).filter(|&it| !frames[it].is_left_out).collect();
        let boxes = || frames.iter().flat_map(|frame| &frame.boxes);
        let parts = frames.iter().map(picture_of).chain(boxes().map(|it| it.shape.bounds().rect()));
        let reach = parts.fold(Rect::new(0.0, 0.0, 0.0, 0.0), Rect::union).padded(1.0);
        let size = Vec2::new(reach.w, reach.h);
        let zoom = scale.unwrap_or_else(|| comfortable_scale(size, 240.0));
        let card = Vec2::new(
            libm::fmaxf(size.x * zoom, CAPTION.x).ceil() + 2.0 * MARGIN,
            (size.y * zoom).ceil() + CAPTION.y + MARGIN,
        );
        // About twice as wide as it is high.
        let columns = (2.0 * shown.len() as f32 * card.y / card.x).sqrt().ceil() as usize;
        let kinds = KINDS.into_iter().filter(|kind| boxes().any(|it| it.kind == kind.0)).collect();
        let columns = columns.clamp(1, shown.len());
        let whole = Self { sheet, name, shown, reach, zoom, card, shrink: 1.0, columns, kinds };
        let shrink = fitting_scale(whole.size(), 1.0);
        if shrink < 1.0 {
            row("note", format_args!("shrunk to a scale of {:.4}", zoom * shrink));
        }
        Self { zoom: zoom * shrink, card: card * shrink, shrink, ..whole }
    }

    fn frames(&self) -> impl Iterator<Item = (usize, &SheetFrame)> {
        self.shown.iter().map(|&index| (index, &self.sheet.frames()[index]))
    }

    /// From a frame's pivot to the page.
    fn lens(&self, frame: usize) -> Lens {
        let corner = self.corner(frame) / self.zoom;
        let visible = Rect { x: self.reach.x - corner.x, y: self.reach.y - corner.y, ..self.reach };
        Lens { visible, zoom: self.zoom }
    }

    fn corner(&self, frame: usize) -> Vec2 {
        let card = self.shown.partition_point(|&it| it < frame);
        let (column, row) = ((card % self.columns) as f32, (card / self.columns) as f32);
        Vec2::new(column * self.card.x, row * self.card.y) + Vec2::new(MARGIN, MARGIN) * self.shrink
    }
}

fn picture_of(SheetFrame { pivot, size: [width, height], .. }: &SheetFrame) -> Rect {
    Rect::new(-pivot.x, -pivot.y, *width as f32, *height as f32)
}

impl RenderSubject for SpriteSubject<'_> {
    fn title(&self) -> String {
        let frames = counted(self.shown.len(), "frame");
        format!("{}: {frames}, scale {}", self.name, rounded(self.zoom))
    }

    fn size(&self) -> Vec2 {
        let rows = self.shown.len().div_ceil(self.columns);
        Vec2::new((self.columns as f32 * self.card.x).ceil(), (rows as f32 * self.card.y).ceil())
    }

    fn paint_art(&self, pixmap: &mut Pixmap) {
        let canvas: &mut dyn Canvas = pixmap;
        canvas.clear(palette::VOID);
        for (index, frame) in self.frames() {
            let lens = self.lens(index);
            canvas.rect(lens.rect(self.reach), palette::SKY);
            canvas.rect(lens.rect(picture_of(frame)), CARD);
        }
        for shared in self.sheet.images() {
            let (bitmap, frames) = match shared {
                Ok(shared) => shared,
                Err(error) => {
                    return row("note", format_args!("drawn without art from here on: {error}"));
                }
            };
            let image = Arc::new(Image::new(bitmap.size(), bitmap.rgba().into()));
            for index in frames {
                let picture = picture_of(&self.sheet.frames()[index]);
                let source = Rect { x: 0.0, y: 0.0, ..picture };
                canvas.image(&image, Stamp::new(source, self.lens(index).rect(picture).corners()));
            }
        }
    }

    fn inks(&self) -> Vec<Ink> {
        let boxes = self.kinds.iter().map(|&(kind, like)| Ink::new(kind, palette::of(like)));
        boxes.chain([Ink::new("pivot", palette::HERO)]).collect()
    }

    fn trace(&self, ink: usize, draw: &mut dyn FnMut(Traced)) {
        for (index, frame) in self.frames() {
            let lens = self.lens(index);
            let Some(&(kind, _)) = self.kinds.get(ink) else {
                let pivot = lens.point(Vec2::ZERO);
                let arms = [Vec2::new(6.0, 0.0), Vec2::new(0.0, 6.0)].map(|arm| arm * self.shrink);
                let figures = &arms.map(|arm| Figure::Line([pivot - arm, pivot + arm]));
                draw(Traced { figures, name: &|| format!("pivot of frame {}", index + 1) });
                continue;
            };
            for it in frame.boxes.iter().filter(|it| it.kind == kind) {
                let mut figures = Vec::new();
                it.shape.figures(|figure| figures.push(lens.figure(figure)));
                draw(Traced {
                    figures: &figures,
                    name: &|| format!("{:?} in frame {}", it.name, index + 1),
                });
            }
        }
    }

    fn labels(&self) -> Vec<Label> {
        let font = Font { dot: (FONT.dot * self.shrink).floor() };
        let (room, mut labels) = (self.card.x - MARGIN * self.shrink, Vec::new());
        for (index, frame) in self.frames().filter(|_| font.dot > 0.0) {
            let tag = self.sheet.tags().iter().find(|tag| tag.frames.contains(&index));
            let time = match frame.time {
                FrameTime::Ticks(ticks) => counted(ticks as usize, "tick"),
                FrameTime::Millis(millis) => format!("{millis} ms"),
                FrameTime::PerSecond(rate) => format!("1/{rate} s"),
                _ => String::new(),
            };
            let first =
                self.corner(index) + Vec2::new(0.0, self.reach.h * self.zoom + 3.0 * font.dot);
            let second = first + Vec2::new(0.0, font.line_height());
            let heading = format!("{} {}", index + 1, tag.map_or("", |tag| &tag.name));
            labels.push(Label::new(heading.trim_end(), first, room, font, palette::TEXT));
            labels.push(Label::new(&time, second, room, font, palette::QUIET_TEXT));
        }
        labels
    }
}
