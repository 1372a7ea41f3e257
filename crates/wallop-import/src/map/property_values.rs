use super::properties::Properties;
use super::value::Value;
use crate::document::{Element, Kind, finite};
use crate::error::Error;
use crate::limits::NESTING;

impl Element<'_> {
    /// It as a property, by the type that JSON or TOML gives it, at this depth of nesting.
    pub(crate) fn to_value(self, depth: u64) -> Result<Value, Error> {
        self.fit(NESTING.check(depth))?;
        let text = self.text();
        Ok(match self.kind() {
            Kind::Null => Value::Null,
            Kind::Bool => Value::Bool(text == "true"),
            Kind::Number => {
                let number = text.parse().ok().map(Value::Int).or(finite(text).map(Value::Float));
                number.unwrap_or_else(|| Value::Text(text.into()))
            }
            Kind::List => Value::List(
                self.children().map(|it| it.to_value(depth + 1)).collect::<Result<_, _>>()?,
            ),
            Kind::Record => {
                let mut members = Properties::default();
                for member in self.children() {
                    members.set(member.short(member.name())?, member.to_value(depth + 1)?);
                }
                Value::Class(members)
            }
            Kind::Tag if text.contains('\r') => Value::Text(text.replace("\r\n", "\n")),
            Kind::Tag | Kind::Text | Kind::Bulk => Value::Text(text.into()),
        })
    }
}
