//! A 5 by 7 pixel font of capitals, drawn in `font.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

use wallop::{Rect, Vec2};

const HEIGHT: usize = 7;
/// A glyph's width and the gap after it.
const ADVANCE: usize = 6;

/// The sheet is bands of glyphs side by side, each under the character that it stands for.
static GLYPHS: LazyLock<HashMap<char, Vec<Rect>>> = LazyLock::new(|| {
    let lines: Vec<&str> = include_str!("font.txt").lines().collect();
    let mut glyphs = HashMap::new();
    for band in lines.chunks(1 + HEIGHT) {
        for (left, letter) in band[0].char_indices().step_by(ADVANCE) {
            glyphs.insert(letter, runs(&band[1..], left));
        }
    }
    glyphs.insert(' ', Vec::new());
    glyphs
});

/// The level runs of ink in the glyph that starts at column `left`.
fn runs(rows: &[&str], left: usize) -> Vec<Rect> {
    let mut runs = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        let mut x = 0;
        for run in row[left..left + ADVANCE - 1].split('.') {
            if !run.is_empty() {
                runs.push(Rect::new(x as f32, y as f32, run.len() as f32, 1.0));
            }
            x += run.len() + 1;
        }
    }
    runs
}

/// The font at one size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Font {
    /// Canvas pixels to one of the font's. Whole, so that text is crisp.
    pub(crate) dot: f32,
}

impl Font {
    /// A size at which a canvas holds about 100 columns and 36 lines.
    pub(crate) fn for_canvas(size: Vec2) -> Self {
        Self { dot: libm::fminf(size.x / 600.0, size.y / 320.0).floor().clamp(1.0, 16.0) }
    }

    pub(crate) fn width(self, text: &str) -> f32 {
        (text.chars().count() * ADVANCE) as f32 * self.dot
    }

    pub(crate) fn height(self) -> f32 {
        HEIGHT as f32 * self.dot
    }

    /// From one line of text to the next.
    pub(crate) fn line_height(self) -> f32 {
        self.height() + 4.0 * self.dot
    }

    /// Gives `draw` the boxes that spell `text`. What the font lacks shows as `?`.
    pub(super) fn strokes(self, text: &str, corner: Vec2, mut draw: impl FnMut(Rect)) {
        let Self { dot } = self;
        for (column, letter) in text.chars().enumerate() {
            let left = corner.x.round() + (column * ADVANCE) as f32 * dot;
            for run in GLYPHS.get(&letter.to_ascii_uppercase()).unwrap_or(&GLYPHS[&'?']) {
                draw(Rect::new(
                    left + run.x * dot,
                    corner.y.round() + run.y * dot,
                    run.w * dot,
                    dot,
                ));
            }
        }
    }
}
