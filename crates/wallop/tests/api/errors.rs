//! Bad input gives a typed error that names the argument, and changes nothing.

use wallop::Error::{
    Invalid, Negative, NoArea, NoLength, NotAnActor, NotFinite, OutOfRange, StaleHandle,
    UnknownTile,
};
use wallop::{
    ActorSettings, Anchor, Body, Cell, Contacts, Filter, Groups, MAX_COORDINATE, Part, Shape,
    TileLayer, Units, World,
};

use crate::{corner, hero_at};

const NAN: f32 = f32::NAN;

#[test]
fn a_bad_body_is_refused() {
    let mut world = World::new();
    let argument = "rect";
    let settings = ActorSettings::default();
    let refused = [
        (hero_at(NAN, 0.0), NotFinite { argument }),
        (Body::solid([0.0, 0.0, f32::INFINITY, 1.0]), NotFinite { argument: "shape" }),
        (Body::solid([0.0, 0.0, -1.0, 1.0]), Negative { argument: "shape" }),
        (Body::actor([0.0, 0.0, 0.001, 1.0]), NoArea { argument }),
        (hero_at(MAX_COORDINATE - 11.0, 0.0), OutOfRange { argument }),
        (hero_at(1e30, 0.0), OutOfRange { argument }),
        (
            hero_at(0.0, 0.0).at(Anchor::Feet, Units::new(i64::MIN, 0)),
            OutOfRange { argument: "at" },
        ),
        (hero_at(0.0, 0.0).settings(settings.step(-1.0)), Negative { argument: "step" }),
        (hero_at(0.0, 0.0).settings(settings.rescue(NAN)), NotFinite { argument: "rescue" }),
        (
            hero_at(0.0, 0.0).settings(settings.max_slope(91.0)),
            Invalid { argument: "max_slope", expected: "from 0 to 90 degrees" },
        ),
        (Body::solid([0.0; 4]).settings(settings), NotAnActor { argument: "body" }),
    ];
    for (body, error) in refused {
        assert_eq!(world.add(body), Err(error));
    }
    assert_eq!(world.bodies().count(), 0);
    assert!(world.add(hero_at(MAX_COORDINATE - 12.0, -MAX_COORDINATE)).is_ok());
}

#[test]
fn a_bad_shape_is_refused() {
    let argument = "points";
    assert_eq!(Shape::circle([0.0, 0.0], -1.0), Err(Negative { argument: "radius" }));
    assert_eq!(Shape::circle([MAX_COORDINATE, 0.0], 1.0), Err(OutOfRange { argument: "radius" }));
    assert_eq!(Shape::polygon([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]), Err(NoArea { argument }));
    assert_eq!(Shape::polygon([[0.0; 2]; 0]), Err(NoArea { argument }));
    assert_eq!(Shape::polygon([[0.0, 0.0], [NAN, 1.0], [2.0, 0.0]]), Err(NotFinite { argument }));
    assert_eq!(Shape::chain([[3.0, 3.0]; 2]), Err(NoLength { argument }));
}

#[test]
fn a_polygon_may_cross_itself_but_not_without_end() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut scribble = |points| {
        Shape::polygon((0..points).map(|_| [random.f32() * 5000.0, random.f32() * 5000.0]))
    };
    assert!(scribble(100).is_ok());
    assert!(matches!(scribble(16_000), Err(Invalid { argument: "points", .. })));
}

#[test]
fn a_refused_call_changes_nothing() {
    let mut world = World::new();
    let hero = world.add(hero_at(MAX_COORDINATE - 20.0, 0.0)).unwrap();
    let zone = world.add(Body::trigger([MAX_COORDINATE - 4.0, 0.0, 4.0, 4.0])).unwrap();
    let before = world.bounds(hero);
    assert_eq!(world.move_by(hero, [NAN, 0.0]), Err(NotFinite { argument: "by" }));
    assert_eq!(world.move_by(hero, [9.0, 0.0]), Err(OutOfRange { argument: "by" }));
    assert_eq!(world.move_by(zone, [1.0, 0.0]), Err(NotAnActor { argument: "actor" }));
    assert_eq!(
        world.teleport(hero, Anchor::Center, [MAX_COORDINATE, 0.0]),
        Err(OutOfRange { argument: "to" })
    );
    assert_eq!(world.resize(hero, [0.0, 4.0]), Err(NoArea { argument: "size" }));
    assert_eq!(world.resize(hero, [4.0, -4.0]), Err(Negative { argument: "size" }));
    assert_eq!(world.ray([0.0, 0.0], [0.0, NAN], Groups::ALL), Err(NotFinite { argument: "to" }));
    assert_eq!((world.bounds(hero), world.next_event()), (before, None));
}

#[test]
fn a_handle_stays_stale_when_its_slot_is_used_again() {
    let mut world = World::new();
    let old = world.add(hero_at(0.0, 0.0)).unwrap();
    world.remove(old).unwrap();
    let new = world.add(hero_at(50.0, 0.0)).unwrap();
    assert_eq!(world.move_by(old, [1.0, 0.0]), Err(StaleHandle { argument: "actor" }));
    assert_eq!(world.touching(old, &mut Contacts::new()), Err(StaleHandle { argument: "actor" }));
    assert_eq!(world.remove(old), Err(StaleHandle { argument: "body" }));
    assert_eq!(world.set_ignoring(new, old, true), Err(StaleHandle { argument: "b" }));
    assert_eq!(
        world.overlaps([0.0; 4], Filter::new(Groups::ALL).except(old)),
        Err(StaleHandle { argument: "filter" })
    );
    assert_eq!((world.contains(old), corner(&world, new)), (false, [50.0, 0.0]));
}

#[test]
fn a_bad_tile_is_refused() {
    assert_eq!(
        TileLayer::new([0.0, 0.0], [16.0, 0.0]).err(),
        Some(NoArea { argument: "cell_size" })
    );
    let empty = TileLayer::new([0.0, 0.0], [16.0, 16.0]).unwrap();
    let mut layer = empty.clone();
    assert_eq!(layer.define([Part::solid().slope(-1.0, 4.0)]), Err(Negative { argument: "left" }));
    let rock = Some(layer.define([Part::solid()]).unwrap());
    assert_eq!(layer.set(Cell::new(131_072, 0), rock), Err(OutOfRange { argument: "cell" }));
    assert_eq!(
        layer.set_row(Cell::new(i32::MAX, i32::MIN), &[rock; 2]),
        Err(OutOfRange { argument: "first" })
    );
    assert_eq!(layer.bounds(), None);

    let mut world = World::new();
    let other = world.add_layer(empty);
    assert_eq!(world.set_tile(other, Cell::new(0, 0), rock), Err(UnknownTile { argument: "tile" }));
    world.remove_layer(other).unwrap();
    assert_eq!(
        world.set_tile(other, Cell::new(0, 0), None),
        Err(StaleHandle { argument: "layer" })
    );
}

#[test]
fn a_full_palette_says_so() {
    let mut layer = TileLayer::new([0.0, 0.0], [16.0, 16.0]).unwrap();
    assert!((0..65_535).all(|_| layer.define([]).is_ok()));
    assert_eq!(layer.define([]), Err(wallop::Error::PaletteFull));
}

#[test]
fn a_move_whose_rescue_leads_out_of_range_is_refused() {
    let (mut world, edge) = (World::new(), wallop::MAX_COORDINATE);
    world.add(Body::solid([edge - 64.0, 0.0, 50.0, 64.0])).unwrap();
    world.add(Body::trigger([0.0, 0.0, 8.0, 8.0])).unwrap();
    let actor = world.add(Body::actor([edge - 16.0, 40.0, 16.0, 16.0])).unwrap();
    let before = world.clone();
    assert_eq!(
        world.move_by(actor, [-40.0, 100.0]),
        Err(wallop::Error::OutOfRange { argument: "by" })
    );
    assert_eq!(world, before);
}
