//! The rows of a server's lists. The order of fields is the wire format.

use serde::{Deserialize, Serialize};

use crate::{EndReason, Event, Fact, Match, MatchId, Misfit, Name, PerSeat, Seat, TableId, Time};

/// A public table in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableRow {
    /// The table.
    pub table: TableId,
    /// Who sits there; with one name, a seat is free.
    pub players: PerSeat<Name>,
    /// The score of its latest match; empty before the first.
    pub wins: PerSeat<u64>,
    /// The wins that take a match.
    pub to: u32,
    /// Whether the dice are fair, not practice dice.
    pub fair: bool,
    /// How many are watching.
    pub watchers: u32,
}

/// A match in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchRow {
    /// The match.
    #[serde(rename = "match")]
    pub id: MatchId,
    /// When it started.
    pub at: Time,
    /// Who played.
    pub players: PerSeat<Name>,
    /// Whether the dice were fair, not practice dice.
    pub fair: bool,
    /// The score so far.
    pub wins: PerSeat<u64>,
    /// Who took the match.
    pub winner: Option<Seat>,
    /// Why it ended; nothing if it has not.
    pub reason: Option<EndReason>,
}

impl MatchRow {
    /// The row for a match that started `at` and stands as `state` does.
    #[doc(hidden)]
    pub fn of(state: &Match, at: Time) -> Self {
        Self {
            id: state.id(),
            at,
            players: state.start().players.clone(),
            fair: state.rules().dice.is_fair(),
            wins: state.wins(),
            winner: state.result().and_then(|result| result.winner),
            reason: state.result().map(|result| result.reason),
        }
    }

    /// Whether someone of this name played.
    #[doc(hidden)]
    pub fn has(&self, player: &Name) -> bool {
        self.players.iter().any(|name| name.key() == player.key())
    }

    /// The row for a match from its first event and its latest roll or its result, so that a list
    /// need not read the events between them.
    #[doc(hidden)]
    pub fn between(first: &Event, latest: &Event) -> Result<Self, Misfit> {
        let mut row = Self::of(&Match::begin(first)?, first.at);
        match &latest.fact {
            Fact::Rolled(roll) => row.wins.clone_from(&roll.wins),
            Fact::MatchEnded(end) => {
                (row.wins, row.winner, row.reason) =
                    (end.wins.clone(), end.winner, Some(end.reason));
            }
            _ => {}
        }
        Ok(row)
    }
}
