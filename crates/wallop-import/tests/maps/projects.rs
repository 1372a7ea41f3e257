//! World files, resolvers, and levels that come and go.

use std::io;
use std::path::Path;

use wallop::{Body, Event, Rect, World};
use wallop_import::{ErrorKind, Format, Loader, MemoryFiles, Project};

use crate::support::*;

/// Two copies of a room of 128 px, side by side. Its floor ends in a polygon.
fn rooms() -> Project {
    let things = format!(
        r#"<object type="solid" x="112" y="16"><polygon points="0,0 16,0 16,16 4,9"/></object>
           <object name="coin" x="60" y="8" width="4" height="4">{}</object>"#,
        properties("worth:int=5")
    );
    let room =
        map("", &(layer("solid", "", "0,0,0,0,0,0,0;1,1,1,1,1,1,2") + &objects("a", &things)));
    let world = r#"{"maps": [
        {"fileName": "west/room.tmx", "x": -128, "y": 100, "width": 128, "height": 64},
        {"fileName": "east/room.tmx", "x": 0, "y": 100}]}"#;
    loader(&[("a.world", world), ("west/room.tmx", &room), ("east/room.tmx", &room)])
        .open("a.world")
        .unwrap()
}

#[test]
fn a_world_places_its_maps() {
    let project = rooms();
    assert_eq!(project.format(), Format::TiledWorld);
    let west = project.load("room").unwrap();
    assert_eq!(west.bounds().rect(), Rect::new(-128.0, 100.0, 128.0, 64.0));
    assert_eq!(project.levels()[0].bounds, Some(west.bounds()));
    assert_eq!(west.objects()[1].bounds.rect(), Rect::new(-68.0, 108.0, 4.0, 4.0));
    assert_eq!(project.load("east/room.tmx").unwrap().bounds().corner().x, 0.0);
    let error = project.load("attic").unwrap_err().to_string();
    assert_eq!(error, r#"a.world: there is no level called "attic": choose from ["room", "room"]"#);
}

#[test]
fn a_pattern_places_maps_by_their_names() {
    let world = r#"{"type": "world", "patterns": [
        {"regexp": "x(-?\\d+)y(\\d+)\\.tmx", "multiplierX": 128, "multiplierY": 64, "offsetX": 5}]}"#;
    let room = map("", "");
    let files =
        [("w/a.world", world), ("w/x2y0.tmx", &room), ("w/x-1y3.tmx", &room), ("w/b.tmx", &room)];
    let project = loader(&files).open("w/a.world").unwrap();
    let places: Vec<_> =
        project.levels().iter().map(|it| (&*it.name, it.bounds.unwrap().rect())).collect();
    let at = |x, y| Rect::new(x, y, 128.0, 64.0);
    assert_eq!(places, [("x-1y3", at(-123.0, 192.0)), ("x2y0", at(261.0, 0.0))]);
}

#[test]
fn a_world_cannot_hold_itself() {
    let error = loader(&[("a.world", r#"{"maps": [{"fileName": "a.world"}]}"#)]).load("a.world");
    assert!(matches!(error.unwrap_err().kind, ErrorKind::WrongKind { expected: "Tiled map" }));
}

#[test]
fn an_actor_crosses_between_levels_as_they_come_and_go() {
    let (project, mut world) = (rooms(), World::new());
    let hero = world.add(Body::actor(Rect::new(-120.0, 100.0, 12.0, 16.0))).unwrap();
    let [west, east] = [0, 1].map(|it| project.load_at(it).unwrap().add_to(&mut world).unwrap());
    let mut found = Vec::new();
    for tick in 1..=128 {
        assert!(world.move_by(hero, [1.5, 0.5]).unwrap().touching.floor());
        assert_eq!(world.bounds(hero).unwrap().corner(), [1.5 * tick as f32 - 120.0, 100.0].into());
        while let Some(event) = world.next_event() {
            let Event::Enter(met) = event else { continue };
            found.push([&west, &east].map(|it| it.properties_of(&met.trigger)?.number("worth")));
            world.remove(met.trigger.body().unwrap()).unwrap();
        }
    }
    assert_eq!(found, [[Some(5.0), None], [None, Some(5.0)]]);

    west.remove_from(&mut world);
    let ledge = east.bodies_of(&east.level().objects()[0]).next().unwrap();
    assert_eq!(east.object_of(ledge).unwrap().class, "solid");
    assert_eq!(world.bodies().collect::<Vec<_>>(), [hero, ledge]);
    assert!(world.layers().eq(east.layers()));
    assert_eq!(east.tile(east.layers().next().unwrap(), wallop::Cell::new(6, 1)).unwrap().id, 1);
    east.remove_from(&mut world);
    assert!(!world.move_by(hero, [0.0, 1.0]).unwrap().touching.floor());
}

#[test]
fn a_game_that_cannot_wait_fetches_what_is_missing() {
    let text = map("", r#"<tileset firstgid="9" source="../sets/a.tsx"/>"#);
    let server = [("maps/a.tmx", &*text), ("sets/a.tsx", "<tileset/>")];
    let (mut files, mut fetched) = (MemoryFiles::new(), 0);
    while let Err(error) = Loader::new().resolver(files.clone()).load("maps/a.tmx") {
        assert_eq!(error.missing_file(), Some(Path::new(server[fetched].0)));
        files = files.with(server[fetched].0, server[fetched].1);
        fetched += 1;
    }
    assert_eq!(fetched, 2);
}

#[test]
fn a_closure_is_a_resolver() {
    let archive = |path: &Path| match path.to_str() {
        Some("a.tmx") => Ok(map("", &layer("solid", "", "1")).into_bytes()),
        _ => Err(io::Error::other("the archive is damaged")),
    };
    let loader = Loader::new().resolver(archive);
    assert_eq!(row(&loader.load("a.tmx").unwrap(), 0), "#");
    let error = loader.load("b.tmx").unwrap_err();
    assert_eq!(error.to_string(), "b.tmx: cannot be read: the archive is damaged");
    assert_eq!(error.missing_file(), None);
}
