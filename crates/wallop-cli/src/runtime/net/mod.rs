//! A game for two over UDP, with GGRS for the rollback.

mod address;
mod pad_queue;
mod screen;
mod session;
#[cfg(test)]
mod tests;
mod wire;

use std::net::SocketAddr;
use std::time::Duration;
use std::{fmt, io, thread};

pub(crate) use address::{NetAddress, Seat};
pub(crate) use screen::NetScreen;
use session::NetSession;

use super::failure::Failure;
use super::game::NetGame;
use super::recorder::Recorder;
use super::screen::Flow;

/// Why a match did not begin, or did not end well.
#[derive(Debug)]
pub(crate) enum NetError {
    Socket { place: String, cause: io::Error },
    NoAnswer(SocketAddr),
    OtherVersion,
    Left,
    Lost,
    Desync { tick: usize },
    Ggrs(ggrs::GgrsError),
}

impl fmt::Display for NetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Socket { place, cause } => write!(f, "cannot use {place}: {cause}"),
            Self::NoAnswer(address) => {
                write!(
                    f,
                    "no answer from {address}: is a game listening there, with its UDP port open?"
                )
            }
            Self::OtherVersion => f.write_str("the other player has another version of the game"),
            Self::Left => f.write_str("the other player left"),
            Self::Lost => {
                write!(f, "lost the other player: nothing came for {} s", wire::PATIENCE.as_secs())
            }
            Self::Desync { tick } => write!(f, "desync: the two games differ at tick {tick}"),
            Self::Ggrs(error) => write!(f, "the rollback failed: {error}"),
        }
    }
}

impl From<NetError> for Failure {
    fn from(trouble: NetError) -> Self {
        Self::Net(trouble)
    }
}

impl From<ggrs::GgrsError> for Failure {
    fn from(error: ggrs::GgrsError) -> Self {
        NetError::Ggrs(error).into()
    }
}

/// Has the game's script play this seat for `ticks`, as fast as the other end keeps up.
pub(crate) fn run_script<G: NetGame>(
    seat: &Seat,
    ticks: usize,
    recorder: &mut Recorder,
) -> Result<(), Failure> {
    let mut session = NetSession::<G>::new(seat, Some(ticks))?;
    let outcome = loop {
        match session.step(session.game.script_pad(session.player)) {
            Ok(Flow::Stay) => thread::sleep(Duration::from_millis(2)),
            end => break end.map(drop),
        }
    };
    // A GIF and a replay must not hold the guesses, so they get a run of their own.
    if recorder.gif.is_some() || recorder.replay_writer.is_some() {
        let mut game = G::start()?;
        session.settled().iter().try_for_each(|step| recorder.tick(&mut game, step.input))?;
    }
    outcome
}
