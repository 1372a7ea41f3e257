//! The picture of one level.

use wallop::{Figure, Rect, Vec2, World};
use wallop_import::Level;

use super::RenderArgs;
use super::page::{Ink, RenderSubject, Traced, comfortable_scale, fitting_scale};
use crate::runtime::debug_draw::palette;
use crate::runtime::{Canvas, ColliderKind, Lens, Pixmap, RectExt, row};
use crate::tools::art::{LevelArt, Showing};
use crate::tools::check::{Flaw, flaws};
use crate::tools::describe::rounded;
use crate::tools::reading::tile_of;
use crate::tools::{describe, shapes};

/// The art is painted in squares of this side, so that a huge map's tiles are never all listed.
const PANE: usize = 256;

pub(super) struct MapSubject<'a> {
    level: &'a Level,
    art: &'a LevelArt,
    world: World,
    lens: Lens,
    flaws: Vec<Flaw>,
    /// One for each ink.
    coats: Vec<Coat>,
}

#[derive(Clone, Copy)]
enum Coat {
    Shapes(ColliderKind),
    Spawn,
    Flaws,
}

impl<'a> MapSubject<'a> {
    pub(super) fn new(level: &'a Level, art: &'a LevelArt, args: &RenderArgs) -> Self {
        let (world, bounds, tile) = (level.to_world(), level.bounds().rect(), tile_of(level));
        let one_tile = Rect { w: tile, h: tile, ..bounds };
        let visible = args.area.unwrap_or_else(|| shapes::extent(&world, bounds.union(one_tile)));
        let size = Vec2::new(visible.w, visible.h);
        let wanted = args.scale.unwrap_or_else(|| comfortable_scale(size, 1600.0));
        let zoom = fitting_scale(size, wanted);
        if zoom < wanted {
            row("note", format_args!("shrunk to a scale of {zoom:.4}: --area shows a part of it"));
        }
        let flaws = flaws::find(level, args.map.view(level), args.walker).flaws;

        let is_there = |kind: &ColliderKind| {
            let findings = level.findings().iter();
            findings
                .filter_map(|it| Some(ColliderKind::new(it.role?, it.groups)))
                .any(|it| it == *kind)
        };
        let mut coats: Vec<_> =
            ColliderKind::ALL.into_iter().filter(is_there).map(Coat::Shapes).collect();
        coats.extend(level.spawn().map(|_| Coat::Spawn));
        coats.extend(flaws.first().map(|_| Coat::Flaws));
        Self { level, art, world, lens: Lens { visible, zoom }, flaws, coats }
    }

    /// A ring that is of one size on the page, whatever the scale.
    fn ring(&self, at: Vec2, radius: f32) -> [Figure; 1] {
        [Figure::Capsule { ends: [self.lens.point(at); 2], radius }]
    }
}

impl RenderSubject for MapSubject<'_> {
    fn title(&self) -> String {
        let Lens { visible: Rect { x, y, w, h }, zoom } = self.lens;
        let [x, y, w, h] = [x, y, w, h].map(rounded);
        let scale =
            if zoom < 1.0 { format!("1/{:.1}", 1.0 / zoom) } else { rounded(zoom).to_string() };
        format!("{}: {w} x {h} px from ({x}, {y}), scale {scale}", self.level.name())
    }

    fn size(&self) -> Vec2 {
        let Rect { w, h, .. } = self.lens.rect(self.lens.visible);
        Vec2::new(libm::fmaxf(w.ceil(), 1.0), libm::fmaxf(h.ceil(), 1.0))
    }

    fn paint_art(&self, pixmap: &mut Pixmap) {
        let Lens { visible, zoom } = self.lens;
        let side = PANE as f32;
        for y in (0..pixmap.height()).step_by(PANE).map(f32::from) {
            for x in (0..pixmap.width()).step_by(PANE).map(f32::from) {
                let visible =
                    Rect::new(visible.x + x / zoom, visible.y + y / zoom, side / zoom, side / zoom);
                let (mut pane, lens) = (Pixmap::new(Vec2::new(side, side)), Lens { visible, zoom });
                let canvas: &mut dyn Canvas = &mut pane;
                canvas.clear(palette::VOID);
                canvas.rect(lens.rect(self.level.bounds().rect()), palette::SKY);
                self.art.draw(canvas, &lens, Showing::AsPlan);
                canvas.clear(palette::VEIL);
                pixmap.paste(&pane, Vec2::new(x, y));
            }
        }
    }

    fn inks(&self) -> Vec<Ink> {
        let inks = self.coats.iter().map(|coat| match *coat {
            Coat::Shapes(kind) => Ink::new(kind.name(), palette::of(kind)),
            Coat::Spawn => Ink::new("spawn", palette::HERO),
            Coat::Flaws => Ink::new("warning", palette::WARNING).hollow(),
        });
        inks.collect()
    }

    fn trace(&self, ink: usize, draw: &mut dyn FnMut(Traced)) {
        match self.coats[ink] {
            Coat::Shapes(kind) => {
                let mut placed = Vec::new();
                shapes::each(&self.world, self.lens.visible, kind.group(), |collider, figures| {
                    if ColliderKind::of(collider) == kind {
                        placed.clear();
                        placed.extend(figures.iter().map(|&figure| self.lens.figure(figure)));
                        draw(Traced {
                            figures: &placed,
                            name: &|| describe::in_editor(self.level, collider),
                        });
                    }
                });
            }
            Coat::Spawn => {
                if let Some(spawn) = self.level.spawn() {
                    let figures = &self.ring(spawn.bounds.feet(), 7.0);
                    draw(Traced { figures, name: &|| describe::object(self.level, spawn) });
                }
            }
            Coat::Flaws => {
                for flaw in &self.flaws {
                    draw(Traced {
                        figures: &self.ring(flaw.at, 12.0),
                        name: &|| flaw.what.clone(),
                    });
                }
            }
        }
    }
}
