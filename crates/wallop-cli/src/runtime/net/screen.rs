//! A match in a window.

use std::time::Duration;

use super::address::Seat;
use super::session::NetSession;
use super::wire::Packet;
use crate::runtime::canvas::Canvas;
use crate::runtime::failure::Failure;
use crate::runtime::game::{Look, NetGame, Overlay};
use crate::runtime::input::Input;
use crate::runtime::intent::intent;
use crate::runtime::replay::ReplayWriter;
use crate::runtime::screen::{Flow, Screen};
use crate::runtime::time_controls::TimeKeys;

const NOTICEABLE_SILENCE: Duration = Duration::from_millis(500);
const GREETING_TICKS: usize = 180;

pub(crate) struct NetScreen<G: NetGame> {
    session: NetSession<G>,
    replay_writer: Option<ReplayWriter>,
    overlay: Overlay,
    /// It stays on the screen until the player leaves.
    failure: Option<Failure>,
}

impl<G: NetGame> NetScreen<G> {
    pub(crate) fn new(seat: &Seat, replay_writer: Option<ReplayWriter>) -> Result<Self, Failure> {
        Ok(Self {
            session: NetSession::new(seat, None)?,
            replay_writer,
            overlay: Overlay::Off,
            failure: None,
        })
    }

    fn notice(&self) -> Option<String> {
        let (NetSession { player, wire, .. }, ticks) =
            (&self.session, self.session.settled().len());
        let wire = wire.read();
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

impl<G: NetGame> Screen for NetScreen<G> {
    fn tick(&mut self, input: Input, keys: TimeKeys) -> Result<Flow, Failure> {
        if keys.overlay {
            self.overlay = self.look().overlay_after(self.overlay);
        }
        if self.failure.is_none() {
            match self.session.step(G::sole_pad(intent(&self.session.game, input))) {
                Ok(flow) => return Ok(flow),
                Err(failure) => self.failure = Some(failure),
            }
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, canvas: &mut dyn Canvas, blend: f32) {
        let is_still =
            self.failure.is_some() || self.session.wire.read().silence() > NOTICEABLE_SILENCE / 4;
        self.session.game.draw(canvas, if is_still { 1.0 } else { blend }, self.overlay);
        self.notice().iter().for_each(|text| canvas.notice(text));
    }

    fn look(&self) -> Look {
        self.session.game.look()
    }

    fn finish(&mut self) -> Result<(), Failure> {
        self.session.say_goodbye(&Packet::Bye);
        if let Some(replay_writer) = &mut self.replay_writer {
            replay_writer.replay.steps = self.session.settled().to_vec();
            replay_writer.save()?;
        }
        self.failure.take().map_or(Ok(()), Err)
    }
}
