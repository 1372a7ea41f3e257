//! The window as a [`Canvas`].

use macroquad::color::WHITE;
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::texture::{DrawTextureParams, FilterMode, Texture2D, draw_texture_ex};
use macroquad::window::{screen_height, screen_width};
use wallop::{Rect, Vec2};

use crate::canvas::{Canvas, Color, Pixmap};
use crate::game::{ART_SIZE, Game, Look};
use crate::geometry::centered;

/// Pixel art is drawn this much finer than its pixels, so that it scrolls by less than one.
const FINENESS: f32 = 2.0;

pub(super) struct Screen {
    /// Reused for every polygon.
    fan: Mesh,
    /// Pixel art is drawn here and shown as one texture, which is quick even with no GPU.
    pixmap: Pixmap,
    texture: Texture2D,
}

impl Screen {
    pub(super) fn new() -> Self {
        let pixmap = Pixmap::new(ART_SIZE * FINENESS);
        let texture =
            Texture2D::from_rgba8(pixmap.width(), pixmap.height(), pixmap.pixels().as_flattened());
        texture.set_filter(FilterMode::Nearest);
        let fan = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
        Self { fan, pixmap, texture }
    }

    pub(super) fn show(&mut self, game: &dyn Game, blend: f32) {
        if game.look() == Look::Diagram {
            return game.draw(self, blend);
        }
        let Rect { x, y, w, h } = letterbox(self.size());
        let Self { pixmap, texture, .. } = self;
        game.draw(pixmap, blend);
        let bytes = pixmap.pixels().as_flattened();
        texture.update_from_bytes(pixmap.width().into(), pixmap.height().into(), bytes);
        let stretched = DrawTextureParams { dest_size: Some((w, h).into()), ..Default::default() };
        draw_texture_ex(texture, x, y, WHITE, stretched);
    }
}

/// Where pixel art goes in a window of this size.
pub(super) fn letterbox(window: Vec2) -> Rect {
    centered(window / 2.0, ART_SIZE * libm::fminf(window.x / ART_SIZE.x, window.y / ART_SIZE.y))
}

impl Canvas for Screen {
    fn size(&self) -> Vec2 {
        Vec2::new(screen_width(), screen_height())
    }

    fn fill(&mut self, corners: &[Vec2], color: Color) {
        let vertex = |at: &Vec2| Vertex::new(at.x, at.y, 0.0, 0.0, 0.0, color.0.into());
        self.fan.vertices.clear();
        self.fan.vertices.extend(corners.iter().map(vertex));
        self.fan.indices.clear();
        self.fan.indices.extend((2..corners.len() as u16).flat_map(|last| [0, last - 1, last]));
        draw_mesh(&self.fan);
    }
}
