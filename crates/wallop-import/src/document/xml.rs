//! An attribute becomes a member of its element, ahead of the elements within.

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Error, Reader, XmlVersion};

use super::{Builder, Complaint, Kind};
use crate::error::ErrorKind;

const BAD_ESCAPE: &str = "`&` must be written as `&amp;`";

pub(super) fn parse(builder: &mut Builder) -> Result<(), Complaint> {
    let (length, mut reader) = (builder.text.len(), Reader::from_str(builder.text));
    // Only the text ahead of an element's first child is kept.
    let mut takes_text = false;
    loop {
        let offset = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| match error {
            Error::Syntax(_) if !builder.text.trim_end().ends_with('>') => {
                (length, ErrorKind::cut_short())
            }
            Error::Syntax(_) => (offset, bad("a tag, quote or comment is not closed")),
            Error::IllFormed(_) if builder.text.as_bytes().get(offset) == Some(&b'&') => {
                (offset, bad(BAD_ESCAPE))
            }
            _ => (offset, bad("this closing tag does not match the open one")),
        })?;
        let is_whole = builder.open.is_empty() && !builder.tree.nodes.is_empty();
        let here = |kind| (offset, kind);
        match event {
            Event::Start(_) | Event::Empty(_) if is_whole => {
                return Err(here(bad("there is more after the end of the document")));
            }
            Event::Start(tag) => {
                open(builder, &tag).map_err(here)?;
                takes_text = true;
            }
            Event::Empty(tag) => {
                open(builder, &tag).map_err(here)?;
                builder.close();
                takes_text = false;
            }
            Event::End(_) => {
                builder.close();
                takes_text = false;
            }
            Event::Text(text) if takes_text => append(builder, &text.into_inner()),
            Event::CData(text) if takes_text => append(builder, &text.into_inner()),
            Event::GeneralRef(name) if takes_text => {
                append(builder, &unescape(name).ok_or_else(|| here(bad(BAD_ESCAPE)))?);
            }
            // Old maps have a DOCTYPE. None has entities, which can grow without bound.
            Event::DocType(text) if text.borrow().into_inner().contains("<!ENTITY") => {
                return Err(here(ErrorKind::Unsupported("an XML entity declaration".into())));
            }
            Event::Eof if is_whole => return Ok(()),
            Event::Eof => return Err((length, ErrorKind::cut_short())),
            _ => {}
        }
    }
}

/// The parser's own messages quote the file, which may be one that is none of the map's business.
fn bad(cause: &str) -> ErrorKind {
    ErrorKind::Syntax(format!("bad XML: {cause}"))
}

fn open(builder: &mut Builder, tag: &BytesStart) -> Result<(), ErrorKind> {
    let name = builder.span(tag.name().0);
    builder.open(name, Kind::Tag)?;
    // Looking for repeated attributes would take quadratic time. The first counts.
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|_| bad("an attribute must read `name=\"value\"`"))?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        let name = builder.span(attribute.key.0);
        builder.leaf(name, Kind::Text, &value.map_err(|_| bad(BAD_ESCAPE))?)?;
    }
    Ok(())
}

fn unescape(reference: BytesRef) -> Option<String> {
    let letter = reference.resolve_char_ref().ok()?.map(String::from);
    letter.or_else(|| resolve_xml_entity(&reference.into_inner()).map(String::from))
}

/// Adds to the text of the innermost element, which is copied only if it comes in several parts.
fn append(builder: &mut Builder, part: &str) {
    let Some(&index) = builder.open.last() else { return };
    let mut text = builder.tree.nodes[index].text;
    if text.length == 0 {
        text = builder.span(part);
    } else {
        let decoded = &mut builder.tree.decoded;
        if let Some(first) = builder.text.get(text.start as usize..).filter(|it| !it.is_empty()) {
            text.start = (builder.text.len() + decoded.len()) as u32;
            decoded.push_str(&first[..text.length as usize]);
        }
        decoded.push_str(part);
        text.length += part.len() as u32;
    }
    builder.tree.nodes[index].text = text;
}
