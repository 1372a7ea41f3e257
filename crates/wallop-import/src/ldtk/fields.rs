//! The fields of levels and entities, as properties.

use std::collections::HashMap;
use std::sync::Arc;

use crate::document::{Element, Kind, decimal};
use crate::error::Error;
use crate::limits::PROPERTY_VALUES;
use crate::map::{Choice, Declared, EntityRef, ObjectId, Properties, Property, Value};

/// What the values of fields refer to.
pub(super) struct Fields<'a> {
    /// Paths start from the project's folder, even in an external level.
    pub(super) project: Element<'a>,
    /// The entities of this level, by their `iid`.
    pub(super) entities: HashMap<&'a str, ObjectId>,
    /// The values of each enum.
    enums: HashMap<&'a str, Arc<[String]>>,
}

impl<'a> Fields<'a> {
    pub(super) fn new(project: Element<'a>) -> Result<Self, Error> {
        let lists = project.member("defs").into_iter();
        let enums =
            lists.flat_map(|it| it.items("enums").chain(it.items("externalEnums"))).map(|it| {
                let values = it.items("values").map(|value| value.label("id").map(String::from));
                Ok((it.label("identifier")?, values.collect::<Result<_, _>>()?))
            });
        Ok(Self { project, entities: HashMap::new(), enums: enums.collect::<Result<_, Error>>()? })
    }

    /// A field that is null is left out.
    pub(super) fn of(&self, owner: Element) -> Result<Properties, Error> {
        let mut properties = Properties::default();
        for field in owner.items("fieldInstances") {
            let Some(written) = field.member("__value") else { continue };
            written.fit(PROPERTY_VALUES.check(written.count_values()))?;
            let kind = field.label("__type")?;
            let kind = kind.split_once('<').map_or(kind, |(_, item)| item.trim_end_matches('>'));
            let simple = kind.to_ascii_lowercase();
            let value = match written.kind() {
                Kind::List => Value::List(
                    written
                        .children()
                        .map(|it| self.value(it, &simple))
                        .collect::<Result<_, _>>()?,
                ),
                _ => self.value(written, &simple)?,
            };
            let declared = match enum_name(kind) {
                Some(name) => self.choice(name, written)?,
                None if simple == "entityref" && written.kind() == Kind::Record => entity(written)?,
                None => Declared::Plain,
            };
            properties.set(field.label("__identifier")?, Property::new(value, declared));
        }
        Ok(properties)
    }

    /// Points, tiles and references to other levels' entities keep the members that LDtk gives them.
    fn value(&self, value: Element, kind: &str) -> Result<Value, Error> {
        let (plain, text) = (value.to_value(1)?, value.text());
        let typed = match kind {
            _ if value.kind() == Kind::Null => None,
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

    fn choice(&self, name: &str, written: Element) -> Result<Declared, Error> {
        let names =
            [written].into_iter().chain(written.children()).filter(|it| it.kind() == Kind::Text);
        let chosen =
            names.map(|it| it.short(it.text()).map(String::from)).collect::<Result<_, _>>()?;
        let options = self.enums.get(name).cloned().unwrap_or_default();
        Ok(Declared::Enum(Box::new(Choice { type_name: name.into(), chosen, options })))
    }
}

/// From a type such as `LocalEnum.Item` or `ExternEnum.Item`.
fn enum_name(kind: &str) -> Option<&str> {
    let (place, name) = kind.split_once(['.', '('])?;
    place.to_ascii_lowercase().ends_with("enum").then(|| name.trim_end_matches(')'))
}

fn entity(written: Element) -> Result<Declared, Error> {
    let iid = |key| written.label(key).map(String::from);
    let (entity, layer) = (iid("entityIid")?, iid("layerIid")?);
    let (level, world) = (iid("levelIid")?, iid("worldIid")?);
    Ok(Declared::Entity(Box::new(EntityRef { entity, layer, level, world })))
}
