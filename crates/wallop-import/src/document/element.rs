use std::iter;
use std::path::PathBuf;

use super::{Bookmark, Document, Kind, Node};
use crate::error::{Error, ErrorKind};
use crate::files::Source;
use crate::geometry::Point;
use crate::limits::NAME_BYTES;

/// A place in a document's tree. Names are matched without regard to ASCII case.
#[derive(Clone, Copy)]
pub(crate) struct Element<'a> {
    pub(super) document: &'a Document,
    pub(super) index: u32,
}

impl<'a> Element<'a> {
    fn node(self) -> &'a Node {
        &self.document.tree.nodes[self.index as usize]
    }

    pub(crate) fn bookmark(self) -> Bookmark {
        Bookmark(self.index)
    }

    pub(crate) fn kind(self) -> Kind {
        self.node().kind
    }

    /// Its tag or key. An item of a list has none.
    pub(crate) fn name(self) -> &'a str {
        self.document.text_of(self.node().name)
    }

    pub(crate) fn is_named(self, name: &str) -> bool {
        self.node().name.length as usize == name.len() && self.name().eq_ignore_ascii_case(name)
    }

    pub(crate) fn text(self) -> &'a str {
        self.document.text_of(self.node().text)
    }

    /// Its attributes and elements, its members, or its items.
    pub(crate) fn children(self) -> impl Iterator<Item = Self> {
        let end = self.node().end;
        let at = move |index| (index < end).then_some(Self { index, ..self });
        iter::successors(at(self.index + 1), move |child| at(child.node().end))
    }

    /// How many values it is made of, at any depth.
    pub(crate) fn count_values(self) -> u64 {
        (self.node().end - self.index).into()
    }

    /// The attribute or member called `name`. An XML element is neither.
    pub(crate) fn member(self, name: &str) -> Option<Self> {
        self.children().take_while(|it| it.kind() != Kind::Tag).find(|it| it.is_named(name))
    }

    /// The XML elements or the JSON object called `name`.
    pub(crate) fn all(self, name: &'static str) -> impl Iterator<Item = Self> {
        let holds_more = |it: &Self| matches!(it.kind(), Kind::Tag | Kind::Record);
        self.children().filter(holds_more).filter(move |it| it.is_named(name))
    }

    pub(crate) fn child(self, name: &'static str) -> Option<Self> {
        self.all(name).next()
    }

    /// The items of the list called `name`.
    pub(crate) fn items(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.member(name).into_iter().flat_map(Self::children).filter(|it| it.kind() != Kind::Null)
    }

    pub(crate) fn attribute(self, name: &str) -> Option<&'a str> {
        self.member(name).map(Self::text)
    }

    /// A name, class or path, which is empty if it is absent.
    pub(crate) fn label(self, name: &str) -> Result<&'a str, Error> {
        self.member(name).map_or(Ok(""), |it| it.short(it.text()))
    }

    /// Refuses a name that is too long to be copied for every tile or object.
    pub(crate) fn short(self, name: &'a str) -> Result<&'a str, Error> {
        self.fit(NAME_BYTES.check(name.len() as u64).map(|()| name))
    }

    /// Where the path under `name` leads, unless it is absent or empty.
    pub(crate) fn path(self, name: &str) -> Result<Option<PathBuf>, Error> {
        Ok(Some(self.label(name)?).filter(|it| !it.trim().is_empty()).map(|it| self.resolve(it)))
    }

    pub(crate) fn resolve(self, reference: &str) -> PathBuf {
        Source::new(&self.document.path, &[]).resolve(reference)
    }

    /// What `convert` makes of its own text. It must make something.
    pub(crate) fn convert<T>(
        self,
        name: &'static str,
        expected: &'static str,
        convert: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, Error> {
        let invalid = || self.error(ErrorKind::invalid(name, self.text(), expected));
        convert(self.text().trim()).ok_or_else(invalid)
    }

    /// What `convert` makes of an attribute, if it is there.
    pub(crate) fn value<T>(
        self,
        name: &'static str,
        expected: &'static str,
        convert: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        self.member(name).map(|it| it.convert(name, expected, convert)).transpose()
    }

    /// Scripts that write maps often write `16.0`.
    pub(crate) fn integer<T: TryFrom<i128>>(self, name: &'static str) -> Result<Option<T>, Error> {
        self.value(name, "a whole number within range", |text| {
            text.strip_suffix(".0").unwrap_or(text).parse::<i128>().ok()?.try_into().ok()
        })
    }

    pub(crate) fn number(self, name: &'static str) -> Result<Option<f64>, Error> {
        self.value(name, "a finite number, such as -12.5", decimal)
    }

    /// The list under `name`, which must be of `N` numbers.
    pub(crate) fn numbers<const N: usize>(
        self,
        name: &'static str,
    ) -> Result<Option<[f64; N]>, Error> {
        self.member(name).map(|list| list.as_numbers(name)).transpose()
    }

    pub(crate) fn as_numbers<const N: usize>(self, name: &'static str) -> Result<[f64; N], Error> {
        let expected = if N == 2 { "a list of two numbers" } else { "a list of four numbers" };
        let numbers = self.children().map(|it| it.convert(name, "finite numbers", decimal));
        let numbers: Vec<f64> = numbers.take(N + 1).collect::<Result<_, _>>()?;
        numbers.try_into().map_err(|_| self.error(ErrorKind::invalid(name, self.text(), expected)))
    }

    /// Two attributes as a point. One that is absent is `default`.
    pub(crate) fn point(self, [x, y]: [&'static str; 2], default: f64) -> Result<Point, Error> {
        Ok([self.number(x)?.unwrap_or(default), self.number(y)?.unwrap_or(default)])
    }

    /// The length of a tile's side.
    pub(crate) fn side(self, name: &'static str) -> Result<Option<f64>, Error> {
        self.value(name, "at least 1", |text| finite(text).filter(|&side| side >= 1.0))
    }

    /// A share from 0 to 1, which is 1 if it is absent.
    pub(crate) fn opacity(self, name: &'static str) -> Result<f32, Error> {
        Ok(self.number(name)?.unwrap_or(1.0).clamp(0.0, 1.0) as f32)
    }

    pub(crate) fn flag(self, name: &'static str) -> Result<Option<bool>, Error> {
        let choices = [("0", false), ("1", true), ("false", false), ("true", true)];
        self.choice(name, "true or false, or 1 or 0", &choices)
    }

    pub(crate) fn choice<T: Clone>(
        self,
        name: &'static str,
        expected: &'static str,
        choices: &[(&str, T)],
    ) -> Result<Option<T>, Error> {
        self.value(name, expected, |text| {
            Some(choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text))?.1.clone())
        })
    }

    /// Insists on what `read` finds under `name`.
    pub(crate) fn required<T>(
        self,
        name: &'static str,
        read: impl FnOnce(Self, &'static str) -> Result<Option<T>, Error>,
    ) -> Result<T, Error> {
        read(self, name)?.ok_or_else(|| self.missing(name))
    }

    pub(crate) fn missing(self, name: &'static str) -> Error {
        self.error(ErrorKind::Missing { name })
    }

    /// How many bytes into the file it begins: at the `<` of a tag, or at a key.
    pub(crate) fn written_at(self) -> usize {
        (self.node().name.start as usize).saturating_sub(usize::from(self.kind() == Kind::Tag))
    }

    pub(crate) fn error(self, kind: ErrorKind) -> Error {
        self.document.error_at(self.written_at(), kind)
    }

    /// An error this many bytes into its text.
    pub(crate) fn error_within(self, offset: usize, kind: ErrorKind) -> Error {
        let offset = self.node().text.start as usize + offset;
        // Text that had escapes is a copy, and has no place of its own.
        let is_in_file = offset < self.document.text.len();
        self.document.error_at(if is_in_file { offset } else { self.written_at() }, kind)
    }

    /// Gives a place to a refusal.
    pub(crate) fn fit<T>(self, result: Result<T, impl Into<ErrorKind>>) -> Result<T, Error> {
        result.map_err(|cause| self.error(cause.into()))
    }
}

pub(crate) fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A number with a decimal point or a decimal comma. No editor groups thousands.
pub(crate) fn decimal(text: &str) -> Option<f64> {
    finite(text).or_else(|| finite(&text.replacen(',', ".", 1)))
}
