//! Which of the lobby's two lists has the keys, and what is marked in each.

use craps_protocol::{Challenge, Doing, ListedTable, Person, TableId};
use crossterm::event::KeyCode;

use crate::{lobby_client::LobbyView, screen::widgets::picker::Picker};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum List {
    #[default]
    Tables,
    People,
}

/// A mark stays on its row, wherever that moves to.
#[derive(Default)]
pub(super) struct Marks {
    pub focus: List,
    table: Option<TableId>,
    person: Option<Person>,
}

impl Marks {
    pub(super) fn switch_lists(&mut self) {
        self.focus = if self.focus == List::Tables { List::People } else { List::Tables };
    }

    pub(super) fn arrive(&mut self, view: &LobbyView) {
        // The user's time is running at their own table.
        if let Some(&own) = view.own.iter().find(|table| view.tables.contains_key(table)) {
            (self.focus, self.table) = (List::Tables, Some(own));
        } else if view.tables.is_empty() && view.people.len() > 1 {
            self.focus = List::People;
        }
    }

    /// Puts a mark that has no row yet on the first.
    pub(super) fn settle(&mut self, view: &LobbyView) {
        self.table = self.table.or(view.tables.keys().next().copied());
        if self.focus == List::People && self.person.is_none() {
            self.person = self.chosen_person(view).cloned();
        }
    }

    pub(super) fn press(&mut self, key: KeyCode, view: &LobbyView) {
        let moved = |chosen, count| {
            let mut picker = Picker { chosen, ..Picker::default() };
            picker.press(key, count);
            picker.chosen
        };
        if self.focus == List::Tables {
            self.table =
                view.tables.keys().nth(moved(self.table_row(view), view.tables.len())).copied();
        } else {
            let people = people(view);
            self.person =
                people.get(moved(self.person_row(&people), people.len())).copied().cloned();
        }
    }

    pub(super) fn mark(&mut self, table: TableId) {
        self.table = Some(table);
    }

    pub(super) fn table_has_closed(&self, view: &LobbyView) -> bool {
        self.table.is_some_and(|marked| !view.tables.contains_key(&marked))
    }

    /// The row of the marked table, or of the next if it has closed.
    pub(super) fn table_row(&self, view: &LobbyView) -> usize {
        let before = self.table.map_or(0, |table| view.tables.range(..table).count());
        before.min(view.tables.len().saturating_sub(1))
    }

    pub(super) fn chosen_table<'a>(&self, view: &'a LobbyView) -> Option<&'a ListedTable> {
        view.tables.values().nth(self.table_row(view))
    }

    /// A person's id changes with each connection, and a name can be listed more than once.
    pub(super) fn person_row(&self, people: &[&Person]) -> usize {
        let Some(marked) = &self.person else { return 0 };
        let namesakes = people.iter().enumerate().filter(|(_, person)| person.name == marked.name);
        namesakes.min_by_key(|(_, person)| person.id != marked.id).map_or(0, |(row, _)| row)
    }

    pub(super) fn chosen_person<'a>(&self, view: &'a LobbyView) -> Option<&'a Person> {
        let people = people(view);
        people.get(self.person_row(&people)).copied().filter(|person| person.name != view.name)
    }

    /// The challenge that `a` and `d` answer: the marked person's, or else the oldest.
    pub(super) fn challenge_to_us<'a>(&self, view: &'a LobbyView) -> Option<&'a Challenge> {
        let marked = self.person.as_ref();
        let to_us = view.challenges.iter().filter(|open| open.to == view.name);
        to_us.min_by_key(|open| marked.is_none_or(|person| person.name != open.from))
    }
}

/// Everyone by name: first those who can be challenged, then the user, then those at tables.
pub(super) fn people(view: &LobbyView) -> Vec<&Person> {
    let mut people: Vec<_> = view.people.values().collect();
    people.sort_by_cached_key(|Person { name, doing, .. }| {
        (*doing != Doing::Idle, *name == view.name, name.as_str().to_lowercase())
    });
    people
}
