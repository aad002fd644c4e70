//! Takes the seals and the bets of the casino game, and makes its events of them.

use craps_protocol::{
    Awaited, Code, Commitment, Fact, Match, Misfit, PerParty, Refusal, Reveal, Seat, Share, Step,
    casino::{Opening, Seal, Sealed},
};

use super::{Submission, Table};

impl Table {
    pub(super) fn take_seal(&mut self, seat: Seat, step: Step, seal: Seal) -> Result<(), Refusal> {
        self.expect(seat, step, Awaited::Seal)?;
        if self.seals().any(|other| other == seal) {
            return Err(Refusal::no_bet("that is the other seat's seal"));
        }
        self.players[seat.index()].submission = Some(Submission::Seal(seal));
        Ok(())
    }

    pub(super) fn take_opening(
        &mut self,
        seat: Seat,
        step: Step,
        opening: Opening,
        reveal: Option<Reveal>,
    ) -> Result<(), Refusal> {
        let state = self.expect_share(seat, step, Awaited::Share, reveal)?;
        if !state.is_casino() {
            return Err(Refusal::new(Code::BadRequest, "The classic game has no sealed bets."));
        }
        state.check_opening(seat, &opening).map_err(Refusal::no_bet)?;
        self.players[seat.index()].submission = Some(Submission::Open(opening, reveal));
        Ok(())
    }

    pub(super) fn sealed(&self) -> Fact {
        Fact::Sealed(Sealed::new(self.seals().collect()))
    }

    pub(super) fn thrown(
        &self,
        state: &Match,
        shares: PerParty<Share>,
        next: PerParty<Commitment>,
    ) -> Result<Fact, Misfit> {
        let openings = self.players.iter().filter_map(|player| match &player.submission {
            Some(Submission::Open(opening, _)) => Some(opening.clone()),
            _ => None,
        });
        Ok(Fact::Thrown(Box::new(state.throw(openings.collect(), shares, next)?)))
    }

    fn seals(&self) -> impl Iterator<Item = Seal> {
        self.players.iter().filter_map(|player| match player.submission {
            Some(Submission::Seal(seal)) => Some(seal),
            _ => None,
        })
    }
}
