//! Keeps the letters of a stray word from acting as commands, in both games.

use std::time::{Duration, Instant};

use crossterm::event::KeyCode;

use super::{Move, Table};
use crate::{
    screen::input::{Input, SLOW_WORD_GAP, WORD_GAP},
    session::{Action, Answer},
    text::typed::Amount,
};

/// What a letter will do, unless it turns out to have begun a word.
pub(super) struct Pending {
    pub action: Action,
    pub until: Instant,
}

impl Table {
    pub(super) fn is_part_of_word(&self, input: &Input) -> bool {
        let in_word = self.typing.in_word(self.now);
        match input.character() {
            // So soon after a bet, these are likelier in a word than meant for help or resigning.
            Some('h' | 'r') if self.bets.has_letters() => true,
            // Here letters are bets, and a space seals them.
            Some(c) if self.is_casino() => {
                in_word
                    || (self.typing.continues_command(c, self.now) && !self.continues_bets(input))
            }
            // One stray letter must not hold up a roll.
            Some(_) if input.key() == Some(KeyCode::Char(' ')) && !self.is_asked_for_amount() => {
                in_word && self.typing.text().chars().count() > 1
            }
            _ => in_word,
        }
    }

    /// Takes what is no command, and says so once it looks like a word.
    pub(super) fn type_text(&mut self, input: &Input) {
        if input.character().is_some_and(|c| !c.is_numeric()) {
            self.bets.undo_letters();
        }
        match input {
            Input::Paste(text) => text.trim().chars().for_each(|c| self.typing.push(c, self.now)),
            _ => input.character().into_iter().for_each(|c| self.typing.push(c, self.now)),
        }
        let letters: Vec<_> = self.typing.text().chars().filter(|c| c.is_alphabetic()).collect();
        let hint = match letters[..] {
            [only]
                if input.key().is_some_and(|key| key == KeyCode::Char(only))
                    && !only.is_ascii() =>
            {
                "Commands are Latin letters. Switch your keyboard's layout."
            }
            [] | [_] => return,
            _ if self.is_asked_for_amount() && !self.is_casino() => return,
            _ if self.is_asked_for_amount() && Amount::parse(self.typing.text()).is_ok() => return,
            _ if self.is_asked_for_amount() && !self.can_talk() => {
                "Those keys read as a word, and changed no bet. Pause, then press one."
            }
            _ if self.is_asked_for_amount() => {
                "That read as a word, and changed no bet. To talk, pause and press t."
            }
            _ if self.can_talk() => "Commands are single keys. To talk, pause and press t.",
            _ => "Commands are single keys. Pause, then press one.",
        };
        self.refusal = Some(hint.to_owned());
    }

    /// Does what cannot be undone. If a letter asked for it, that must first prove to stand alone.
    pub(super) fn act_soon(&mut self, action: Action, input: &Input) -> Option<Move> {
        // An `n` begins many words, and closes the table for everyone.
        let gap = if input.key() == Some(KeyCode::Char('n')) { SLOW_WORD_GAP } else { WORD_GAP };
        self.act_after(gap, action, input)
    }

    pub(super) fn act_after(
        &mut self,
        gap: Duration,
        action: Action,
        input: &Input,
    ) -> Option<Move> {
        let Some(letter) = input.character() else { return self.act(action) };
        self.typing.note_command(letter, self.now);
        self.pending = Some(Pending { action, until: self.now + gap });
        None
    }

    /// Does what a letter asked for, once no more of a word has followed it.
    pub(in crate::screen) fn settle(&mut self) -> Option<Move> {
        let now = self.now;
        let pending = self.pending.take_if(|pending| pending.until <= now)?;
        self.typing.clear();
        self.act(pending.action)
    }

    /// Takes the key that follows the letter for `action`.
    pub(super) fn follow(&mut self, action: Action, input: &Input) -> Option<Move> {
        // A digit after a yes is the start of the next wager.
        let plays_on = matches!(action, Action::Answer(_, Answer::Again(true)));
        if let Some(digit) = input.character().filter(|c| plays_on && c.is_numeric()) {
            self.typing.push(digit, self.now);
            return self.act(action);
        }
        let rolls = matches!(action, Action::Answer(_, Answer::Wager(_) | Answer::Bets(_)))
            && input.character() == Some(' ');
        if rolls || input.key() == Some(KeyCode::Enter) {
            return self.act(action);
        }
        self.type_text(input);
        None
    }
}
