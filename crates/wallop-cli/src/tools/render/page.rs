//! A picture with its legend, laid out once for either format.

use wallop::{Figure, Rect, Vec2};

use crate::runtime::debug_draw::palette;
use crate::runtime::{Color, Font, Pixmap, escaped};

const LONGEST_SIDE: f32 = 16_000.0;
const MOST_PIXELS: f32 = 4096.0 * 4096.0;
const NARROWEST_PAGE: f32 = 720.0;

/// What is pictured: a map or a sprite. Its places are the page's pixels.
pub(super) trait RenderSubject {
    fn title(&self) -> String;

    fn size(&self) -> Vec2;

    /// Paints all that lies under the shapes, on a pixmap of its own size.
    fn paint_art(&self, pixmap: &mut Pixmap);

    /// From back to front.
    fn inks(&self) -> Vec<Ink>;

    /// Gives `draw` each shape in the ink at this index.
    fn trace(&self, ink: usize, draw: &mut dyn FnMut(Traced));

    fn labels(&self) -> Vec<Label> {
        Vec::new()
    }
}

/// How one kind of shape is drawn, and its word in the legend.
#[derive(Clone, Debug)]
pub(super) struct Ink {
    pub(super) name: String,
    pub(super) color: Color,
    /// The opacity within the outline.
    pub(super) fill: f32,
}

impl Ink {
    pub(super) fn new(name: impl ToString, color: Color) -> Self {
        Self { name: name.to_string(), color, fill: 0.35 }
    }

    /// For marks, which must not hide what they point at.
    pub(super) fn hollow(self) -> Self {
        Self { fill: 0.0, ..self }
    }
}

pub(super) struct Traced<'a> {
    pub(super) figures: &'a [Figure],
    pub(super) name: &'a dyn Fn() -> String,
}

#[derive(Clone, Debug)]
pub(super) struct Label {
    pub(super) text: String,
    pub(super) corner: Vec2,
    pub(super) font: Font,
    pub(super) color: Color,
}

impl Label {
    /// With as much of `text` as fits in `room`.
    pub(super) fn new(text: &str, corner: Vec2, room: f32, font: Font, color: Color) -> Self {
        let text = escaped(text).chars().take((room / font.width(" ")) as usize).collect();
        Self { text, corner, font, color }
    }
}

/// The plate at the top left, and under it the title and the legend.
pub(super) struct Page<'a> {
    pub(super) subject: &'a dyn RenderSubject,
    pub(super) size: Vec2,
    pub(super) labels: Vec<Label>,
    pub(super) swatches: Vec<(Rect, Ink)>,
}

impl<'a> Page<'a> {
    pub(super) fn new(subject: &'a dyn RenderSubject) -> Self {
        let Vec2 { x: width, y: height } = subject.size();
        let font = Font { dot: (libm::fminf(width, 2.0 * height) / 600.0).floor().clamp(2.0, 6.0) };
        let (width, margin) = (libm::fmaxf(width, NARROWEST_PAGE), font.height());
        let (mut labels, mut swatches) = (subject.labels(), Vec::new());
        let (mut pen, room) = (Vec2::new(margin, height + margin), width - 2.0 * margin);
        let next_line = |pen: Vec2| Vec2::new(margin, pen.y + font.line_height() + 2.0 * font.dot);
        labels.push(Label::new(&subject.title(), pen, room, font, palette::QUIET_TEXT));
        pen = next_line(pen);
        for ink in subject.inks() {
            let length = font.line_height() + font.width(&ink.name);
            if pen.x + length > width - margin {
                pen = next_line(pen);
            }
            let after_swatch = pen + Vec2::new(font.line_height(), 0.0);
            labels.push(Label::new(&ink.name, after_swatch, room, font, palette::TEXT));
            swatches.push((Rect::new(pen.x, pen.y, font.height(), font.height()), ink));
            pen.x += length + font.width("  ");
        }
        Self { subject, size: Vec2::new(width, pen.y + font.height() + margin), labels, swatches }
    }

    pub(super) fn art(&self) -> Pixmap {
        let mut art = Pixmap::new(self.subject.size());
        self.subject.paint_art(&mut art);
        art
    }
}

/// The largest scale up to `wanted` at which something of this size is within the limits of a plate.
pub(super) fn fitting_scale(size: Vec2, wanted: f32) -> f32 {
    let by_side = LONGEST_SIDE / libm::fmaxf(size.x, size.y);
    libm::fminf(wanted, libm::fminf(by_side, (MOST_PIXELS / (size.x * size.y)).sqrt()))
}

/// A whole scale at which pixel art of this size is about `comfortable` long.
pub(super) fn comfortable_scale(size: Vec2, comfortable: f32) -> f32 {
    (comfortable / libm::fmaxf(size.x, size.y)).floor().clamp(1.0, 32.0)
}
