//! Recording a run as an animated GIF, drawn by the game's own view.

mod difference;
mod screen;

use std::io;
use std::path::Path;

use gif::{Encoder, EncodingError, Frame, Repeat};

pub(crate) use screen::GifRecording;

use super::canvas::{Canvas, Pixmap};
use super::failure::Failure;
use super::game::{ART_SIZE, Game, Look, TICKS_PER_SECOND};
use super::output::{FileKind, Inputs, Output};
use super::terminal::row;

const TICKS_PER_FRAME: u64 = 3;

/// In hundredths of a second, which is how a GIF counts.
const FRAME_DELAY: u16 = (TICKS_PER_FRAME * 100 / TICKS_PER_SECOND as u64) as u16;

/// The GIF stays in memory until it is saved, so a run that is cut short touches no file.
pub(crate) struct GifRecorder {
    output: Output,
    ticks: u64,
    /// `None` until the first frame.
    gif: Option<Result<GifFrames, EncodingError>>,
}

impl GifRecorder {
    /// Fails now, and not after the run, if `path` cannot be written.
    pub(crate) fn new(path: &Path, inputs: &Inputs) -> Result<Self, Failure> {
        Ok(Self { output: Output::new(path, FileKind::Gif, inputs)?, ticks: 0, gif: None })
    }

    /// Call after every tick.
    pub(crate) fn watch_game(&mut self, game: &dyn Game) {
        self.watch(game.look(), |canvas| game.draw(canvas, 1.0, game.look().usual_overlay()));
    }

    fn watch(&mut self, look: Look, draw: impl FnOnce(&mut dyn Canvas)) {
        if self.ticks.is_multiple_of(TICKS_PER_FRAME) {
            let gif = self.gif.take().unwrap_or_else(|| GifFrames::new(look));
            self.gif = Some(gif.and_then(|mut gif| gif.shoot(draw).map(|()| gif)));
        }
        self.ticks += 1;
    }

    /// Writes the file and says so, unless the run never began.
    pub(crate) fn save(&mut self) -> Result<(), Failure> {
        self.write().map(|summary| summary.into_iter().for_each(|it| row("recorded", it)))
    }

    /// Writes the file and tells what is in it, unless the run never began.
    pub(crate) fn write(&mut self) -> Result<Option<String>, Failure> {
        let (Some(gif), Self { output, ticks, .. }) = (self.gif.take(), &*self) else {
            return Ok(None);
        };
        let bytes = gif.and_then(|gif| gif.encoder.into_inner());
        let bytes = bytes.map_err(|cause| output.failure(io::Error::other(cause)))?;
        output.write(&bytes)?;
        let (frames, kilobytes) = (ticks.div_ceil(TICKS_PER_FRAME), bytes.len() / 1000);
        let path = output.path().display();
        Ok(Some(format!("{frames} frames, {kilobytes} kB, in {path}")))
    }
}

struct GifFrames {
    encoder: Encoder<Vec<u8>>,
    /// What a viewer shows once it has played the frames so far.
    shown: Pixmap,
    next: Pixmap,
}

impl GifFrames {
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
