use super::subject::{Label, Subject};
use crate::map::{Property, Value};

/// Picks the tiles, tile shapes and objects that a [rule](crate::Rules::with) is for.
///
/// Names and text are compared whole, without regard to ASCII case. A class or property is looked
/// for on the tile shape, its tile or object, its layer and the groups around that.
#[derive(Clone, Debug)]
#[must_use]
pub struct Selector(Vec<Test>);

#[derive(Clone, Debug)]
enum Test {
    Layer(String),
    Name(String),
    Class(String),
    IsTrue(String),
    Equals(String, Value),
    Tile(String, u32),
}

impl Selector {
    /// Everything in a layer or group of this name.
    pub fn layer(name: impl Into<String>) -> Self {
        Self(vec![Test::Layer(name.into())])
    }

    /// Objects and tile shapes of this name.
    pub fn name(name: impl Into<String>) -> Self {
        Self(vec![Test::Name(name.into())])
    }

    /// Whatever has this class. LDtk's tags count, as do the names of entities and IntGrid values.
    pub fn class(class: impl Into<String>) -> Self {
        Self(vec![Test::Class(class.into())])
    }

    /// Whatever has this property, and it [is true](crate::Properties::is_true).
    pub fn property(name: impl Into<String>) -> Self {
        Self(vec![Test::IsTrue(name.into())])
    }

    /// Whatever has this property with this value. Numbers and truths match their text too, and an
    /// enum matches the name of any of its values.
    pub fn property_is(name: impl Into<String>, value: Value) -> Self {
        Self(vec![Test::Equals(name.into(), value)])
    }

    /// One tile, in cells and as an object, by the name of its tileset and its id there.
    pub fn tile(tileset: impl Into<String>, id: u32) -> Self {
        Self(vec![Test::Tile(tileset.into(), id)])
    }

    /// The cells that hold this value in the IntGrid layer of this name.
    pub fn int_grid(layer: impl Into<String>, value: u32) -> Self {
        Self::tile(layer, value)
    }

    /// Only what `other` picks as well.
    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub(super) fn picks(&self, subject: Subject) -> bool {
        let labels = || subject.own_labels().chain(subject.layer_labels());
        // The nearest label that has the property decides, so a tile can overrule its layer.
        let property = |name| labels().find_map(|label| label.properties.find(name));
        self.0.iter().all(|test| match test {
            Test::Layer(name) => subject.layer_labels().any(|label| same(label.name, name)),
            Test::Name(name) => subject.own_labels().any(|label| same(label.name, name)),
            Test::Class(class) => labels().flat_map(Label::classes).any(|it| same(it, class)),
            Test::IsTrue(name) => property(name).and_then(Property::truth) == Some(true),
            Test::Equals(name, wanted) => property(name).is_some_and(|it| matches(it, wanted)),
            Test::Tile(tileset, id) => {
                subject.holder.tile().is_some_and(|it| it.id == *id && same(&it.tileset, tileset))
            }
        })
    }
}

pub(super) fn same(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b)
}

pub(super) fn matches(property @ Property { value, .. }: &Property, wanted: &Value) -> bool {
    match (value, wanted) {
        (_, Value::Text(wanted)) if property.chosen().iter().any(|it| same(it, wanted)) => true,
        (Value::Text(text), Value::Text(wanted)) => same(text.trim(), wanted.trim()),
        (_, Value::Bool(wanted)) => value.truth() == Some(*wanted),
        _ => value == wanted || wanted.number().is_some_and(|it| value.number() == Some(it)),
    }
}
