//! What someone in the lobby can ask of a tournament.

use serde::{Deserialize, Serialize};

use crate::{ChatLine, Name, Rules, Title, TournamentId};

/// Needs a claimed name, and is answered by [`Reply::Obeyed`](crate::Reply::Obeyed) or a refusal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// Creates a tournament, and organises it.
    New {
        /// Its name.
        name: Title,
        /// How many rounds come before the final.
        rounds: u32,
        /// The seconds between two rounds.
        pause: u32,
        /// The rules of every match, which need fair dice and a clock.
        rules: Rules,
    },
    /// Enters, or comes back after leaving.
    Enter(TournamentId),
    /// Stops playing, and forfeits a match in play.
    Leave(TournamentId),
    /// For the organiser: starts the first round.
    Start(TournamentId),
    /// For the organiser: holds back the next round.
    Pause(TournamentId),
    /// For the organiser: ends a pause.
    Resume(TournamentId),
    /// For the organiser: takes a player out for good, who forfeits a match in play.
    Remove(TournamentId, Name),
    /// For the organiser: pins a notice in place of the last.
    Notice(TournamentId, ChatLine),
    /// For the organiser: ends it without a champion.
    Cancel(TournamentId),
}
