//! LDtk projects, written with just the members that matter.

use std::path::Path;

use serde_json::{Value as Json, json};
use wallop::{Rect, Vec2};
use wallop_import::{
    Collision, ErrorKind, Level, Loader, ObjectId, Rules, Selector, Value, load_bytes,
};

use crate::art::pictures;
use crate::support::*;

/// A layer of one row, with these members as well.
fn layer(name: &str, kind: &str, more: Json) -> Json {
    let layer = json!({
        "__identifier": name, "__type": kind, "__cWid": 6, "__cHei": 1, "__gridSize": 16,
        "layerDefUid": 1, "__tilesetDefUid": 2,
    });
    with(layer, more)
}

fn with(mut object: Json, more: Json) -> Json {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

fn int_grid(name: &str, values: [u32; 6]) -> Json {
    layer(name, "IntGrid", json!({ "intGridCsv": values }))
}

fn level(name: &str, layers: &[Json]) -> Json {
    json!({ "identifier": name, "worldX": 0, "worldY": 0, "pxWid": 96, "pxHei": 16, "layerInstances": layers })
}

fn project(more: Json) -> String {
    let values = json!([
        { "value": 7, "identifier": "ladder" }, { "value": 1, "identifier": null },
        { "value": 2, "identifier": "one_way" }, { "value": 3, "identifier": "decoration" },
        { "value": 4, "identifier": "acid", "groupUid": 1 },
    ]);
    let defs = json!({
        "layers": [{ "uid": 1, "intGridValues": values, "intGridValuesGroups": [{ "uid": 1, "identifier": "hazards" }] }],
        "entities": [{ "uid": 3, "width": 8, "height": 12, "pivotX": 0.5, "pivotY": 1, "tileRenderMode": "FitInside" }],
        "tilesets": [{
            "uid": 2, "identifier": "Cave", "relPath": "art/cave.png", "tileGridSize": 16, "pxWid": 64,
            "enumTags": [{ "enumValueId": "Solid", "tileIds": [5] }, { "enumValueId": "Spikes", "tileIds": [6] }],
            "customData": [{ "tileId": 7, "data": "oneway" }],
        }],
    });
    with(json!({ "defs": defs, "levels": [] }), more).to_string()
}

fn text(layers: &[Json]) -> String {
    project(json!({ "levels": [level("A", layers)] }))
}

fn load(layers: &[Json]) -> Level {
    load_bytes(text(layers)).unwrap()
}

/// Tiles in the given columns, by their ids.
fn tiles(list: &[(u32, u32)]) -> Json {
    list.iter()
        .map(|(column, id)| json!({ "px": [16 * column, 0], "src": [id % 4 * 16, id / 4 * 16] }))
        .collect()
}

#[test]
fn a_value_is_solid_unless_its_name_says_otherwise() {
    for (name, is_guess) in [("Collisions", false), ("Walls", true), ("IntGrid", true)] {
        let level = load(&[int_grid(name, [1, 2, 3, 4, 7, 9])]);
        assert_eq!(row(&level, 0), "#-.^T#", "{name}");
        assert_eq!(level.findings()[0].guessed, is_guess, "{name}");
    }
}

#[test]
fn the_layers_with_such_names_are_taken_or_else_all() {
    let taken = |names: [&str; 2]| {
        row(
            &load(&[
                int_grid(names[0], [1, 0, 0, 0, 0, 0]),
                int_grid(names[1], [0, 1, 0, 0, 0, 0]),
            ]),
            0,
        )
    };
    assert_eq!(taken(["Walls", "Collisions"]), ".#");
    assert_eq!(taken(["Walls", "Pipes"]), "#");
    assert_eq!(taken(["Rooms", "Pipes"]), "##");
    assert_eq!(taken(["Water", "Pipes"]), "~#");
    assert_eq!(taken(["Background", "Pipes"]), ".#");
}

#[test]
fn a_rule_or_correction_picks_a_value() {
    let text = text(&[int_grid("Collisions", [1, 9, 9, 0, 0, 0])]);
    let by = |rules| Loader::new().rules(rules).load_bytes(&text).unwrap();
    assert_eq!(row(&by(Rules::default().plank("Collisions=9")), 0), "#--");
    let ramp = by(Rules::none()
        .with(Selector::int_grid("Collisions", 1), [Collision::solid().slope(0.0, 16.0)]));
    assert_eq!([2.0, 14.0, 20.0].map(|x| at(&ramp, [x, 8.0]).len()), [0, 1, 0]);
}

#[test]
fn old_files_list_their_cells_from_zero() {
    let sparse = json!({ "intGrid": [{ "coordId": 2, "v": 1 }, { "coordId": 0, "v": 0 }] });
    let old = json!({
        "defs": { "layers": [{ "uid": 1, "intGridValues": [{ "identifier": null }, { "identifier": "lava" }] }] },
        "levels": [level("A", &[layer("Collisions", "IntGrid", sparse)])],
    });
    assert_eq!(row(&load_bytes(old.to_string()).unwrap(), 0), "#.^");
}

#[test]
fn each_layer_has_its_own_grid_and_offset() {
    let fine = json!({ "__gridSize": 8, "__pxTotalOffsetX": 3, "__pxTotalOffsetY": -2 });
    let level = load(&[with(int_grid("Collisions", [0, 1, 0, 0, 0, 0]), fine)]);
    let (layer, cell) = at(&level, [12.0, 0.0])[0].tile().unwrap();
    let bounds = level.to_world().layer(layer).unwrap().cell_bounds(cell).unwrap();
    assert_eq!(bounds.rect(), Rect::new(11.0, -2.0, 8.0, 8.0));
}

#[test]
fn tags_count_as_classes_even_under_other_tiles() {
    let laid = tiles(&[(0, 5), (0, 1), (1, 1), (2, 6), (3, 7)]);
    assert_eq!(row(&load(&[layer("Art", "Tiles", json!({ "gridTiles": laid }))]), 0), "#.^-");
    // What a rule lays over a solid layer, such as grass, is not solid for that.
    let grid = with(int_grid("Collisions", [0, 0, 0, 0, 1, 0]), json!({ "autoLayerTiles": laid }));
    assert_eq!(row(&load(&[grid]), 0), "#.^-#");
}

#[test]
fn art_comes_from_back_to_front() {
    let flipped = json!([{ "px": [16, 0], "src": [32, 16], "f": 1, "a": 0.5 }]);
    let front =
        layer("Front", "AutoLayer", json!({ "autoLayerTiles": flipped, "__opacity": 0.25 }));
    let level = load(&[front, layer("Back", "Tiles", json!({ "visible": false }))]);
    let [back, front] = level.layers() else { panic!() };
    assert_eq!((back.name.as_str(), back.visible, front.style.opacity), ("Back", false, 0.25));
    let picture = pictures(front)[0];
    assert_eq!((picture.transform, picture.opacity), ([-1.0, 0.0, 0.0, 1.0, 32.0, 0.0], 0.5));
    assert_eq!(picture.source([64.0, 64.0]), Rect::new(32.0, 16.0, 16.0, 16.0));
    assert_eq!(level.images()[picture.image].path, Path::new("art/cave.png"));
}

#[test]
fn entities_stand_on_their_pivots_and_keep_their_fields() {
    let field = |name: &str, kind: &str, value: Json| json!({ "__identifier": name, "__type": kind, "__value": value });
    let entities = json!([
        { "__identifier": "Player", "defUid": 3, "px": [20, 16], "iid": "p",
          "__tile": { "tilesetUid": 2, "x": 0, "y": 0, "w": 16, "h": 16 } },
        { "__identifier": "Door", "__tags": ["solid"], "px": [32, 0], "__pivot": [0, 0], "width": 16, "height": 16,
          "fieldInstances": [
            field("opener", "EntityRef", json!({ "entityIid": "p" })),
            field("speeds", "Array<Float>", json!([1, 2.5])),
            field("key", "LocalEnum.Key", Json::Null),
          ] },
    ]);
    let level = load(&[layer("Entities", "Entities", json!({ "entityInstances": entities }))]);
    let (player, door) = (level.spawn().unwrap(), &level.objects()[1]);
    assert_eq!(
        (player.position, player.bounds.rect()),
        (Vec2::new(20.0, 16.0), Rect::new(16.0, 4.0, 8.0, 12.0))
    );
    assert_eq!(pictures(&level.layers()[0])[0].transform, [0.5, 0.0, 0.0, 0.5, 16.0, 8.0]);
    assert_eq!(row(&level, 0), "..#");
    assert_eq!(
        (door.properties.object("opener"), player.id),
        (Some(ObjectId(1)), Some(ObjectId(1)))
    );
    assert_eq!(
        door.properties.get("speeds"),
        Some(&Value::List(vec![Value::Float(1.0), Value::Float(2.5)]))
    );
    assert_eq!(door.properties.get("key"), None);
}

#[test]
fn worlds_place_their_levels_by_their_layouts() {
    let at = |name, x: i32, y: i32| with(level(name, &[]), json!({ "worldX": x, "worldY": y }));
    let world = |name: &str, layout: &str, x, y| json!({ "identifier": name, "worldLayout": layout, "levels": [at("A", x, y), at("B", x, y)] });
    let worlds = [
        world("Row", "LinearHorizontal", -1, -1),
        world("Pit", "LinearVertical", -1, -1),
        world("Free", "Free", -1, 40),
    ];
    let project =
        loader(&[("a.ldtk", &project(json!({ "worlds": worlds })))]).open("a.ldtk").unwrap();
    let corner = |name| <[f32; 2]>::from(project.load(name).unwrap().bounds().corner());
    assert_eq!(
        ["A", "b", "Pit/B", "Free/A"].map(corner),
        [[0.0, 0.0], [96.0, 0.0], [0.0, 16.0], [-1.0, 40.0]]
    );
    assert_eq!(project.levels()[3].world.as_deref(), Some("Pit"));
}

#[test]
fn an_external_level_is_read_when_it_is_asked_for() {
    let listed = |name| {
        with(
            level(name, &[]),
            json!({ "layerInstances": null, "externalRelPath": format!("a/{name}.ldtkl") }),
        )
    };
    let root = project(
        json!({ "levels": [listed("A"), listed("B"), with(listed("C"), json!({ "externalRelPath": "a.ldtk" }))] }),
    );
    let external = level("A", &[int_grid("Collisions", [2, 0, 0, 0, 0, 0])]).to_string();
    let loader = loader(&[("a.ldtk", &root), ("a/A.ldtkl", &external)]);
    let project = loader.open("a.ldtk").unwrap();
    let level = project.load("A").unwrap();
    assert_eq!((row(&level, 0).as_str(), level.files().len()), ("-", 2));
    assert_eq!(project.load("B").unwrap_err().missing_file(), Some(Path::new("a/B.ldtkl")));
    assert!(matches!(project.load("C").unwrap_err().kind, ErrorKind::WrongKind { .. }));
    assert!(loader.load("a/A.ldtkl").unwrap_err().to_string().ends_with("open the .ldtk file"));
}

#[test]
fn bad_layers_are_refused_with_a_place() {
    for (more, want) in [
        (json!({ "intGridCsv": [1] }), "fewer cells than the 6 by 1 declared"),
        (json!({ "intGridCsv": vec![1; 7] }), "more cells than the 6 by 1 declared"),
        (json!({ "intGridCsv": null, "intGrid": [{ "coordId": 6, "v": 0 }] }), "more cells than"),
        (json!({ "intGridCsv": null }), "`intGridCsv` is missing"),
        (json!({ "__gridSize": 0 }), "must be at least 1"),
        (json!({ "__cWid": 1_000_000, "__cHei": 1_000_000 }), "there are more than"),
        (json!({ "autoLayerTiles": [{ "px": "here" }] }), "of the wrong type"),
        (
            json!({ "autoLayerTiles": tiles(&[(0, 0)]), "__tilesetDefUid": 9 }),
            "its tileset is not in",
        ),
    ] {
        let error = load_bytes(text(&[with(int_grid("A", [0; 6]), more)])).unwrap_err();
        assert!(error.position.is_some() && error.to_string().contains(want), "{error}");
    }
}
