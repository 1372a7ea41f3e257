//! The map: its art or its shapes, its captions, and the hero.

use wallop::{Groups, Rect, Vec2};

use super::{Session, overlay};
use crate::runtime::debug_draw::palette;
use crate::runtime::{
    Canvas, Font, Lens, Overlay, Painter, RectExt, paint_passable, paint_shapes, visible_figures,
};
use crate::tools::art::Showing;
use crate::tools::play::stage::PlayedMap;

pub(super) fn draw(
    session: &Session,
    canvas: &mut dyn Canvas,
    lens: &Lens,
    font: Font,
    hero: Rect,
    shown: Overlay,
) {
    let mut painter = Painter { canvas, lens, font };
    let Session { stage, state, touched, entered, gaze, .. } = session;
    draw_backdrop(&mut painter, stage);
    match stage.art.as_ref().filter(|_| shown != Overlay::Alone) {
        Some(art) => art.draw(painter.canvas, lens, Showing::InPlay),
        None => paint_shapes(&mut painter, &state.world, touched, entered),
    }
    if stage.art.is_some() && shown == Overlay::On {
        painter.canvas.clear(palette::VEIL);
        paint_passable(
            &mut painter,
            &visible_figures(&state.world, lens.visible, !Groups::ACTOR),
            touched,
            entered,
        );
        overlay::solids(painter.canvas, lens, &state.world, touched, font.dot);
    }
    draw_captions(&mut painter, stage);
    draw_hero(&mut painter, hero, *gaze);
    painter.normals(&state.world, touched, hero);
}

fn draw_backdrop(painter: &mut Painter, stage: &PlayedMap) {
    painter.canvas.clear(palette::VOID);
    let (map, size) = (painter.lens.rect(stage.area), painter.canvas.size());
    painter.canvas.rect(map, palette::SKY);
    let spacing = stage.tile * painter.lens.zoom;
    let lines = |start: f32, length: f32| {
        let count = (length / spacing) as u32;
        (0..=count).map(move |index| (start.rem_euclid(spacing) + index as f32 * spacing).round())
    };
    for x in lines(map.x, size.x).filter(|x| (map.x..map.x + map.w).contains(x)) {
        painter.canvas.rect(Rect { x, w: 1.0, ..map }, palette::GRID);
    }
    for y in lines(map.y, size.y).filter(|y| (map.y..map.y + map.h).contains(y)) {
        painter.canvas.rect(Rect { y, h: 1.0, ..map }, palette::GRID);
    }
}

fn draw_captions(painter: &mut Painter, stage: &PlayedMap) {
    let near = painter.lens.visible.padded(painter.lens.visible.w / 2.0);
    for caption in stage.captions.iter().filter(|caption| near.holds(caption.top_middle)) {
        let mut at = painter.lens.point(caption.top_middle);
        for (index, line) in caption.text.lines().enumerate() {
            let color = if index == 0 { palette::TEXT } else { palette::QUIET_TEXT };
            let corner = at - Vec2::new(painter.font.width(line) / 2.0, 0.0);
            painter.canvas.text(line, corner, painter.font, color);
            at.y += painter.font.line_height();
        }
    }
}

/// Exactly its collision box, with no squash or stretch: the fit is what is on show.
fn draw_hero(painter: &mut Painter, hero: Rect, gaze: Vec2) {
    let body = painter.lens.rect(hero);
    painter.canvas.rect(body, palette::HERO);
    let between_eyes = body.center() + (gaze * 0.15 - Vec2::new(0.0, 0.15)) * body.w;
    for side in [-0.17, 0.17] {
        let eye = between_eyes + Vec2::new(side * body.w, 0.0);
        painter.canvas.rect(Rect::centered(eye, Vec2::new(0.14, 0.26) * body.w), palette::SKY);
    }
}
