//! The names and addresses that the host has banned or muted.

use std::collections::{BTreeMap, VecDeque};

use craps_protocol::{Code, Name, Refusal, limits};

use crate::core::{Origin, Result, SavedBan};

pub(crate) const MUTED: &str = "The host has muted you, so your chat and challenges reach nobody.";

#[derive(Default)]
pub(crate) struct Bans {
    /// By [`Name::key`].
    names: BTreeMap<String, SavedBan>,
    /// The latest arrivals, oldest first, so that leaving does not escape a ban.
    visits: VecDeque<(Name, Origin)>,
}

impl Bans {
    pub(crate) fn all(&self) -> impl Iterator<Item = &SavedBan> {
        self.names.values()
    }

    pub(super) fn get(&self, name: &Name) -> Option<&SavedBan> {
        self.names.get(&name.key())
    }

    pub(super) fn insert(&mut self, ban: SavedBan) -> SavedBan {
        self.names.insert(ban.name.key(), ban.clone());
        ban
    }

    pub(super) fn remove(&mut self, name: &Name) -> Option<SavedBan> {
        self.names.remove(&name.key())
    }

    pub(crate) fn covers(&self, origin: Origin) -> bool {
        let is_banned = |address| self.all().any(|ban| ban.addresses.contains(&address));
        origin.own_address().is_some_and(is_banned)
    }

    pub(crate) fn check_name(&self, name: &Name) -> Result {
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

pub(crate) fn banned() -> Refusal {
    Refusal::new(Code::Banned, "The host has banned your name or address from this server.")
}
