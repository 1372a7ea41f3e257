//! A member that is `null` is left out, as if it had not been written, unless it is a coordinate.
//! So is an item, unless it is in a user's own list, where the others must keep their places.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::error::Category;
use serde_json::value::RawValue;

use super::{Builder, Complaint, Kind, Span};
use crate::error::ErrorKind;

/// The keys to which a format gives a special meaning. A file that may be in any of several formats is
/// parsed with the keys of them all.
#[derive(Debug)]
pub(crate) struct JsonKeys {
    /// Their values are kept as text, being huge or never read.
    pub(crate) bulk: &'static [&'static str],
    /// Within their values no key is special.
    pub(crate) user_data: &'static [&'static str],
    /// JavaScript writes NaN as `null`, which in these must not pass for 0.
    pub(crate) coordinates: &'static [&'static str],
}

pub(super) fn parse(builder: &mut Builder, keys: &[JsonKeys]) -> Result<(), Complaint> {
    let text = builder.text;
    let mut deserializer = serde_json::Deserializer::from_str(text);
    // The builder has a limit of its own, which leaves room for the deepest groups.
    deserializer.disable_recursion_limit();
    let mut state = State { builder, keys, last_key: 0, refusal: None };
    let root = Member { state: &mut state, name: Span::at(0), is_users_own: false };
    let parsed = root.deserialize(&mut deserializer).and_then(|()| deserializer.end());
    parsed.map_err(|error| {
        let (offset, kind) = json_complaint(text, &error);
        (offset, state.refusal.unwrap_or(kind))
    })
}

/// Where in `text` the parser stopped, and why, without quoting it.
pub(crate) fn json_complaint(text: &str, error: &serde_json::Error) -> (usize, ErrorKind) {
    let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    // serde_json gives the cause only with its place, which `Error` prints in a form of its own.
    let (message, place) =
        (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
    let cause = match error.classify() {
        Category::Eof => return (text.len(), ErrorKind::cut_short()),
        Category::Syntax => message.strip_suffix(&place).unwrap_or(&message),
        _ => "a value is missing or of the wrong type",
    };
    let (before, rest) = text.as_bytes().split_at(offset.min(text.len()));
    let cause = match (before, rest) {
        ([.., b'0'..=b'9', b','], [b'0'..=b'9', ..]) => {
            "a number needs a decimal point, not a comma"
        }
        (_, [b'N', b'a', b'N', ..] | [b'I', b'n', b'f', ..]) => "this number is not finite",
        _ => cause,
    };
    (offset, ErrorKind::Syntax(format!("bad JSON: {cause}")))
}

struct State<'a, 'text> {
    builder: &'a mut Builder<'text>,
    keys: &'a [JsonKeys],
    /// The parser gives no places, but keys are borrowed from the text and so have one.
    last_key: usize,
    refusal: Option<ErrorKind>,
}

impl State<'_, '_> {
    fn check<E: de::Error>(&mut self, result: Result<(), ErrorKind>) -> Result<(), E> {
        result.map_err(|kind| {
            self.refusal = Some(kind);
            E::custom("refused")
        })
    }

    fn leaf<E: de::Error>(&mut self, name: Span, kind: Kind, text: &str) -> Result<(), E> {
        let added = self.builder.leaf(name, kind, text);
        self.check(added)
    }

    fn open<E: de::Error>(&mut self, name: Span, kind: Kind) -> Result<(), E> {
        let opened = self.builder.open(name, kind);
        self.check(opened)
    }
}

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

/// Adds the next value to the tree, under `name`.
struct Member<'s, 'a, 'text> {
    state: &'s mut State<'a, 'text>,
    name: Span,
    is_users_own: bool,
}

impl<'de> DeserializeSeed<'de> for Member<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Member<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        let Span { start, length } = self.name;
        let name = self.state.builder.text.get(start as usize..(start + length) as usize);
        let is_coordinate = |name| self.state.keys.iter().any(|it| it.coordinates.contains(&name));
        if !self.is_users_own && name.is_some_and(is_coordinate) {
            return self.state.leaf(self.name, Kind::Text, "null");
        }
        if self.is_users_own && length == 0 {
            return self.state.leaf(self.name, Kind::Null, "");
        }
        Ok(())
    }

    fn visit_bool<E: de::Error>(self, truth: bool) -> Result<(), E> {
        self.state.leaf(self.name, Kind::Bool, if truth { "true" } else { "false" })
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<(), E> {
        self.state.leaf(self.name, Kind::Number, &number.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        self.state.leaf(self.name, Kind::Number, &number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        self.state.leaf(self.name, Kind::Number, &format!("{number:?}"))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.state.leaf(self.name, Kind::Text, text)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let Self { state, name, is_users_own } = self;
        state.open(name, Kind::List)?;
        loop {
            let name = Span::at(state.last_key);
            if items.next_element_seed(Member { state, name, is_users_own })?.is_none() {
                state.builder.close();
                return Ok(());
            }
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let Self { state, name, is_users_own } = self;
        let mut nameless = (name.length == 0).then_some(state.builder.tree.nodes.len());
        state.open(name, Kind::Record)?;
        while let Some(Key(key)) = members.next_key()? {
            state.last_key = state.builder.offset_of(&key).unwrap_or(state.last_key);
            if let Some(index) = nameless.take() {
                state.builder.tree.nodes[index].name = Span::at(state.last_key);
            }
            let name = state.builder.span(&key);
            let is_among = |keys: &[&str]| keys.iter().any(|it| it.eq_ignore_ascii_case(&key));
            if is_users_own || !state.keys.iter().any(|it| is_among(it.bulk)) {
                let is_users_own =
                    is_users_own || state.keys.iter().any(|it| is_among(it.user_data));
                members.next_value_seed(Member { state, name, is_users_own })?;
            } else if let Some(bulk) = members.next_value::<Option<&RawValue>>()? {
                state.leaf(name, Kind::Bulk, bulk.get())?;
            }
        }
        state.builder.close();
        Ok(())
    }
}
