//! `wallop render`: a picture of what collides, over the art.

mod map;
mod page;
mod png;
mod sprite;
mod svg;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use std::io;
use std::path::PathBuf;
use wallop::{MAX_COORDINATE, Rect};

use wallop_import::Disk;

use map::MapSubject;
use page::{Page, RenderSubject};
use sprite::SpriteSubject;

use super::art::LevelArt;
use super::check::Walker;
use super::reading::{MapOptions, Opened, SpriteOptions, idle, notices, number, used_corrections};
use crate::runtime::{Failure, FileKind, Output, row};

/// The file to write, whose extension says what kind.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    path: PathBuf,
    kind: FileKind,
    encode: fn(&Page) -> io::Result<Vec<u8>>,
}

impl Target {
    pub(crate) fn new(path: PathBuf) -> Result<Self, &'static str> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Ok(Self { path, kind: FileKind::Png, encode: png::encode }),
            Some("svg") => Ok(Self { path, kind: FileKind::Svg, encode: svg::encode }),
            _ => Err("it must end in .png or .svg"),
        }
    }
}

pub(crate) fn run(args: &RenderArgs) -> Result<(), Failure> {
    let RenderArgs { file, output: Target { path, kind, encode }, map, sprite, .. } = args;
    let loader = map.loader(Disk)?;
    let opened = Opened::new(file, &loader, map, sprite)?;
    let output = Output::new(path, *kind, &map.inputs(file))?;
    let write = |subject: &dyn RenderSubject| {
        let page = Page::new(subject);
        output.write(&encode(&page).map_err(|cause| output.failure(cause))?)?;
        row("wrote", format_args!("{}, {} x {} px", path.display(), page.size.x, page.size.y));
        Ok(())
    };
    match opened {
        Opened::Sprite(sheet) => {
            idle(sprite.corrections(map), sprite.used(map, &sheet)).for_each(|it| row("note", it));
            let name = file.file_stem().unwrap_or_default().to_string_lossy().into();
            write(&SpriteSubject::new(&sheet, name, args.scale))
        }
        Opened::Map(project) => {
            let level = map.level(&project)?;
            map.level_note(&project, &level).inspect(|note| row("level", note));
            let art = LevelArt::load(&level, &loader);
            idle(sprite.corrections(map), used_corrections(&level))
                .chain(notices(&level))
                .chain(art.notes())
                .for_each(|note| row("note", note));
            write(&MapSubject::new(&level, &art, args))
        }
    }
}

#[derive(Debug, Args)]
pub(crate) struct RenderArgs {
    /// A map or a sprite, of any kind that `check` takes
    pub(crate) file: PathBuf,
    /// The picture to write
    #[arg(short, long, value_name = "OUT.png|OUT.svg")]
    #[arg(value_parser = PathBufValueParser::new().try_map(Target::new))]
    pub(crate) output: Target,
    /// Pixels of the picture to one of the art's [default: a whole number that suits its size]
    #[arg(long, value_name = "N", value_parser = number(0.0001..=256.0))]
    pub(crate) scale: Option<f32>,
    /// Draw only this part, in the map's pixels
    #[arg(long, value_name = "X,Y,W,H", value_parser = area, allow_hyphen_values = true)]
    #[arg(help_heading = "Maps")]
    pub(crate) area: Option<Rect>,
    #[command(flatten)]
    pub(crate) map: MapOptions,
    #[command(flatten)]
    pub(crate) walker: Walker,
    #[command(flatten)]
    pub(crate) sprite: SpriteOptions,
}

fn area(text: &str) -> Result<Rect, String> {
    let coordinate = number(-2.0 * MAX_COORDINATE..=2.0 * MAX_COORDINATE);
    match text.split(',').map(coordinate).collect::<Result<Vec<_>, _>>()?[..] {
        [x, y, w, h] if w >= 1.0 && h >= 1.0 => Ok(Rect::new(x, y, w, h)),
        _ => Err("it must be four numbers, with a width and height of at least 1".into()),
    }
}
