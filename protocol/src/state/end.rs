//! How a match of either game ends, and how the next one at its table starts.

use super::Play;
use crate::{
    Commitment, EarlyEnd, EndReason, Hand, Match, MatchEnded, MatchId, MatchStarted, Misfit,
    PerParty, Seat,
    event::misfit::{same, same_fields},
};

impl Match {
    /// Why the dice have ended the match, and who won, if they have.
    pub(super) fn decision(&self) -> Option<(EndReason, Option<Seat>)> {
        match &self.play {
            Play::Classic(game) => game.decision(self),
            Play::Casino(game) => game.decision(self),
        }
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
        let kept = |seat| match &self.play {
            _ if forfeits != Some(seat) => self.worth(seat),
            Play::Classic(game) => game.hand(seat).chips,
            Play::Casino(game) => self.worth(seat) - game.forfeit(seat),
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
        if !chips.contains(&0) && self.rules().game.carries_chips() {
            start.chips = chips;
        }
        start
    }

    /// What the seats are left with, if the match may end as `said`.
    pub(super) fn hands_after(&self, said: &MatchEnded) -> Result<[Hand; 2], Misfit> {
        let due = self
            .result_by_dice()
            .or_else(|| EarlyEnd::claimed_by(said).map(|end| self.result_of(end)))
            .ok_or_else(|| Misfit::new("the match has not been decided that way"))?;
        same_fields!(said, due: reason, winner, wins, losses, chips);
        Ok(Seat::BOTH.map(|seat| {
            let chips = due.chips.get(seat.index()).copied().unwrap_or(0);
            Hand { chips, stake: None, point: None, ..self.hand(seat) }
        }))
    }
}
