//! Passes each request to the part that acts on it, unless it must wait or comes too fast.

use craps_protocol::{
    Code, Refusal, Reply, Request,
    limits::{self, PAGE_ROWS},
    wire::{Message, Version},
};

use super::{
    Core, Delivery, Now, Peer, Result, SavedClaim, lobby::Meant, names, peers::version_of,
};

impl Core {
    /// Acts on a request, or refuses it.
    pub fn receive(&mut self, peer: Peer, request: Request, now: Now) {
        // Deadlines first, so a request that races one has a single outcome.
        self.tick(now);
        if self.time.is_paused() && !is_history(&request) && !is_preamble(&request) {
            return self.defer(peer, request);
        }
        self.act_or_slow(peer, request);
    }

    /// While a commit is stuck, play stops and requests wait.
    pub(super) fn pause(&mut self) {
        tracing::warn!("play is paused until the store can be written");
        self.time.set_paused(true);
        let paused = Delivery::of(&Reply::Paused);
        for (&peer, _) in self.peers.iter().filter(|(_, state)| state.table.is_some()) {
            self.outbox.tell_now(peer, paused.clone());
        }
    }

    fn defer(&mut self, peer: Peer, request: Request) {
        let Some(state) = self.peers.get_mut(&peer) else { return };
        if state.table.is_none() && state.deferred.is_empty() {
            self.outbox.tell_now(peer, Delivery::of(&Reply::Paused));
        }
        state.deferred.push(request);
        if state.deferred.len() > limits::DEFERRED_REQUESTS {
            self.hang_up(peer);
        }
    }

    pub(super) fn resume(&mut self) {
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
            self.receive(peer, request, self.now);
        }
    }

    fn act_or_slow(&mut self, peer: Peer, request: Request) {
        if !self.names.must_wait(peer, &request, self.now.elapsed) {
            self.act(peer, request);
        } else if self.names.hold(peer, request, self.now.elapsed) > limits::DEFERRED_REQUESTS {
            self.hang_up(peer);
        }
    }

    pub(super) fn act_on_slowed(&mut self) {
        while let Some((peer, held)) = self.names.take_due(self.now.elapsed) {
            let mut held = held.into_iter();
            if let Some(first) = held.next() {
                self.act(peer, first);
            }
            held.for_each(|request| self.act_or_slow(peer, request));
        }
    }

    fn act(&mut self, peer: Peer, request: Request) {
        let Some(state) = self.peers.get(&peer) else { return };
        let prompted = is_play(&request);
        let speaks = matches!(request, Request::Say(_) | Request::Challenge { .. });
        let is_muted =
            || self.person(peer).is_some_and(|(name, _)| self.names.is_muted(peer, &name));
        let done = match state.table {
            _ if request.since() > state.version => {
                Some(Err(Refusal::new(Code::BadRequest, "That needs a later protocol version.")))
            }
            _ if state.shared_screen && takes_part(&request) => {
                Some(Err(Refusal::new(Code::BadRequest, "A shared screen can only watch.")))
            }
            _ if speaks && is_muted() => {
                // A notice, since a client of protocol version 1 would leave its table at a refusal.
                self.outbox.notify(peer, &self.peers, names::MUTED);
                None
            }
            Some(id) => self.at_table(id, |table, cx| table.receive(peer, request, cx)),
            None => Some(self.away_from_tables(peer, request)),
        };
        match done {
            Some(Err(why)) if why.code == Code::Banned => self.dismiss(peer, why),
            Some(Err(why)) => {
                self.outbox.refuse(peer, why);
                self.count_unprompted(peer);
            }
            _ if !prompted => self.count_unprompted(peer),
            _ => {}
        }
    }

    /// Acts on a request from someone who is at no table.
    fn away_from_tables(&mut self, peer: Peer, request: Request) -> Result {
        match request {
            Request::Sit { token, name, place } => self.sit(peer, token.hash(), &name, place, None),
            Request::SitFor { token, name, place, game } => {
                self.sit(peer, token.hash(), &name, place, Some(game))
            }
            Request::Resume { token, table, seen } => {
                self.take_back(peer, token.hash(), table, seen)
            }
            Request::Watch { table, name, seen } => self.watch(peer, table, &name, seen),
            Request::Guest(guest) => self.introduce_guest(peer, guest),
            Request::Avoid(names) => self.avoid(peer, &names),
            Request::SharedScreen => self.make_shared_screen(peer),
            Request::Tournament(command) => self.command_tournament(peer, command),
            Request::Prove(tokens) => self.names.prove(peer, &tokens),
            Request::Claim { name, token, if_free } => {
                self.claim(peer, SavedClaim { name, token: token.hash() }, if_free)
            }
            Request::EnterLobby { token, name } => self.enter_lobby(peer, token.hash(), &name),
            Request::RefreshLobby => self.in_lobby(|lobby, cx| lobby.send_gathered_news(peer, cx)),
            Request::Say(text) => self.in_lobby(|lobby, cx| lobby.say(peer, text, cx)),
            Request::Challenge { to, game, rules } => {
                self.in_lobby(|lobby, cx| lobby.challenge(peer, &to, game, &rules, cx))
            }
            Request::AnswerChallenge { from, accept } => {
                self.answer_challenge(peer, Meant::Unnamed(from), accept)
            }
            Request::AnswerOffer { from, rules, accept } => {
                self.answer_challenge(peer, Meant::Offer(from, rules), accept)
            }
            Request::CancelChallenge => self.in_lobby(|lobby, cx| lobby.cancel(peer, cx)),
            Request::Tables { after } => {
                let rows = self.tables.rows_after(after, Version::V1);
                self.outbox
                    .reply(peer, &Reply::Tables(rows.take(PAGE_ROWS).map(Into::into).collect()));
                Ok(())
            }
            Request::ListTables { after } => {
                let rows = self.tables.rows_after(after, version_of(&self.peers, peer));
                self.outbox.reply(peer, &Reply::TableList(rows.take(PAGE_ROWS).collect()));
                Ok(())
            }
            // Reading history needs no commit, so it does not wait behind one.
            request if is_history(&request) => {
                self.outbox.tell_now(peer, Delivery::LookUp(Box::new(request)));
                Ok(())
            }
            _ => Err(Refusal::new(Code::BadRequest, "Sit down or watch a table first.")),
        }
    }

    fn count_unprompted(&mut self, peer: Peer) {
        let state = self.peers.get_mut(&peer);
        if state.is_some_and(|state| !state.unprompted.try_use(self.now.elapsed)) {
            let (most, window) = (limits::REQUEST_RATE, limits::RATE_WINDOW.as_secs());
            let why = format!("The limit is {most} unprompted requests in {window} seconds.");
            self.dismiss(peer, Refusal::new(Code::TooFast, why));
        }
    }
}

/// Whether a request answers the table, and so may come at any speed.
fn is_play(request: &Request) -> bool {
    use Request::{Ready, Resign, Roll, Seal, Share, Unseal, Wager};
    matches!(
        request,
        Ready { .. }
            | Wager { .. }
            | Roll { .. }
            | Share { .. }
            | Seal { .. }
            | Unseal { .. }
            | Resign(_)
    )
}

/// Whether a request speaks, or leads to a seat or a name.
fn takes_part(request: &Request) -> bool {
    use Request::{Challenge, Claim, Resume, Say, Sit, SitFor, Tournament};
    matches!(
        request,
        Say(_)
            | Challenge { .. }
            | Sit { .. }
            | SitFor { .. }
            | Resume { .. }
            | Claim { .. }
            | Tournament(_)
    )
}

/// Whether a request only describes its connection. Holding it would hold up a look at history.
fn is_preamble(request: &Request) -> bool {
    matches!(request, Request::Guest(_) | Request::Avoid(_) | Request::SharedScreen)
}

fn is_history(request: &Request) -> bool {
    use Request::{
        Fetch, FetchTournament, FindMatch, League, ListMatches, ListTournaments, Matches, Standings,
    };
    matches!(
        request,
        Matches { .. }
            | ListMatches { .. }
            | Standings { .. }
            | League { .. }
            | FindMatch(_)
            | Fetch(_)
            | ListTournaments { .. }
            | FetchTournament(_)
    )
}
