//! The lobby: a server's people, tables and chat on one page, and what it shows of each update.

mod claim;
mod draw;
mod event_loop;
mod foot;
mod help;
mod keys;
mod meaning;
mod visit;

use craps_protocol::{
    Address, Challenge, Chat, Doing, Game, ListedTable, Name, Person, Place, TableId,
};
#[cfg(test)]
pub(super) use draw::LobbyPage;
pub(super) use event_loop::run;
use ratatui::style::Style;

use super::{
    canvas::theme,
    widgets::{form::Form, input_line::InputLine, scrollback::Scrollback},
};
use crate::{
    lobby_client::{LobbyUpdate, LobbyView, ShownChat},
    text::{lobby, lobby_command::LobbyCommand, notices},
};

/// With more people than this, their comings and goings would drown the chat.
const CROWD: usize = 20;
const NEWS: Style = Style::new().italic();

/// What the user came for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Play,
    Watch,
}

pub(super) struct Lobby {
    address: Address,
    purpose: Purpose,
    focus: List,
    /// The marked table and person. A mark stays on its row, wherever that moves to.
    table: Option<TableId>,
    person: Option<Person>,
    chat: Scrollback,
    shown: ShownChat,
    mode: Mode,
    line: InputLine,
    /// Why the last thing tried did nothing.
    refusal: Option<String>,
    /// Why the page is not up to date.
    trouble: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum List {
    Tables,
    People,
}

impl List {
    fn other(self) -> Self {
        if self == Self::Tables { Self::People } else { Self::Tables }
    }
}

/// What the keys are for.
enum Mode {
    Browse,
    Help,
    Rules {
        form: Form,
        rules_for: RulesFor,
    },
    /// Someone waits at a table like the one that was asked for.
    Offer {
        waiting: Box<ListedTable>,
        place: Place,
        game: Option<Game>,
    },
}

enum RulesFor {
    Challenge(Name),
    Table { private: bool },
}

/// What a key asks of the event loop.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Move {
    /// Chat, a challenge, its answer or a mute, none of which leaves the page.
    Obey(LobbyCommand),
    Join(TableId),
    Watch(TableId),
    Sit {
        place: Place,
        game: Option<Game>,
    },
    Standings,
    PastMatches,
    Claim,
    Leave,
}

impl Lobby {
    pub(super) fn new(address: Address, purpose: Purpose) -> Self {
        Self {
            address,
            purpose,
            focus: List::Tables,
            table: None,
            person: None,
            chat: Scrollback::default(),
            shown: ShownChat::default(),
            mode: Mode::Browse,
            line: InputLine::default(),
            refusal: None,
            trouble: None,
        }
    }

    /// Shows an update that `view` has taken in. Returns any news that is worth the bell.
    pub(super) fn take(&mut self, update: LobbyUpdate, view: &LobbyView) -> Option<String> {
        if view.is_live() && !matches!(update, LobbyUpdate::Refused(_)) {
            self.trouble = None;
        }
        match update {
            LobbyUpdate::Arrived(chat) => {
                self.shown.missed(chat).into_iter().for_each(|line| self.add_chat(line, view));
                // The user's time is running at their own table.
                let own = view.own.iter().find(|table| view.tables.contains_key(table));
                self.table = own.copied().or(self.table);
                if own.is_some() {
                    self.focus = List::Tables;
                } else if view.tables.is_empty() && view.people.len() > 1 {
                    self.focus = List::People;
                }
            }
            LobbyUpdate::Changed { came, went } if view.people.len() <= CROWD => {
                let news = came.iter().map(lobby::came).chain(went.iter().map(lobby::went));
                news.for_each(|line| self.chat.add(line, NEWS.dim()));
            }
            LobbyUpdate::Chat(chat) => self.add_chat(chat, view),
            LobbyUpdate::Notice(text) => self.chat.add(notices::from_server(&text), theme::STRONG),
            LobbyUpdate::Challenged(Challenge { from, to, .. }) if to == view.name => {
                return Some(format!("{from} challenges you"));
            }
            LobbyUpdate::ChallengeOver { from, to, end } => {
                self.chat.add(lobby::challenge_over(&from, &to, end, &view.name), NEWS);
            }
            LobbyUpdate::Refused(why) => {
                self.line.bring_back();
                self.refuse(why);
            }
            LobbyUpdate::Trouble(why) => self.trouble = Some(why),
            _ => {}
        }
        self.table = self.table.or(view.tables.keys().next().copied());
        if self.focus == List::People && self.person.is_none() {
            self.person = self.chosen_person(view).cloned();
        }
        None
    }

    fn add_chat(&mut self, chat: Chat, view: &LobbyView) {
        let style = if chat.name == view.name { theme::OWN } else { theme::PLAIN };
        self.chat.add_chat(lobby::chat(&chat), style, &chat.name);
        self.shown.note(chat);
    }

    /// The row of the marked table, or of the next if it has closed.
    fn table_row(&self, view: &LobbyView) -> usize {
        let before = self.table.map_or(0, |table| view.tables.range(..table).count());
        before.min(view.tables.len().saturating_sub(1))
    }

    fn chosen_table<'a>(&self, view: &'a LobbyView) -> Option<&'a ListedTable> {
        view.tables.values().nth(self.table_row(view))
    }

    /// A person's id changes with each connection, and a name can be listed more than once.
    fn person_row(&self, people: &[&Person]) -> usize {
        let Some(marked) = &self.person else { return 0 };
        let namesakes = people.iter().enumerate().filter(|(_, person)| person.name == marked.name);
        namesakes.min_by_key(|(_, person)| person.id != marked.id).map_or(0, |(row, _)| row)
    }

    fn chosen_person<'a>(&self, view: &'a LobbyView) -> Option<&'a Person> {
        let people = people(view);
        people.get(self.person_row(&people)).copied().filter(|person| person.name != view.name)
    }

    /// The challenge that `a` and `d` answer: the marked person's, or else the oldest.
    fn challenge_to_us<'a>(&self, view: &'a LobbyView) -> Option<&'a Challenge> {
        let marked = self.person.as_ref();
        let to_us = view.challenges.iter().filter(|open| open.to == view.name);
        to_us.min_by_key(|open| marked.is_none_or(|person| person.name != open.from))
    }

    fn would_sit(&self, row: &ListedTable, view: &LobbyView) -> bool {
        self.purpose == Purpose::Play && (row.players.len() < 2 || view.own.contains(&row.table))
    }
}

/// Everyone by name: first those who can be challenged, then the user, then those at tables.
fn people(view: &LobbyView) -> Vec<&Person> {
    let mut people: Vec<_> = view.people.values().collect();
    people.sort_by_cached_key(|Person { name, doing, .. }| {
        (*doing != Doing::Idle, *name == view.name, name.as_str().to_lowercase())
    });
    people
}
