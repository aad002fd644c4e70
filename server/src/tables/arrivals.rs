//! What can be asked away from a table: a seat, a place to watch, the lobby, or a list.

use std::ops::Bound;

use craps_protocol::{
    CloseReason, Code, Game, ListedTable, Name, Person, Place, Refusal, Reply, Request, Step,
    TableId, TokenHash, limits, wire::Version,
};

use super::table::{Context, Table};
use super::{
    CatchUp, Delivery, MatchQuery, Mode, Now, Peer, Tables, claims::Ownership, naming::GivenName,
};

impl Tables {
    /// Acts on a request from someone who is at no table.
    pub(super) fn away_from_tables(
        &mut self,
        peer: Peer,
        request: Request,
        now: Now,
    ) -> Result<(), Refusal> {
        match request {
            Request::Sit { token, name, place } => {
                self.sit(peer, token.hash(), &name, place, None, now)
            }
            Request::SitFor { token, name, place, game } => {
                self.sit(peer, token.hash(), &name, place, Some(game), now)
            }
            Request::Resume { token, table, seen } => {
                let token = token.hash();
                if self.tokens.get(&token) != Some(&table) {
                    // A table that is still open tells nothing to a token that has no seat there.
                    self.send_closed(
                        peer,
                        table,
                        seen.filter(|_| !self.open.contains_key(&table)),
                        now,
                    );
                    return Ok(());
                }
                self.enter(peer, table, now, |table, cx| table.take_back(peer, token, seen, cx))
            }
            Request::Watch { table, seen: seen @ Some(_), .. }
                if !self.open.contains_key(&table) =>
            {
                self.send_closed(peer, table, seen, now);
                Ok(())
            }
            Request::Watch { table, name, seen } => {
                let given = self.admit_name(peer, &name, now)?;
                self.enter_as(peer, table, &given, now, |table, name, cx| {
                    table.watch(peer, name, seen, cx);
                    Ok(())
                })
            }
            Request::Prove(tokens) => self.prove(peer, &tokens),
            Request::Claim { name, token, if_free } => self.claim(peer, name, &token, if_free, now),
            Request::EnterLobby { token, name } => self.enter_lobby(peer, token.hash(), &name, now),
            Request::CatchUp => self.catch_up(peer),
            Request::Say(text) => self.say_in_lobby(peer, text, now),
            Request::Challenge { to, game, rules } => self.challenge(peer, &to, game, &rules, now),
            Request::AnswerChallenge { from, accept } => {
                self.answer_challenge(peer, from.as_ref(), accept, now)
            }
            Request::Tables { after } => {
                let classic = self.rows_after(after).filter(|row| !row.game.is_casino());
                let rows = classic.take(limits::PAGE_ROWS).map(Into::into).collect();
                self.outbox.tell(peer, Delivery::of(&Reply::Tables(rows)));
                Ok(())
            }
            Request::ListTables { after } => {
                let rows = self.rows_after(after).take(limits::PAGE_ROWS).collect();
                self.outbox.tell(peer, Delivery::of(&Reply::TableList(rows)));
                Ok(())
            }
            other => self.look_up(peer, other),
        }
    }

    pub(super) fn rows_after(&self, after: Option<TableId>) -> impl Iterator<Item = ListedTable> {
        let later = (after.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded);
        self.open
            .range(later)
            .filter(|(id, _)| !id.is_private())
            .map(|(_, table)| table.row(&self.rules))
    }

    /// Reading history needs no commit, so it does not wait behind one.
    fn look_up(&mut self, peer: Peer, request: Request) -> Result<(), Refusal> {
        let list = |query| Delivery::Matches(Box::new(query));
        let stored = match request {
            Request::Matches { player, before } => {
                list(MatchQuery { player, versus: None, before, both_games: false })
            }
            Request::ListMatches { player, versus, before } => {
                list(MatchQuery { player, versus, before, both_games: true })
            }
            Request::Standings { filter, skip } => Delivery::Standings(Box::new((filter, skip))),
            Request::FindMatch(start) => Delivery::FindMatch(start.into()),
            Request::Fetch(match_id) => Delivery::Fetch(Box::new(Step { match_id, seq: 0 })),
            _ => return Err(Refusal::new(Code::BadRequest, "Sit down or watch a table first.")),
        };
        self.outbox.tell_now(peer, stored);
        Ok(())
    }

    fn sit(
        &mut self,
        peer: Peer,
        token: TokenHash,
        name: &Name,
        place: Place,
        game: Option<Game>,
        now: Now,
    ) -> Result<(), Refusal> {
        if let Some(&id) = self.tokens.get(&token) {
            return self.enter(peer, id, now, |table, cx| table.take_back(peer, token, None, cx));
        }
        let given = self.admit_name(peer, name, now)?;
        let lobby = matches!(self.mode, Mode::Lobby { .. });
        let casino = game.is_some_and(Game::is_casino);

        let id = match place {
            Place::Table(id) => id,
            Place::New { rules, private } if lobby => {
                self.open_table(peer, self.rules_for(&rules, game.unwrap_or_default())?, private)?
            }
            Place::Any if lobby => match self.waiting[usize::from(casino)].first_key_value() {
                Some((_, &id)) => id,
                None => self.open_table(
                    peer,
                    self.rules.for_game(if casino { Game::CASINO } else { Game::Classic }),
                    false,
                )?,
            },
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
        let got = self.open.get(&id).and_then(|table| table.visitor(peer));
        if let Some((got, _)) = got.filter(|_| given.ownership == Ownership::Others) {
            self.explain_name(peer, &given.asked_for, &got);
        }
        Ok(())
    }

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
        let visitor =
            self.open.get(&id).filter(|_| !id.is_private()).and_then(|table| table.visitor(peer));
        if let Some((name, doing)) = visitor {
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
