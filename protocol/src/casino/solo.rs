//! A solo match without its events, seals and checks, for playing millions of them.

use super::{Betting, House, Layout, Settlement, TableState, play::end_reason};
use crate::Dice;

/// One seat against the house. It settles and ends as a [`Match`](crate::Match) does, but takes
/// the bets on trust.
#[doc(hidden)]
pub struct Solo {
    betting: Betting,
    rolls: u32,
    thrown: u64,
}

impl Solo {
    /// A match in which `rolls` rolls take bets.
    pub fn new(house: House, chips: u64, rolls: u32) -> Self {
        let betting = Betting::new(TableState::new(house), Layout::default(), chips);
        Self { betting, rolls, thrown: 0 }
    }

    pub fn betting(&self) -> &Betting {
        &self.betting
    }

    pub fn roll_number(&self) -> u64 {
        self.thrown
    }

    pub fn is_over(&self) -> bool {
        let (standing, is_bust) = (self.betting.standing.bets(), self.betting.worth() == 0);
        end_reason(Some(self.rolls), self.thrown, standing, is_bust).is_some()
    }

    /// Throws `dice` on `bets`, and returns the chips on those that won or lost.
    pub fn throw(&mut self, bets: &Layout, dice: Dice) -> u64 {
        let (table, in_hand) =
            (self.betting.table(), self.betting.worth().saturating_sub(bets.total()));
        let Settlement { standing, to_hand, decided, .. } = table.settle(bets, dice);
        self.thrown += 1;
        self.betting = Betting {
            closed: self.thrown >= self.rolls.into(),
            ..Betting::new(table.after(dice), standing, in_hand.saturating_add(to_hand))
        };
        decided
    }
}
