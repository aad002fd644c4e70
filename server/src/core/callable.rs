//! Who can be called to a tournament's seat, and on which connections.

use std::collections::{BTreeMap, BTreeSet};

use craps_protocol::Name;

use super::Peer;

/// The connections that have proved a name, and are in the lobby or watching.
#[derive(Default)]
pub(super) struct Callable {
    names: BTreeMap<Peer, Name>,
    /// By [`Name::key`].
    peers: BTreeMap<String, BTreeSet<Peer>>,
}

impl Callable {
    pub(super) fn name_of(&self, peer: Peer) -> Option<&Name> {
        self.names.get(&peer)
    }

    pub(super) fn peers_of(&self, name: &Name) -> Vec<Peer> {
        self.peers.get(&name.key()).into_iter().flatten().copied().collect()
    }

    /// Adds a connection that is not here.
    pub(super) fn insert(&mut self, peer: Peer, name: Name) {
        self.peers.entry(name.key()).or_default().insert(peer);
        self.names.insert(peer, name);
    }

    /// Returns the name of `peer`, if this was its last connection.
    pub(super) fn remove(&mut self, peer: Peer) -> Option<Name> {
        let name = self.names.remove(&peer)?;
        let others = self.peers.get_mut(&name.key())?;
        others.remove(&peer);
        if !others.is_empty() {
            return None;
        }
        self.peers.remove(&name.key());
        Some(name)
    }
}
