//! The keys of the classic game: choosing a wager, and rolling.

use craps_protocol::{Match, Refusal};
use crossterm::event::KeyCode;

use super::{Mode, Move, Table};
use crate::{
    screen::input::Input,
    session::{Action, Answer, Ask, Prompt},
    text::typed::Amount,
};

/// The wager that Enter places if nothing is typed.
#[derive(Default)]
pub(super) struct DefaultWager {
    amount: Option<u64>,
    asked: Option<Prompt>,
}

impl DefaultWager {
    /// Returns whether the question is new. One that is only being repeated keeps what was chosen.
    pub(super) fn offer(&mut self, prompt: Prompt, usual: u64) -> bool {
        let new = self.asked.replace(prompt) != Some(prompt);
        if new {
            self.amount = Some(usual);
        }
        new
    }
}

impl Table {
    /// The wager as it is shown.
    pub(super) fn wager_text(&self) -> String {
        match self.default_wager.amount {
            Some(amount) if self.typing.text().is_empty() => amount.to_string(),
            _ => self.typing.text().to_owned(),
        }
    }

    /// Takes a key of a classic match that is none of the table's own commands.
    pub(super) fn classic_key(&mut self, input: &Input, prompt: Option<Prompt>) -> Option<Move> {
        let is_text = input.character().is_some() || matches!(input, Input::Paste(_));
        match (input.key(), prompt.map(|prompt| prompt.ask)) {
            (Some(KeyCode::Char(' ')), Some(Ask::Wager { .. }))
                if self.typing.text().is_empty() =>
            {
                self.refusal = Some("Press Enter to place your wager first.".to_owned());
            }
            (_, Some(Ask::Wager { .. })) if is_text => self.type_text(input),
            (_, Some(Ask::Wager { most, .. })) => return self.choose_wager(input, prompt?, most),
            (Some(KeyCode::Char(' ')), Some(Ask::Roll)) => {
                return self.act(Action::Answer(prompt?, Answer::Roll));
            }
            (Some(KeyCode::Enter), Some(Ask::Roll)) => {
                self.typing.clear();
                self.refusal = Some("Press Space to roll.".to_owned());
            }
            _ => self.idle_key(input),
        }
        None
    }

    fn choose_wager(&mut self, input: &Input, prompt: Prompt, most: u64) -> Option<Move> {
        let amount = Amount::parse(&self.wager_text()).map(|amount| amount.up_to(most));
        let from = amount.clone().unwrap_or_default();
        let step = match input.key() {
            Some(KeyCode::Enter) => return self.place_wager(amount, prompt, most),
            Some(KeyCode::Right) => 1,
            Some(KeyCode::Left) => -1,
            Some(KeyCode::Up) => 10 - (from % 10) as i64,
            Some(KeyCode::Down) => -1 - ((from % 10 + 9) % 10) as i64,
            Some(KeyCode::Backspace) => {
                if let Some(offered) =
                    self.default_wager.amount.take().filter(|_| self.typing.text().is_empty())
                {
                    self.typing.replace(offered.to_string());
                }
                self.typing.backspace();
                return None;
            }
            _ => {
                if matches!(input, Input::Control('u' | 'w')) {
                    self.typing.clear();
                    self.default_wager.amount = None;
                }
                return None;
            }
        };
        self.typing.clear();
        self.default_wager.amount =
            Some(from.min(most).saturating_add_signed(step).clamp(1, most.max(1)));
        None
    }

    fn place_wager(
        &mut self,
        amount: Result<u64, String>,
        prompt: Prompt,
        most: u64,
    ) -> Option<Move> {
        let amount = match amount {
            Ok(amount) => amount,
            Err(why) => {
                self.refusal = Some(Refusal::no_wager(why).message);
                self.typing.refuse();
                return None;
            }
        };
        self.typing.clear();
        self.default_wager.amount = Some(amount);
        let wager = Action::Answer(prompt, Answer::Wager(amount));
        if amount == most && most > 1 && !self.view.state.as_ref().is_some_and(Match::is_solo) {
            self.mode = Mode::Confirm(wager);
            return None;
        }
        self.act(wager)
    }
}
