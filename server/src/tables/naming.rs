//! Claims a name for a client, and gives each client the name that it may go by.

use craps_protocol::{Code, Name, Refusal, Reply, Token};

use super::{Change, Delivery, Now, Peer, SavedClaim, Tables, claims::Ownership};

/// The name that a client goes by.
pub(super) struct GivenName {
    pub name: Name,
    /// How the client stands to the name that it asked for.
    pub asked: Ownership,
}

impl Tables {
    /// Takes in the claims that the store held.
    pub(crate) fn restore_claims(&mut self, stored: Vec<SavedClaim>) {
        stored.into_iter().for_each(|claim| self.claims.insert(claim));
    }

    pub(super) fn prove(&mut self, peer: Peer, tokens: &[Token]) -> Result<(), Refusal> {
        // So that every further guess costs a new connection.
        let once =
            || Refusal::new(Code::BadRequest, "Claims can be shown only once on a connection.");
        let state =
            self.peers.get_mut(&peer).filter(|state| state.proofs.is_none()).ok_or_else(once)?;
        state.proofs = Some(tokens.iter().map(Token::hash).collect());
        Ok(())
    }

    pub(super) fn claim(
        &mut self,
        peer: Peer,
        name: Name,
        token: &Token,
        if_free: bool,
        now: Now,
    ) -> Result<(), Refusal> {
        let Some(state) = self.peers.get(&peer) else { return Ok(()) };
        let (claim, new) =
            self.claims.claim(name, token.hash(), if_free, state.origin, now.elapsed)?;
        self.outbox.tell(peer, Delivery::of(&Reply::Claimed(claim.name.clone())));
        if new {
            tracing::info!(name = claim.name.as_str(), "name claimed");
            self.outbox.store(Change::Claimed(claim));
        }
        Ok(())
    }

    /// `asked`, with a number if it is someone else's.
    pub(super) fn name_for(&mut self, peer: Peer, asked: &Name, now: Now) -> GivenName {
        let state = self.peers.get(&peer);
        let ownership = state
            .map_or(Ownership::Others, |state| self.claims.ownership(asked, state, now.elapsed));
        let name = asked.numbered(2, |key| ownership == Ownership::Others && self.claims.has(key));
        GivenName { name, asked: ownership }
    }

    /// Tells a client that goes by `got` why that is not the name it `asked` for.
    pub(super) fn explain_name(&mut self, peer: Peer, asked: &Name, got: &Name) {
        let why = format!(
            "The name {asked} is claimed by someone else here, so you are {got}. If it is yours, use craps claim with its --code."
        );
        self.outbox.notify(peer, &self.peers, &why);
    }
}
