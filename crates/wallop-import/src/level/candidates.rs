//! The names by which a map's author could correct what was taken.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::fmt;

use super::Level;
use crate::finding::Reason;
use crate::map::{Declared, Properties, Tiling, Value};
use crate::rules::{Holder, Likelihood, Prospect, Subject, is_worth_offering};

/// A name on tiles or objects that nothing marks, or that collide only by a guess. It can be given
/// to [`Rules::solid`](crate::Rules::solid), [`plank`](crate::Rules::plank) or
/// [`ignore`](crate::Rules::ignore). It prints as `layer "Rocks" (412 tiles)`, and sorts with the
/// likeliest first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    /// The name as a correction takes it. For a property with a value that is `name=value`, and for
    /// a tile `tileset=id`.
    pub name: String,
    /// What it is the name of.
    pub kind: CandidateKind,
    /// How many such tiles have it.
    pub tiles: usize,
    /// How many such objects have it.
    pub objects: usize,
    /// Whether any of them collide now, by a guess.
    pub guessed: bool,
    /// How likely they are to be meant as obstacles.
    pub likelihood: Likelihood,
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
    /// One tile of a tileset.
    Tile,
}

impl CandidateKind {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Layer => "layer",
            Self::Class => "class",
            Self::Property => "property",
            Self::Name => "name",
            Self::Tile => "tile",
        }
    }
}

impl Ord for Candidate {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |it: &Self| {
            let count = Reverse((it.tiles + it.objects, it.tiles));
            (it.kind == CandidateKind::Tile, it.likelihood, !it.guessed, it.kind, count)
        };
        rank(self).cmp(&rank(other)).then_with(|| self.name.cmp(&other.name))
    }
}

impl PartialOrd for Candidate {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Level {
    /// What else might be meant to collide, and what may have been guessed wrongly, the likeliest
    /// first and single tiles last. What the map says does not block is not among them.
    pub fn candidates(&self) -> Vec<Candidate> {
        let all_layers = self.layers();
        let cells = all_layers.iter().enumerate().flat_map(|(index, layer)| {
            let palette = layer.cells.palette.iter().zip(layer.cells.counts());
            palette
                .map(move |(it, count)| (index, Holder::Cell(&it.tile), &it.findings, [count, 0]))
        });
        let sized = self.objects().iter().filter(|it| it.is_shape());
        let objects = sized.map(|it| (it.layer, Holder::Object(it), &it.findings, [0, 1]));

        let prospects: Vec<_> = all_layers.iter().map(Prospect::of).collect();
        let mut found = BTreeMap::new();
        for (layer, holder, findings, [tiles, objects]) in cells.chain(objects) {
            let findings = || findings.iter().map(|&index| &self.findings()[index]);
            let is_open = |it: &Reason| {
                matches!(
                    it,
                    Reason::Parallax | Reason::Floor | Reason::NotAWall | Reason::UnknownEnum(_)
                )
            };
            if tiles + objects == 0 || findings().any(|it| !it.guessed && !is_open(&it.reason)) {
                continue;
            }
            let subject = Subject { holder, shape: None, layer, all_layers };
            let Some(prospect) = Prospect::for_subject(subject, &prospects) else { continue };
            let (guessed, is_floor) =
                (findings().any(|it| it.guessed), findings().any(|it| it.reason == Reason::Floor));
            for key in names(subject) {
                let (candidate, by_name) =
                    found.entry(key).or_insert_with_key(|&(kind, ref name)| {
                        let by_name = match kind {
                            CandidateKind::Layer => Likelihood::of_layer_name(name),
                            CandidateKind::Tile => None,
                            _ => Likelihood::of_name(name),
                        };
                        let (name, likelihood) = (name.clone(), Likelihood::Unlikely);
                        (
                            Candidate {
                                name,
                                kind,
                                tiles: 0,
                                objects: 0,
                                guessed: false,
                                likelihood,
                            },
                            by_name,
                        )
                    });
                candidate.tiles += tiles;
                candidate.objects += objects;
                candidate.guessed |= guessed;
                candidate.likelihood = candidate.likelihood.min(match *by_name {
                    _ if guessed => Likelihood::Likely,
                    _ if prospect == Likelihood::Unlikely => prospect,
                    _ if is_floor && candidate.kind == CandidateKind::Layer => Likelihood::Unlikely,
                    Some(likelihood) => likelihood,
                    None if is_floor => Likelihood::Unlikely,
                    None => prospect,
                });
            }
        }
        let mut found: Vec<_> = found.into_values().map(|(candidate, _)| candidate).collect();
        found.sort();
        found
    }
}

fn names(subject: Subject) -> Vec<(CandidateKind, String)> {
    let (layer, mut names) = (&subject.all_layers[subject.layer], Vec::new());
    // An IntGrid's values stand for its art, and a correction by its name is for them.
    if layer.tiling != Tiling::OverValues {
        names.push((CandidateKind::Layer, layer.name.clone()));
        let tile = subject.holder.tile().filter(|it| !layer.holds_values() || it.class.is_empty());
        let kind = if layer.holds_values() { CandidateKind::Class } else { CandidateKind::Tile };
        names.extend(tile.map(|it| (kind, format!("{}={}", it.tileset, it.id))));
    }
    for label in subject.own_labels() {
        names.push((CandidateKind::Name, label.name.into()));
        names.extend(label.classes().map(|class| (CandidateKind::Class, class.into())));
        flags(label.properties, "", &mut |name| names.push((CandidateKind::Property, name)));
    }
    names.retain(|(_, name)| !name.trim().is_empty());
    names.sort();
    names.dedup();
    names
}

/// How a correction names each property that is true, or whose value is an enum's or one word.
fn flags(properties: &Properties, path: &str, offer: &mut dyn FnMut(String)) {
    let is_word =
        |text: &&str| !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || it == '_');
    // A correction is trimmed, and parted at its first `=`.
    let can_be_typed = |name: &str| name.trim() == name && !name.contains('=');
    for (name, property) in
        properties.entries().filter(|(name, it)| can_be_typed(name) && is_worth_offering(name, it))
    {
        let mut with_value = |value: &dyn fmt::Display| offer(format!("{path}{name}={value}"));
        match (&property.declared, &property.value, property.truth()) {
            (Declared::Class(_), Value::Class(members), _) if !name.contains('.') => {
                flags(members, &format!("{path}{name}."), offer);
            }
            (Declared::Enum(choice), ..) => choice.chosen.iter().for_each(|it| with_value(it)),
            (Declared::UnknownEnum(_), Value::Int(number), _)
            | (_, Value::Int(number @ 2..), _) => with_value(number),
            (.., Some(true)) => offer(format!("{path}{name}")),
            (_, value, None) => {
                value.short_text().filter(is_word).iter().for_each(|it| with_value(it))
            }
            (.., Some(false)) => {}
        }
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts =
            [(self.tiles, "tile"), (self.objects, "object")].into_iter().filter(|it| it.0 > 0);
        let counts = counts
            .map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
        write!(
            f,
            "{} {:?} ({})",
            self.kind.name(),
            self.name,
            counts.collect::<Vec<_>>().join(", ")
        )
    }
}
