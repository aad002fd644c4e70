//! Every table and everyone connected, as one state machine with no I/O.
//!
//! It is given requests and the time. It gives back changes to store and, once those are
//! committed, what to tell whom.

mod admin;
mod arrivals;
mod bans;
mod caps;
mod claims;
mod lobby;
mod make_room;
mod missed_events;
mod naming;
mod opening;
mod outbox;
mod pause;
mod peers;
mod play_time;
mod rate_limit;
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
pub(crate) use claims::Claims;
use craps_protocol::{
    Code, Game, Refusal, Request, Rules, TableId, Time, TokenHash, limits,
    wire::{Message, Version},
};
use lobby::Lobby;
pub use missed_events::{CatchUp, EventPage};
pub(crate) use outbox::{CommitCount, Outbox};
pub use outbox::{Delivery, MatchQuery, Peer};
pub use peers::Origin;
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
    Lobby { max_tables: usize },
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
    /// The peers whose requests are held, and until when, soonest first.
    held: VecDeque<(Duration, Peer)>,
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
            held: VecDeque::new(),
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
        self.keep_time(now);
        self.leave_lobby(peer, now);
        if let Some(id) = self.peers.remove(&peer).and_then(|state| state.table) {
            self.at_table(id, now, |table, cx| table.depart(peer, cx));
        }
    }

    /// Acts on a request, or refuses it.
    pub fn receive(&mut self, peer: Peer, request: Request, now: Now) {
        // Deadlines first, so a request that races one has a single outcome.
        self.tick(now);
        if self.time.is_paused() && !is_history(&request) {
            return self.defer(peer, request, now);
        }
        self.act_or_hold(peer, request, now);
    }

    fn act(&mut self, peer: Peer, request: Request, now: Now) {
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
        let refusal = done.and_then(Result::err);
        if refusal.is_some() || !prompted {
            self.count_unprompted(peer, refusal, now);
        }
    }

    fn count_unprompted(&mut self, peer: Peer, refusal: Option<Refusal>, now: Now) {
        match refusal {
            Some(refusal) if refusal.code == Code::Banned => {
                self.outbox.dismiss(peer, &self.peers, refusal);
                return self.depart(peer, now);
            }
            Some(refusal) => self.outbox.refuse(peer, refusal),
            None => {}
        }
        let state = self.peers.get_mut(&peer);
        if state.is_some_and(|state| !state.unprompted.try_use(now.elapsed)) {
            let (most, window) = (limits::REQUEST_RATE, limits::RATE_WINDOW.as_secs());
            let why = format!("The limit is {most} unprompted requests in {window} seconds.");
            self.outbox.dismiss(peer, &self.peers, Refusal::new(Code::TooFast, why));
            self.depart(peer, now);
        }
    }

    /// When [`Tables::tick`] next has something to do.
    pub fn next_deadline(&self) -> Option<Duration> {
        let alarm = self.alarms.first().map(|&(at, _)| self.time.wake_for(at));
        let held = self.held.front().map(|&(until, _)| until);
        let earliest = [alarm, held, self.outbox.overdue_at(), self.lobby.next_deadline()]
            .into_iter()
            .flatten()
            .min();
        earliest.filter(|_| !self.time.is_paused())
    }

    /// Acts on every deadline that has come.
    pub fn tick(&mut self, now: Now) {
        self.keep_time(now);
        if self.time.is_paused() {
            return;
        }
        if self.outbox.overdue_at().is_some_and(|at| at <= now.elapsed) {
            return self.pause();
        }
        self.tick_lobby(now);
        self.release_held(now);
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
        self.keep_time(now);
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

    fn keep_time(&mut self, now: Now) {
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
        let usual = || self.rules.for_game(if casino { Game::CASINO } else { Game::Classic });
        if table.awaits_stranger() && *table.rules() == usual() {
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

/// Whether a request answers the table, and so may come at any speed.
fn is_play(request: &Request) -> bool {
    use Request::{Open, Ready, Resign, Roll, Seal, Share, Wager};
    matches!(
        request,
        Ready { .. }
            | Wager { .. }
            | Roll { .. }
            | Share { .. }
            | Seal { .. }
            | Open { .. }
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
