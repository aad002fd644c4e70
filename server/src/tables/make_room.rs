//! On a full server, those who hold no seat give way to someone who comes back to one.

use craps_protocol::TokenHash;

use super::{Now, Tables};

impl Tables {
    /// Whether `token` has a seat at an open table.
    pub(crate) fn holds_seat(&self, token: TokenHash) -> bool {
        self.tokens.contains_key(&token)
    }

    /// Hangs up on the oldest connection that is at no table, or else on the newest watcher.
    pub(crate) fn make_room(&mut self, now: Now) {
        let idler = self.peers.iter().find(|(_, state)| state.table.is_none());
        let watcher = || {
            self.peers.iter().rfind(|&(&peer, state)| {
                let table = state.table.and_then(|id| self.open.get(&id));
                table.is_some_and(|table| table.is_watched_by(peer))
            })
        };
        if let Some((&peer, _)) = idler.or_else(watcher) {
            tracing::info!("ended a connection to make room for a player");
            self.hang_up(peer, now);
        }
    }
}
