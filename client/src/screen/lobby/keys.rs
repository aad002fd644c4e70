//! The lobby's keys.
//!
//! A letter acts only once it has proved to stand alone, and a word opens the command line. A
//! letter that would challenge, answer or mute opens a form or writes a command, for Enter to send.

use std::time::Instant;

use craps_protocol::Name;
use crossterm::event::KeyCode;

use super::{List, Lobby, Mode, Move, RulesFor, people};
use crate::{
    data::Mutes,
    lobby_client::LobbyView,
    screen::{
        input::{Input, SLOW_WORD_GAP, WORD_GAP},
        picker::Picker,
        scrollback::PAGE,
        text_field::TextField,
    },
    text::lobby::NO_TABLES,
};

impl Lobby {
    pub(in crate::screen) fn press(
        &mut self,
        input: &Input,
        view: &LobbyView,
        mutes: &Mutes,
    ) -> Option<Move> {
        if *input == Input::Repaint {
            return None;
        }
        self.refusal = None;
        if let Some((letter, _)) = self.letter.take() {
            match input {
                Input::Key(KeyCode::Enter) => return self.obey_letter(letter, view, mutes),
                Input::Key(KeyCode::Char(_)) | Input::Paste(_) => {
                    self.begin_line(Some(letter), input)
                }
                _ => {}
            }
            return None;
        }
        match (std::mem::replace(&mut self.mode, Mode::Browse), input) {
            (Mode::Browse, _) => return self.browse(input, view),
            (Mode::Help, _) | (_, Input::Key(KeyCode::Esc)) => self.closed = Some(self.now),
            (Mode::Talk(field), Input::Key(KeyCode::Enter)) => return self.say(field),
            (Mode::Command(field), Input::Key(KeyCode::Enter)) => {
                return self.run_command(field, view);
            }
            (Mode::Rules { form, rules_for, .. }, Input::Key(KeyCode::Enter)) => {
                return self.submit(form, rules_for, view);
            }
            (Mode::Offer { waiting, .. }, Input::Key(KeyCode::Enter)) => {
                return Some(Move::Join(waiting.table));
            }
            // The letter that opened the form was the start of a word that is typed slowly.
            (Mode::Rules { form, letter, .. }, _)
                if !form.takes_text() && input.character().is_some_and(char::is_alphabetic) =>
            {
                self.begin_line(letter, input)
            }
            (mut mode, _) => {
                match &mut mode {
                    Mode::Talk(field) | Mode::Command(field) => field.edit(input),
                    Mode::Rules { form, letter, .. } => {
                        form.edit(input);
                        *letter = None;
                    }
                    _ => self.letter = input.character().map(|letter| (letter, self.now)),
                }
                self.mode = mode;
            }
        }
        None
    }

    /// When [`Self::settle`] next has something to do.
    pub(super) fn next_change(&self) -> Option<Instant> {
        self.letter.map(|(_, typed)| typed + WORD_GAP)
    }

    /// Does what a letter asked for, once no more of a word has followed it.
    pub(in crate::screen) fn settle(&mut self, view: &LobbyView, mutes: &Mutes) -> Option<Move> {
        self.next_change().filter(|&due| due <= self.now)?;
        let (letter, _) = self.letter.take()?;
        self.obey_letter(letter, view, mutes)
    }

    fn begin_line(&mut self, letter: Option<char>, input: &Input) {
        let mut field = TextField::holding(&String::from_iter(letter));
        field.edit(input);
        self.mode = Mode::Command(field);
    }

    fn browse(&mut self, input: &Input, view: &LobbyView) -> Option<Move> {
        // A second Enter or Esc, meant for a line that has just closed, must not act on the lists.
        let just_closed = self.closed.is_some_and(|closed| self.now < closed + SLOW_WORD_GAP);
        let Some(key) = input.key() else {
            match *input {
                Input::Paste(_) => self.begin_line(None, input),
                Input::Wheel(up) => self.chat.scroll(up),
                _ => {}
            }
            return None;
        };
        match key {
            KeyCode::Char('t') => self.mode = Mode::Talk(TextField::default()),
            KeyCode::Char('/' | ':') => self.mode = Mode::Command(TextField::default()),
            KeyCode::Char('?') | KeyCode::F(1) => self.mode = Mode::Help,
            KeyCode::Char(' ') => {}
            KeyCode::Char(_) => self.letter = input.character().map(|letter| (letter, self.now)),
            KeyCode::Enter | KeyCode::Esc if just_closed => {}
            KeyCode::Esc => return Some(Move::Leave),
            KeyCode::Enter if self.focus == List::People => self.challenge(None, view),
            KeyCode::Enter => return self.go_to_table(view),
            KeyCode::Tab | KeyCode::BackTab | KeyCode::Left | KeyCode::Right => {
                self.focus = if self.focus == List::Tables { List::People } else { List::Tables };
            }
            KeyCode::PageUp => self.chat.scroll(PAGE),
            KeyCode::PageDown => self.chat.scroll(-PAGE),
            key => self.move_mark(key, view),
        }
        None
    }

    fn move_mark(&mut self, key: KeyCode, view: &LobbyView) {
        self.closed = None;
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

    fn go_to_table(&mut self, view: &LobbyView) -> Option<Move> {
        let row = self.chosen_table(view)?;
        if self.table.replace(row.table).is_some_and(|marked| marked != row.table) {
            return self.refuse("The table that you had marked has closed.");
        }
        Some(if self.would_sit(row, view) { Move::Join(row.table) } else { Move::Watch(row.table) })
    }

    fn obey_letter(&mut self, letter: char, view: &LobbyView, mutes: &Mutes) -> Option<Move> {
        let typed = Input::Key(KeyCode::Char(letter));
        let Some(KeyCode::Char(key)) = typed.key() else { return None };
        match (std::mem::replace(&mut self.mode, Mode::Browse), key) {
            (Mode::Offer { waiting, .. }, 'y') => return Some(Move::Join(waiting.table)),
            (Mode::Offer { asked, .. }, 'n') => return Some(asked),
            (Mode::Offer { .. }, _) => {}
            (_, 'q') => return Some(Move::Leave),
            (_, 's') => return Some(Move::Standings),
            (_, 'r') => return Some(Move::PastMatches),
            (_, 'k') => return Some(Move::Claim),
            (_, 'h') => self.mode = Mode::Help,
            (_, 'c') => self.challenge(Some(letter), view),
            (_, 'n') => self.ask_rules(RulesFor::Table { private: false }, Some(letter), view),
            (_, 'p') => self.ask_rules(RulesFor::Table { private: true }, Some(letter), view),
            (_, 'w') => match self.chosen_table(view) {
                Some(row) => return Some(Move::Watch(row.table)),
                None => return self.refuse(NO_TABLES),
            },
            (_, 'a' | 'y' | 'd') if let Some(open) = self.challenge_to_us(view) => {
                self.suggest(if key == 'd' { "decline" } else { "accept" }, &open.from)
            }
            (_, 'm') if let Some(person) = self.chosen_person(view) => {
                self.suggest(if mutes.has(&person.name) { "unmute" } else { "mute" }, &person.name)
            }
            _ => self.begin_line(None, &typed),
        }
        None
    }

    /// Writes a command on the line, where Enter sends it and more of a word spoils it.
    fn suggest(&mut self, command: &str, name: &Name) {
        // A name in quotes of its own would lose them.
        let quote = if name.as_str().starts_with(['"', '\'']) { "\"" } else { "" };
        self.mode = Mode::Command(TextField::holding(&format!("{command} {quote}{name}{quote}")));
    }
}
