//! Recording what a window shows.

use super::GifRecorder;
use crate::runtime::canvas::Canvas;
use crate::runtime::failure::Failure;
use crate::runtime::game::Look;
use crate::runtime::input::Input;
use crate::runtime::screen::{Flow, Screen};
use crate::runtime::time_controls::TimeKeys;

pub(crate) struct GifRecording {
    pub(crate) screen: Box<dyn Screen>,
    pub(crate) gif: GifRecorder,
}

impl Screen for GifRecording {
    fn tick(&mut self, input: Input, keys: TimeKeys) -> Result<Flow, Failure> {
        let flow = self.screen.tick(input, keys)?;
        self.gif.watch(self.screen.look(), |canvas| self.screen.draw(canvas, 1.0));
        Ok(flow)
    }

    fn draw(&self, canvas: &mut dyn Canvas, blend: f32) {
        self.screen.draw(canvas, blend);
    }

    fn look(&self) -> Look {
        self.screen.look()
    }

    fn escape(&mut self) -> Flow {
        self.screen.escape()
    }

    fn finish(&mut self) -> Result<(), Failure> {
        self.screen.finish().and(self.gif.save())
    }
}
