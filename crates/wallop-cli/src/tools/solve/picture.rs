//! The route and what can be reached, over the art.

use std::io;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use wallop::{Bounds, Groups, Rect, Vec2};
use wallop_nav::Verdict;

use super::Findings;
use super::ends::Ends;
use super::report::word;
use crate::runtime::debug_draw::palette;
use crate::runtime::{Canvas, ColliderKind, Color, Font, Lens, Pixmap, RectExt};
use crate::tools::art::Showing;
use crate::tools::play::PlayedMap;
use crate::tools::shapes;

const LEAST_SIDE: f32 = 1600.0;
const LONGEST_SIDE: f32 = 6000.0;
const MOST_PIXELS: f32 = 12e6;

const REACH: Color = Color::hex(0x4de1c1);
const GOAL: Color = Color::hex(0x7dff6b);
const TRAP: Color = Color::hex(0xff8a3d);

const LEGEND: [(&str, Color); 5] = [
    ("route", palette::HERO),
    ("in reach", REACH),
    ("goal", GOAL),
    ("missed pickup", palette::WARNING),
    ("no way out", TRAP),
];

/// A PNG, and its size.
pub(super) fn draw(
    stage: &PlayedMap,
    ends: &Ends,
    found: &Findings,
) -> io::Result<(Vec<u8>, Vec2)> {
    let marks = ends.goal.iter().map(|it| it.shape.bounds()).chain([ends.start]);
    let all = marks.chain(found.trail.iter().copied()).map(|it| it.rect());
    let visible = all.fold(stage.extent, RectExt::union).padded(stage.tile / 2.0);
    let longer = libm::fmaxf(visible.w, visible.h);
    let fitting =
        libm::fminf(LONGEST_SIDE / longer, (MOST_PIXELS / (visible.w * visible.h)).sqrt());
    let zoom = libm::fminf((LEAST_SIDE / longer).floor().clamp(1.0, 32.0), fitting);
    let lens = Lens { visible, zoom };
    let plate = Vec2::new(libm::fmaxf((visible.w * zoom).ceil(), 960.0), (visible.h * zoom).ceil());
    let font = Font { dot: (plate.x / 700.0).floor().clamp(2.0, 6.0) };
    let size = plate + Vec2::new(0.0, 3.0 * font.height());

    let mut pixmap = Pixmap::new(size);
    let canvas: &mut dyn Canvas = &mut pixmap;
    draw_scenery(canvas, &lens, stage);
    for cell in &found.reach {
        // On whole pixels, so that neighbours neither overlap nor part.
        let [from, _, to, _] =
            lens.rect(cell.rect()).corners().map(|it| Vec2::new(it.x.round(), it.y.round()));
        canvas.rect(Rect::new(from.x, from.y, to.x - from.x, to.y - from.y), REACH.opacity(0.22));
    }
    // Marks grow with the picture, as its text does.
    let pen = font.dot / 2.0;
    let mut frame = |bounds: Bounds, color| {
        canvas.frame(lens.rect(bounds.rect()).padded(4.0 * pen), 3.0 * pen, color);
    };
    found.traps.iter().for_each(|&it| frame(it, TRAP));
    ends.goal.iter().for_each(|it| frame(it.shape.bounds(), GOAL));
    let missed = ends.pickups.iter().zip(&found.pickups).filter(|it| *it.1 != Verdict::Reached);
    missed.for_each(|it| frame(it.0.shape.bounds(), palette::WARNING));
    for (width, color) in [(5.0, palette::VOID), (2.5, palette::HERO)] {
        for pair in found.trail.windows(2).filter(|it| it[0] != it[1]) {
            canvas.line([pair[0], pair[1]].map(|it| lens.point(it.center())), width * pen, color);
        }
    }
    canvas.rect(lens.rect(ends.start.rect()), palette::HERO);
    draw_legend(canvas, plate.y, font, found.verdict);

    let (mut bytes, rgba) = (Vec::new(), pixmap.pixels().as_flattened());
    PngEncoder::new(&mut bytes)
        .write_image(rgba, pixmap.width().into(), pixmap.height().into(), ExtendedColorType::Rgba8)
        .map_err(io::Error::other)?;
    Ok((bytes, size))
}

fn draw_scenery(canvas: &mut dyn Canvas, lens: &Lens, stage: &PlayedMap) {
    canvas.clear(palette::VOID);
    canvas.rect(lens.rect(stage.area), palette::SKY);
    if let Some(art) = &stage.art {
        art.draw(canvas, lens, Showing::AsPlan);
        canvas.clear(palette::VEIL);
    }
    shapes::each(&stage.world, lens.visible, Groups::ALL, |collider, figures| {
        let kind = ColliderKind::of(collider);
        for figure in
            figures.iter().map(|&it| lens.figure(it)).filter(|_| kind != ColliderKind::Sensor)
        {
            match figure {
                wallop::Figure::Line(ends) => canvas.line(ends, 2.0, palette::of(kind)),
                _ => canvas.solid(figure, palette::of(kind).opacity(0.45)),
            }
        }
    });
}

fn draw_legend(canvas: &mut dyn Canvas, top: f32, font: Font, verdict: Verdict) {
    let (size, side) = (canvas.size(), font.height());
    canvas.rect(Rect::new(0.0, top, size.x, size.y - top), palette::VOID);
    let mut pen = Vec2::new(side, top + side);
    canvas.text(
        word(verdict),
        pen,
        font,
        if verdict == Verdict::Reached { GOAL } else { palette::WARNING },
    );
    pen.x += font.width(word(verdict)) + 2.0 * side;
    for (name, color) in LEGEND {
        canvas.rect(Rect::new(pen.x, pen.y, side, side), color);
        canvas.text(name, pen + Vec2::new(font.line_height(), 0.0), font, palette::TEXT);
        pen.x += font.line_height() + font.width(name) + side;
    }
}
