//! What a file knows besides collision can be read, and what it lacks is said.

use wallop::{Cell, Rect, Role, Vec2};
use wallop_import::{CandidateKind, Loader, Notice, Rules, Value, load};

use crate::support::{self, at, findings, layer, load_by, objects, properties, row};

#[test]
fn flips_visibility_text_and_what_is_written_on_the_map() {
    let level = load("files/unreachable_data.tmx").unwrap();
    let [plain, flipped, text] = level.objects() else { panic!() };
    assert_eq!(
        [plain, flipped].map(|it| (it.flips.horizontal, it.visible)),
        [(false, true), (true, false)]
    );
    assert_eq!(text.text().unwrap().content, "Press X");
    assert_eq!((level.class(), level.parallax_origin()), ("Cave", Vec2::new(160.0, 90.0)));
    assert_eq!(level.tilesets()[0].properties.text("material"), Some("ice"));
}

#[test]
fn an_animated_tile_shows_each_of_its_frames_in_turn() {
    let tiles = r#"<image source="a.png"/><tile id="0"><animation>
        <frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile>"#;
    let level = support::load(tiles, &layer("Art", "", "1"));
    let art = &level.layers()[0];
    assert_eq!(art.tile(Cell::new(0, 0)).unwrap().animation[1].millis, 50);
    let shown = |millis| {
        art.pictures_at([0.0, 0.0, 16.0, 16.0], millis).next().unwrap().source([64.0, 16.0]).x
    };
    assert_eq!([0, 99, 100, 150].map(shown), [16.0, 16.0, 32.0, 16.0]);
}

#[test]
fn a_door_leads_to_its_level_at_another_depth() {
    let project = Loader::new().open("files/depths_and_doors.ldtk").unwrap();
    assert_eq!(Vec::from_iter(project.levels().iter().map(|it| it.depth)), [0, -1]);
    let street = project.load("Street").unwrap();
    let door = &street.objects()[0].properties;
    let target = door.entity("to").unwrap();
    let cellar = project.load(&target.level).unwrap();
    assert_eq!(
        (cellar.name(), &*cellar.object_by_iid(&target.entity).unwrap().class),
        ("Cellar", "Door")
    );
    assert!(
        matches!(door.get("patrol"), Some(Value::List(items)) if items.len() == 3 && items.contains(&Value::Null))
    );
}

#[test]
fn a_flipped_tile_that_is_larger_than_its_cell_is_drawn_as_in_ldtk() {
    let level = load("files/flipped_big_tile.ldtk").unwrap();
    let picture = level
        .layers()
        .iter()
        .flat_map(|it| it.pictures(Rect::new(0.0, 0.0, 99.0, 99.0)))
        .next()
        .unwrap();
    let [scale, .., x, _] = picture.transform;
    assert_eq!([x + scale * picture.source([0.0; 2]).w, x], [16.0, 48.0]);
}

#[test]
fn a_missing_tileset_is_refused_unless_that_is_allowed() {
    let path = "files/missing_tileset.tmx";
    assert!(load(path).unwrap_err().missing_file().unwrap().ends_with("gone.tsx"));
    let level = Loader::new().allow_missing_tilesets(true).load(path).unwrap();
    assert_eq!(
        (&*row(&level, 2), level.notices()),
        ("####", &[Notice::MissingTileset("files/gone.tsx".into())][..])
    );
    assert!(level.files().contains(&"files/gone.tsx".into()));
}

#[test]
fn refusals_say_what_to_do() {
    for (file, cause) in
        [("world/no_match.world", "fits its patterns"), ("old_ldtk.json", "save it again")]
    {
        let message = load(format!("files/{file}")).unwrap_err().to_string();
        assert!(message.ends_with(cause), "{message}");
    }
}

#[test]
fn a_tag_that_marks_ends_the_guess() {
    let level = load("files/tag_and_guess.ldtk").unwrap();
    let [only] = level.findings() else { panic!("{:?}", findings(&level)) };
    assert_eq!((only.count, only.role, only.guessed), (4, Some(Role::Solid), false));
}

#[test]
fn old_versions_kept_a_tiles_properties_with_its_shapes() {
    let tiles = format!(
        r#"<tile id="0"><objectgroup>{}<object width="16" height="16"/></objectgroup></tile>"#,
        properties("oneway=true")
    );
    assert_eq!(row(&support::load(&tiles, &layer("a", "", "1")), 0), "-");
}

#[test]
fn ladder_objects_that_stand_on_each_other_have_one_top() {
    let rungs = r#"<object y="32" width="16" height="32"/><object width="16" height="32"/>"#;
    let level = support::load("", &objects("Ladders", rungs));
    assert_eq!(
        [8.0, 40.0].map(|y| at(&level, [8.0, y]).iter().any(|it| it.role == Role::Plank)),
        [true, false]
    );
}

#[test]
fn each_candidate_can_be_given_back_as_a_correction() {
    for file in [
        "poor_candidates.tmx",
        "tile_ids_only.tmx",
        "second_int_grid.ldtk",
        "floor_values.ldtk",
        "ground_is_floor.tmx",
    ] {
        let path = format!("files/{file}");
        let candidates = load(&path).unwrap().candidates();
        assert!(!candidates.is_empty() && candidates.is_sorted(), "{file}");
        for candidate in candidates {
            assert!(
                !candidate.name.contains("noncollidable") && !candidate.name.contains("maxPos")
            );
            let rules = Rules::default().solid(&candidate.name);
            let level = Loader::new().rules(rules.clone()).load(&path).unwrap();
            assert_eq!(rules.unused(level.findings()), [], "{file}");
        }
    }
}

#[test]
fn a_correction_takes_single_tiles() {
    let tiles = layer("Art", "", "1,2,3,4,5,6");
    assert_eq!(
        row(&load_by(Rules::default().solid("set=0,2-3").plank("set=5"), "", &tiles), 0),
        "#.##.-"
    );
    let listed = support::load("", &tiles)
        .candidates()
        .into_iter()
        .filter(|it| it.kind == CandidateKind::Tile);
    assert_eq!(listed.count(), 6);
}

#[test]
fn a_name_marks_only_what_it_says_a_thing_is() {
    let names = [
        "LavaPool",
        "LavaSlime",
        "Spikes",
        "SpikeTurtle",
        "Beware of the water!",
        "dropsCoin",
        "Coin",
    ];
    let attributes = names.map(|it| format!(r#"name="{it}""#));
    let things = support::squares("Things", &attributes.each_ref().map(String::as_str));
    assert_eq!(row(&support::load("", &things), 0), "^.^...o");
    assert_eq!(
        row(&support::load(&support::tile(0, "", "triggerDist:int=40"), &layer("a", "", "1")), 0),
        ""
    );
}

#[test]
fn obstacles_are_guessed_and_so_is_terrain_where_nothing_else_is_the_ground() {
    let guessed = |names: [&str; 2]| {
        row(&support::load("", &(layer(names[0], "", "1,0") + &layer(names[1], "", "0,1"))), 0)
    };
    assert_eq!(guessed(["Terrain", "Platforms"]), "##");
    assert_eq!(guessed(["Terrain", "Obstacles"]), ".#");
    assert_eq!(guessed(["Terrain", "Walls"]), ".#");
    assert_eq!(guessed(["Terrain", "collision"]), ".#");
    assert_eq!(guessed(["Terrain decor", "Art"]), "");
}

#[test]
fn an_enum_of_ldtk_counts_by_its_value() {
    let entity = |(column, value)| {
        format!(
            r#"{{"__identifier": "Thing", "px": [{}, 0], "width": 16, "height": 16, "fieldInstances":
                [{{"__identifier": "kind", "__type": "LocalEnum.Kind", "__value": "{value}"}}]}}"#,
            16 * column
        )
    };
    let entities = ["Solid", "OneWay", "Plain", "Hazard"].into_iter().enumerate().map(entity);
    let project = format!(
        r#"{{"defs": {{}}, "levels": [{{"identifier": "A", "pxWid": 64, "pxHei": 16, "layerInstances": [
            {{"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "__cWid": 4, "__cHei": 1,
              "entityInstances": [{}]}}]}}]}}"#,
        Vec::from_iter(entities).join(",")
    );
    assert_eq!(row(&wallop_import::load_bytes(project).unwrap(), 0), "#-.^");
}

#[test]
fn too_many_points_are_refused_before_any_polygon_is_cut() {
    let points = String::from_iter((0..16_000).map(|it| format!("{it},{} ", it % 2)));
    let template = format!(r#"<template><object><polygon points="{points}"/></object></template>"#);
    let text = support::map("", &objects("a", &r#"<object template="t.tx"/>"#.repeat(66)));
    let refusal = support::loader(&[("a", &text), ("t.tx", &template)]).load("a").unwrap_err();
    assert!(
        refusal.to_string().ends_with("1048576 points in all polygons and polylines"),
        "{refusal}"
    );
}
