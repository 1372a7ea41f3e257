//! `wallop render`: a picture of what collides, over the art.

mod map;
mod page;
mod png;
mod sprite;
mod svg;

use std::io;
use std::path::{Path, PathBuf};

use wallop_import::Disk;

use crate::args::RenderArgs;
use crate::art::Art;
use crate::failure::Failure;
use crate::output;
use crate::reading::{Opened, idle, used_corrections};
use crate::terminal::row;
use map::MapPlate;
use page::{Page, Plate};
use sprite::SpritePlate;

/// The file to write, whose extension says what kind.
#[derive(Clone, Debug)]
pub(crate) struct Output {
    path: PathBuf,
    encode: fn(&Page) -> io::Result<Vec<u8>>,
}

impl Output {
    pub(crate) fn new(path: PathBuf) -> Result<Self, &'static str> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Ok(Self { path, encode: png::encode }),
            Some("svg") => Ok(Self { path, encode: svg::encode }),
            _ => Err("it must end in .png or .svg"),
        }
    }

    fn failure(&self, cause: io::Error) -> Failure {
        Failure::Writing { path: self.path.clone(), cause }
    }

    /// `cave.tmx` often has its tiles in `cave.png`.
    fn check_against<'a>(&self, inputs: impl IntoIterator<Item = &'a Path>) -> Result<(), Failure> {
        let target = self.path.canonicalize().ok();
        match target.is_some() && inputs.into_iter().any(|it| it.canonicalize().ok() == target) {
            true => Err(self.failure(io::Error::other("the picture is drawn from that file"))),
            false => Ok(()),
        }
    }

    fn write(&self, plate: &dyn Plate) -> Result<(), Failure> {
        let page = Page::new(plate);
        let written = (self.encode)(&page).and_then(|bytes| output::replace(&self.path, &bytes));
        written.map_err(|cause| self.failure(cause))?;
        row("wrote", format_args!("{}, {} x {} px", self.path.display(), page.size.x, page.size.y));
        Ok(())
    }
}

pub(crate) fn run(args: &RenderArgs) -> Result<(), Failure> {
    let RenderArgs { file, output, map, sprite, .. } = args;
    output::check(&output.path).map_err(|cause| output.failure(cause))?;
    let loader = map.loader(Disk)?;
    match Opened::new(file, &loader, map, sprite)? {
        Opened::Sprite(sheet) => {
            output.check_against([file.as_path()].into_iter().chain(sheet.image_path()))?;
            idle(sprite.corrections(map), sprite.used(map, &sheet)).for_each(|it| row("note", it));
            let name = file.file_stem().unwrap_or_default().to_string_lossy().into();
            output.write(&SpritePlate::new(&sheet, name, args.scale))
        }
        Opened::Map(project) => {
            let level = map.level(&project)?;
            let inputs = level.files().iter().chain(level.images().iter().map(|it| &it.path));
            output.check_against(inputs.map(PathBuf::as_path))?;
            map.level_note(&project, &level).inspect(|note| row("level", note));
            let art = Art::load(&level, &loader);
            idle(sprite.corrections(map), used_corrections(&level))
                .chain(art.notes())
                .for_each(|note| row("note", note));
            output.write(&MapPlate::new(&level, &art, args))
        }
    }
}
