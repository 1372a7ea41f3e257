//! Recording a run as an animated GIF, drawn by the game's own view.

mod difference;
mod filmed;

use std::io;
use std::path::{Path, PathBuf};

use gif::{Encoder, EncodingError, Frame, Repeat};

use crate::canvas::{Canvas, Pixmap};
use crate::failure::Failure;
use crate::game::{ART_SIZE, Game, Look, TICKS_PER_SECOND};
use crate::output;
use crate::terminal::row;
pub(crate) use filmed::Filmed;

const TICKS_PER_FRAME: u64 = 3;

/// In hundredths of a second, which is how a GIF counts.
const FRAME_DELAY: u16 = (TICKS_PER_FRAME * 100 / TICKS_PER_SECOND as u64) as u16;

/// The film stays in memory until it is saved, so a run that is cut short touches no file.
pub(crate) struct Recorder {
    path: PathBuf,
    ticks: u64,
    /// `None` until the first frame.
    film: Option<Result<Film, EncodingError>>,
}

impl Recorder {
    /// Fails now, and not after the run, if `path` cannot be written.
    pub(crate) fn new(path: &Path) -> Result<Self, Failure> {
        output::check(path).map_err(|cause| Failure::Recording { path: path.into(), cause })?;
        Ok(Self { path: path.into(), ticks: 0, film: None })
    }

    /// Call after every tick.
    pub(crate) fn watch_game(&mut self, game: &dyn Game) {
        self.watch(game.look(), |canvas| game.draw(canvas, 1.0, game.look().usual_overlay()));
    }

    fn watch(&mut self, look: Look, draw: impl FnOnce(&mut dyn Canvas)) {
        if self.ticks.is_multiple_of(TICKS_PER_FRAME) {
            let film = self.film.take().unwrap_or_else(|| Film::new(look));
            self.film = Some(film.and_then(|mut film| film.shoot(draw).map(|()| film)));
        }
        self.ticks += 1;
    }

    /// Writes the file, unless the run never began.
    pub(crate) fn save(&mut self) -> Result<(), Failure> {
        let (Some(film), Self { path, ticks, .. }) = (self.film.take(), &*self) else {
            return Ok(());
        };
        let bytes = film.and_then(|film| film.encoder.into_inner()).map_err(io::Error::other);
        let kilobytes = bytes
            .and_then(|bytes| output::replace(path, &bytes).map(|()| bytes.len() / 1000))
            .map_err(|cause| Failure::Recording { path: path.clone(), cause })?;
        let (frames, path) = (ticks.div_ceil(TICKS_PER_FRAME), path.display());
        row("recorded", format_args!("{frames} frames, {kilobytes} kB, in {path}"));
        Ok(())
    }
}

struct Film {
    encoder: Encoder<Vec<u8>>,
    /// What a viewer shows once it has played the frames so far.
    shown: Pixmap,
    next: Pixmap,
}

impl Film {
    fn new(look: Look) -> Result<Self, EncodingError> {
        let blank = Pixmap::new(match look {
            Look::PixelArt => ART_SIZE,
            Look::Diagram => ART_SIZE * 2.0,
        });
        let mut encoder = Encoder::new(Vec::new(), blank.width(), blank.height(), &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, shown: blank.clone(), next: blank })
    }

    fn shoot(&mut self, draw: impl FnOnce(&mut dyn Canvas)) -> Result<(), EncodingError> {
        draw(&mut self.next);
        let frame = Frame { delay: FRAME_DELAY, ..difference::between(&self.shown, &self.next) };
        std::mem::swap(&mut self.shown, &mut self.next);
        self.encoder.write_frame(&frame)
    }
}
