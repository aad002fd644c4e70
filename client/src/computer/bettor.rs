//! The computer's bets in the casino game.

use std::str::FromStr;

use clap::ValueEnum;
use craps_protocol::{
    DiceKind, Match, Seat,
    casino::{Layout, Spot},
};
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::bold::Position;

/// How the computer plays the casino game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Opponent {
    #[default]
    Bold,
    Steady,
}

impl FromStr for Opponent {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        <Self as ValueEnum>::from_str(name.trim(), true)
    }
}

/// Chooses bets from what anyone at the table can see.
#[derive(Clone, Copy, Debug)]
pub struct Bettor {
    opponent: Opponent,
    /// The rival's line bet when a point was last on.
    rival_line: Option<(Spot, u64)>,
    /// Which computer the rival is, when it gives hints against one.
    rival: Option<Opponent>,
    /// With practice dice, its random choices follow from this and from the dice.
    pub seed: u64,
}

impl Bettor {
    pub fn new(opponent: Opponent) -> Self {
        Self { opponent, rival_line: None, rival: None, seed: 0 }
    }

    /// The bold opponent in the seat of someone who plays against `rival`.
    pub(crate) fn facing(rival: Opponent) -> Self {
        Self { rival: Some(rival), ..Self::new(Opponent::Bold) }
    }

    /// The next bets of the rival of `seat`, if they are more than a guess.
    pub(crate) fn foreseen(&self, state: &Match, seat: Seat) -> Option<Layout> {
        (self.rival == Some(Opponent::Steady)).then(|| steady_bets(state, seat.other()))
    }

    /// The whole layout of `seat` for the next roll.
    pub fn bets(&mut self, state: &Match, seat: Seat) -> Layout {
        self.bets_with(state, seat, &mut self.rng(state))
    }

    /// As [`Self::bets`], with its random choices from `rng`.
    pub(crate) fn bets_with(&mut self, state: &Match, seat: Seat, rng: &mut StdRng) -> Layout {
        if self.opponent == Opponent::Steady {
            return steady_bets(state, seat);
        }
        self.follow(state, seat);
        let choices = self.position(state, seat, None).choices(line_bet(state));
        choices.choose(rng).cloned().unwrap_or_default()
    }

    /// Notes what the rival of `seat` is betting.
    pub(crate) fn follow(&mut self, state: &Match, seat: Seat) {
        if state.point().is_some() {
            let mut standing = state.standing(seat.other()).bets();
            self.rival_line =
                standing.find(|(spot, _)| matches!(spot, Spot::Pass | Spot::DontPass));
        }
    }

    /// The layout that the bold opponent rates best for `seat`, and the one it expects of the rival.
    pub(crate) fn best_and_expected(
        &self,
        state: &Match,
        seat: Seat,
        foreseen: Option<Layout>,
    ) -> (Layout, Layout) {
        let position = self.position(state, seat, foreseen);
        (position.choices(line_bet(state)).swap_remove(0), position.usual)
    }

    fn position(&self, state: &Match, seat: Seat, foreseen: Option<Layout>) -> Position {
        let (own, rival) = (state.betting(seat), state.betting(seat.other()));
        // A computer always has a line bet, even before it has shown one.
        let line = self.rival_line.or(self.rival.map(|_| (Spot::Pass, line_bet(state))));
        let usual = foreseen.unwrap_or_else(|| rival.repeating(&Layout::from_iter(line)));
        Position { own, rival, usual, rolls_left: state.rolls_left().unwrap_or(u64::MAX) }
    }

    fn rng(&self, state: &Match) -> StdRng {
        let dice = match state.rules().dice {
            DiceKind::Fair => return rand::make_rng(),
            DiceKind::Seed(seed) => seed.cast_unsigned(),
            _ => 0,
        };
        StdRng::seed_from_u64(
            dice ^ state.roll_number().rotate_right(16) ^ self.seed.rotate_right(32),
        )
    }
}

fn steady_bets(state: &Match, seat: Seat) -> Layout {
    let wanted = [(Spot::Pass, line_bet(state)), (Spot::PassOdds, u64::MAX)];
    state.betting(seat).repeating(&Layout::from_iter(wanted))
}

fn line_bet(state: &Match) -> u64 {
    (state.betting(Seat::ZERO).limit / 5).max(1)
}
