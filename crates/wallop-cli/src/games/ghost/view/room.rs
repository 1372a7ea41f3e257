//! A stage's wallpaper, bricks, door and zappers.

use wallop::{Error, Mask, Rect, Vec2};

use super::art::{ART, BRICK};
use crate::games::ghost::state::State;
use crate::runtime::{ART_SIZE, CREAM, Color, ScaledCanvas, Sprite, scatter};

/// For each stage: the paper, its pattern and the zappers. The paper is light enough to show a
/// black ghost.
const PAINTS: [[u32; 3]; 5] = [
    [0x474070, 0x3f3866, 0x4fd8ff],
    [0x2f5866, 0x294e5c, 0xffd23f],
    [0x453b52, 0x3d344a, 0x8cf25a],
    [0x603a5e, 0x563354, 0x5ce8e0],
    [0x38487a, 0x31406e, 0xff7ae0],
];

/// How far a zapper's aura reaches past its pixels.
const AURA: i32 = 2;

#[derive(Clone, Debug)]
pub(super) struct Room {
    paper: Color,
    pattern: Sprite,
    walls: Sprite,
    lightning: Color,
    /// For each zapper, its pixels grown and shrunk.
    coats: Vec<[Mask; 2]>,
}

impl Room {
    pub(super) fn new(state: &State) -> Result<Self, Error> {
        let [paper, ink, lightning] = PAINTS[state.stage_index].map(Color::hex);
        let pattern = |x, y| is_pattern(state.stage_index, x, y).then_some(ink);
        let coats = state.stage().zappers.iter().map(|zapper| coats(&zapper.body.pixels));
        Ok(Self {
            paper,
            pattern: Sprite::paint(ART_SIZE, pattern),
            walls: bricks(&state.scene.walls),
            lightning,
            coats: coats.collect::<Result<_, _>>()?,
        })
    }

    pub(super) fn repaint_walls(&mut self, walls: &Mask) {
        self.walls = bricks(walls);
    }

    pub(super) fn draw(
        &self,
        scaled: &mut ScaledCanvas,
        state: &State,
        ticks: f32,
    ) -> Result<(), Error> {
        scaled.rect(Rect::new(0.0, 0.0, ART_SIZE.x, ART_SIZE.y), self.paper);
        scaled.sprite(&self.pattern, Vec2::ZERO);
        scaled.sprite(&self.walls, Vec2::ZERO);
        scaled.centered(ART.door.at(state.scene.ticks), state.stage().door, 1.0);
        for (index, (zapper, [aura, core])) in
            (0..).zip(state.stage().zappers.iter().zip(&self.coats))
        {
            let pose = zapper.placed(ticks).pose;
            let grown = pose.pivot(pose.pivot + Vec2::new(AURA as f32, AURA as f32));
            let flares = scatter(index, state.scene.ticks as i32 / 6) % 4 == 0;
            scaled.shape(
                aura.posed(grown)?,
                self.lightning.opacity(if flares { 0.26 } else { 0.16 }),
            );
            scaled.shape(zapper.body.pixels.posed(pose)?, self.lightning);
            scaled.shape(core.posed(pose)?, CREAM);
        }
        Ok(())
    }
}

/// Stones, stripes, diamonds or boards.
fn is_pattern(stage_index: usize, x: i32, y: i32) -> bool {
    match stage_index {
        0 | 2 => y % 14 == 0 || (x + y / 14 * 13) % 26 == 0 || scatter(x / 2, y) % 90 == 0,
        1 => matches!(x % 24, 0..8 | 10 | 21),
        3 => (x % 24 - 12).abs() + (y % 32 - 16).abs() * 3 / 4 < 8,
        _ => x % 20 == 0 || (y + scatter(x / 20, 0)) % 90 == 0 || scatter(x, y / 9) % 30 == 0,
    }
}

fn bricks(walls: &Mask) -> Sprite {
    Sprite::paint(ART_SIZE, |x, y| {
        walls.get(x, y).then(|| {
            let is_mortar = y % 6 == 5 || (x + y / 6 * 6) % 12 == 0;
            let is_edge = !(walls.get(x - 1, y) && walls.get(x + 1, y) && walls.get(x, y + 1));
            BRICK[if is_mortar || is_edge { 2 } else { usize::from(y % 6 > 0) }]
        })
    })
}

fn coats(pixels: &Mask) -> Result<[Mask; 2], Error> {
    let around = |x: i32, y: i32, far: i32| {
        let ways = [(0, -far), (-far, 0), (far, 0), (0, far), (1, 1), (-1, -1), (1, -1), (-1, 1)];
        ways.map(|(dx, dy)| pixels.get(x + dx, y + dy))
    };
    let (width, height, border) = (pixels.width(), pixels.height(), 2 * AURA as u32);
    let is_near = |x, y| around(x as i32 - AURA, y as i32 - AURA, AURA).contains(&true);
    let is_deep = |x, y| !around(x as i32, y as i32, 1).contains(&false);
    Ok([
        Mask::from_fn(width + border, height + border, is_near)?,
        Mask::from_fn(width, height, is_deep)?,
    ])
}
