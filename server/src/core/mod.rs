//! The server's core, a state machine with no I/O. It is given requests and the time, and gives back
//! changes to store and, once those are committed, what to tell whom.
//!
//! `tables`, `lobby`, `names` and `tournaments` each own their state, and never change each other's.
//! `Core` passes each request to one of them, and what that decides to the others.

mod admin;
mod arrivals;
mod callable;
mod calls_to_seats;
mod chat_backlog;
mod client;
mod lobby;
mod names;
mod origin;
mod outbox;
mod peers;
mod play_time;
mod rate_limit;
mod requests;
mod tables;
#[cfg(test)]
mod tests;
mod tournaments;

use std::{collections::BTreeSet, time::Duration};

pub(crate) use admin::{AdminAction, AdminAnswer, AdminResult, Census};
use callable::Callable;
use chat_backlog::ChatBacklog;
pub(crate) use client::Account;
use client::{Client, Identity, Tally};
use craps_protocol::{
    Doing, Game, Name, Refusal, Rules, TableId, Time, TokenHash, TournamentId,
    tournament::Tournament, wire::Version,
};
use lobby::Lobby;
use names::Names;
pub use origin::Origin;
pub use outbox::{
    CatchUp, Change, Delivery, EventPage, Recovered, SavedBan, SavedClaim, SavedSeat, SavedTable,
};
use outbox::{CommitCount, Outbox};
pub use peers::Peer;
pub(crate) use peers::too_new;
use peers::{PeerState, Peers};
use play_time::PlayTime;
use rand::rngs::StdRng;
use rate_limit::RateLimit;
pub use tables::Caps;
pub use tables::Mode;
use tables::{Table, TableNews, Tables};
pub(crate) use tournaments::SHOWN_ENDED;
pub use tournaments::pair_round;
use tournaments::{TournamentNews, Tournaments};

type Result<T = (), E = Refusal> = std::result::Result<T, E>;

/// The current time, which is passed in so that the core reads no clock.
#[derive(Clone, Copy, Debug)]
pub struct Now {
    /// Since any fixed moment; never goes back.
    pub elapsed: Duration,
    /// What events are stamped with.
    pub time: Time,
}

/// The authority on every table and everyone connected.
pub struct Core {
    tables: Tables,
    lobby: Lobby,
    names: Names,
    tournaments: Tournaments,
    callable: Callable,
    peers: Peers,
    outbox: Outbox,
    rng: StdRng,
    /// When the input came that is being acted on.
    now: Now,
    time: PlayTime,
    store_full: bool,
}

impl Core {
    /// Starts with the tables that the store held. Every deadline starts afresh.
    pub fn new(mode: Mode, rules: Rules, rng: StdRng, stored: Vec<Recovered>, now: Now) -> Self {
        let (tables, time) = (Tables::new(mode, rules), PlayTime::new(now.elapsed));
        let (lobby, names, tournaments, callable, peers, outbox) = Default::default();
        let mut core = Self {
            tables,
            lobby,
            names,
            tournaments,
            callable,
            peers,
            outbox,
            rng,
            now,
            time,
            store_full: false,
        };
        for table in stored {
            core.in_tables(|tables, cx| tables.restore(table, cx));
        }
        core
    }

    /// Takes in the host's caps, and the claims and bans that the store held.
    pub fn restrict(&mut self, caps: Caps, claims: Vec<SavedClaim>, bans: Vec<SavedBan>) {
        self.tables.set_caps(caps);
        self.names.restore(claims, bans);
    }

    /// Takes in the tournaments that the store held, with the ended ones in the order of their ends.
    /// `used_ids` are those of all that it holds, however old.
    pub fn resume_tournaments(
        &mut self,
        stored: Vec<Tournament>,
        used_ids: BTreeSet<TournamentId>,
    ) {
        self.tournaments = Tournaments::restore(stored, used_ids, self.time.now());
    }

    /// Sets the game that the lobby's forms offer first.
    pub(crate) fn suggest(&mut self, game: Option<Game>) {
        self.lobby.suggest(game);
    }

    /// A connection has been admitted.
    pub fn arrive(&mut self, peer: Peer, version: Version, origin: Origin) {
        let (client, (avoided, shared_screen, table, unprompted, deferred)) =
            (origin.into(), Default::default());
        self.peers.insert(
            peer,
            PeerState { version, client, avoided, shared_screen, table, unprompted, deferred },
        );
        if self.names.bans().covers(client) {
            self.outbox.dismiss(peer, &self.peers, names::banned());
            self.peers.remove(&peer);
        } else {
            self.names.arrive(peer, client);
        }
    }

    /// Has the store keep the relay's public port.
    pub(crate) fn keep_relay_port(&mut self, port: u16) {
        self.outbox.store(Change::RelayPort(port));
    }

    /// A connection has ended. Its seat, if it had one, is held.
    pub fn depart(&mut self, peer: Peer, now: Now) {
        self.advance_time(now);
        if let Some(id) = self.forget(peer) {
            self.at_table(id, |table, cx| table.depart(peer, cx));
        }
    }

    /// Whether `token` has a seat at an open table.
    pub(crate) fn holds_seat(&self, token: TokenHash) -> bool {
        self.tables.table_of(token).is_some()
    }

    /// Hangs up on the oldest connection that is at no table, or else on the newest watcher.
    pub(crate) fn make_room(&mut self, now: Now) {
        self.now = now;
        let idler = self.peers.iter().find(|(_, state)| state.table.is_none());
        let watches = |peer| matches!(self.person(peer), Some((_, Doing::Watching)));
        if let Some((&peer, _)) =
            idler.or_else(|| self.peers.iter().rfind(|&(&peer, _)| watches(peer)))
        {
            tracing::info!("ended a connection to make room for a player");
            self.hang_up(peer);
        }
    }

    /// When [`Core::tick`] next has something to do.
    pub fn next_deadline(&self) -> Option<Duration> {
        let alarm = self.next_in_play_time().map(|at| self.time.wake_for(at));
        let all = [
            alarm,
            self.names.next_deadline(),
            self.lobby.next_deadline(),
            self.outbox.overdue_at(),
        ];
        all.into_iter().flatten().min().filter(|_| !self.time.is_paused())
    }

    /// Acts on every deadline that has come.
    pub fn tick(&mut self, now: Now) {
        self.advance_time(now);
        if self.time.is_paused() {
            return;
        }
        if self.outbox.overdue_at().is_some_and(|at| at <= now.elapsed) {
            return self.pause();
        }
        self.in_lobby(Lobby::tick);
        self.act_on_slowed();
        self.in_tables(Tables::tick);
        self.in_tournaments(Tournaments::tick);
    }

    /// The changes to commit next, all or none. Nothing more comes until [`Core::committed`].
    pub fn take_changes(&mut self, now: Now) -> Option<Vec<Change>> {
        self.outbox.take_changes(now.elapsed)
    }

    /// The changes last taken are on disk. `store_full` stops new matches.
    pub fn committed(&mut self, store_full: bool, now: Now) {
        self.store_full = store_full;
        self.outbox.committed();
        self.advance_time(now);
        if self.time.is_paused() {
            self.resume();
        }
    }

    /// What may be sent now, in order.
    pub fn deliveries(&mut self) -> impl Iterator<Item = (Peer, Delivery)> {
        self.outbox.deliveries()
    }

    /// How many commits have been made, and how many will have been once every change so far is.
    pub(crate) fn commit_count(&self) -> CommitCount {
        self.outbox.commit_count()
    }

    /// How many tables are open.
    pub fn open_count(&self) -> usize {
        self.tables.open().len()
    }

    /// Ends a connection with a refusal, which follows whatever it is still to be sent.
    fn dismiss(&mut self, peer: Peer, why: Refusal) {
        self.outbox.dismiss(peer, &self.peers, why);
        self.depart(peer, self.now);
    }

    /// Ends a connection at once, without waiting for a commit.
    fn hang_up(&mut self, peer: Peer) {
        self.outbox.tell_now(peer, Delivery::Hangup);
        self.depart(peer, self.now);
    }

    /// Returns the table that `peer` was at.
    fn forget(&mut self, peer: Peer) -> Option<TableId> {
        self.in_lobby(|lobby, cx| lobby.leave(peer, cx));
        self.names.depart(peer);
        self.note_absent(peer);
        self.peers.remove(&peer)?.table
    }

    /// The name that `peer` goes by, and where, if it is in the lobby or at any table.
    fn person(&self, peer: Peer) -> Option<(Name, Doing)> {
        match self.peers.get(&peer)?.table {
            Some(id) => self.tables.open().get(&id)?.person(peer),
            None => Some((self.lobby.name_of(peer)?.clone(), Doing::Idle)),
        }
    }

    fn advance_time(&mut self, now: Now) {
        self.now = now;
        self.time.advance(now.elapsed, self.next_in_play_time().is_some());
    }

    fn next_in_play_time(&self) -> Option<Duration> {
        self.tables.next_deadline().into_iter().chain(self.tournaments.next_deadline()).min()
    }

    fn in_lobby<T>(&mut self, act: impl FnOnce(&mut Lobby, &mut lobby::Context) -> T) -> T {
        let Self { lobby, outbox, peers, names, tables, tournaments, .. } = self;
        let (now, play_time) = (self.now.elapsed, self.time.now());
        act(
            lobby,
            &mut lobby::Context { now, play_time, outbox, peers, names, tables, tournaments },
        )
    }

    /// Lets the tables act, and passes on their news.
    fn in_tables<T>(&mut self, act: impl FnOnce(&mut Tables, &mut tables::Context) -> T) -> T {
        let mut cx = tables::Context {
            now: self.time.now(),
            time: self.now.time,
            store_full: self.store_full,
            rng: &mut self.rng,
            outbox: &mut self.outbox,
            peers: &self.peers,
            claims: self.names.claims(),
            tournaments: &self.tournaments,
            rows_are_shown: self.lobby.has_members(),
            news: Vec::new(),
        };
        let result = act(&mut self.tables, &mut cx);
        let news = cx.news;
        self.pass_on_from_tables(news);
        result
    }

    fn pass_on_from_tables(&mut self, news: Vec<TableNews>) {
        for news in news {
            match news {
                TableNews::RowChanged(id) => self.in_lobby(|lobby, cx| lobby.note_table(id, cx)),
                TableNews::HungUp(peer) => _ = self.forget(peer),
                TableNews::Result(row) => self.in_lobby(|lobby, cx| lobby.note_result(*row, cx)),
                TableNews::PairingStarted(table, id) => {
                    self.in_tournaments(|all, cx| all.match_started(table, id, cx))
                }
                TableNews::PairingEnded { table, outcome, score } => {
                    self.in_tournaments(|all, cx| all.table_ended(table, outcome, score, cx))
                }
            }
        }
    }

    /// Lets the tournaments act, passes on their news, and calls whoever has been paired.
    fn in_tournaments<T>(
        &mut self,
        act: impl FnOnce(&mut Tournaments, &mut tournaments::Context) -> T,
    ) -> T {
        let (result, paired) = self.in_tournaments_without_calls(act);
        self.call_to_seats(paired);
        result
    }

    /// Also returns who has been paired, and at which table.
    fn in_tournaments_without_calls<T>(
        &mut self,
        act: impl FnOnce(&mut Tournaments, &mut tournaments::Context) -> T,
    ) -> (T, Vec<(Name, TableId)>) {
        let mut cx = tournaments::Context {
            now: self.time.now(),
            time: self.now.time,
            rng: &mut self.rng,
            can_start_matches: self.tables.check_capacity(self.store_full).is_ok(),
            table_is_free: &|id| !self.tables.open().contains_key(&id),
            news: Vec::new(),
        };
        let result = act(&mut self.tournaments, &mut cx);
        let news = cx.news;
        (result, self.pass_on_from_tournaments(news))
    }

    fn pass_on_from_tournaments(&mut self, mut news: Vec<TournamentNews>) -> Vec<(Name, TableId)> {
        let mut paired = Vec::new();
        // A forfeit leads to newer changes, which must not be followed by older ones.
        news.sort_by_key(|news| matches!(news, TournamentNews::Forfeit { .. }));
        for news in news {
            match news {
                TournamentNews::Changed(update) => {
                    let update = Box::new(update);
                    self.outbox.store(Change::Tournament(update.clone()));
                    self.in_lobby(|lobby, cx| lobby.announce_tournament(update, cx));
                }
                TournamentNews::OpenTable { table, rules, players } => {
                    self.in_tables(|tables, cx| {
                        tables.open_for_pairing(table, rules, &players, cx)
                    });
                    paired.extend(players.map(|name| (name, table)));
                }
                TournamentNews::Forfeit { table, name } => {
                    self.at_table(table, |table, cx| table.forfeit(&name, cx));
                }
                TournamentNews::Abandon(table) => {
                    let why = "The tournament has been cancelled, so this table closes.";
                    self.at_table(table, |table, cx| table.call_off(why, cx));
                }
            }
        }
        paired
    }

    fn at_table<T>(
        &mut self,
        id: TableId,
        act: impl FnOnce(&mut Table, &mut tables::Context) -> T,
    ) -> Option<T> {
        self.in_tables(|tables, cx| tables.at(id, cx, act))
    }
}
