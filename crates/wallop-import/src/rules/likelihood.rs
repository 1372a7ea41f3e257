//! How likely something that was left out is to be meant as an obstacle.

use super::guess::is_bare;
use super::marks::Marks;
use super::names::Meaning;
use super::subject::{Holder, Label, Subject};
use super::vocabulary::{
    ABOUT_OTHERS, BACKDROP, CREATURES, KINDS, MAIN_LAYERS, OBSTACLES, PROSE_KEYS, SCENERY, TERRAIN,
};
use super::words::Words;
use crate::map::{Layer, Property, Value};

/// How likely a [`Candidate`](crate::Candidate) is to be meant as an obstacle. The likeliest sorts
/// first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Likelihood {
    /// It collides by a guess, is named like an obstacle, or is of no use as art: an IntGrid, a
    /// hidden layer of tiles, or bare shapes.
    Likely,
    /// There is no evidence either way.
    Possible,
    /// It is a floor, has parallax, or is named like a backdrop or a creature.
    Unlikely,
}

impl Likelihood {
    /// What a layer's name says by itself, if anything.
    pub(crate) fn of_layer_name(name: &str) -> Option<Self> {
        Self::of_name(name).or_else(|| Words::of(name).has(MAIN_LAYERS).then_some(Self::Likely))
    }

    /// What any other name says by itself, if anything.
    pub(crate) fn of_name(name: &str) -> Option<Self> {
        let words = Words::of(name);
        if [BACKDROP, SCENERY, CREATURES].iter().any(|it| words.has(it)) {
            return Some(Self::Unlikely);
        }
        [TERRAIN, OBSTACLES, &["colli*", "solid*"]]
            .iter()
            .any(|it| words.has(it))
            .then_some(Self::Likely)
    }
}

/// What a layer says of the chances of all that it holds.
pub(crate) struct Prospect {
    opts_out: bool,
    by_name: Option<Likelihood>,
}

impl Prospect {
    pub(crate) fn of(layer: &Layer) -> Self {
        Self {
            opts_out: opts_out(Label::of_layer(layer)),
            by_name: Likelihood::of_name(&layer.name),
        }
    }

    /// The likelihood of a subject, before its own names are heard. It has none if the map says that it
    /// does not block. `all` has the prospect of each layer.
    pub(crate) fn for_subject(subject: Subject, all: &[Self]) -> Option<Likelihood> {
        if subject.layers().any(|it| all[it].opts_out) || subject.own_labels().any(opts_out) {
            return None;
        }
        let layer = &subject.all_layers[subject.layer];
        let is_no_art = match subject.holder {
            Holder::Cell(_) => layer.holds_values() || !layer.visible,
            Holder::Object(object) => is_bare(object),
        };
        Some(match subject.layers().find_map(|it| all[it].by_name) {
            _ if layer.has_parallax() => Likelihood::Unlikely,
            Some(Likelihood::Unlikely) => Likelihood::Unlikely,
            _ if is_no_art => Likelihood::Likely,
            _ => Likelihood::Possible,
        })
    }
}

fn opts_out(label: Label) -> bool {
    Marks::of(label).says(Meaning::Passable).is_some()
}

/// Whether a property could say what kind of thing it is on. `maxPos = 88` and a sign's text could not.
pub(crate) fn is_worth_offering(name: &str, property: &Property) -> bool {
    let words = Words::of(name);
    let is_telling = || words.has(KINDS) || Likelihood::of_name(name) == Some(Likelihood::Likely);
    let is_amount = property.truth().is_some()
        && !matches!(property.value, Value::Bool(_))
        && property.value.number().is_some();
    !words.has(ABOUT_OTHERS) && !words.has(PROSE_KEYS) && (!is_amount || is_telling())
}
