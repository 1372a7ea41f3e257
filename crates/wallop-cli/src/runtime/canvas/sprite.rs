//! Pixel art, kept as level runs of one colour so that any canvas can draw it.

use std::collections::HashMap;
use std::sync::Arc;

use wallop::{Error, Mask, Rect, Vec2};

use super::colors::INK;
use super::{Canvas, Color};
use crate::runtime::geometry::RectExt;

/// A colour in the light, as it is, and in the shade.
pub(crate) type Tones = [Color; 3];

pub(crate) const fn tones(light: u32, plain: u32, dark: u32) -> Tones {
    [Color::hex(light), Color::hex(plain), Color::hex(dark)]
}

/// Cloning is cheap.
#[derive(Clone, Debug)]
pub(crate) struct Sprite {
    size: Vec2,
    runs: Arc<[(Rect, Color)]>,
}

impl Sprite {
    /// Asks `pixel` for the colour at each column and row.
    pub(crate) fn paint(size: Vec2, pixel: impl Fn(i32, i32) -> Option<Color>) -> Self {
        let mut runs = Vec::new();
        for y in 0..size.y as i32 {
            let row: Vec<_> = (0..size.x as i32).map(|x| pixel(x, y)).collect();
            let mut x = 0.0;
            for run in row.chunk_by(PartialEq::eq) {
                let rect = Rect::new(x, y as f32, run.len() as f32, 1.0);
                runs.extend(run[0].map(|color| (rect, color)));
                x += rect.w;
            }
        }
        Self { size, runs: runs.into() }
    }

    /// Paints solid parts, lit from the top left. `part` says which is at a pixel: its colours
    /// from light to dark, by which it is also told from its neighbours.
    pub(crate) fn beveled(size: Vec2, part: impl Fn(i32, i32) -> Option<Tones>) -> Self {
        Self::paint(size, |x, y| {
            let Some(tones @ [light, plain, dark]) = part(x, y) else {
                let beside = [(-1, 0), (1, 0), (0, -1), (0, 1)];
                return beside.iter().find_map(|(dx, dy)| part(x + dx, y + dy)).map(|_| INK);
            };
            let ends = |dx, dy| part(x + dx, y + dy) != Some(tones);
            Some(match () {
                () if ends(0, -1) => light,
                () if ends(0, 1) || ends(1, 1) || ends(0, 2) => dark,
                () if ends(-1, 0) => light,
                () => plain,
            })
        })
    }

    pub(crate) fn size(&self) -> Vec2 {
        self.size
    }

    /// The same pixels, all in one colour.
    pub(crate) fn silhouette(&self, color: Color) -> Self {
        Self { size: self.size, runs: self.runs.iter().map(|&(run, _)| (run, color)).collect() }
    }

    /// The pixels that have a colour.
    pub(crate) fn mask(&self) -> Result<Mask, Error> {
        Mask::from_fn(self.size.x as u32, self.size.y as u32, |x, y| {
            let center = Vec2::new(x as f32 + 0.5, y as f32 + 0.5);
            self.runs.iter().any(|(run, _)| run.holds(center))
        })
    }

    /// Stretches it over `place`, mirrored if the width is negative.
    pub(crate) fn draw(&self, canvas: &mut dyn Canvas, place: Rect) {
        let (left, top, limit) = (place.x.round(), place.y.round(), canvas.size());
        let (across, down) = (place.w / self.size.x, place.h / self.size.y);
        for &(run, color) in &*self.runs {
            let x = left + across * if across < 0.0 { run.x + run.w } else { run.x };
            let rect = Rect::new(x, top + run.y * down, run.w * across.abs(), down);
            if rect.x < limit.x && rect.x + rect.w > 0.0 {
                canvas.rect(rect, color);
            }
        }
    }
}

/// A number that looks random, and is always the same for one place.
pub(crate) fn scatter(x: i32, y: i32) -> i32 {
    fastrand::Rng::with_seed((x as u64) << 32 ^ y as u64).i32(0..1 << 20)
}

/// Frames that repeat.
#[derive(Debug)]
pub(crate) struct Animation {
    frames: Vec<Sprite>,
    ticks_per_frame: u32,
}

impl Animation {
    pub(crate) fn at(&self, tick: u32) -> &Sprite {
        &self.frames[(tick / self.ticks_per_frame) as usize % self.frames.len()]
    }
}

/// Animations drawn as text, in paragraphs. The first is the palette: a letter and a colour on each
/// line. Each of the others is a name, and under it the frames side by side.
#[derive(Debug)]
pub(crate) struct Sheet {
    palette: HashMap<u8, Color>,
    drawings: HashMap<&'static str, Vec<&'static str>>,
}

impl Sheet {
    /// Sheets are built into the program, so a fault in one is a bug, and panics.
    pub(crate) fn new(text: &'static str) -> Self {
        let lines: Vec<_> = text.lines().collect();
        let mut paragraphs = lines.split(|line| line.is_empty());
        let ink = |line: &&str| {
            let rgb = u32::from_str_radix(&line[2..8], 16).expect("a colour in hex");
            (line.as_bytes()[0], Color::hex(rgb))
        };
        Self {
            palette: paragraphs.next().expect("a palette").iter().map(ink).collect(),
            drawings: paragraphs.map(|lines| (lines[0], lines[1..].to_vec())).collect(),
        }
    }

    pub(crate) fn frames(&self, name: &str) -> Vec<Sprite> {
        let rows: Vec<Vec<_>> =
            self.drawings[name].iter().map(|row| row.split(' ').collect()).collect();
        let frame = |index: usize| {
            Sprite::paint(Vec2::new(rows[0][index].len() as f32, rows.len() as f32), |x, y| {
                let letter = rows[y as usize][index].as_bytes()[x as usize];
                (letter != b'.').then(|| self.palette[&letter])
            })
        };
        (0..rows[0].len()).map(frame).collect()
    }

    pub(crate) fn animation(&self, name: &str, ticks_per_frame: u32) -> Animation {
        Animation { frames: self.frames(name), ticks_per_frame }
    }

    pub(crate) fn still(&self, name: &str) -> Sprite {
        self.frames(name).swap_remove(0)
    }
}
