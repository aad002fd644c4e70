//! The rows of a server's lists in version 1, which has only the classic game.
//! The order of fields is the wire format.

use serde::{Deserialize, Serialize};

use crate::{EndReason, MatchId, Name, PerSeat, Seat, TableId, Time};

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
