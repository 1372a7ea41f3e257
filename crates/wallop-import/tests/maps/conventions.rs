//! What collides with no configuration.

use wallop::{Body, Event, Rect};

use crate::support::*;

const MIDDLE: &str = r#"<object x="4" y="4" width="8" height="8"/>"#;

fn top_row(tiles: &str, layers: &str) -> String {
    row(&load(tiles, layers), 0)
}

/// Tiles with these classes and properties, side by side on one layer.
fn tiles_on(name: &str, list: &str, tiles: &[(&str, &str)]) -> String {
    let set: String = (0..).zip(tiles).map(|(id, (class, list))| tile(id, class, list)).collect();
    let gids: Vec<_> = (1..=tiles.len()).map(|gid| gid.to_string()).collect();
    top_row(&set, &layer(name, list, &gids.join(",")))
}

#[test]
fn names_are_matched_by_whole_words() {
    for (want, names) in [
        ("#", "Collisions|COLLISIONBOX|my-colliders|isSolid|ex:solid|Solid2|NPCSolid|solid things"),
        ("-", "oneway|One Way|isOneWay|jumpthru|jump_through|SemiSolid|one-way collision"),
        ("T", "Ladders|climbable"),
        ("^", "Spikes|hazard|lava|isLethal|KillZone|killers|deadlyCollision|damage"),
        ("~", "Water"),
        ("o", "coins|Items|PickUps"),
        ("?", "Sensors|unity:IsTrigger"),
        ("", "consolidated|collectors|Waterfall|skill|nocollide|no_collision|NonSolid|art"),
    ] {
        for name in names.split('|') {
            assert_eq!(top_row("", &layer(name, "", "1")), want, "layer {name}");
            assert_eq!(tiles_on("art", "", &[(name, "")]), want, "class {name}");
        }
    }
}

#[test]
fn a_property_marks_when_it_is_true() {
    let marks = "solid:bool=true Solid=TRUE collion=2 collides:float=0.5 body=solid kind=oneway";
    let marks: Vec<_> = marks.split(' ').map(|list| ("", list)).collect();
    assert_eq!(tiles_on("logic", "", &marks), "#####-");
    for list in [
        "solid:bool=false",
        "solid:int=0",
        "solid=maybe",
        "collidesWith=1",
        "collisionMask:int=3",
        "target=solid",
        "note=solidly",
    ] {
        assert_eq!(tiles_on("logic", "", &[("", list)]), "", "{list}");
    }
    assert_eq!(tiles_on("art", "solid:bool=true", &[("", "")]), "#");
}

#[test]
fn tiles_and_layers_opt_out() {
    let tiles = [
        ("", "solid:bool=false"),
        ("", "collides=False"),
        ("", "solid:int=0"),
        ("no_collision", ""),
        ("", "nocollide=true"),
        ("", "collisionGroup:int=0"),
        ("", "solid=true collideLeft=false"),
        ("", "collides=false isSpike=true"),
    ];
    assert_eq!(tiles_on("collision", "", &tiles), ".....##^");
    assert_eq!(tiles_on("secret", "collides=false", &[("solid", ""), ("coin", "")]), ".o");
    assert_eq!(tiles_on("water", "", &[("", "water=false"), ("", "")]), ".~");
    assert_eq!(top_row(&shaped_tile(0, MIDDLE), &layer("nocollide", "", "1")), "");
}

#[test]
fn the_nearest_mark_wins_but_a_layer_says_how_a_solid_acts() {
    assert_eq!(tiles_on("collision", "", &[("oneway", ""), ("water", ""), ("", "")]), "-~#");
    assert_eq!(tiles_on("water", "", &[("solid", ""), ("", "")]), "#~");
    assert_eq!(tiles_on("deadly", "", &[("solid", ""), ("coin", "")]), "^o");
    assert_eq!(tiles_on("oneway", "", &[("solid", "")]), "-");
    assert_eq!(tiles_on("art", "", &[("solid", "lethal=1"), ("water", "solid=1")]), "^#");
    let grouped = format!(r#"<group name="Collision">{}</group>"#, layer("a", "", "1"));
    assert_eq!(top_row("", &grouped), "#");
}

#[test]
fn tile_shapes_collide_anywhere_and_take_on_marks() {
    let tiles = shaped_tile(0, MIDDLE)
        + &shaped_tile(1, &MIDDLE.replace("/>", r#" type="oneway"/>"#))
        + &shaped_tile(2, r#"<object x="3" y="3"/>"#);
    assert_eq!(top_row(&tiles, &layer("art", "", "1,2,3")), "#-");
    assert_eq!(top_row(&tiles, &layer("spikes", "", "1")), "^");
    let level = load(&tiles, &layer("collision", "", "1,0,3"));
    assert_eq!([at(&level, [1.0, 1.0]).len(), at(&level, [33.0, 1.0]).len()], [0, 1]);
}

#[test]
fn waypoints_in_a_collision_layer_are_sensors() {
    let names = ["start", "PlayerSpawnPoint", "checkpoint 2", "Exit", "end wall", "crate"];
    let mut named = names.map(|name| format!(r#"name="{name}""#)).to_vec();
    named.push(r#"name="goal" type="solid""#.into());
    let named: Vec<_> = named.iter().map(String::as_str).collect();
    assert_eq!(top_row("", &squares("collision", &named)), "????###");
}

#[test]
fn terrain_is_a_last_resort() {
    for name in ["Ground", "Platforms", "walls", "Blocking"] {
        let level = load("", &layer(name, "", "1,1"));
        let said = format!("2 tiles taken as solid, by the layer name {name:?} (a guess)");
        assert_eq!(findings(&level), [format!("layer {name:?}: {said}")]);
    }
    for name in ["Ground Decoration", "background walls", "BackGround", "Foreground"] {
        assert_eq!(top_row("", &layer(name, "", "1")), "", "{name}");
    }
    let beside = |name| top_row("", &(layer("Ground", "", "1,0") + &layer(name, "", "0,1")));
    assert_eq!([beside("collision"), beside("oneway"), beside("lava")], [".#", "#-", "#^"]);
}

#[test]
fn plain_tiles_stay_empty_on_a_guessed_layer_of_mostly_shaped_ones() {
    let tiles = shaped_tile(0, MIDDLE) + &shaped_tile(1, MIDDLE);
    assert_eq!(top_row(&tiles, &layer("Ground", "", "1,2,3,3,3")), "##");
    assert_eq!(top_row(&tiles, &layer("Ground", "", "1,2,3,4")), "####");
}

#[test]
fn a_sole_layer_of_bare_shapes_is_guessed() {
    let bare = squares("Object Layer 1", &[""; 8]);
    let level = load("", &bare);
    assert_eq!((row(&level, 0).as_str(), level.findings()[0].guessed), ("########", true));
    assert_eq!(top_row("", &squares("few", &[""; 7])), "");
    assert_eq!(top_row("", &(bare.clone() + &objects("other", ""))), "");
    assert_eq!(top_row("", &bare.replacen("<object ", r#"<object name="tree" "#, 1)), "");
    assert_eq!(top_row(&shaped_tile(0, MIDDLE), &(bare + &layer("art", "", "1"))), "#");
}

#[test]
fn a_platform_is_a_plank_beside_other_solids() {
    assert_eq!(top_row("", &squares("collision", &[r#"type="platform""#])), "-");
    let tiles = [("platform", ""), ("", "platform=true collides=false"), ("solid", "")];
    assert_eq!(tiles_on("art", "", &tiles), "--#");
    assert_eq!(tiles_on("art", "", &tiles[..1]), "#");

    let named = squares("things", &[r#"name="Platform""#, r#"name="MovingPlatform""#]);
    let (solid_tiles, platforms) = (layer("solid", "", "0,0,1"), layer("Platforms", "", "1"));
    assert_eq!(top_row("", &(named + &solid_tiles)), "-.#");
    assert_eq!(top_row("", &(solid_tiles + &platforms)), "-.#");
    assert_eq!(top_row("", &(squares("things", &["", r#"type="solid""#]) + &platforms)), ".#");
}

#[test]
fn only_the_top_of_a_ladder_is_a_plank() {
    let tiles = tile(0, "ladder", "") + &tile(1, "", "ladder=true");
    let level = load(&tiles, &layer("art", "", "1,0;2,2;0,1;1,1"));
    assert_eq!([0, 1, 2, 3].map(|it| row(&level, it)), ["T", "HT", ".H", "TH"]);
}

#[test]
fn pickups_report_each_cell_and_other_triggers_merge() {
    for (name, want) in [("coins", 3), ("water", 1)] {
        let mut world = load("", &layer(name, "", "1,2,1")).to_world();
        world.add(Body::actor(Rect::new(0.0, 0.0, 48.0, 16.0))).unwrap();
        let events = std::iter::from_fn(|| world.next_event());
        assert_eq!(events.filter(|it| matches!(it, Event::Enter(_))).count(), want, "{name}");
    }
}

#[test]
fn slopes_come_from_properties_and_flip() {
    let level =
        load(&tile(0, "", "LeftTop:int=0 RightTop:int=8"), &layer("art", "", "1,2147483649"));
    let points = [[2.0, 12.0], [14.0, 12.0], [14.0, 6.0], [18.0, 12.0], [30.0, 12.0]];
    assert_eq!(points.map(|it| at(&level, it).len()), [0, 1, 0, 1, 0]);
}

#[test]
fn hidden_layers_count_and_parallax_layers_only_when_marked() {
    let with = |attribute, name| {
        let layer = layer(name, "", "1").replace("<layer", &format!("<layer {attribute}"));
        top_row(&shaped_tile(0, MIDDLE), &layer)
    };
    assert_eq!(with(r#"visible="0""#, "art"), "#");
    assert_eq!(with(r#"parallaxx="0.5""#, "Ground"), "");
    assert_eq!(with(r#"parallaxy="0.5""#, "solid"), "#");
}
