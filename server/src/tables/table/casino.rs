//! Takes the seals and the bets of the casino game, and makes its events of them.

use craps_protocol::{
    Awaited, Code, Commitment, Fact, Match, Misfit, PerParty, Refusal, Reveal, Seat, Share, Step,
    casino::{SaltedBets, Seal, Sealed},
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

    pub(super) fn take_salted_bets(
        &mut self,
        seat: Seat,
        step: Step,
        salted: SaltedBets,
        reveal: Option<Reveal>,
    ) -> Result<(), Refusal> {
        let state = self.expect_share(seat, step, Awaited::Share, reveal)?;
        if !state.is_casino() {
            return Err(Refusal::new(Code::BadRequest, "The classic game has no sealed bets."));
        }
        state.check_salted_bets(seat, &salted).map_err(Refusal::no_bet)?;
        self.players[seat.index()].submission = Some(Submission::Unseal(salted, reveal));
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
        let all_salted = self.players.iter().filter_map(|player| match &player.submission {
            Some(Submission::Unseal(salted, _)) => Some(salted.clone()),
            _ => None,
        });
        Ok(Fact::Thrown(Box::new(state.throw(all_salted.collect(), shares, next)?)))
    }

    fn seals(&self) -> impl Iterator<Item = Seal> {
        self.players.iter().filter_map(|player| match player.submission {
            Some(Submission::Seal(seal)) => Some(seal),
            _ => None,
        })
    }
}
