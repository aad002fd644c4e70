//! The lobby: a room of people who see each other and the tables, talk, and challenge each other.

mod challenges;
mod news;
#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    time::Duration,
};

use challenges::Challenges;
pub(super) use challenges::Meant;
use craps_protocol::{
    Challenge, ChallengeEnd, Chat, ChatLine, Code, Doing, Game, ListedMatch, LobbyNews, Name,
    Person, Refusal, Reply, RuleChoices, Rules, TableId, TokenHash, limits,
};

use super::{
    ChatBacklog, Delivery, Identity, Outbox, Peer, Peers, RateLimit, Result, SavedSeat,
    names::Names,
    peers::{is_shared_screen, version_of},
    tables::Tables,
    tournaments::Tournaments,
};

/// What the lobby may look at, and where its messages go.
pub(super) struct Context<'a> {
    pub now: Duration,
    /// The time that tournaments go by.
    pub play_time: Duration,
    pub outbox: &'a mut Outbox,
    pub peers: &'a Peers,
    pub names: &'a Names,
    pub tables: &'a Tables,
    pub tournaments: &'a Tournaments,
}

impl Context<'_> {
    fn tell(&mut self, peer: Peer, news: LobbyNews) {
        self.outbox.reply(peer, &Reply::Lobby(news));
    }
}

#[derive(Default)]
pub(super) struct Lobby {
    /// Everyone in the lobby or at a public table.
    people: BTreeMap<Peer, Person>,
    /// Those who are in the lobby itself.
    members: BTreeMap<Peer, Member>,
    /// The members by [`Name::key`], without shared screens, and by token.
    named: HashMap<String, Peer>,
    tokens: HashMap<TokenHash, Peer>,
    challenges: Challenges,
    chat: ChatBacklog<{ limits::LOBBY_CHAT }>,
    chat_rate: RateLimit<{ limits::LOBBY_CHAT_RATE }>,
    changed_people: BTreeSet<Peer>,
    changed_tables: BTreeSet<TableId>,
    results: Vec<ListedMatch>,
    news_due: Option<Duration>,
    /// The game that the host would have a form offer first.
    suggested: Option<Game>,
}

struct Member {
    name: Name,
    token: TokenHash,
    chat: RateLimit<{ limits::CHAT_RATE }>,
}

/// An accepted challenge, which needs a table.
pub(super) struct Agreement {
    pub challenger: Peer,
    pub rules: Rules,
    pub seats: Vec<SavedSeat>,
}

impl Lobby {
    pub(super) fn next_deadline(&self) -> Option<Duration> {
        self.challenges.next_lapse().into_iter().chain(self.news_due).min()
    }

    pub(super) fn suggest(&mut self, game: Option<Game>) {
        self.suggested = game;
    }

    pub(super) fn has_members(&self) -> bool {
        !self.members.is_empty()
    }

    pub(super) fn name_of(&self, peer: Peer) -> Option<&Name> {
        self.members.get(&peer).map(|member| &member.name)
    }

    fn member(&mut self, peer: Peer) -> Result<&mut Member> {
        let outside =
            || Refusal::new(Code::BadRequest, "Enter the lobby, sit down or watch a table first.");
        self.members.get_mut(&peer).ok_or_else(outside)
    }

    /// The members who must be sent away, and why, for a newcomer to enter.
    pub(super) fn rivals(&self, token: TokenHash, name: &Name, own: bool) -> Vec<(Peer, String)> {
        let mut rivals = Vec::new();
        if let Some(&earlier) = self.tokens.get(&token) {
            rivals
                .push((earlier, "Another connection has entered the lobby in your place.".into()));
        }
        if let Some(&namesake) = self.named.get(&name.key()).filter(|_| own) {
            let why = format!("The owner of the name {name} has entered the lobby from elsewhere.");
            rivals.push((namesake, why));
        }
        rivals
    }

    pub(super) fn enter(
        &mut self,
        peer: Peer,
        token: TokenHash,
        asked: &Name,
        claimed: bool,
        cx: &mut Context,
    ) -> Result {
        // The host's words are kept in the chat under the server's name.
        let reserved = |key: &str| cx.names.claims().has(key) || key == Name::server().key();
        let taken = |key: &str| self.named.contains_key(key) || (!claimed && reserved(key));
        let name = asked.numbered(2, taken);
        cx.names.bans().check_name(&name)?;

        self.tokens.insert(token, peer);
        self.members.insert(peer, Member { name: name.clone(), token, chat: RateLimit::default() });
        tracing::info!(name = name.as_str(), "someone entered the lobby");
        self.introduce(peer, name, claimed, cx);
        Ok(())
    }

    /// Takes a name that `owner` has just claimed from whoever else goes by it in the lobby.
    /// Returns who went by it.
    pub(super) fn hand_over_name(
        &mut self,
        name: &Name,
        owner: Peer,
        cx: &mut Context,
    ) -> Option<Peer> {
        let peer = self.named.remove(&name.key())?;
        let old = self.name_of(peer)?.clone();
        if peer == owner {
            self.introduce(peer, old, true, cx);
            return Some(peer);
        }
        let new = old.numbered(2, |key| self.named.contains_key(key) || cx.names.claims().has(key));
        self.introduce(peer, new.clone(), false, cx);
        let why = format!(
            "The name {name} has just been claimed, so you are {new} until you enter the lobby with that claim."
        );
        cx.outbox.notify(peer, cx.peers, &why);
        Some(peer)
    }

    /// Lists a member under `name`, and tells it how the lobby stands.
    fn introduce(&mut self, peer: Peer, name: Name, claimed: bool, cx: &mut Context) {
        let Some(member) = self.members.get_mut(&peer) else { return };
        member.name = name.clone();
        // A client starts afresh at `Entered`, with no challenges.
        self.challenges.end_all_of(peer, None, cx);
        let you = Person { id: peer.0, name, claimed, doing: Doing::Idle };
        if !is_shared_screen(cx.peers, peer) {
            self.named.insert(you.name.key(), peer);
            self.show(peer, you.clone(), cx);
        }
        let mut defaults = cx.tables.defaults().clone();
        if defaults.game.since() > version_of(cx.peers, peer) {
            defaults.game = Game::Casino { rolls: defaults.game.rolls() };
        }
        cx.tell(peer, LobbyNews::Entered { you, defaults });
        if let Some(game) = self.suggested {
            let suggested = Reply::Lobby(LobbyNews::Suggested(game));
            cx.outbox.tell_those_who_decode([peer], cx.peers, &suggested);
        }
        self.describe(peer, cx);
    }

    /// Takes `peer` out of the lobby and off its list of people, if it is there.
    pub(super) fn leave(&mut self, peer: Peer, cx: &mut Context) {
        if self.people.remove(&peer).is_some() {
            self.note_person(peer, cx);
        }
        if let Some(member) = self.members.remove(&peer) {
            let key = member.name.key();
            if self.named.get(&key) == Some(&peer) {
                self.named.remove(&key);
            }
            self.tokens.remove(&member.token);
            self.challenges.end_all_of(peer, Some(peer), cx);
        }
    }

    /// Counts words that reach every member, or refuses them. Returns whose they are.
    pub(super) fn count_as_chat(&mut self, peer: Peer, what: &str, now: Duration) -> Result<Name> {
        let member = self.member(peer)?;
        member.chat.try_chat(what, now)?;
        let name = member.name.clone();
        self.chat_rate.try_chat("The whole lobby's chat", now).map(|()| name)
    }

    pub(super) fn say(&mut self, peer: Peer, text: ChatLine, cx: &mut Context) -> Result {
        let name = self.count_as_chat(peer, "Chat", cx.now)?;
        let line = Delivery::of(&Reply::Chat(Chat { seat: None, name: name.clone(), text }));
        if let Some(news) = self.gathered_news_of(peer) {
            cx.outbox.tell_all(self.members.keys().copied(), &news);
            self.changed_people.remove(&peer);
        }
        cx.outbox.tell_all(self.members.keys().copied(), &line);
        self.chat.push(name, line);
        Ok(())
    }

    /// Keeps a line for newcomers, as if it had been said here.
    pub(super) fn keep_chat(&mut self, line: &Chat) {
        self.chat.push(line.name.clone(), Delivery::of(&Reply::Chat(line.clone())));
    }

    /// Drops what is kept for newcomers of the chat of all but these speakers.
    pub(super) fn retain_chat(&mut self, keeps: impl Fn(&Name) -> bool) {
        self.chat.retain(keeps);
    }

    pub(super) fn challenge(
        &mut self,
        from: Peer,
        to: &Name,
        game: Game,
        choices: &RuleChoices,
        cx: &mut Context,
    ) -> Result {
        let name = self.member(from)?.name.clone();
        if cx.tables.is_single() {
            let why = "This host has one table, and opens no other.";
            return Err(Refusal::new(Code::BadRules, why));
        }
        let to = self.find_member(to)?;
        if to == from {
            return Err(Refusal::new(Code::BadRequest, "You cannot challenge yourself."));
        }
        let rules = cx.tables.rules_for(choices, game)?;
        if rules.game.since() > version_of(cx.peers, to) {
            let them = &self.member(to)?.name;
            let why = format!("A table with house rules needs a newer craps than {them} has.");
            return Err(Refusal::new(Code::BadRules, why));
        }
        cx.peers.get(&from).map_or(Ok(()), |state| cx.tables.check_room(state.client))?;
        self.member(from)?.chat.try_chat("Chat, with challenges,", cx.now)?;
        self.challenges.end_from(from, ChallengeEnd::Withdrawn, cx);
        let offer = Challenge { from: name, to: self.member(to)?.name.clone(), rules };
        if let Some(news) = self.gathered_news_of(from) {
            cx.outbox.tell(to, news);
        }
        self.challenges.add(from, to, offer, cx);
        Ok(())
    }

    pub(super) fn cancel(&mut self, peer: Peer, cx: &mut Context) -> Result {
        if !self.challenges.has_from(peer) {
            return Err(Refusal::new(Code::NoChallenge, "You have no challenge to cancel."));
        }
        self.challenges.end_from(peer, ChallengeEnd::Withdrawn, cx);
        Ok(())
    }

    pub(super) fn withdraw_challenge_of(&mut self, person: &Identity, cx: &mut Context) {
        self.challenges.withdraw_from(person, cx);
    }

    /// An accepted challenge stays open until [`Self::seat`], since there may be no room for its table.
    pub(super) fn answer(
        &mut self,
        to: Peer,
        meant: &Meant,
        accept: bool,
        cx: &mut Context,
    ) -> Result<Option<Agreement>> {
        self.member(to)?;
        let (challenger, rules) = self.challenges.find(to, meant, accept, cx)?;
        if !accept {
            self.challenges.end_from(challenger, ChallengeEnd::Declined, cx);
            return Ok(None);
        }
        let mut seats = Vec::new();
        for peer in [challenger, to] {
            let Member { name, token, .. } = self.member(peer)?;
            if cx.tables.table_of(*token).is_some() {
                return Err(Refusal::new(Code::NoChallenge, "One of you has a seat already."));
            }
            seats.push(SavedSeat { name: name.clone(), token: *token });
        }
        Ok(Some(Agreement { challenger, rules, seats }))
    }

    /// Sends two members to their table. That ends their other challenges, so only one becomes a table.
    pub(super) fn seat(&mut self, pair: [Peer; 2], table: TableId, cx: &mut Context) {
        self.challenges.forget_between(pair);
        pair.into_iter().for_each(|peer| self.send_to_seat(peer, table, cx));
    }

    pub(super) fn send_to_seat(&mut self, peer: Peer, table: TableId, cx: &mut Context) {
        self.leave(peer, cx);
        cx.tell(peer, LobbyNews::Seated(table));
    }

    fn find_member(&self, name: &Name) -> Result<Peer> {
        let key = name.key();
        self.named.get(&key).copied().ok_or_else(|| {
            let why = match self.people.values().find(|person| person.name.key() == key) {
                Some(person) if person.doing == Doing::Playing => {
                    format!("{} is playing at a table.", person.name)
                }
                Some(person) => format!("{} is watching a table.", person.name),
                None => format!("Nobody called {name} is here."),
            };
            Refusal::new(Code::NoPerson, why)
        })
    }

    pub(super) fn tick(&mut self, cx: &mut Context) {
        self.challenges.end_lapsed(cx);
        if self.news_due.take_if(|due| *due <= cx.now).is_some() {
            self.announce_changes(cx);
        }
    }
}
