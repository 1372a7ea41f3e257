//! Finds where the player starts.

use super::vocabulary::CREATURES;
use super::words::Words;
use crate::map::{Map, Object};

const WHO: [&str; 2] = ["player", "hero"];
const WHERE: [&str; 2] = ["spawn", "start"];
const FILLERS: [&str; 6] = ["main", "point", "position", "pos", "location", "ing"];
/// What the player's own spawn points are called, where the class or the layer says `spawn`.
const ENTRANCES: &[&str] = &[
    "default", "main", "first", "initial", "begin*", "entr*", "enter", "home", "level", "map",
    "point", "marker", "object", "left", "right", "top", "bottom", "north", "south", "east",
    "west", "player", "hero", "spawn*", "start*",
];

pub(crate) fn find_spawn(map: &Map) -> Option<&Object> {
    let layers: Vec<Hint> = map.layers.iter().map(|layer| Hint::of(&layer.name)).collect();
    let ranked = map.objects.iter().filter(|object| object.text.is_none()).map(|object| {
        let (name, class) = (Hint::of(&object.name), Hint::of(&object.class));
        let layer = layers[object.layer];
        let own = [&object.name, &object.class].map(|it| Words::of(it));
        let is_entrance = |it: &Words| it.has_only(&[ENTRANCES]) || it.has(&["from"]);
        // A spawn that is called `Slime` is that creature's.
        let is_place =
            (name.place && !own[1].has(CREATURES)) || (class.place && is_entrance(&own[0]));
        // To name the player says more than to name a spawn, which may be anyone's.
        (
            [
                name.who || class.who,
                layer.who,
                is_place,
                layer.place && own.iter().all(is_entrance),
            ],
            object,
        )
    });
    // Going backward makes the first among equals win.
    let (rank, object) = ranked.rev().max_by_key(|&(rank, _)| rank)?;
    rank.contains(&true).then_some(object)
}

/// What a name says. One with any other word in it, such as `EnemySpawn`, says nothing.
#[derive(Clone, Copy, Default)]
struct Hint {
    who: bool,
    place: bool,
}

impl Hint {
    fn of(name: &str) -> Self {
        let joined = Words::of(name).joined();
        let (mut rest, mut hint) = (joined.as_str(), Self::default());
        while !rest.is_empty() {
            let mut known = WHO.iter().chain(&WHERE).chain(&FILLERS);
            let Some(word) = known.find(|word| rest.starts_with(**word)) else {
                return Self::default();
            };
            hint.who |= WHO.contains(word);
            hint.place |= WHERE.contains(word);
            rest = &rest[word.len()..];
        }
        hint
    }
}
