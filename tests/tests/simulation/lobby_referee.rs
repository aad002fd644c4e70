//! The lobby's promises, checked from outside both ends.

use std::collections::{BTreeMap, HashMap, HashSet};

use craps::internal::{LobbyAction, LobbyView};
use craps_protocol::{Name, Request, Seat, TableId, Token, TokenHash};
use craps_server::internal::{Change, SavedTable};

use crate::disk::Disk;

#[derive(Default)]
pub struct LobbyReferee {
    pub tally: Tally,
    /// Whose each token is.
    owners: HashMap<TokenHash, usize>,
    /// The tokens of those who quit, or whose program died before it could save them.
    given_up: HashSet<TokenHash>,
    /// Every table that the server has decided on, and those that are still open.
    tables: BTreeMap<TableId, SavedTable>,
    open: HashSet<TableId>,
    /// The chips of each offer that a person has made, or has accepted while it was shown.
    agreed: HashSet<(usize, u64)>,
    /// Who has been told that a name is theirs.
    confirmed: Vec<(Name, usize)>,
}

/// How often a run has met what the referee is there for.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub kept_seats: usize,
    pub lost_seats: usize,
    pub claims: usize,
    pub refused_claims: usize,
}

impl LobbyReferee {
    pub fn sent(&mut self, person: usize, request: &Request) {
        if let Request::EnterLobby { token, .. }
        | Request::Sit { token, .. }
        | Request::SitFor { token, .. } = request
        {
            self.owners.insert(token.hash(), person);
        }
    }

    pub fn give_up(&mut self, token: Option<Token>) {
        self.given_up.extend(token.as_ref().map(Token::hash));
    }

    /// The seats at `table` whose players have given them up.
    pub fn given_up_at(&self, table: TableId) -> impl Iterator<Item = Seat> {
        let seats = Seat::BOTH.into_iter().zip(&self.tables[&table].seats);
        seats.filter(|(_, saved)| self.given_up.contains(&saved.token)).map(|(seat, _)| seat)
    }

    /// The server has started, and knows only what is on its disk.
    pub fn booted(&mut self, disk: &Disk) {
        self.open = disk.tables.iter().map(|table| table.id).collect();
    }

    /// Nobody starts a match while they hold a seat elsewhere.
    pub fn decided(&mut self, change: &Change) {
        match change {
            Change::Table(table) => {
                self.open.insert(table.id);
                self.tables.insert(table.id, (**table).clone());
            }
            Change::Closed(table) => _ = self.open.remove(table),
            Change::Event { table, event, .. } if event.seq == 0 => {
                for person in self.people_at(*table) {
                    let seats = self.open.iter().flat_map(|&open| self.people_at(open));
                    let seats = seats.filter(|&other| other == person).count();
                    assert_eq!(seats, 1, "person {person} has two seats");
                }
            }
            _ => {}
        }
    }

    fn people_at(&self, table: TableId) -> impl Iterator<Item = usize> {
        let tokens = self.tables[&table].seats.iter().map(|seat| &seat.token);
        tokens
            .filter(|token| !self.given_up.contains(token))
            .filter_map(|token| self.owners.get(token).copied())
    }

    /// `person` is told that `table` has waited out the grace time.
    pub fn waited_in_vain(&self, person: usize, table: TableId) {
        let has_excuse = self.given_up_at(table).next().is_some();
        assert!(has_excuse, "person {person} has waited at {table} for someone who is elsewhere");
    }

    pub fn chose(&mut self, person: usize, action: &LobbyAction, view: &LobbyView) {
        match action {
            LobbyAction::Challenge { rules, .. } => {
                self.agreed.extend(rules.chips.map(|chips| (person, chips)))
            }
            LobbyAction::Answer { from, accept: true } => {
                let shown = view.challenges.iter().filter(|open| {
                    open.to == view.name && from.as_ref().is_none_or(|from| *from == open.from)
                });
                self.agreed.extend(shown.map(|open| (person, open.rules.chips)));
            }
            _ => {}
        }
    }

    /// Nobody is seated under rules that they were not shown.
    pub fn seated(&mut self, person: usize, table: TableId) {
        self.tally.kept_seats += 1;
        let agreed = self.agreed.contains(&(person, self.tables[&table].rules.chips));
        assert!(agreed, "person {person} is seated under rules that they never saw");
    }

    /// A claim is on the server's disk before it is confirmed, and is confirmed to one person.
    pub fn confirmed(&mut self, person: usize, name: Name, token: &Token, disk: &Disk) {
        self.tally.claims += 1;
        let stored =
            disk.claims.iter().any(|claim| claim.name == name && claim.token == token.hash());
        assert!(stored, "the claim of {name} is not on the server's disk");
        assert!(self.owner_of(&name).is_none_or(|owner| owner == person), "{name} has two owners");
        self.confirmed.push((name, person));
    }

    pub fn refused(&mut self, person: usize, name: &Name) {
        self.tally.refused_claims += 1;
        assert_ne!(self.owner_of(name), Some(person), "the claim of {name} is lost");
    }

    /// Whoever owns the name that they ask for gets it.
    pub fn arrived(&self, person: usize, asked: &Name, view: &LobbyView) {
        if self.owner_of(asked) == Some(person) {
            let is_marked = view.people.values().any(|one| one.name == *asked && one.claimed);
            assert!(view.name == *asked && is_marked, "the claim of {asked} is lost");
        }
    }

    fn owner_of(&self, name: &Name) -> Option<usize> {
        self.confirmed.iter().find(|(claimed, _)| claimed == name).map(|&(_, owner)| owner)
    }
}
