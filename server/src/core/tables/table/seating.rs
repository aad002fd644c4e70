//! Who is at the table: sitting down, coming back, watching, talking and going away.

use craps_protocol::{
    Chat, ChatLine, Code, Doing, Joined, Match, Name, Refusal, Reply, Seat, Step, TokenHash, limits,
};

use super::{Context, Player, Table, Watcher};
use crate::core::{CatchUp, Delivery, Peer, RateLimit, Result, SavedSeat};

impl Table {
    pub(crate) fn sit(
        &mut self,
        peer: Peer,
        token: TokenHash,
        name: &Name,
        cx: &mut Context,
    ) -> Result {
        if self.is_full() {
            return Err(Refusal::new(Code::TableFull, "Both seats at this table are taken."));
        }
        // Watchers are marked wherever they appear, so they cannot take a name from a player.
        let own = name.key();
        let name =
            name.numbered(2, |key| self.is_a_player(key) || (key != own && cx.claims.has(key)));
        self.players.push(Player::away(SavedSeat { name, token }));
        self.save(cx);
        self.take_back(peer, token, None, cx)?;
        std::mem::take(&mut self.waiting_chat).lines().for_each(|line| cx.outbox.tell(peer, line));
        Ok(())
    }

    /// Gives every seat to someone who has yet to come.
    pub(crate) fn keep_seats(&mut self, seats: Vec<SavedSeat>, cx: &mut Context) {
        self.tournament = cx.tournaments.tournament_at(self.id);
        self.players = seats.into_iter().map(Player::away).collect();
        self.save(cx);
    }

    /// The name that `peer` has here, and what it does.
    pub(crate) fn person(&self, peer: Peer) -> Option<(Name, Doing)> {
        match self.seat_of(peer) {
            Some(seat) => Some((self.players[seat.index()].saved.name.clone(), Doing::Playing)),
            None => Some((self.watchers.get(&peer)?.name.clone(), Doing::Watching)),
        }
    }

    pub(super) fn name_watchers(&mut self, cx: &mut Context) {
        if std::mem::take(&mut self.watchers_changed) {
            let named = self.watchers.values().take(limits::NAMED_WATCHERS);
            let reply = Reply::Watchers(named.map(|watcher| watcher.name.clone()).collect());
            cx.outbox.tell_those_who_decode(self.audience(), cx.peers, &reply);
        }
    }

    /// Gives the token's seat to `peer`, even if another connection still seems to hold it.
    pub(crate) fn take_back(
        &mut self,
        peer: Peer,
        token: TokenHash,
        seen: Option<Step>,
        cx: &mut Context,
    ) -> Result {
        let replaced = || Refusal::new(Code::Replaced, "Another client has taken this seat back.");
        let mut seats = Seat::BOTH.into_iter().zip(&mut self.players);
        let (seat, player) = seats
            .find(|(_, player)| player.saved.token == token)
            // A request that was slow on an older connection must not unseat its own successor.
            .filter(|(_, player)| player.peer < Some(peer))
            .ok_or_else(replaced)?;
        if let Some(old) = player.peer.replace(peer) {
            cx.outbox.refuse(old, replaced());
            cx.outbox.tell(old, Delivery::Hangup);
        }
        player.submission = None;
        let name = player.saved.name.clone();
        tracing::info!(table = self.id.label(), %seat, name = name.as_str(), "player came");
        if !self.is_full() {
            self.deadlines.new_turn();
        }
        self.welcome(peer, Some(seat), name, seen, cx);
        self.watchers_changed |= !self.watchers.is_empty();
        self.deadlines.tell_status();
        Ok(())
    }

    pub(crate) fn watch(&mut self, peer: Peer, name: &Name, seen: Option<Step>, cx: &mut Context) {
        // Counting on from its namesakes finds a free number at once, even in a crowd of them.
        let asked = name.key();
        let namesakes = self.namesakes.entry(asked.clone()).or_default();
        *namesakes += 1;
        let number = (*namesakes).max(2);
        let name = name.numbered(number, |key| {
            self.is_a_player(key)
                || self.watcher_keys.contains(key)
                || (key != asked && cx.claims.has(key))
        });
        self.watcher_keys.insert(name.key());
        tracing::info!(table = self.id.label(), name = name.as_str(), "watcher came");
        self.watchers
            .insert(peer, Watcher { name: name.clone(), asked, chat: RateLimit::default() });
        self.welcome(peer, None, name, seen, cx);
        cx.outbox.reply(peer, &Reply::Status(self.status(cx.now)));
        self.watchers_changed = true;
        self.deadlines.tell_status_soon(cx.now);
    }

    pub(crate) fn is_a_player(&self, key: &str) -> bool {
        self.names().any(|name| name.key() == key)
    }

    /// Says where `peer` is, and sends exactly the events it has not seen.
    fn welcome(
        &self,
        peer: Peer,
        seat: Option<Seat>,
        name: Name,
        seen: Option<Step>,
        cx: &mut Context,
    ) {
        let joined = Joined { table: self.id, seat, name, rules: self.rules.clone() };
        cx.outbox.reply(peer, &Reply::Joined(joined));
        if let Some(brief) = self.tournament.and_then(|_| cx.tournaments.brief(self.id)) {
            cx.outbox.tell_those_who_decode(
                [peer],
                cx.peers,
                &Reply::AtTournament(Box::new(brief)),
            );
        }
        if let Some(next) = self.state.as_ref().map(Match::step).filter(|&next| seen != Some(next))
        {
            let from = seen.unwrap_or(Step { seq: 0, ..next });
            let catch_up = CatchUp { from, table: Some(self.id), until: Some(next) };
            cx.outbox.tell(peer, Delivery::CatchUp(Box::new(catch_up)));
        }
    }

    pub(crate) fn depart(&mut self, peer: Peer, cx: &mut Context) {
        let table = self.id.label();
        if let Some(seat) = self.seat_of(peer) {
            let player = &mut self.players[seat.index()];
            (player.peer, player.submission) = (None, None);
            tracing::info!(table, %seat, name = player.saved.name.as_str(), "player went away");
        } else if let Some(watcher) = self.watchers.remove(&peer) {
            self.watcher_keys.remove(&watcher.name.key());
            if let Some(count @ 2..) = self.namesakes.remove(&watcher.asked) {
                self.namesakes.insert(watcher.asked, count - 1);
            }
            tracing::info!(table, name = watcher.name.as_str(), "watcher left");
            self.watchers_changed = true;
            self.deadlines.tell_status_soon(cx.now);
        }
    }

    pub(super) fn say(&mut self, peer: Peer, text: ChatLine, cx: &mut Context) -> Result {
        let absent = || Refusal::new(Code::BadRequest, "You are not at the table.");
        let (seat, (name, _)) = (self.seat_of(peer), self.person(peer).ok_or_else(absent)?);
        let rate_limit = match seat {
            Some(seat) => &mut self.players[seat.index()].chat,
            None => &mut self.watchers.get_mut(&peer).ok_or_else(absent)?.chat,
        };
        rate_limit.try_chat("Chat", cx.now)?;
        if seat.is_none() {
            self.watchers_chat.try_chat("The watchers' chat", cx.now)?;
        }
        let line = Chat { seat, name, text };
        self.keep_chat(&line);
        self.announce(&Reply::Chat(line), cx);
        Ok(())
    }

    /// Keeps a line for whoever takes the free seat, if there is one.
    pub(crate) fn keep_chat(&mut self, line: &Chat) {
        if !self.is_full() {
            self.waiting_chat.push(line.name.clone(), Delivery::of(&Reply::Chat(line.clone())));
        }
    }
}
