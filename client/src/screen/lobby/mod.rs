//! The lobby: a server's people, tables and chat on one page, and what it shows of each update.

mod claim;
mod draw;
mod event_loop;
mod foot;
mod help;
mod marks;
mod meaning;
mod visit;

use craps_protocol::{Address, Challenge, Chat, ListedTable, Name, Place};
use crossterm::event::KeyCode;
#[cfg(test)]
pub(super) use draw::LobbyPage;
use marks::{List, Marks};
use meaning::Intent;
use ratatui::style::Style;
pub(super) use visit::run;

use super::{
    canvas::theme,
    dialogs::rule_entries,
    display::input::Input,
    widgets::{
        form::Form,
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
        notices,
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
            }
            LobbyUpdate::Changed { came, went } if view.people.len() <= CROWD => {
                let news = came.iter().map(lobby::came).chain(went.iter().map(lobby::went));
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
            Intent::Refuse(why) => self.refuse(why),
            Intent::OfferAsChat => {
                self.line.offered_as_chat = true;
                self.refuse("That is no command. Press Enter again to say it to the lobby.");
            }
            Intent::Do(next) => return Some(next),
            Intent::Ask(offer) => self.mode = Mode::Offer(offer),
            Intent::AskRules(rules_for) => {
                self.mode = Mode::Rules { form: rules_form(&rules_for, view), rules_for };
            }
            Intent::Show(list) => self.marks.focus = list,
            Intent::ChooseOpponent => {
                self.marks.focus = List::People;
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
        let action = match (rule_entries::read_table(&form, &view.defaults), rules_for) {
            (Ok((game, rules)), RulesFor::Challenge(to)) => {
                LobbyAction::Challenge { to, game, rules }
            }
            (Ok((game, rules)), RulesFor::Table { private }) => {
                LobbyAction::Sit { place: Place::New { rules, private }, game: Some(game) }
            }
            (Err(wrong), rules_for) => {
                form.point_out(wrong);
                self.mode = Mode::Rules { form, rules_for };
                return None;
            }
        };
        self.follow(Intent::of_command(LobbyCommand::Do(action), self, view), view)
    }

    fn refuse(&mut self, why: impl ToString) {
        self.refusal = Some(why.to_string());
    }
}

fn rules_form(rules_for: &RulesFor, view: &LobbyView) -> Form {
    let title = match rules_for {
        RulesFor::Challenge(name) => format!("Challenge {name}"),
        RulesFor::Table { private: true } => "Open a private table".to_owned(),
        RulesFor::Table { private: false } => "Open a table".to_owned(),
    };
    rule_entries::table_form(title, &view.defaults)
}
