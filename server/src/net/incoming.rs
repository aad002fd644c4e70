//! New connections, from a listening port and from a relay alike.

use std::{fmt, net::SocketAddr};

use futures_util::future::OptionFuture;
use tokio::net::{TcpListener, TcpStream};

use super::{listen, relay::Relay};
use crate::core::Origin;

/// A source of connections.
pub struct Incoming {
    listener: TcpListener,
    relay: Option<Relay>,
}

/// A connection from which nothing has been read.
#[derive(Debug)]
pub struct Accepted {
    /// Its bytes are the guest's own, also through a relay.
    pub socket: TcpStream,
    /// Who is at the other end.
    pub source: Source,
}

/// Where a connection comes from.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    /// Straight from this address.
    Direct(SocketAddr),
    /// Through the relay, which does not say from where.
    Relay,
}

impl Incoming {
    /// The relay's public port closes when this is dropped.
    pub fn new(listener: TcpListener, relay: Option<Relay>) -> Self {
        Self { listener, relay }
    }

    /// The next connection, however many tries that takes. Cancelling this loses none.
    pub async fn next(&mut self) -> Accepted {
        let relayed = OptionFuture::from(self.relay.as_mut().map(Relay::next));
        let (socket, source) = tokio::select! {
            (socket, from) = listen::accept(&self.listener) => (socket, Source::Direct(from)),
            Some(Some(socket)) = relayed => (socket, Source::Relay),
        };
        // Without this, a roll could wait 40 ms behind an acknowledgement.
        let _ = socket.set_nodelay(true);
        Accepted { socket, source }
    }
}

impl Source {
    /// What the limits count it under.
    pub fn origin(self) -> Origin {
        match self {
            Self::Direct(from) => from.ip().into(),
            Self::Relay => Origin::Relayed,
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Direct(from) => from.fmt(f),
            Self::Relay => f.write_str("relay"),
        }
    }
}
