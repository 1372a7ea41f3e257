//! Projects, rules, and the way to a level's files.

use bevy_asset::io::Reader;
use bevy_asset::{
    Asset, AssetApp, AssetLoadFailedEvent, AssetLoader, Assets, LoadContext, UnapprovedPathMode,
};
use bevy_reflect::TypePath;
use bevy_wallop::{LevelAsset, ProjectAsset};
use wallop_import::Rules;

use crate::*;

/// 64 px square, with one object that only a rule would make solid.
const ROOM: &str = r#"<map width="4" height="4" tilewidth="16" tileheight="16">
    <objectgroup><object id="1" type="jelly" width="8" height="8"/></objectgroup>
    <objectgroup name="collision"><object id="2" y="60" width="64" height="4"/></objectgroup></map>"#;

/// Four rooms in a row.
fn world(second: &str) -> (Game, tempfile::TempDir) {
    let place = |(at, name)| {
        format!(
            r#"{{"fileName": "{name}.tmx", "x": {}, "y": 0, "width": 64, "height": 64}}"#,
            at * 64
        )
    };
    let maps: Vec<_> = ["a", "b", "c", "d"].into_iter().enumerate().map(place).collect();
    let world = format!(r#"{{"maps": [{}]}}"#, maps.join(","));
    let rooms = [
        ("a.tmx", ROOM),
        ("b.tmx", second),
        ("c.tmx", ROOM),
        ("d.tmx", ROOM),
        ("all.world", &world),
    ];
    let (mut game, folder) = Game::with_files(&rooms);
    game.0.add_plugins(LevelPlugin::default());
    (game, folder)
}

pub(crate) fn loaded(game: &mut Game) -> String {
    game.run(2);
    let mut levels = game.0.world_mut().query_filtered::<&Name, With<LoadedLevel>>();
    let mut names: Vec<_> = levels.iter(game.0.world()).map(Name::as_str).collect();
    names.sort();
    names.concat()
}

#[test]
fn levels_come_and_go_as_they_are_selected_and_as_the_hero_walks() {
    let (mut game, _folder) = world(ROOM);
    let project = game.spawn([1000.0, 0.0], ProjectRoot(game.asset("all.world")));
    game.wait_for::<LevelReady>();
    assert_eq!(loaded(&mut game), "abcd");
    *game.edit(project) = LevelSelection::Only(vec!["d".into(), "nowhere".into()]);
    assert_eq!((&*loaded(&mut game), game.space().world.bodies().count()), ("d", 1));
    *game.edit(project) = LevelSelection::Around("b".into());
    assert_eq!(loaded(&mut game), "abc");

    let hero = game.spawn([1010.0, -60.0], (person(), Controller::default()));
    *game.edit(project) = LevelSelection::Following(hero);
    assert_eq!(loaded(&mut game), "ab");
    let first = game.named("b");
    game.edit::<Controller>(hero).steer(Vec2::X);
    game.wait_until(|game| game.at(hero)[0] > 1140.0);
    assert_eq!((&*loaded(&mut game), game.at(hero)[1], game.named("b")), ("bcd", -60.0, first));
}

#[test]
fn a_bad_level_is_listed_with_its_error_and_spoils_no_other() {
    let (mut game, folder) = world("<map");
    let handle = game.asset::<ProjectAsset>("all.world");
    game.spawn([0.0, 0.0], ProjectRoot(handle.clone()));
    game.wait_for::<LevelReady>();
    assert_eq!(loaded(&mut game), "acd");
    let project = game.0.world().resource::<Assets<ProjectAsset>>().get(&handle).unwrap();
    let bad = &project.levels()[1];
    assert!(bad.handle.as_ref().unwrap_err().to_string().contains("b.tmx:1"));
    assert_eq!(Vec::from_iter(project.neighbours(bad).map(|it| &it.label)), ["a", "c"]);

    game.save(&folder, "b.tmx", ROOM);
    game.save(&folder, "c.tmx", "<map");
    game.server().reload("all.world");
    game.wait_until(|game| loaded(game) == "abcd");

    let (mut game, _folder) = world("<map");
    let root = game.spawn([0.0, 0.0], LevelRoot(game.asset("all.world#c")));
    assert_eq!(game.wait_for::<LevelReady>().entity, root);
}

#[test]
fn each_asset_has_its_own_rules_and_keeps_them_through_a_reload() {
    let (mut game, folder) = world(ROOM);
    game.save(&folder, "rules.toml", "version = 1\n[[rule]]\nclass = \"jelly\"\nas = \"solid\"");
    let in_code = |it: &mut LevelSettings| it.rules = Some(Rules::default().solid("jelly"));
    let in_file = |it: &mut LevelSettings| it.rules_file = Some("rules.toml".into());
    let handles = [
        game.asset("a.tmx"),
        game.server().load_builder().with_settings(in_file).load("c.tmx"),
        game.server().load_builder().with_settings(in_code).load("all.world#b"),
    ];
    let roots = handles.map(|it| game.spawn([0.0, 0.0], LevelRoot(it)));
    game.wait_until(|game| roots.iter().all(|&it| game.0.world().get::<LoadedLevel>(it).is_some()));
    let is_solid =
        |game: &Game| roots.map(|it| game.space().body(game.get::<Children>(it)[0]).is_some());
    assert_eq!(is_solid(&game), [false, true, true]);
    game.server().reload("all.world");
    game.wait_until(|game| game.collect::<LevelReady>(1).iter().any(|it| it.is_reload));
    assert_eq!(is_solid(&game), [false, true, true]);
}

#[derive(Asset, TypePath)]
struct Foreign;

impl AssetLoader for Foreign {
    type Asset = Self;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, _: &mut dyn Reader, (): &(), _: &mut LoadContext<'_>) -> Result<Self> {
        Ok(Self)
    }

    fn extensions(&self) -> &[&str] {
        &["world"]
    }
}

#[test]
fn a_labelled_level_loads_and_reloads_beside_a_later_plugin_for_the_same_files() {
    let (mut game, folder) = world(ROOM);
    game.0.init_asset::<Foreign>().register_asset_loader(Foreign);
    let theirs = game.asset::<Foreign>("all.world");
    let root = game.spawn([0.0, 0.0], LevelRoot(game.asset("all.world#b")));
    game.wait_for::<LevelReady>();
    game.wait_until(|game| game.server().is_loaded(&theirs));
    assert_eq!(game.get::<LoadedLevel>(root).bounds(), Rect::new(64.0, -64.0, 128.0, 0.0));
    game.save(&folder, "b.tmx", &ROOM.replace("jelly", "jam"));
    game.server().reload("all.world");
    assert!(game.wait_for::<LevelReady>().is_reload);
    game.named("jam");
}

#[test]
fn a_reference_leaves_the_asset_folder_only_where_bevy_allows_that() {
    let map = r#"<map width="1" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="../rock.tsx"/></map>"#;
    let files = [("a.tmx", map), ("../rock.tsx", r#"<tileset tilewidth="16" tileheight="16"/>"#)];
    let [mut closed, mut open] =
        [UnapprovedPathMode::Forbid, UnapprovedPathMode::Allow].map(|mode| {
            let (mut game, folder) = Game::with_mode(&files, mode);
            game.0.add_plugins(LevelPlugin::default());
            game.spawn([0.0, 0.0], LevelRoot(game.asset("a.tmx")));
            (game, folder)
        });
    let error = closed.0.wait_for::<AssetLoadFailedEvent<LevelAsset>>().error.to_string();
    assert!(error.contains("outside the asset folder"), "{error}");
    open.0.wait_for::<LevelReady>();
}

#[test]
fn patterns_are_followed_and_letter_case_is_forgiven() {
    let world = r#"{"patterns": [{"regexp": "room_(\\d)_(\\d)\\.tmx", "multiplierX": 64, "multiplierY": 64}]}"#;
    let room = ROOM.replacen(
        "<objectgroup>",
        r#"<tileset firstgid="1" source="ROCK.tsx"/><objectgroup>"#,
        1,
    );
    let tileset = r#"<tileset tilewidth="16" tileheight="16"/>"#;
    let files = [
        ("all.world", world),
        ("room_0_0.tmx", ROOM),
        ("room_1_0.tmx", &room),
        ("rock.tsx", tileset),
    ];
    let (mut game, _folder) = Game::with_files(&files);
    game.0.add_plugins(LevelPlugin::default());
    game.spawn([0.0, 0.0], ProjectRoot(game.asset("all.world")));
    game.wait_for::<LevelReady>();
    assert_eq!(loaded(&mut game), "room_0_0room_1_0");
}
