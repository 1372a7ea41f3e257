use super::xml::{Element, finite};
use crate::limits::NESTING;
use crate::{Error, ObjectId, Properties, Value};

/// The properties of a map, layer, tile or object.
pub(super) fn read(owner: Element) -> Result<Properties, Error> {
    members(owner, 0)
}

fn members(owner: Element, depth: u64) -> Result<Properties, Error> {
    let mut properties = Properties::default();
    for property in owner.all("properties").flat_map(|list| list.all("property")) {
        properties.set(property.attribute("name").unwrap_or(""), value(property, depth + 1)?);
    }
    Ok(properties)
}

fn value(element: Element, depth: u64) -> Result<Value, Error> {
    NESTING.check(depth).map_err(|kind| element.error(kind))?;
    // Text of several lines is the element's content.
    let text = element.attribute("value").unwrap_or(element.text());
    let (as_text, trimmed) = (Value::Text(text.into()), text.trim());
    let typed = match element.attribute("type").unwrap_or("").to_ascii_lowercase().as_str() {
        "bool" => as_text.truth().map(Value::Bool),
        "int" => trimmed.parse().ok().map(Value::Int),
        "float" => finite(trimmed).map(Value::Float),
        "color" => color(trimmed).map(Value::Color),
        "file" if text.is_empty() => Some(Value::File("".into())),
        "file" => Some(Value::File(element.source.resolve(text))),
        "object" => trimmed.parse().ok().map(|id| Value::Object((id != 0).then_some(ObjectId(id)))),
        "class" => Some(Value::Class(members(element, depth)?)),
        "list" => {
            let items = element.all("item").map(|item| value(item, depth + 1));
            Some(Value::List(items.collect::<Result<_, _>>()?))
        }
        _ => None,
    };
    Ok(typed.unwrap_or(as_text))
}

/// Reads `#AARRGGBB` or `#RRGGBB`.
fn color(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([red, green, blue, u8::MAX]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}
