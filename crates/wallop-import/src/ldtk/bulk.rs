//! The long lists of a layer, which are taken item by item.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use crate::document::{Element, json_complaint};
use crate::error::{Error, ErrorKind};

/// Visits the items of the list called `key`, if the layer has one.
pub(super) fn each<'a, T: Deserialize<'a>>(
    layer: Element<'a>,
    key: &str,
    visit: impl FnMut(T) -> Result<(), ErrorKind>,
) -> Result<(), Error> {
    let Some(list) = layer.member(key) else { return Ok(()) };
    let mut items = Items { visit, refusal: None, item: PhantomData };
    let parsed = serde_json::Deserializer::from_str(list.text()).deserialize_seq(&mut items);
    parsed.map_err(|error| {
        let (offset, kind) = json_complaint(list.text(), &error);
        list.error_within(offset, items.refusal.unwrap_or(kind))
    })
}

struct Items<T, F> {
    visit: F,
    refusal: Option<ErrorKind>,
    item: PhantomData<T>,
}

impl<'a, T: Deserialize<'a>, F: FnMut(T) -> Result<(), ErrorKind>> Visitor<'a>
    for &mut Items<T, F>
{
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            if let Err(kind) = (self.visit)(item) {
                self.refusal = Some(kind);
                return Err(de::Error::custom("refused"));
            }
        }
        Ok(())
    }
}
