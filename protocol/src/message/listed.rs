//! The rows of a server's lists since version 2, which cover both games.

use serde::{Deserialize, Serialize};

use crate::{
    EndReason, Event, Fact, Game, GameKind, Match, MatchId, MatchRow, Misfit, Name, PerSeat,
    RuleChoices, Seat, TableId, TableRow, Time,
};

/// A public table of either game in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedTable {
    /// The table.
    pub table: TableId,
    /// Who sits there; with one name, a seat is free.
    pub players: PerSeat<Name>,
    /// The wins in its latest match; empty before the first.
    pub wins: PerSeat<u64>,
    /// The wins that take a classic match.
    pub to: u32,
    /// Whether the dice are fair, not practice dice.
    pub fair: bool,
    /// How many are watching.
    pub watchers: u32,
    /// What is played there.
    pub game: Game,
    /// Each seat's chips in its latest match, with those on the table; empty before the first.
    pub chips: PerSeat<u64>,
    /// The rules that differ from the server's for that game, other than the dice.
    pub unusual: RuleChoices,
}

/// A match of either game in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedMatch {
    /// The match.
    #[serde(rename = "match")]
    pub id: MatchId,
    /// When it started.
    pub at: Time,
    /// Who played.
    pub players: PerSeat<Name>,
    /// Whether the dice were fair, not practice dice.
    pub fair: bool,
    /// The wins so far. A casino match may give none until it has ended.
    pub wins: PerSeat<u64>,
    /// Who took the match.
    pub winner: Option<Seat>,
    /// Why it ended; nothing if it has not.
    pub reason: Option<EndReason>,
    /// What was played.
    pub game: Game,
    /// Each seat's chips so far. In the casino game that includes those on the table.
    pub chips: PerSeat<u64>,
}

impl ListedMatch {
    /// The row for a match that started `at` and stands as `state` does.
    #[doc(hidden)]
    pub fn of(state: &Match, at: Time) -> Self {
        let chips = |seat| match state.kind() {
            GameKind::Classic => state.hand(seat).chips,
            GameKind::Casino => state.worth(seat),
        };
        Self {
            id: state.id(),
            at,
            players: state.start().players.clone(),
            fair: state.rules().dice.is_fair(),
            wins: state.wins(),
            winner: state.result().and_then(|result| result.winner),
            reason: state.result().map(|result| result.reason),
            game: state.rules().game,
            chips: state.seats().map(chips).collect(),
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
            Fact::Rolled(roll) => (row.wins, row.chips) = (roll.wins.clone(), roll.chips.clone()),
            Fact::Thrown(roll) => {
                let seats = roll.chips.iter().zip(&roll.standing);
                row.chips = seats.map(|(chips, bets)| chips.saturating_add(bets.total())).collect();
            }
            Fact::MatchEnded(end) => {
                (row.wins, row.chips) = (end.wins.clone(), end.chips.clone());
                (row.winner, row.reason) = (end.winner, Some(end.reason));
            }
            _ => {}
        }
        Ok(row)
    }
}

#[doc(hidden)]
impl From<ListedTable> for TableRow {
    fn from(ListedTable { table, players, wins, to, fair, watchers, .. }: ListedTable) -> Self {
        Self { table, players, wins, to, fair, watchers }
    }
}

#[doc(hidden)]
impl From<TableRow> for ListedTable {
    fn from(TableRow { table, players, wins, to, fair, watchers }: TableRow) -> Self {
        let (game, chips, unusual) = Default::default();
        Self { table, players, wins, to, fair, watchers, game, chips, unusual }
    }
}

#[doc(hidden)]
impl From<ListedMatch> for MatchRow {
    fn from(ListedMatch { id, at, players, fair, wins, winner, reason, .. }: ListedMatch) -> Self {
        Self { id, at, players, fair, wins, winner, reason }
    }
}

#[doc(hidden)]
impl From<MatchRow> for ListedMatch {
    fn from(MatchRow { id, at, players, fair, wins, winner, reason }: MatchRow) -> Self {
        let (game, chips) = Default::default();
        Self { id, at, players, fair, wins, winner, reason, game, chips }
    }
}
