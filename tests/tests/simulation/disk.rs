//! The server's store, as far as it outlives a crash.

use craps_protocol::{Event, MatchId, Step, Story, TableId, tournament::Tournament};
use craps_server::internal::{Change, EventPage, Recovered, SavedClaim, SavedTable};

/// Small, so that catching up takes many pages.
const PAGE: usize = 5;

#[derive(Default)]
pub struct Disk {
    pub tables: Vec<SavedTable>,
    pub claims: Vec<SavedClaim>,
    pub tournaments: Vec<Tournament>,
    matches: Vec<Stored>,
}

struct Stored {
    id: MatchId,
    table: TableId,
    events: Vec<Event>,
    rematch: Option<MatchId>,
}

impl Disk {
    pub fn write(&mut self, change: Change) {
        match change {
            Change::Table(table) => match self.tables.iter_mut().find(|old| old.id == table.id) {
                Some(old) => *old = *table,
                None => self.tables.push(*table),
            },
            Change::Event { table, start, event } => {
                if event.seq == 0 {
                    let id = start.id;
                    self.matches.push(Stored { id, table, events: Vec::new(), rematch: None });
                }
                let events = &mut self.stored(start.id).events;
                assert_eq!(event.seq, events.len() as u64, "an event is stored out of its place");
                events.push(event);
            }
            Change::Rematch { of, is } => self.stored(of).rematch = Some(is),
            Change::Closed(id) => self.tables.retain(|table| table.id != id),
            Change::Claimed(claim) => self.claims.push(claim),
            Change::Tournament(update) => {
                let id = update.heading.id;
                if self.tournaments.iter().all(|old| old.heading.id != id) {
                    self.tournaments.push(Tournament::new(update.heading.clone()));
                }
                let stored = self.tournaments.iter_mut().find(|old| old.heading.id == id);
                stored.unwrap().apply(*update).unwrap();
            }
            other => panic!("no simulated client causes {other:?}"),
        }
    }

    fn stored(&mut self, id: MatchId) -> &mut Stored {
        self.matches.iter_mut().find(|stored| stored.id == id).unwrap()
    }

    pub fn record(&self, id: MatchId) -> &[Event] {
        self.matches.iter().find(|stored| stored.id == id).map_or(&[], |stored| &stored.events)
    }

    pub fn records(&self) -> impl Iterator<Item = &Vec<Event>> {
        self.matches.iter().map(|stored| &stored.events)
    }

    pub fn records_at(&self, table: TableId) -> impl Iterator<Item = &Vec<Event>> {
        self.matches.iter().filter(move |stored| stored.table == table).map(|stored| &stored.events)
    }

    pub fn page(&self, from: Step) -> Option<EventPage> {
        let stored = self.matches.iter().find(|stored| stored.id == from.match_id)?;
        let events = stored.events.iter().skip(from.seq as usize).take(PAGE).cloned().collect();
        Some(EventPage { events, table: stored.table, rematch: stored.rematch })
    }

    pub fn recover(&self) -> Vec<Recovered> {
        let recover = |table: &SavedTable| {
            let mut story = Story::default();
            for event in table.latest.iter().flat_map(|&id| self.record(id)) {
                story.tell(event.clone()).unwrap();
            }
            Recovered { table: table.clone(), state: story.state().cloned() }
        };
        self.tables.iter().map(recover).collect()
    }
}
