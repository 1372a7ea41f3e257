//! The text of a text object, with Tiled's defaults.

use super::dialect;
use crate::document::{Element, Kind};
use crate::error::Error;
use crate::map::{Align, Text};

const ALIGNMENTS: [(&str, Align); 4] = [
    ("center", Align::Center),
    ("right", Align::End),
    ("bottom", Align::End),
    ("justify", Align::Justify),
];

pub(super) fn read(text: Element) -> Result<Text, Error> {
    let content = match text.kind() {
        Kind::Tag => text.text().replace("\r\n", "\n"),
        _ => text.attribute("text").unwrap_or("").into(),
    };
    let align = |name| {
        let written = text.attribute(name).unwrap_or("");
        let known = ALIGNMENTS.iter().find(|(word, _)| word.eq_ignore_ascii_case(written));
        known.map_or(Align::Start, |&(_, align)| align)
    };
    let is = |name| text.flag(name).map(|it| it == Some(true));
    Ok(Text {
        content,
        font_family: text.attribute("fontfamily").unwrap_or("sans-serif").into(),
        pixel_size: text.number("pixelsize")?.unwrap_or(16.0) as f32,
        color: dialect::color(text, "color").unwrap_or([0, 0, 0, u8::MAX]),
        align: ["halign", "valign"].map(align),
        wrap: is("wrap")?,
        bold: is("bold")?,
        italic: is("italic")?,
        underline: is("underline")?,
        strikeout: is("strikeout")?,
        kerning: text.flag("kerning")? != Some(false),
    })
}
