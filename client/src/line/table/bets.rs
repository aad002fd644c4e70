//! The casino bets that are typed at this keyboard, until they are sealed.

use craps_protocol::{Code, Match, Seat, casino::Layout};

use crate::{
    bets::BetEditor,
    failure::Failure,
    session::{Notice, Update},
    table_client::BetCommand,
    text::casino::spots,
};

/// An editor for each seat.
#[derive(Default)]
pub(super) struct Bets([BetEditor; 2]);

pub(super) enum Made {
    /// The bets have changed, and the question stays open.
    Change {
        note: Option<String>,
    },
    Seal,
}

impl Bets {
    pub(super) fn of(&self, seat: Seat) -> &Layout {
        self.0[seat.index()].bets()
    }

    pub(super) fn take(&mut self, update: &Update) {
        match update {
            Update::Event(moment, _) => {
                moment.after.seats().for_each(|seat| self.0[seat.index()].follow(moment, seat));
            }
            Update::Notice(Notice::AlreadySealed(seat, bets)) => self.0[seat.index()].restore(bets),
            _ => {}
        }
    }

    pub(super) fn make(
        &mut self,
        command: BetCommand,
        state: &Match,
        seat: Seat,
    ) -> Result<Made, Failure> {
        let (editor, betting) = (&mut self.0[seat.index()], state.betting(seat));
        match command {
            BetCommand::Calls(calls) => {
                Ok(Made::Change { note: editor.make(&calls, &betting)?.note })
            }
            BetCommand::SealExactly(bets) => {
                betting
                    .check(&bets)
                    .map_err(|why| Failure::refused(Code::BadBet, spots::refusal(why)))?;
                editor.restore(&bets);
                Ok(Made::Seal)
            }
            BetCommand::Seal => Ok(Made::Seal),
        }
    }
}
