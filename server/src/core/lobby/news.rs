//! Keeps the lobby's members told of who is here, which tables are open, results and tournaments.

use std::{collections::BTreeMap, time::Duration};

use craps_protocol::{
    ListedMatch, LobbyNews, Person, Reply, TableId, TournamentId, limits::PAGE_ROWS,
    tournament::Update, wire::Version,
};

use super::{Context, Lobby};
use crate::core::{Delivery, Peer, Result, peers::version_of, tables::Tables};

/// Changes are gathered this long and sent together, so that a busy lobby cannot crowd out play.
const GATHERING: Duration = Duration::from_millis(250);
/// In a crowd they are gathered this long for each member, which bounds the sending in a second.
const GATHERING_EACH: Duration = Duration::from_millis(1);
const LONGEST_GATHERING: Duration = Duration::from_secs(5);

impl Context<'_> {
    pub(crate) fn tell_whole(&mut self, peer: Peer, id: TournamentId) {
        for page in self.tournaments.whole(id, self.play_time) {
            self.outbox.tell_those_who_decode([peer], self.peers, &Reply::Tournament(page.into()));
        }
    }
}

impl Lobby {
    pub(crate) fn show(&mut self, peer: Peer, person: Person, cx: &mut Context) {
        self.people.insert(peer, person);
        self.note_person(peer, cx);
    }

    pub(crate) fn show_unclaimed(&mut self, peer: Peer, cx: &mut Context) {
        if let Some(person) = self.people.get_mut(&peer) {
            person.claimed = false;
            self.note_person(peer, cx);
        }
    }

    /// The row of `table` has changed.
    pub(crate) fn note_table(&mut self, table: TableId, cx: &mut Context) {
        if !table.is_private() && self.schedule_news(cx) {
            self.changed_tables.insert(table);
        }
    }

    pub(crate) fn note_result(&mut self, result: ListedMatch, cx: &mut Context) {
        if self.schedule_news(cx) {
            self.results.push(result);
        }
    }

    /// Unlike other news it is not gathered, since a seat or an answer may follow it. The results
    /// that led to it go first.
    pub(crate) fn announce_tournament(&mut self, update: Box<Update>, cx: &mut Context) {
        self.announce_results(cx);
        let members = self.members.keys().copied();
        cx.outbox.tell_those_who_decode(members, cx.peers, &Reply::Tournament(update));
    }

    pub(super) fn note_person(&mut self, peer: Peer, cx: &mut Context) {
        if self.schedule_news(cx) {
            self.changed_people.insert(peer);
        }
    }

    /// False if there is nobody to tell.
    fn schedule_news(&mut self, cx: &mut Context) -> bool {
        if self.has_members() {
            let gathering = GATHERING_EACH * self.members.len() as u32;
            self.news_due.get_or_insert(cx.now + gathering.clamp(GATHERING, LONGEST_GATHERING));
        }
        self.has_members()
    }

    /// Sends a newcomer all that there is.
    pub(super) fn describe(&self, peer: Peer, cx: &mut Context) {
        let people: Vec<_> = self.people.values().cloned().collect();
        let tables: Vec<_> = cx.tables.rows_after(None, version_of(cx.peers, peer)).collect();
        let pages = pages(&people, LobbyNews::People).chain(pages(&tables, LobbyNews::Tables));
        pages.chain(self.chat.lines()).for_each(|page| cx.outbox.tell(peer, page));
        cx.tournaments.shown().for_each(|tournament| cx.tell_whole(peer, tournament.heading.id));
        cx.tell(peer, LobbyNews::UpToDate);
    }

    /// Sends one member the changes that the others will hear of later.
    pub(crate) fn send_gathered_news(&mut self, peer: Peer, cx: &mut Context) -> Result {
        self.member(peer)?;
        let changes = self.changes(cx.tables, version_of(cx.peers, peer));
        changes.into_iter().for_each(|page| cx.outbox.tell(peer, page));
        cx.tell(peer, LobbyNews::UpToDate);
        Ok(())
    }

    /// News of `peer` that is still being gathered. It is sent ahead of their challenge or chat, so
    /// that nobody hears from someone who has not yet come.
    pub(super) fn gathered_news_of(&self, peer: Peer) -> Option<Delivery> {
        let person = self.people.get(&peer).filter(|_| self.changed_people.contains(&peer))?;
        Some(Delivery::of(&Reply::Lobby(LobbyNews::People(vec![person.clone()]))))
    }

    pub(super) fn announce_changes(&mut self, cx: &mut Context) {
        let mut by_version = BTreeMap::new();
        for &peer in self.members.keys() {
            let version = version_of(cx.peers, peer);
            let pages =
                by_version.entry(version).or_insert_with(|| self.changes(cx.tables, version));
            pages.iter().for_each(|page| cx.outbox.tell(peer, page.clone()));
        }
        self.changed_people.clear();
        self.changed_tables.clear();
        self.announce_results(cx);
    }

    fn announce_results(&mut self, cx: &mut Context) {
        for page in std::mem::take(&mut self.results).chunks(PAGE_ROWS) {
            let results = Reply::Lobby(LobbyNews::Results(page.to_vec()));
            cx.outbox.tell_those_who_decode(self.members.keys().copied(), cx.peers, &results);
        }
    }

    /// Leaves out the tables that a peer of `version` cannot decode.
    fn changes(&self, all: &Tables, version: Version) -> Vec<Delivery> {
        let (mut people, mut gone, mut tables, mut closed) = (vec![], vec![], vec![], vec![]);
        for &peer in &self.changed_people {
            match self.people.get(&peer) {
                Some(person) => people.push(person.clone()),
                None => gone.push(peer.0),
            }
        }
        for &id in &self.changed_tables {
            match all.open().get(&id) {
                Some(table) if table.rules().game.since() > version => {}
                Some(table) => tables.push(table.row(all.defaults())),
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
