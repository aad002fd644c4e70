//! JSON mode for one casino seat, with no table client or terminal: the caller carries the lines.

use craps_protocol::{Code, Seat, casino::Layout};

use super::{
    bets::{Bets, Made},
    help,
};
use crate::{
    failure::Failure,
    line::json,
    session::{Ask, Prompt, Update},
    table_client::{BetCommand, TableCommand, TableView},
};

#[derive(Default)]
pub(crate) struct JsonSeat {
    view: TableView,
    bets: Bets,
}

/// What a line that answers a prompt for bets comes to.
pub(crate) enum Obeyed {
    Sealed(Layout),
    /// The prompt stays open, and the program is sent this line, if any.
    Open(Option<String>),
    Refused(Failure),
    Resigned,
    Quit,
}

impl JsonSeat {
    pub(crate) fn take(&mut self, update: &Update) {
        self.view.apply(update);
        self.bets.take(update);
    }

    /// The line that tells the program of `update`.
    pub(crate) fn line(&self, update: &Update) -> String {
        json::update(update, &self.view)
    }

    pub(crate) fn obey(&mut self, line: &str, Prompt { seat, .. }: Prompt) -> Obeyed {
        let reply = |line| Obeyed::Open(Some(line));
        match TableCommand::parse_casino(line) {
            TableCommand::TypedAnswer(answer) => match answer.into_bet() {
                Ok(command) => self.bet(command, seat).unwrap_or_else(Obeyed::Refused),
                Err(other) => {
                    Obeyed::Refused(other.to(Some(Ask::Bets)).err().unwrap_or_else(|| {
                        Failure::refused(Code::OutOfTurn, "The table waits for your bets.")
                    }))
                }
            },
            TableCommand::Status => {
                reply(json::status(&self.view, Some((seat, self.bets.of(seat)))))
            }
            TableCommand::Help | TableCommand::HelpBets => {
                reply(json::help(help::commands(&self.view)))
            }
            TableCommand::Hint => {
                Obeyed::Refused(Failure::refused(Code::NotAllowed, "A contest gives no hints."))
            }
            // Nobody listens, but a program that talks at a server need not change.
            TableCommand::Say(_) | TableCommand::Mute(_) => Obeyed::Open(None),
            TableCommand::Resign => Obeyed::Resigned,
            TableCommand::Quit => Obeyed::Quit,
        }
    }

    fn bet(&mut self, command: Result<BetCommand, Failure>, seat: Seat) -> Result<Obeyed, Failure> {
        let Some(state) = &self.view.state else { return Ok(Obeyed::Open(None)) };
        Ok(match self.bets.make(command?, state, seat, None)? {
            Made::Seal => Obeyed::Sealed(self.bets.of(seat).clone()),
            Made::Change { note } => {
                Obeyed::Open(Some(json::layout(state, seat, self.bets.of(seat), note)))
            }
        })
    }
}
