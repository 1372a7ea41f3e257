use super::collision::Collision;
use super::selector::{matches, same};
use super::subject::{Holder, Label, Subject};
use crate::map::{LayerKind, Value};

/// One name, and how whatever bears it collides.
#[derive(Clone, Debug)]
pub(super) struct Correction {
    pub(super) name: String,
    pub(super) way: Option<Collision>,
    /// How many rules were given before it. It overrules those, and the later ones overrule it.
    pub(super) rules_before: usize,
}

impl Correction {
    /// Which of the subject's labels, counted from its own outward, is the first to bear the name.
    pub(super) fn depth(&self, subject: Subject) -> Option<usize> {
        let name = self.name.trim();
        if name.is_empty() || subject.holder.object().is_some_and(|object| object.is_text) {
            return None;
        }
        let pair = name.split_once('=').map(|(key, value)| (key.trim(), value.trim()));
        if let (Some((layer, value)), Holder::Cell(cell)) = (pair, subject.holder)
            && subject.all_layers[subject.layer].kind == LayerKind::IntGrid
            && same(layer, &cell.tileset)
            && value.parse() == Ok(cell.id)
        {
            return Some(0);
        }
        let has_pair = |label: Label, (key, wanted): (&str, &str)| {
            let text = Value::Text(wanted.into());
            label.properties.get(key).is_some_and(|value| match value {
                Value::Bool(truth) => text.truth() == Some(*truth),
                _ => matches(value, &text),
            })
        };
        subject.own_labels().chain(subject.layer_labels()).position(|label| {
            label.classes().chain([label.name]).any(|it| same(it.trim(), name))
                || label.properties.is_true(name)
                || pair.is_some_and(|pair| has_pair(label, pair))
        })
    }
}
