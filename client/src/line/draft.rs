//! The bets that a player arranges before sealing them.

use craps_protocol::{
    Code, Fact, Match, Moment, Seat,
    casino::{BetError, Layout, Spot},
};

use super::bet_command::{BetCommand, Target, no_bet};
use crate::{failure::Failure, text::casino::spots};

#[derive(Default)]
pub(super) struct Drafts {
    /// Each seat's bets for the next roll, once it has touched them.
    next: [Option<Layout>; 2],
    /// What each seat had on the last roll.
    last: [Layout; 2],
}

impl Drafts {
    pub(super) fn note(&mut self, moment: &Moment) {
        match &moment.event.fact {
            Fact::Sealed(_) => {}
            Fact::Thrown(thrown) => {
                self.next = Default::default();
                self.last
                    .iter_mut()
                    .zip(&thrown.bets)
                    .for_each(|(last, bets)| last.clone_from(bets));
            }
            _ => *self = Self::default(),
        }
    }

    pub(super) fn restore(&mut self, seat: Seat, bets: &Layout) {
        self.next[seat.index()] = Some(bets.clone());
    }

    pub(super) fn of<'a>(&'a self, state: &'a Match, seat: Seat) -> &'a Layout {
        self.next[seat.index()].as_ref().unwrap_or(state.standing(seat))
    }

    /// Changes the bets of `seat`, or says why not and changes nothing.
    pub(super) fn change(
        &mut self,
        state: &Match,
        seat: Seat,
        command: BetCommand,
    ) -> Result<(), Failure> {
        let (betting, layout) = (state.betting(seat), self.of(state, seat));
        let changed = match command {
            BetCommand::Set(target, amount) => {
                let spot = match target {
                    Target::Spot(spot) => spot,
                    Target::LineOdds => line_odds(layout)?,
                };
                // Where no chip is allowed, `max` asks for one, so that the refusal says why.
                betting.with(layout, spot, amount.up_to(betting.most(spot, layout).max(1)))
            }
            BetCommand::Same => Ok(betting.repeating_beside(&self.last[seat.index()], layout)),
            BetCommand::Clear => Ok(betting.cleared()),
            BetCommand::Seal => Ok(layout.clone()),
            BetCommand::SealExactly(whole) => betting.check(&whole).map(|()| whole),
        };
        self.next[seat.index()] = Some(changed.map_err(refused)?);
        Ok(())
    }
}

fn line_odds(layout: &Layout) -> Result<Spot, Failure> {
    match (layout.on(Spot::Pass), layout.on(Spot::DontPass)) {
        (0, 0) => Err(no_bet("odds go behind a bet on pass or don't pass")),
        (_, 0) => Ok(Spot::PassOdds),
        (0, _) => Ok(Spot::DontPassOdds),
        _ => Err(no_bet("you have both line bets, so say pass odds or don't pass odds")),
    }
}

fn refused(error: BetError) -> Failure {
    Failure::refused(Code::BadBet, spots::refusal(error))
}
