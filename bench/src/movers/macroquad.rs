use macroquad::math::vec2;
use macroquad_platformer::{Actor, Tile, World};

use super::{Flags, Mover, SIZE};
use crate::map::{Block, Map, TILE};

pub(super) struct Platformer {
    world: World,
    actors: Vec<Actor>,
}

impl Platformer {
    pub(super) fn new(map: &Map, places: &[[f32; 2]]) -> Self {
        let mut world = World::new();
        let tiles = map
            .blocks
            .iter()
            .map(|&block| if block == Block::Empty { Tile::Empty } else { Tile::Solid });
        world.add_static_tiled_layer(tiles.collect(), TILE, TILE, map.columns, 1);
        let actors = places
            .iter()
            .map(|&[x, y]| world.add_actor(vec2(x, y), SIZE[0] as i32, SIZE[1] as i32));
        Self { actors: actors.collect(), world }
    }
}

impl Mover for Platformer {
    fn name(&self) -> &'static str {
        "macroquad-platformer"
    }

    #[inline]
    fn advance(&mut self, index: usize, [x, y]: [f32; 2]) -> Flags {
        let actor = self.actors[index];
        let wall = !self.world.move_h(actor, x);
        let ceiling = !self.world.move_v(actor, y) && y < 0.0;
        let floor = self.world.collide_check(actor, self.world.actor_pos(actor) + vec2(0.0, 1.0));
        Flags { floor, ceiling, wall }
    }
}
