//! Passes each request to the part that acts on it, and limits how fast requests may come.

use craps_protocol::{Code, Refusal, Request, limits, wire::Message};

use super::{Now, Peer, Tables, bans};

impl Tables {
    /// Acts on a request, or refuses it.
    pub fn receive(&mut self, peer: Peer, request: Request, now: Now) {
        // Deadlines first, so a request that races one has a single outcome.
        self.tick(now);
        if self.time.is_paused() && !is_history(&request) {
            return self.defer(peer, request, now);
        }
        self.act_or_slow(peer, request, now);
    }

    pub(super) fn act(&mut self, peer: Peer, request: Request, now: Now) {
        let Some(state) = self.peers.get(&peer) else { return };
        let prompted = is_play(&request);
        let done = match state.table {
            _ if request.since() > state.version => {
                Some(Err(Refusal::new(Code::BadRequest, "That needs a later protocol version.")))
            }
            _ if is_speech(&request) && self.is_muted(peer) => {
                // A notice, since a client of protocol version 1 would leave its table at a refusal.
                self.outbox.notify(peer, &self.peers, bans::MUTED);
                None
            }
            Some(id) => self.at_table(id, now, |table, cx| table.receive(peer, request, cx)),
            None => Some(self.away_from_tables(peer, request, now)),
        };
        match done {
            Some(Err(why)) if why.code == Code::Banned => self.dismiss(peer, why, now),
            Some(Err(why)) => {
                self.outbox.refuse(peer, why);
                self.count_unprompted(peer, now);
            }
            _ if !prompted => self.count_unprompted(peer, now),
            _ => {}
        }
    }

    /// Acts on a request from someone who is at no table.
    fn away_from_tables(&mut self, peer: Peer, request: Request, now: Now) -> Result<(), Refusal> {
        match request {
            Request::Sit { token, name, place } => {
                self.sit(peer, token.hash(), &name, place, None, now)
            }
            Request::SitFor { token, name, place, game } => {
                self.sit(peer, token.hash(), &name, place, Some(game), now)
            }
            Request::Resume { token, table, seen } => {
                self.take_back(peer, token.hash(), table, seen, now)
            }
            Request::Watch { table, name, seen } => self.watch(peer, table, &name, seen, now),
            Request::Prove(tokens) => self.prove(peer, &tokens),
            Request::Claim { name, token, if_free } => self.claim(peer, name, &token, if_free, now),
            Request::EnterLobby { token, name } => self.enter_lobby(peer, token.hash(), &name, now),
            Request::RefreshLobby => self.send_gathered_news(peer),
            Request::Say(text) => self.say_in_lobby(peer, text, now),
            Request::Challenge { to, game, rules } => self.challenge(peer, &to, game, &rules, now),
            Request::AnswerChallenge { from, accept } => {
                self.answer_challenge(peer, from.as_ref(), accept, now)
            }
            Request::Tables { after } => {
                self.list_classic_tables(peer, after);
                Ok(())
            }
            Request::ListTables { after } => {
                self.list_tables(peer, after);
                Ok(())
            }
            other => self.look_up(peer, other),
        }
    }

    fn count_unprompted(&mut self, peer: Peer, now: Now) {
        let state = self.peers.get_mut(&peer);
        if state.is_some_and(|state| !state.unprompted.try_use(now.elapsed)) {
            let (most, window) = (limits::REQUEST_RATE, limits::RATE_WINDOW.as_secs());
            let why = format!("The limit is {most} unprompted requests in {window} seconds.");
            self.dismiss(peer, Refusal::new(Code::TooFast, why), now);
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

fn is_speech(request: &Request) -> bool {
    matches!(request, Request::Say(_) | Request::Challenge { .. })
}

fn is_history(request: &Request) -> bool {
    use Request::{Fetch, FindMatch, ListMatches, Matches, Standings};
    matches!(
        request,
        Matches { .. } | ListMatches { .. } | Standings { .. } | FindMatch(_) | Fetch(_)
    )
}
