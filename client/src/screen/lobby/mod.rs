//! The lobby: a server's people, tables and chat on one page, and what it shows of each update.

mod claim;
mod draw;
mod event_loop;
mod foot;
mod help;
mod marks;
mod meaning;
mod tournaments;
mod visit;

use std::time::Instant;

use craps_protocol::{Address, Challenge, Chat, Game, ListedTable, Name, Place, TableId};
use crossterm::event::KeyCode;
#[cfg(test)]
pub(super) use draw::LobbyPage;
use marks::{List, Marks};
use meaning::Intent;
use ratatui::style::Style;
use tournaments::Tournaments;
pub(super) use visit::{run, run_after};

use super::{
    canvas::theme,
    dialogs::{rule_entries, tournament_form},
    display::{answers::Answers, input::Input},
    widgets::{
        form::{Form, Wrong},
        input_line::InputLine,
        scrollback::{PAGE, Scrollback},
    },
};
use crate::{
    data::Mutes,
    lobby_client::{LobbyUpdate, LobbyView, ShownChat, SitInstead},
    text::{
        lobby,
        lobby_command::{LobbyAction, LobbyCommand},
        notices, tournament,
    },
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
    marks: Marks,
    tournaments: Tournaments,
    answers: Answers,
    chat: Scrollback,
    shown: ShownChat,
    mode: Mode,
    line: InputLine,
    /// Why the last thing tried did nothing.
    refusal: Option<String>,
    /// Why the page is not up to date.
    trouble: Option<String>,
}

/// What the keys are for.
enum Mode {
    Browse,
    Help,
    Rules { form: Form, rules_for: RulesFor },
    Offer(SitInstead),
}

enum RulesFor {
    Challenge(Name),
    Table { private: bool },
    Tournament,
}

impl RulesFor {
    /// Forms of one kind share their last answers.
    fn kind(&self) -> &'static str {
        if matches!(self, Self::Tournament) { "tournament" } else { "table" }
    }

    fn form(&self, view: &LobbyView) -> Form {
        let title = match self {
            Self::Challenge(name) => format!("Challenge {name}"),
            Self::Table { private: true } => "Open a private table".to_owned(),
            Self::Table { private: false } => "Open a table".to_owned(),
            Self::Tournament => return tournament_form::form(&view.name, view.suggested),
        };
        rule_entries::table_form(title, &view.defaults, view.suggested.unwrap_or(Game::Classic))
    }

    fn read(&self, form: &Form, view: &LobbyView) -> Result<LobbyAction, Wrong> {
        let first = view.suggested.unwrap_or(Game::Classic);
        let table = || rule_entries::read_table(form, &view.defaults, first);
        Ok(match *self {
            Self::Challenge(ref to) => {
                let (game, rules) = table()?;
                LobbyAction::Challenge { to: to.clone(), game, rules }
            }
            Self::Table { private } => {
                let (game, rules) = table()?;
                LobbyAction::Sit { place: Place::New { rules, private }, game: Some(game) }
            }
            Self::Tournament => {
                LobbyAction::Tournament(tournament_form::read(form, &view.name, view.suggested)?)
            }
        })
    }
}

/// What a key asks of the event loop.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Move {
    Do(LobbyAction),
    Standings,
    PastMatches,
    Claim,
    Rename(Name),
}

impl Lobby {
    pub(super) fn new(address: Address, purpose: Purpose) -> Self {
        Self {
            address,
            purpose,
            marks: Marks::default(),
            tournaments: Tournaments::default(),
            answers: Answers::default(),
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
                self.marks.arrive(view);
                self.take_tournament_changes(view);
            }
            LobbyUpdate::Tournament(_) => self.take_tournament_changes(view),
            LobbyUpdate::Obeyed(id) => self.tournaments.open(id),
            LobbyUpdate::Claimed(name, _) => {
                let news = format!("The name {name} is yours now. Type k for its code.");
                self.chat.add(news, theme::STRONG);
            }
            LobbyUpdate::Results(rows) => {
                rows.iter().for_each(|row| self.chat.add(tournament::result(row), NEWS))
            }
            LobbyUpdate::Changed { came, went } if view.people.len() <= CROWD => {
                let shown = self.tournaments.on_page(view);
                let [came, went] = [&came, &went].map(|names| {
                    names.iter().filter(|name| !tournaments::is_between_matches(name, shown, view))
                });
                let news = came.map(lobby::came).chain(went.map(lobby::went));
                news.for_each(|line| self.chat.add(line, NEWS.dim()));
            }
            LobbyUpdate::Chat(chat) => self.add_chat(chat, view),
            LobbyUpdate::Notice(text) => {
                self.chat.add(notices::from_server(&text), theme::STRONG);
                self.shown.note_notice(text);
            }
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
        self.marks.settle(view);
        None
    }

    fn take_tournament_changes(&mut self, view: &LobbyView) {
        let news = self.tournaments.take_changes(view);
        news.into_iter().for_each(|line| self.chat.add(line, theme::STRONG));
    }

    /// The match of their tournament that the user is to be shown `now`, since they have none.
    pub(super) fn match_to_show(&mut self, view: &LobbyView, now: Instant) -> Option<TableId> {
        let is_idle = matches!(self.mode, Mode::Browse) && self.line.is_empty();
        self.tournaments.match_to_show(view, is_idle, now)
    }

    fn add_chat(&mut self, chat: Chat, view: &LobbyView) {
        let style = if chat.name == view.name { theme::OWN } else { theme::PLAIN };
        self.chat.add_chat(lobby::chat(&chat), style, &chat.name);
        self.shown.note(chat);
    }

    fn would_sit(&self, row: &ListedTable, view: &LobbyView) -> bool {
        self.purpose == Purpose::Play && (row.players.len() < 2 || view.own.contains(&row.table))
    }

    pub(super) fn press(&mut self, input: &Input, view: &LobbyView, mutes: &Mutes) -> Option<Move> {
        if *input == Input::Repaint {
            return None;
        }
        self.refusal = None;
        match (&mut self.mode, input.key()) {
            (Mode::Help, _) if input.is_text() => {
                self.mode = Mode::Browse;
                self.line.edit(input);
            }
            (Mode::Help, _) | (Mode::Rules { .. }, Some(KeyCode::Esc)) => self.mode = Mode::Browse,
            (Mode::Rules { .. }, Some(KeyCode::Enter)) => return self.submit(view),
            (Mode::Rules { form, .. }, _) => form.edit(input),
            (_, Some(KeyCode::Enter)) => {
                let intent = Intent::of(self, view, mutes);
                if !matches!(intent, Intent::Refuse(_) | Intent::OfferAsChat) {
                    self.line.clear_and_remember();
                    self.mode = Mode::Browse;
                }
                return self.follow(intent, view);
            }
            _ => self.browse(input, view),
        }
        None
    }

    fn browse(&mut self, input: &Input, view: &LobbyView) {
        let is_empty = self.line.is_empty();
        if let Some(shown) = self.tournaments.on_page(view)
            && let Some((page, key)) = self.tournaments.page.as_mut().zip(input.key())
        {
            use KeyCode::{BackTab, Down, End, Esc, Home, PageDown, PageUp, Tab, Up};
            match key {
                Up | Down | PageUp | PageDown => return page.press(key, shown.entrants.len()),
                Home | End if is_empty => return page.press(key, shown.entrants.len()),
                Tab | BackTab => return page.hides_podium ^= shown.heading.champion.is_some(),
                Esc if is_empty && matches!(self.mode, Mode::Browse) => {
                    return self.tournaments.page = None;
                }
                _ => {}
            }
        }
        match input.key() {
            _ if let Input::Wheel(up) = *input => self.chat.scroll(up),
            Some(KeyCode::PageUp) => self.chat.scroll(PAGE),
            Some(KeyCode::PageDown) => self.chat.scroll(-PAGE),
            Some(KeyCode::F(1)) => self.mode = Mode::Help,
            Some(KeyCode::Char('?')) if is_empty => self.mode = Mode::Help,
            Some(KeyCode::Esc) if is_empty => self.mode = Mode::Browse,
            Some(KeyCode::Tab | KeyCode::BackTab) => self.marks.switch_lists(),
            Some(KeyCode::Left | KeyCode::Right) if is_empty => self.marks.switch_lists(),
            Some(key @ (KeyCode::Up | KeyCode::Down)) => self.marks.press(key, view),
            Some(key @ (KeyCode::Home | KeyCode::End)) if is_empty => self.marks.press(key, view),
            _ => self.line.edit(input),
        }
    }

    fn follow(&mut self, intent: Intent, view: &LobbyView) -> Option<Move> {
        match intent {
            Intent::Nothing => {}
            Intent::Refuse(why) => {
                self.line.make_ready_for_chat();
                self.refuse(why);
            }
            Intent::OfferAsChat => {
                self.line.offered_as_chat = true;
                self.refuse("That is no command. Press Enter again to say it to the lobby.");
            }
            Intent::Do(next) => return Some(next),
            Intent::Ask(offer) => self.mode = Mode::Offer(offer),
            Intent::AskRules(rules_for) => {
                let form = rules_for.form(view).recalling(self.answers.last(rules_for.kind()));
                self.mode = Mode::Rules { form, rules_for };
            }
            Intent::Show(list) => (self.marks.focus, self.tournaments.page) = (list, None),
            Intent::ShowTournament(id) => self.tournaments.open(id),
            Intent::ChooseOpponent => {
                (self.marks.focus, self.tournaments.page) = (List::People, None);
                self.refuse("Choose someone who is free, and press Enter.");
            }
            Intent::Mark(table) => {
                self.marks.mark(table);
                self.refuse("The table that you had marked has closed.");
            }
            Intent::Help => self.mode = Mode::Help,
        }
        None
    }

    fn submit(&mut self, view: &LobbyView) -> Option<Move> {
        let Mode::Rules { mut form, rules_for } = std::mem::replace(&mut self.mode, Mode::Browse)
        else {
            return None;
        };
        let action = match rules_for.read(&form, view) {
            Ok(action) => action,
            Err(wrong) => {
                form.point_out(wrong);
                self.mode = Mode::Rules { form, rules_for };
                return None;
            }
        };
        self.answers.keep(rules_for.kind(), form.filled());
        self.follow(Intent::of_command(LobbyCommand::Do(action), self, view), view)
    }

    fn refuse(&mut self, why: impl ToString) {
        self.refusal = Some(why.to_string());
    }
}
