//! Recording what a window shows.

use super::Recorder;
use crate::canvas::Canvas;
use crate::deck::DeckKeys;
use crate::failure::Failure;
use crate::game::Look;
use crate::input::Input;
use crate::show::{Flow, Show};

pub(crate) struct Filmed {
    pub(crate) show: Box<dyn Show>,
    pub(crate) film: Recorder,
}

impl Show for Filmed {
    fn tick(&mut self, input: Input, keys: DeckKeys) -> Result<Flow, Failure> {
        let flow = self.show.tick(input, keys)?;
        self.film.watch(self.show.look(), |canvas| self.show.draw(canvas, 1.0));
        Ok(flow)
    }

    fn draw(&self, canvas: &mut dyn Canvas, blend: f32) {
        self.show.draw(canvas, blend);
    }

    fn look(&self) -> Look {
        self.show.look()
    }

    fn escape(&mut self) -> Flow {
        self.show.escape()
    }

    fn finish(&mut self) -> Result<(), Failure> {
        self.show.finish().and(self.film.save())
    }
}
