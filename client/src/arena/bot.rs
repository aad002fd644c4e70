//! A program that plays match after match, and the ways in which it forfeits one.

use std::{ffi::OsString, mem, time::Duration};

use craps_protocol::{casino::Layout, limits};
use tokio::time::timeout;

use super::process::{ErrorLog, Heard, Process};
use crate::{
    failure::Failure,
    line::{JsonSeat, Obeyed},
    session::{Prompt, Update},
};

const MOST_REFUSALS: u32 = 3;
const MOST_FORFEITS_IN_A_ROW: u32 = 10;
/// Added to the time for a process's first answer, so that an interpreter can start.
const TIME_TO_START: Duration = Duration::from_secs(10);

/// Why an entrant makes no bets, and so loses the match.
pub(super) enum GaveUp {
    Resigned,
    Forfeited(Forfeit),
}

/// Each reads on from "because".
#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Forfeit {
    #[error("it could not be started: {0}.")]
    CannotStart(String),
    #[error("it exited.")]
    Exited,
    #[error("it did not answer in time.")]
    TimedOut,
    #[error("it wrote a line of more than {} bytes.", limits::COMMAND_LINE)]
    LongLine,
    #[error("{MOST_REFUSALS} answers were refused. {0}")]
    Refused(Failure),
    #[error("it had forfeited {MOST_FORFEITS_IN_A_ROW} in a row.")]
    Retired,
}

pub(super) struct Bot {
    command: Vec<OsString>,
    process: Option<Process>,
    seat: JsonSeat,
    /// Events wait here for the next prompt, so that a roll takes one write.
    unsent: String,
    forfeits_in_a_row: u32,
    /// A program that never answers is not waited for so long a second time.
    time_to_start: Duration,
    pub log: ErrorLog,
}

impl Bot {
    pub(super) fn new(command: Vec<OsString>) -> Self {
        Self {
            command,
            process: None,
            seat: JsonSeat::default(),
            unsent: String::new(),
            forfeits_in_a_row: 0,
            time_to_start: TIME_TO_START,
            log: ErrorLog::default(),
        }
    }

    pub(super) fn tell(&mut self, update: &Update) {
        self.seat.take(update);
        self.queue(&self.seat.line(update));
    }

    fn queue(&mut self, line: &str) {
        self.unsent.extend([line, "\n"]);
    }

    pub(super) async fn bets(&mut self, prompt: Prompt, limit: Duration) -> Result<Layout, GaveUp> {
        if self.forfeits_in_a_row >= MOST_FORFEITS_IN_A_ROW {
            return Err(GaveUp::Forfeited(Forfeit::Retired));
        }
        let is_starting = self.process.is_none();
        let limit = if is_starting { limit + self.time_to_start } else { limit };
        let answer = timeout(limit, self.ask(prompt)).await;
        if is_starting {
            self.time_to_start = if answer.is_ok() { TIME_TO_START } else { Duration::ZERO };
        }
        answer.unwrap_or(Err(GaveUp::Forfeited(Forfeit::TimedOut)))
    }

    async fn ask(&mut self, prompt: Prompt) -> Result<Layout, GaveUp> {
        self.tell(&Update::Prompt(prompt));
        let mut refusals = 0;
        loop {
            let line = self.next_line().await.map_err(GaveUp::Forfeited)?;
            match self.seat.obey(&line, prompt) {
                Obeyed::Sealed(bets) => return Ok(bets),
                Obeyed::Open(reply) => reply.iter().for_each(|reply| self.queue(reply)),
                Obeyed::Refused(why) if refusals + 1 == MOST_REFUSALS => {
                    return Err(GaveUp::Forfeited(Forfeit::Refused(why)));
                }
                Obeyed::Refused(why) => {
                    refusals += 1;
                    self.tell(&Update::Refused(why));
                    self.tell(&Update::Prompt(prompt));
                }
                Obeyed::Resigned => return Err(GaveUp::Resigned),
                Obeyed::Quit => return Err(GaveUp::Forfeited(Forfeit::Exited)),
            }
        }
    }

    async fn next_line(&mut self) -> Result<String, Forfeit> {
        let process = match &mut self.process {
            Some(process) => process,
            none => none.insert(
                Process::start(&self.command, &self.log)
                    .map_err(|why| Forfeit::CannotStart(why.to_string()))?,
            ),
        };
        let heard = process.exchange(&self.unsent).await;
        self.unsent.clear();
        match heard {
            Heard::Line(line) => Ok(line),
            Heard::TooLong => Err(Forfeit::LongLine),
            Heard::End => Err(Forfeit::Exited),
        }
    }

    /// After a forfeit, the next match has a new process.
    pub(super) async fn end_match(&mut self, has_forfeited: bool) {
        self.forfeits_in_a_row = if has_forfeited { self.forfeits_in_a_row + 1 } else { 0 };
        if has_forfeited {
            self.stop(Duration::ZERO).await;
        }
    }

    /// Gives the program `patience` to read its last events and exit.
    pub(super) async fn stop(&mut self, patience: Duration) {
        let unsent = mem::take(&mut self.unsent);
        if let Some(process) = self.process.take() {
            process.stop(&unsent, patience).await;
        }
    }
}
