//! A value together with what its editor says of its type.

use std::path::PathBuf;
use std::sync::Arc;

use super::value::Value;
use crate::limits::details_of_names;

#[derive(Clone, Debug)]
pub(crate) struct Property {
    pub(crate) value: Value,
    pub(crate) declared: Declared,
    /// Whether it comes from a class, and is not written on the thing that has it.
    pub(crate) is_default: bool,
    /// What it counts for in a level's budget. Classes share their members, so it is kept.
    pub(super) details: u64,
    /// How many classes and lists deep it goes.
    pub(crate) depth: u64,
}

/// What a [`Value`] does not tell by itself.
#[derive(Clone, Debug)]
pub(crate) enum Declared {
    Plain,
    Class(Box<str>),
    Enum(Box<Choice>),
    /// A number of this enum, whose names are not known.
    UnknownEnum(Box<str>),
    /// A member of a class in JSON, with no project to give its type. A path starts from this folder.
    Untyped(PathBuf),
    Entity(Box<EntityRef>),
}

/// The value of an enum.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub(crate) type_name: String,
    /// One name, or any number of them if the values are flags or in a list.
    pub(crate) chosen: Vec<String>,
    /// All the enum's values, if they are known.
    pub(crate) options: Arc<[String]>,
}

/// Where an LDtk field that refers to an entity leads. Each part is an `iid`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct EntityRef {
    /// For [`Level::object_by_iid`](crate::Level::object_by_iid).
    pub entity: String,
    /// The entity's [layer](crate::Layer::iid).
    pub layer: String,
    /// For [`Project::load`](crate::Project::load).
    pub level: String,
    /// The level's world.
    pub world: String,
}

impl Property {
    pub(crate) fn new(value: Value, declared: Declared) -> Self {
        let of_value = match &value {
            Value::Text(text) if text.len() <= Value::LONGEST_MARK => details_of_names([&**text]),
            Value::Class(members) => members.details(),
            _ => 0,
        };
        let of_choice = match &declared {
            Declared::Enum(choice) => {
                let names = choice.chosen.iter().chain([&choice.type_name]).map(String::as_str);
                choice.chosen.len() as u64 + details_of_names(names)
            }
            _ => 0,
        };
        let (details, depth) = (1 + of_value + of_choice, depth_of(&value));
        Self { value, declared, is_default: false, details, depth }
    }

    /// The names of its enum's values.
    pub(crate) fn chosen(&self) -> &[String] {
        match &self.declared {
            Declared::Enum(choice) => &choice.chosen,
            _ => &[],
        }
    }

    /// Whether it says yes or no. The index of an enum's value says neither.
    pub(crate) fn truth(&self) -> Option<bool> {
        let is_enum = matches!(self.declared, Declared::Enum(_) | Declared::UnknownEnum(_));
        self.value.truth().filter(|_| !is_enum)
    }
}

fn depth_of(value: &Value) -> u64 {
    let inner = match value {
        Value::Class(members) => members.entries().map(|(_, it)| it.depth).max(),
        Value::List(items) => items.iter().map(depth_of).max(),
        _ => None,
    };
    inner.map_or(0, |depth| depth + 1)
}

impl From<Value> for Property {
    fn from(value: Value) -> Self {
        Self::new(value, Declared::Plain)
    }
}
