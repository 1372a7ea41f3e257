//! XML, JSON and TOML as one compact tree, so that each reader is written once and every
//! complaint has a place.

mod element;
mod follow;
mod json;
mod toml;
mod xml;

use std::path::{Path, PathBuf};

pub(crate) use element::{Element, decimal, finite};
pub(crate) use follow::Files;
pub(crate) use json::{JsonKeys, json_complaint};

use crate::error::{Error, ErrorKind};
use crate::files::{File, Source};
use crate::limits::{DOCUMENT_DEPTH, VALUES};

/// A parsed file.
pub(crate) struct Document {
    path: PathBuf,
    is_referenced: bool,
    text: String,
    tree: Tree,
}

/// An element of some document, without the borrow.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bookmark(u32);

/// What an element is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// An XML element, which may have text as well as members.
    Tag,
    /// A JSON object or a TOML table.
    Record,
    List,
    /// A string, or an XML attribute.
    Text,
    Number,
    Bool,
    /// An item of a list in a user's own data. No other `null` is kept.
    Null,
    /// JSON that is kept as it was written, because it may hold millions of values.
    Bulk,
}

#[derive(Default)]
struct Tree {
    /// Each node is followed by all that it holds.
    nodes: Vec<Node>,
    /// Text that is not in the file letter for letter. Offsets into it go on from the file's end.
    decoded: String,
}

#[derive(Clone, Copy)]
struct Node {
    name: Span,
    text: Span,
    /// The index after the last node that it holds.
    end: u32,
    kind: Kind,
}

/// An empty span still has a place.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    length: u32,
}

/// A cause, and how many bytes into the file it lies.
type Complaint = (usize, ErrorKind);

impl Document {
    /// Parses XML or JSON, whichever it is. Anything else is not what was `expected`.
    pub(crate) fn parse(
        file: File,
        expected: &'static str,
        keys: &[JsonKeys],
    ) -> Result<Self, Error> {
        Self::build(file, |builder| {
            let start = builder.text.len() - builder.text.trim_start().len();
            match builder.text.as_bytes().get(start) {
                Some(b'<') => xml::parse(builder),
                Some(b'{') => json::parse(builder, keys),
                Some(_) => Err((start, ErrorKind::WrongKind { expected })),
                None => Err((0, ErrorKind::Syntax("the file is empty".into()))),
            }
        })
    }

    /// Like [`parse`](Self::parse), for a file whose JSON may be a list.
    pub(crate) fn parse_list(file: File, keys: &[JsonKeys]) -> Result<Self, Error> {
        Self::build(file, |builder| match builder.text.trim_start().starts_with('<') {
            true => xml::parse(builder),
            false => json::parse(builder, keys),
        })
    }

    /// As much of an XML or JSON file as comes before its first mistake, if that is anything.
    pub(crate) fn salvage(mut file: File, keys: &[JsonKeys]) -> Option<Self> {
        let first = *Source::new(&file.path, &file.bytes).bytes.trim_ascii_start().first()?;
        let is_xml = matches!(first, b'<' | b'{').then_some(first == b'<')?;
        file.bytes = String::from_utf8_lossy(&file.bytes).into_owned().into();
        let document = Self::build(file, |builder| {
            _ = if is_xml { xml::parse(builder) } else { json::parse(builder, keys) };
            while !builder.open.is_empty() {
                builder.close();
            }
            Ok(())
        });
        document.ok().filter(|it| !it.tree.nodes.is_empty())
    }

    pub(crate) fn parse_toml(file: File) -> Result<Self, Error> {
        Self::build(file, toml::parse)
    }

    fn build(
        file: File,
        parse: impl FnOnce(&mut Builder) -> Result<(), Complaint>,
    ) -> Result<Self, Error> {
        let (path, is_referenced) = (file.path.clone(), file.is_referenced);
        let this = Self { path, is_referenced, text: file.into_text()?, tree: Tree::default() };
        let mut builder = Builder { text: &this.text, tree: Tree::default(), open: Vec::new() };
        parse(&mut builder).map_err(|(offset, kind)| this.error_at(offset, kind))?;
        Ok(Self { tree: builder.tree, ..this })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn root(&self) -> Element<'_> {
        Element { document: self, index: 0 }
    }

    /// The element that gave this [`Element::bookmark`].
    pub(crate) fn at(&self, Bookmark(index): Bookmark) -> Element<'_> {
        Element { document: self, index }
    }

    pub(crate) fn error_at(&self, offset: usize, mut kind: ErrorKind) -> Error {
        // A map can point at any file, and must not learn what is in it from the refusal.
        if let (true, ErrorKind::Invalid { value, .. }) = (self.is_referenced, &mut kind) {
            *value = None;
        }
        Source::new(&self.path, self.text.as_bytes()).error_at(offset, kind)
    }

    fn text_of(&self, Span { start, length }: Span) -> &str {
        let (text, start) = match (start as usize).checked_sub(self.text.len()) {
            Some(start) => (&self.tree.decoded, start),
            None => (&self.text, start as usize),
        };
        if length == 0 { "" } else { &text[start..start + length as usize] }
    }
}

/// What the parsers fill.
struct Builder<'a> {
    text: &'a str,
    tree: Tree,
    open: Vec<usize>,
}

impl Builder<'_> {
    /// Where `part` begins in the file, if it is borrowed from there.
    fn offset_of(&self, part: &str) -> Option<usize> {
        let offset = part.as_ptr().addr().checked_sub(self.text.as_ptr().addr())?;
        (offset + part.len() <= self.text.len()).then_some(offset)
    }

    fn span(&mut self, part: &str) -> Span {
        let start = self.offset_of(part).unwrap_or_else(|| {
            self.tree.decoded.push_str(part);
            self.text.len() + self.tree.decoded.len() - part.len()
        });
        Span { start: start as u32, length: part.len() as u32 }
    }

    fn leaf(&mut self, name: Span, kind: Kind, text: &str) -> Result<(), ErrorKind> {
        let end = self.tree.nodes.len() as u32 + 1;
        VALUES.check(end.into())?;
        let text = self.span(text);
        self.tree.nodes.push(Node { name, text, end, kind });
        Ok(())
    }

    fn open(&mut self, name: Span, kind: Kind) -> Result<(), ErrorKind> {
        DOCUMENT_DEPTH.check(self.open.len() as u64 + 1)?;
        self.leaf(name, kind, "")?;
        self.open.push(self.tree.nodes.len() - 1);
        Ok(())
    }

    fn close(&mut self) {
        if let Some(index) = self.open.pop() {
            self.tree.nodes[index].end = self.tree.nodes.len() as u32;
        }
    }
}

impl Span {
    fn at(offset: usize) -> Self {
        Self { start: offset as u32, length: 0 }
    }
}
