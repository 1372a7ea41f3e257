//! The window as a [`Canvas`].

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use macroquad::color::WHITE;
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::texture::{DrawTextureParams, FilterMode, Texture2D, draw_texture_ex};
use macroquad::window::{screen_height, screen_width};
use wallop::{Rect, Vec2};

use crate::runtime::canvas::{Canvas, Color, Device, Image, Pixmap, Stamp};
use crate::runtime::game::{ART_SIZE, Look};
use crate::runtime::geometry::RectExt;
use crate::runtime::screen::Screen;

/// Pixel art is drawn this much finer than its pixels, so that it scrolls by less than one.
const FINENESS: f32 = 2.0;

pub(super) struct WindowCanvas {
    /// Reused for every polygon.
    fan: Mesh,
    /// Pixel art is drawn here and shown as one texture, which is quick even with no GPU.
    pixmap: Pixmap,
    texture: Texture2D,
    /// The images that have been drawn, by their addresses, for as long as they live.
    uploaded: HashMap<*const Image, (Weak<Image>, Texture2D)>,
}

impl WindowCanvas {
    pub(super) fn new() -> Self {
        let pixmap = Pixmap::new(ART_SIZE * FINENESS);
        let texture =
            Texture2D::from_rgba8(pixmap.width(), pixmap.height(), pixmap.pixels().as_flattened());
        texture.set_filter(FilterMode::Nearest);
        let fan = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
        Self { fan, pixmap, texture, uploaded: HashMap::new() }
    }

    pub(super) fn draw_screen(&mut self, screen: &dyn Screen, blend: f32, device: Device) {
        self.pixmap.device = device;
        self.uploaded.retain(|_, (image, _)| image.strong_count() > 0);
        if screen.look() == Look::Diagram {
            return screen.draw(self, blend);
        }
        let Rect { x, y, w, h } = letterbox(self.size());
        let Self { pixmap, texture, .. } = self;
        screen.draw(pixmap, blend);
        let bytes = pixmap.pixels().as_flattened();
        texture.update_from_bytes(pixmap.width().into(), pixmap.height().into(), bytes);
        let stretched = DrawTextureParams { dest_size: Some((w, h).into()), ..Default::default() };
        draw_texture_ex(texture, x, y, WHITE, stretched);
    }

    /// Each corner comes with its place in the texture, from 0 to 1.
    fn polygon(
        &mut self,
        corners: impl Iterator<Item = (Vec2, Vec2)>,
        color: Color,
        texture: Option<Texture2D>,
    ) {
        let fan = &mut self.fan;
        fan.vertices.clear();
        fan.vertices.extend(
            corners.map(|(at, uv)| Vertex::new(at.x, at.y, 0.0, uv.x, uv.y, color.0.into())),
        );
        fan.indices.clear();
        fan.indices.extend((2..fan.vertices.len() as u16).flat_map(|last| [0, last - 1, last]));
        fan.texture = texture;
        draw_mesh(fan);
    }
}

/// Where pixel art goes in a window of this size.
pub(super) fn letterbox(window: Vec2) -> Rect {
    Rect::centered(
        window / 2.0,
        ART_SIZE * libm::fminf(window.x / ART_SIZE.x, window.y / ART_SIZE.y),
    )
}

impl Canvas for WindowCanvas {
    fn size(&self) -> Vec2 {
        Vec2::new(screen_width(), screen_height())
    }

    fn device(&self) -> Device {
        self.pixmap.device
    }

    fn fill(&mut self, corners: &[Vec2], color: Color) {
        self.polygon(corners.iter().map(|&at| (at, Vec2::ZERO)), color, None);
    }

    fn image(&mut self, image: &Arc<Image>, Stamp { source, corners, tint }: Stamp) {
        let size = image.size();
        let (_, texture) = self.uploaded.entry(Arc::as_ptr(image)).or_insert_with(|| {
            let texture = Texture2D::from_rgba8(size.x as u16, size.y as u16, image.rgba());
            texture.set_filter(FilterMode::Nearest);
            (Arc::downgrade(image), texture)
        });
        let texture = texture.clone();
        // Whole pixels, and a source that is a hair smaller, keep a sheet's next tile from showing.
        let places = corners.map(|at| Vec2::new(at.x.round(), at.y.round()));
        let shares =
            source.padded(-0.01).corners().map(|at| Vec2::new(at.x / size.x, at.y / size.y));
        self.polygon(places.into_iter().zip(shares), tint, Some(texture));
    }
}
