//! Brings people to a table: to a new seat, back to their own, or to watch.

use craps_protocol::{
    CloseReason, Code, Game, Name, Person, Place, Refusal, Reply, Step, TableId, TokenHash,
    wire::Version,
};

use super::{
    CatchUp, Delivery, Mode, Now, Peer, Tables,
    claims::Ownership,
    naming::GivenName,
    open_table::usual_rules,
    table::{Context, Table},
};

impl Tables {
    pub(super) fn sit(
        &mut self,
        peer: Peer,
        token: TokenHash,
        name: &Name,
        place: Place,
        game: Option<Game>,
        now: Now,
    ) -> Result<(), Refusal> {
        if let Some(&id) = self.tokens.get(&token) {
            return self.take_back(peer, token, id, None, now);
        }
        let given = self.admit_name(peer, name, now)?;
        let many_tables = matches!(self.mode, Mode::Server { .. });
        let casino = game.is_some_and(Game::is_casino);

        let id = match place {
            Place::Table(id) => id,
            Place::New { rules, private } if many_tables => {
                self.open_table(peer, self.rules_for(&rules, game.unwrap_or_default())?, private)?
            }
            Place::Any if many_tables => {
                match self.waiting[usize::from(casino)].first_key_value() {
                    Some((_, &id)) => id,
                    None => self.open_table(peer, usual_rules(&self.rules, casino), false)?,
                }
            }
            Place::Any if self.opened == 0 => self.open_table(peer, self.rules.clone(), false)?,
            Place::Any => *self.open.keys().next().ok_or_else(no_table)?,
            _ => {
                let why = "This host has one table, under its own rules. \
                           Join it without rules, --new or --private.";
                return Err(Refusal::new(Code::BadRules, why));
            }
        };
        let played = self.open.get(&id).ok_or_else(no_table)?.rules().game;
        if game.is_some() && played.is_casino() != casino {
            let played = played.as_str();
            let why =
                format!("This table plays the {played} game. To sit there, give --game {played}.");
            return Err(Refusal::new(Code::BadRules, why));
        }
        self.enter_as(peer, id, &given, now, |table, name, cx| table.sit(peer, token, name, cx))?;
        self.tokens.insert(token, id);
        Ok(())
    }

    pub(super) fn take_back(
        &mut self,
        peer: Peer,
        token: TokenHash,
        id: TableId,
        seen: Option<Step>,
        now: Now,
    ) -> Result<(), Refusal> {
        if self.tokens.get(&token) != Some(&id) {
            // A table that is still open tells nothing to a token that has no seat there.
            self.send_closed(peer, id, seen.filter(|_| !self.open.contains_key(&id)), now);
            return Ok(());
        }
        self.enter(peer, id, now, |table, cx| table.take_back(peer, token, seen, cx))
    }

    pub(super) fn watch(
        &mut self,
        peer: Peer,
        id: TableId,
        name: &Name,
        seen: Option<Step>,
        now: Now,
    ) -> Result<(), Refusal> {
        if seen.is_some() && !self.open.contains_key(&id) {
            self.send_closed(peer, id, seen, now);
            return Ok(());
        }
        let given = self.admit_name(peer, name, now)?;
        self.enter_as(peer, id, &given, now, |table, name, cx| {
            table.watch(peer, name, seen, cx);
            Ok(())
        })
    }

    /// As [`Self::enter`], for someone who is new there.
    fn enter_as(
        &mut self,
        peer: Peer,
        id: TableId,
        given: &GivenName,
        now: Now,
        admit: impl FnOnce(&mut Table, &Name, &mut Context<'_>) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.enter(peer, id, now, |table, cx| admit(table, &given.name, cx))?;
        let got = self.open.get(&id).and_then(|table| table.person(peer));
        if let Some((got, _)) = got.filter(|_| given.ownership == Ownership::Others) {
            self.explain_name(peer, &given.asked_for, &got);
        }
        Ok(())
    }

    /// Has the table `admit` someone, and then notes where they are.
    fn enter(
        &mut self,
        peer: Peer,
        id: TableId,
        now: Now,
        admit: impl FnOnce(&mut Table, &mut Context<'_>) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let casino = self.open.get(&id).is_some_and(|table| table.rules().game.is_casino());
        if casino && self.peers.get(&peer).is_some_and(|state| state.version < Version::V2) {
            return Err(Refusal::casino_is_too_new());
        }
        self.at_table(id, now, admit).ok_or_else(no_table)??;
        if let Some(state) = self.peers.get_mut(&peer) {
            state.table = Some(id);
        }
        self.leave_lobby(peer, now);
        self.note_arrival(peer);
        let listed =
            self.open.get(&id).filter(|_| !id.is_private()).and_then(|table| table.person(peer));
        if let Some((name, doing)) = listed {
            let claimed = self.peers.get(&peer).is_some_and(|state| {
                self.claims.ownership(&name, state, now.elapsed) == Ownership::Own
            });
            self.lobby.show(peer, Person { id: peer.0, name, claimed, doing }, now);
        }
        Ok(())
    }

    /// Sends what someone missed of a table that has closed, so that their copy is whole.
    fn send_closed(&mut self, peer: Peer, table: TableId, seen: Option<Step>, now: Now) {
        if let Some(from) = seen {
            let catch_up = CatchUp { from, table: Some(table), until: None };
            self.outbox.tell(peer, Delivery::CatchUp(Box::new(catch_up)));
        }
        self.outbox.tell(peer, Delivery::of(&Reply::Closed(CloseReason::Gone)));
        self.outbox.tell(peer, Delivery::Hangup);
        self.depart(peer, now);
    }
}

fn no_table() -> Refusal {
    Refusal::new(Code::NoTable, "There is no such table; it may have closed. Ask for a new invite.")
}
