//! Packets between two games. Whatever else reaches the port is dropped here.
//!
//! A packet is [`MAGIC`], a checksum of the rest, and then a token and a [`Packet`] in postcard. The
//! joiner picks the token at random. It keeps strays out, and is no defence against one who can
//! read the traffic.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::time::{Duration, Instant};

use ggrs::{Message, NonBlockingSocket};
use serde::{Deserialize, Serialize};
use wallop::Checksum;

use super::NetError;
use super::address::Seat;
use crate::runtime::terminal::row;

const MAGIC: &[u8] = b"wallop 1";
/// How long a silence ends a match.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);
const HELLO_INTERVAL: Duration = Duration::from_millis(100);
/// So that a flood cannot hold up a tick.
const MOST_PACKETS_AT_ONCE: usize = 1000;

/// The checksum of the game after `ticks`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct FinalChecksum {
    pub(super) ticks: usize,
    pub(super) checksum: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Packet {
    /// With the checksum of a new game, which tells most versions apart.
    Hello(u64),
    OtherVersion,
    Ggrs(Message),
    Finished(FinalChecksum),
    Desync {
        tick: usize,
    },
    Bye,
}

pub(super) struct Wire {
    socket: UdpSocket,
    /// Its address and the token. A listener has none until it is greeted.
    peer: Option<(SocketAddr, u64)>,
    opening: u64,
    pub(super) has_met: bool,
    last_heard: Option<Instant>,
    next_hello: Instant,
    inbox: Vec<Message>,
    pub(super) final_checksum: Option<FinalChecksum>,
}

impl Wire {
    pub(super) fn new(seat: &Seat, opening: u64) -> Result<Self, NetError> {
        let (here, peer) = match seat {
            Seat::Listen(place) => (place.resolve()?, None),
            Seat::Join(place) => {
                let there = place.resolve()?;
                let here = match there.ip() {
                    IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
                    IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
                    IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
                };
                (SocketAddr::new(here, 0), Some((there, fastrand::u64(..))))
            }
        };
        let socket = UdpSocket::bind(here).and_then(|it| it.set_nonblocking(true).map(|()| it));
        let socket = socket.map_err(|cause| NetError::Socket { place: here.to_string(), cause })?;
        let (next_hello, inbox) = (Instant::now(), Vec::new());
        let wire = Self {
            socket,
            peer,
            opening,
            has_met: false,
            last_heard: None,
            next_hello,
            inbox,
            final_checksum: None,
        };
        row(if peer.is_some() { "joining" } else { "listening" }, wire.address());
        Ok(wire)
    }

    /// The other end's, or until there is one its own.
    pub(super) fn address(&self) -> SocketAddr {
        let unknown = (Ipv4Addr::UNSPECIFIED, 0).into();
        self.peer
            .map_or_else(|| self.socket.local_addr().unwrap_or(unknown), |(address, _)| address)
    }

    pub(super) fn silence(&self) -> Duration {
        self.last_heard.map_or(Duration::ZERO, |it| it.elapsed())
    }

    /// A packet that cannot be sent is one more that was lost.
    pub(super) fn send(&self, packet: &Packet) {
        if let Some((address, token)) = self.peer {
            _ = self.socket.send_to(&encode(token, packet), address);
        }
    }

    /// For last words, which nothing will repeat.
    pub(super) fn insist(&self, packet: &Packet) {
        (0..10).for_each(|_| self.send(packet));
    }

    pub(super) fn pump(&mut self) -> Result<(), NetError> {
        if self.peer.is_some() && !self.has_met && Instant::now() >= self.next_hello {
            self.last_heard.get_or_insert_with(Instant::now);
            self.next_hello = Instant::now() + HELLO_INTERVAL;
            self.send(&Packet::Hello(self.opening));
        }
        let mut buffer = [0; 2048];
        for _ in 0..MOST_PACKETS_AT_ONCE {
            match self.socket.recv_from(&mut buffer) {
                Ok((length, from)) => self.take(&buffer[..length], from)?,
                Err(error) if error.kind() == std::io::ErrorKind::WouldBlock => break,
                // Windows reports here a packet that was too long, or one of ours that bounced.
                Err(_) => {}
            }
        }
        match self.silence() > PATIENCE {
            true if self.has_met => Err(NetError::Lost),
            true => Err(NetError::NoAnswer(self.address())),
            false => Ok(()),
        }
    }

    fn take(&mut self, bytes: &[u8], from: SocketAddr) -> Result<(), NetError> {
        let Some((token, packet)) = decode(bytes) else { return Ok(()) };
        match (self.peer, packet) {
            (None, Packet::Hello(opening)) if opening == self.opening => {
                self.peer = Some((from, token))
            }
            (None, Packet::Hello(_)) => {
                _ = self.socket.send_to(&encode(token, &Packet::OtherVersion), from);
                return Ok(());
            }
            (peer, _) if peer.is_none_or(|(_, ours)| ours != token) => return Ok(()),
            (_, Packet::Hello(_)) if !self.has_met => return Ok(()),
            (_, Packet::Hello(_)) => {}
            (_, Packet::Ggrs(message)) => self.inbox.push(message),
            (_, Packet::Finished(final_checksum)) => self.final_checksum = Some(final_checksum),
            (_, Packet::OtherVersion) => return Err(NetError::OtherVersion),
            (_, Packet::Desync { tick }) => return Err(NetError::Desync { tick }),
            (_, Packet::Bye) => return Err(NetError::Left),
        }
        (self.has_met, self.last_heard) = (true, Some(Instant::now()));
        Ok(())
    }
}

pub(super) fn encode(token: u64, packet: &Packet) -> Vec<u8> {
    let body = postcard::to_allocvec(&(token, packet)).expect("a vector has room");
    [MAGIC, &body.checksum().to_le_bytes(), &body].concat()
}

fn decode(bytes: &[u8]) -> Option<(u64, Packet)> {
    let (checksum, body) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
    (u64::from_le_bytes(*checksum) == body.checksum()).then(|| postcard::from_bytes(body).ok())?
}

/// The wire, as a session shares it with GGRS. There is only one peer, so it needs no address.
///
/// It has a lock because GGRS asks for `Send` and `Sync` in any build that has the Bevy plugin's rollback.
#[derive(Clone)]
pub(super) struct Shared(Arc<RwLock<Wire>>);

impl Shared {
    pub(super) fn new(wire: Wire) -> Self {
        Self(Arc::new(RwLock::new(wire)))
    }

    pub(super) fn read(&self) -> RwLockReadGuard<'_, Wire> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn write(&self) -> RwLockWriteGuard<'_, Wire> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl NonBlockingSocket<()> for Shared {
    fn send_to(&mut self, message: &Message, (): &()) {
        self.read().send(&Packet::Ggrs(message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<((), Message)> {
        self.write().inbox.drain(..).map(|message| ((), message)).collect()
    }
}
