//! Keeps the lobby's members told of who is here and which tables are open.

use std::time::Duration;

use craps_protocol::{LobbyNews, Person, Refusal, Reply, TableId, limits::PAGE_ROWS};

use super::Lobby;
use crate::tables::{Delivery, Now, Peer, Tables};

/// Changes are gathered this long and sent together, so that a busy lobby cannot crowd out play.
const GATHERING: Duration = Duration::from_millis(250);
/// In a crowd they are gathered this long for each member, which bounds the sending in a second.
const GATHERING_EACH: Duration = Duration::from_millis(1);
const LONGEST_GATHERING: Duration = Duration::from_secs(5);

impl Lobby {
    pub(in crate::tables) fn show(&mut self, peer: Peer, person: Person, now: Now) {
        self.people.insert(peer, person);
        self.note_person(peer, now);
    }

    pub(in crate::tables) fn show_unclaimed(&mut self, peer: Peer, now: Now) {
        if let Some(person) = self.people.get_mut(&peer) {
            person.claimed = false;
            self.note_person(peer, now);
        }
    }

    pub(super) fn hide(&mut self, peer: Peer, now: Now) {
        if self.people.remove(&peer).is_some() {
            self.note_person(peer, now);
        }
    }

    /// The row of `table` has changed.
    pub(in crate::tables) fn note_table(&mut self, table: TableId, now: Now) {
        if !table.is_private() && self.schedule_news(now) {
            self.changed_tables.insert(table);
        }
    }

    fn note_person(&mut self, peer: Peer, now: Now) {
        if self.schedule_news(now) {
            self.changed_people.insert(peer);
        }
    }

    /// False if there is nobody to tell.
    fn schedule_news(&mut self, now: Now) -> bool {
        if self.has_members() {
            let gathering = GATHERING_EACH * self.members.len() as u32;
            self.news_due
                .get_or_insert(now.elapsed + gathering.clamp(GATHERING, LONGEST_GATHERING));
        }
        self.has_members()
    }
}

impl Tables {
    /// Sends a newcomer all that there is.
    pub(super) fn describe_lobby(&mut self, peer: Peer) {
        let people: Vec<_> = self.lobby.people.values().cloned().collect();
        let tables: Vec<_> = self.rows_after(None).collect();
        let pages = pages(&people, LobbyNews::People).chain(pages(&tables, LobbyNews::Tables));
        pages.chain(self.lobby.chat.lines()).for_each(|page| self.outbox.tell(peer, page));
        self.tell_news(peer, LobbyNews::UpToDate);
    }

    /// Sends one member the changes that the others will hear of later.
    pub(in crate::tables) fn send_gathered_news(&mut self, peer: Peer) -> Result<(), Refusal> {
        self.lobby.member(peer)?;
        self.changes().into_iter().for_each(|page| self.outbox.tell(peer, page));
        self.tell_news(peer, LobbyNews::UpToDate);
        Ok(())
    }

    /// News of `peer` that is still being gathered. It is sent ahead of their challenge or chat, so
    /// that nobody hears from someone who has not yet come.
    pub(super) fn gathered_news_of(&self, peer: Peer) -> Option<Delivery> {
        let person =
            self.lobby.people.get(&peer).filter(|_| self.lobby.changed_people.contains(&peer))?;
        Some(Delivery::of(&Reply::Lobby(LobbyNews::People(vec![person.clone()]))))
    }

    pub(super) fn announce_changes(&mut self) {
        self.changes().iter().for_each(|page| self.tell_members(page));
        self.lobby.changed_people.clear();
        self.lobby.changed_tables.clear();
    }

    fn changes(&self) -> Vec<Delivery> {
        let (mut people, mut gone, mut tables, mut closed) = (vec![], vec![], vec![], vec![]);
        for &peer in &self.lobby.changed_people {
            match self.lobby.people.get(&peer) {
                Some(person) => people.push(person.clone()),
                None => gone.push(peer.0),
            }
        }
        for &id in &self.lobby.changed_tables {
            match self.open.get(&id) {
                Some(table) => tables.push(table.row(&self.rules)),
                None => closed.push(id),
            }
        }
        pages(&people, LobbyNews::People)
            .chain(pages(&gone, LobbyNews::PeopleGone))
            .chain(pages(&tables, LobbyNews::Tables))
            .chain(pages(&closed, LobbyNews::TablesGone))
            .collect()
    }
}

fn pages<T: Clone>(rows: &[T], news: fn(Vec<T>) -> LobbyNews) -> impl Iterator<Item = Delivery> {
    rows.chunks(PAGE_ROWS).map(move |page| Delivery::of(&Reply::Lobby(news(page.to_vec()))))
}
