//! Mutes, kicks, bans and pardons.

use std::collections::BTreeSet;

use craps_protocol::{Code, Doing, Name, Refusal};

use crate::tables::{Change, Now, Peer, SavedBan, Tables, bans};

/// What the others at the table are told.
const PLAYER_REMOVED: &str = "The host has sent a player away, so this table closes.";

impl Tables {
    pub(super) fn mute(&mut self, name: &Name) -> Result<String, Refusal> {
        if self.bans.check_name(name).is_err() {
            return Err(Refusal::new(Code::BadRequest, format!("{name} is banned already.")));
        }
        let name = self.known_name(name)?;
        for peer in self.peers_called(&name) {
            self.outbox.notify(peer, &self.peers, bans::MUTED);
        }
        self.add_ban(SavedBan { name: name.clone(), only_chat: true, addresses: BTreeSet::new() });
        Ok(format!("{name} is muted until you pardon them."))
    }

    pub(super) fn kick(&mut self, name: &Name, now: Now) -> Result<String, Refusal> {
        let peers = self.peers_called(name);
        let (name, _) =
            peers.first().and_then(|&peer| self.person(peer)).ok_or_else(|| absent(name))?;
        let why = Refusal::new(Code::Kicked, "The host has sent you away from this server.");
        self.send_away(&name, peers, &why, now);
        Ok(format!("{name} has been sent away, and can come back."))
    }

    pub(super) fn ban(&mut self, name: &Name, now: Now) -> Result<String, Refusal> {
        let name = self.known_name(name)?;
        let mut peers = self.peers_called(&name);
        let mut origins: Vec<_> =
            peers.iter().filter_map(|peer| Some(self.peers.get(peer)?.origin)).collect();
        if origins.is_empty() {
            origins.extend(self.bans.last_visit(&name).map(|(_, origin)| *origin));
        }
        let mut addresses =
            self.bans.get(&name).map(|ban| ban.addresses.clone()).unwrap_or_default();
        addresses.extend(origins.into_iter().filter_map(|origin| origin.own_address()));
        let listed: Vec<_> = addresses.iter().map(ToString::to_string).collect();
        self.add_ban(SavedBan { name: name.clone(), only_chat: false, addresses });

        let covered = self.peers.iter().filter(|(_, state)| self.bans.covers(state.origin));
        peers.extend(covered.map(|(&peer, _)| peer));
        self.send_away(&name, peers, &bans::banned(), now);
        Ok(match listed.is_empty() {
            true => format!(
                "{name} is banned by name only, since no address is known to be theirs alone. If they come back under another name, restart the server with a --password."
            ),
            false => format!("{name} is banned, and so is everyone at {}.", listed.join(", ")),
        })
    }

    pub(super) fn pardon(&mut self, name: &Name) -> Result<String, Refusal> {
        let blameless =
            || Refusal::new(Code::NoPerson, format!("{name} is neither banned nor muted."));
        let name = self.bans.remove(name).ok_or_else(blameless)?.name;
        for peer in self.peers_called(&name) {
            self.outbox.notify(peer, &self.peers, "The host has let you speak again.");
        }
        self.outbox.store(Change::Pardoned(name.clone()));
        Ok(format!("{name} is pardoned."))
    }

    fn add_ban(&mut self, ban: SavedBan) {
        // Or newcomers would still be greeted with what was said.
        let key = ban.name.key();
        let is_other = |speaker: &Name| speaker.key() != key;
        self.lobby.chat.retain(is_other);
        self.open.values_mut().for_each(|table| table.waiting_chat.retain(is_other));

        self.bans.insert(ban.clone());
        self.outbox.store(Change::Banned(ban));
    }

    /// Hangs up on `peers`, and closes every table at which one of them or `name` has a seat, so
    /// that nobody waits out their grace time.
    fn send_away(&mut self, name: &Name, peers: Vec<Peer>, why: &Refusal, now: Now) {
        let key = name.key();
        let seated = self.open.iter().filter(|(_, table)| table.is_a_player(&key));
        let mut tables: BTreeSet<_> = seated.map(|(&id, _)| id).collect();
        let playing = |peer: &&Peer| matches!(self.person(**peer), Some((_, Doing::Playing)));
        tables.extend(peers.iter().filter(playing).filter_map(|peer| self.peers.get(peer)?.table));
        // First, so that their own copies of the matches are whole.
        for &id in &tables {
            self.at_table(id, now, |table, cx| table.abandon_match(cx));
        }
        for peer in peers {
            self.dismiss(peer, why.clone(), now);
        }
        for id in tables {
            self.close_table(id, PLAYER_REMOVED, now);
        }
    }

    /// The server's own spelling of a name that it has met. Any other name is likely mistyped.
    fn known_name(&self, name: &Name) -> Result<Name, Refusal> {
        let key = name.key();
        let here = self.peers_called(name).first().and_then(|&peer| self.person(peer));
        let seated =
            || self.open.values().flat_map(|table| table.names()).find(|name| name.key() == key);
        let known = here
            .as_ref()
            .map(|(name, _)| name)
            .or_else(|| self.bans.last_visit(name).map(|(name, _)| name))
            .or_else(|| self.bans.get(name).map(|ban| &ban.name))
            .or_else(|| self.claims.spelling(name))
            .or_else(seated);
        known.cloned().ok_or_else(|| absent(name))
    }

    pub(super) fn peers_called(&self, name: &Name) -> Vec<Peer> {
        let key = name.key();
        self.peers_where(|name| name.key() == key)
    }

    /// Those who are in the lobby or at a table, under a name that is `wanted`.
    pub(super) fn peers_where(&self, wanted: impl Fn(&Name) -> bool) -> Vec<Peer> {
        let peers = self.peers.keys().copied();
        peers.filter(|&peer| self.person(peer).is_some_and(|(name, _)| wanted(&name))).collect()
    }
}

fn absent(name: &Name) -> Refusal {
    Refusal::new(Code::NoPerson, format!("Nobody called {name} is here. `admin who` lists who is."))
}
