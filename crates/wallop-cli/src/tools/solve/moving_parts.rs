//! What a game probably moves, or moves the hero with. A map has only names to tell by.

use wallop_import::{Level, Properties};

use crate::tools::describe;

/// What a word of a name or class begins with.
const NAMES: [&str; 19] = [
    "bounc",
    "cannon",
    "conveyor",
    "crate",
    "crumbl",
    "crusher",
    "door",
    "elevator",
    "gate",
    "jumppad",
    "lift",
    "movable",
    "mover",
    "moving",
    "portal",
    "pushable",
    "spring",
    "teleport",
    "trampoline",
];

/// The same, for the properties of something that collides.
const PROPERTIES: [&str; 8] =
    ["dx", "dy", "moving", "path", "speed", "velocity", "waypoint", "change"];

/// Each, in the editor's terms.
pub(super) fn find(level: &Level) -> Vec<String> {
    let is_named = |name: &&String| has_word(name, &NAMES);
    let is_set_going = |all: &Properties| {
        all.iter().any(|(name, _)| has_word(name, &PROPERTIES))
            || all.text("bodyType") == Some("dynamic")
    };
    let objects = level.objects().iter().filter(|it| {
        let layer = &level.layers()[it.layer].name;
        [&it.name, &it.class, layer].iter().any(is_named)
            || it.tags.iter().any(|it| is_named(&it))
            || (!it.bodies.is_empty() && is_set_going(&it.properties))
    });
    let layers = level.layers().iter().filter(|layer| {
        let has_such_tiles =
            || layer.tiles().any(|(_, tile)| !tile.class.is_empty() && is_named(&&tile.class));
        layer.world_layer.is_some()
            && ([&layer.name, &layer.class].iter().any(is_named) || has_such_tiles())
    });
    let layers = layers.map(|it| format!("tiles of {:?}", describe::brief(&it.name)));
    objects.map(|it| describe::object(level, it)).chain(layers).collect()
}

/// A word begins after anything but a letter, and at a capital that follows a small one.
fn has_word(name: &str, stems: &[&str]) -> bool {
    let befores = [' '].into_iter().chain(name.chars());
    name.char_indices().zip(befores).any(|((at, letter), before)| {
        let begins = !before.is_alphabetic() || (before.is_lowercase() && letter.is_uppercase());
        let rest =
            || name[at..].chars().filter(|it| it.is_alphabetic()).map(|it| it.to_ascii_lowercase());
        begins && stems.iter().any(|stem| rest().take(stem.len()).eq(stem.chars()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stem_counts_only_at_the_start_of_a_word() {
        for name in ["lift", "Moving Platforms", "RedDoor", "jump_pad", "SPRING_2"] {
            assert!(has_word(name, &NAMES), "{name}");
        }
        for name in ["indoor", "Ground", "navigate", ""] {
            assert!(!has_word(name, &NAMES), "{name}");
        }
    }
}
