//! LDtk projects, and their levels.

use bevy_asset::Assets;
use bevy_wallop::ProjectAsset;

use crate::projects::loaded;
use crate::*;

/// Four cells by two, with a floor whose top is at -16 and a coin on it.
fn level(name: &str, [x, depth]: [i32; 2], worth: u32) -> String {
    let grid = r#""__cWid": 4, "__cHei": 2, "__gridSize": 16"#;
    format!(
        r#"{{"identifier": "{name}", "iid": "{name}", "worldX": {x}, "worldY": 0, "worldDepth": {depth},
        "pxWid": 64, "pxHei": 32, "layerInstances": [
            {{"__identifier": "Things", "__type": "Entities", {grid}, "layerDefUid": 2, "entityInstances": [
                {{"__identifier": "Coin", "__pivot": [0.5, 1], "iid": "coin of {name}", "defUid": 3,
                "width": 8, "height": 8, "px": [40, 16],
                "fieldInstances": [{{"__identifier": "worth", "__type": "Int", "__value": {worth}}}]}}]}},
            {{"__identifier": "Collisions", "__type": "IntGrid", {grid}, "layerDefUid": 1,
            "intGridCsv": [0, 0, 0, 0, 1, 1, 1, 1]}}]}}"#
    )
}

#[derive(Component)]
struct Coin(f64);

/// `A`, `B` and `C` in a row, of which `B` has a file of its own, and a cellar under `A`.
fn game() -> (Game, tempfile::TempDir) {
    let apart = r#"{"identifier": "B", "iid": "B", "worldX": 64, "worldY": 0, "pxWid": 64, "pxHei": 32,
        "layerInstances": null, "externalRelPath": "game/B.ldtkl"}"#;
    let levels =
        [level("A", [0, 0], 1), apart.into(), level("C", [128, 0], 3), level("Cellar", [0, -1], 4)];
    let project = format!(
        r#"{{"jsonVersion": "1.5.3", "worldLayout": "Free", "levels": [{}],
        "defs": {{"layers": [{{"uid": 1, "intGridValues": [{{"value": 1, "identifier": "wall"}}]}}]}}}}"#,
        levels.join(",")
    );
    let files = [("game.ldtk", &*project), ("game/B.ldtkl", &level("B", [64, 0], 2))];
    let (mut game, folder) = Game::with_files(&files);
    game.0.add_plugins(LevelPlugin::default()).register_class_with("coin", |object| {
        Ok(Coin(object.properties.number("worth").ok_or("no worth")?))
    });
    (game, folder)
}

#[test]
fn a_level_is_a_label_with_its_tiles_and_entities_in_place_and_reloads_from_its_own_file() {
    let (mut game, folder) = game();
    let root = game.spawn([0.0, 0.0], LevelRoot(game.asset("game.ldtk#B")));
    game.wait_for::<LevelReady>();
    assert_eq!(game.get::<LoadedLevel>(root).bounds(), Rect::new(64.0, -32.0, 128.0, 0.0));
    let coin = game.named("Coin");
    assert_eq!((game.at(coin), game.get::<Coin>(coin).0), ([104.0, -12.0], 2.0));
    let hero = game.spawn([72.0, 0.0], (person(), Controller::default()));
    game.run(30);
    let floor = game.get::<LastMove>(hero).floor.unwrap();
    assert_eq!((game.at(hero), floor.entity), ([72.0, -16.0], Some(root)));

    game.save(&folder, "game/B.ldtkl", &level("B", [64, 0], 9));
    game.server().reload("game.ldtk");
    assert!(game.wait_for::<LevelReady>().is_reload);
    let coin = game.named("Coin");
    assert_eq!(game.get::<Coin>(coin).0, 9.0);
}

#[test]
fn the_levels_of_a_project_follow_the_hero_on_its_own_storey() {
    let (mut game, _folder) = game();
    let handle = game.asset::<ProjectAsset>("game.ldtk");
    let root =
        game.spawn([0.0, 0.0], (ProjectRoot(handle.clone()), LevelSelection::Around("A".into())));
    game.wait_for::<LevelReady>();
    let project = game.0.world().resource::<Assets<ProjectAsset>>().get(&handle).unwrap();
    assert_eq!(
        Vec::from_iter(project.levels().iter().map(|it| &it.label)),
        ["A", "B", "C", "Cellar"]
    );
    assert_eq!(loaded(&mut game), "AB");

    let hero = game.spawn([8.0, -16.0], (person(), Controller::default()));
    *game.edit(root) = LevelSelection::Following(hero);
    game.edit::<Controller>(hero).steer(Vec2::X);
    let coins = game.collect::<Entered>(85).len();
    assert_eq!((&*loaded(&mut game), game.at(hero)[1], coins), ("BC", -16.0, 3));
}
