//! The shapes in a clip file.

use wallop::{Shape, Vec2};

use super::{members, unknown_key};
use crate::document::{Element, Kind, finite};
use crate::error::{Error, ErrorKind};
use crate::limits::{BOX_NAME_BYTES, BOX_POINTS};
use crate::sheet::frame::{BoxKind, SheetBox};

const FORMS: [&str; 6] = ["rect", "circle", "capsule", "ellipse", "polygon", "chain"];

/// A table of shapes by name, or one bare rectangle.
pub(super) fn read(set: Element, kind: BoxKind, pivot: Vec2) -> Result<Vec<SheetBox>, Error> {
    let named = |name: &str, written: Element| {
        written.fit(BOX_NAME_BYTES.check(name.len() as u64))?;
        Ok(SheetBox {
            name: name.into(),
            kind,
            shape: shape(written, pivot)?,
            data: Default::default(),
        })
    };
    match set.kind() {
        Kind::List => Ok(vec![named("", set)?]),
        _ => members(set, kind.word())?.into_iter().map(|it| named(it.name(), it)).collect(),
    }
}

/// A bare rectangle, or a table whose one key is the shape's form.
fn shape(written: Element, pivot: Vec2) -> Result<Shape, Error> {
    let (form, values) = match written.children().collect::<Vec<_>>()[..] {
        _ if written.kind() != Kind::Record => ("rect", written),
        [values] => (values.name(), values),
        _ => {
            let expected = "a rectangle, or a table of one key such as `circle`";
            return Err(written.error(ErrorKind::invalid("shape", "", expected)));
        }
    };
    let point = |x, y| Vec2::new(x, y) - pivot;
    let rect = |name| numbers(values, name).map(|[x, y, w, h]| [x - pivot.x, y - pivot.y, w, h]);
    let points = || {
        values.fit(BOX_POINTS.check(values.children().count() as u64))?;
        let points = values.children().map(|it| numbers(it, "point").map(|[x, y]| point(x, y)));
        points.collect::<Result<Vec<_>, _>>()
    };
    values.fit(match &*form.to_ascii_lowercase() {
        "rect" => Shape::rect(rect("rect")?),
        "ellipse" => Shape::ellipse(rect("ellipse")?),
        "circle" => numbers(values, "circle").map(|[x, y, r]| Shape::circle(point(x, y), r))?,
        "capsule" => {
            let [x, y, to_x, to_y, radius] = numbers(values, "capsule")?;
            Shape::capsule(point(x, y), point(to_x, to_y), radius)
        }
        "polygon" => Shape::polygon(points()?),
        "chain" => Shape::chain(points()?),
        _ => return Err(unknown_key(values, FORMS.into())),
    })
}

/// A list of `N` numbers, each at most as large as a picture.
pub(super) fn numbers<const N: usize>(
    list: Element,
    name: &'static str,
) -> Result<[f32; N], Error> {
    const MOST: f64 = 65_536.0;
    let number = |text: &str| finite(text).filter(|it| it.abs() <= MOST).map(|it| it as f32);
    let numbers = list.children().map(|it| it.convert(name, "numbers within ±65,536", number));
    let numbers = numbers.take(N + 1).collect::<Result<Vec<_>, _>>()?;
    numbers.try_into().ok().filter(|_| list.kind() == Kind::List).ok_or_else(|| {
        let expected = match N {
            2 => "a list of two numbers",
            3 => "[x, y, radius]",
            4 => "[x, y, width, height]",
            _ => "[x, y, x, y, radius]",
        };
        list.error(ErrorKind::invalid(name, list.text(), expected))
    })
}
