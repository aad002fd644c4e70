//! One table: its seats, its watchers and its matches, one after another. No I/O and no clock.

mod casino;
mod deadlines;
mod pairing;
mod pausable_timer;
mod play;
mod seating;

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use craps_protocol::{
    Awaited, CloseReason, Code, Commitment, EarlyEnd, ListedMatch, ListedTable, Match, MatchId,
    Name, PerSeat, Refusal, Reply, Request, Reveal, RuleChoices, Rules, Seat, Secret, TableId,
    Time, TokenHash, TournamentId,
    casino::{SaltedBets, Seal},
    limits,
    tournament::Outcome,
};
use deadlines::Deadlines;
use rand::rngs::StdRng;

use super::Mode;
use crate::core::{
    Change, ChatBacklog, Delivery, Outbox, Peer, Peers, RateLimit, Recovered, Result, SavedSeat,
    SavedTable, names::Claims, tournaments::Tournaments,
};

/// What a table is given with every request, and where its decisions go.
pub(crate) struct Context<'a> {
    pub now: Duration,
    pub time: Time,
    pub store_full: bool,
    pub rng: &'a mut StdRng,
    pub outbox: &'a mut Outbox,
    pub peers: &'a Peers,
    pub claims: &'a Claims,
    pub tournaments: &'a Tournaments,
    /// Rows are compared only while someone is shown them.
    pub rows_are_shown: bool,
    pub news: Vec<TableNews>,
}

/// What has happened at a table that matters beyond it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum TableNews {
    RowChanged(TableId),
    HungUp(Peer),
    /// A public match for two has ended.
    Result(Box<ListedMatch>),
    PairingStarted(TableId, MatchId),
    PairingEnded {
        table: TableId,
        outcome: Outcome,
        score: PerSeat<u64>,
    },
}

pub(crate) struct Table {
    id: TableId,
    /// Orders tables by age.
    number: u64,
    /// The rules of the first match.
    rules: Rules,
    size: usize,
    tournament: Option<TournamentId>,
    players: PerSeat<Player>,
    watchers: BTreeMap<Peer, Watcher>,
    /// The [`Name::key`] of each watcher.
    watcher_keys: BTreeSet<String>,
    /// How many watchers have asked for a name with each key.
    namesakes: BTreeMap<String, usize>,
    watchers_chat: RateLimit<{ limits::WATCHER_CHAT_RATE }>,
    /// Whether the table is due a new list of its watchers' names.
    watchers_changed: bool,
    /// What was said while a seat was free, for whoever takes it.
    pub(super) waiting_chat: ChatBacklog<{ limits::WAITING_CHAT }>,
    /// The latest match, which may be over.
    state: Option<Match>,
    /// The house's secret for it, if the dice are fair.
    secret: Option<Secret>,
    started: Option<Time>,
    deadlines: Deadlines,
    closed: bool,
    /// When [`Table::wake`] will next be called.
    pub(super) alarm: Option<Duration>,
}

struct Player {
    saved: SavedSeat,
    peer: Option<Peer>,
    /// What they have sent towards the next event. It is not stored, and goes with the connection.
    submission: Option<Submission>,
    chat: RateLimit<{ limits::CHAT_RATE }>,
}

/// With practice dice, there is no commitment and no share.
enum Submission {
    Ready(Option<Commitment>),
    Roll(Option<Reveal>),
    Seal(Seal),
    Unseal(SaltedBets, Option<Reveal>),
}

struct Watcher {
    name: Name,
    /// The key of the name that was asked for.
    asked: String,
    chat: RateLimit<{ limits::CHAT_RATE }>,
}

impl Player {
    fn away(saved: SavedSeat) -> Self {
        Self { saved, peer: None, submission: None, chat: RateLimit::default() }
    }
}

impl Table {
    pub(crate) fn new(id: TableId, number: u64, rules: Rules, mode: Mode) -> Self {
        let (size, timed) = match mode {
            Mode::Local { seats } => (seats, false),
            Mode::Server { .. } | Mode::Host { .. } => (2, true),
        };
        Self {
            id,
            number,
            deadlines: Deadlines::new(&rules, timed),
            rules,
            size,
            tournament: None,
            players: PerSeat::new(),
            watchers: BTreeMap::new(),
            watcher_keys: BTreeSet::new(),
            namesakes: BTreeMap::new(),
            watchers_chat: RateLimit::default(),
            watchers_changed: false,
            waiting_chat: ChatBacklog::default(),
            state: None,
            secret: None,
            started: None,
            closed: false,
            alarm: None,
        }
    }

    pub(crate) fn restored(Recovered { table, state }: Recovered, number: u64, mode: Mode) -> Self {
        let mut table = Self {
            players: table.seats.into_iter().map(Player::away).collect(),
            secret: table.secret,
            started: table.started,
            tournament: table.tournament,
            state,
            ..Self::new(table.id, number, table.rules, mode)
        };
        if table.state.is_some() {
            table.deadlines.allow_full_grace();
        }
        table
    }

    /// Acts on a request from someone at this table. A refusal has changed nothing.
    pub(crate) fn receive(&mut self, peer: Peer, request: Request, cx: &mut Context) -> Result {
        match (request, self.seat_of(peer)) {
            (Request::Say(text), _) => self.say(peer, text, cx),
            (_, None) => Err(Refusal::new(Code::BadRequest, "Only the players can do that.")),
            (Request::Ready { after, commitment }, Some(seat)) => {
                self.ready(seat, after, commitment)
            }
            (Request::Wager { step, amount }, Some(seat)) => self.wager(seat, step, amount, cx),
            (Request::Roll { step, reveal }, Some(seat)) => {
                self.take_share(seat, step, Awaited::Roll, reveal)
            }
            (Request::Share { step, reveal }, Some(seat)) => {
                self.take_share(seat, step, Awaited::Share, Some(reveal))
            }
            (Request::Seal { step, seal }, Some(seat)) => self.take_seal(seat, step, seal),
            (Request::Unseal { step, salted, reveal }, Some(seat)) => {
                self.take_salted_bets(seat, step, salted, reveal)
            }
            (Request::Resign(id), Some(seat)) => self.resign(seat, id, cx),
            (Request::Leave, Some(seat)) => {
                let declined = self.state.is_some() && !self.is_in_play();
                let reason = if declined { CloseReason::Declined } else { CloseReason::Left };
                self.end_and_close(EarlyEnd::Resign(seat), reason, cx);
                Ok(())
            }
            _ => Err(Refusal::new(Code::BadRequest, "That cannot be asked from a seat.")),
        }
    }

    /// Starts a match or rolls if nobody is awaited, and updates the countdowns. It is called
    /// after every request, departure and alarm.
    pub(crate) fn settle(&mut self, cx: &mut Context) {
        if !self.closed {
            self.advance(cx);
        }
        if !self.closed {
            self.keep_time(cx);
        }
    }

    /// Ends the match without a winner and closes the table.
    pub(crate) fn abandon(&mut self, cx: &mut Context) {
        self.end_and_close(EarlyEnd::Abandon, CloseReason::Left, cx);
    }

    pub(crate) fn abandon_match(&mut self, cx: &mut Context) {
        self.end_early(EarlyEnd::Abandon, cx);
    }

    /// As [`Self::abandon`], after telling everyone here `why`.
    pub(crate) fn call_off(&mut self, why: &str, cx: &mut Context) {
        self.audience().for_each(|peer| cx.outbox.notify(peer, cx.peers, why));
        self.end_and_close(EarlyEnd::Abandon, CloseReason::Gone, cx);
    }

    fn end_and_close(&mut self, end: EarlyEnd, reason: CloseReason, cx: &mut Context) {
        self.end_early(end, cx);
        self.close_after(end, reason, cx);
    }

    fn close(&mut self, reason: CloseReason, cx: &mut Context) {
        self.close_after(EarlyEnd::Abandon, reason, cx);
    }

    fn close_after(&mut self, end: EarlyEnd, reason: CloseReason, cx: &mut Context) {
        if !std::mem::replace(&mut self.closed, true) {
            cx.outbox.store(Change::Closed(self.id));
            self.announce(&Reply::Closed(reason), cx);
            cx.outbox.tell_all(self.audience(), &Delivery::Hangup);
            if self.is_of_tournament() {
                self.report_pairing(end, cx);
            }
        }
    }

    fn save(&self, cx: &mut Context) {
        cx.outbox.store(Change::Table(Box::new(SavedTable {
            id: self.id,
            rules: self.rules.clone(),
            seats: self.players.iter().map(|player| player.saved.clone()).collect(),
            latest: self.state.as_ref().map(Match::id),
            secret: self.secret.clone(),
            started: self.started,
            tournament: self.tournament,
        })));
    }

    fn announce(&self, reply: &Reply, cx: &mut Context) {
        cx.outbox.tell_all(self.audience(), &Delivery::of(reply));
    }

    /// Everyone connected to this table, players first.
    pub(crate) fn audience(&self) -> impl Iterator<Item = Peer> {
        self.players.iter().filter_map(|player| player.peer).chain(self.watchers.keys().copied())
    }

    pub(crate) fn tokens(&self) -> impl Iterator<Item = TokenHash> {
        self.players.iter().map(|player| player.saved.token)
    }

    /// The table's row at a server whose rules are `defaults`.
    pub(crate) fn row(&self, defaults: &Rules) -> ListedTable {
        ListedTable {
            game: self.rules.game,
            chips: self
                .state
                .iter()
                .flat_map(|state| state.seats().map(|seat| state.worth(seat)))
                .collect(),
            unusual: RuleChoices::between(&defaults.for_game(self.rules.game), &self.rules),
            table: self.id,
            players: self.names().cloned().collect(),
            wins: self.state.as_ref().map(Match::wins).unwrap_or_default(),
            to: self.rules.to,
            fair: self.rules.dice.is_fair(),
            watchers: self.watchers.len() as u32,
        }
    }

    /// Whether someone who asks for any table may be seated here.
    pub(crate) fn awaits_stranger(&self) -> bool {
        !self.is_full() && !self.closed && !self.id.is_private() && self.owner().is_some()
    }

    /// Whoever opened the table, if they are here.
    pub(crate) fn owner(&self) -> Option<(Peer, &Name)> {
        self.players.first().and_then(|owner| Some((owner.peer?, &owner.saved.name)))
    }

    pub(crate) fn is_in_play(&self) -> bool {
        self.in_play().is_some()
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.closed
    }

    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    fn in_play(&self) -> Option<&Match> {
        self.state.as_ref().filter(|state| state.result().is_none())
    }

    fn is_full(&self) -> bool {
        self.players.len() == self.size
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &Name> {
        self.players.iter().map(|player| &player.saved.name)
    }

    fn seated(&self) -> impl Iterator<Item = (Seat, &Player)> {
        Seat::BOTH.into_iter().zip(&self.players)
    }

    fn seat_of(&self, peer: Peer) -> Option<Seat> {
        self.seated().find(|(_, player)| player.peer == Some(peer)).map(|(seat, _)| seat)
    }
}
