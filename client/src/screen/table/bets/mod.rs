//! The keys and clicks that arrange and seal bets in the casino game.

mod letters;

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use craps_protocol::{
    Fact, Moment, Seat,
    casino::{Betting, Layout},
};
use crossterm::event::{KeyCode, MouseButton};
use letters::{Letters, Missed, command};
use ratatui::layout::{Position, Rect};

use super::{
    Move, Table,
    draft::{Changed, Draft},
};
use crate::{
    screen::{
        casino::Grid,
        input::{Input, SLOW_WORD_GAP, WORD_GAP},
    },
    session::{Action, Answer, Ask, Prompt},
    text::typed::Amount,
};

/// The second click of a double click comes sooner than this.
const DOUBLE_CLICK: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Bets {
    drafts: [Draft; 2],
    /// The latest roll.
    pub last: Option<Box<Moment>>,
    /// Where the felt was last drawn, and whether it was narrow.
    pub drawn_in: Cell<Option<(Rect, bool)>>,
    /// Whether the felt has been touched since the latest roll or chat, which may then be covered.
    pub in_use: bool,
    letters: Option<Letters>,
    missed: Option<Missed>,
    dice_clicked: Option<Instant>,
}

impl Bets {
    pub(super) fn of(&self, seat: Seat) -> &Draft {
        &self.drafts[seat.index()]
    }

    pub(super) fn take(&mut self, moment: &Moment) {
        self.letters = None;
        self.in_use = matches!(moment.event.fact, Fact::MatchStarted(_));
        match &moment.event.fact {
            Fact::MatchStarted(_) => (self.drafts, self.last) = Default::default(),
            Fact::Thrown(thrown) => {
                for (seat, bets) in moment.after.seats().zip(&thrown.bets) {
                    self.drafts[seat.index()].after_roll(bets, &moment.after.betting(seat));
                }
                self.last = Some(Box::new(moment.clone()));
            }
            _ => {}
        }
    }

    pub(super) fn restore(&mut self, seat: Seat, bets: &Layout) {
        self.drafts[seat.index()].bets.clone_from(bets);
    }

    fn grid(&self) -> Grid {
        let (area, narrow) = self.drawn_in.get().unwrap_or((Rect::new(0, 0, 80, 22), false));
        Grid::new(area, narrow)
    }
}

impl Table {
    /// Takes a key of a casino match that is none of the table's own commands.
    pub(super) fn casino_key(&mut self, input: &Input, prompt: Option<Prompt>) -> Option<Move> {
        let Some(prompt) = prompt.filter(|prompt| prompt.ask == Ask::Bets) else {
            match (command(input), input.character()) {
                (Some((spot, _)), Some(letter)) => {
                    self.typing.note_command(letter, self.now);
                    let why = format!("You pressed {letter} before bets were open.");
                    self.bets.missed = spot.map(|spot| Missed { spot, pressed: self.now, why });
                }
                _ => self.idle_key(input),
            }
            return None;
        };
        self.bets.in_use = true;
        let (seat, key) = (prompt.seat, input.key());
        self.drop_stray_text(input);
        let typed = !self.typing.text().is_empty();
        if let Some((spot, change)) = command(input).filter(|_| !typed) {
            self.letter(seat, input.character()?, spot, change);
            return None;
        }
        if key == Some(KeyCode::Char(' ')) && !typed {
            return self.seal(prompt, input);
        }
        if !input.character().is_some_and(char::is_alphabetic) {
            self.bets.keep_letters();
        }
        match (key, input) {
            (Some(KeyCode::Enter), _) if typed => self.enter_amount(seat),
            (Some(KeyCode::Backspace), _) if typed => self.typing.backspace(),
            (Some(KeyCode::Enter | KeyCode::Char('+' | '=')), _) if !typed => {
                self.change(seat, Draft::raise);
            }
            (Some(KeyCode::Char('-' | '_')), _) if !typed => self.change(seat, Draft::lower),
            (Some(KeyCode::Backspace | KeyCode::Delete), _) => self.change(seat, Draft::take_down),
            (Some(KeyCode::Left), _) => self.walk(seat, (-1, 0)),
            (Some(KeyCode::Right), _) => self.walk(seat, (1, 0)),
            (Some(KeyCode::Up), _) => self.walk(seat, (0, -1)),
            (Some(KeyCode::Down), _) => self.walk(seat, (0, 1)),
            (Some(KeyCode::Char(_)), _) | (_, Input::Paste(_)) => self.type_text(input),
            (_, Input::Control('u' | 'w')) => self.typing.clear(),
            (_, &Input::Click(button, at)) => return self.click(prompt, button, at),
            _ => {}
        }
        None
    }

    /// A word that was left unfinished gives way to any key but Enter, which says what is wrong with it.
    fn drop_stray_text(&mut self, input: &Input) {
        let text = self.typing.text();
        let keeps = match input.character() {
            _ if text.starts_with(char::is_numeric) => true,
            // ".5" must not be taken for 5, however slowly it is typed.
            Some(c) => c.is_numeric() && !text.starts_with(char::is_alphabetic),
            None => matches!(input.key(), Some(KeyCode::Enter | KeyCode::Backspace)),
        };
        if !keeps && !text.is_empty() {
            self.typing.clear();
        }
    }

    fn seal(&mut self, prompt: Prompt, input: &Input) -> Option<Move> {
        let bets = self.bets.of(prompt.seat).bets.clone();
        // It is too soon for the player to have seen that the bet was not made.
        if let Some(Missed { spot, pressed, why }) = self.bets.missed.take()
            && self.now < pressed + SLOW_WORD_GAP
            && bets.on(spot) == 0
        {
            self.refusal = Some(format!("{why} Space rolls without it."));
            match input.character().filter(|_| self.bets.has_letters()) {
                // The letters may still turn out to be a word, which this space ends.
                Some(space) => self.typing.note_command(space, self.now),
                None => self.typing.clear(),
            }
            return None;
        }
        let action = Action::Answer(prompt, Answer::Bets(bets));
        // A space straight after a letter may lie between two words, so that seal waits a moment.
        match self.bets.letters.as_ref().map(|letters| letters.count) {
            None => self.act(action),
            Some(1) => self.act_after(WORD_GAP, action, input),
            Some(_) => self.act_after(SLOW_WORD_GAP, action, input),
        }
    }

    fn change(&mut self, seat: Seat, change: impl FnOnce(&mut Draft, &Betting) -> Changed) {
        if let Some(state) = &self.view.state {
            self.refusal = change(&mut self.bets.drafts[seat.index()], &state.betting(seat)).err();
        }
    }

    fn enter_amount(&mut self, seat: Seat) {
        let amount = Amount::parse(self.typing.text()).map_err(|why| format!("No bet: {why}."));
        self.typing.clear();
        self.change(seat, |draft, betting| draft.set(betting, amount?));
    }

    /// Puts down an amount that is still being typed. Returns false if it was refused.
    fn finish_amount(&mut self, seat: Seat) -> bool {
        if !self.typing.text().is_empty() {
            self.enter_amount(seat);
        }
        self.refusal.is_none()
    }

    fn walk(&mut self, seat: Seat, direction: (i8, i8)) {
        if self.finish_amount(seat) {
            let spot = self.bets.grid().beside(self.bets.of(seat).chosen, direction);
            self.bets.drafts[seat.index()].chosen = spot;
        }
    }

    fn click(&mut self, prompt: Prompt, button: MouseButton, at: Position) -> Option<Move> {
        let (seat, grid) = (prompt.seat, self.bets.grid());
        self.finish_amount(seat).then_some(())?;
        let left = button == MouseButton::Left;
        if let Some(spot) = grid.spot_at(at) {
            self.bets.drafts[seat.index()].chosen = spot;
            self.change(seat, if left { Draft::raise } else { Draft::lower });
        } else if left && grid.is_on_dice(at) {
            let earlier = self.bets.dice_clicked.replace(self.now);
            if earlier.is_none_or(|earlier| earlier + DOUBLE_CLICK <= self.now) {
                return self.seal(prompt, &Input::Click(button, at));
            }
        }
        None
    }
}
