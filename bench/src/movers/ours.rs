use wallop::{Anchor, Body, BodyId, Bounds, UNITS_PER_PIXEL, World};

use super::{Flags, Mover, SIZE};
use crate::map::{Block, Map, TILE};

pub(super) struct Wallop {
    pub(super) world: World,
    pub(super) actors: Vec<BodyId>,
}

impl Wallop {
    pub(super) fn new(map: &Map, places: &[[f32; 2]]) -> Self {
        let mut world = map.to_world();
        let actors =
            places.iter().map(|&[x, y]| world.add(Body::actor([x, y, SIZE[0], SIZE[1]])).unwrap());
        Self { actors: actors.collect(), world }
    }

    /// Whether no actor is inside a solid, going by the map and not by the library.
    pub(super) fn is_clear_of(&self, map: &Map) -> bool {
        self.actors.iter().all(|&actor| is_clear(self.world.bounds(actor).unwrap(), map))
    }
}

pub(super) fn is_clear(bounds: Bounds, map: &Map) -> bool {
    let tile = TILE as i64 * UNITS_PER_PIXEL;
    let min = bounds.units(Anchor::Corner);
    let max = min + bounds.size_units();
    let is_clear_of_cell = |column: i64, row: i64| match map.block(column as usize, row as usize) {
        Block::Empty => true,
        Block::Whole => false,
        Block::Slope(left, right) => [min.x, max.x].into_iter().all(|x| {
            let across = (x - column * tile).clamp(0, tile);
            let height = i64::from(left) * (tile - across) + i64::from(right) * across;
            ((row + 1) * tile - max.y) * TILE as i64 >= height
        }),
    };
    let rows = min.y / tile..=(max.y - 1) / tile;
    (min.x / tile..=(max.x - 1) / tile)
        .all(|column| rows.clone().all(|row| is_clear_of_cell(column, row)))
}

impl Mover for Wallop {
    fn name(&self) -> &'static str {
        "wallop"
    }

    #[inline]
    fn advance(&mut self, index: usize, by: [f32; 2]) -> Flags {
        Flags::of(std::hint::black_box(self.world.move_by(self.actors[index], by).unwrap()))
    }
}
