//! The letters that make bets, and how a brisk run of them is told from a word.

use std::time::Instant;

use craps_protocol::{
    Seat,
    casino::{Betting, Spot},
};
use crossterm::event::KeyCode;

use super::{Bets, Changed, Draft, Table};
use crate::{screen::input::Input, text::typed::Amount};

/// Pairs of bet letters that are words, or that begin them.
const CHAT_PAIRS: [[char; 2]; 4] = [['d', 'o'], ['o', 'f'], ['s', 'o'], ['x', 'd']];
/// The amount `most` begins with two bet letters.
const AMOUNT_PAIR: [char; 2] = ['m', 'o'];

type Change = fn(&mut Draft, &Betting) -> Changed;

/// Letter keys that have changed the bets, and may yet turn out to have begun a word.
pub(super) struct Letters {
    seat: Seat,
    before: Draft,
    pub count: usize,
    /// Whether each of them has changed a bet, which the letters of a word seldom all do.
    all_took: bool,
}

/// A letter that was meant to put chips on a spot, and put none.
pub(super) struct Missed {
    pub spot: Spot,
    pub pressed: Instant,
    pub why: String,
}

impl Bets {
    pub(in crate::screen::table) fn has_letters(&self) -> bool {
        self.letters.is_some()
    }

    /// The latest letters were commands, so what they did stands.
    pub(in crate::screen::table) fn keep_letters(&mut self) {
        self.letters = None;
    }

    /// The latest letters were the start of a word, so what they did is undone.
    pub(in crate::screen::table) fn undo_letters(&mut self) {
        if let Some(Letters { seat, before, .. }) = self.letters.take() {
            self.drafts[seat.index()] = before;
        }
    }
}

/// What a letter does: the spot that it chooses, if any, and then its change.
pub(super) fn command(input: &Input) -> Option<(Option<Spot>, Change)> {
    let KeyCode::Char(letter) = input.key()? else { return None };
    Some(match letter {
        'p' => (Some(Spot::Pass), Draft::raise),
        'd' => (Some(Spot::DontPass), Draft::raise),
        'c' => (Some(Spot::Come), Draft::raise),
        'f' => (Some(Spot::Field), Draft::raise),
        'o' => (None, Draft::take_full_odds),
        'm' => (None, |draft, betting| draft.set(betting, Amount::Most)),
        's' => (None, Draft::repeat),
        'x' => (None, Draft::clear),
        _ => return None,
    })
}

impl Table {
    pub(super) fn letter(&mut self, seat: Seat, letter: char, spot: Option<Spot>, change: Change) {
        let draft = &mut self.bets.drafts[seat.index()];
        let before = draft.clone();
        draft.chosen = spot.unwrap_or(draft.chosen);
        self.typing.note_command(letter, self.now);
        self.change(seat, change);
        if let Some((spot, why)) = spot.zip(self.refusal.clone()) {
            self.bets.missed = Some(Missed { spot, pressed: self.now, why });
        }
        let took = self.bets.of(seat).bets != before.bets;
        let letters =
            self.bets.letters.get_or_insert(Letters { seat, before, count: 0, all_took: true });
        letters.count += 1;
        letters.all_took &= took;
    }

    /// Whether `input` goes on with a brisk run of bets, such as odds and then come, rather than with
    /// a word. Where there is nobody to talk to, any bet's letter does.
    pub(in crate::screen::table) fn continues_bets(&self, input: &Input) -> bool {
        let (Some(letters), Some((spot, change)), Some(state), Some(pair)) = (
            &self.bets.letters,
            command(input),
            &self.view.state,
            self.typing.pair_with(input, self.now),
        ) else {
            return false;
        };
        let before = self.bets.of(letters.seat);
        let mut draft = Draft { chosen: spot.unwrap_or(before.chosen), ..before.clone() };
        let takes =
            change(&mut draft, &state.betting(letters.seat)).is_ok() && draft.bets != before.bets;
        let could_be_chat = CHAT_PAIRS.contains(&pair) || !(letters.all_took && takes);
        pair != AMOUNT_PAIR && !(could_be_chat && self.can_talk())
    }
}
