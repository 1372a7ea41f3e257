//! XML elements that know their file, so that every complaint about one has a place.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use crate::files::Source;
use crate::geometry::Point;
use crate::{Error, ErrorKind, Position};

/// The kinds of file, each with the tag of its root and what messages call it.
#[derive(Clone, Copy)]
pub(super) struct FileKind(&'static str, &'static str);

pub(super) const MAP: FileKind = FileKind("map", "Tiled map");
pub(super) const TILESET: FileKind = FileKind("tileset", "Tiled tileset");
pub(super) const TEMPLATE: FileKind = FileKind("template", "Tiled template");

/// Parses a file and has `read` make something of its root element.
pub(super) fn parse<T>(
    source: Source,
    FileKind(tag, expected): FileKind,
    read: impl FnOnce(Element) -> Result<T, Error>,
) -> Result<T, Error> {
    let text = source.text()?;
    let start = text.len() - text.trim_start().len();
    let refuse = |offset, kind| Err(source.error_at(offset, kind));
    match source.bytes.get(start) {
        Some(b'<') => {}
        Some(b'{') => return refuse(start, ErrorKind::Unsupported("the JSON format".into())),
        None => return refuse(0, ErrorKind::Syntax("the file is empty".into())),
        _ => return refuse(start, ErrorKind::WrongKind { expected }),
    }
    // Old maps have a DOCTYPE. None has entities, by which a small file can grow without bound.
    if let Some(offset) = text.find("<!ENTITY") {
        return refuse(offset, ErrorKind::Unsupported("an XML entity declaration".into()));
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document =
        Document::parse_with_options(text, options).map_err(|it| syntax_error(source, &it))?;
    let root = Element { node: document.root_element(), source };
    if root.tag() == tag { read(root) } else { Err(root.error(ErrorKind::WrongKind { expected })) }
}

fn syntax_error(source: Source, error: &roxmltree::Error) -> Error {
    use roxmltree::Error::{NoRootNode, UnclosedRootNode, UnexpectedEndOfStream};
    if matches!(error, NoRootNode | UnclosedRootNode | UnexpectedEndOfStream) {
        let kind = ErrorKind::Syntax("the file is cut short".into());
        return source.error_at(source.bytes.len(), kind);
    }
    let at = error.pos();
    let cause = error.to_string().replace(&format!(" at {at}"), "");
    Error {
        position: Some(Position { line: at.row, column: at.col }),
        ..Error::in_file(source.path, ErrorKind::Syntax(format!("bad XML: {cause}")))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    node: Node<'a, 'a>,
    pub(super) source: Source<'a>,
}

impl<'a> Element<'a> {
    pub(super) fn tag(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub(super) fn text(self) -> &'a str {
        self.node.text().unwrap_or("")
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    pub(super) fn descendants(self) -> impl Iterator<Item = Self> {
        self.node.descendants().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    pub(super) fn all(self, tag: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.tag() == tag)
    }

    pub(super) fn child(self, tag: &'static str) -> Option<Self> {
        self.all(tag).next()
    }

    pub(super) fn attribute(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name)
    }

    /// Tiled 1.9 alone writes `class` on tiles and objects, where the others write `type`.
    pub(super) fn class(self) -> Option<&'a str> {
        ["class", "type"].iter().filter_map(|name| self.attribute(name)).find(|it| !it.is_empty())
    }

    /// What `convert` makes of an attribute, if it is there. It must make something.
    pub(super) fn value<T>(
        self,
        name: &'static str,
        expected: &'static str,
        convert: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let Some(attribute) = self.node.attribute_node(name) else { return Ok(None) };
        convert(attribute.value().trim()).map(Some).ok_or_else(|| {
            let kind = ErrorKind::invalid(name, attribute.value(), expected);
            self.source.error_at(attribute.range().start, kind)
        })
    }

    pub(super) fn integer<T: FromStr>(self, name: &'static str) -> Result<Option<T>, Error> {
        self.value(name, "a whole number within range", |text| text.parse().ok())
    }

    pub(super) fn number(self, name: &'static str) -> Result<Option<f64>, Error> {
        self.value(name, "a finite number, such as -12.5", finite)
    }

    /// Two attributes as a point. One that is absent is `default`.
    pub(super) fn point(self, [x, y]: [&'static str; 2], default: f64) -> Result<Point, Error> {
        Ok([self.number(x)?.unwrap_or(default), self.number(y)?.unwrap_or(default)])
    }

    pub(super) fn flag(self, name: &'static str) -> Result<Option<bool>, Error> {
        self.choice(name, "0 or 1", &[("0", false), ("1", true), ("false", false), ("true", true)])
    }

    pub(super) fn choice<T: Copy>(
        self,
        name: &'static str,
        expected: &'static str,
        choices: &[(&str, T)],
    ) -> Result<Option<T>, Error> {
        self.value(name, expected, |text| {
            choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|&(_, it)| it)
        })
    }

    /// Insists on what `read` finds under `name`.
    pub(super) fn required<T>(
        self,
        name: &'static str,
        read: impl FnOnce(Self, &'static str) -> Result<Option<T>, Error>,
    ) -> Result<T, Error> {
        read(self, name)?.ok_or_else(|| self.error(ErrorKind::Missing { name }))
    }

    /// The `tilewidth` and `tileheight` of a map or tileset.
    pub(super) fn tile_size(self) -> Result<Point, Error> {
        let side = |element: Self, name| {
            element.value(name, "at least 1", |text| finite(text).filter(|&side| side >= 1.0))
        };
        Ok([self.required("tilewidth", side)?, self.required("tileheight", side)?])
    }

    pub(super) fn written_at(self) -> usize {
        self.node.range().start
    }

    pub(super) fn error(self, kind: ErrorKind) -> Error {
        self.source.error_at(self.written_at(), kind)
    }

    /// Gives a place to a refusal by the core.
    pub(super) fn fit<T>(self, result: Result<T, wallop::Error>) -> Result<T, Error> {
        result.map_err(|cause| self.error(ErrorKind::Geometry(cause)))
    }
}

pub(super) fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}
