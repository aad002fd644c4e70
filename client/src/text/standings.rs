//! Standings as aligned lines for line mode, and the words that the screen shares with them.

use craps_protocol::{FormEntry, StandingsFilter, StandingsRow};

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

/// A heading, and a line for each row.
pub(crate) fn lines(rows: &[StandingsRow], filter: &StandingsFilter) -> Vec<String> {
    let cells = rows.iter().map(|row| {
        let claimed = if row.claimed { "yes" } else { "" }.to_owned();
        let [won, lost, drawn] = [row.won, row.lost, row.drawn].map(|count| count.to_string());
        let form = row.form.iter().map(letter).collect();
        [row.name.to_string(), won, lost, drawn, form, claimed]
    });
    if filter.player.is_some() {
        let who = if filter.versus.is_some() { "PLAYER" } else { "AGAINST" };
        return aligned([who, "WON", "LOST", "DRAWN", "FORM", "CLAIMED"], cells);
    }
    let placed = cells.zip(1_u32..).map(|([name, won, lost, drawn, form, claimed], place)| {
        [place.to_string(), name, won, lost, drawn, form, claimed]
    });
    aligned(["#", "PLAYER", "WON", "LOST", "DRAWN", "FORM", "CLAIMED"], placed)
}

pub(crate) fn letter(result: &FormEntry) -> &'static str {
    match result {
        FormEntry::Won => "W",
        FormEntry::Lost => "L",
        FormEntry::Drawn => "D",
    }
}
