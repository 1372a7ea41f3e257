//! The brawler for two over UDP, with GGRS for the rollback.

mod bout;
mod place;
mod show;
#[cfg(test)]
mod tests;
mod wire;

use std::net::SocketAddr;
use std::time::Duration;
use std::{fmt, io, thread};

use crate::brawler::{self, script};
use crate::failure::Failure;
use crate::show::Flow;
use crate::witness::Witness;
use bout::Bout;
pub(crate) use place::{Place, Seat};
pub(crate) use show::Match;

/// Why a match did not begin, or did not end well.
#[derive(Debug)]
pub(crate) enum Trouble {
    Socket { place: String, cause: io::Error },
    NoAnswer(SocketAddr),
    OtherVersion,
    Left,
    Lost,
    Desync { tick: usize },
    Ggrs(ggrs::GgrsError),
}

impl fmt::Display for Trouble {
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

impl From<Trouble> for Failure {
    fn from(trouble: Trouble) -> Self {
        Self::Net(trouble)
    }
}

impl From<ggrs::GgrsError> for Failure {
    fn from(error: ggrs::GgrsError) -> Self {
        Trouble::Ggrs(error).into()
    }
}

/// Has the game's script play this seat for `ticks`, as fast as the other end keeps up.
pub(crate) fn run_script(seat: &Seat, ticks: usize, witness: &mut Witness) -> Result<(), Failure> {
    let mut bout = Bout::new(seat, Some(ticks))?;
    let outcome = loop {
        match bout.step(script::pad(&bout.game, bout.player)) {
            Ok(Flow::Stay) => thread::sleep(Duration::from_millis(2)),
            end => break end.map(drop),
        }
    };
    // A film and a tape must not hold the guesses, so they get a run of their own.
    if witness.film.is_some() || witness.taper.is_some() {
        let mut game = brawler::start()?;
        bout.settled().iter().try_for_each(|take| witness.tick(&mut *game, take.input))?;
    }
    outcome
}
