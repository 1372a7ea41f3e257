//! Custom properties, with what the project's classes and enums add to them.

use std::collections::{BTreeSet, HashMap};

use super::dialect::each;
use super::types::{Types, Use};
use crate::document::{Element, Kind, decimal};
use crate::error::{Error, ErrorKind};
use crate::limits::{Budget, DEFAULTS, NAME_BYTES, NESTING, PROPERTY_VALUES};
use crate::map::{Choice, Declared, Notice, ObjectId, Properties, Property, Value};

pub(super) struct PropertyReader<'a> {
    types: &'a Types,
    pub(super) notices: BTreeSet<Notice>,
    /// How much the classes have filled in so far.
    pub(super) filled: u64,
}

/// A property's `type`, and the name of its class or enum. Either may be empty.
type Typing<'a> = [&'a str; 2];

impl<'a> PropertyReader<'a> {
    pub(super) fn new(types: &'a Types) -> Self {
        Self { types, notices: BTreeSet::new(), filled: 0 }
    }

    /// What is written on a map, layer or tileset, and then the defaults of its class.
    pub(super) fn read_whole(
        &mut self,
        owner: Element,
        class: (&str, Use),
        budget: &mut Budget,
    ) -> Result<Properties, Error> {
        let mut properties = self.read_paying(owner, budget)?;
        owner.fit(self.add_defaults(&mut properties, class))?;
        Ok(properties)
    }

    /// Unlike those of objects, these are kept from the first, so they are paid for before they are read.
    pub(super) fn read_paying(
        &mut self,
        owner: Element,
        budget: &mut Budget,
    ) -> Result<Properties, Error> {
        owner.fit(budget.details(4 * count_values(owner)))?;
        self.read(owner)
    }

    pub(super) fn read(&mut self, owner: Element) -> Result<Properties, Error> {
        owner.fit(PROPERTY_VALUES.check(count_values(owner)))?;
        match owner.member("properties") {
            Some(values) if values.kind() == Kind::Record => {
                self.keyed(values, owner.member("propertytypes"))
            }
            _ => self.listed(owner, 0),
        }
    }

    pub(super) fn add_defaults(
        &mut self,
        properties: &mut Properties,
        class: (&str, Use),
    ) -> Result<(), ErrorKind> {
        let Some(class) = self.types.class(class) else { return Ok(()) };
        DEFAULTS.spend(&mut self.filled, class.defaults.details())?;
        properties.inherit(&class.defaults);
        Ok(())
    }

    /// Before 1.2, JSON has an object of values, and perhaps one of their types.
    pub(super) fn keyed(
        &mut self,
        values: Element,
        types: Option<Element>,
    ) -> Result<Properties, Error> {
        values.fit(PROPERTY_VALUES.check(values.count_values()))?;
        let types = types.into_iter().flat_map(Element::children);
        let types: HashMap<_, _> = types.map(|it| (it.name(), it.text())).collect();
        let mut properties = Properties::default();
        for value in values.children() {
            let kind = types.get(value.name()).copied().unwrap_or("");
            properties.set(value.short(value.name())?, simple(value, kind, 1)?);
        }
        Ok(properties)
    }

    fn listed(&mut self, owner: Element, depth: u64) -> Result<Properties, Error> {
        let mut properties = Properties::default();
        let xml = owner.all("properties").flat_map(|list| list.all("property"));
        for property in xml.chain(owner.items("properties")) {
            properties.set(property.label("name")?, self.property(property, depth + 1)?);
        }
        Ok(properties)
    }

    /// A property, an item of a list or a member of a class, which says its own type.
    pub(super) fn property(&mut self, written: Element, depth: u64) -> Result<Property, Error> {
        written.fit(NESTING.check(depth))?;
        let typing @ [kind, custom] =
            [written.attribute("type").unwrap_or(""), written.label("propertytype")?];
        if kind.eq_ignore_ascii_case("list") {
            return self.list(each(written, "item", "value"), depth);
        }
        // A file of object types has `default`.
        match written.member("value").or(written.member("default")) {
            Some(value) => self.value(value, typing, depth),
            None if kind.eq_ignore_ascii_case("class") => {
                let members = self.listed(written, depth)?;
                written.fit(self.class(members, custom, depth))
            }
            // In XML, text of several lines is the element's content.
            None if written.kind() == Kind::Tag => self.value(written, typing, depth),
            None => Ok(Value::Text(String::new()).into()),
        }
    }

    fn value(
        &mut self,
        value: Element,
        [kind, custom]: Typing,
        depth: u64,
    ) -> Result<Property, Error> {
        value.fit(NESTING.check(depth))?;
        let is_item = |it: Element| it.member("type").is_some();
        Ok(match value.kind() {
            Kind::Record => {
                let members = self.members(value, custom, depth)?;
                value.fit(self.class(members, custom, depth))?
            }
            Kind::List if value.children().all(is_item) => self.list(value.children(), depth)?,
            _ if custom.is_empty() => simple(value, kind, depth)?.into(),
            _ => self.choice(simple(value, kind, depth)?, custom),
        })
    }

    fn list<'e>(
        &mut self,
        items: impl Iterator<Item = Element<'e>>,
        depth: u64,
    ) -> Result<Property, Error> {
        let (mut values, mut choice) = (Vec::new(), None::<Box<Choice>>);
        for item in items {
            let Property { value, declared, .. } = self.property(item, depth + 1)?;
            values.push(value);
            match (&mut choice, declared) {
                (Some(all), Declared::Enum(more)) => all.chosen.extend(more.chosen),
                (None, Declared::Enum(first)) => choice = Some(first),
                _ => {}
            }
        }
        Ok(Property::new(Value::List(values), choice.map_or(Declared::Plain, Declared::Enum)))
    }

    /// In JSON the members of a class are bare values, and only the project has their types.
    fn members(&mut self, values: Element, class: &str, depth: u64) -> Result<Properties, Error> {
        let (class, mut members) =
            (self.types.class((class, Use::Property)), Properties::default());
        for value in values.children() {
            let name = value.short(value.name())?;
            let member = match class.and_then(|it| it.member_types.get(name)) {
                Some([kind, custom]) => self.value(value, [kind, custom], depth + 1)?,
                None if matches!(value.kind(), Kind::Record | Kind::List) => {
                    self.value(value, ["", ""], depth + 1)?
                }
                None => {
                    let is_color =
                        value.text().len() == "#aarrggbb".len() && value.text().starts_with('#');
                    let plain = simple(value, if is_color { "color" } else { "" }, depth + 1)?;
                    Property::new(plain, Declared::Untyped(value.resolve("")))
                }
            };
            members.set(name, member);
        }
        Ok(members)
    }

    fn class(
        &mut self,
        mut members: Properties,
        name: &str,
        depth: u64,
    ) -> Result<Property, ErrorKind> {
        if name.is_empty() {
            return Ok(Value::Class(members).into());
        }
        match self.types.class((name, Use::Property)) {
            Some(class) => {
                DEFAULTS.spend(&mut self.filled, class.defaults.details())?;
                members.fill_members(&class.defaults);
            }
            None => _ = self.notices.insert(Notice::UnknownClass(name.into())),
        }
        let property = Property::new(Value::Class(members), Declared::Class(name.into()));
        NESTING.check(depth + property.depth).map(|()| property)
    }

    /// The value of an enum, by its name or its number.
    fn choice(&mut self, value: Value, type_name: &str) -> Property {
        let known = self.types.enums.get(type_name);
        let chosen = match &value {
            Value::Int(number) => known.and_then(|it| it.named(*number)),
            Value::Text(text) if NAME_BYTES.check(text.len() as u64).is_ok() => {
                let may_be_flags = known.is_none_or(|it| it.are_flags);
                let names =
                    text.split(|letter| letter == ',' && may_be_flags).filter(|it| !it.is_empty());
                Some(names.map(String::from).collect())
            }
            _ => return value.into(),
        };
        let Some(chosen) = chosen else {
            self.notices.insert(Notice::UnknownEnum(type_name.into()));
            return Property::new(value, Declared::UnknownEnum(type_name.into()));
        };
        let options = known.map(|it| it.values.clone()).unwrap_or_default();
        Property::new(
            value,
            Declared::Enum(Box::new(Choice { type_name: type_name.into(), chosen, options })),
        )
    }
}

fn count_values(owner: Element) -> u64 {
    owner.children().filter(|it| it.is_named("properties")).map(Element::count_values).sum()
}

/// A value that does not fit its type is kept as it is written.
fn simple(value: Element, kind: &str, depth: u64) -> Result<Value, Error> {
    let (plain, text) = (value.to_value(depth)?, value.text().trim());
    let typed = match kind.to_ascii_lowercase().as_str() {
        "bool" => plain.truth().map(Value::Bool),
        "int" => text.strip_suffix(".0").unwrap_or(text).parse().ok().map(Value::Int),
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
