//! A match in a window.

use std::time::Duration;

use super::Seat;
use super::bout::Bout;
use super::wire::Packet;
use crate::brawler;
use crate::canvas::Canvas;
use crate::deck::DeckKeys;
use crate::failure::Failure;
use crate::game::{Game, Look, Overlay};
use crate::input::Input;
use crate::replay::Taper;
use crate::show::{Flow, Show};

const NOTICEABLE_SILENCE: Duration = Duration::from_millis(500);
const GREETING_TICKS: usize = 180;

pub(crate) struct Match {
    bout: Bout,
    taper: Option<Taper>,
    overlay: Overlay,
    /// It stays on the screen until the player leaves.
    failure: Option<Failure>,
}

impl Match {
    pub(crate) fn new(seat: &Seat, taper: Option<Taper>) -> Result<Self, Failure> {
        Ok(Self { bout: Bout::new(seat, None)?, taper, overlay: Overlay::Off, failure: None })
    }

    fn notice(&self) -> Option<String> {
        let (Bout { player, wire, .. }, ticks) = (&self.bout, self.bout.settled().len());
        let wire = wire.borrow();
        Some(match &self.failure {
            Some(failure) => failure.to_string(),
            None if !wire.has_met && *player == 0 => {
                format!("waiting on port {}", wire.address().port())
            }
            None if ticks == 0 => format!("calling {}", wire.address()),
            None if wire.silence() > NOTICEABLE_SILENCE => "waiting for the other player".into(),
            None if ticks < GREETING_TICKS => format!("you are {}P", player + 1),
            None => return None,
        })
    }
}

impl Show for Match {
    fn tick(&mut self, input: Input, keys: DeckKeys) -> Result<Flow, Failure> {
        if keys.overlay {
            self.overlay = self.look().overlay_after(self.overlay);
        }
        if self.failure.is_none() {
            match self.bout.step(brawler::sole_pad(input)) {
                Ok(flow) => return Ok(flow),
                Err(failure) => self.failure = Some(failure),
            }
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, canvas: &mut dyn Canvas, blend: f32) {
        let is_still =
            self.failure.is_some() || self.bout.wire.borrow().silence() > NOTICEABLE_SILENCE / 4;
        self.bout.game.draw(canvas, if is_still { 1.0 } else { blend }, self.overlay);
        self.notice().iter().for_each(|text| canvas.notice(text));
    }

    fn look(&self) -> Look {
        self.bout.game.look()
    }

    fn finish(&mut self) -> Result<(), Failure> {
        self.bout.say_goodbye(&Packet::Bye);
        if let Some(taper) = &mut self.taper {
            taper.tape.takes = self.bout.settled().to_vec();
            taper.save()?;
        }
        self.failure.take().map_or(Ok(()), Err)
    }
}
