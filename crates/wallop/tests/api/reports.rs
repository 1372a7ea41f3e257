//! What a game can read back: places, floors, contacts and figures.

use wallop::Direction::{Down, Right, Up};
use wallop::{
    ActorSettings, Anchor, Body, Bounds, Contacts, Figure, Groups, Shape, Surface, Units, Vec2,
    View, World,
};

use crate::{corner, events, hero_at};

fn sides_and_tags(contacts: &Contacts) -> Vec<(wallop::Direction, u64)> {
    contacts.iter().map(|contact| (contact.side, contact.collider.tag)).collect()
}

/// Ice from x = 0 to 40, stone from there on, and a wall at x = 80.
fn room() -> World {
    let mut world = World::new();
    for (tag, rect) in
        [(3, [80.0, 0.0, 8.0, 40.0]), (2, [40.0, 40.0, 60.0, 8.0]), (1, [0.0, 40.0, 40.0, 8.0])]
    {
        world.add(Body::solid(rect).tag(tag)).unwrap();
    }
    world
}

#[test]
fn contacts_come_in_the_order_met_and_a_preview_changes_nothing() {
    let (mut world, mut contacts) = (room(), Contacts::new());
    world.add(Body::trigger([50.0, 30.0, 4.0, 4.0]).tag(9)).unwrap();
    let hero = world.add(hero_at(0.0, 20.0)).unwrap();
    let preview = world.preview_move(hero, [100.0, 50.0], &mut contacts).unwrap();
    assert_eq!(sides_and_tags(&contacts), [(Down, 1), (Down, 2), (Right, 3)]);
    assert_eq!(
        (contacts[0].bounds.corner(), contacts[2].normal),
        (Vec2::new(8.0, 24.0), Vec2::new(-1.0, 0.0))
    );
    assert_eq!((corner(&world, hero), events(&mut world).len()), ([0.0, 20.0], 0));
    assert_eq!(world.move_by(hero, [100.0, 50.0]), Ok(preview));
    assert_eq!(preview.floor.unwrap().collider.tag, 2);
}

#[test]
fn at_rest_each_side_is_listed_and_from_above_there_are_no_surfaces() {
    let (mut world, mut contacts) = (room(), Contacts::new());
    let hero = world.add(hero_at(68.0, 24.0)).unwrap();
    let side = world.touching(hero, &mut contacts).unwrap();
    assert_eq!(sides_and_tags(&contacts), [(Right, 3), (Down, 2)]);
    assert_eq!((side.floor(), side.wall(), contacts[0].surface), (true, true, Some(Surface::Wall)));

    world.set_settings(hero, ActorSettings::default().view(View::Top)).unwrap();
    let top = world.touching(hero, &mut contacts).unwrap();
    assert_eq!(
        (top.sides(), top.floor(), top.wall(), contacts[0].surface),
        (side.sides(), false, false, None)
    );
}

#[test]
fn a_head_that_meets_two_blocks_names_both() {
    let (mut world, mut contacts) = (World::new(), Contacts::new());
    for (tag, x) in [(1, 0.0), (2, 16.0)] {
        world.add(Body::solid([x, 0.0, 16.0, 16.0]).tag(tag)).unwrap();
    }
    let hero = world.add(hero_at(10.0, 20.0)).unwrap();
    world.move_with_contacts(hero, [0.0, -9.0], &mut contacts).unwrap();
    assert_eq!(sides_and_tags(&contacts), [(Up, 1), (Up, 2)]);
}

#[test]
fn the_floor_has_the_normal_of_its_slope() {
    let mut world = World::new();
    world
        .add(Body::solid(Shape::polygon([[0.0, 100.0], [80.0, 40.0], [80.0, 100.0]]).unwrap()))
        .unwrap();
    let hero = world.add(hero_at(20.0, 0.0)).unwrap();
    assert_eq!(
        world.move_by(hero, [0.0, 100.0]).unwrap().floor.unwrap().normal,
        Vec2::new(-0.6, -0.8)
    );
}

#[test]
fn a_box_is_placed_and_read_by_any_anchor_exactly_even_far_away() {
    let mut world = World::new();
    let hero = world.add(hero_at(0.0, 0.0)).unwrap();
    let far = Units::new(2_000_000 * 256 + 1, -2_000_000 * 256 - 3);
    for (anchor, from_corner) in
        [(Anchor::Corner, [0, 0]), (Anchor::Center, [6, 8]), (Anchor::Feet, [6, 16])]
    {
        world.teleport(hero, anchor, far).unwrap();
        let bounds = world.bounds(hero).unwrap();
        assert_eq!(
            (bounds.units(anchor), Bounds::new(anchor, far, [12.0, 16.0])),
            (far, Ok(bounds))
        );
        assert_eq!(
            far - bounds.units(Anchor::Corner),
            Units::new(from_corner[0], from_corner[1]) * 256
        );
    }
}

#[test]
fn an_ellipse_is_within_a_quarter_pixel_of_the_true_one() {
    for (a, b) in [(200.0_f32, 30.0_f32), (3.0, 5.0), (1000.0, 999.0)] {
        let mut world = World::new();
        world.add(Body::solid(Shape::ellipse([-a, -b, 2.0 * a, 2.0 * b]).unwrap())).unwrap();
        for step in 0..720 {
            let (sin, cos) = libm::sincosf((step as f32 / 2.0).to_radians());
            let (on_it, outward) = (Vec2::new(a * cos, b * sin), Vec2::new(b * cos, a * sin));
            let quarter = outward / outward.length() / 4.0;
            let hit = world.ray(on_it + quarter, on_it - quarter, Groups::SOLID).unwrap();
            assert!(hit.is_some_and(|hit| !hit.inside), "{a} by {b} at {step}: {hit:?}");
        }
    }
}

#[test]
fn the_triangles_of_a_concave_polygon_cover_it_once() {
    let ell = Shape::polygon([
        [0.0, 0.0],
        [32.0, 0.0],
        [32.0, 8.0],
        [8.0, 8.0],
        [8.0, 32.0],
        [0.0, 32.0],
    ])
    .unwrap();
    let (mut area, mut perimeter) = (0.0, 0.0);
    ell.figures(|figure| match figure {
        Figure::Triangle([a, b, c]) => {
            area += ((b - a).x * (c - a).y - (b - a).y * (c - a).x).abs() / 2.0
        }
        Figure::Line([a, b]) => perimeter += (b - a).length(),
        other => panic!("{other:?}"),
    });
    assert_eq!((area, perimeter), (448.0, 128.0));
}
