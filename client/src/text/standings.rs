//! Standings as aligned lines for line mode, and the words that the screen shares with them.

use craps_protocol::{FormEntry, LeagueRow, StandingsFilter};

use super::lists::aligned;

pub(crate) const NO_STANDINGS: &str =
    "No results. Standings count the public matches with fair dice that were won or drawn.";

/// What the rows that `filter` asks for are.
pub(crate) fn title(filter: &StandingsFilter) -> String {
    let whose = match (&filter.player, &filter.versus) {
        (Some(player), Some(versus)) => format!("{player} against {versus}"),
        (Some(player), None) => format!("{player} against each opponent"),
        (None, _) => "Standings".to_owned(),
    };
    match filter.game {
        Some(game) => format!("{whose} in the {} game", game.as_str()),
        None => whose,
    }
}

/// The rank of each of `rows`, which are in order. Equal wins and losses share one.
pub(crate) fn ranks(rows: &[LeagueRow]) -> Vec<usize> {
    let record = |row: &LeagueRow| (row.standing.won, row.standing.lost);
    let mut ranks = Vec::new();
    for equals in rows.chunk_by(|one, other| record(one) == record(other)) {
        ranks.resize(ranks.len() + equals.len(), ranks.len() + 1);
    }
    ranks
}

/// A heading, and a line for each row. The column of titles is there only if someone has one.
pub(crate) fn lines(rows: &[LeagueRow], filter: &StandingsFilter) -> Vec<String> {
    let cells = rows.iter().map(|LeagueRow { standing: row, titles }| {
        let claimed = if row.claimed { "yes" } else { "" }.to_owned();
        let [won, lost, drawn] = [row.won, row.lost, row.drawn].map(|count| count.to_string());
        let form = row.form.iter().map(letter).collect();
        let titles = if *titles > 0 { titles.to_string() } else { String::new() };
        [row.name.to_string(), won, lost, drawn, form, claimed, titles]
    });
    let titles = if rows.iter().any(|row| row.titles > 0) { "TITLES" } else { "" };
    if filter.player.is_some() {
        let who = if filter.versus.is_some() { "PLAYER" } else { "AGAINST" };
        return aligned([who, "WON", "LOST", "DRAWN", "FORM", "CLAIMED", titles], cells);
    }
    let ranked =
        cells.zip(ranks(rows)).map(|([name, won, lost, drawn, form, claimed, titles], rank)| {
            [rank.to_string(), name, won, lost, drawn, form, claimed, titles]
        });
    aligned(["#", "PLAYER", "WON", "LOST", "DRAWN", "FORM", "CLAIMED", titles], ranked)
}

pub(crate) fn letter(result: &FormEntry) -> &'static str {
    match result {
        FormEntry::Won => "W",
        FormEntry::Lost => "L",
        FormEntry::Drawn => "D",
    }
}
