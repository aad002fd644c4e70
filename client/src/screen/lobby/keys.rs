//! The lobby's keys: they edit the line or move in the lists, and Enter does what the line means.

use craps_protocol::{Game, Place};
use crossterm::event::KeyCode;

use super::{List, Lobby, Mode, Move, RulesFor, meaning::Intent, people};
use crate::{
    data::Mutes,
    lobby_client::LobbyView,
    screen::{
        dialogs::rule_entries,
        display::input::Input,
        widgets::{form::Form, picker::Picker, scrollback::PAGE},
    },
    text::lobby_command::LobbyCommand,
};

impl Lobby {
    pub(crate) fn press(&mut self, input: &Input, view: &LobbyView, mutes: &Mutes) -> Option<Move> {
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
                return self.carry_out(Intent::of(self, view, mutes), view);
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
            Some(KeyCode::Tab | KeyCode::BackTab) => self.focus = self.focus.other(),
            Some(KeyCode::Left | KeyCode::Right) if is_empty => self.focus = self.focus.other(),
            Some(key @ (KeyCode::Up | KeyCode::Down)) => self.move_mark(key, view),
            Some(key @ (KeyCode::Home | KeyCode::End)) if is_empty => self.move_mark(key, view),
            _ => self.line.edit(input),
        }
    }

    fn move_mark(&mut self, key: KeyCode, view: &LobbyView) {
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

    fn carry_out(&mut self, intent: Intent, view: &LobbyView) -> Option<Move> {
        if !matches!(intent, Intent::Refuse(_) | Intent::OfferAsChat) {
            self.line.clear_and_remember();
            self.mode = Mode::Browse;
        }
        match intent {
            Intent::Nothing => {}
            Intent::Refuse(why) => self.refuse(why),
            Intent::OfferAsChat => {
                self.line.offered_as_chat = true;
                self.refuse("That is no command. Press Enter again to say it to the lobby.");
            }
            Intent::Do(next) => return Some(next),
            Intent::Sit(place, game) => return self.sit(place, game, view),
            Intent::AskRules(rules_for) => {
                self.mode = Mode::Rules { form: rules_form(&rules_for, view), rules_for };
            }
            Intent::Show(list) => self.focus = list,
            Intent::ChooseOpponent => {
                self.focus = List::People;
                self.refuse("Choose someone who is free, and press Enter.");
            }
            Intent::Mark(table) => {
                self.table = Some(table);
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
        match (rule_entries::read_table(&form, &view.defaults), rules_for) {
            (Ok((game, rules)), RulesFor::Challenge(to)) => {
                Some(Move::Obey(LobbyCommand::Challenge { to, game, rules }))
            }
            (Ok((game, rules)), RulesFor::Table { private }) => {
                self.sit(Place::New { rules, private }, Some(game), view)
            }
            (Err(wrong), rules_for) => {
                form.point_out(wrong);
                self.mode = Mode::Rules { form, rules_for };
                None
            }
        }
    }

    fn sit(&mut self, place: Place, game: Option<Game>, view: &LobbyView) -> Option<Move> {
        let Some(waiting) = view.waiting_like(&place, game) else {
            return Some(Move::Sit { place, game });
        };
        self.mode = Mode::Offer { waiting: Box::new(waiting.clone()), place, game };
        None
    }

    pub(super) fn refuse(&mut self, why: impl ToString) {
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
