//! Claims a name for a client, and gives each client the name that it may go by.

use craps_protocol::{Code, Doing, Name, Refusal, Reply, Token};

use super::{Change, Delivery, Now, Peer, SavedBan, SavedClaim, Tables, claims::Ownership};

/// The name that a client goes by.
pub(super) struct GivenName {
    pub name: Name,
    pub asked_for: Name,
    /// How the client stands to the name that it asked for.
    pub ownership: Ownership,
}

impl Tables {
    /// Takes in the claims and bans that the store held.
    pub(crate) fn restore_claims_and_bans(&mut self, claims: Vec<SavedClaim>, bans: Vec<SavedBan>) {
        claims.into_iter().for_each(|claim| self.claims.insert(claim));
        bans.into_iter().for_each(|ban| self.bans.insert(ban));
    }

    /// The name that `peer` goes by, and where, if it is in the lobby or at any table.
    pub(super) fn person(&self, peer: Peer) -> Option<(Name, Doing)> {
        match self.peers.get(&peer)?.table {
            Some(id) => self.open.get(&id)?.person(peer),
            None => Some((self.lobby.name_of(peer)?.clone(), Doing::Idle)),
        }
    }

    /// A second connection, whose name gets a number, is muted too.
    pub(super) fn is_muted(&self, peer: Peer) -> bool {
        let Some((name, _)) = self.person(peer) else { return false };
        let asked = self.peers.get(&peer).and_then(|state| state.asked.as_ref());
        asked
            .into_iter()
            .chain([&name])
            .any(|name| self.bans.get(name).is_some_and(|ban| ban.only_chat))
    }

    /// Notes that `peer` has come into the lobby or to a table.
    pub(super) fn note_arrival(&mut self, peer: Peer) {
        if let (Some((name, _)), Some(state)) = (self.person(peer), self.peers.get(&peer)) {
            self.bans.note_visit(name, state.origin);
        }
    }

    /// The name for someone who is new at a table or in the lobby, unless it is banned.
    pub(super) fn admit_name(
        &mut self,
        peer: Peer,
        asked: &Name,
        now: Now,
    ) -> Result<GivenName, Refusal> {
        self.bans.check_name(asked)?;
        let given = self.name_for(peer, asked, now);
        self.bans.check_name(&given.name)?;
        if let Some(state) = self.peers.get_mut(&peer) {
            state.asked = Some(asked.clone());
        }
        Ok(given)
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
        // Not `Banned`, which would send away someone who has only tried the name.
        self.bans.check_name(&name).map_err(|_| {
            Refusal::new(Code::BadRequest, format!("The host has banned the name {name}."))
        })?;
        let Some(state) = self.peers.get(&peer) else { return Ok(()) };
        let (claim, new) =
            self.claims.claim(name, token.hash(), if_free, state.origin, now.elapsed)?;

        let name = claim.name.clone();
        if new {
            tracing::info!(name = name.as_str(), "name claimed");
            self.outbox.store(Change::Claimed(claim));
            self.hand_over_name(&name, peer, now);
        }
        self.outbox.tell(peer, Delivery::of(&Reply::Claimed(name)));
        Ok(())
    }

    /// `asked`, with a number if it is someone else's.
    fn name_for(&mut self, peer: Peer, asked: &Name, now: Now) -> GivenName {
        let state = self.peers.get(&peer);
        let ownership = state
            .map_or(Ownership::Others, |state| self.claims.ownership(asked, state, now.elapsed));
        let name = asked.numbered(2, |key| ownership == Ownership::Others && self.claims.has(key));
        GivenName { name, asked_for: asked.clone(), ownership }
    }

    /// Tells a client that goes by `got` why that is not the name it `asked` for.
    pub(super) fn explain_name(&mut self, peer: Peer, asked: &Name, got: &Name) {
        let why = format!(
            "The name {asked} is claimed by someone else here, so you are {got}. If it is yours, use craps claim with its --code."
        );
        self.outbox.notify(peer, &self.peers, &why);
    }
}
