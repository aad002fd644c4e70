//! How a classic match moves on. The server builds its events with these functions, and
//! [`Match::apply`] compares each event that it is given with what they return.

use super::{Opened, Outcome, Rolled, Wagered, judge};
use crate::{
    Alternate, Commitment, EndReason, Fact, Hand, Match, Misfit, PerParty, Phase, Point, Seat,
    Share,
    event::misfit::{same, same_fields},
    limits,
};

/// Why an amount cannot be staked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WagerError {
    /// The amount is 0.
    #[error("a wager is at least 1 chip")]
    Nothing,
    /// The seat holds only this many chips.
    #[error("a wager cannot be more than the {0} in hand")]
    MoreThanHeld(u64),
    /// The amount is over the table's limit.
    #[error("a wager cannot be more than the table's limit of {}", limits::STAKE)]
    OverLimit,
}

/// How a classic table stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Classic {
    hands: [Hand; 2],
    /// Nobody until the opening roll has picked.
    shooter: Option<Seat>,
}

impl Hand {
    fn after_roll(mut self, outcome: Outcome, point: Option<Point>) -> Self {
        self.point = point;
        let stake = self.stake.take_if(|_| outcome.decides()).unwrap_or(0);
        match outcome {
            Outcome::Win => {
                self.wins += 1;
                self.chips = self.chips.saturating_add(2 * stake);
            }
            Outcome::Lose => self.losses += 1,
            Outcome::Point | Outcome::None => {}
        }
        self
    }
}

impl Match {
    /// The wager of `amount` by `seat`, if the seat can stake that.
    pub fn check_wager(&self, seat: Seat, amount: u64) -> Result<Wagered, WagerError> {
        let chips = self.hand(seat).chips;
        match amount {
            0 => Err(WagerError::Nothing),
            _ if amount > chips => Err(WagerError::MoreThanHeld(chips)),
            _ if amount > limits::STAKE => Err(WagerError::OverLimit),
            _ => Ok(Wagered { seat, amount }),
        }
    }

    /// The opening roll that these shares make.
    #[doc(hidden)]
    pub fn opening(
        &self,
        shares: PerParty<Share>,
        commitments: PerParty<Commitment>,
    ) -> Result<Opened, Misfit> {
        let dice = self.dice_from(&shares, &commitments)?;
        let first = if dice.total().is_multiple_of(2) { Seat::ZERO } else { Seat::ONE };
        Ok(Opened { dice, first, shares, commitments })
    }

    /// The roll for `seat` that these shares make, and what follows from it.
    #[doc(hidden)]
    pub fn roll(
        &self,
        seat: Seat,
        shares: PerParty<Share>,
        commitments: PerParty<Commitment>,
    ) -> Result<Rolled, Misfit> {
        let dice = self.dice_from(&shares, &commitments)?;
        let (outcome, point) = judge(self.hand(seat).point, dice);
        let mut hands = Seat::BOTH.map(|seat| self.hand(seat));
        hands[seat.index()] = self.hand(seat).after_roll(outcome, point);
        let wins = self.each(|seat| hands[seat.index()].wins);
        let chips = self.each(|seat| hands[seat.index()].chips);
        Ok(Rolled { seat, dice, outcome, point, wins, chips, shares, commitments })
    }
}

impl Classic {
    pub(crate) fn new(hands: [Hand; 2], has_opening_roll: bool) -> Self {
        Self { hands, shooter: (!has_opening_roll).then_some(Seat::ZERO) }
    }

    pub(crate) fn hand(&self, seat: Seat) -> Hand {
        self.hands[seat.index()]
    }

    pub(crate) fn phase(&self) -> Phase {
        match self.shooter {
            None => Phase::Opening,
            Some(seat) if self.hand(seat).stake.is_none() => Phase::Wager(seat),
            Some(seat) => Phase::Roll(seat),
        }
    }

    /// The table of `state` after `fact`, if that fits.
    pub(crate) fn after(mut self, state: &Match, fact: &Fact) -> Result<Self, Misfit> {
        let missing = |what: &str| Err(Misfit::new(format!("{what} must come next")));
        match (fact, self.phase()) {
            (Fact::Opened(said), Phase::Opening) => {
                let due = state.opening(said.shares.clone(), said.commitments.clone())?;
                same_fields!(said, due: dice, first);
                self.shooter = Some(said.first);
            }
            (Fact::Wagered(said), Phase::Wager(seat)) => {
                same("seat", &said.seat, &seat)?;
                state.check_wager(seat, said.amount).map_err(Misfit::new)?;
                let hand = &mut self.hands[seat.index()];
                hand.chips -= said.amount;
                hand.stake = Some(said.amount);
            }
            (Fact::Rolled(said), Phase::Roll(seat)) => {
                let due = state.roll(seat, said.shares.clone(), said.commitments.clone())?;
                same_fields!(said, due: seat, dice, outcome, point, wins, chips);
                self.hands[seat.index()] = self.hand(seat).after_roll(due.outcome, due.point);
                let passes = state.rules().alternate == Alternate::Roll || due.outcome.decides();
                if passes && !state.is_solo() {
                    self.shooter = Some(seat.other());
                }
            }
            (_, Phase::Wager(seat)) => return missing(&format!("a wager by seat {seat}")),
            (_, Phase::Roll(seat)) => return missing(&format!("a roll by seat {seat}")),
            _ => return missing("the opening roll"),
        }
        Ok(self)
    }

    pub(crate) fn decision(&self, state: &Match) -> Option<(EndReason, Option<Seat>)> {
        state.seats().find_map(|seat| {
            let hand = self.hand(seat);
            if hand.chips == 0 && hand.stake.is_none() {
                Some((EndReason::Bust, (!state.is_solo()).then(|| seat.other())))
            } else if state.is_solo() {
                let played = Some(hand.wins + hand.losses);
                (played == state.rules().games).then_some((EndReason::Games, None))
            } else {
                (hand.wins == u64::from(state.rules().to)).then_some((EndReason::Wins, Some(seat)))
            }
        })
    }
}
