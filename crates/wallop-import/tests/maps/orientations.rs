//! Isometric, staggered and hexagonal maps. `cases/maps` holds their tiles' shapes to Tiled's pictures.

use wallop::{Anchor, Body, Cell, Rect};
use wallop_import::{Level, load_bytes};

use crate::support::*;

/// A map of 3 by 3 different tiles of 32 by 16 px, all solid.
fn full(attributes: &str) -> Level {
    three_by_three(attributes, layer("solid", "", "1,2,3;4,5,6;7,8,9"))
}

fn three_by_three(attributes: &str, layer: String) -> Level {
    let tileset =
        r#"<tileset firstgid="1" tilewidth="32" tileheight="16"><image source="a"/></tileset>"#;
    let map = format!(r#"<map {attributes} width="3" height="3" tilewidth="32" tileheight="16">"#);
    load_bytes(map + tileset + &layer + "</map>").unwrap()
}

/// With the size of the map, the middle of cell (1, 1) and the order in which the tiles are drawn.
type Layout = (&'static str, [f32; 2], [f32; 2], [u32; 9]);

const LAYOUTS: [Layout; 5] = [
    (r#"orientation="isometric""#, [96.0, 48.0], [48.0, 24.0], [0, 3, 1, 6, 4, 2, 7, 5, 8]),
    (r#"orientation="staggered""#, [112.0, 32.0], [64.0, 16.0], [0, 1, 2, 3, 4, 5, 6, 7, 8]),
    (
        r#"orientation="staggered" staggeraxis="x" staggerindex="even""#,
        [64.0, 56.0],
        [32.0, 24.0],
        [1, 0, 2, 4, 3, 5, 7, 6, 8],
    ),
    (
        r#"orientation="hexagonal" hexsidelength="8" staggerindex="even""#,
        [112.0, 40.0],
        [48.0, 20.0],
        [0, 1, 2, 3, 4, 5, 6, 7, 8],
    ),
    (
        r#"orientation="hexagonal" hexsidelength="16" staggeraxis="x""#,
        [80.0, 56.0],
        [40.0, 32.0],
        [0, 2, 1, 3, 5, 4, 6, 8, 7],
    ),
];

#[test]
fn cells_lie_where_the_editor_has_them_and_lead_back_to_it() {
    for (attributes, [width, height], middle, _) in LAYOUTS {
        let level = full(attributes);
        assert_eq!(level.bounds().rect(), Rect::new(0.0, 0.0, width, height), "{attributes}");
        assert_eq!(full(&format!(r#"{attributes} infinite="1""#)).bounds(), level.bounds());
        let (layer, cell) = at(&level, middle)[0].tile().unwrap();
        assert_eq!(level.tile(layer, cell).unwrap().id, 4, "{attributes}");
        assert_eq!(level.layers()[0].editor_cell(cell), Some(Cell::new(1, 1)));
        let beside = Cell::new(cell.column + 1, cell.row);
        assert_eq!(level.layers()[0].editor_cell(beside), None, "{attributes}");
    }
}

#[test]
fn whole_cells_neither_overlap_nor_leave_gaps() {
    for (attributes, _, [x, y], _) in LAYOUTS {
        let level = full(attributes);
        for (across, down) in (-16..16).flat_map(|across| (-8..8).map(move |down| (across, down))) {
            let point = [x + across as f32 + 0.13, y + down as f32 + 0.41];
            assert_eq!(at(&level, point).len(), 1, "{attributes} at {point:?}");
        }
    }
}

#[test]
fn water_is_one_pool_with_the_cells_that_share_a_side_with_it() {
    for (attributes, _, middle, _) in LAYOUTS {
        let is_one_pool = |&other: &i32| {
            let wet = |index| if index == 4 || index == other { "1" } else { "0" };
            let rows = [0, 3, 6].map(|first| [first, first + 1, first + 2].map(wet).join(","));
            let level = three_by_three(attributes, layer("water", "", &rows.join(";")));
            let (mut world, cell) = (level.to_world(), Cell::new(other % 3, other / 3));
            let tiles = world.layer(world.layers().next().unwrap()).unwrap();
            let corner = tiles.cell_bounds(level.layers()[0].world_cell(cell).unwrap()).unwrap();
            let fish = world.add(Body::actor(Rect::centered(middle, [2.0, 2.0]))).unwrap();
            world.next_event().unwrap();
            world.teleport(fish, Anchor::Center, corner.corner() + [16.0, 8.0].into()).unwrap();
            let events = std::iter::from_fn(|| world.next_event()).count();
            assert!(events == 0 || events == 2, "{attributes}: {events}");
            events == 0
        };
        let joined = [0, 1, 2, 3, 5, 6, 7, 8].into_iter().filter(is_one_pool).count();
        assert_eq!(joined, if attributes.contains("hexagonal") { 6 } else { 4 }, "{attributes}");
    }
}

#[test]
fn nearer_tiles_are_drawn_later() {
    for (attributes, _, [x, y], order) in LAYOUTS {
        let level = full(attributes);
        let drawn = |area| -> Vec<_> {
            level.layers()[0]
                .pictures(area)
                .map(|it| it.source([320.0, 16.0]).x as u32 / 32)
                .collect()
        };
        assert_eq!(drawn(level.bounds().rect()), order, "{attributes}");
        assert!(drawn(Rect::new(x, y, 1.0, 1.0)).contains(&4), "{attributes}");
    }
}
