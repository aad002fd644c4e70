//! The rows of `tables` and `matches` in JSON mode.

use craps_protocol::{Game, ListedMatch, ListedTable, MatchRow, PerSeat, TableRow};
use serde::Serialize;

use super::json::object;

/// A row as the first release printed it, and then what has been added.
#[derive(Serialize)]
struct Row<'a, T> {
    #[serde(flatten)]
    first: T,
    game: &'static str,
    chips: &'a PerSeat<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rolls: Option<u32>,
    /// In the lobby, whether the user holds a seat at the table.
    #[serde(skip_serializing_if = "Option::is_none")]
    yours: Option<bool>,
}

impl<'a, T> Row<'a, T> {
    fn new(first: T, game: Game, chips: &'a PerSeat<u64>) -> Self {
        let rolls = game.rolls();
        Self { first, game: game.as_str(), chips, rolls, yours: None }
    }
}

pub(super) fn table_row(row: &ListedTable, yours: Option<bool>) -> String {
    object("table", Row { yours, ..Row::new(TableRow::from(row.clone()), row.game, &row.chips) })
}

pub(crate) fn match_row(row: &ListedMatch) -> String {
    object("match", Row::new(MatchRow::from(row.clone()), row.game, &row.chips))
}
