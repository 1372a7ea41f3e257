use std::collections::HashMap;

use super::dialect::each;
use crate::document::{Element, Kind, decimal};
use crate::error::Error;
use crate::limits::{Budget, NAME_BYTES, NESTING, PROPERTY_VALUES};
use crate::map::{ObjectId, Properties, Value};

/// The properties of a layer or tile. Unlike those of objects they are kept from the first, so
/// they are paid for before they are read.
pub(super) fn read_paying(owner: Element, budget: &mut Budget) -> Result<Properties, Error> {
    owner.fit(budget.details(4 * count_values(owner)))?;
    read(owner)
}

fn count_values(owner: Element) -> u64 {
    owner.children().filter(|it| it.is_named("properties")).map(Element::count_values).sum()
}

pub(super) fn read(owner: Element) -> Result<Properties, Error> {
    owner.fit(PROPERTY_VALUES.check(count_values(owner)))?;
    match owner.member("properties") {
        Some(values) if values.kind() == Kind::Record => {
            keyed(values, owner.member("propertytypes"))
        }
        _ => listed(owner, 0),
    }
}

/// Before 1.2, JSON has an object of values, and perhaps one of their types.
pub(super) fn keyed(values: Element, types: Option<Element>) -> Result<Properties, Error> {
    values.fit(PROPERTY_VALUES.check(values.count_values()))?;
    let types = types.into_iter().flat_map(Element::children);
    let types: HashMap<_, _> = types.map(|it| (it.name(), it.text())).collect();
    let mut properties = Properties::default();
    for value in values.children() {
        let kind = types.get(value.name()).copied().unwrap_or("");
        properties.set(value.short(value.name())?, typed(value, kind, 1)?);
    }
    Ok(properties)
}

fn listed(owner: Element, depth: u64) -> Result<Properties, Error> {
    let mut properties = Properties::default();
    let xml = owner.all("properties").flat_map(|list| list.all("property"));
    for property in xml.chain(owner.items("properties")) {
        properties.set(property.label("name")?, value(property, depth + 1)?);
    }
    Ok(properties)
}

fn value(property: Element, depth: u64) -> Result<Value, Error> {
    property.fit(NESTING.check(depth))?;
    let kind = property.attribute("type").unwrap_or("");
    if kind.eq_ignore_ascii_case("list") {
        let items = each(property, "item", "value").map(|item| value(item, depth + 1));
        return Ok(Value::List(items.collect::<Result<_, _>>()?));
    }
    match property.member("value") {
        Some(value) => typed(value, kind, depth),
        None if kind.eq_ignore_ascii_case("class") => Ok(Value::Class(listed(property, depth)?)),
        // In XML, text of several lines is the element's content.
        None if property.kind() == Kind::Tag => typed(property, kind, depth),
        None => Ok(Value::Text(String::new())),
    }
}

/// A value that does not fit its type is kept as it is written.
fn typed(value: Element, kind: &str, depth: u64) -> Result<Value, Error> {
    let (plain, text) = (value.to_value(depth)?, value.text().trim());
    let typed = match kind.to_ascii_lowercase().as_str() {
        "bool" => plain.truth().map(Value::Bool),
        "int" => text.parse().ok().map(Value::Int),
        "float" => decimal(text).map(Value::Float),
        "color" => Value::parse_color(text).map(Value::Color),
        "file" if text.is_empty() => Some(Value::File("".into())),
        "file" => {
            NAME_BYTES.check(text.len() as u64).ok().map(|()| Value::File(value.resolve(text)))
        }
        "object" => text.parse().ok().map(|id| Value::Object((id != 0).then_some(ObjectId(id)))),
        _ => None,
    };
    Ok(typed.unwrap_or(plain))
}
