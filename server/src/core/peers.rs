//! What the core knows of each connection.

use std::collections::{BTreeMap, BTreeSet};

use craps_protocol::{Code, Refusal, Request, TableId, limits, wire::Version};

use super::{Client, RateLimit};

/// One connection. A later connection has a higher number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Peer(pub u64);

pub(crate) type Peers = BTreeMap<Peer, PeerState>;

pub(crate) struct PeerState {
    /// The protocol version that its connection has agreed on.
    pub version: Version,
    pub client: Client,
    /// The keys of the names that it is never paired with.
    pub avoided: BTreeSet<String>,
    /// Whether it only shows matches to a room, and so is nobody.
    pub shared_screen: bool,
    pub table: Option<TableId>,
    pub unprompted: RateLimit<{ limits::REQUEST_RATE }>,
    /// What it asked while play was paused.
    pub deferred: Vec<Request>,
}

pub(crate) fn is_shared_screen(peers: &Peers, peer: Peer) -> bool {
    peers.get(&peer).is_some_and(|state| state.shared_screen)
}

/// The protocol version of `peer`. One that has gone is sent nothing, so any will do.
pub(crate) fn version_of(peers: &Peers, peer: Peer) -> Version {
    peers.get(&peer).map_or(Version::NEWEST, |state| state.version)
}

/// For a client that asks for a table or a match which came with the later version `needed`.
pub(crate) fn too_new(needed: Version) -> Refusal {
    let what = match needed {
        Version::V1 | Version::V2 => "is the casino game, which",
        Version::V3 => "table has house rules, so it",
    };
    let why = format!("That {what} needs a newer craps than yours. Update craps.");
    Refusal::new(Code::BadRules, why)
}
