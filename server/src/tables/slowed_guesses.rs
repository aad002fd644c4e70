//! Slows guesses at claims from an origin that guests share, where refusing them would lock owners
//! out. A right proof waits as long as a wrong one, so hanging up early teaches a guesser nothing.

use std::mem;

use craps_protocol::{Request, limits};

use super::{Delivery, Now, Peer, Tables};

impl Tables {
    /// Acts on `request`, unless it has to wait.
    pub(super) fn act_or_hold(&mut self, peer: Peer, request: Request, now: Now) {
        let Some(state) = self.peers.get_mut(&peer) else { return };
        if state.held.is_empty() {
            let slowed = tries_a_claim(&request, state.proofs.is_some())
                && state.origin.own_address().is_none()
                && self.claims.is_slowed(state.origin, now.elapsed);
            if !slowed {
                return self.act(peer, request, now);
            }
            self.held.push_back((now.elapsed + limits::CLAIM_WAIT, peer));
        }
        state.held.push(request);
        if state.held.len() > limits::DEFERRED_REQUESTS {
            self.outbox.tell_now(peer, Delivery::Hangup);
            self.depart(peer, now);
        }
    }

    pub(super) fn release_held(&mut self, now: Now) {
        while let Some((_, peer)) = self.held.pop_front_if(|(until, _)| *until <= now.elapsed) {
            let held = self.peers.get_mut(&peer).map(|state| mem::take(&mut state.held));
            let mut held = held.into_iter().flatten();
            if let Some(waited) = held.next() {
                self.act(peer, waited, now);
            }
            held.for_each(|request| self.act_or_hold(peer, request, now));
        }
    }
}

fn tries_a_claim(request: &Request, has_proofs: bool) -> bool {
    use Request::{Claim, EnterLobby, Resume, Sit, SitFor, Watch};
    match request {
        Claim { .. } => true,
        EnterLobby { .. } | Resume { .. } | Sit { .. } | SitFor { .. } | Watch { .. } => has_proofs,
        _ => false,
    }
}
