//! Who answers a seat's prompts: a person, `--auto`, or the computer.

use std::{sync::Arc, time::Duration};

use craps_protocol::{
    Match, Moment,
    casino::{Betting, Layout, Spot},
};

use super::bettor::{Bettor, Opponent};
use crate::{
    session::{Answer, Ask, Prompt},
    strategy::{Follower, Strategy},
};

/// `--auto`, with `--wager` and `--matches`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Auto {
    pub wager: u64,
    pub matches: u64,
}

impl Auto {
    /// For a second seat, since the first alone decides when to stop.
    pub(crate) const ENDLESS: Self = Self { wager: 1, matches: u64::MAX };
}

/// `--opponent`.
#[derive(Clone, Debug)]
pub(crate) enum Rival {
    Computer(Opponent),
    Strategy(Arc<Strategy>),
}

pub(crate) enum Controller {
    Person,
    /// The second person at one keyboard, where the first answers "Play again?" for both.
    SecondPerson,
    /// Without a strategy, its casino bet is the pass line.
    Auto(Auto, Option<Follower>),
    /// If `paced`, it takes the time that a person would.
    Computer {
        paced: bool,
        bettor: Bettor,
    },
}

impl Controller {
    /// Takes every event, including those of a match that is resumed.
    pub(crate) fn follow(&mut self, moment: &Moment) {
        if let Self::Auto(_, Some(strategy)) = self {
            strategy.follow(moment);
        }
    }

    /// The answer to give and how long to wait first, unless the question is for a person.
    pub(crate) fn answer(&mut self, prompt: Prompt, state: &Match) -> Option<(Answer, Duration)> {
        let answer = match (&mut *self, prompt.ask) {
            (Self::Person, _) | (Self::SecondPerson, Ask::Wager { .. } | Ask::Roll | Ask::Bets) => {
                return None;
            }
            (_, Ask::Roll) => Answer::Roll,
            (Self::Auto(auto, _), Ask::Wager { most, .. }) => Answer::Wager(auto.wager.min(most)),
            (_, Ask::Wager { most, .. }) => Answer::Wager(sensible_wager(state, prompt).min(most)),
            (Self::Auto(_, Some(strategy)), Ask::Bets) => {
                Answer::Bets(strategy.bets(prompt.seat)?.clone())
            }
            (Self::Auto(auto, None), Ask::Bets) => {
                Answer::Bets(on_the_line(&state.betting(prompt.seat), auto.wager))
            }
            (Self::Computer { bettor, .. }, Ask::Bets) => {
                Answer::Bets(bettor.bets(state, prompt.seat))
            }
            (Self::Auto(auto, _), Ask::Again) => {
                auto.matches = auto.matches.saturating_sub(1);
                Answer::Again(auto.matches > 0)
            }
            (_, Ask::Again) => Answer::Again(true),
        };
        let millis = match (self, &answer) {
            (Self::Computer { paced: true, .. }, Answer::Wager(_)) => 1400,
            (Self::Computer { paced: true, .. }, Answer::Roll) => 1500,
            _ => 0,
        };
        Some((answer, Duration::from_millis(millis)))
    }
}

/// Chips win no match but losing the last one loses it, so the computer stakes a tenth of what it
/// has, and a twentieth when it is ahead and has more to lose.
fn sensible_wager(state: &Match, prompt: Prompt) -> u64 {
    let (own, other) = (state.hand(prompt.seat), state.hand(prompt.seat.other()));
    (own.chips / if own.wins > other.wins { 20 } else { 10 }).max(1)
}

/// The standing bets, and on a come-out roll `wager` on the pass line, as far as that is allowed.
fn on_the_line(betting: &Betting, wager: u64) -> Layout {
    betting.repeating(&Layout::from_iter([(Spot::Pass, wager)]))
}
