use toml::Spanned;
use toml::de::DeValue;

use super::{Builder, Complaint, Kind, Span};
use crate::error::ErrorKind;

pub(super) fn parse(builder: &mut Builder) -> Result<(), Complaint> {
    let table = toml::de::DeTable::parse(builder.text).map_err(|error| {
        let cause = format!("bad TOML: {}", error.message());
        (error.span().map_or(0, |span| span.start), ErrorKind::Syntax(cause))
    })?;
    add(builder, Span::at(0), &Spanned::new(table.span(), DeValue::Table(table.into_inner())))
}

fn add(builder: &mut Builder, name: Span, value: &Spanned<DeValue>) -> Result<(), Complaint> {
    let here = |kind| (value.span().start, kind);
    let (kind, text) = match value.get_ref() {
        DeValue::String(text) => (Kind::Text, text.to_string()),
        DeValue::Datetime(time) => (Kind::Text, time.to_string()),
        DeValue::Boolean(truth) => (Kind::Bool, truth.to_string()),
        DeValue::Float(number) => (Kind::Number, number.as_str().into()),
        DeValue::Integer(number) => {
            let whole = i128::from_str_radix(number.as_str(), number.radix());
            (Kind::Number, whole.map_or_else(|_| number.to_string(), |it| it.to_string()))
        }
        DeValue::Array(items) => {
            builder.open(name, Kind::List).map_err(here)?;
            items.iter().try_for_each(|item| add(builder, Span::at(item.span().start), item))?;
            builder.close();
            return Ok(());
        }
        DeValue::Table(members) => {
            builder.open(name, Kind::Record).map_err(here)?;
            for (key, member) in members {
                let name = builder.span(key.get_ref());
                add(builder, name, member)?;
            }
            builder.close();
            return Ok(());
        }
    };
    builder.leaf(name, kind, &text).map_err(here)
}
