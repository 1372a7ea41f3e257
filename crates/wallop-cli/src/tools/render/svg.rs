//! A page as SVG: an element for each shape, titled with its name, over the art as one PNG.

use std::fmt::Write;
use std::io;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use wallop::{Figure, Rect, Vec2};

use super::page::{Ink, Label, Page, RenderSubject, Traced};
use super::png::{at_least_a_pixel, lay_ink, to_png};
use crate::runtime::debug_draw::palette;
use crate::runtime::{Color, escaped, row};
use crate::tools::describe::{counted, rounded};
use crate::tools::shapes;

/// An ink whose shapes take more than a viewer opens with ease is drawn as pixels.
const MOST_BYTES: usize = 1 << 24;

pub(super) fn encode(page: &Page) -> io::Result<Vec<u8>> {
    let (mut art, mut groups) = (page.art(), String::new());
    for (index, ink) in page.subject.inks().iter().enumerate() {
        match group(page.subject, index, ink) {
            Ok(group) => groups += &group,
            Err(count) => {
                let shapes = counted(count, format_args!("{} shape", ink.name));
                row("note", format_args!("{shapes} are too many for SVG, and are drawn as pixels"));
                lay_ink(&mut art, page.subject, index, ink);
            }
        }
    }
    let (Vec2 { x: width, y: height }, Vec2 { x: w, y: h }) = (page.size, page.subject.size());
    let (title, void) = (text(&page.subject.title()), hex(palette::VOID));
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="monospace" stroke-width="1.5" stroke-linejoin="round">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="{void}"/>
<svg width="{w}" height="{h}">
<image width="{w}" height="{h}" image-rendering="optimizeSpeed" style="image-rendering:pixelated" xlink:href="data:image/png;base64,"#
    );
    STANDARD.encode_string(to_png(&art)?, &mut svg);
    _ = writeln!(svg, "\"/>\n{groups}</svg>");
    for (swatch, ink) in &page.swatches {
        _ = writeln!(svg, "<g {}><rect {}/></g>", style(ink), place(*swatch));
    }
    for Label { text: words, corner, font, color } in &page.labels {
        let (x, y, size) = (corner.x, corner.y + font.height(), 10.0 * font.dot);
        let (fill, words) = (hex(*color), text(words));
        _ = writeln!(
            svg,
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{fill}">{words}</text>"#
        );
    }
    Ok((svg + "</svg>\n").into_bytes())
}

/// All the shapes of one ink or, if they are too many, their number.
fn group(subject: &dyn RenderSubject, index: usize, ink: &Ink) -> Result<String, usize> {
    let (mut svg, mut count) = (format!("<g class=\"{}\" {}>\n", ink.name, style(ink)), 0);
    subject.trace(index, &mut |Traced { figures, name }| {
        count += 1;
        if svg.len() <= MOST_BYTES {
            let (tag, attributes) = element(figures);
            _ = writeln!(svg, "<{tag} {attributes}><title>{}</title></{tag}>", text(&name()));
        }
    });
    if svg.len() <= MOST_BYTES { Ok(svg + "</g>\n") } else { Err(count) }
}

fn element(figures: &[Figure]) -> (&'static str, String) {
    match *figures {
        [Figure::Rect(rect)] => ("rect", place(at_least_a_pixel(rect))),
        [Figure::Capsule { ends: [from, to], radius }] => {
            let (length, Vec2 { x, y }) = ((to - from).length(), to - from);
            let body =
                Rect::new(from.x - radius, from.y - radius, length + 2.0 * radius, 2.0 * radius);
            let turn = format!("rotate({} {})", libm::atan2f(y, x).to_degrees(), point(from));
            ("rect", format!(r#"{} rx="{}" transform="{turn}""#, place(body), rounded(radius)))
        }
        _ => {
            let (mut path, mut pen) = (String::new(), None);
            for [from, to] in shapes::edges(figures) {
                if pen.replace(to) != Some(from) {
                    _ = write!(path, "M{}", point(from));
                }
                _ = write!(path, "L{}", point(to));
            }
            let fill =
                if shapes::is_chain(figures) { r#"fill="none""# } else { r#"fill-rule="evenodd""# };
            ("path", format!(r#"d="{path}" {fill}"#))
        }
    }
}

fn style(Ink { color, fill, .. }: &Ink) -> String {
    format!(r#"stroke="{0}" fill="{0}" fill-opacity="{fill}""#, hex(*color))
}

fn place(Rect { x, y, w, h }: Rect) -> String {
    let [x, y, w, h] = [x, y, w, h].map(rounded);
    format!(r#"x="{x}" y="{y}" width="{w}" height="{h}""#)
}

fn point(Vec2 { x, y }: Vec2) -> String {
    format!("{} {}", rounded(x), rounded(y))
}

fn hex(Color([red, green, blue, _]): Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// For between tags. No name from a file goes into an attribute.
fn text(words: &str) -> String {
    escaped(words).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
