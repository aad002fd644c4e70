//! Every table and everyone connected, as one state machine with no I/O.
//!
//! It is given requests and the time. It gives back changes to store and, once those are
//! committed, what to tell whom.

mod admin;
mod arrivals;
mod bans;
mod by_version;
mod caps;
mod chat_backlog;
mod claims;
mod lists;
mod lobby;
mod make_room;
mod missed_events;
mod naming;
mod open_table;
mod origin;
mod outbox;
mod pause;
mod peers;
mod play_time;
mod rate_limit;
mod requests;
mod slowed_guesses;
mod store_change;
mod table;
#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, VecDeque},
    time::Duration,
};

pub(crate) use admin::{AdminAction, AdminAnswer, AdminResult, Census};
use bans::Bans;
pub(crate) use caps::Caps;
use caps::Openers;
use chat_backlog::ChatBacklog;
pub(crate) use claims::Claims;
use craps_protocol::{Refusal, Rules, TableId, Time, TokenHash, wire::Version};
use lobby::Lobby;
pub use missed_events::{CatchUp, EventPage};
use open_table::usual_rules;
pub use origin::Origin;
pub(crate) use outbox::{CommitCount, Outbox};
pub use outbox::{Delivery, MatchQuery, Peer};
pub(crate) use peers::{PeerState, Peers};
use play_time::PlayTime;
use rand::rngs::StdRng;
pub(crate) use rate_limit::RateLimit;
pub use store_change::{Change, Recovered, SavedBan, SavedClaim, SavedSeat, SavedTable};
use table::{Context, Table};

/// The current time, which is passed in so that the tables read no clock.
#[derive(Clone, Copy, Debug)]
pub struct Now {
    /// Since any fixed moment; never goes back.
    pub elapsed: Duration,
    /// What events are stamped with.
    pub time: Time,
}

/// What kind of server this is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Mode {
    /// `craps-server`: anyone opens tables.
    Server { max_tables: usize },
    /// `craps host`: one table, which outlives a restart if `resume`.
    Host { resume: bool },
    /// Play on one machine: one table with this many seats, and no deadlines.
    Local { seats: usize },
}

/// The authority on every table.
pub struct Tables {
    mode: Mode,
    rules: Rules,
    rng: StdRng,
    open: BTreeMap<TableId, Box<Table>>,
    /// How many tables have been opened, which orders them by age.
    opened: u64,
    /// Tables that a stranger may be seated at, longest waiting first: classic ones, then casino ones.
    waiting: [BTreeMap<u64, TableId>; 2],
    tokens: HashMap<TokenHash, TableId>,
    peers: Peers,
    lobby: Lobby,
    claims: Claims,
    /// The peers whose tries at a claim are waiting, and until when, soonest first.
    slowed: VecDeque<(Duration, Peer)>,
    bans: Bans,
    caps: Caps,
    openers: Openers,
    alarms: BTreeSet<(Duration, TableId)>,
    outbox: Outbox,
    store_full: bool,
    time: PlayTime,
}

impl Tables {
    /// Starts with the tables that the store held. Every deadline starts afresh.
    pub fn new(mode: Mode, rules: Rules, rng: StdRng, stored: Vec<Recovered>, now: Now) -> Self {
        let mut tables = Self {
            mode,
            rules,
            rng,
            open: BTreeMap::new(),
            opened: 0,
            waiting: Default::default(),
            tokens: HashMap::new(),
            peers: BTreeMap::new(),
            lobby: Lobby::default(),
            claims: Claims::default(),
            slowed: VecDeque::new(),
            bans: Bans::default(),
            caps: Caps::default(),
            openers: Openers::default(),
            alarms: BTreeSet::new(),
            outbox: Outbox::default(),
            store_full: false,
            time: PlayTime::new(now.elapsed),
        };
        for table in stored {
            tables.restore(table, now);
        }
        tables
    }

    /// Caps the tables that are opened from here on.
    pub(crate) fn set_caps(&mut self, caps: Caps) {
        self.caps = caps;
    }

    /// A connection has been admitted.
    pub fn arrive(&mut self, peer: Peer, version: Version, origin: Origin) {
        self.peers.insert(peer, PeerState::new(version, origin));
        if self.bans.covers(origin) {
            self.outbox.dismiss(peer, &self.peers, bans::banned());
            self.peers.remove(&peer);
        }
    }

    /// Has the store keep the relay's public port.
    pub(crate) fn keep_relay_port(&mut self, port: u16) {
        self.outbox.store(Change::RelayPort(port));
    }

    /// A connection has ended. Its seat, if it had one, is held.
    pub fn depart(&mut self, peer: Peer, now: Now) {
        self.advance_time(now);
        self.leave_lobby(peer, now);
        if let Some(id) = self.peers.remove(&peer).and_then(|state| state.table) {
            self.at_table(id, now, |table, cx| table.depart(peer, cx));
        }
    }

    /// When [`Tables::tick`] next has something to do.
    pub fn next_deadline(&self) -> Option<Duration> {
        let alarm = self.alarms.first().map(|&(at, _)| self.time.wake_for(at));
        let slowed = self.slowed.front().map(|&(until, _)| until);
        let earliest = [alarm, slowed, self.outbox.overdue_at(), self.lobby.next_deadline()]
            .into_iter()
            .flatten()
            .min();
        earliest.filter(|_| !self.time.is_paused())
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
        self.tick_lobby(now);
        self.act_on_slowed(now);
        let play_time = self.time.now();
        while let Some(&(at, id)) = self.alarms.first().filter(|&&(at, _)| at <= play_time) {
            self.alarms.remove(&(at, id));
            self.at_table(id, now, |table, cx| table.wake(cx));
        }
    }

    /// The changes to commit next, all or none. Nothing more comes until [`Tables::committed`].
    pub fn take_changes(&mut self, now: Now) -> Option<Vec<Change>> {
        self.outbox.take_changes(now.elapsed)
    }

    /// The changes last taken are on disk. `store_full` stops new matches.
    pub fn committed(&mut self, store_full: bool, now: Now) {
        self.store_full = store_full;
        self.outbox.committed();
        self.advance_time(now);
        if self.time.is_paused() {
            self.resume(now);
        }
    }

    /// What may be sent now, in order.
    pub fn deliveries(&mut self) -> impl Iterator<Item = (Peer, Delivery)> {
        self.outbox.deliveries()
    }

    /// Whether every change has been committed.
    pub fn is_stored(&self) -> bool {
        self.outbox.is_stored()
    }

    /// How many commits have been made, and how many will have been once every change so far is.
    pub(crate) fn commit_count(&self) -> CommitCount {
        self.outbox.commit_count()
    }

    /// How many tables are open.
    pub fn open_count(&self) -> usize {
        self.open.len()
    }

    /// Ends a connection with a refusal, which follows whatever it is still to be sent.
    fn dismiss(&mut self, peer: Peer, why: Refusal, now: Now) {
        self.outbox.dismiss(peer, &self.peers, why);
        self.depart(peer, now);
    }

    /// Ends a connection at once, without waiting for a commit.
    fn hang_up(&mut self, peer: Peer, now: Now) {
        self.outbox.tell_now(peer, Delivery::Hangup);
        self.depart(peer, now);
    }

    fn origin(&self, peer: Peer) -> Origin {
        self.peers.get(&peer).map_or(Origin::InProcess, |state| state.origin)
    }

    fn advance_time(&mut self, now: Now) {
        self.time.advance(now.elapsed, !self.alarms.is_empty());
    }

    /// Lets a table act, and then updates the waiting list and the alarms to match.
    fn at_table<T>(
        &mut self,
        id: TableId,
        now: Now,
        act: impl FnOnce(&mut Table, &mut Context<'_>) -> T,
    ) -> Option<T> {
        let mut cx = Context {
            now: self.time.now(),
            time: now.time,
            store_full: self.store_full,
            rng: &mut self.rng,
            outbox: &mut self.outbox,
            peers: &self.peers,
            claims: &self.claims,
        };
        let table = self.open.get_mut(&id)?;
        let row = self.lobby.has_members().then(|| table.row(&self.rules));
        let result = act(table, &mut cx);
        table.settle(&mut cx);
        if row.is_some_and(|row| table.is_closed() || row != table.row(&self.rules)) {
            self.lobby.note_table(id, now);
        }

        let casino = table.rules().game.is_casino();
        if table.awaits_stranger() && *table.rules() == usual_rules(&self.rules, casino) {
            self.waiting[usize::from(casino)].insert(table.number(), id);
        } else {
            self.waiting[usize::from(casino)].remove(&table.number());
        }
        if table.is_closed() {
            self.remove_table(id, now);
        } else if let Some(due) = table.next_deadline()
            // Waking early does no harm, so a deadline that has moved later keeps its alarm.
            && table.alarm.is_none_or(|set| due < set)
        {
            if let Some(set) = table.alarm.replace(due) {
                self.alarms.remove(&(set, id));
            }
            self.alarms.insert((due, id));
        }
        Some(result)
    }

    fn remove_table(&mut self, id: TableId, now: Now) {
        let Some(table) = self.open.remove(&id) else { return };
        self.openers.remove(id);
        if let Some(set) = table.alarm {
            self.alarms.remove(&(set, id));
        }
        for token in table.tokens() {
            self.tokens.remove(&token);
        }
        for peer in table.audience() {
            self.leave_lobby(peer, now);
            self.peers.remove(&peer);
        }
    }
}
