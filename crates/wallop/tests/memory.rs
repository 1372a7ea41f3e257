//! Counts allocations and bytes. It is a binary of its own because it replaces the allocator.

use std::hint::black_box;

use allocation_counter::measure;
use wallop::{
    ActorSettings, Anchor, Body, BodyId, Cell, Contacts, Crowd, Groups, Input, LayerId, Loose,
    LooseSettings, Mask, Meeting, Part, Platformer, PlatformerSettings, Pose, Probes, Shape, Span,
    Tile, TileLayer, World,
};

/// A little of everything, in a closed room, on a cycle of [`Game::PERIOD`] ticks.
struct Game {
    world: World,
    saved: World,
    layer: LayerId,
    rock: Tile,
    lift: BodyId,
    hero: (BodyId, Platformer),
    loose: Vec<(BodyId, Loose)>,
    crowd: Crowd,
    contacts: Contacts,
    found: Vec<wallop::Collider>,
    meetings: Vec<Meeting>,
    events: usize,
}

impl Game {
    const PERIOD: u32 = 480;

    fn new() -> Self {
        let mut tiles = TileLayer::new([0.0, 0.0], [16.0, 16.0]).unwrap();
        let rock = tiles.define([Part::solid()]).unwrap();
        let ramp = tiles.define([Part::solid().slope(0.0, 16.0)]).unwrap();
        let water = tiles.define([Part::trigger()]).unwrap();
        tiles.set_row(Cell::new(0, 10), &[Some(rock); 24]).unwrap();
        tiles
            .set_row(Cell::new(5, 9), &[Some(water), Some(water), None, Some(ramp), Some(rock)])
            .unwrap();
        for row in 0..10 {
            tiles.set(Cell::new(0, row), Some(rock)).unwrap();
            tiles.set(Cell::new(23, row), Some(rock)).unwrap();
        }
        let mut world = World::new();
        let layer = world.add_layer(tiles);
        world.add(Body::solid(Shape::circle([210.0, 175.0], 20.0).unwrap())).unwrap();
        world.add(Body::plank(Shape::chain([[240.0, 160.0], [280.0, 140.0]]).unwrap())).unwrap();
        let lift = world.add(Body::solid([300.0, 100.0, 48.0, 8.0])).unwrap();
        let crowded =
            ActorSettings::default().blocked_by(Groups::SOLID | Groups::PLANK | Groups::ACTOR);
        let mut add = |x, y| world.add(Body::actor([x, y, 12.0, 16.0]).settings(crowded)).unwrap();
        let settings = PlatformerSettings::default().pushes(Groups::ACTOR).crouch_height(Some(8.0));
        let hero = (add(40.0, 144.0), Platformer::new(settings).unwrap());
        let loose = [(310.0, 84.0), (310.0, 68.0), (20.0, 144.0)]
            .map(|(x, y)| (add(x, y), Loose::new(LooseSettings::default()).unwrap()));
        let (saved, crowd, contacts) = (world.clone(), Crowd::new(), Contacts::new());
        Self {
            world,
            saved,
            layer,
            rock,
            lift,
            hero,
            loose: loose.into(),
            crowd,
            contacts,
            found: Vec::new(),
            meetings: Vec::new(),
            events: 0,
        }
    }

    fn play_a_cycle(&mut self) {
        self.world.teleport(self.hero.0, Anchor::Feet, [46.0, 160.0]).unwrap();
        (0..Self::PERIOD).for_each(|tick| self.tick(tick).unwrap());
    }

    fn tick(&mut self, tick: u32) -> Result<(), wallop::Error> {
        let (world, (hero, legs)) = (&mut self.world, &mut self.hero);
        let heading = if tick < Self::PERIOD / 3 { 1.0 } else { -1.0 };
        self.crowd.begin(world);
        world.shift([(self.lift, [0.0, if tick % 40 < 20 { -1.0 } else { 1.0 }])])?;
        self.crowd.settle(world)?;
        let input = Input::default().x(heading).jump(tick % 60 > 40).y(f32::from(tick % 60 == 30));
        legs.update(world, *hero, input)?;
        for (body, motion) in &mut self.loose {
            motion.update(world, *body)?;
        }
        self.crowd.settle(world)?;
        self.crowd.meetings(world, &mut self.meetings);

        let bounds = world.move_with_contacts(*hero, [0.0, 0.0], &mut self.contacts)?.bounds;
        world.preview_move(*hero, [20.0, 20.0], &mut self.contacts)?;
        world.touching(*hero, &mut self.contacts)?;
        world.overlapping(bounds, Groups::ALL, &mut self.found)?;
        world.at_point(bounds.feet(), Groups::ALL, &mut self.found)?;
        world.ray(bounds.feet(), [400.0, 160.0], Groups::SOLID)?;
        world.sweep(bounds, [100.0, 30.0], Groups::SOLID)?;
        world.set_tile(self.layer, Cell::new(2, 1), tick.is_multiple_of(2).then_some(self.rock))?;
        let spark = world.add(Body::trigger(bounds))?;
        world.remove(spark)?;
        self.events += std::iter::from_fn(|| world.next_event()).count();
        Ok(())
    }
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let mut game = Game::new();
    let first = measure(|| (0..3).for_each(|_| game.play_a_cycle()));
    assert!(first.count_total > 0, "the counter must see the buffers grow");
    game.events = 0;
    assert_eq!(measure(|| game.play_a_cycle()).count_total, 0);
    assert!(
        game.events > 2 * Game::PERIOD as usize,
        "the hero must swim, besides meeting each spark"
    );
}

#[test]
fn saving_and_restoring_into_a_used_world_allocates_nothing() {
    let mut game = Game::new();
    game.play_a_cycle();
    game.saved.clone_from(&game.world);
    let counted = measure(|| {
        game.saved.clone_from(&game.world);
        game.world.clone_from(&game.saved);
    });
    assert_eq!(counted.count_total, 0);
}

/// The bytes that a world holds once `fill` has filled its one layer.
fn bytes_held(fill: impl Fn(&mut TileLayer, Tile)) -> (World, i64) {
    let mut world = World::new();
    let counted = measure(|| {
        let mut layer = TileLayer::new([0.0, 0.0], [16.0, 16.0]).unwrap();
        let rock = layer.define([Part::solid()]).unwrap();
        fill(&mut layer, rock);
        world.add_layer(layer);
    });
    (world, counted.bytes_current)
}

fn full_map(columns: usize, rows: i32) -> (World, i64) {
    bytes_held(|layer, rock| {
        (0..rows)
            .for_each(|row| layer.set_row(Cell::new(0, row), &vec![Some(rock); columns]).unwrap())
    })
}

#[test]
fn a_whole_tile_map_costs_at_most_four_bytes_a_cell() {
    for (columns, rows) in [(512, 128), (1000, 1000), (260, 30), (120, 60)] {
        let per_cell = full_map(columns, rows).1 as f64 / (columns as f64 * f64::from(rows));
        println!("{columns} by {rows}: {per_cell:.2} bytes a cell");
        assert!((2.0..=4.0).contains(&per_cell), "{columns} by {rows}: {per_cell}");
    }
}

#[test]
fn memory_follows_the_cells_in_use_and_not_their_bounds() {
    let corners = [-130_000, 130_000].map(|place| Cell::new(place, place));
    let (_, bytes) = bytes_held(|layer, rock| {
        corners.iter().for_each(|&cell| layer.set(cell, Some(rock)).unwrap())
    });
    assert!(bytes < 8_000, "{bytes}");
}

#[test]
fn a_clone_shares_the_map_and_an_edit_copies_one_chunk_of_it() {
    let (world, bytes) = full_map(512, 512);
    let layer = world.layers().next().unwrap();
    let mut copy = World::new();
    assert!(measure(|| copy = world.clone()).bytes_total < 2_000);
    let edit = measure(|| copy.set_tile(layer, Cell::new(7, 7), None).unwrap());
    assert!(edit.bytes_total < bytes as u64 / 40, "{} of {bytes}", edit.bytes_total);
    assert!(world.layer(layer).unwrap().tile(Cell::new(7, 7)).is_some());
}

#[test]
fn the_zones_of_a_lake_cost_little_to_keep_and_nothing_to_ask_about() {
    let (mut world, bytes) = full_map(512, 512);
    let (layer, hero) = (world.layers().next().unwrap(), Body::actor([8.0, 8.0, 12.0, 16.0]));
    let (water, mut saved) = (world.layer(layer).unwrap().tile(Cell::new(0, 0)), World::new());
    let swims = ActorSettings::default().blocked_by(Groups::NONE).senses(Groups::SOLID);
    let hero = world.add(hero.settings(swims)).unwrap();
    world.next_event().unwrap();
    let swim = |world: &mut World| {
        for (at, tile) in [([8100.0, 8100.0], None), ([20.0, 8100.0], water), ([8.0, 8.0], water)] {
            world.teleport(hero, Anchor::Corner, at).unwrap();
            world.move_by(hero, [20.0, 20.0]).unwrap();
            world.set_tile(layer, Cell::new(99, 99), tile).unwrap();
        }
        assert_eq!(world.next_event(), None);
    };
    let cache = measure(|| (0..2).for_each(|_| swim(&mut world))).bytes_current;
    assert!(cache > 0 && bytes + cache <= 4 * 512 * 512, "{bytes} + {cache}");
    assert_eq!(measure(|| swim(&mut world)).count_total, 0);
    assert!(measure(|| saved = world.clone()).bytes_total < 2_000);
}

#[test]
fn a_lift_and_its_riders_allocate_nothing() {
    let (mut world, span) = (World::new(), |low: f32| Span::new(low, low + 8.0).unwrap());
    let (spot, stacks) =
        ([0.0, 0.0, 8.0, 8.0], ActorSettings::default().blocked_by(!Groups::TRIGGER));
    let lift = world.add(Body::solid(spot).height(span(0.0))).unwrap();
    for low in [8.0, 16.0] {
        world.add(Body::actor(spot).settings(stacks).height(span(low))).unwrap();
    }
    world.add(Body::trigger(spot).height(span(40.0))).unwrap();
    let mut ride = || {
        [99.0, 0.0].into_iter().for_each(|low| world.set_height(lift, span(low)).unwrap());
        assert_eq!(std::iter::from_fn(|| world.next_event()).count(), 8);
    };
    ride();
    assert_eq!(measure(ride).count_total, 0);
}

fn one_of_each_shape() -> Result<Vec<Shape>, wallop::Error> {
    let wheel =
        (0..100).map(|step| libm::sincosf(step as f32 * 0.0628)).map(|(y, x)| [x * 30.0, y * 30.0]);
    let hole = [[2.0, 2.0], [6.0, 2.0], [2.0, 6.0]];
    let mut shapes = vec![
        Shape::rect([0.0, 0.0, 12.0, 8.0])?,
        Shape::rect([4.0, 0.0, 0.0, 8.0])?,
        Shape::circle([4.0, 4.0], 6.0)?,
        Shape::capsule([0.0, 0.0], [9.0, 5.0], 2.0)?,
        Shape::polygon(wheel)?,
        Shape::polygon_with_holes([[0.0, 0.0], [20.0, 0.0], [0.0, 20.0]], [hole])?,
        Shape::chain([[0.0, 9.0], [4.0, 0.0], [9.0, 9.0]])?,
        Shape::mask(Mask::from_fn(70, 9, |x, y| (x / 8 + y / 3) % 2 == 0)?),
    ];
    shapes.push(Shape::compound(&shapes[5..])?);
    Ok(shapes)
}

#[test]
fn no_hit_test_allocates_and_nor_does_posing() {
    let (shapes, probes) = (one_of_each_shape().unwrap(), Probes::new([[1.0, 1.0]]).unwrap());
    let (mut world, mut met) = (World::new(), 0);
    let (mut found, mut hits) = (Vec::with_capacity(16), Vec::with_capacity(64));
    for shape in &shapes {
        world.add(Body::solid(shape)).unwrap();
    }
    let mut test = |a: &Shape, pose: Pose, b: &Shape| -> Result<(), wallop::Error> {
        let a = a.posed(pose)?;
        met += usize::from(wallop::overlap(a, b));
        black_box((wallop::overlap_inclusive(a, b), wallop::contains(a, [1.0, 1.0])?));
        black_box((wallop::closest(a, b), wallop::contact(a, b), wallop::intersection(a, b)));
        black_box(wallop::sweep(a.moved_by([-90.0, 0.0])?, [99.0, 2.0], b)?);
        black_box((wallop::ray([-9.0, 0.0], [9.0, 1.0], a)?, probes.hits(pose, b)?.count()));
        world.overlapping(a, Groups::SOLID, &mut found)?;
        world.sweep_all(a, [9.0, 2.0], Groups::SOLID, &mut hits)
    };
    let poses = [Pose::new(), Pose::new().turn(30.0), Pose::new().scale([-2.0, 1.0]).turn(10.0)];
    let counted = measure(|| {
        for (a, pose) in shapes.iter().flat_map(|a| poses.map(|pose| (a, pose))) {
            shapes.iter().for_each(|b| test(a, pose, b).unwrap());
        }
    });
    assert_eq!(counted.count_total, 0);
    assert!(met > 100, "{met}");
}

fn full_mask(width: u32, height: u32) -> (Mask, i64) {
    let mut mask = None;
    let counted = measure(|| mask = Mask::from_fn(width, height, |_, _| true).ok());
    (mask.unwrap(), counted.bytes_current)
}

#[test]
fn a_mask_costs_about_a_bit_a_pixel() {
    for (width, height) in [(64, 64), (640, 360), (1000, 1000), (2048, 1024)] {
        let per_pixel = 8.0 * full_mask(width, height).1 as f64 / f64::from(width * height);
        println!("{width} by {height}: {per_pixel:.2} bits a pixel");
        assert!((1.0..1.15).contains(&per_pixel), "{width} by {height}: {per_pixel}");
    }
}

#[test]
fn a_carve_after_a_clone_copies_only_what_it_touches() {
    let ((mask, bytes), mut world) = (full_mask(2048, 1024), World::new());
    let (dirt, crater) =
        (world.add(Body::solid(mask)).unwrap(), Shape::circle([0.0; 2], 9.0).unwrap());
    let saved = world.clone();
    let mut carve = |at: [f32; 2]| {
        measure(|| assert!(world.carve(dirt, crater.at(at).unwrap()).unwrap() > 0)).bytes_total
    };
    // The first copies the table of chunks too.
    assert!(carve([100.0, 100.0]) < bytes as u64 / 15);
    assert!((512..600).contains(&carve([1000.0, 100.0])));
    assert_eq!(carve([1004.0, 100.0]), 0);
    assert_eq!(saved.mask(dirt).unwrap().count(), 2048 * 1024);
}
