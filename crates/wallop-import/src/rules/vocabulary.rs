//! The words that the conventions know, as patterns for [`Words`](super::words::Words). They are in
//! lower case and have lost a final `s`, so `has` is `ha`.

use super::names::Meaning;

/// A name means the first of these that it has a word for: `deadlyCollision` is a hazard.
pub(super) const MARKS: [(Meaning, &[&str]); 8] = [
    (Meaning::Passable, PASSABLE),
    (Meaning::Hazard, &["spike", "hazard", "lava", "lethal", "kill*", "deadly", "damage"]),
    (Meaning::Ladder, &["ladder", "climbable"]),
    (Meaning::Plank, &["one way", "jump thru", "jump through", "semi solid"]),
    (Meaning::Sensor, &["sensor", "trigger"]),
    (Meaning::Water, &["water"]),
    (Meaning::Pickup, &["coin", "item", "pick up"]),
    (Meaning::Solid, &["colli*", "solid"]),
];
const PASSABLE: &[&str] = &[
    "no colli*", "non colli*", "not colli*", "un colli*", "ignore colli*", "disable colli*",
    "without colli*", "non solid", "not solid",
];

pub(super) const GROUND: &[&str] = &["ground"];
pub(super) const WALLS: &[&str] = &["wall", "block*"];
pub(super) const TERRAIN: &[&str] = &["ground", "platform", "wall", "block*"];
pub(super) const BACKDROP: &[&str] = &["decor*", "deco", "back ground", "back drop"];
pub(super) const WAYPOINTS: [&str; 7] =
    ["start", "end", "spawn", "exit", "goal", "finish", "checkpoint"];
/// A wall of one of these kinds is an exception, and says nothing of the values beside it.
pub(super) const ODD_WALLS: &[&str] = &[
    "break*", "destr*", "crack*", "invisible", "hidden", "secret", "fake", "false", "jump", "slid*",
    "climb*",
];

/// The marks that are also materials, and so begin the names of creatures and of much else. The
/// others say how a thing collides, whatever follows them.
pub(super) const MATERIALS: &[&str] =
    &["spike", "lava", "kill*", "damage", "ladder", "water", "coin"];

/// What may follow one of the [`MATERIALS`] in the name of that very thing, as in `LavaPool`.
pub(super) const QUALIFIERS: &[&str] = &[
    // What the editor holds.
    "layer", "level", "tile*", "map", "grid", "group", "object", "obj", "entity", "thing", "sprite",
    "value", "set", "shape", "box", "hit box", "rect*", "poly*", "line", "body", "data", "type",
    "kind", "flag", "anim*", "frame",
    // Places and forms.
    "zone", "area", "region", "volume", "field", "plane", "bound*", "barrier", "pool", "lake",
    "pond", "pit", "river", "sea", "ocean", "stream", "flow", "current", "wave", "puddle",
    "surface", "floor", "ceil*", "roof", "trap", "ball", "strip", "row", "column", "pillar",
    "brick", "rope", "rung", "pile", "stack", "bag", "piece", "part", "segment",
    // Which part, or which way.
    "top", "bottom", "left", "right", "up*", "down*", "mid*", "cent*", "corner", "edge", "side",
    "end", "start", "base", "front", "back", "fore*", "fg", "bg", "lower", "inner", "outer",
    "above", "below", "over*", "under", "fill", "full", "half", "horiz*", "vert*", "north*",
    "south*", "east", "west", "tl", "tr", "bl", "br",
    // What it is like.
    "big", "small", "large", "tiny", "long", "short", "tall", "wide", "thin", "high", "low", "deep",
    "shallow", "dark", "light", "hot", "cold", "still", "static", "dynamic", "moving", "rising",
    "falling", "hidden", "invisible", "main", "normal", "default", "single", "double", "alt", "old",
    "new", "copy", "gold*", "silver", "bronze", "copper", "red", "green", "blue", "yellow",
    "purple", "black", "white", "wood*", "metal", "iron", "stone", "rock", "ice", "grass", "dirt",
    "sand", "snow", "*ed", "*able",
    // What it does, as in `killsPlayer` and `damageOnTouch`.
    "player", "on", "touch", "contact", "instant*",
];

/// After a mark, these make it the subject of something else, as in `ItemShop` and `trigger_text`.
pub(super) const ABOUT_IT: &[&str] = &[
    "spawn*", "shop*", "store", "vendor", "sign", "text", "label", "icon", "sound", "sfx", "effect",
    "fx", "particle", "counter", "manager", "immun*", "proof", "resist*", "note", "hint",
    "tutorial",
];

/// After a mark in the name of a number, these make it a measure, as in `triggerDist`.
pub(super) const MEASURES: &[&str] = &[
    "dist*", "radiu", "range", "count", "speed", "time*", "delay", "duration", "chance", "rate",
    "offset", "width", "height", "size", "scale", "level", "line", "margin", "padding", "index",
    "x", "y", "w", "h",
];

/// Before a mark, these make it a reference to something else, as in `dropsCoin` and `Above Water`.
pub(super) const REFERENCES: &[&str] = &[
    "drop", "give", "ha", "hold", "contain", "spawn", "need", "require*", "use", "take", "collect",
    "find", "get", "avoid*", "ignore*", "immune", "resist*", "beware", "show", "max", "min", "num",
    "total", "to", "of", "in", "into", "on", "at", "by", "for", "from", "with", "near", "above",
    "below", "over", "behind", "without",
];
pub(super) const NEGATIONS: &[&str] = &["no", "non", "not"];

/// A name with one of these is a sentence.
pub(super) const SENTENCE: &[&str] = &[
    "i", "you", "your", "we", "it", "the", "thi", "that", "these", "are", "wa", "can", "will",
    "must", "should", "here", "there", "please", "todo", "fixme",
];

pub(super) const CREATURES: &[&str] = &[
    "monster", "enemy", "enemie", "foe", "mob", "npc", "boss", "creature", "critter", "animal",
    "character",
];
/// An object of such a class has a name of its own, as `Spike` is, or that of where it leads.
pub(super) const NOT_SCENERY: &[&str] = &[
    "monster", "enemy", "enemie", "foe", "mob", "npc", "boss", "creature", "critter", "animal",
    "character", "sign*", "text", "label", "note", "dialog*", "door", "warp", "portal", "teleport*",
    "sound", "music",
];

/// A property with one of these in its name is about other things, as `collidesWith` is.
pub(super) const ABOUT_OTHERS: &[&str] = &[
    "with", "mask", "target", "collideswith", "collidewith", "loot", "reward", "content",
    "inventory", "weakness", "immun*", "resist*",
];
/// The text or enum in a property with one of these in its name does not say what the thing is.
pub(super) const PROSE_KEYS: &[&str] = &[
    "info", "text", "message", "msg", "desc*", "title", "label", "caption", "note", "hint",
    "comment", "dialog*", "icon", "sound", "drop", "give", "hold", "contain", "spawn", "need",
    "require*", "key", "cost", "price", "to", "next", "destination", "element", "biome", "theme",
    "ammo", "weapon",
];
/// A property with one of these in its name says what kind of thing it is on.
pub(super) const KINDS: &[&str] = &[
    "type", "kind", "class", "category", "mode", "behavio*", "body", "physic", "shape", "flag",
    "tag",
];
/// A text property with just one of these as its value stands for a class.
pub(super) const CLASS_VALUES: &[&str] = &["solid", "collision", "platform", "one way"];
/// What an enum that says how a thing collides calls not blocking, and blocking.
pub(super) const EMPTY_VALUES: &[&str] = &[
    "none", "no", "nothing", "empty", "off", "disabled", "air", "passable", "walkable",
    "pass through", "ghost",
];
pub(super) const BLOCKING_VALUES: &[&str] =
    &["full", "wall", "block*", "static", "impassable", "slope"];

/// These mark nothing, but are what an unmarked obstacle is most often called.
pub(super) const OBSTACLES: &[&str] = &[
    "obstacle", "obstruct*", "terrain", "barrier", "bound*", "border", "impass*", "unwalk*",
    "physic*", "static", "hit box", "rock", "stone", "cliff", "brick", "pipe", "crate", "tree",
    "fence", "building", "house", "furniture", "door", "gate", "lock", "ledge", "slope", "ramp",
    "bridge", "land",
];
/// A layer with one of these in its name often holds them.
pub(super) const MAIN_LAYERS: &[&str] = &["main", "level", "world", "fore ground"];
/// And these are what seldom blocks.
pub(super) const SCENERY: &[&str] = &[
    "bg", "back", "sky", "parallax", "shadow", "light*", "detail", "overlay", "above", "fringe",
    "effect", "fx", "spawn*", "start", "player", "camera", "path", "music", "sound", "text",
    "label", "ui", "hud",
];
