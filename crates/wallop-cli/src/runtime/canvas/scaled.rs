//! Drawing in a pixel-art game's own pixels, whatever the size of the canvas.

use wallop::{Figure, Posed, Rect, Vec2};

use super::colors::{INK, STEEL};
use super::font::Font;
use super::sprite::Sprite;
use super::{Canvas, Color};
use crate::runtime::camera::Lens;
use crate::runtime::game::ART_SIZE;
use crate::runtime::geometry::RectExt;

/// How long a curtain takes to close or to open.
pub(crate) const CURTAIN_TICKS: u32 = 12;

pub(crate) struct ScaledCanvas<'a> {
    pub(crate) canvas: &'a mut dyn Canvas,
    pub(crate) lens: Lens,
}

impl<'a> ScaledCanvas<'a> {
    /// Fixed to the screen, until it is given another lens.
    pub(crate) fn new(canvas: &'a mut dyn Canvas) -> Self {
        let visible = Rect::new(0.0, 0.0, ART_SIZE.x, ART_SIZE.y);
        Self { lens: Lens { visible, zoom: canvas.size().y / ART_SIZE.y }, canvas }
    }

    pub(crate) fn rect(&mut self, rect: Rect, color: Color) {
        self.canvas.rect(self.lens.rect(rect), color);
    }

    /// A border of one pixel on the inside of `rect`.
    pub(crate) fn frame(&mut self, rect: Rect, color: Color) {
        self.canvas.frame(self.lens.rect(rect), self.lens.zoom, color);
    }

    /// Fills just what collides.
    pub(crate) fn shape(&mut self, shape: Posed, color: Color) {
        let Self { canvas, lens } = self;
        shape.figures(|figure| match figure {
            Figure::Rect(rect) => canvas.rect(lens.rect(rect), color),
            Figure::Triangle(corners) => canvas.fill(&corners.map(|it| lens.point(it)), color),
            Figure::Capsule { ends, radius } => {
                canvas.capsule(ends.map(|it| lens.point(it)), radius * lens.zoom, color);
            }
            _ => {}
        });
    }

    /// The edges of polygons and the links of chains.
    pub(crate) fn edges(&mut self, shape: Posed, color: Color) {
        shape.figures(|figure| {
            if let Figure::Line(ends) = figure {
                self.canvas.line(ends.map(|it| self.lens.point(it)), self.lens.zoom, color);
            }
        });
    }

    /// A shape that the art shows through.
    pub(crate) fn glass(&mut self, shape: Posed, color: Color) {
        self.shape(shape, color.opacity(0.45));
        self.edges(shape, color);
        let bounds = shape.bounds().rect();
        shape.figures(|figure| match figure {
            Figure::Rect(rect) if rect == bounds => self.frame(rect, color),
            Figure::Capsule { ends, radius } => {
                let (ends, zoom) = (ends.map(|it| self.lens.point(it)), self.lens.zoom);
                self.canvas.ring(ends, radius * zoom, zoom, color);
            }
            _ => {}
        });
    }

    /// Dims all that has been drawn.
    pub(crate) fn veil(&mut self) {
        self.canvas.clear(INK.opacity(0.55));
    }

    /// A bar that is `share` full.
    pub(crate) fn meter(&mut self, rect: Rect, share: f32, color: Color) {
        self.rect(rect.padded(1.0), INK);
        self.rect(rect, STEEL.opacity(0.45));
        self.rect(Rect { w: (rect.w * share).ceil(), ..rect }, color);
    }

    /// Centred lines, one under the other.
    pub(crate) fn lines(&mut self, lines: &[impl AsRef<str>], top_middle: Vec2, color: Color) {
        for (row, line) in lines.iter().enumerate() {
            self.headline(
                line.as_ref(),
                top_middle + Vec2::new(0.0, 11.0 * row as f32),
                1.0,
                color,
            );
        }
    }

    /// A dark card with a rim round it.
    pub(crate) fn panel(&mut self, rect: Rect, rim: Color) {
        self.rect(rect.padded(1.0), rim);
        self.rect(rect, INK);
    }

    /// How to leave a title or a result.
    pub(crate) fn prompt(&mut self, purpose: &str, top_middle: Vec2, color: Color) {
        let how = self.canvas.hint("space or click", "tap");
        self.headline(&format!("{how} to {purpose}"), top_middle, 1.0, color);
    }

    /// Slats that close before a cut, and open after it.
    pub(crate) fn curtain(&mut self, ticks_from_cut: u32) {
        let closed = CURTAIN_TICKS.saturating_sub(ticks_from_cut) as f32;
        for y in (0..ART_SIZE.y as u32).step_by(CURTAIN_TICKS as usize) {
            self.rect(Rect::new(0.0, y as f32, ART_SIZE.x, closed), INK);
        }
    }

    pub(crate) fn sprite(&mut self, sprite: &Sprite, corner: Vec2) {
        let place = Rect::new(corner.x, corner.y, sprite.size().x, sprite.size().y);
        sprite.draw(self.canvas, self.lens.rect(place));
    }

    pub(crate) fn centered(&mut self, sprite: &Sprite, center: Vec2, scale: f32) {
        sprite.draw(self.canvas, self.lens.rect(Rect::centered(center, sprite.size() * scale)));
    }

    /// Stands a sprite on `feet`. A negative `stretch.x` mirrors it.
    pub(crate) fn figure(&mut self, sprite: &Sprite, feet: Vec2, stretch: Vec2) {
        let (w, h) = (sprite.size().x * stretch.x, sprite.size().y * stretch.y);
        sprite.draw(self.canvas, self.lens.rect(Rect::new(feet.x - w / 2.0, feet.y - h, w, h)));
    }

    pub(crate) fn text(&mut self, text: &str, corner: Vec2, color: Color) {
        self.canvas.text(text, self.lens.point(corner), Font { dot: self.lens.zoom }, color);
    }

    /// Centred, and outlined so that it reads on any background.
    pub(crate) fn headline(&mut self, text: &str, top_middle: Vec2, scale: f32, color: Color) {
        let (font, zoom) = (Font { dot: self.lens.zoom * scale }, self.lens.zoom);
        let corner = self.lens.point(top_middle) - Vec2::new(font.width(text) / 2.0, 0.0);
        font.strokes(text, corner, |Rect { x, y, w, h }| {
            let shadowed = Rect::new(x - zoom, y - zoom, w + 2.0 * zoom, h + zoom + font.dot);
            self.canvas.rect(shadowed, INK);
        });
        self.canvas.text(text, corner, font, color);
    }
}
