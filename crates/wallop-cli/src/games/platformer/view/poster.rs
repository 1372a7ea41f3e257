//! The fox chasing a beetle for ever, as a background for the arcade's menu.

use wallop::{Rect, Vec2};

use super::art::{ART, Paint};
use super::backdrop::Backdrop;
use super::figures::UPRIGHT;
use crate::games::platformer::level::Theme;
use crate::runtime::{ART_SIZE, Canvas, ScaledCanvas};

const GROUND: f32 = 160.0;

#[derive(Debug)]
pub(crate) struct Poster {
    backdrop: Backdrop,
    paint: Paint,
    ticks: u32,
}

impl Poster {
    pub(crate) fn new() -> Self {
        Self { backdrop: Backdrop::new(Theme::Meadow), paint: Paint::of(Theme::Meadow), ticks: 0 }
    }

    pub(crate) fn tick(&mut self) {
        self.ticks += 1;
    }

    pub(crate) fn draw(&self, canvas: &mut dyn Canvas, blend: f32) {
        let (mut scaled, scrolled) = (ScaledCanvas::new(canvas), self.ticks as f32 + blend);
        self.backdrop.draw(&mut scaled, scrolled);
        let layers = self.paint.turf.into_iter().chain([self.paint.ground[1]]);
        for (color, depth) in layers.zip([0.0, 2.0, 5.0, 7.0]) {
            scaled.rect(Rect::new(0.0, GROUND + depth, ART_SIZE.x, ART_SIZE.y), color);
        }
        for (index, ornament) in self.paint.ornaments.iter().enumerate() {
            let x = (index as f32 * 83.0 - scrolled).rem_euclid(ART_SIZE.x + 32.0) - 16.0;
            scaled.figure(ornament, Vec2::new(x, GROUND), UPRIGHT);
        }
        scaled.figure(ART.run.at(self.ticks), Vec2::new(136.0, GROUND), UPRIGHT);
        scaled.figure(ART.beetle.at(2 * self.ticks), Vec2::new(184.0, GROUND), UPRIGHT);
    }
}
