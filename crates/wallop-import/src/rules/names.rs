//! What one name says that a thing is. To have a word of the vocabulary is not enough: `LavaPool`
//! is lava, while `LavaSlime`, `dropsCoin` and `I can hear water` are something else.

use std::ops::Range;

use super::vocabulary::{
    ABOUT_IT, BACKDROP, CREATURES, GROUND, MARKS, MATERIALS, MEASURES, NEGATIONS, QUALIFIERS,
    REFERENCES, SENTENCE, TERRAIN, WALLS, WAYPOINTS,
};
use super::words::Words;

/// A name with more words than this is prose.
const MOST_WORDS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Hazard,
    Ladder,
    Plank,
    Sensor,
    Water,
    Pickup,
    Solid,
    /// Says that it does not block.
    Passable,
    /// Is called just `platform`, which is a plank only beside other solids.
    Platform,
    /// Is called just `start`, `exit` or the like.
    Waypoint,
    /// Is solid as a last resort.
    Terrain,
    /// Is the terrain that is a floor when seen from above.
    Ground,
    /// Is the terrain that blocks from wherever it is seen.
    Wall,
    /// Is never solid as a last resort.
    Backdrop,
}

impl Meaning {
    /// Whether it says how a thing collides, or that it does not, whatever else the map holds.
    pub(super) fn is_mark(self) -> bool {
        MARKS.iter().any(|&(meaning, _)| meaning == self)
    }
}

/// Where a name is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    /// On a layer, or on a tile in a cell.
    Scenery,
    /// On an object, which may as well be a creature.
    Object,
    /// On an object whose class says that it is something else.
    Instance,
    /// On a property that is true.
    Flag,
    /// On a property that is a number.
    Number,
}

pub(super) fn meanings(name: &str, place: Place) -> Vec<Meaning> {
    let words = Words::of(name);
    if words.iter().len() == 0 || is_prose(name, &words, place) {
        return Vec::new();
    }
    let is_terrain = |patterns| {
        let is_it =
            |run| place == Place::Scenery || says_what_it_is(&words, run, Meaning::Terrain, place);
        words.find(patterns).any(is_it) && !words.has(&["fore ground"])
    };
    let meanings = [
        mark(&words, place),
        words.is_just(&["platform"]).then_some(Meaning::Platform),
        is_waypoint(&words).then_some(Meaning::Waypoint),
        is_terrain(TERRAIN).then_some(Meaning::Terrain),
        is_terrain(GROUND).then_some(Meaning::Ground),
        is_terrain(WALLS).then_some(Meaning::Wall),
        words.has(BACKDROP).then_some(Meaning::Backdrop),
    ];
    meanings.into_iter().flatten().collect()
}

/// The mark that a property of this name would be, if it were true.
pub(super) fn of_flag(name: &str) -> Option<Meaning> {
    mark(&Words::of(name), Place::Flag)
}

/// Of a list such as `Grass and Water`, only a part is water. `Trees and Collision` is all solid.
fn mark(words: &Words, place: Place) -> Option<Meaning> {
    if words.iter().len() > MOST_WORDS {
        return None;
    }
    let of_part = |part: Words| {
        let is_it = |meaning, patterns| {
            part.find(patterns).any(|run| says_what_it_is(&part, run, meaning, place))
        };
        MARKS.iter().position(|&(meaning, patterns)| is_it(meaning, patterns))
    };
    let parts: Vec<_> = words.parts().map(of_part).collect();
    let mut meanings = parts.iter().flatten().map(|&rank| MARKS[rank].0);
    match parts.iter().min()? {
        Some(first) => Some(MARKS[*first].0),
        None => meanings.find(|&it| it == Meaning::Solid),
    }
}

/// Whether the words round a run leave it the thing that is named.
fn says_what_it_is(words: &Words, run: Range<usize>, meaning: Meaning, place: Place) -> bool {
    let is_material = meaning == Meaning::Terrain || words.find(MATERIALS).any(|it| it == run);
    let [before, after] = words.around(run);
    // `hasCollision` and `player_to_wall_collision` are about the thing itself.
    let is_about_blocking = matches!(meaning, Meaning::Solid | Meaning::Passable | Meaning::Plank);
    let is_other = before.has(NEGATIONS)
        || (before.has(REFERENCES) && !is_about_blocking)
        || after.has(ABOUT_IT)
        || (place == Place::Number && after.has(MEASURES));
    if is_other {
        return false;
    }
    let is_amount = place == Place::Number && !is_about_blocking;
    if is_material || is_amount || place == Place::Instance {
        let mut known = vec![QUALIFIERS, TERRAIN, BACKDROP];
        known.extend(MARKS.map(|(_, patterns)| patterns));
        return after.has_only(&known);
    }
    // A trigger is often named for whom it calls up, and a layer of collision for whom it stops.
    place == Place::Scenery || meaning == Meaning::Sensor || !after.has(CREATURES)
}

fn is_prose(name: &str, words: &Words, place: Place) -> bool {
    let name = name.trim();
    let is_property = matches!(place, Place::Flag | Place::Number);
    let has_spaces = name.contains(' ');
    let is_sentence = name.ends_with(['.', '!', '?'])
        || name.contains(" is ")
        || (words.has(SENTENCE) && words.iter().len() > 2);
    words.iter().len() > MOST_WORDS || (has_spaces && is_sentence && !is_property)
}

fn is_waypoint(words: &Words) -> bool {
    let joined = words.joined().replace("player", "");
    WAYPOINTS.iter().any(|word| matches!(joined.strip_prefix(word), Some("" | "point")))
}
