//! The fields of levels and entities, as properties.

use std::collections::HashMap;

use crate::document::{Element, Kind, decimal};
use crate::error::Error;
use crate::limits::PROPERTY_VALUES;
use crate::map::{ObjectId, Properties, Value};

/// What the values of fields refer to.
pub(super) struct Fields<'a> {
    /// Paths start from the project's folder, even in an external level.
    pub(super) project: Element<'a>,
    /// The entities of this level, by their `iid`.
    pub(super) entities: HashMap<&'a str, ObjectId>,
}

impl Fields<'_> {
    /// A field that is null is left out.
    pub(super) fn of(&self, owner: Element) -> Result<Properties, Error> {
        let mut properties = Properties::default();
        for field in owner.items("fieldInstances") {
            let Some(value) = field.member("__value") else { continue };
            value.fit(PROPERTY_VALUES.check(value.count_values()))?;
            let kind = field.label("__type")?.to_ascii_lowercase();
            let kind = kind.trim_start_matches("array<").trim_end_matches('>');
            let value = match value.kind() {
                Kind::List => Value::List(
                    value.children().map(|it| self.value(it, kind)).collect::<Result<_, _>>()?,
                ),
                _ => self.value(value, kind)?,
            };
            properties.set(field.label("__identifier")?, value);
        }
        Ok(properties)
    }

    /// Points, tiles and references to other levels' entities keep the members that LDtk gives them.
    fn value(&self, value: Element, kind: &str) -> Result<Value, Error> {
        let (plain, text) = (value.to_value(1)?, value.text());
        let typed = match kind {
            "bool" => plain.truth().map(Value::Bool),
            "float" => decimal(text).map(Value::Float),
            "color" => Value::parse_color(text).map(Value::Color),
            "filepath" => Some(Value::File(self.project.resolve(value.short(text)?))),
            "entityref" => {
                self.entities.get(value.label("entityIid")?).map(|&id| Value::Object(Some(id)))
            }
            _ => None,
        };
        Ok(typed.unwrap_or(plain))
    }
}
