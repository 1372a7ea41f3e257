//! Structs that gain fields from one version to the next.
//!
//! Where a format names its fields, one that is missing gets its default, and the version is not
//! needed. Where it has only their order, the version says which fields there are.
//!
//! Settings, input and events are saved with no version. Such a struct is *marked*: once a later
//! field is in use, one field of version 1 is written as [`Form::MARK`], to say that more follows.
//!
//! ```text
//! while all later fields are at their defaults:   a  b     c
//! otherwise:                                      a  MARK  c  version  b  later fields...
//! ```
//!
//! Text has names, and needs no mark.

use core::fmt;

use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserializer, Serializer};

use super::numbers::NONE;
use super::{Form, Identifier, Reading, Unknown, VERSION, Writing, known_version};

pub(crate) const MARK_VERSION: &str = "mark_version";
pub(crate) const MARKED_VALUE: &str = "marked_value";

pub(crate) struct Layout {
    pub(crate) name: &'static str,
    /// The fields of version 1, the later ones, [`MARK_VERSION`] and [`MARKED_VALUE`].
    pub(crate) keys: &'static [&'static str],
    /// The version that added each later field.
    pub(crate) since: &'static [u32],
    pub(crate) marked: Option<&'static str>,
    pub(crate) is_lenient: bool,
}

impl Layout {
    /// For a struct that never grows.
    pub(crate) const fn fixed(name: &'static str, keys: &'static [&'static str]) -> Self {
        Self { name, keys, since: &[], marked: None, is_lenient: false }
    }

    /// Runs as the crate is compiled.
    pub(crate) const fn check(&self) {
        let (mut place, mut least) = (0, 2);
        while place < self.since.len() {
            assert!(least <= self.since[place], "later fields go in the order of their versions");
            (least, place) = (self.since[place], place + 1);
        }
        assert!(least <= VERSION, "a field is of a version past `VERSION`");
    }

    pub(super) fn fields(&self) -> &'static [&'static str] {
        &self.keys[..self.keys.len() - 2]
    }

    /// All that a file may hold.
    fn known_keys(&self) -> &'static [&'static str] {
        if self.marked.is_some() { self.keys } else { self.fields() }
    }

    fn count_in_version_1(&self) -> usize {
        self.fields().len() - self.since.len()
    }
}

pub(crate) struct Writer<S: Serializer> {
    fields: S::SerializeStruct,
    is_text: bool,
    /// The field in whose place the mark goes, if one does.
    marked: Option<&'static str>,
    has_later_fields: bool,
}

impl<S: Serializer> Writer<S> {
    /// `has_grown` is whether a later field is in use, and `holds_mark` whether the marked field
    /// happens to equal the mark.
    pub(crate) fn new(
        serializer: S,
        layout: &Layout,
        has_grown: bool,
        holds_mark: bool,
    ) -> Result<Self, S::Error> {
        let is_text = serializer.is_human_readable();
        let marked = layout.marked.filter(|_| holds_mark || (has_grown && !is_text));
        let has_later_fields = layout.marked.is_none() || is_text || marked.is_some();
        let count = match (marked, has_later_fields) {
            (Some(_), _) => layout.keys.len(),
            (None, true) => layout.fields().len(),
            (None, false) => layout.count_in_version_1(),
        };
        let fields = serializer.serialize_struct(layout.name, count)?;
        Ok(Self { fields, is_text, marked, has_later_fields })
    }

    /// `default` is what the field would be read as if it were left out.
    pub(crate) fn field<T: Form>(
        &mut self,
        name: &'static str,
        value: &T,
        default: Option<&T>,
    ) -> Result<(), S::Error> {
        if self.marked == Some(name) {
            let mark = T::MARK.expect("a marked field is of a type that has a mark");
            self.fields.serialize_field(name, &Writing(&mark))
        } else if self.is_text && value.is_absent() && default.is_some_and(|it| !it.is_absent()) {
            self.fields.serialize_field(name, NONE)
        } else {
            self.fields.serialize_field(name, &Writing(value))
        }
    }

    pub(crate) fn marked_value<T: Form>(&mut self, value: &T) -> Result<(), S::Error> {
        if self.marked.is_some() {
            self.fields.serialize_field(MARK_VERSION, &VERSION)?;
            self.fields.serialize_field(MARKED_VALUE, &Writing(value))?;
        }
        Ok(())
    }

    pub(crate) fn later_field<T: Form>(
        &mut self,
        name: &'static str,
        value: &T,
        default: &T,
    ) -> Result<(), S::Error> {
        if self.has_later_fields { self.field(name, value, Some(default)) } else { Ok(()) }
    }

    pub(crate) fn end(self) -> Result<S::Ok, S::Error> {
        self.fields.end()
    }
}

/// A type that is put together from the fields of a struct.
pub(crate) trait Fields: Sized {
    fn read_fields<'de, R: Reader<'de>>(reader: R) -> Result<Self, R::Error>;
}

/// The fields of a struct in a file, whether or not the file names them.
pub(crate) trait Reader<'de> {
    type Error: de::Error;

    /// The next of the layout's fields. A call to [`fill`](Self::fill) must follow.
    fn next_name(&mut self) -> Result<Option<&'static str>, Self::Error>;

    fn fill<T: Form>(&mut self, field: &mut Option<T>) -> Result<(), Self::Error>;

    fn progress(&mut self) -> &mut Progress;
}

pub(crate) fn read<'de, T: Fields, D: Deserializer<'de>>(
    from: D,
    layout: &'static Layout,
    version: u32,
) -> Result<T, D::Error> {
    from.deserialize_struct(layout.name, layout.known_keys(), Struct(layout, Reading::new(version)))
}

pub(crate) fn required<T: Form, E: de::Error>(
    field: Option<T>,
    name: &'static str,
) -> Result<T, E> {
    field.or(T::ABSENT).ok_or_else(|| E::missing_field(name))
}

pub(super) struct Struct<T>(pub(super) &'static Layout, pub(super) Reading<T>);

impl<'de, T: Fields> Visitor<'de> for Struct<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "struct {}", self.0.name)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::read_fields(ByName { fields, progress: Progress::new(self.0, self.1.version) })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        let progress = Progress::new(self.0, self.1.version);
        T::read_fields(InOrder { fields, progress, next: 0, has_ended: false })
    }
}

/// How far the reading of a struct has got.
pub(crate) struct Progress {
    pub(super) layout: &'static Layout,
    pub(super) version: u32,
    /// The field, or [`MARKED_VALUE`], whose value comes next.
    key: &'static str,
    /// Whether the mark has been read, and the value that it stands for has not.
    awaits_value: bool,
}

impl Progress {
    fn new(layout: &'static Layout, version: u32) -> Self {
        // A marked struct owes nothing to the version of what holds it.
        let version = if layout.marked.is_some() { 1 } else { version };
        Self { layout, version, key: "", awaits_value: false }
    }

    /// Gives the field that the value of `key` belongs in.
    fn turn_to(&mut self, key: &'static str) -> Option<&'static str> {
        self.key = key;
        if key == MARKED_VALUE { self.layout.marked } else { Some(key) }
    }

    fn put<T: Form, E: de::Error>(&mut self, value: T, field: &mut Option<T>) -> Result<(), E> {
        if value.is_mark() && self.layout.marked == Some(self.key) {
            self.awaits_value = true;
            return Ok(());
        }
        field.replace(value).map_or(Ok(()), |_| Err(E::duplicate_field(self.key)))
    }
}

struct ByName<A> {
    fields: A,
    progress: Progress,
}

impl<'de, A: MapAccess<'de>> Reader<'de> for ByName<A> {
    type Error = A::Error;

    fn next_name(&mut self) -> Result<Option<&'static str>, A::Error> {
        let layout = self.progress.layout;
        loop {
            let unknown = (!layout.is_lenient).then_some(Unknown::Field(layout.fields()));
            let identifier = Identifier { names: layout.known_keys(), unknown };
            let Some(place) = self.fields.next_key_seed(identifier)? else { return Ok(None) };
            match place.map(|place| layout.keys[place]) {
                None => _ = self.fields.next_value::<IgnoredAny>()?,
                Some(MARK_VERSION) => {
                    self.progress.version = known_version(self.fields.next_value()?)?;
                }
                Some(key) => return Ok(self.progress.turn_to(key)),
            }
        }
    }

    fn fill<T: Form>(&mut self, field: &mut Option<T>) -> Result<(), A::Error> {
        let value = self.fields.next_value_seed(Reading::new(self.progress.version))?;
        self.progress.put(value, field)
    }

    fn progress(&mut self) -> &mut Progress {
        &mut self.progress
    }
}

struct InOrder<A> {
    fields: A,
    progress: Progress,
    next: usize,
    has_ended: bool,
}

impl<'de, A: SeqAccess<'de>> Reader<'de> for InOrder<A> {
    type Error = A::Error;

    fn next_name(&mut self) -> Result<Option<&'static str>, A::Error> {
        let (layout, progress) = (self.progress.layout, &mut self.progress);
        let later = self.next.checked_sub(layout.count_in_version_1());
        if later.is_some() && core::mem::take(&mut progress.awaits_value) {
            let version = required(self.fields.next_element()?, MARK_VERSION)?;
            progress.version = known_version(version)?;
            return Ok(progress.turn_to(MARKED_VALUE));
        }
        let is_in_file =
            |later| layout.since.get(later).is_some_and(|&since: &u32| since <= progress.version);
        if self.has_ended || !later.is_none_or(is_in_file) {
            return Ok(None);
        }
        self.next += 1;
        Ok(progress.turn_to(layout.keys[self.next - 1]))
    }

    fn fill<T: Form>(&mut self, field: &mut Option<T>) -> Result<(), A::Error> {
        let value = self.fields.next_element_seed(Reading::new(self.progress.version))?;
        self.has_ended = value.is_none();
        value.map_or(Ok(()), |value| self.progress.put(value, field))
    }

    fn progress(&mut self) -> &mut Progress {
        &mut self.progress
    }
}
