//! The window as a [`Canvas`].

use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::window::{screen_height, screen_width};
use wallop::Vec2;

use crate::canvas::{Canvas, Color};

pub(super) struct Screen {
    /// Reused for every polygon.
    fan: Mesh,
}

impl Default for Screen {
    fn default() -> Self {
        Self { fan: Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None } }
    }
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
