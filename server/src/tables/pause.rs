//! While a commit is stuck, play stops and requests wait.

use craps_protocol::{Reply, Request, limits};

use super::{Delivery, Now, Peer, Tables};

impl Tables {
    pub(super) fn pause(&mut self) {
        tracing::warn!("play is paused until the store can be written");
        self.time.set_paused(true);
        let paused = Delivery::of(&Reply::Paused);
        for (&peer, _) in self.peers.iter().filter(|(_, state)| state.table.is_some()) {
            self.outbox.tell_now(peer, paused.clone());
        }
    }

    pub(super) fn defer(&mut self, peer: Peer, request: Request, now: Now) {
        let Some(state) = self.peers.get_mut(&peer) else { return };
        if state.table.is_none() && state.deferred.is_empty() {
            self.outbox.tell_now(peer, Delivery::of(&Reply::Paused));
        }
        state.deferred.push(request);
        if state.deferred.len() > limits::DEFERRED_REQUESTS {
            self.hang_up(peer, now);
        }
    }

    pub(super) fn resume(&mut self, now: Now) {
        tracing::info!("play goes on");
        self.time.set_paused(false);
        let resumed = Delivery::of(&Reply::Resumed);
        let mut deferred = Vec::new();
        for (&peer, state) in &mut self.peers {
            if state.table.is_some() || !state.deferred.is_empty() {
                self.outbox.tell_now(peer, resumed.clone());
            }
            deferred.extend(state.deferred.drain(..).map(|request| (peer, request)));
        }
        for (peer, request) in deferred {
            self.receive(peer, request, now);
        }
    }
}
