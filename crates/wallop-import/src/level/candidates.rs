//! The names by which a map's author could correct what was taken.

use std::collections::BTreeMap;
use std::fmt;

use super::Level;
use crate::finding::Reason;
use crate::map::{LayerKind, Value};
use crate::rules::{Holder, Subject};

/// A name on tiles or objects that nothing marks, or that collide only by a guess. It can be given
/// to [`Rules::solid`](crate::Rules::solid), [`plank`](crate::Rules::plank) or
/// [`ignore`](crate::Rules::ignore). It prints as `layer "Rocks" (412 tiles)`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    /// The name as a correction takes it. For a property with a value that is `name=value`.
    pub name: String,
    /// What it is the name of.
    pub kind: CandidateKind,
    /// How many such tiles have it.
    pub tiles: usize,
    /// How many such objects have it.
    pub objects: usize,
    /// Whether any of them collide now, by a guess.
    pub guessed: bool,
}

/// What a [`Candidate`] is the name of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum CandidateKind {
    /// A layer.
    Layer,
    /// A class, a tag or a value of an IntGrid.
    Class,
    /// A property.
    Property,
    /// An object.
    Name,
}

impl Level {
    /// What else might be meant to collide, and what may have been guessed wrongly: layers first,
    /// then classes, properties and the names of objects, each with the most used first.
    pub fn candidates(&self) -> Vec<Candidate> {
        let all_layers = self.layers();
        let cells = all_layers.iter().enumerate().flat_map(|(index, layer)| {
            let palette = layer.cells.palette.iter().zip(layer.cells.counts());
            palette
                .map(move |(it, count)| (index, Holder::Cell(&it.tile), &it.findings, [count, 0]))
        });
        let sized =
            self.objects().iter().filter(|it| !it.is_text && !it.drawing.outline.is_point());
        let objects = sized.map(|it| (it.layer, Holder::Object(it), &it.findings, [0, 1]));

        let mut found = BTreeMap::new();
        for (layer, holder, findings, [tiles, objects]) in cells.chain(objects) {
            let findings = || findings.iter().map(|&index| &self.findings()[index]);
            if findings().any(|it| !it.guessed && it.reason != Reason::Parallax) {
                continue;
            }
            for (kind, name) in names(Subject { holder, shape: None, layer, all_layers }) {
                let candidate = found.entry((kind, name)).or_insert_with_key(|(_, name)| {
                    Candidate { name: name.clone(), kind, tiles: 0, objects: 0, guessed: false }
                });
                candidate.tiles += tiles;
                candidate.objects += objects;
                candidate.guessed |= findings().any(|it| it.guessed);
            }
        }
        let mut found: Vec<_> = found.into_values().collect();
        found.sort_by_key(|it| (it.kind, usize::MAX - it.tiles - it.objects));
        found
    }
}

fn names(subject: Subject) -> Vec<(CandidateKind, String)> {
    let layer = &subject.all_layers[subject.layer];
    let mut names = vec![(CandidateKind::Layer, layer.name.clone())];
    if let (LayerKind::IntGrid, Holder::Cell(value)) = (layer.kind, subject.holder)
        && value.class.is_empty()
    {
        names.push((CandidateKind::Class, format!("{}={}", layer.name, value.id)));
    }
    for label in subject.own_labels() {
        names.push((CandidateKind::Name, label.name.into()));
        names.extend(label.classes().map(|class| (CandidateKind::Class, class.into())));
        let properties = label.properties.iter().filter_map(|(name, value)| flag(name, value));
        names.extend(properties.map(|name| (CandidateKind::Property, name)));
    }
    names.retain(|(_, name)| !name.is_empty());
    names.sort();
    names.dedup();
    names
}

/// How a correction names a property that is true, or whose value is one word.
fn flag(name: &str, value: &Value) -> Option<String> {
    let is_word =
        |text: &&str| !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || it == '_');
    match value.truth() {
        Some(is_true) => is_true.then(|| name.into()),
        None => value.short_text().filter(is_word).map(|text| format!("{name}={text}")),
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            CandidateKind::Layer => "layer",
            CandidateKind::Class => "class",
            CandidateKind::Property => "property",
            CandidateKind::Name => "name",
        };
        let counts =
            [(self.tiles, "tile"), (self.objects, "object")].into_iter().filter(|it| it.0 > 0);
        let counts = counts
            .map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
        write!(f, "{kind} {:?} ({})", self.name, counts.collect::<Vec<_>>().join(", "))
    }
}
