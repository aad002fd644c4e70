//! What the tables know of each connection.

use std::collections::BTreeMap;

use craps_protocol::{Name, Request, TableId, TokenHash, limits, wire::Version};

use super::{Origin, Peer, RateLimit};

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
    pub slowed: Vec<Request>,
}

impl PeerState {
    pub(super) fn new(version: Version, origin: Origin) -> Self {
        let (table, asked, proofs, unprompted, deferred, slowed) = Default::default();
        Self { version, origin, table, asked, proofs, unprompted, deferred, slowed }
    }
}
