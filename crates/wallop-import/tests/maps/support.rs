//! Writes maps with 16 px cells, and looks at worlds.

use std::fs;

use wallop::{Collider, Groups, Role};
use wallop_import::{Error, Level, Loader, MemoryFiles, Rules};

/// `tiles` describes the tileset `set`, whose tile 0 has the global id 1.
pub(crate) fn map(tiles: &str, layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="8" height="4" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="set" tilewidth="16" tileheight="16">{tiles}</tileset>
{layers}
</map>"#
    )
}

pub(crate) fn load(tiles: &str, layers: &str) -> Level {
    wallop_import::load_bytes(map(tiles, layers)).unwrap()
}

pub(crate) fn load_by(rules: Rules, tiles: &str, layers: &str) -> Level {
    Loader::new().rules(rules).load_bytes(map(tiles, layers)).unwrap()
}

/// A loader that has just these files, in memory.
pub(crate) fn loader(files: &[(&str, &str)]) -> Loader {
    let files = files.iter().fold(MemoryFiles::new(), |all, (path, text)| all.with(path, text));
    Loader::new().resolver(files)
}

/// Loads the first of some files, from a disk.
pub(crate) fn load_files(files: &[(&str, &str)]) -> Result<Level, Error> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    wallop_import::load(folder.path().join(files[0].0))
}

/// Properties from `name=value name:type=value`.
pub(crate) fn properties(list: &str) -> String {
    let property = |text: &str| {
        let (name, value) = text.split_once('=').unwrap();
        let (name, kind) = name.split_once(':').unwrap_or((name, "string"));
        format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
    };
    format!(
        "<properties>{}</properties>",
        list.split_whitespace().map(property).collect::<String>()
    )
}

pub(crate) fn tile(id: u32, class: &str, list: &str) -> String {
    format!(r#"<tile id="{id}" type="{class}">{}</tile>"#, properties(list))
}

pub(crate) fn shaped_tile(id: u32, shapes: &str) -> String {
    format!(r#"<tile id="{id}"><objectgroup>{shapes}</objectgroup></tile>"#)
}

/// A tile layer from CSV, with `;` between rows.
pub(crate) fn layer(name: &str, list: &str, csv: &str) -> String {
    let (width, height) =
        (csv.split(';').next().unwrap().split(',').count(), csv.split(';').count());
    let data = format!(r#"<data encoding="csv">{}</data>"#, csv.replace(';', ",\n"));
    let properties = properties(list);
    format!(r#"<layer name="{name}" width="{width}" height="{height}">{properties}{data}</layer>"#)
}

pub(crate) fn objects(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}

/// An object layer with a square on each of the first cells, given by its further attributes.
pub(crate) fn squares(name: &str, attributes: &[&str]) -> String {
    let square =
        |(column, rest)| format!(r#"<object x="{}" width="16" height="16" {rest}/>"#, 16 * column);
    objects(name, &attributes.iter().enumerate().map(square).collect::<String>())
}

pub(crate) fn at(level: &Level, point: [f32; 2]) -> Vec<Collider> {
    let mut found = Vec::new();
    level.to_world().at_point(point, Groups::ALL, &mut found).unwrap();
    found
}

/// A letter for what is in the middle of each cell of a row, without the empty ones at the end:
/// `#` solid, `-` plank, `H` ladder, `T` both of those, `^` hazard, `~` water, `o` pickup, `?` sensor.
pub(crate) fn row(level: &Level, row: u8) -> String {
    let kinds = [
        (Groups::LADDER, 'H'),
        (Groups::HAZARD, '^'),
        (Groups::WATER, '~'),
        (Groups::PICKUP, 'o'),
        (Groups::SENSOR, '?'),
    ];
    let letter = |it: &Collider| match it.role {
        Role::Solid => '#',
        Role::Plank => '-',
        _ => kinds.iter().find(|(kind, _)| it.groups == Groups::TRIGGER | *kind).unwrap().1,
    };
    let cell = |column: u8| {
        let found = at(level, [column, row].map(|it| 16.0 * f32::from(it) + 8.0));
        match found.iter().map(letter).collect::<Vec<_>>()[..] {
            [] => '.',
            [only] => only,
            ['H', '-'] => 'T',
            ref several => panic!("{several:?} in column {column}"),
        }
    };
    (0..12).map(cell).collect::<String>().trim_end_matches('.').to_owned()
}

pub(crate) fn findings(level: &Level) -> Vec<String> {
    level.findings().iter().map(ToString::to_string).collect()
}
