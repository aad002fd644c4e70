//! What the next event must say. The server builds its events with these functions, and
//! [`Match::apply`] compares each event that it is given with what they return.

use super::{Alternate, Match, MatchStarted, Opened, Outcome, Rolled, Wagered, judge};
use crate::{
    Commitment, Dice, DiceKind, EarlyEnd, EndReason, MatchEnded, MatchId, Misfit, PerParty, Seat,
    Share, event_mismatch::same, limits,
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
        let dice = self.throw(&shares, &commitments)?;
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
        let dice = self.throw(&shares, &commitments)?;
        let (outcome, point) = judge(self.hand(seat).point, dice);
        let mut hands = self.hands;
        hands[seat.index()] = self.hand(seat).after_roll(outcome, point);
        let wins = self.each(|seat| hands[seat.index()].wins);
        let chips = self.each(|seat| hands[seat.index()].chips);
        Ok(Rolled { seat, dice, outcome, point, wins, chips, shares, commitments })
    }

    fn throw(&self, shares: &[Share], next: &[Commitment]) -> Result<Dice, Misfit> {
        same("the number of shares", &shares.len(), &self.commitments.len())?;
        same("the number of commitments", &next.len(), &self.commitments.len())?;
        let mut promised = shares.iter().zip(&self.commitments);
        if let Some(party) = promised.position(|(share, promise)| share.commitment() != *promise) {
            return Err(Misfit::broken_promise(party));
        }
        Ok(match &self.rules().dice {
            DiceKind::Fair => Dice::from_shares(self.rolls, shares),
            DiceKind::Seed(seed) => Dice::from_seed(*seed, self.rolls),
            DiceKind::List(list) => list.roll(self.rolls),
        })
    }

    /// Why the dice have ended the match, and who won, if they have.
    pub(super) fn decision(&self) -> Option<(EndReason, Option<Seat>)> {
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

    /// The result, if the last roll has decided the match.
    #[doc(hidden)]
    pub fn result_by_dice(&self) -> Option<MatchEnded> {
        self.decision().map(|(reason, winner)| self.ended(reason, winner, None))
    }

    /// The result if the match stops now.
    #[doc(hidden)]
    pub fn result_of(&self, stop: EarlyEnd) -> MatchEnded {
        match stop {
            EarlyEnd::Abandon => self.ended(EndReason::Abandoned, None, None),
            _ if self.is_solo() => self.ended(EndReason::Left, None, Some(Seat::ZERO)),
            EarlyEnd::Resign(seat) => {
                self.ended(EndReason::Resigned, Some(seat.other()), Some(seat))
            }
            EarlyEnd::Timeout(seat) => {
                self.ended(EndReason::Timeout, Some(seat.other()), Some(seat))
            }
        }
    }

    fn ended(&self, reason: EndReason, winner: Option<Seat>, forfeits: Option<Seat>) -> MatchEnded {
        let returned = |seat| self.hand(seat).stake.filter(|_| forfeits != Some(seat)).unwrap_or(0);
        MatchEnded {
            winner,
            reason,
            wins: self.wins(),
            losses: self.each(|seat| self.hand(seat).losses),
            chips: self.each(|seat| self.hand(seat).chips.saturating_add(returned(seat))),
        }
    }

    /// How the match after this one starts: chips carry over, unless someone has none.
    #[doc(hidden)]
    pub fn rematch(&self, id: MatchId, commitments: PerParty<Commitment>) -> MatchStarted {
        let (players, rules) = (self.start.players.clone(), self.rules().for_rematch());
        let mut start = MatchStarted::new(id, players, rules, commitments);
        let chips = self.each(|seat| self.hand(seat).chips);
        if !chips.contains(&0) {
            start.chips = chips;
        }
        start
    }

    fn opponent(&self, seat: Seat) -> Option<Seat> {
        (!self.is_solo()).then(|| seat.other())
    }
}
