use std::path::PathBuf;

use super::object::ObjectId;
use super::properties::Properties;
use crate::document::{decimal, finite};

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
    /// The members of a custom class: those that the map sets, and the project's defaults.
    Class(Properties),
    /// A list of values.
    List(Vec<Value>),
    /// An item of a list that is not set.
    Null,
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
