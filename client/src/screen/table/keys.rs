//! What each key does at the table, and the row that says so.

use craps_protocol::Match;
use crossterm::event::KeyCode;

use super::{Mode, Move, Table};
use crate::{
    screen::{canvas::Key, input::Input, text_field::TextField},
    session::{Action, Answer, Ask, Prompt},
    text::typed::chat_line,
};

/// Entries that a page key scrolls by.
const PAGE: isize = 5;
const NOT_WHOLE: &str = "A wager is a whole number of chips. Press Backspace, and use only digits.";

/// The wager being chosen.
#[derive(Default)]
pub(super) struct Wager {
    pub amount: u64,
    /// Whether a digit adds to the amount, or replaces the one that was offered.
    typing: bool,
    /// Whether a sign or a point was typed. Skipping that would turn 1.5 into 15.
    spoilt: bool,
    asked: Option<Prompt>,
}

impl Wager {
    /// A question that is only being repeated keeps what was typed.
    pub(super) fn offer(&mut self, prompt: Prompt, usual: u64) {
        if self.asked.replace(prompt) != Some(prompt) {
            self.amount = usual;
        }
        (self.typing, self.spoilt) = (false, false);
    }

    fn edit(&mut self, key: KeyCode, most: u64) {
        let stepped = |by| self.amount.min(most).saturating_add_signed(by).clamp(1, most);
        (self.amount, self.typing) = match key {
            KeyCode::Char(digit @ '0'..='9') => {
                let before = if self.typing { self.amount } else { 0 };
                // One digit more than any wager, so that too much is refused and not cut short.
                let typed = before * 10 + u64::from(digit as u8 - b'0');
                (if typed < 100_000_000_000 { typed } else { before }, true)
            }
            KeyCode::Backspace if self.spoilt => (self.amount, false),
            KeyCode::Backspace => (self.amount / 10, true),
            KeyCode::Right => (stepped(1), false),
            KeyCode::Left => (stepped(-1), false),
            KeyCode::Up => (stepped(10 - (self.amount % 10) as i64), false),
            KeyCode::Down => (stepped(-1 - ((self.amount + 9) % 10) as i64), false),
            _ => return,
        };
        self.spoilt = false;
    }
}

impl Table {
    /// Acts on a key now or never: one that is pressed out of turn is not kept for later.
    pub(in crate::screen) fn press(&mut self, input: &Input, visible: bool) -> Option<Move> {
        let key = input.key();
        let confirming = matches!(self.mode, Mode::Confirm(_));
        if *input == Input::Resize || !(visible || confirming || input.is_back()) {
            return None;
        }
        self.refusal = None;
        match std::mem::replace(&mut self.mode, Mode::Play) {
            Mode::Help => None,
            Mode::Talk(field) => self.talk(field, input),
            Mode::Confirm(action) if key == Some(KeyCode::Char('y')) => self.act(action),
            Mode::Confirm(_) => None,
            Mode::Play if input.is_back() => self.leave(),
            Mode::Play if self.tumble.is_some() => {
                // The question is not up yet, so this key cannot answer it. But what follows a
                // swallowed `t` would be taken for commands.
                self.land();
                self.play(key.filter(|&key| key == KeyCode::Char('t'))?)
            }
            Mode::Play => self.play(key?),
        }
    }

    fn play(&mut self, key: KeyCode) -> Option<Move> {
        let ask = self.view.prompt.map(|prompt| prompt.ask);
        match (key, ask) {
            (KeyCode::Char('?' | 'h') | KeyCode::F(1), _) => self.mode = Mode::Help,
            (KeyCode::PageUp, _) => self.scrollback.scroll(PAGE),
            (KeyCode::PageDown, _) => self.scrollback.scroll(-PAGE),
            (KeyCode::End, _) => self.scrollback.scroll(isize::MIN),
            (KeyCode::Enter, _) if self.closed.is_some() => return Some(Move::Leave),
            (KeyCode::Char('t'), _) if self.can_talk() => {
                self.mode = Mode::Talk(TextField::default())
            }
            (KeyCode::Char('r'), _) if self.can_resign() => {
                self.mode = Mode::Confirm(Action::Resign)
            }
            (KeyCode::Enter | KeyCode::Char('0'..='9'), Some(Ask::Wager { .. }))
                if self.wager.spoilt =>
            {
                self.refusal = Some(NOT_WHOLE.to_owned());
            }
            (KeyCode::Enter, Some(Ask::Wager { .. })) => {
                return self.answer(Answer::Wager(self.wager.amount));
            }
            (KeyCode::Char(' '), Some(Ask::Wager { .. })) => {
                self.refusal = Some("Press Enter to place your wager first.".to_owned());
            }
            (KeyCode::Char('.' | ',' | '-'), Some(Ask::Wager { .. })) => {
                self.wager.spoilt = true;
                self.refusal = Some(NOT_WHOLE.to_owned());
            }
            (key, Some(Ask::Wager { most, .. })) => self.wager.edit(key, most),
            (KeyCode::Char(' '), Some(Ask::Roll)) => return self.answer(Answer::Roll),
            (KeyCode::Char('y') | KeyCode::Enter, Some(Ask::Again)) => {
                return self.answer(Answer::Again(true));
            }
            (KeyCode::Char('n'), Some(Ask::Again)) => return self.act(Action::Quit),
            (KeyCode::Enter, Some(Ask::Roll)) => self.refusal = Some("Press Space to roll.".into()),
            (KeyCode::Char(' '), Some(Ask::Again)) => self.refusal = Some("Press y or n.".into()),
            (KeyCode::Up, _) => self.scrollback.scroll(1),
            (KeyCode::Down, _) => self.scrollback.scroll(-1),
            _ => {}
        }
        None
    }

    fn talk(&mut self, mut field: TextField, input: &Input) -> Option<Move> {
        match input {
            Input::Key(KeyCode::Esc) => return None,
            Input::Key(KeyCode::Enter) if field.text().trim().is_empty() => return None,
            Input::Key(KeyCode::Enter) => match chat_line(field.text()) {
                Ok(text) => return self.act(Action::Say(text)),
                Err(failure) => self.refusal = Some(failure.to_string()),
            },
            _ => field.edit(input),
        }
        self.mode = Mode::Talk(field);
        None
    }

    fn leave(&mut self) -> Option<Move> {
        if self.closed.is_some() || self.view.joined.is_none() || self.leaving {
            return Some(Move::Leave);
        }
        self.land();
        let solo = self.view.state.as_ref().filter(|state| state.is_solo());
        let nothing_staked =
            solo.is_some_and(|state| state.hand(self.view.at_keyboard()).stake.is_none());
        if self.is_playing() && !nothing_staked {
            self.mode = Mode::Confirm(Action::Quit);
            return None;
        }
        self.act(Action::Quit)
    }

    fn answer(&mut self, answer: Answer) -> Option<Move> {
        let prompt = self.view.prompt.take()?;
        Some(Move::Act(prompt.seat, Action::Answer(prompt, answer)))
    }

    fn act(&mut self, action: Action) -> Option<Move> {
        self.leaving |= action == Action::Quit;
        Some(Move::Act(self.view.at_keyboard(), action))
    }

    fn can_talk(&self) -> bool {
        self.view.invite.is_some() && self.closed.is_none()
    }

    fn can_resign(&self) -> bool {
        self.is_playing() && !self.view.state.as_ref().is_some_and(Match::is_solo)
    }

    /// The keys that work right now.
    pub(super) fn keys(&self) -> Vec<Key> {
        let mut keys = match (&self.mode, self.view.prompt.map(|prompt| prompt.ask)) {
            (Mode::Talk(_), _) => return vec![("Enter", "send"), ("Esc", "cancel")],
            (Mode::Confirm(_), _) => return vec![("y", "yes"), ("n", "no")],
            _ if self.tumble.is_some() => return vec![("any key", "skip")],
            _ if self.view.joined.is_none() => return vec![("q", "cancel")],
            _ if self.closed.is_some() => return vec![("Enter", "close"), ("PgUp", "history")],
            (_, Some(Ask::Wager { .. })) => vec![("Enter", "wager"), ("0-9 ←→↑↓", "change")],
            (_, Some(Ask::Roll)) => vec![("Space", "roll"), ("PgUp", "history")],
            (_, Some(Ask::Again)) => vec![("y", "play again"), ("n", "stop"), ("PgUp", "history")],
            (_, None) => vec![("PgUp", "history")],
        };
        keys.extend(self.can_talk().then_some(("t", "talk")));
        keys.extend(self.can_resign().then_some(("r", "resign")));
        keys.extend([("?", "help"), ("q", "leave")]);
        keys
    }
}
