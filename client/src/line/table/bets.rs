//! The casino bets that are typed at this keyboard, until they are sealed.

use craps_protocol::{Code, Match, Seat, casino::Layout};

use crate::{
    bets::{BetEditor, Call},
    coach::lesson::Step,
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
            Update::Notice(Notice::AlreadySealed(seat, bets)) | Update::LaidOut(seat, bets) => {
                self.0[seat.index()].restore(bets)
            }
            _ => {}
        }
    }

    /// In the lesson, only what its `step` needs is made.
    pub(super) fn make(
        &mut self,
        command: BetCommand,
        state: &Match,
        seat: Seat,
        step: Option<&Step>,
    ) -> Result<Made, Failure> {
        let (editor, betting) = (&mut self.0[seat.index()], state.betting(seat));
        match command {
            BetCommand::Calls(calls) => {
                let note = editor.make(&calls, &betting)?.note;
                if let Some(Err(why)) = step.map(|step| step.check_change(editor.bets())) {
                    return editor.make(&[Call::Undo], &betting).and(Err(why));
                }
                Ok(Made::Change { note })
            }
            BetCommand::SealExactly(bets) => {
                betting
                    .check(&bets)
                    .map_err(|why| Failure::refused(Code::BadBet, spots::refusal(why)))?;
                step.map_or(Ok(()), |step| step.check_roll(&bets))?;
                editor.restore(&bets);
                Ok(Made::Seal)
            }
            BetCommand::Seal => {
                step.map_or(Ok(()), |step| step.check_roll(editor.bets())).map(|()| Made::Seal)
            }
        }
    }
}
