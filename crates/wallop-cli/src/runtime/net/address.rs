//! Addresses, as they are typed.

use std::fmt;
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};

use super::NetError;

/// Which end of a match this is. The listener plays the first hero.
#[derive(Clone, Debug)]
pub(crate) enum Seat {
    Listen(NetAddress),
    Join(NetAddress),
}

/// A host and a port. A name is not looked up until it is used.
#[derive(Clone, Debug)]
pub(crate) struct NetAddress {
    host: String,
    port: u16,
}

impl NetAddress {
    pub(crate) fn to_join(text: &str) -> Result<Self, &'static str> {
        let place = Self::to_listen(text).ok().filter(|it| text.contains(':') && it.port != 0);
        place.ok_or("it must be an address and a port, as in 192.168.1.20:7000")
    }

    /// A bare port means every IPv4 address of this machine.
    pub(crate) fn to_listen(text: &str) -> Result<Self, &'static str> {
        let every = Ipv4Addr::UNSPECIFIED.to_string();
        let (host, port) = text.rsplit_once(':').unwrap_or((&every, text));
        let port = port.parse().ok().filter(|_| !host.is_empty());
        let port = port.ok_or("it must be a port up to 65535, alone or as in 127.0.0.1:7000")?;
        Ok(Self { host: host.trim_matches(['[', ']']).into(), port })
    }

    /// IPv4 comes first, since that is what a bare `--listen PORT` hears.
    pub(super) fn resolve(&self) -> Result<SocketAddr, NetError> {
        let found = (self.host.as_str(), self.port).to_socket_addrs().and_then(|all| {
            all.min_by_key(SocketAddr::is_ipv6).ok_or(std::io::ErrorKind::NotFound.into())
        });
        found.map_err(|cause| NetError::Socket { place: self.to_string(), cause })
    }
}

impl fmt::Display for NetAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.host, self.port)
    }
}
