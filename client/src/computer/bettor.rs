//! The computer's bets in the casino game.

use clap::ValueEnum;
use craps_protocol::{
    Match, Seat,
    casino::{Layout, Spot},
};

use super::bold::Position;

/// How the computer plays the casino game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Opponent {
    #[default]
    Bold,
    Steady,
}

/// Chooses bets from what anyone at the table can see.
#[derive(Clone, Copy, Debug)]
pub struct Bettor {
    opponent: Opponent,
    /// The rival's line bet when a point was last on.
    rival_line: Option<(Spot, u64)>,
}

impl Bettor {
    pub fn new(opponent: Opponent) -> Self {
        Self { opponent, rival_line: None }
    }

    /// The whole layout of `seat` for the next roll.
    pub fn bets(&mut self, state: &Match, seat: Seat) -> Layout {
        let (own, rival) = (state.betting(seat), state.betting(seat.other()));
        let line_bet = (own.limit / 5).max(1);
        if self.opponent == Opponent::Steady {
            let wanted = [(Spot::Pass, line_bet), (Spot::PassOdds, u64::MAX)];
            return own.repeating(&Layout::from_iter(wanted));
        }
        if state.point().is_some() {
            self.rival_line =
                rival.standing.bets().find(|(spot, _)| matches!(spot, Spot::Pass | Spot::DontPass));
        }
        let usual = rival.repeating(&Layout::from_iter(self.rival_line));
        let rolls_left = state.rolls_left().unwrap_or(u64::MAX);
        Position { own, rival, usual, rolls_left }.choose(line_bet)
    }
}
