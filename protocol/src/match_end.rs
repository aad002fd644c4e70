//! How a match of either game ends, and how the next one at its table starts.

use crate::{
    Commitment, EarlyEnd, EndReason, Hand, Match, MatchEnded, MatchId, MatchStarted, Misfit,
    PerParty, Seat, event_mismatch::same,
};

impl Match {
    /// Why the dice have ended the match, and who won, if they have.
    pub(crate) fn decision(&self) -> Option<(EndReason, Option<Seat>)> {
        if self.is_casino() { self.casino_decision() } else { self.classic_decision() }
    }

    /// The result, if the last roll has decided the match.
    #[doc(hidden)]
    pub fn result_by_dice(&self) -> Option<MatchEnded> {
        self.decision().map(|(reason, winner)| self.ended(reason, winner, None))
    }

    /// The result if the match stops now.
    #[doc(hidden)]
    pub fn result_of(&self, end: EarlyEnd) -> MatchEnded {
        match end {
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
        let kept = |seat| match forfeits == Some(seat) {
            false => self.worth(seat),
            true if self.is_casino() => {
                let fixed = self.standing(seat).bets().filter(|(spot, _)| spot.is_fixed());
                self.worth(seat) - fixed.map(|(_, amount)| amount).sum::<u64>()
            }
            true => self.hand(seat).chips,
        };
        MatchEnded {
            winner,
            reason,
            wins: self.wins(),
            losses: self.each(|seat| self.hand(seat).losses),
            chips: self.each(kept),
        }
    }

    /// How the match after this one starts: chips carry over in the classic game, unless someone
    /// has none.
    #[doc(hidden)]
    pub fn rematch(&self, id: MatchId, commitments: PerParty<Commitment>) -> MatchStarted {
        let (players, rules) = (self.start().players.clone(), self.rules().for_rematch());
        let mut start = MatchStarted::new(id, players, rules, commitments);
        let chips = self.each(|seat| self.hand(seat).chips);
        if !chips.contains(&0) && !self.is_casino() {
            start.chips = chips;
        }
        start
    }

    pub(crate) fn apply_end(&mut self, said: &MatchEnded) -> Result<(), Misfit> {
        let due = self
            .result_by_dice()
            .or_else(|| EarlyEnd::claimed_by(said).map(|end| self.result_of(end)))
            .ok_or_else(|| Misfit::new("the match has not been decided that way"))?;
        same("reason", &said.reason, &due.reason)?;
        same("winner", &said.winner, &due.winner)?;
        same("wins", &said.wins, &due.wins)?;
        same("losses", &said.losses, &due.losses)?;
        same("chips", &said.chips, &due.chips)?;
        for (hand, &chips) in self.hands.iter_mut().zip(&due.chips) {
            *hand = Hand { chips, stake: None, point: None, ..*hand };
        }
        (self.standing, self.seals) = Default::default();
        self.result = Some(due);
        Ok(())
    }
}
