use std::fs;
use std::path::Path;

use bevy_app::TaskPoolPlugin;
use bevy_asset::{AssetLoadFailedEvent, AssetPlugin, AssetServer};
use bevy_wallop::LevelAsset;

use crate::*;

const TILESET: &str = r#"<tileset name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1">
    <tile id="0" type="solid"/></tileset>"#;

fn map(cells: &str) -> String {
    format!(
        r#"<map width="1" height="3" tilewidth="16" tileheight="16">
            <tileset firstgid="1" source="../rock.tsx"/>
            <layer name="tiles" width="1" height="3"><data encoding="csv">{cells}</data></layer>
            <objectgroup><object id="1" name="spawn" x="8" y="4"><point/></object></objectgroup>
        </map>"#
    )
}

fn game_in(folder: &Path) -> Game {
    fs::create_dir(folder.join("maps")).unwrap();
    fs::write(folder.join("rock.tsx"), TILESET).unwrap();
    fs::write(folder.join("maps/a.tmx"), map("0,0,1")).unwrap();
    let mut game = Game::new();
    let assets =
        AssetPlugin { file_path: folder.to_str().unwrap().into(), ..AssetPlugin::default() };
    game.0.add_plugins((TaskPoolPlugin::default(), assets, LevelPlugin::default()));
    game
}

impl Game {
    fn load(&mut self, path: &'static str) -> Entity {
        let handle = self.0.world().resource::<AssetServer>().load(path);
        self.0.world_mut().spawn(LevelRoot(handle)).id()
    }
}

#[test]
fn a_map_loads_with_its_tileset_reloads_survives_a_broken_save_and_despawns() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game_in(folder.path());
    let root = game.load("maps/a.tmx");
    let ready = game.wait_for::<LevelReady>();
    assert_eq!((ready.entity, ready.is_reload), (root, false));
    let feet = game.get::<LoadedLevel>(root).spawn().unwrap();
    let hero = game.spawn(feet.into(), (person(), Controller::default()));
    game.run(60);
    assert_eq!(
        (game.at(hero), game.get::<LastMove>(hero).floor.unwrap().entity),
        ([8.0, -32.0], Some(root))
    );

    let save = |game: &Game, text: &str| {
        fs::write(folder.path().join("maps/a.tmx"), text).unwrap();
        game.0.world().resource::<AssetServer>().reload("maps/a.tmx");
    };
    save(&game, "<map");
    assert!(
        game.wait_for::<AssetLoadFailedEvent<LevelAsset>>().error.to_string().contains("a.tmx:1")
    );
    game.run(10);
    assert_eq!(game.at(hero), [8.0, -32.0]);
    save(&game, &map("1,0,0"));
    assert!(game.wait_for::<LevelReady>().is_reload);
    game.run(30);
    assert!(game.at(hero)[1] < -48.0 && game.space().world.layers().count() == 1);

    game.0.world_mut().despawn(root);
    assert_eq!(game.space().world.layers().count(), 0);
}

#[test]
fn a_level_of_a_world_is_a_label_and_another_root_takes_the_place_of_the_first() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game_in(folder.path());
    fs::write(folder.path().join("maps/b.tmx"), map("0,0,1")).unwrap();
    let maps = r#"{"maps": [{"fileName": "maps/a.tmx", "x": 0, "y": 0}, {"fileName": "maps/b.tmx", "x": 160, "y": 32}]}"#;
    fs::write(folder.path().join("all.world"), maps).unwrap();
    let root = game.load("maps/a.tmx");
    game.wait_for::<LevelReady>();
    let handle = game.0.world().resource::<AssetServer>().load("all.world#b");
    game.0.world_mut().entity_mut(root).insert(LevelRoot(handle));
    assert!(!game.wait_for::<LevelReady>().is_reload);
    assert_eq!(game.get::<LoadedLevel>(root).spawn(), Some(Vec2::new(168.0, -36.0)));
    assert_eq!(game.space().world.layers().count(), 1);
}

#[test]
fn a_missing_tileset_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game_in(folder.path());
    fs::remove_file(folder.path().join("rock.tsx")).unwrap();
    game.load("maps/a.tmx");
    assert!(
        game.wait_for::<AssetLoadFailedEvent<LevelAsset>>().error.to_string().contains("rock.tsx")
    );
}
