//! Takes the first player's bets out of sight before the second bets at the same terminal.

use craps_protocol::{Fact, Moment};

use crate::{environment::Environment, failure::Failure, text::narration};

/// Leaves the terminal's scrollback alone, which is its user's.
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";
/// Where escape sequences may not work, this many empty lines do the same.
const TALL_WINDOW: usize = 80;

#[derive(Default)]
pub(super) struct HandOver {
    /// The last roll, which the second player has not acted on yet.
    last_roll: Vec<String>,
}

impl HandOver {
    pub(super) fn note(&mut self, moment: &Moment) {
        if matches!(moment.event.fact, Fact::MatchStarted(_) | Fact::Thrown(_)) {
            self.last_roll = narration::transcript(moment);
        }
    }

    pub(super) fn hide_bets(&self, env: &Environment) -> Result<(), Failure> {
        if !env.is_watched() {
            return Ok(());
        }
        match env.variables.dumb_terminal || cfg!(windows) {
            true => env.print("\n".repeat(TALL_WINDOW))?,
            false => env.print(CLEAR_SCREEN)?,
        }
        env.print_all(&self.last_roll)
    }
}
