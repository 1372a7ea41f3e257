//! Followers and paths, through a file and back.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wallop::{Groups, PlatformerSettings};
use wallop_nav::{Follower, Footprint, Graph, Path, Roadmap};

use crate::levels::{Game, HILLS, Level, agent};

/// In the middle of a jump. It is of version 1, and is never made again.
const FOLLOWER: &str = include_str!("follower1.json");

fn reloaded<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(state: &T) -> T {
    let bytes = postcard::to_allocvec(state).unwrap();
    assert_eq!(&postcard::from_bytes::<T>(&bytes).unwrap(), state);
    serde_json::from_str(&serde_json::to_string(state).unwrap()).unwrap()
}

#[test]
fn a_loaded_follower_goes_on_with_the_same_bits_on_a_graph_that_is_built_again() {
    let (level, agent) = (Level::of(HILLS), agent(PlatformerSettings::default()));
    let mut game = Game::new(&level.world, &agent, level.feet(b'S'));
    let (mut graph, mut follower) = (Graph::new(&level.world, &agent).unwrap(), Follower::new());
    let (mut other_graph, mut other_game) =
        (Graph::unbuilt(&level.world, &agent).unwrap(), game.clone());
    while !other_graph.build(500) {}
    for tick in 0..400 {
        let mut loaded = reloaded(&follower);
        game.chase(&mut graph, &mut follower, level.feet(b'G'));
        other_game.chase(&mut other_graph, &mut loaded, level.feet(b'G'));
        assert!(loaded == follower && other_game.world == game.world, "tick {tick}");
    }
    assert_eq!(game.bounds().feet(), level.feet(b'G'));
}

#[test]
fn a_follower_of_version_1_loads_and_a_damaged_one_is_refused() {
    let load = |text: &str| serde_json::from_str::<Follower>(text).map_err(|it| it.to_string());
    assert_ne!(load(FOLLOWER).unwrap(), Follower::new());
    let saved: serde_json::Value = serde_json::from_str(FOLLOWER).unwrap();
    for (field, value, cause) in [
        ("/version", 2, "version 2"),
        ("/state/ticks_tried", 7, "`checksum`"),
        ("/state/task/Perform/tick", 9999, "`tick`"),
        ("/state/task/Perform/stunt/last/x", 5, "`keys`"),
    ] {
        let mut damaged = saved.clone();
        *damaged.pointer_mut(field).expect(field) = value.into();
        let flaw = load(&damaged.to_string()).unwrap_err();
        assert!(flaw.contains(cause), "{field}: {flaw}");
    }
}

#[test]
fn a_loaded_path_goes_on_where_it_was_and_a_damaged_one_is_refused() {
    let level = Level::of("#######\n#..#..#\n#.....#\n#..#..#\n#######");
    let mut roadmap = Roadmap::new(&level.world, Footprint::Circle(6.0), Groups::SOLID).unwrap();
    let mut path = roadmap.path([32.0, 28.0], [80.0, 28.0]).unwrap().unwrap();
    let steps = std::iter::from_fn(|| {
        let loaded = reloaded(&path).advance(1.5);
        path.advance(1.5).inspect(|&step| assert_eq!(loaded, Some(step)))
    });
    assert!(steps.count() > 30);

    let load = |point: i64, line: u32| {
        let state =
            format!(r#"{{"points": [{{"x": {point}, "y": 0}}], "line": {line}, "along": 0}}"#);
        serde_json::from_str::<Path>(&format!(r#"{{"version": 1, "state": {state}}}"#))
    };
    assert!(load(0, 0).is_ok() && load(0, 1).is_err() && load(1 << 40, 0).is_err());
}
