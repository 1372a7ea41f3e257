use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::object::ObjectId;
use crate::document::{decimal, finite};
use crate::limits::details_of_names;

/// The custom properties of a map, layer, tile or object.
///
/// A name is looked up exactly, and failing that without regard to ASCII case.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(BTreeMap<Arc<str>, Arc<Value>>);

/// The value of a property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A finite number.
    Float(f64),
    /// Text. Old maps have no other type, and a value that does not fit its type is kept as this.
    Text(String),
    /// Red, green, blue and alpha.
    Color([u8; 4]),
    /// A path, joined to the folder of the file that gave it.
    File(PathBuf),
    /// A reference to an object, or `None` if it is not set.
    Object(Option<ObjectId>),
    /// Those members of a custom class that the map sets.
    Class(Properties),
    /// A list of values.
    List(Vec<Value>),
}

impl Properties {
    /// The value of the property called `name`.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let in_any_case = || Some(self.iter().find(|(it, _)| it.eq_ignore_ascii_case(name))?.1);
        self.0.get(name).map(Arc::as_ref).or_else(in_any_case)
    }

    /// Whether the property is `true` or a number other than 0, even if given as text.
    pub fn is_true(&self, name: &str) -> bool {
        self.get(name).and_then(Value::truth) == Some(true)
    }

    /// The property as a number, even if given as text.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.get(name)?.number()
    }

    /// The property, if it is text.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The object that the property points to, for [`Level::object`](crate::Level::object).
    pub fn object(&self, name: &str) -> Option<ObjectId> {
        match self.get(name)? {
            Value::Object(id) => *id,
            _ => None,
        }
    }

    /// Every name with its value, sorted by name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (&**name, &**value))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn set(&mut self, name: &str, value: Value) {
        self.0.insert(name.into(), value.into());
    }

    /// What they count for in a level's budget.
    pub(crate) fn details(&self) -> u64 {
        let one = |(name, value): (&str, &Value)| match value {
            Value::Text(text) if text.len() <= Value::LONGEST_MARK => {
                1 + details_of_names([name, text])
            }
            _ => 1 + details_of_names([name]),
        };
        self.iter().map(one).sum()
    }

    /// Takes over those of `defaults` that it does not set itself.
    pub(crate) fn inherit(&mut self, defaults: &Self) {
        for (name, value) in &defaults.0 {
            self.0.entry(name.clone()).or_insert_with(|| value.clone());
        }
    }
}

impl Value {
    /// Longer text is prose, and is not searched for a number, a truth or a class.
    pub(crate) const LONGEST_MARK: usize = 64;

    /// Reads `#AARRGGBB` or `#RRGGBB` as red, green, blue and alpha.
    pub(crate) fn parse_color(text: &str) -> Option<[u8; 4]> {
        let digits = text.trim().trim_start_matches('#');
        let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        match digits.len() {
            6 => Some([red, green, blue, u8::MAX]),
            8 => Some([red, green, blue, alpha]),
            _ => None,
        }
    }

    /// The text, if it is short enough to be a mark.
    pub(crate) fn short_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) if text.len() <= Self::LONGEST_MARK => Some(text.trim()),
            _ => None,
        }
    }

    pub(crate) fn number(&self) -> Option<f64> {
        match self {
            Self::Int(number) => Some(*number as f64),
            Self::Float(number) => Some(*number),
            _ => decimal(self.short_text()?),
        }
    }

    /// Whether it says yes or no, if it says either.
    pub(crate) fn truth(&self) -> Option<bool> {
        match (self, self.short_text()) {
            (Self::Bool(truth), _) => Some(*truth),
            (_, Some(text)) if text.eq_ignore_ascii_case("true") => Some(true),
            (_, Some(text)) if text.eq_ignore_ascii_case("false") => Some(false),
            // With a comma it may as well be a pair, such as `collisionOffset = 3,4`.
            (_, Some(text)) => finite(text).map(|number| number != 0.0),
            _ => self.number().map(|number| number != 0.0),
        }
    }
}
