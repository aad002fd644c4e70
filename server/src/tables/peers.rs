//! What the tables know of each connection.

use std::{collections::BTreeMap, net::IpAddr};

use craps_protocol::{
    Chat, Code, Name, Refusal, Reply, Request, TableId, TokenHash, limits,
    wire::{Message, Version},
};

use super::{Delivery, Outbox, Peer, RateLimit};

/// Where a connection comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// This process.
    InProcess,
    /// This address, which for IPv6 stands for a whole network.
    Address(IpAddr),
    /// A relay, which does not tell its guests apart.
    Relayed,
}

impl From<IpAddr> for Origin {
    /// What counts as one address: with IPv6, a household has a whole /64.
    fn from(address: IpAddr) -> Self {
        Self::Address(match address.to_canonical() {
            IpAddr::V6(ip) if !ip.is_loopback() => {
                std::net::Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into()
            }
            ip => ip,
        })
    }
}

impl Origin {
    /// Whether it is this machine, which the limits for each address leave alone.
    pub fn is_exempt(self) -> bool {
        match self {
            Self::InProcess => true,
            Self::Address(address) => address.is_loopback(),
            Self::Relayed => false,
        }
    }

    /// The address, unless any number of guests may share it, as those behind a tunnel do.
    pub(crate) fn own_address(self) -> Option<IpAddr> {
        match self {
            Self::Address(address) if !address.is_loopback() => Some(address),
            _ => None,
        }
    }
}

pub(crate) type Peers = BTreeMap<Peer, PeerState>;

pub(crate) struct PeerState {
    /// The protocol version that its connection has agreed on.
    pub version: Version,
    pub origin: Origin,
    pub table: Option<TableId>,
    /// The name that it last asked for, which it may have got with a number.
    pub asked: Option<Name>,
    /// The claims that it has shown, once it has.
    pub proofs: Option<Box<[TokenHash]>>,
    pub unprompted: RateLimit<{ limits::REQUEST_RATE }>,
    /// What it asked while play was paused.
    pub deferred: Vec<Request>,
    /// A request that waits because of wrong claims, and those that came after it.
    pub held: Vec<Request>,
}

impl PeerState {
    pub(super) fn new(version: Version, origin: Origin) -> Self {
        let (table, asked, proofs, unprompted, deferred, held) = Default::default();
        Self { version, origin, table, asked, proofs, unprompted, deferred, held }
    }
}

impl Outbox {
    /// Sends `reply` to each of `audience` whose protocol version has it.
    pub(crate) fn tell_those_who_know(
        &mut self,
        audience: impl Iterator<Item = Peer>,
        peers: &Peers,
        reply: &Reply,
    ) {
        let (frame, since) = (Delivery::of(reply), reply.since());
        for peer in
            audience.filter(|peer| peers.get(peer).is_some_and(|state| state.version >= since))
        {
            self.tell(peer, frame.clone());
        }
    }

    /// Refuses and hangs up. A code that is too new for `peer` becomes `BadRequest`, at which
    /// no client dials again.
    pub(crate) fn dismiss(&mut self, peer: Peer, peers: &Peers, mut why: Refusal) {
        let Some(state) = peers.get(&peer) else { return };
        if Reply::Refused(why.clone()).since() > state.version {
            why.code = Code::BadRequest;
        }
        self.refuse(peer, why);
        self.tell(peer, Delivery::Hangup);
    }

    /// Says `text` in the server's name. Protocol version 1 has only chat for that.
    pub(crate) fn notify(&mut self, peer: Peer, peers: &Peers, text: &str) {
        let (Some(state), Ok(text)) = (peers.get(&peer), text.parse()) else { return };
        let reply = match "Server".parse::<Name>() {
            Ok(name) if state.version < Version::V2 => Reply::Chat(Chat { seat: None, name, text }),
            _ => Reply::Notice(text),
        };
        self.tell(peer, Delivery::of(&reply));
    }
}
