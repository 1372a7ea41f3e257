//! Where Tiled's XML and its JSON put the same thing in different places. Elsewhere an attribute of
//! one is the member of that name in the other.

use std::path::PathBuf;

use crate::document::{Element, Kind, decimal, finite};
use crate::error::{Error, ErrorKind};
use crate::geometry::Point;
use crate::limits::LAYERS;
use crate::map::{LayerKind, Value};

pub(crate) const MAP: &str = "Tiled map";

/// What a file or a layer calls itself. JSON files from before 1.0 do not say.
fn declared(element: Element<'_>) -> Option<&str> {
    if element.kind() == Kind::Tag { Some(element.name()) } else { element.attribute("type") }
}

/// Whether a file says that it is a `kind`, or else has one of the members that give that away.
fn is(root: Element, kind: &str, telling: &[&str]) -> bool {
    let has_one = || telling.iter().any(|name| root.member(name).is_some());
    declared(root).map_or_else(has_one, |it| it.trim().eq_ignore_ascii_case(kind))
}

pub(crate) fn is_map(root: Element) -> bool {
    is(root, "map", &["orientation", "tilesets"])
}

pub(crate) fn is_world(root: Element) -> bool {
    root.kind() == Kind::Record && is(root, "world", &["maps", "patterns"])
}

pub(super) fn is_tileset(root: Element) -> bool {
    is(root, "tileset", &["tilewidth"]) && !is_map(root)
}

pub(super) fn is_template(root: Element) -> bool {
    is(root, "template", &["object"])
}

/// The elements called `tag`, or the items of the list called `key`.
pub(super) fn each<'a>(
    owner: Element<'a>,
    tag: &'static str,
    key: &'static str,
) -> impl Iterator<Item = Element<'a>> {
    owner.all(tag).chain(owner.items(key))
}

/// The layers of a map or group, from back to front.
pub(super) fn layers(group: Element<'_>) -> Result<Vec<(LayerKind, Element<'_>)>, Error> {
    const KINDS: [(&str, LayerKind); 5] = [
        ("layer", LayerKind::Tiles),
        ("tilelayer", LayerKind::Tiles),
        ("objectgroup", LayerKind::Objects),
        ("imagelayer", LayerKind::Image),
        ("group", LayerKind::Group),
    ];
    let tags = group.children().filter(|it| it.kind() == Kind::Tag);
    let xml =
        tags.filter_map(|it| Some(Ok((KINDS.iter().find(|(tag, _)| it.is_named(tag))?.1, it))));
    let expected = "tilelayer, objectgroup, imagelayer or group";
    let json = group
        .items("layers")
        .map(|it| Ok((it.required("type", |it, key| it.choice(key, expected, &KINDS))?, it)));
    // One too many is enough to be refused.
    xml.chain(json).take(LAYERS.most as usize + 1).collect()
}

/// The class of a tile or object. Tiled 1.9 alone writes `class`, where the others write `type`.
pub(super) fn class(element: Element<'_>) -> Result<Option<&str>, Error> {
    Ok([element.label("class")?, element.label("type")?].into_iter().find(|it| !it.is_empty()))
}

pub(super) fn color(element: Element, name: &str) -> Option<[u8; 4]> {
    Value::parse_color(element.attribute(name)?)
}

/// The image of a tileset, tile or layer.
pub(super) struct ImageReference {
    /// An image that is embedded in the file has none.
    pub(super) path: Option<PathBuf>,
    /// 0 where the file does not say.
    pub(super) size: Point,
    pub(super) transparent: Option<[u8; 3]>,
}

pub(super) fn image(owner: Element) -> Result<Option<ImageReference>, Error> {
    let (holder, [path, width, height, transparent]) = match owner.child("image") {
        Some(image) => (image, ["source", "width", "height", "trans"]),
        None if owner.label("image")?.is_empty() => return Ok(None),
        None => (owner, ["image", "imagewidth", "imageheight", "transparentcolor"]),
    };
    Ok(Some(ImageReference {
        path: holder.path(path)?,
        size: holder.point([width, height], 0.0)?,
        transparent: color(holder, transparent).map(|[red, green, blue, _]| [red, green, blue]),
    }))
}

/// The id of a tile. Before 1.2, JSON has it as the tile's key.
pub(super) fn tile_id(tile: Element) -> Result<u32, Error> {
    if tile.kind() == Kind::Tag || tile.name().is_empty() {
        return tile.required("id", Element::integer);
    }
    let invalid = |_| tile.error(ErrorKind::invalid("id", tile.name(), "a tile's number"));
    tile.name().trim().parse().map_err(invalid)
}

/// The points of a polygon or polyline.
pub(super) fn points(figure: Element<'_>) -> impl Iterator<Item = Result<Point, Error>> {
    let expected = "pairs of finite numbers with decimal points, such as 0,0 16,-8.5";
    let written = figure.member("points");
    let xml = written.into_iter().flat_map(move |written| {
        let invalid = move |pair| written.error(ErrorKind::invalid("points", pair, expected));
        written.text().split_ascii_whitespace().map(move |it| pair(it).ok_or_else(|| invalid(it)))
    });
    let json = figure.children().filter(move |_| figure.kind() == Kind::List);
    xml.chain(
        json.map(|it| Ok([it.required("x", Element::number)?, it.required("y", Element::number)?])),
    )
}

/// With three commas both numbers have a decimal comma. With two there is no telling which has.
fn pair(text: &str) -> Option<Point> {
    let mut commas = text.match_indices(',').map(|(index, _)| index);
    match [commas.next()?, commas.next().unwrap_or(0), commas.next().unwrap_or(0)] {
        [middle, 0, 0] => Some([finite(&text[..middle])?, finite(&text[middle + 1..])?]),
        [_, _, 0] => None,
        [_, middle, _] => Some([decimal(&text[..middle])?, decimal(&text[middle + 1..])?]),
    }
}
