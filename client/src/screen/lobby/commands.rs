//! Turns a typed line or a form of rules into a [`Move`].

use craps_protocol::{Doing, Game, Place};

use super::{List, Lobby, Mode, Move, RulesFor};
use crate::{
    failure::{Failure, Kind},
    lobby_client::LobbyView,
    screen::{form::Form, rule_entries, text_field::TextField},
    text::{
        lobby_command::{LobbyCommand, table_meant},
        typed::chat_line,
    },
};

impl Lobby {
    pub(super) fn challenge(&mut self, letter: Option<char>, view: &LobbyView) {
        let was_marked = std::mem::replace(&mut self.focus, List::People) == List::People;
        let others = view
            .people
            .values()
            .filter(|person| person.doing == Doing::Idle && person.name != view.name);
        let why = match (self.chosen_person(view), others.count()) {
            (_, 0) => "Nobody else is free to play. Press n to open a table and wait there.",
            (Some(person), free) if person.doing == Doing::Idle && (was_marked || free == 1) => {
                return self.ask_rules(RulesFor::Challenge(person.name.clone()), letter, view);
            }
            _ => "Choose someone who is free, and press Enter.",
        };
        self.refuse(why);
    }

    pub(super) fn ask_rules(
        &mut self,
        rules_for: RulesFor,
        letter: Option<char>,
        view: &LobbyView,
    ) {
        let title = match &rules_for {
            RulesFor::Challenge(name) => format!("Challenge {name}"),
            RulesFor::Table { private: true } => "Open a private table".to_owned(),
            RulesFor::Table { private: false } => "Open a table".to_owned(),
        };
        self.mode = Mode::Rules {
            form: rule_entries::table_form(title, &view.defaults),
            rules_for,
            letter,
        };
    }

    pub(super) fn submit(
        &mut self,
        mut form: Form,
        rules_for: RulesFor,
        view: &LobbyView,
    ) -> Option<Move> {
        self.closed = Some(self.now);
        match (rule_entries::read_table(&form, &view.defaults), rules_for) {
            (Ok((game, rules)), RulesFor::Challenge(to)) => {
                Some(Move::Obey(LobbyCommand::Challenge { to, game, rules }))
            }
            (Ok((game, rules)), RulesFor::Table { private }) => {
                self.sit(Place::New { rules, private }, Some(game), view)
            }
            (Err(wrong), rules_for) => {
                form.point_out(wrong);
                self.mode = Mode::Rules { form, rules_for, letter: None };
                None
            }
        }
    }

    fn sit(&mut self, place: Place, game: Option<Game>, view: &LobbyView) -> Option<Move> {
        let waiting = view.waiting_like(&place, game);
        let asked = Move::Sit { place, game };
        let Some(waiting) = waiting else { return Some(asked) };
        self.mode = Mode::Offer { waiting: Box::new(waiting.clone()), asked };
        None
    }

    pub(super) fn say(&mut self, field: TextField) -> Option<Move> {
        self.closed = Some(self.now);
        match chat_line(field.text()) {
            _ if field.text().trim().is_empty() => None,
            Ok(text) => Some(Move::Obey(LobbyCommand::Say(text))),
            Err(why) => {
                self.mode = Mode::Talk(field);
                self.refuse(why)
            }
        }
    }

    /// A line that is refused stays, to be put right.
    pub(super) fn run_command(&mut self, field: TextField, view: &LobbyView) -> Option<Move> {
        self.closed = Some(self.now);
        match LobbyCommand::parse(field.text()).and_then(|command| self.obey(command, view)) {
            Ok(next) => next,
            Err(why) if why.kind == Kind::UnknownCommand => {
                self.mode = Mode::Talk(field);
                self.refuse("That is no command. Press Enter again to say it to the lobby.")
            }
            Err(why) => {
                self.mode = Mode::Command(field);
                self.refuse(why)
            }
        }
    }

    fn obey(&mut self, command: LobbyCommand, view: &LobbyView) -> Result<Option<Move>, Failure> {
        let table = |typed: &str| table_meant(typed, view.tables.keys().copied());
        match command {
            LobbyCommand::Nothing => {}
            LobbyCommand::Who => self.focus = List::People,
            LobbyCommand::Tables => self.focus = List::Tables,
            LobbyCommand::Help => self.mode = Mode::Help,
            LobbyCommand::Quit => return Ok(Some(Move::Leave)),
            LobbyCommand::Join(typed) => return Ok(Some(Move::Join(table(&typed)?))),
            LobbyCommand::Watch(typed) => return Ok(Some(Move::Watch(table(&typed)?))),
            LobbyCommand::Sit { place, game } => return Ok(self.sit(place, game, view)),
            command => return Ok(Some(Move::Obey(command))),
        }
        Ok(None)
    }

    pub(super) fn refuse(&mut self, why: impl ToString) -> Option<Move> {
        self.refusal = Some(why.to_string());
        None
    }
}
