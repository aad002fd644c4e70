//! The open tables: opens them within the limits, finds people seats, and wakes each when it is due.

mod caps;
mod table;
#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    ops::Bound,
    time::Duration,
};

pub use caps::Caps;
use caps::Openers;
use craps_protocol::{
    Chat, Code, Game, GameKind, ListedTable, Name, Place, Refusal, RuleChoices, Rules, TableId,
    Token, TokenHash, wire::Version,
};
pub(super) use table::{Context, Table, TableNews};

use super::{Client, Identity, Origin, Peer, PeerState, Recovered, Result, SavedSeat, too_new};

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

pub(super) struct Tables {
    mode: Mode,
    defaults: Rules,
    caps: Caps,
    open: BTreeMap<TableId, Box<Table>>,
    /// How many tables have been opened, which orders them by age.
    opened: u64,
    /// Tables that a stranger may be seated at, by game and then by age.
    waiting: BTreeMap<(GameKind, u64), TableId>,
    tokens: HashMap<TokenHash, TableId>,
    /// Whom each seat is kept for that a challenge has made, until it is first taken.
    kept: HashMap<TokenHash, Identity>,
    openers: Openers,
    alarms: BTreeSet<(Duration, TableId)>,
}

impl Tables {
    pub(super) fn new(mode: Mode, defaults: Rules) -> Self {
        let (caps, open, opened, waiting, tokens, kept, openers, alarms) = Default::default();
        Self { mode, defaults, caps, open, opened, waiting, tokens, kept, openers, alarms }
    }

    /// Caps the tables that are opened from here on.
    pub(super) fn set_caps(&mut self, caps: Caps) {
        self.caps = caps;
    }

    pub(super) fn defaults(&self) -> &Rules {
        &self.defaults
    }

    pub(super) fn open(&self) -> &BTreeMap<TableId, Box<Table>> {
        &self.open
    }

    /// Where `token` has a seat.
    pub(super) fn table_of(&self, token: TokenHash) -> Option<TableId> {
        self.tokens.get(&token).copied()
    }

    /// The public tables that a peer of `version` can decode, in the order of their ids.
    pub(super) fn rows_after(
        &self,
        after: Option<TableId>,
        version: Version,
    ) -> impl Iterator<Item = ListedTable> {
        let later = (after.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded);
        self.open
            .range(later)
            .filter(move |(id, table)| !id.is_private() && table.rules().game.since() <= version)
            .map(|(_, table)| table.row(&self.defaults))
    }

    /// The rules of a new table, if they are allowed.
    pub(super) fn rules_for(&self, choices: &RuleChoices, game: Game) -> Result<Rules> {
        let rules = choices.over(&self.defaults.for_game(game));
        self.check_rules(&rules).map(|()| rules)
    }

    /// Refuses rules that are not for two, or are above the host's caps.
    pub(super) fn check_rules(&self, rules: &Rules) -> Result {
        let checked =
            rules.check().and_then(|()| rules.check_for_two()).map_err(|why| why.to_string());
        if let Err(why) = checked.and_then(|()| self.caps.check(rules)) {
            return Err(Refusal::new(Code::BadRules, format!("The rules are refused: {why}.")));
        }
        Ok(())
    }

    pub(super) fn is_single(&self) -> bool {
        !matches!(self.mode, Mode::Server { .. })
    }

    pub(super) fn check_room(&self, opener: Client) -> Result {
        self.openers.check_room(opener, &self.caps)
    }

    /// Refuses a new table if the server, or its store, is full.
    pub(super) fn check_capacity(&self, store_full: bool) -> Result {
        if let Mode::Server { max_tables } = self.mode
            && self.open.len() >= max_tables
        {
            let why = format!(
                "The server is at its limit of {max_tables} tables (--max-tables). Try again later."
            );
            return Err(Refusal::new(Code::Limit, why));
        }
        if store_full {
            let why = "The server's store is at its limit (--max-store), so no new match can \
                       start. Tell its host.";
            return Err(Refusal::new(Code::Limit, why));
        }
        Ok(())
    }

    fn open_table(
        &mut self,
        opener: Peer,
        rules: Rules,
        private: bool,
        cx: &mut Context,
    ) -> Result<TableId> {
        let opener = cx.peers.get(&opener).map_or(Origin::InProcess.into(), |state| state.client);
        self.check_room(opener)?;
        self.check_capacity(cx.store_full)?;
        let id = loop {
            let id = TableId::random(cx.rng, private);
            if !self.open.contains_key(&id) {
                break id;
            }
        };
        self.openers.insert(id, opener);
        self.insert(id, rules);
        Ok(id)
    }

    fn insert(&mut self, id: TableId, rules: Rules) {
        self.opened += 1;
        self.open.insert(id, Box::new(Table::new(id, self.opened, rules, self.mode)));
    }

    pub(super) fn restore(&mut self, stored: Recovered, cx: &mut Context) {
        let id = stored.table.id;
        let table = Table::restored(stored, self.opened + 1, self.mode);
        let keep = match self.mode {
            // A host who asks for other rules wants another table, but not at the cost of a match.
            Mode::Host { resume } => {
                resume && (table.is_in_play() || *table.rules() == self.defaults)
            }
            _ => true,
        };
        self.opened += u64::from(keep);
        self.tokens.extend(table.tokens().map(|token| (token, id)));
        self.open.insert(id, Box::new(table));
        self.at(id, cx, |table, cx| {
            if !keep {
                table.abandon(cx);
            }
        });
    }

    /// Opens a table whose seats are kept for people who have yet to come.
    pub(super) fn keep_seats(
        &mut self,
        opener: Peer,
        rules: Rules,
        seats: Vec<(SavedSeat, Option<Identity>)>,
        cx: &mut Context,
    ) -> Result<TableId> {
        let id = self.open_table(opener, rules, false, cx)?;
        for (seat, person) in &seats {
            self.tokens.insert(seat.token, id);
            self.kept.extend(person.clone().map(|person| (seat.token, person)));
        }
        let seats = seats.into_iter().map(|(seat, _)| seat).collect();
        self.at(id, cx, |table, cx| table.keep_seats(seats, cx));
        Ok(id)
    }

    /// Opens a tournament's table, which counts against nobody's address.
    pub(super) fn open_for_pairing(
        &mut self,
        id: TableId,
        rules: Rules,
        players: &[Name],
        cx: &mut Context,
    ) {
        self.insert(id, rules);
        // Until its owner comes, a seat has a token that nobody knows.
        let seat =
            |name: &Name| SavedSeat { name: name.clone(), token: Token::random(cx.rng).hash() };
        let seats = players.iter().map(seat).collect();
        self.at(id, cx, |table, cx| table.keep_seats(seats, cx));
    }

    /// Gives a name's owner the seat that table `id` keeps for it. False if it keeps none.
    pub(super) fn hand_over_seat(
        &mut self,
        id: TableId,
        owner: &SavedSeat,
        cx: &mut Context,
    ) -> Result<bool> {
        let old = self.at(id, cx, |table, cx| table.hand_over_seat(owner, cx)).transpose()?;
        let Some(old) = old.flatten() else { return Ok(false) };
        self.tokens.remove(&old);
        self.tokens.insert(owner.token, id);
        Ok(true)
    }

    /// The seat of `token` has been taken, so its owner knows of it.
    pub(super) fn note_taken(&mut self, token: TokenHash) {
        self.kept.remove(&token);
    }

    /// Closes any table that keeps a seat which `person` has never taken.
    pub(super) fn give_up_kept_seat(&mut self, person: &Identity, cx: &mut Context) {
        let theirs = self.kept.iter().filter(|(_, kept_for)| *kept_for == person);
        let tables: BTreeSet<_> = theirs.filter_map(|(&token, _)| self.table_of(token)).collect();
        for id in tables {
            self.at(id, cx, Table::abandon);
        }
    }

    /// The table that has waited longest, apart from those where either would avoid the other.
    fn pair(&self, peer: Peer, name: &Name, kind: GameKind, cx: &Context) -> Option<TableId> {
        let avoids = |peer, key: &String| {
            cx.peers.get(&peer).is_some_and(|state| state.avoided.contains(key))
        };
        let own = name.key();
        let mut waiting = self.waiting.range((kind, 0)..(kind, u64::MAX)).map(|(_, &id)| id);
        waiting.find(|id| {
            let owner = self.open.get(id).and_then(|table| table.owner());
            owner.is_some_and(|(owner, name)| !avoids(owner, &own) && !avoids(peer, &name.key()))
        })
    }

    /// Gives a new seat at `place`, which must play `game` if one is given. Returns the table.
    pub(super) fn sit(
        &mut self,
        peer: Peer,
        seat: SavedSeat,
        place: Place,
        game: Option<Game>,
        cx: &mut Context,
    ) -> Result<TableId> {
        let kind = game.unwrap_or_default().kind();
        let id = match place {
            Place::Table(id) => id,
            Place::New { rules, private } if !self.is_single() => self.open_table(
                peer,
                self.rules_for(&rules, game.unwrap_or_default())?,
                private,
                cx,
            )?,
            Place::Any if !self.is_single() => match self.pair(peer, &seat.name, kind, cx) {
                Some(id) => id,
                None => self.open_table(peer, usual_rules(&self.defaults, kind), false, cx)?,
            },
            Place::Any if self.opened == 0 => {
                self.open_table(peer, self.defaults.clone(), false, cx)?
            }
            Place::Any => *self.open.keys().next().ok_or_else(no_table)?,
            _ => {
                let why = "This host has one table, under its own rules. \
                           Join it without rules, --new or --private.";
                return Err(Refusal::new(Code::BadRules, why));
            }
        };
        self.check_entry(id, cx.peers.get(&peer))?;
        let played = self.open.get(&id).ok_or_else(no_table)?.rules().game;
        if game.is_some() && played.kind() != kind {
            let played = played.as_str();
            let why =
                format!("This table plays the {played} game. To sit there, give --game {played}.");
            return Err(Refusal::new(Code::BadRules, why));
        }
        let SavedSeat { name, token } = seat;
        self.at(id, cx, |table, cx| table.sit(peer, token, &name, cx)).transpose()?;
        self.tokens.insert(token, id);
        Ok(id)
    }

    /// Refuses a table that is not open, or whose game the peer's protocol version lacks.
    pub(super) fn check_entry(&self, id: TableId, peer: Option<&PeerState>) -> Result {
        let needed = self.open.get(&id).ok_or_else(no_table)?.rules().game.since();
        match peer {
            Some(peer) if peer.version < needed => Err(too_new(needed)),
            _ => Ok(()),
        }
    }

    /// Keeps a line for whoever sits down at each table that is waiting.
    pub(super) fn keep_chat(&mut self, line: &Chat) {
        self.open.values_mut().for_each(|table| table.keep_chat(line));
    }

    /// Drops what is kept for newcomers of the chat of all but these speakers.
    pub(super) fn retain_chat(&mut self, keeps: impl Fn(&Name) -> bool) {
        self.open.values_mut().for_each(|table| table.waiting_chat.retain(&keeps));
    }

    /// In play time.
    pub(super) fn next_deadline(&self) -> Option<Duration> {
        self.alarms.first().map(|&(at, _)| at)
    }

    pub(super) fn tick(&mut self, cx: &mut Context) {
        while let Some(&(at, id)) = self.alarms.first().filter(|&&(at, _)| at <= cx.now) {
            self.alarms.remove(&(at, id));
            self.at(id, cx, Table::wake);
        }
    }

    /// Lets a table act, and then updates the waiting list and the alarms to match.
    pub(super) fn at<T>(
        &mut self,
        id: TableId,
        cx: &mut Context,
        act: impl FnOnce(&mut Table, &mut Context) -> T,
    ) -> Option<T> {
        let table = self.open.get_mut(&id)?;
        let row = cx.rows_are_shown.then(|| table.row(&self.defaults));
        let result = act(table, cx);
        table.settle(cx);
        if row.is_some_and(|row| table.is_closed() || row != table.row(&self.defaults)) {
            cx.news.push(TableNews::RowChanged(id));
        }

        let kind = table.rules().game.kind();
        if table.awaits_stranger() && *table.rules() == usual_rules(&self.defaults, kind) {
            self.waiting.insert((kind, table.number()), id);
        } else {
            self.waiting.remove(&(kind, table.number()));
        }
        if table.is_closed() {
            self.remove_table(id, cx);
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

    fn remove_table(&mut self, id: TableId, cx: &mut Context) {
        let Some(table) = self.open.remove(&id) else { return };
        self.openers.remove(id);
        if let Some(set) = table.alarm {
            self.alarms.remove(&(set, id));
        }
        for token in table.tokens() {
            self.tokens.remove(&token);
            self.kept.remove(&token);
        }
        cx.news.extend(table.audience().map(TableNews::HungUp));
    }
}

/// The rules of a table for someone who asks for any, at a server whose rules are `defaults`.
fn usual_rules(defaults: &Rules, kind: GameKind) -> Rules {
    defaults.for_game(match kind {
        GameKind::Classic => Game::Classic,
        GameKind::Casino => Game::CASINO,
    })
}

fn no_table() -> Refusal {
    Refusal::new(Code::NoTable, "There is no such table; it may have closed. Ask for a new invite.")
}
