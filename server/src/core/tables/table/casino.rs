//! Takes the seals and the bets of the casino game.

use craps_protocol::{
    Awaited, Code, GameKind, Refusal, Reveal, Seat, Step,
    casino::{SaltedBets, Seal},
};

use super::{Result, Submission, Table};

impl Table {
    pub(super) fn take_seal(&mut self, seat: Seat, step: Step, seal: Seal) -> Result {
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
    ) -> Result {
        let state = self.expect_share(seat, step, Awaited::Share, reveal)?;
        match state.kind() {
            GameKind::Casino => state.check_salted_bets(seat, &salted).map_err(Refusal::no_bet)?,
            GameKind::Classic => {
                return Err(Refusal::new(Code::BadRequest, "The classic game has no sealed bets."));
            }
        }
        self.players[seat.index()].submission = Some(Submission::Unseal(salted, reveal));
        Ok(())
    }

    pub(super) fn salted_bets(&self) -> impl Iterator<Item = SaltedBets> {
        self.players.iter().filter_map(|player| match &player.submission {
            Some(Submission::Unseal(salted, _)) => Some(salted.clone()),
            _ => None,
        })
    }

    pub(super) fn seals(&self) -> impl Iterator<Item = Seal> {
        self.players.iter().filter_map(|player| match player.submission {
            Some(Submission::Seal(seal)) => Some(seal),
            _ => None,
        })
    }
}
