//! The requests that take more than one part: coming to a table or the lobby, claiming a name, and
//! commanding a tournament.

use craps_protocol::{
    CloseReason, Code, Game, GuestOrigin, LobbyNews, Name, Person, Place, Refusal, Reply, Step,
    TableId, TokenHash, limits, tournament::Command,
};

use super::{
    CatchUp, Change, Core, Delivery, Peer, Result, SavedClaim, SavedSeat,
    lobby::{Agreement, Meant},
    names::{MUTED, Ownership},
    peers::is_shared_screen,
};

impl Core {
    pub(super) fn introduce_guest(&mut self, peer: Peer, guest: GuestOrigin) -> Result {
        let client = self.names.introduce_guest(peer, guest)?;
        self.peers.entry(peer).and_modify(|state| state.client = client);
        Ok(())
    }

    pub(super) fn make_shared_screen(&mut self, peer: Peer) -> Result {
        if self.names.identity(peer).is_some() {
            return Err(Refusal::new(Code::BadRequest, "A shared screen says so before any name."));
        }
        self.peers.entry(peer).and_modify(|state| state.shared_screen = true);
        Ok(())
    }

    pub(super) fn avoid(&mut self, peer: Peer, names: &[Name]) -> Result {
        let Some(state) = self.peers.get_mut(&peer) else { return Ok(()) };
        if state.avoided.len() + names.len() > limits::AVOIDED {
            let why = format!("The limit is {} people to avoid.", limits::AVOIDED);
            return Err(Refusal::new(Code::BadRequest, why));
        }
        state.avoided.extend(names.iter().map(Name::key));
        Ok(())
    }

    pub(super) fn sit(
        &mut self,
        peer: Peer,
        token: TokenHash,
        asked: &Name,
        place: Place,
        game: Option<Game>,
    ) -> Result {
        if let Some(id) = self.tables.table_of(token) {
            return self.take_back(peer, token, id, None);
        }
        let (name, ownership) = self.names.admit(peer, asked, self.now.elapsed)?;
        let seat = SavedSeat { name, token };
        if let (&Place::Table(id), Ownership::Own) = (&place, ownership) {
            self.tables.check_entry(id, self.peers.get(&peer))?;
            if self.in_tables(|tables, cx| tables.hand_over_seat(id, &seat, cx))? {
                return self.take_back(peer, token, id, None);
            }
        }
        let id = self.in_tables(|tables, cx| tables.sit(peer, seat, place, game, cx))?;
        self.note_at_table(peer, id);
        self.call_off_challenge(peer, ownership);
        self.explain_name(peer, asked, ownership);
        Ok(())
    }

    pub(super) fn take_back(
        &mut self,
        peer: Peer,
        token: TokenHash,
        id: TableId,
        seen: Option<Step>,
    ) -> Result {
        if self.tables.table_of(token) == Some(id) {
            self.tables.check_entry(id, self.peers.get(&peer))?;
            self.at_table(id, |table, cx| table.take_back(peer, token, seen, cx)).transpose()?;
            self.tables.note_taken(token);
            self.note_at_table(peer, id);
        } else {
            // A table that is still open tells nothing to a token that has no seat there.
            self.send_closed(peer, id, seen.filter(|_| !self.tables.open().contains_key(&id)));
        }
        Ok(())
    }

    pub(super) fn watch(
        &mut self,
        peer: Peer,
        id: TableId,
        asked: &Name,
        seen: Option<Step>,
    ) -> Result {
        if seen.is_some() && !self.tables.open().contains_key(&id) {
            self.send_closed(peer, id, seen);
            return Ok(());
        }
        let (name, ownership) = self.names.admit(peer, asked, self.now.elapsed)?;
        let own = ownership == Ownership::Own;
        // Someone who was paired on the way here has not heard of it.
        let seat = self.seat_in_tournament(peer, &name).and_then(|id| self.tables.open().get(&id));
        if own && seat.is_some_and(|table| !table.is_attended_by(&name)) {
            self.call_watcher(peer);
            return Ok(());
        }
        self.tables.check_entry(id, self.peers.get(&peer))?;
        self.at_table(id, |table, cx| table.watch(peer, &name, seen, cx));
        self.note_at_table(peer, id);
        self.call_off_challenge(peer, ownership);
        self.explain_name(peer, asked, ownership);
        if own {
            self.note_present(peer, &name);
        }
        Ok(())
    }

    pub(super) fn enter_lobby(&mut self, peer: Peer, token: TokenHash, asked: &Name) -> Result {
        if self.lobby.name_of(peer).is_some() {
            return Err(Refusal::new(Code::BadRequest, "You are in the lobby already."));
        }
        let (_, ownership) = self.names.admit(peer, asked, self.now.elapsed)?;
        let claimed = ownership == Ownership::Own && !is_shared_screen(&self.peers, peer);
        // A client that was cut off just as it was given a seat has not heard of it.
        let paired = self.seat_in_tournament(peer, asked).filter(|_| claimed);
        // If the seat is taken, only the client knows whether it has the token, so it is let in.
        let is_taken = (paired.and_then(|id| self.tables.open().get(&id)))
            .is_some_and(|table| table.is_taken_by(asked));
        if let Some(table) = self.tables.table_of(token).or(paired.filter(|_| !is_taken)) {
            if let Some(id) = self.tournaments.tournament_at(table) {
                self.in_lobby(|_, cx| cx.tell_whole(peer, id));
            }
            self.outbox.reply(peer, &Reply::Lobby(LobbyNews::Seated(table)));
            return Ok(());
        }
        let rivals = self.lobby.rivals(token, asked, claimed);
        // A request that was slow on an older connection must not put out its own successor.
        if let Some((_, why)) = rivals.iter().find(|(other, _)| *other > peer) {
            return Err(Refusal::new(Code::Replaced, why));
        }
        for (other, why) in rivals {
            self.dismiss(other, Refusal::new(Code::Replaced, why));
        }
        self.in_lobby(|lobby, cx| lobby.enter(peer, token, asked, claimed, cx))?;
        self.note_visit(peer);
        self.explain_name(peer, asked, ownership);
        if is_taken {
            let why = "Another client of yours has taken your seat in this round, and only it can \
                       play that match. Stay here to be called for your next one.";
            self.outbox.notify(peer, &self.peers, why);
        }
        if claimed {
            self.note_present(peer, asked);
        }
        Ok(())
    }

    pub(super) fn answer_challenge(&mut self, peer: Peer, meant: Meant, accept: bool) -> Result {
        let agreed = self.in_lobby(|lobby, cx| lobby.answer(peer, &meant, accept, cx))?;
        let Some(Agreement { challenger, rules, seats }) = agreed else { return Ok(()) };
        let people = [challenger, peer].map(|peer| self.names.identity(peer));
        let seats = seats.into_iter().zip(people).collect();
        let id = self.in_tables(|tables, cx| tables.keep_seats(challenger, rules, seats, cx))?;
        self.in_lobby(|lobby, cx| lobby.seat([challenger, peer], id, cx));
        [challenger, peer].into_iter().for_each(|peer| self.note_absent(peer));
        Ok(())
    }

    pub(super) fn claim(&mut self, peer: Peer, asked: SavedClaim, if_free: bool) -> Result {
        let Some(state) = self.peers.get(&peer) else { return Ok(()) };
        let (claim, new) = self.names.claim(state.client, asked, if_free, self.now.elapsed)?;
        let name = claim.name.clone();
        let mut bearer = None;
        if new {
            tracing::info!(name = name.as_str(), "name claimed");
            self.outbox.store(Change::Claimed(claim));
            bearer = self.in_lobby(|lobby, cx| lobby.hand_over_name(&name, peer, cx));
            bearer.into_iter().for_each(|bearer| self.note_visit(bearer));
        }
        self.outbox.reply(peer, &Reply::Claimed(name.clone()));
        if bearer == Some(peer) {
            self.note_present(peer, &name);
        }
        Ok(())
    }

    pub(super) fn command_tournament(&mut self, peer: Peer, command: Command) -> Result {
        if self.tables.is_single() {
            let why = "This host has one table, so it holds no tournaments. craps-server does.";
            return Err(Refusal::new(Code::NotAllowed, why));
        }
        let Some(name) = self.callable.name_of(peer).cloned() else {
            let why = "A tournament takes commands only from its organiser and its players, in the \
                       lobby and under the names that they have claimed.";
            return Err(Refusal::new(Code::NotAllowed, why));
        };
        if let Command::New { rules, .. } = &command {
            self.tables.check_rules(rules)?;
            self.tables.check_capacity(self.store_full)?;
        }
        if matches!(command, Command::New { .. } | Command::Notice(..)) {
            if self.names.is_muted(peer, &name) {
                return Err(Refusal::new(Code::NotAllowed, MUTED));
            }
            let what = "Chat, with the names and notices of tournaments,";
            self.lobby.count_as_chat(peer, what, self.now.elapsed)?;
        }
        let (obeyed, paired) =
            self.in_tournaments_without_calls(|all, cx| all.command(&name, command, cx));
        // First, since a client leaves the lobby as soon as it is called.
        let obeyed = obeyed.map(|id| self.outbox.reply(peer, &Reply::Obeyed(id)));
        self.call_to_seats(paired);
        obeyed
    }

    /// A client leaves the lobby for a table on a new connection, so a challenge of theirs may be
    /// accepted without their hearing of it. Nobody should wait at that table for them.
    /// A stranger who asks for their claimed name from the same address is someone else.
    fn call_off_challenge(&mut self, peer: Peer, ownership: Ownership) {
        let is_them = ownership != Ownership::Others && !is_shared_screen(&self.peers, peer);
        if let Some(person) = self.names.identity(peer).filter(|_| is_them) {
            self.in_lobby(|lobby, cx| lobby.withdraw_challenge_of(&person, cx));
            self.in_tables(|tables, cx| tables.give_up_kept_seat(&person, cx));
        }
    }

    fn note_at_table(&mut self, peer: Peer, id: TableId) {
        self.peers.entry(peer).and_modify(|state| state.table = Some(id));
        self.in_lobby(|lobby, cx| lobby.leave(peer, cx));
        self.note_visit(peer);
        self.note_absent(peer);
        let is_listed = !id.is_private() && !is_shared_screen(&self.peers, peer);
        if let Some((name, doing)) = self.person(peer).filter(|_| is_listed) {
            let claimed = self.names.ownership(peer, &name, self.now.elapsed) == Ownership::Own;
            let person = Person { id: peer.0, name, claimed, doing };
            self.in_lobby(|lobby, cx| lobby.show(peer, person, cx));
        }
    }

    fn note_visit(&mut self, peer: Peer) {
        if let Some((name, _)) = self.person(peer) {
            self.names.note_visit(peer, name);
        }
    }

    /// Tells a newcomer who `asked` for someone else's name why theirs has a number.
    fn explain_name(&mut self, peer: Peer, asked: &Name, ownership: Ownership) {
        let matters = ownership == Ownership::Others && !is_shared_screen(&self.peers, peer);
        if let Some((got, _)) = self.person(peer).filter(|_| matters) {
            let why = format!(
                "The name {asked} is claimed by someone else here, so you are {got}. If it is yours, use craps claim with its code."
            );
            self.outbox.notify(peer, &self.peers, &why);
        }
    }

    /// Sends what someone missed of a table that has closed, so that their copy is whole.
    fn send_closed(&mut self, peer: Peer, table: TableId, seen: Option<Step>) {
        if let Some(from) = seen {
            let catch_up = CatchUp { from, table: Some(table), until: None };
            self.outbox.tell(peer, Delivery::CatchUp(Box::new(catch_up)));
        }
        self.outbox.reply(peer, &Reply::Closed(CloseReason::Gone));
        self.outbox.tell(peer, Delivery::Hangup);
        self.depart(peer, self.now);
    }
}
