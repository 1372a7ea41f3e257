use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::object::ObjectId;
use super::property::{Declared, EntityRef, Property};
use super::value::Value;
use crate::files::joined;
use crate::limits::details_of_names;

/// The custom properties of a map, layer, tile or object.
///
/// A name is looked up exactly, and failing that without regard to ASCII case. `body.mass` is the
/// member `mass` of the class in the property `body`.
#[derive(Clone, Default)]
pub struct Properties(BTreeMap<Arc<str>, Arc<Property>>);

impl Properties {
    /// The value of the property called `name`. That of an enum is as it was saved: text or a number.
    pub fn get(&self, name: &str) -> Option<&Value> {
        Some(&self.find(name)?.value)
    }

    /// Whether the property is `true` or a number other than 0, even if given as text. An enum is neither.
    pub fn is_true(&self, name: &str) -> bool {
        self.find(name).and_then(Property::truth) == Some(true)
    }

    /// The property as a number, even if given as text.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.get(name)?.number()
    }

    /// The property, if it is text, or the name of an enum's one value.
    pub fn text(&self, name: &str) -> Option<&str> {
        let property = self.find(name)?;
        match (&property.value, property.chosen()) {
            (Value::Text(text), _) | (Value::Int(_), [text]) => Some(text),
            _ => None,
        }
    }

    /// The names of an enum's values, however they were saved: one, or any number for flags or a list.
    pub fn enum_values(&self, name: &str) -> &[String] {
        self.find(name).map_or(&[], Property::chosen)
    }

    /// The name of the property's enum or class.
    pub fn type_name(&self, name: &str) -> Option<&str> {
        match &self.find(name)?.declared {
            Declared::Class(name) | Declared::UnknownEnum(name) => Some(name),
            Declared::Enum(choice) => Some(&choice.type_name),
            _ => None,
        }
    }

    /// The property, if it is a colour: red, green, blue and alpha.
    pub fn color(&self, name: &str) -> Option<[u8; 4]> {
        match self.get(name)? {
            Value::Color(color) => Some(*color),
            _ => None,
        }
    }

    /// The file that the property points to.
    pub fn file(&self, name: &str) -> Option<PathBuf> {
        let Property { value, declared, .. } = self.find(name)?;
        match (value, declared) {
            (Value::File(path), _) => Some(path.clone()),
            (Value::Text(path), Declared::Untyped(_)) if path.is_empty() => Some(path.into()),
            (Value::Text(path), Declared::Untyped(folder)) => Some(joined(folder, path)),
            _ => None,
        }
    }

    /// The object that the property points to, for [`Level::object`](crate::Level::object).
    pub fn object(&self, name: &str) -> Option<ObjectId> {
        let Property { value, declared, .. } = self.find(name)?;
        match (value, declared) {
            (Value::Object(id), _) => *id,
            (&Value::Int(id @ 1..), Declared::Untyped(_)) => id.try_into().ok().map(ObjectId),
            _ => None,
        }
    }

    /// The LDtk entity that the field points to, in whichever level.
    pub fn entity(&self, name: &str) -> Option<&EntityRef> {
        match &self.find(name)?.declared {
            Declared::Entity(entity) => Some(entity),
            _ => None,
        }
    }

    /// Every name with its value, sorted by name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> {
        self.entries().map(|(name, property)| (name, &property.value))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn entries(&self) -> impl ExactSizeIterator<Item = (&str, &Property)> {
        self.0.iter().map(|(name, property)| (&**name, &**property))
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Property> {
        let in_any_case = || Some(self.entries().find(|(it, _)| it.eq_ignore_ascii_case(name))?.1);
        let as_member = || {
            let (class, member) = name.split_once('.')?;
            let Value::Class(members) = self.get(class)? else { return None };
            members.find(member)
        };
        self.0.get(name).map(Arc::as_ref).or_else(in_any_case).or_else(as_member)
    }

    pub(crate) fn set(&mut self, name: &str, property: impl Into<Property>) {
        self.0.insert(name.into(), Arc::new(property.into()));
    }

    /// What they count for in a level's budget.
    pub(crate) fn details(&self) -> u64 {
        self.entries().map(|(name, it)| details_of_names([name]) + it.details).sum()
    }

    /// Takes over those of `others` that it does not set itself.
    pub(crate) fn inherit(&mut self, others: &Self) {
        self.inherit_if(others, |_| true);
    }

    /// Like [`inherit`](Self::inherit), without what `others` have from their class.
    pub(crate) fn inherit_written(&mut self, others: &Self) {
        self.inherit_if(others, |it| !it.is_default);
    }

    fn inherit_if(&mut self, others: &Self, is_wanted: impl Fn(&Property) -> bool) {
        for (name, property) in others.0.iter().filter(|(_, it)| is_wanted(it)) {
            self.0.entry(name.clone()).or_insert_with(|| property.clone());
        }
    }

    /// Fills in the members of a class at every depth. What the outer class says of an inner one
    /// comes before that one's own defaults.
    pub(crate) fn fill_members(&mut self, defaults: &Self) {
        for (name, default) in &defaults.0 {
            let own = self.0.entry(name.clone()).or_insert_with(|| default.clone());
            if own.is_default || Arc::ptr_eq(own, default) {
                *own = default.clone();
            } else if let (Value::Class(members), Value::Class(outer)) =
                (&own.value, &default.value)
            {
                let mut members = members.clone();
                members.fill_members(outer);
                *own = Arc::new(Property::new(Value::Class(members), own.declared.clone()));
            }
        }
    }
}

impl PartialEq for Properties {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for Properties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
