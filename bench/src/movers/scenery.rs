//! What a move costs among other scenery than whole tiles, in moves among those.

use fastrand::Rng;
use wallop::{Body, BodyId, Cell, Contacts, Mask, Part, Shape, TileLayer, World};

use super::{Crowd, Flags, Mover, SIZE, cliffs, from_above};
use crate::level::Course;
use crate::map::TILE;
use crate::race::{Contender, Outcome, race};

const COLUMNS: i32 = 512;
const ROWS: i32 = 32;
const RUNNERS: usize = 500;
const ROOMS: i32 = 300;

/// The row of the ground in each column. It keeps level for two to six, and then goes up or down one.
struct Hills(Vec<i32>);

impl Hills {
    fn new() -> Self {
        let (mut random, mut rows, mut row) = (Rng::with_seed(1), Vec::new(), 22);
        while rows.len() < COLUMNS as usize {
            rows.extend(std::iter::repeat_n(row, random.usize(2..=6)));
            row += if row > 18 && (row >= 26 || random.bool()) { -1 } else { 1 };
        }
        rows.truncate(COLUMNS as usize);
        (rows[0], rows[COLUMNS as usize - 1]) = (0, 0);
        Self(rows)
    }

    fn layer(&self, part: Part) -> TileLayer {
        let mut layer = TileLayer::new([0.0, 0.0], [TILE, TILE]).unwrap();
        let tile = Some(layer.define([part]).unwrap());
        for (column, &ground) in (0..).zip(&self.0) {
            (ground..ROWS).for_each(|row| layer.set(Cell::new(column, row), tile).unwrap());
        }
        layer
    }

    /// The ground as a line with a point every `spacing` pixels, between two high walls.
    fn outline(&self, spacing: f32) -> Vec<[f32; 2]> {
        let width = COLUMNS as f32 * TILE;
        let inside =
            (0..).map(|index| TILE + index as f32 * spacing).take_while(|&x| x < width - TILE);
        let ground = inside.map(|x| [x, self.height(x)]);
        [[TILE, 0.0]].into_iter().chain(ground).chain([[width - TILE, 0.0]]).collect()
    }

    /// Each change of row is a slope of 45°.
    fn height(&self, x: f32) -> f32 {
        let (column, share) = ((x / TILE) as usize, (x / TILE).fract());
        let [left, right] =
            [column, column + 1].map(|it| self.0[it.clamp(1, COLUMNS as usize - 2)] as f32);
        (left + (right - left) * share) * TILE
    }

    fn world(&self, scenery: Scenery) -> World {
        let (mut world, mut layer) = (World::new(), self.layer(Part::solid()));
        let [width, height] = [COLUMNS, ROWS].map(|cells| cells as f32 * TILE);
        let mut add = |body| _ = world.add(body).unwrap();
        match scenery {
            Scenery::WholeTiles | Scenery::Contacts => {}
            Scenery::ShapedTiles => layer = self.layer(Part::solid().shape([0.0, 2.0, 16.0, 14.0])),
            Scenery::Overhang => {
                let wide = layer.define([Part::solid().shape([0.0, 0.0, 272.0, 272.0])]).unwrap();
                layer.set(Cell::new(0, 200), Some(wide)).unwrap();
            }
            Scenery::Rooms => return self.rooms(ROOMS),
            Scenery::CoinTiles => {
                let coin = layer.define([Part::trigger().each_cell()]).unwrap();
                for (column, ground) in (0..).zip(&self.0).skip(2).step_by(4) {
                    layer.set(Cell::new(column, ground - 1), Some(coin)).unwrap();
                }
            }
            Scenery::TriggerBodies => {
                let mut random = Rng::with_seed(4);
                for x in (0..1000).map(|index| (index as f32 + 0.5) * width / 1000.0) {
                    add(Body::trigger([x, self.height(x) - 8.0 - 96.0 * random.f32(), 8.0, 8.0]));
                }
            }
            Scenery::InsideTrigger => add(Body::trigger([0.0, 0.0, width, height])),
            Scenery::Chain => add(Body::solid(Shape::chain(self.outline(16.0)).unwrap())),
            Scenery::Polygon => {
                let base = [[width, 0.0], [width, height], [0.0, height], [0.0, 0.0]];
                let bumpy = (0..)
                    .zip(self.outline(8.2))
                    .map(|(index, [x, y])| [x, y + (index % 2) as f32 / 2.0]);
                add(Body::solid(Shape::polygon(bumpy.chain(base)).unwrap()));
            }
            Scenery::Mask => {
                let is_wall = |x: f32| !(TILE..width - TILE).contains(&x);
                let is_set = |x, y| is_wall(x as f32) || y as f32 >= self.height(x as f32);
                add(Body::solid(Mask::from_fn(width as u32, height as u32, is_set).unwrap()));
            }
        }
        if !matches!(scenery, Scenery::Chain | Scenery::Polygon | Scenery::Mask) {
            world.add_layer(layer);
        }
        world
    }

    /// The hills cut into rooms of 32 columns, and more such rooms below them.
    fn rooms(&self, count: i32) -> World {
        let mut world = World::new();
        for room in 0..count {
            let (first, storey) = (room * 32 % COLUMNS, room * 32 / COLUMNS);
            let corner = [first as f32 * TILE, (storey * ROWS) as f32 * TILE];
            let mut layer = TileLayer::new(corner, [TILE, TILE]).unwrap();
            let tile = Some(layer.define([Part::solid()]).unwrap());
            for (column, &ground) in (0..32).zip(&self.0[first as usize..]) {
                (ground..ROWS).for_each(|row| layer.set(Cell::new(column, row), tile).unwrap());
            }
            world.add_layer(layer);
        }
        world
    }
}

#[derive(Clone, Copy)]
enum Scenery {
    WholeTiles,
    /// The same, with each move listing its contacts.
    Contacts,
    ShapedTiles,
    Overhang,
    Rooms,
    CoinTiles,
    TriggerBodies,
    InsideTrigger,
    Chain,
    Polygon,
    Mask,
}

const TABLE: [(Scenery, &str); 10] = [
    (Scenery::Contacts, "Whole tiles, with `move_with_contacts`"),
    (Scenery::ShapedTiles, "Tiles with a shape of 16 by 14"),
    (Scenery::Overhang, "Whole tiles, and far away one that overhangs by 256 px"),
    (Scenery::Rooms, "300 rooms, a layer each"),
    (Scenery::CoinTiles, "With a coin tile in every fourth column"),
    (Scenery::TriggerBodies, "With 1,000 small trigger bodies"),
    (Scenery::InsideTrigger, "Inside one trigger as large as the level"),
    (Scenery::Chain, "A chain with links of 16 px"),
    (Scenery::Polygon, "One polygon of 1,000 points"),
    (Scenery::Mask, "A mask"),
];

struct Runners {
    world: World,
    actors: Vec<BodyId>,
    contacts: Option<Contacts>,
}

impl Runners {
    fn crowd(hills: &Hills, scenery: Scenery) -> Crowd<Self> {
        Self::crowd_in(
            hills.world(scenery),
            matches!(scenery, Scenery::Contacts).then(Contacts::new),
        )
    }

    fn crowd_in(mut world: World, contacts: Option<Contacts>) -> Crowd<Self> {
        let mut random = Rng::with_seed(2);
        let mut add = |_| {
            let x = (2.0 + random.f32() * (COLUMNS - 5) as f32) * TILE;
            world.add(Body::actor([x, 15.0 * TILE, SIZE[0], SIZE[1]])).unwrap()
        };
        let actors = (0..RUNNERS).map(&mut add).collect();
        Crowd::new(Self { world, actors, contacts }, RUNNERS)
    }

    fn are_all_in_the_level(&self) -> bool {
        self.actors.iter().all(|&it| self.world.bounds(it).unwrap().feet().y < ROWS as f32 * TILE)
    }
}

impl Mover for Runners {
    fn name(&self) -> &'static str {
        "wallop"
    }

    fn begin_tick(&mut self) {
        while let Some(event) = self.world.next_event() {
            std::hint::black_box(event);
        }
    }

    #[inline]
    fn advance(&mut self, index: usize, by: [f32; 2]) -> Flags {
        let moved = match &mut self.contacts {
            Some(contacts) => self.world.move_with_contacts(self.actors[index], by, contacts),
            None => self.world.move_by(self.actors[index], by),
        };
        Flags::of(std::hint::black_box(moved.unwrap()))
    }
}

pub(crate) fn among_rooms(scale: usize) -> impl Contender {
    Runners::crowd_in(Hills::new().rooms(ROOMS * scale as i32), None)
}

/// Prints the table, and returns whether every runner stayed on the hills.
pub(crate) fn print(courses: &[Course]) -> bool {
    let (hills, mut is_sound) = (Hills::new(), true);
    let beside_plain_moves = |ours: &mut dyn Contender| {
        race(ours, &mut [&mut Runners::crowd(&hills, Scenery::WholeTiles)], true)
    };
    let row = |name: &str, outcome: Outcome| println!("| {name} | {:.1} |", 1.0 / outcome.ratio());
    println!("| Scenery or work | Plain moves |\n| --- | --- |");
    for (index, name) in
        ["A move in the levels", "`Platformer::update` in those"].iter().enumerate()
    {
        let each = courses.iter().map(|it| beside_plain_moves(&mut *it.contenders()[index]));
        row(name, Outcome::geometric_mean("", each.map(|it| (String::new(), it)).collect()));
    }
    for (scenery, name) in TABLE {
        let mut ours = Runners::crowd(&hills, scenery);
        row(name, beside_plain_moves(&mut ours));
        is_sound &= ours.mover.are_all_in_the_level();
    }
    for (name, mut ours) in from_above::all() {
        row(name, beside_plain_moves(&mut ours));
    }
    for (name, mut ours) in cliffs::all() {
        row(name, beside_plain_moves(&mut ours));
    }
    is_sound
}
