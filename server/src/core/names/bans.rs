//! The names, addresses and ssh keys that the host has banned or muted.

use std::collections::{BTreeMap, VecDeque};

use craps_protocol::{Code, Name, Refusal, limits};

use crate::core::{Client, Result, SavedBan, Tally};

pub(crate) const MUTED: &str = "The host has muted you, so your chat and challenges reach nobody.";

#[derive(Default)]
pub(crate) struct Bans {
    /// By [`Name::key`].
    names: BTreeMap<String, SavedBan>,
    /// How many of those bans cover each account.
    covered: Tally,
    /// The latest arrivals, oldest first, so that leaving does not escape a ban.
    visits: VecDeque<(Name, Client)>,
}

impl Bans {
    pub(crate) fn all(&self) -> impl Iterator<Item = &SavedBan> {
        self.names.values()
    }

    pub(super) fn get(&self, name: &Name) -> Option<&SavedBan> {
        self.names.get(&name.key())
    }

    pub(super) fn insert(&mut self, ban: SavedBan) -> SavedBan {
        self.remove(&ban.name);
        self.covered.add(ban.accounts());
        self.names.insert(ban.name.key(), ban.clone());
        ban
    }

    pub(super) fn remove(&mut self, name: &Name) -> Option<SavedBan> {
        self.names.remove(&name.key()).inspect(|ban| self.covered.subtract(ban.accounts()))
    }

    pub(crate) fn covers(&self, client: Client) -> bool {
        client.accounts().any(|account| self.covered.of(account) > 0)
    }

    pub(crate) fn check_name(&self, name: &Name) -> Result {
        match self.get(name) {
            Some(ban) if !ban.only_chat => Err(banned()),
            _ => Ok(()),
        }
    }

    pub(super) fn note_visit(&mut self, name: Name, client: Client) {
        if self.visits.len() == limits::REMEMBERED_VISITS {
            self.visits.pop_front();
        }
        self.visits.push_back((name, client));
    }

    pub(super) fn last_visit(&self, name: &Name) -> Option<&(Name, Client)> {
        let key = name.key();
        self.visits.iter().rfind(|(name, _)| name.key() == key)
    }
}

pub(crate) fn banned() -> Refusal {
    Refusal::new(
        Code::Banned,
        "The host has banned your name, address or ssh key from this server.",
    )
}
