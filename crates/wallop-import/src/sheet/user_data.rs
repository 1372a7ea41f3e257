//! What an artist writes on a tag, slice, layer or cel.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::document::finite;
use crate::map::{Properties, Value};

/// Aseprite's user data.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct UserData {
    /// The text, or an empty string.
    pub text: String,
    /// Red, green, blue and alpha.
    pub color: Option<[u8; 4]>,
    /// The properties that scripts set, and then the pairs in a text such as `damage=12, stun: 4`.
    pub properties: Properties,
}

/// Its numbers are finite.
impl Eq for UserData {}

impl UserData {
    pub(super) fn new(text: &str, color: Option<[u8; 4]>, mut properties: Properties) -> Self {
        static PAIR: LazyLock<Regex> = LazyLock::new(|| {
            let pair = r#"([^\s"=:,;{}]+)"?\s*[=:]\s*(?:"([^"]*)"|([^\s,;}]+))"#;
            Regex::new(pair).expect("the pattern is sound")
        });
        let mut pairs = Properties::default();
        for pair in
            text.contains(['=', ':']).then(|| PAIR.captures_iter(text)).into_iter().flatten()
        {
            let quoted = pair.get(2).map(|it| Value::Text(it.as_str().into()));
            pairs.set(&pair[1], quoted.unwrap_or_else(|| bare(&pair[3])));
        }
        properties.inherit(&pairs);
        Self { text: text.into(), color: color.filter(|it| it[3] != 0), properties }
    }

    /// With what `outer` says and it does not.
    pub(super) fn over(&self, outer: &Self) -> Self {
        let mut properties = self.properties.clone();
        properties.inherit(&outer.properties);
        let text = if self.text.is_empty() { &outer.text } else { &self.text };
        Self { text: text.clone(), color: self.color.or(outer.color), properties }
    }

    /// About how many bytes a copy takes.
    pub(super) fn weight(&self) -> u64 {
        self.text.len() as u64 + 16 * self.properties.iter().len() as u64
    }
}

fn bare(text: &str) -> Value {
    let number = || text.parse().ok().map(Value::Int).or(finite(text).map(Value::Float));
    text.parse().ok().map(Value::Bool).or_else(number).unwrap_or_else(|| Value::Text(text.into()))
}
