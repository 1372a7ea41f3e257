//! The vocabulary: what the name, class and properties of one thing say about collision.

use super::subject::Label;
use super::words::Words;
use crate::finding::Mark;
use crate::map::Value;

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
    /// Is never solid as a last resort.
    Backdrop,
}

/// A name means the first of these that it has a word for: `deadlyCollision` is a hazard.
const VOCABULARY: [(Meaning, &[&str]); 8] = [
    (Meaning::Passable, &["no colli*", "non colli*", "not colli*", "non solid", "not solid"]),
    (Meaning::Hazard, &["spike", "hazard", "lava", "lethal", "kill*", "deadly", "damage"]),
    (Meaning::Ladder, &["ladder", "climbable"]),
    (Meaning::Plank, &["one way", "jump thru", "jump through", "semi solid"]),
    (Meaning::Sensor, &["sensor", "trigger"]),
    (Meaning::Water, &["water"]),
    (Meaning::Pickup, &["coin", "item", "pick up"]),
    (Meaning::Solid, &["colli*", "solid"]),
];
const TERRAIN: &[&str] = &["ground", "platform", "wall", "block*"];
const BACKDROP: &[&str] = &["decor*", "back ground"];
const WAYPOINTS: [&str; 7] = ["start", "end", "spawn", "exit", "goal", "finish", "checkpoint"];
/// A property with one of these in its name is about other things, as `collidesWith` is.
const ABOUT_OTHERS: &[&str] = &["with", "mask", "target", "collideswith", "collidewith"];
/// A text property with just one of these as its value stands for a class.
const CLASS_VALUES: &[&str] = &["solid", "collision", "platform", "one way"];

/// All that one label says.
#[derive(Default)]
pub(super) struct Marks {
    said: Vec<Clue>,
    /// What a false property takes back, as `ladder = false` does on a layer of ladders.
    denied: Vec<Meaning>,
}

pub(super) struct Clue {
    pub(super) meaning: Meaning,
    pub(super) mark: Mark,
    /// Whether it is a class, or a text property that stands for one.
    pub(super) is_class: bool,
}

impl Marks {
    pub(super) fn of(label: Label) -> Self {
        let mut marks = Self::default();
        let mut false_flag = None;
        for (name, value) in label.properties.iter() {
            let (words, mark) = (Words::of(name), || Mark::Property(name.into()));
            match (value.truth(), value.short_text()) {
                _ if words.has(ABOUT_OTHERS) => {}
                (Some(true), _) => marks.hear(&words, false, mark),
                (Some(false), _) if opts_out(&words, value) => false_flag = Some(mark()),
                (Some(false), _) => marks.denied.extend(sole_meaning(&words)),
                (None, Some(text)) if Words::of(text).is_just(CLASS_VALUES) => {
                    marks.hear(&Words::of(text), true, mark);
                }
                (None, _) => {}
            }
        }
        // Beside `solid = true`, something like `collideLeft = false` is a detail.
        if let Some(mark) = false_flag.filter(|_| marks.says(Meaning::Solid).is_none()) {
            marks.said.push(Clue { meaning: Meaning::Passable, mark, is_class: false });
        }
        for class in label.classes() {
            marks.hear(&Words::of(class), true, || Mark::Class(class.into()));
        }
        marks.hear(&Words::of(label.name), false, || Mark::Name(label.name.into()));
        marks
    }

    /// Has it say `solid`, though it has no such word.
    pub(super) fn take_as_solid(&mut self, mark: Mark) {
        self.said.push(Clue { meaning: Meaning::Solid, mark, is_class: false });
    }

    /// Whether it says how a thing collides, or that it does not.
    pub(super) fn is_marked(&self) -> bool {
        VOCABULARY.iter().any(|&(meaning, _)| self.says(meaning).is_some())
    }

    pub(super) fn clues(&self, meaning: Meaning) -> impl Iterator<Item = &Clue> {
        self.said.iter().filter(move |clue| clue.meaning == meaning)
    }

    pub(super) fn says(&self, meaning: Meaning) -> Option<&Clue> {
        self.clues(meaning).next()
    }

    pub(super) fn denies(&self, meaning: Meaning) -> bool {
        self.denied.contains(&meaning)
    }

    fn hear(&mut self, words: &Words, is_class: bool, mark: impl Fn() -> Mark) {
        if words.iter().len() == 0 {
            return;
        }
        let meanings = [
            meaning(words),
            words.is_just(&["platform"]).then_some(Meaning::Platform),
            is_waypoint(words).then_some(Meaning::Waypoint),
            (words.has(TERRAIN) && !words.has(&["fore ground"])).then_some(Meaning::Terrain),
            words.has(BACKDROP).then_some(Meaning::Backdrop),
        ];
        let clue = |meaning| Clue { meaning, mark: mark(), is_class };
        self.said.extend(meanings.into_iter().flatten().map(clue));
    }
}

fn meaning(words: &Words) -> Option<Meaning> {
    VOCABULARY.iter().find(|(_, patterns)| words.has(patterns)).map(|&(meaning, _)| meaning)
}

fn sole_meaning(words: &Words) -> Option<Meaning> {
    VOCABULARY.iter().find(|(_, patterns)| words.is_just(patterns)).map(|&(meaning, _)| meaning)
}

/// Whether a property that is not true turns collision off. `collisionGroup = 0` does not.
fn opts_out(name: &Words, value: &Value) -> bool {
    let meaning = if value.number().is_some() { sole_meaning(name) } else { meaning(name) };
    meaning == Some(Meaning::Solid)
}

fn is_waypoint(words: &Words) -> bool {
    let joined = words.joined().replace("player", "");
    WAYPOINTS.iter().any(|word| matches!(joined.strip_prefix(word), Some("" | "point")))
}
