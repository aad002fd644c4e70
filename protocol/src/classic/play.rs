//! How a classic match moves on. The server builds its events with these functions, and
//! [`Match::apply`] compares each event that it is given with what they return.

use super::{Opened, Outcome, Rolled, Wagered, judge};
use crate::{
    Alternate, Commitment, EndReason, Hand, Match, Misfit, PerParty, Point, Seat, Share,
    event_mismatch::same, limits,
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

impl Alternate {
    pub(crate) fn passes(self, outcome: Outcome) -> bool {
        self == Self::Roll || outcome.decides()
    }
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
        let mut hands = self.hands;
        hands[seat.index()] = self.hand(seat).after_roll(outcome, point);
        let wins = self.each(|seat| hands[seat.index()].wins);
        let chips = self.each(|seat| hands[seat.index()].chips);
        Ok(Rolled { seat, dice, outcome, point, wins, chips, shares, commitments })
    }

    pub(crate) fn apply_opening_roll(&mut self, said: &Opened) -> Result<(), Misfit> {
        let due = self.opening(said.shares.clone(), said.commitments.clone())?;
        same("dice", &said.dice, &due.dice)?;
        same("first", &said.first, &due.first)?;
        self.shooter = Some(said.first);
        self.count_roll(&said.commitments);
        Ok(())
    }

    pub(crate) fn apply_wager(&mut self, seat: Seat, said: &Wagered) -> Result<(), Misfit> {
        same("seat", &said.seat, &seat)?;
        self.check_wager(seat, said.amount).map_err(|why| Misfit::new(why.to_string()))?;
        let hand = &mut self.hands[seat.index()];
        hand.chips -= said.amount;
        hand.stake = Some(said.amount);
        Ok(())
    }

    pub(crate) fn apply_roll(&mut self, seat: Seat, said: &Rolled) -> Result<(), Misfit> {
        let due = self.roll(seat, said.shares.clone(), said.commitments.clone())?;
        same("seat", &said.seat, &due.seat)?;
        same("dice", &said.dice, &due.dice)?;
        same("outcome", &said.outcome, &due.outcome)?;
        same("point", &said.point, &due.point)?;
        same("wins", &said.wins, &due.wins)?;
        same("chips", &said.chips, &due.chips)?;
        self.hands[seat.index()] = self.hand(seat).after_roll(due.outcome, due.point);
        if !self.is_solo() && self.rules().alternate.passes(due.outcome) {
            self.shooter = Some(seat.other());
        }
        self.count_roll(&said.commitments);
        Ok(())
    }

    pub(crate) fn classic_decision(&self) -> Option<(EndReason, Option<Seat>)> {
        self.seats().find_map(|seat| {
            let hand = self.hand(seat);
            if hand.chips == 0 && hand.stake.is_none() {
                Some((EndReason::Bust, self.opponent(seat)))
            } else if self.is_solo() {
                let played = Some(hand.wins + hand.losses);
                (played == self.rules().games).then_some((EndReason::Games, None))
            } else {
                (hand.wins == u64::from(self.rules().to)).then_some((EndReason::Wins, Some(seat)))
            }
        })
    }

    fn opponent(&self, seat: Seat) -> Option<Seat> {
        (!self.is_solo()).then(|| seat.other())
    }
}
