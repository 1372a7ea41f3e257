//! The side that an imported plank blocks from.

use wallop::Direction::{self, Down, Left, Right, Up};
use wallop::{ActorSettings, Body, Rect, Vec2, View};
use wallop_import::Level;

use crate::support::*;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

/// The sides from which what is in the first cell stops an actor.
fn blocks_from(level: &Level, view: View) -> Vec<Direction> {
    let ways =
        [(Up, [0.0, -20.0]), (Down, [0.0, 20.0]), (Left, [-20.0, 0.0]), (Right, [20.0, 0.0])];
    let blocks = |&(_, way): &(Direction, [f32; 2])| {
        let (mut world, way) = (level.to_world(), Vec2::from(way));
        let body = Body::actor(Rect::centered(Vec2::new(8.0, 8.0) + way, [4.0, 4.0]));
        let actor = world.add(body.settings(ActorSettings::default().view(view))).unwrap();
        !world.move_by(actor, way * -2.0).unwrap().blocked.is_empty()
    };
    ways.into_iter().filter(blocks).map(|it| it.0).collect()
}

fn one_tile(of_tile: &str, of_layer: &str, flips: u32) -> Level {
    load(&tile(0, "oneway", of_tile), &layer("art", of_layer, &(1 | flips).to_string()))
}

#[test]
fn a_plank_tile_faces_as_it_is_flipped() {
    for (flips, side) in
        [(0, Up), (FLIP_X, Up), (FLIP_Y, Down), (DIAGONAL, Left), (DIAGONAL | FLIP_X, Right)]
    {
        let level = one_tile("", "", flips);
        assert_eq!(blocks_from(&level, View::Side), [side]);
        assert_eq!(
            blocks_from(&level, View::Top).is_empty(),
            side == Up,
            "a plain plank is no gate"
        );
    }
}

#[test]
fn a_property_states_the_side_and_that_of_a_tile_is_flipped_with_it() {
    for (of_tile, of_layer, flips, side) in [
        ("facing=Left", "", 0, Left),
        ("facing=left", "facing=down", FLIP_X, Right),
        ("", "facing=south", FLIP_Y, Down),
        ("facing=up", "", 0, Up),
    ] {
        assert_eq!(blocks_from(&one_tile(of_tile, of_layer, flips), View::Top), [side]);
    }
    assert_eq!(blocks_from(&one_tile("facing=camera", "", 0), View::Side), [Up]);
}

#[test]
fn an_object_faces_by_its_property_or_its_tile_and_not_by_a_turn_of_its_box() {
    let right = properties("facing=right");
    for (object, side) in [
        (format!(r#"<object type="oneway" width="16" height="16">{right}</object>"#), Right),
        (format!(r#"<object gid="{}" y="16" width="16" height="16"/>"#, 1 | FLIP_Y), Down),
        (
            r#"<object type="oneway" x="16" y="16" width="16" height="16" rotation="180"/>"#.into(),
            Up,
        ),
    ] {
        let level = load(&tile(0, "oneway", ""), &format!("<objectgroup>{object}</objectgroup>"));
        assert_eq!(blocks_from(&level, View::Side), [side], "{object}");
    }
}
