//! What the name, class and properties of one thing say about collision.

use super::names::{self, Meaning, Place};
use super::subject::Label;
use super::vocabulary::{
    ABOUT_OTHERS, BLOCKING_VALUES, CLASS_VALUES, EMPTY_VALUES, KINDS, MARKS, NOT_SCENERY,
    PROSE_KEYS,
};
use super::words::Words;
use crate::finding::Mark;
use crate::map::{Choice, Declared, Properties, Property, Value};

/// An enum with more values than this lists things, and not ways to collide.
const MOST_WAYS: usize = 32;

/// All that one label says.
#[derive(Default)]
pub(super) struct Marks {
    said: Vec<Clue>,
    /// What a false property takes back, as `ladder = false` does on a layer of ladders.
    denied: Vec<Meaning>,
    /// The first property that would say how it collides, if the names of its enum were known.
    pub(super) unknown_enum: Option<String>,
}

pub(super) struct Clue {
    pub(super) meaning: Meaning,
    pub(super) mark: Mark,
    /// Whether it is a class, or a text property that stands for one.
    pub(super) is_class: bool,
}

impl Marks {
    pub(super) fn of(label: Label) -> Self {
        let (mut marks, mut opt_out) = (Self::default(), None);
        marks.hear_properties(label.properties, "", &mut opt_out);
        // Beside `solid = true`, something like `collideLeft = false` is a detail.
        if let Some(mark) = opt_out.filter(|_| marks.says(Meaning::Solid).is_none()) {
            marks.said.push(Clue { meaning: Meaning::Passable, mark, is_class: false });
        }
        let before_classes = marks.said.len();
        for class in label.classes() {
            marks.hear(class, label.place, true, || Mark::Class(class.into()));
        }
        // Where the class says what a thing is, its name may only tell it from others of the kind.
        let place = match label.class.is_empty() || marks.said.len() > before_classes {
            true => label.place,
            false if label.place != Place::Object => label.place,
            false if Words::of(label.class).has(NOT_SCENERY) => return marks,
            false => Place::Instance,
        };
        marks.hear(label.name, place, false, || Mark::Name(label.name.into()));
        marks
    }

    /// The members of a class count as properties, under such names as `body.solid`.
    fn hear_properties(&mut self, properties: &Properties, path: &str, opt_out: &mut Option<Mark>) {
        for (name, property @ Property { value, declared, .. }) in properties.entries() {
            let (words, mark) = (Words::of(name), || Mark::Property(format!("{path}{name}")));
            match (declared, value, property.truth()) {
                _ if words.has(ABOUT_OTHERS) => {}
                (_, Value::Class(members), _) => {
                    self.hear_properties(members, &format!("{path}{name}."), opt_out);
                }
                (Declared::Enum(choice), ..) if !words.has(PROSE_KEYS) => {
                    if !self.hear_choice(name, choice, &mark) {
                        opt_out.get_or_insert_with(mark);
                    }
                }
                (Declared::UnknownEnum(type_name), ..) => {
                    if words.has(KINDS)
                        || [name, type_name].into_iter().any(|it| names::of_flag(it).is_some())
                    {
                        self.unknown_enum.get_or_insert_with(|| format!("{path}{name}"));
                    }
                }
                (.., Some(true)) => {
                    let place = if value.number().is_some() { Place::Number } else { Place::Flag };
                    self.hear(name, place, false, mark);
                }
                (.., Some(false)) if opts_out(name, value) => *opt_out = Some(mark()),
                (.., Some(false)) => self.denied.extend(sole_meaning(&words)),
                (.., None) => match value.short_text().filter(|_| !words.has(PROSE_KEYS)) {
                    Some(text) if stands_for_class(&words, text) => {
                        self.hear(text, Place::Object, true, mark)
                    }
                    Some(text) if Words::of(text).is_just(&["none"]) && says_how(name) => {
                        *opt_out = Some(mark())
                    }
                    _ => {}
                },
            }
        }
    }

    /// The values of an enum count as classes. Returns `false` if they say that it does not block.
    fn hear_choice(&mut self, name: &str, choice: &Choice, mark: &dyn Fn() -> Mark) -> bool {
        let is_solid = |it: &String| names::of_flag(it) == Some(Meaning::Solid);
        let is_about_collision = says_how(name)
            || says_how(&choice.type_name)
            || (choice.options.len() <= MOST_WAYS && choice.options.iter().any(is_solid));
        if choice.chosen.iter().all(|it| Words::of(it).is_just(EMPTY_VALUES)) {
            return !is_about_collision;
        }
        let before = self.said.len();
        for value in &choice.chosen {
            self.hear(value, Place::Object, true, mark);
        }
        let heard = &self.said[before..];
        if heard.iter().all(|it| !it.meaning.is_mark() && it.meaning != Meaning::Platform) {
            // In `collision = Slope` and `hazard = Acid`, the value only says what kind.
            let blocks = choice.chosen.iter().any(|it| Words::of(it).has(BLOCKING_VALUES));
            let meaning = match sole_meaning(&Words::of(name)) {
                _ if is_about_collision && blocks => Some(Meaning::Solid),
                meaning => meaning.filter(|it| matches!(it, Meaning::Solid | Meaning::Hazard)),
            };
            self.said.extend(meaning.map(|meaning| Clue {
                meaning,
                mark: mark(),
                is_class: false,
            }));
        }
        true
    }

    /// Has it say this, though it has no word for it.
    pub(super) fn take_as(&mut self, meaning: Meaning, mark: Mark) {
        self.said.push(Clue { meaning, mark, is_class: false });
    }

    /// Whether it says how a thing collides, or that it does not.
    pub(super) fn is_marked(&self) -> bool {
        self.said.iter().any(|clue| clue.meaning.is_mark())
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

    fn hear(&mut self, name: &str, place: Place, is_class: bool, mark: impl Fn() -> Mark) {
        let clue = |meaning| Clue { meaning, mark: mark(), is_class };
        self.said.extend(names::meanings(name, place).into_iter().map(clue));
    }
}

fn sole_meaning(words: &Words) -> Option<Meaning> {
    MARKS.iter().find(|(_, patterns)| words.is_just(patterns)).map(|&(meaning, _)| meaning)
}

/// Whether a property or an enum of this name says how a thing collides.
fn says_how(name: &str) -> bool {
    let words = Words::of(name);
    words.has(&["colli*", "solid*"]) && words.has_only(&[&["colli*", "solid*", "tile"], KINDS])
}

/// Whether a property that is not true turns collision off. `collisionGroup = 0` does not.
fn opts_out(name: &str, value: &Value) -> bool {
    let meaning = if value.number().is_some() {
        sole_meaning(&Words::of(name))
    } else {
        names::of_flag(name)
    };
    meaning == Some(Meaning::Solid)
}

/// A plural such as `Platforms` is more often a heading, unless the property says what kind a thing is.
fn stands_for_class(name: &Words, text: &str) -> bool {
    Words::of(text).is_just(CLASS_VALUES) && (!text.ends_with(['s', 'S']) || name.has(KINDS))
}
