//! The names and addresses that the host has banned or muted.

use std::{
    collections::{BTreeMap, HashSet, VecDeque},
    net::IpAddr,
};

use craps_protocol::{Code, Name, Refusal, limits};

use super::{Origin, SavedBan};

pub(super) const MUTED: &str = "The host has muted you, so your chat and challenges reach nobody.";

#[derive(Default)]
pub(super) struct Bans {
    /// By [`Name::key`].
    names: BTreeMap<String, SavedBan>,
    addresses: HashSet<IpAddr>,
    /// The latest arrivals, oldest first, so that leaving does not escape a ban.
    visits: VecDeque<(Name, Origin)>,
}

impl Bans {
    pub(super) fn all(&self) -> impl Iterator<Item = &SavedBan> {
        self.names.values()
    }

    pub(super) fn get(&self, name: &Name) -> Option<&SavedBan> {
        self.names.get(&name.key())
    }

    pub(super) fn insert(&mut self, ban: SavedBan) {
        self.addresses.extend(&ban.addresses);
        self.names.insert(ban.name.key(), ban);
    }

    pub(super) fn remove(&mut self, name: &Name) -> Option<SavedBan> {
        let removed = self.names.remove(&name.key());
        // Another ban may cover the same address.
        self.addresses = self.all().flat_map(|ban| &ban.addresses).copied().collect();
        removed
    }

    pub(super) fn covers(&self, origin: Origin) -> bool {
        origin.own_address().is_some_and(|address| self.addresses.contains(&address))
    }

    pub(super) fn check_name(&self, name: &Name) -> Result<(), Refusal> {
        match self.get(name) {
            Some(ban) if !ban.only_chat => Err(banned()),
            _ => Ok(()),
        }
    }

    pub(super) fn note_visit(&mut self, name: Name, origin: Origin) {
        if self.visits.len() == limits::REMEMBERED_VISITS {
            self.visits.pop_front();
        }
        self.visits.push_back((name, origin));
    }

    pub(super) fn last_visit(&self, name: &Name) -> Option<&(Name, Origin)> {
        let key = name.key();
        self.visits.iter().rfind(|(name, _)| name.key() == key)
    }
}

pub(super) fn banned() -> Refusal {
    Refusal::new(Code::Banned, "The host has banned your name or address from this server.")
}
