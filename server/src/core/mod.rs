//! The server's core, a state machine with no I/O. It is given requests and the time, and gives back
//! changes to store and, once those are committed, what to tell whom.
//!
//! `tables`, `lobby` and `names` each own their state, and never change each other's. `Core` passes
//! each request to one of them, and what that decides to the others.

mod admin;
mod arrivals;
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
#[allow(dead_code)]
mod tournaments;

use std::time::Duration;

pub(crate) use admin::{AdminAction, AdminAnswer, AdminResult, Census};
use chat_backlog::ChatBacklog;
pub(crate) use client::Account;
use client::{Client, Identity, Tally};
use craps_protocol::{Doing, Name, Refusal, Rules, TableId, Time, TokenHash, wire::Version};
use lobby::Lobby;
use names::Names;
pub use origin::Origin;
pub use outbox::{
    CatchUp, Change, Delivery, EventPage, Recovered, SavedBan, SavedClaim, SavedSeat, SavedTable,
};
use outbox::{CommitCount, Outbox};
pub use peers::Peer;
use peers::{PeerState, Peers};
use play_time::PlayTime;
use rand::rngs::StdRng;
use rate_limit::RateLimit;
pub use tables::Caps;
pub use tables::Mode;
use tables::{Table, TableNews, Tables};
pub use tournaments::pair_round;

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
        let (lobby, names, peers, outbox) = Default::default();
        let mut core =
            Self { tables, lobby, names, peers, outbox, rng, now, time, store_full: false };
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

    /// A connection has been admitted.
    pub fn arrive(&mut self, peer: Peer, version: Version, origin: Origin) {
        let (client, (avoided, table, unprompted, deferred)) = (origin.into(), Default::default());
        self.peers
            .insert(peer, PeerState { version, client, avoided, table, unprompted, deferred });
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
        let alarm = self.tables.next_deadline().map(|at| self.time.wake_for(at));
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
        self.time.advance(now.elapsed, self.tables.next_deadline().is_some());
    }

    fn in_lobby<T>(&mut self, act: impl FnOnce(&mut Lobby, &mut lobby::Context) -> T) -> T {
        let Self { lobby, outbox, peers, names, tables, now, .. } = self;
        act(lobby, &mut lobby::Context { now: now.elapsed, outbox, peers, names, tables })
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
            rows_are_shown: self.lobby.has_members(),
            news: Vec::new(),
        };
        let result = act(&mut self.tables, &mut cx);
        for news in cx.news {
            match news {
                TableNews::RowChanged(id) => self.in_lobby(|lobby, cx| lobby.note_table(id, cx)),
                TableNews::HungUp(peer) => _ = self.forget(peer),
            }
        }
        result
    }

    fn at_table<T>(
        &mut self,
        id: TableId,
        act: impl FnOnce(&mut Table, &mut tables::Context) -> T,
    ) -> Option<T> {
        self.in_tables(|tables, cx| tables.at(id, cx, act))
    }
}
