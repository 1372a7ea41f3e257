use super::collision::Collision;
use super::selector::{matches, same};
use super::subject::{Label, Subject};
use crate::map::{Tiling, Value};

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
        if name.is_empty() || subject.holder.object().is_some_and(|object| object.text.is_some()) {
            return None;
        }
        let pair = name.split_once('=').map(|(key, value)| (key.trim(), value.trim()));
        if let (Some((tileset, ids)), Some(tile)) = (name.rsplit_once('='), subject.holder.tile())
            && same(tileset.trim(), tile.tileset.trim())
            && lists(ids, tile.id)
        {
            return Some(0);
        }
        let has_pair = |label: Label, (key, wanted): (&str, &str)| {
            let text = Value::Text(wanted.into());
            label.properties.find(key).is_some_and(|property| match property.value {
                Value::Bool(truth) => text.truth() == Some(truth),
                _ => matches(property, &text),
            })
        };
        // The art of an IntGrid shares its name, and often reaches past its values.
        let is_art =
            self.way.is_some() && subject.all_layers[subject.layer].tiling == Tiling::OverValues;
        subject.own_labels().chain(subject.layer_labels().filter(|_| !is_art)).position(|label| {
            label.classes().chain([label.name]).any(|it| same(it.trim(), name))
                || label.properties.is_true(name)
                || pair.is_some_and(|pair| has_pair(label, pair))
        })
    }
}

/// Whether `id` is in a list such as `3,8-12`.
fn lists(ids: &str, id: u32) -> bool {
    ids.split(',').any(|item| {
        let (first, last) = item.split_once('-').unwrap_or((item, item));
        matches!([first, last].map(|it| it.trim().parse()), [Ok(first), Ok(last)] if (first..=last).contains(&id))
    })
}
