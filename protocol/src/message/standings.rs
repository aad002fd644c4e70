//! Who has won how often at a server. The order of fields is the wire format.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::{Game, Name, Time, limits};

/// Which standings to list. The default is the whole league table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StandingsFilter {
    /// Only matches of this game, of any length.
    pub game: Option<Game>,
    /// Only matches that started at this time or later.
    pub since: Option<Time>,
    /// This player's record instead of the league table, in a row named after each opponent.
    pub player: Option<Name>,
    /// With `player`, only their record against this opponent, in one row named after `player`.
    pub versus: Option<Name>,
}

/// A row of the standings, which are ordered by wins less losses, then wins, then name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StandingsRow {
    /// The name as it was claimed, or else as it was spelled in its latest result.
    pub name: Name,
    /// Whether the name has an owner.
    pub claimed: bool,
    /// Matches won.
    pub won: u64,
    /// Matches lost.
    pub lost: u64,
    /// Matches drawn.
    pub drawn: u64,
    /// The latest of those results, oldest first.
    pub form: ArrayVec<FormEntry, { limits::FORM }>,
}

/// Since version 3: a row of the standings, with its player's titles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LeagueRow {
    /// The record.
    pub standing: StandingsRow,
    /// The tournaments of that game and time that the person named in the row has won.
    pub titles: u32,
}

/// How a match went for one of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FormEntry {
    /// They won.
    Won,
    /// They lost.
    Lost,
    /// It was drawn.
    Drawn,
}
