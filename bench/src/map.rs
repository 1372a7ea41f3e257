//! The seeded level that the movers run on and the rays cross.

use fastrand::Rng;
use wallop::{Cell, Part, TileLayer, World};

pub(crate) const TILE: f32 = 16.0;
const ROWS: usize = 128;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ground {
    Stepped,
    /// A third of its columns are slopes of 45° or 1 in 2.
    Sloped,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Block {
    Empty,
    Whole,
    /// The height in pixels at the left and at the right.
    Slope(u8, u8),
}

pub(crate) struct Map {
    pub(crate) columns: usize,
    pub(crate) blocks: Vec<Block>,
}

impl Map {
    pub(crate) fn new(ground: Ground, scale: usize) -> Self {
        let mut random = Rng::with_seed(1);
        let columns = 512 * scale;
        let mut map = Self { columns, blocks: vec![Block::Empty; columns * ROWS] };
        map.lay_ground(ground, &mut random);
        for _ in 0..600 * scale {
            let length = random.usize(4..=16);
            map.fill([random.usize(..columns - length), random.usize(8..100), length, 1]);
        }
        for _ in 0..200 * scale {
            map.fill([random.usize(..columns), random.usize(8..105), 1, random.usize(3..=10)]);
        }
        for border in [[0, 0, 1, ROWS], [columns - 1, 0, 1, ROWS], [0, 0, columns, 1]] {
            map.fill(border);
        }
        map
    }

    /// Level stretches of four columns on average, each followed by a change of height.
    fn lay_ground(&mut self, ground: Ground, random: &mut Rng) {
        let (mut column, mut top) = (0, 112);
        while column < self.columns {
            let rises = top > 104 && (top >= 120 || random.bool());
            let level = (0..random.usize(2..=6)).map(|_| (top, Block::Whole));
            let mut stretch: Vec<_> = level.collect();
            let profiles: [&[(u8, u8)]; 2] = [&[(0, 16), (0, 16)], &[(0, 8), (8, 16)]];
            if ground == Ground::Sloped {
                for &(low, high) in profiles[random.usize(..2)] {
                    stretch.push(if rises {
                        (top - 1, Block::Slope(low, high))
                    } else {
                        (top, Block::Slope(16 - low, 16 - high))
                    });
                    if high == 16 {
                        top = if rises { top - 1 } else { top + 1 };
                    }
                }
            } else {
                top = if rises { top - 1 } else { top + 1 };
            }
            for (row, block) in stretch.into_iter().take(self.columns - column) {
                self.fill([column, row, 1, ROWS - row]);
                self.blocks[row * self.columns + column] = block;
                column += 1;
            }
        }
    }

    fn fill(&mut self, [x, y, w, h]: [usize; 4]) {
        for row in y..y + h {
            self.blocks[row * self.columns + x..][..w].fill(Block::Whole);
        }
    }

    pub(crate) fn block(&self, column: usize, row: usize) -> Block {
        let inside = column < self.columns && row < ROWS;
        if inside { self.blocks[row * self.columns + column] } else { Block::Whole }
    }

    /// The top-left corner of a random empty cell with another under it.
    pub(crate) fn free_place(&self, random: &mut Rng) -> [f32; 2] {
        loop {
            let (column, row) = (random.usize(..self.columns), random.usize(..ROWS));
            if self.block(column, row) == Block::Empty
                && self.block(column, row + 1) == Block::Empty
            {
                return [column as f32 * TILE, row as f32 * TILE];
            }
        }
    }

    /// Every block with its column and row.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (usize, usize, Block)> {
        self.blocks
            .iter()
            .enumerate()
            .map(|(index, &block)| (index % self.columns, index / self.columns, block))
    }

    /// The whole blocks merged into few rectangles, in cells, which is how the peers like them.
    pub(crate) fn merged_boxes(&self) -> Vec<[f32; 4]> {
        let mut left: Vec<bool> = self.blocks.iter().map(|&block| block == Block::Whole).collect();
        let mut boxes = Vec::new();
        for (x, y, _) in self.cells() {
            let run = |left: &[bool], row: usize| {
                left[row * self.columns..][x..self.columns].iter().take_while(|&&it| it).count()
            };
            let width = run(&left, y);
            if width > 0 {
                let height = (y..ROWS).take_while(|&row| run(&left, row) >= width).count();
                (y..y + height).for_each(|row| left[row * self.columns + x..][..width].fill(false));
                boxes.push([x, y, width, height].map(|cells| cells as f32));
            }
        }
        boxes
    }

    pub(crate) fn to_world(&self) -> World {
        let mut layer = TileLayer::new([0.0, 0.0], [TILE, TILE]).unwrap();
        let mut palette = vec![(Block::Empty, None)];
        for (column, row, block) in self.cells() {
            let tile = palette
                .iter()
                .find(|entry| entry.0 == block)
                .map(|entry| entry.1)
                .unwrap_or_else(|| {
                    let part = match block {
                        Block::Slope(left, right) => Part::solid().slope(left.into(), right.into()),
                        _ => Part::solid(),
                    };
                    let tile = Some(layer.define([part]).unwrap());
                    palette.push((block, tile));
                    tile
                });
            layer.set(Cell::new(column as i32, row as i32), tile).unwrap();
        }
        let mut world = World::new();
        world.add_layer(layer);
        world
    }
}
