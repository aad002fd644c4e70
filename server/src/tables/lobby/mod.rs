//! The lobby: a room of people who see each other and the tables, talk, and challenge each other.

mod challenges;
mod news;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, VecDeque},
    time::Duration,
};

use challenges::OpenChallenge;
use craps_protocol::{
    Chat, ChatLine, Code, Doing, LobbyNews, Name, Person, Refusal, Reply, TableId, TokenHash,
    limits,
};

use super::{ChatBacklog, Delivery, Now, Peer, RateLimit, Tables, claims::Ownership};

#[derive(Default)]
pub(super) struct Lobby {
    /// Everyone in the lobby or at a public table.
    people: BTreeMap<Peer, Person>,
    /// Those who are in the lobby itself.
    members: BTreeMap<Peer, Member>,
    /// The members by [`Name::key`], and by token.
    named: HashMap<String, Peer>,
    tokens: HashMap<TokenHash, Peer>,
    /// Oldest first, which is the order in which they lapse.
    challenges: VecDeque<OpenChallenge>,
    pub(super) chat: ChatBacklog<{ limits::LOBBY_CHAT }>,
    chat_rate: RateLimit<{ limits::LOBBY_CHAT_RATE }>,
    changed_people: BTreeSet<Peer>,
    changed_tables: BTreeSet<TableId>,
    news_due: Option<Duration>,
}

struct Member {
    name: Name,
    token: TokenHash,
    chat: RateLimit<{ limits::CHAT_RATE }>,
}

impl Lobby {
    pub(super) fn next_deadline(&self) -> Option<Duration> {
        self.challenges.front().map(|first| first.lapses).into_iter().chain(self.news_due).min()
    }

    pub(super) fn has_members(&self) -> bool {
        !self.members.is_empty()
    }

    pub(super) fn name_of(&self, peer: Peer) -> Option<&Name> {
        self.members.get(&peer).map(|member| &member.name)
    }

    fn member(&mut self, peer: Peer) -> Result<&mut Member, Refusal> {
        let outside =
            || Refusal::new(Code::BadRequest, "Enter the lobby, sit down or watch a table first.");
        self.members.get_mut(&peer).ok_or_else(outside)
    }
}

impl Tables {
    pub(super) fn enter_lobby(
        &mut self,
        peer: Peer,
        token: TokenHash,
        asked: &Name,
        now: Now,
    ) -> Result<(), Refusal> {
        if self.lobby.members.contains_key(&peer) {
            return Err(Refusal::new(Code::BadRequest, "You are in the lobby already."));
        }
        // A client that was cut off just as a challenge was accepted has not heard of its seat.
        if let Some(&table) = self.tokens.get(&token) {
            self.tell_news(peer, LobbyNews::Seated(table));
            return Ok(());
        }
        let given = self.admit_name(peer, asked, now)?;
        let claimed = given.ownership == Ownership::Own;
        if let Some(&earlier) = self.lobby.tokens.get(&token) {
            let why = "Another connection has entered the lobby in your place.";
            self.dismiss(earlier, Refusal::new(Code::Replaced, why), now);
        }
        if let Some(&namesake) = self.lobby.named.get(&asked.key()).filter(|_| claimed) {
            let why =
                format!("The owner of the name {asked} has entered the lobby from elsewhere.");
            self.dismiss(namesake, Refusal::new(Code::Replaced, why), now);
        }
        let taken =
            |key: &str| self.lobby.named.contains_key(key) || (!claimed && self.claims.has(key));
        let name = asked.numbered(2, taken);
        self.bans.check_name(&name)?;

        self.lobby.tokens.insert(token, peer);
        self.lobby
            .members
            .insert(peer, Member { name: name.clone(), token, chat: RateLimit::default() });
        tracing::info!(name = name.as_str(), "someone entered the lobby");
        self.introduce(peer, name.clone(), claimed, now);
        if given.ownership == Ownership::Others {
            self.explain_name(peer, asked, &name);
        }
        Ok(())
    }

    /// Takes a name that `owner` has just claimed from whoever else goes by it in the lobby.
    pub(super) fn hand_over_name(&mut self, name: &Name, owner: Peer, now: Now) {
        let Some(peer) = self.lobby.named.remove(&name.key()) else { return };
        let Some(old) = self.lobby.name_of(peer).cloned() else { return };
        if peer == owner {
            return self.introduce(peer, old, true, now);
        }
        let new = old.numbered(2, |key| self.lobby.named.contains_key(key) || self.claims.has(key));
        self.introduce(peer, new.clone(), false, now);
        let why = format!(
            "The name {name} has just been claimed, so you are {new} until you enter the lobby with that claim."
        );
        self.outbox.notify(peer, &self.peers, &why);
    }

    /// Lists a member under `name`, and tells it how the lobby stands.
    fn introduce(&mut self, peer: Peer, name: Name, claimed: bool, now: Now) {
        let Some(member) = self.lobby.members.get_mut(&peer) else { return };
        member.name = name.clone();
        self.lobby.named.insert(name.key(), peer);
        // A client starts afresh at `Entered`, with no challenges.
        self.end_challenges_of(peer);
        let you = Person { id: peer.0, name, claimed, doing: Doing::Idle };
        self.lobby.show(peer, you.clone(), now);
        self.note_arrival(peer);
        self.tell_news(peer, LobbyNews::Entered { you, defaults: self.rules.clone() });
        self.describe_lobby(peer);
    }

    /// Takes `peer` out of the lobby and off its list of people, if it is there.
    pub(super) fn leave_lobby(&mut self, peer: Peer, now: Now) {
        self.lobby.hide(peer, now);
        if let Some(member) = self.lobby.members.remove(&peer) {
            self.lobby.named.remove(&member.name.key());
            self.lobby.tokens.remove(&member.token);
            self.end_challenges_of(peer);
        }
    }

    pub(super) fn say_in_lobby(
        &mut self,
        peer: Peer,
        text: ChatLine,
        now: Now,
    ) -> Result<(), Refusal> {
        let member = self.lobby.member(peer)?;
        member.chat.try_chat("Chat", now.elapsed)?;
        let name = member.name.clone();
        let line = Delivery::of(&Reply::Chat(Chat { seat: None, name: name.clone(), text }));
        self.lobby.chat_rate.try_chat("The whole lobby's chat", now.elapsed)?;
        if let Some(news) = self.gathered_news_of(peer) {
            self.tell_members(&news);
            self.lobby.changed_people.remove(&peer);
        }
        self.tell_members(&line);
        self.lobby.chat.push(name, line);
        Ok(())
    }

    pub(super) fn tick_lobby(&mut self, now: Now) {
        self.end_lapsed_challenges(now);
        if self.lobby.news_due.take_if(|due| *due <= now.elapsed).is_some() {
            self.announce_changes();
        }
    }

    fn tell_news(&mut self, peer: Peer, news: LobbyNews) {
        self.outbox.tell(peer, Delivery::of(&Reply::Lobby(news)));
    }

    fn tell_members(&mut self, delivery: &Delivery) {
        self.lobby.members.keys().for_each(|&peer| self.outbox.tell(peer, delivery.clone()));
    }
}
