//! The host's controls.

mod ban_advice;
mod message;

use std::collections::BTreeSet;

use craps_protocol::{Chat, ChatLine, Code, Doing, Name, Refusal, TableId, tournament::Command};
pub(crate) use message::{
    AdminAction, AdminAnswer, AdminResult, Census, CensusBan, CensusPerson, CensusTable,
};

use super::{Change, Core, Now, Origin, Peer, Result, SavedBan, names};

/// What the others at the table are told.
const PLAYER_REMOVED: &str = "The host has sent a player away, so this table closes.";

impl Core {
    /// Does what the host asks. A match to void must be given by its whole id, and must count.
    pub(crate) fn administer(&mut self, action: AdminAction, now: Now) -> AdminResult {
        self.tick(now);
        let done = match action {
            AdminAction::Who => return Ok(AdminAnswer::Who(self.census())),
            AdminAction::Say(text) => self.say_to_everyone(&text),
            AdminAction::Close(table) => {
                let table = self.find_table(table)?;
                let why = "The host has closed this table.";
                self.at_table(table, |table, cx| table.call_off(why, cx));
                format!("Table {} is closed.", table.label())
            }
            AdminAction::Cancel(id) => {
                self.in_tournaments(|tournaments, cx| tournaments.cancel(id, cx))?;
                format!("Tournament {id} is cancelled.")
            }
            AdminAction::Mute(name) => self.mute(&name)?,
            AdminAction::Kick(name) => self.kick(&name)?,
            AdminAction::Ban(name) => self.ban(&name, false),
            AdminAction::BanWithGateway(name) => self.ban(&name, true),
            AdminAction::Pardon(name) => self.pardon(&name)?,
            AdminAction::Release(name) => self.release(&name)?,
            AdminAction::Void(ids) => self.void(&ids)?,
            AdminAction::VoidPlayer(name) => {
                self.outbox.store(Change::VoidPlayer(name.clone()));
                format!(
                    "The matches and titles of {name} are out of the standings. The records stay."
                )
            }
        };
        tracing::info!(done, "the host has acted");
        Ok(AdminAnswer::Done(done))
    }

    fn void(&mut self, ids: &[String]) -> Result<String> {
        let parsed: Result<Vec<_>, _> = ids.iter().map(|id| id.parse().map(Change::Void)).collect();
        let changes = parsed.map_err(|why| Refusal::new(Code::NoMatch, format!("{why}.")))?;
        changes.into_iter().for_each(|change| self.outbox.store(change));
        Ok(match ids {
            [id] => format!("Match {id} is out of the standings. Its record stays."),
            _ => format!("{} matches are out of the standings. Their records stay.", ids.len()),
        })
    }

    fn say_to_everyone(&mut self, text: &ChatLine) -> String {
        let signed = format!("The host says: {text}").parse::<ChatLine>();
        // A line of full length leaves no room to sign it.
        let text = signed.as_ref().unwrap_or(text);
        let everyone: Vec<_> = self.people().map(|(peer, _)| peer).collect();
        self.notify(&everyone, &text.to_string());
        let line = Chat { seat: None, name: Name::server(), text: text.clone() };
        self.lobby.keep_chat(&line);
        self.tables.keep_chat(&line);
        match everyone.len() {
            0 => "Nobody is here to hear it, but it is kept in the lobby's chat.".to_owned(),
            1 => "Said to 1 person.".to_owned(),
            count => format!("Said to {count} people."),
        }
    }

    fn find_table(&self, asked: TableId) -> Result<TableId> {
        // An id sorts before the longer ones that start with it.
        let next = self.tables.open().range(asked..).next().map(|(&id, _)| id);
        next.filter(|id| id.as_str().starts_with(asked.as_str())).ok_or_else(|| {
            let why = format!("No table {} is open. `admin who` lists them.", asked.label());
            Refusal::new(Code::NoTable, why)
        })
    }

    fn release(&mut self, name: &Name) -> Result<String> {
        let name = self.names.release(name)?;
        for peer in self.peers_called(&name) {
            self.in_lobby(|lobby, cx| lobby.show_unclaimed(peer, cx));
            let text = format!("The host has released the name {name}, so anyone can claim it.");
            self.outbox.notify(peer, &self.peers, &text);
        }
        self.callable.peers_of(&name).into_iter().for_each(|peer| self.note_absent(peer));
        self.outbox.store(Change::Released(name.clone()));
        Ok(format!("The name {name} is free."))
    }

    fn mute(&mut self, name: &Name) -> Result<String> {
        if self.names.bans().check_name(name).is_err() {
            return Err(Refusal::new(Code::BadRequest, format!("{name} is banned already.")));
        }
        let (name, doubt) = self.spelling(name);
        self.notify(&self.peers_called(&name), names::MUTED);
        let ban = self.names.mute(name.clone());
        self.keep_ban(ban);
        Ok(format!("{name} is muted until you pardon them.{doubt}"))
    }

    fn kick(&mut self, name: &Name) -> Result<String> {
        let peers = self.peers_called(name);
        let (name, _) =
            peers.first().and_then(|&peer| self.person(peer)).ok_or_else(|| absent(name))?;
        let why = Refusal::new(Code::Kicked, "The host has sent you away from this server.");
        self.send_away(&name, peers, &why);
        Ok(format!("{name} has been sent away, and can come back."))
    }

    fn ban(&mut self, name: &Name, with_gateway: bool) -> String {
        let (name, doubt) = self.spelling(name);
        let mut peers = self.peers_called(&name);
        let clients = self.names.clients_called(&name, &peers);
        let ban = self.names.ban(name.clone(), &clients, with_gateway);
        let done = ban_advice::describe(&ban, &clients) + doubt;
        self.keep_ban(ban);

        let covered = self.peers.iter().filter(|(_, state)| self.names.bans().covers(state.client));
        peers.extend(covered.map(|(&peer, _)| peer));
        self.send_away(&name, peers, &names::banned());
        self.in_tournaments(|tournaments, cx| {
            let theirs = tournaments.shown().filter(|tournament| tournament.has_player(&name));
            for id in theirs.map(|tournament| tournament.heading.id).collect::<Vec<_>>() {
                // One that has ended refuses, and stays as it is.
                let _ = tournaments.command(&name, Command::Leave(id), cx);
            }
        });
        done
    }

    fn pardon(&mut self, name: &Name) -> Result<String> {
        let name = self.names.pardon(name)?;
        self.notify(&self.peers_called(&name), "The host has let you speak again.");
        self.outbox.store(Change::Pardoned(name.clone()));
        Ok(format!("{name} is pardoned."))
    }

    fn keep_ban(&mut self, ban: SavedBan) {
        // Or newcomers would still be greeted with what was said.
        let key = ban.name.key();
        let is_other = |speaker: &Name| speaker.key() != key;
        self.lobby.retain_chat(is_other);
        self.tables.retain_chat(is_other);
        self.outbox.store(Change::Banned(ban));
    }

    /// Hangs up on `peers`, and closes every table at which one of them or `name` has a seat, so
    /// that nobody waits out their grace time. In a tournament, their opponent wins.
    fn send_away(&mut self, name: &Name, peers: Vec<Peer>, why: &Refusal) {
        let key = name.key();
        let seated = self.tables.open().iter().filter(|(_, table)| table.is_a_player(&key));
        let mut seats: Vec<_> = seated.map(|(&id, _)| (id, name.clone())).collect();
        seats.extend(peers.iter().filter_map(|peer| {
            let (name, _) = self.person(*peer).filter(|(_, doing)| *doing == Doing::Playing)?;
            Some((self.peers.get(peer)?.table?, name))
        }));
        let (forfeits, others): (Vec<_>, Vec<_>) =
            seats.into_iter().partition(|(id, _)| self.tournaments.tournament_at(*id).is_some());
        let tables: BTreeSet<_> = others.into_iter().map(|(id, _)| id).collect();
        // First, so that their own copies of the matches are whole.
        for &id in &tables {
            self.at_table(id, |table, cx| table.abandon_match(cx));
        }
        for peer in peers {
            self.dismiss(peer, why.clone());
        }
        for id in tables {
            self.at_table(id, |table, cx| table.call_off(PLAYER_REMOVED, cx));
        }
        for (id, name) in forfeits {
            self.at_table(id, |table, cx| table.forfeit(&name, cx));
        }
    }

    /// The server's own spelling of a name, or else a sentence of warning, since it may be mistyped.
    fn spelling(&self, name: &Name) -> (Name, &'static str) {
        let key = name.key();
        let here = self.peers_called(name).first().and_then(|&peer| self.person(peer));
        let mut seated = self.tables.open().values().flat_map(|table| table.names());
        let known = here.as_ref().map(|(name, _)| name).or_else(|| self.names.spelling(name));
        match known.or_else(|| seated.find(|name| name.key() == key)) {
            Some(known) => (known.clone(), ""),
            None => (name.clone(), " Nobody of that name has come lately, so check its spelling."),
        }
    }

    /// Everyone who is in the lobby or at a table.
    fn people(&self) -> impl Iterator<Item = (Peer, Name)> {
        self.peers.keys().filter_map(|&peer| Some((peer, self.person(peer)?.0)))
    }

    fn peers_called(&self, name: &Name) -> Vec<Peer> {
        let key = name.key();
        self.people().filter(|(_, name)| name.key() == key).map(|(peer, _)| peer).collect()
    }

    fn notify(&mut self, peers: &[Peer], text: &str) {
        peers.iter().for_each(|&peer| self.outbox.notify(peer, &self.peers, text));
    }

    fn census(&self) -> Census {
        let people = self.peers.iter().filter_map(|(&peer, state)| {
            let (name, doing) = self.person(peer)?;
            Some(CensusPerson {
                claimed: self.names.is_proved(peer, &name),
                name,
                doing,
                table: state.table.map(|id| id.label().to_owned()),
                guest: state.client.guest,
                address: match state.client.origin {
                    Origin::Address(address) => Some(address),
                    Origin::InProcess | Origin::Relayed => None,
                },
            })
        });
        let tables = self.tables.open().iter().map(|(id, table)| {
            let (row, rules) = (table.row(self.tables.defaults()), table.rules());
            CensusTable {
                table: id.label().to_owned(),
                private: id.is_private(),
                game: rules.game.as_str().to_owned(),
                players: row.players.to_vec(),
                watchers: row.watchers,
                clock: rules.clock,
                grace: rules.grace,
            }
        });
        let bans = || self.names.bans().all().cloned();
        let banned = bans().filter(|ban| !ban.only_chat);
        Census {
            people: people.collect(),
            tables: tables.collect(),
            muted: bans().filter(|ban| ban.only_chat).map(|ban| ban.name).collect(),
            banned: banned
                .map(|ban| CensusBan {
                    guests: ban.guests.iter().map(ToString::to_string).collect(),
                    name: ban.name,
                    addresses: ban.addresses,
                })
                .collect(),
        }
    }
}

fn absent(name: &Name) -> Refusal {
    Refusal::new(Code::NoPerson, format!("Nobody called {name} is here. `admin who` lists who is."))
}
