//! A page as pixels. Shapes of one ink that touch share one outline, as they act as one.

use std::io;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use wallop::{Figure, Rect, Vec2};

use super::page::{Ink, Label, Page, RenderSubject, Traced};
use crate::runtime::debug_draw::palette;
use crate::runtime::{Canvas, Color, Pixmap};
use crate::tools::shapes;

/// The width of an outline, in pixels.
const OUTLINE: usize = 2;

pub(super) fn encode(page: &Page) -> io::Result<Vec<u8>> {
    let mut art = page.art();
    for (index, ink) in page.subject.inks().iter().enumerate() {
        lay_ink(&mut art, page.subject, index, ink);
    }
    let mut pixmap = Pixmap::new(page.size);
    (&mut pixmap as &mut dyn Canvas).clear(palette::VOID);
    pixmap.paste(&art, Vec2::ZERO);
    drop(art);

    let canvas: &mut dyn Canvas = &mut pixmap;
    for (swatch, ink) in &page.swatches {
        canvas.rect(*swatch, ink.color.opacity(ink.fill));
        canvas.frame(*swatch, OUTLINE as f32, ink.color);
    }
    for Label { text, corner, font, color } in &page.labels {
        canvas.text(text, *corner, *font, *color);
    }
    to_png(&pixmap)
}

pub(super) fn to_png(pixmap: &Pixmap) -> io::Result<Vec<u8>> {
    let (mut bytes, rgba) = (Vec::new(), pixmap.pixels().as_flattened());
    PngEncoder::new(&mut bytes)
        .write_image(rgba, pixmap.width().into(), pixmap.height().into(), ExtendedColorType::Rgba8)
        .map_err(io::Error::other)?;
    Ok(bytes)
}

/// Blends all the shapes of one ink over the plate's `art`.
pub(super) fn lay_ink(art: &mut Pixmap, subject: &dyn RenderSubject, index: usize, ink: &Ink) {
    let mut stencil = Pixmap::new(subject.size());
    subject.trace(index, &mut |Traced { figures, .. }| cut(&mut stencil, figures));
    let (width, covered) = (usize::from(stencil.width()), stencil.pixels());
    let is_within = |at: usize| covered[at][3] > 0;
    for (row, line) in covered.chunks(width).enumerate() {
        for (column, pixel) in line.iter().enumerate() {
            let (at, is_inside) = (row * width + column, pixel[3] > 0);
            let is_across = |reach: usize| {
                (column >= reach && is_within(at - reach) != is_inside)
                    || (column + reach < width && is_within(at + reach) != is_inside)
                    || (row >= reach && is_within(at - reach * width) != is_inside)
                    || (at + reach * width < covered.len()
                        && is_within(at + reach * width) != is_inside)
            };
            let color = match is_inside {
                true if (1..=OUTLINE).any(is_across) => ink.color,
                true => ink.color.opacity(ink.fill),
                // A dark edge keeps the outline in sight on pale art.
                false if is_across(1) => palette::VEIL,
                false => continue,
            };
            art.paint(row, column..column + 1, color);
        }
    }
}

/// Marks the pixels of a shape: at least one, however small it comes out.
fn cut(stencil: &mut dyn Canvas, figures: &[Figure]) {
    const MARK: Color = Color::hex(0xffffff);
    let is_chain = shapes::is_chain(figures);
    let dot = |at: Vec2| Rect::centered(at, Vec2::new(1.0, 1.0));
    for &figure in figures {
        match figure {
            Figure::Rect(rect) => stencil.rect(at_least_a_pixel(rect), MARK),
            Figure::Line(ends) if is_chain => {
                stencil.line(ends, OUTLINE as f32, MARK);
                stencil.rect(dot(ends[0]), MARK);
            }
            Figure::Triangle([a, b, c]) => {
                stencil.solid(figure, MARK);
                stencil.rect(dot((a + b + c) / 3.0), MARK);
            }
            Figure::Capsule { ends, .. } => {
                stencil.solid(figure, MARK);
                stencil.rect(dot(ends[0]), MARK);
            }
            _ => {}
        }
    }
}

pub(super) fn at_least_a_pixel(rect: Rect) -> Rect {
    match rect.w < 1.0 || rect.h < 1.0 {
        true => Rect::centered(
            rect.center(),
            Vec2::new(libm::fmaxf(rect.w, 1.0), libm::fmaxf(rect.h, 1.0)),
        ),
        false => rect,
    }
}
