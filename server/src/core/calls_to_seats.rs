//! Tells the tournaments who is present, and takes those whom they pair to their seats.

use craps_protocol::{Name, Reply, TableId, wire::Version};

use super::{Core, Delivery, Peer};

impl Core {
    /// `peer` has proved `name`, and is in the lobby or watching.
    pub(super) fn note_present(&mut self, peer: Peer, name: &Name) {
        if self.can_be_paired(peer) {
            self.callable.insert(peer, name.clone());
            self.in_tournaments(|tournaments, cx| tournaments.set_present(name, true, cx));
        }
    }

    pub(super) fn note_absent(&mut self, peer: Peer) {
        if let Some(name) = self.callable.remove(peer) {
            self.in_tournaments(|tournaments, cx| tournaments.set_present(&name, false, cx));
        }
    }

    /// The table at which a tournament waits for `name`, which `peer` has proved.
    pub(super) fn seat_in_tournament(&self, peer: Peer, name: &Name) -> Option<TableId> {
        self.tournaments.seat_of(name).filter(|_| self.can_be_paired(peer))
    }

    /// Calls on every connection, since one of them may be about to end.
    pub(super) fn call_to_seats(&mut self, paired: Vec<(Name, TableId)>) {
        for (name, table) in paired {
            for peer in self.callable.peers_of(&name) {
                if self.lobby.name_of(peer).is_some() {
                    self.in_lobby(|lobby, cx| lobby.send_to_seat(peer, table, cx));
                    self.note_absent(peer);
                } else {
                    self.call_watcher(peer);
                }
            }
        }
    }

    /// Sends a watcher to the lobby, where it is told of its seat.
    pub(super) fn call_watcher(&mut self, peer: Peer) {
        self.outbox.reply(peer, &Reply::CalledToSeat);
        self.outbox.tell(peer, Delivery::Hangup);
        self.depart(peer, self.now);
    }

    fn can_be_paired(&self, peer: Peer) -> bool {
        self.peers.get(&peer).is_some_and(|it| it.version >= Version::V3 && !it.shared_screen)
    }
}
