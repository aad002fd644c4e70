//! The keys that both games share, and the row that names the keys.

use craps_protocol::Match;
use crossterm::event::KeyCode;

use super::{Mode, Move, Table};
use crate::{
    failure::Failure,
    screen::{canvas::Key, input::Input, scrollback::PAGE, text_field::TextField},
    session::{Action, Answer, Ask},
    text::{lobby_command, typed::chat_line},
};

impl Table {
    /// Acts on a key now or never: one that is pressed out of turn answers no later question.
    pub(in crate::screen) fn press(&mut self, input: &Input, visible: bool) -> Option<Move> {
        let confirming = matches!(self.mode, Mode::Confirm(_));
        if *input == Input::Repaint || !(visible || confirming || input.is_back()) {
            return None;
        }
        self.refusal = None;
        if !self.typing.is_recent(self.now) {
            self.bets.keep_letters();
        }
        if !self.is_asked_for_amount() {
            self.typing.expire(self.now);
        }
        if let Some(pending) = self.pending.take() {
            return self.follow(pending.action, input);
        }
        match std::mem::replace(&mut self.mode, Mode::Play) {
            Mode::Talk(field) => self.talk(field, input),
            Mode::Confirm(action) if input.key() == Some(KeyCode::Char('y')) => {
                self.act_soon(action, input)
            }
            Mode::Help | Mode::Confirm(_) => {
                // Any key closes these, and it may be a part of a word or of an amount.
                let answers = input.is_back() || input.key() == Some(KeyCode::Char('n'));
                match input.character().filter(|&c| !c.is_whitespace() && c != '?') {
                    Some(letter) if answers => self.typing.note_command(letter, self.now),
                    Some(c) => self.typing.push(c, self.now),
                    None => {}
                }
                None
            }
            Mode::Play => self.play(input),
        }
    }

    fn play(&mut self, input: &Input) -> Option<Move> {
        // The question is not up until the dice lie still, so this key cannot answer it.
        let tumbling = self.animation.roll().is_some();
        self.land();
        let key = input.key();
        let in_word = self.is_part_of_word(input);
        let prompt = self.view.prompt.filter(|_| !tumbling);
        let solo = self.view.state.as_ref().is_some_and(Match::is_solo);
        let answer = |answer| prompt.map(|prompt| Action::Answer(prompt, answer));
        match (key, prompt.map(|prompt| prompt.ask)) {
            (Some(KeyCode::Char(_)), _) if in_word => self.type_text(input),
            (Some(KeyCode::Esc), _) if !self.typing.text().is_empty() => self.typing.clear(),
            _ if input.is_back() => return self.leave(input),
            (Some(KeyCode::Char('t')), _) if self.can_talk() => {
                self.mode = Mode::Talk(TextField::default());
            }
            (Some(KeyCode::Char('?' | 'h') | KeyCode::F(1)), _) if !tumbling => {
                self.open(Mode::Help, input)
            }
            (Some(KeyCode::Char('r')), _) if self.can_resign() && !tumbling => {
                self.open(Mode::Confirm(Action::Resign), input);
            }
            _ if let Input::Wheel(up) = *input => self.scrollback.scroll(up),
            (Some(KeyCode::PageUp), _) => self.scrollback.scroll(PAGE),
            (Some(KeyCode::PageDown), _) => self.scrollback.scroll(-PAGE),
            // An arrow that only skips the tumble does not scroll as well.
            (Some(KeyCode::Up | KeyCode::Down), _) if tumbling => {}
            (Some(KeyCode::End), _) => self.scrollback.scroll(isize::MIN),
            (Some(KeyCode::Enter), _) if self.closed.is_some() => return Some(Move::Leave),
            (Some(KeyCode::Char('y') | KeyCode::Enter), Some(Ask::Again)) if solo && !in_word => {
                return self.act(answer(Answer::Again(true))?);
            }
            (Some(KeyCode::Char('y')), Some(Ask::Again)) => {
                return self.act_soon(answer(Answer::Again(true))?, input);
            }
            (Some(KeyCode::Char('n')), Some(Ask::Again)) => {
                return self.act_soon(Action::Quit, input);
            }
            (Some(KeyCode::Enter | KeyCode::Char(' ')), Some(Ask::Again)) => {
                self.typing.clear();
                self.refusal = Some("Press y or n.".into());
            }
            _ if self.is_casino() => return self.casino_key(input, prompt),
            _ => return self.classic_key(input, prompt),
        }
        None
    }

    /// Takes a key that answers no question.
    pub(super) fn idle_key(&mut self, input: &Input) {
        match (input.key(), input) {
            (Some(KeyCode::Char(' ')), _) => {}
            (Some(KeyCode::Char(_)), _) | (_, Input::Paste(_)) => self.type_text(input),
            (Some(KeyCode::Enter), _) => self.typing.clear(),
            (Some(KeyCode::Up), _) => self.scrollback.scroll(1),
            (Some(KeyCode::Down), _) => self.scrollback.scroll(-1),
            _ => {}
        }
    }

    fn open(&mut self, mode: Mode, input: &Input) {
        self.mode = mode;
        input.character().into_iter().for_each(|c| self.typing.note_command(c, self.now));
    }

    fn talk(&mut self, mut field: TextField, input: &Input) -> Option<Move> {
        match input {
            Input::Key(KeyCode::Esc) => return None,
            Input::Key(KeyCode::Enter) if field.text().trim().is_empty() => return None,
            Input::Key(KeyCode::Enter) => match self.send_line(field.text()) {
                Ok(next) => return next,
                Err(failure) => self.refusal = Some(failure.to_string()),
            },
            _ => field.edit(input),
        }
        self.mode = Mode::Talk(field);
        None
    }

    /// The line is chat, unless it starts with `/mute` or `/unmute`.
    fn send_line(&mut self, line: &str) -> Result<Option<Move>, Failure> {
        let (word, whom) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        Ok(match word.to_lowercase().as_str() {
            word @ ("/mute" | "/unmute") => Some(Move::Mute {
                name: lobby_command::name(whom.trim(), word)?,
                muted: word == "/mute",
            }),
            _ => self.act(Action::Say(chat_line(line)?)),
        })
    }

    fn leave(&mut self, input: &Input) -> Option<Move> {
        if self.closed.is_some() || self.view.joined.is_none() || self.leaving {
            return Some(Move::Leave);
        }
        let solo = self.view.state.as_ref().filter(|state| state.is_solo());
        let nothing_staked =
            solo.is_some_and(|state| state.hand(self.view.at_keyboard()).stake.is_none());
        if self.is_playing() && !nothing_staked {
            self.open(Mode::Confirm(Action::Quit), input);
            return None;
        }
        self.act_soon(Action::Quit, input)
    }

    pub(super) fn act(&mut self, action: Action) -> Option<Move> {
        self.leaving |= action == Action::Quit;
        self.bets.keep_letters();
        let seat = match &action {
            // The question may have gone while the answer was being confirmed.
            Action::Answer(asked, _) => self.view.prompt.take_if(|prompt| prompt == asked)?.seat,
            _ => self.view.at_keyboard(),
        };
        Some(Move::Act(seat, action))
    }

    pub(super) fn is_asked_for_amount(&self) -> bool {
        matches!(self.view.prompt.map(|prompt| prompt.ask), Some(Ask::Wager { .. } | Ask::Bets))
    }

    pub(super) fn can_talk(&self) -> bool {
        self.view.invite.is_some() && self.closed.is_none()
    }

    fn can_resign(&self) -> bool {
        self.is_playing() && !self.view.state.as_ref().is_some_and(Match::is_solo)
    }

    /// The keys that work right now.
    pub(super) fn keys(&self) -> Vec<Key> {
        let mut keys = match (&self.mode, self.view.prompt.map(|prompt| prompt.ask)) {
            (Mode::Talk(_), _) => {
                return vec![
                    ("Enter", "send"),
                    ("/mute NAME", "hide their chat"),
                    ("Esc", "cancel"),
                ];
            }
            (Mode::Confirm(_), _) => return vec![("y", "yes"), ("n", "no")],
            _ if self.animation.holds_back_updates() => return vec![("any key", "skip")],
            _ if self.view.joined.is_none() => return vec![("q", "cancel")],
            _ if self.closed.is_some() => {
                let enter = if self.returns_to_lobby { "back to the lobby" } else { "close" };
                return vec![("Enter", enter), ("PgUp", "history")];
            }
            (_, Some(Ask::Wager { .. })) => vec![("Enter", "wager"), ("0-9 ←→↑↓", "change")],
            (_, Some(Ask::Roll)) => vec![("Space", "roll"), ("PgUp", "history")],
            (_, Some(Ask::Again)) => vec![("y", "play again"), ("n", "stop"), ("PgUp", "history")],
            (_, Some(Ask::Bets)) if self.typing.is_amount() => {
                return vec![("Enter", "bet"), ("Esc", "cancel")];
            }
            (_, Some(Ask::Bets)) => {
                let mut keys = vec![
                    ("Space", "roll"),
                    ("←↑↓→", "spot"),
                    ("+/-", "bet"),
                    ("o", "odds"),
                    ("s", "same"),
                ];
                keys.extend(self.can_talk().then_some(("t", "talk")));
                keys.extend([("x", "clear"), ("m", "most"), ("?", "help"), ("q", "leave")]);
                return keys;
            }
            (_, None) => vec![("PgUp", "history")],
        };
        keys.extend(self.can_talk().then_some(("t", "talk")));
        keys.extend(self.can_resign().then_some(("r", "resign")));
        keys.extend([("?", "help"), ("q", "leave")]);
        keys
    }
}
