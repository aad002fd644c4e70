//! Slows guesses at claims from an origin that guests share, where refusing them would lock owners
//! out. A right proof waits as long as a wrong one, so hanging up early teaches a guesser nothing.

use std::mem;

use craps_protocol::{Request, limits};

use super::{Now, Peer, Tables};

impl Tables {
    /// Acts on `request`, unless it has to wait.
    pub(super) fn act_or_slow(&mut self, peer: Peer, request: Request, now: Now) {
        let Some(state) = self.peers.get_mut(&peer) else { return };
        if state.slowed.is_empty() {
            let must_wait = tries_a_claim(&request, state.proofs.is_some())
                && state.origin.own_address().is_none()
                && self.claims.is_slowed(state.origin, now.elapsed);
            if !must_wait {
                return self.act(peer, request, now);
            }
            self.slowed.push_back((now.elapsed + limits::CLAIM_WAIT, peer));
        }
        state.slowed.push(request);
        if state.slowed.len() > limits::DEFERRED_REQUESTS {
            self.hang_up(peer, now);
        }
    }

    pub(super) fn act_on_slowed(&mut self, now: Now) {
        while let Some((_, peer)) = self.slowed.pop_front_if(|(until, _)| *until <= now.elapsed) {
            let waiting = self.peers.get_mut(&peer).map(|state| mem::take(&mut state.slowed));
            let mut waiting = waiting.into_iter().flatten();
            if let Some(first) = waiting.next() {
                self.act(peer, first, now);
            }
            waiting.for_each(|request| self.act_or_slow(peer, request, now));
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
