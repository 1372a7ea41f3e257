//! Finds where the player starts.

use super::words::Words;
use crate::map::{Map, Object};

const WHO: [&str; 2] = ["player", "hero"];
const WHERE: [&str; 2] = ["spawn", "start"];
const FILLERS: [&str; 6] = ["main", "point", "position", "pos", "location", "ing"];

pub(crate) fn find_spawn(map: &Map) -> Option<&Object> {
    let layers: Vec<Hint> = map.layers.iter().map(|layer| Hint::of(&layer.name)).collect();
    let ranked = map.objects.iter().filter(|object| !object.is_text).map(|object| {
        let (name, class) = (Hint::of(&object.name), Hint::of(&object.class));
        let layer = layers[object.layer];
        // To name the player says more than to name a spawn, which may be anyone's.
        ([name.who || class.who, layer.who, name.place || class.place, layer.place], object)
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
