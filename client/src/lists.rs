//! Lists of tables and of matches, as aligned lines for line mode and the screen alike.

use craps_protocol::{EndReason, MatchRow, Name, TableRow};
use jiff::{Timestamp, tz::TimeZone};
use unicode_width::UnicodeWidthStr;

/// A heading, and a line for each table. `shorten` is applied to every name.
pub(crate) fn tables(rows: &[TableRow], shorten: impl Fn(&str) -> String) -> Vec<String> {
    let cells = rows.iter().map(|row| {
        let free = if row.players.len() < 2 { " (a seat is free)" } else { "" };
        let dice = if row.fair { "" } else { ", practice" };
        let players = players(&row.players, &shorten) + free;
        [
            row.table.to_string(),
            players,
            score(&row.wins),
            format!("to {}{dice}", row.to),
            row.watchers.to_string(),
        ]
    });
    aligned(["TABLE", "PLAYERS", "SCORE", "RULES", "WATCHING"], cells.collect())
}

/// A heading, and a line for each match, in local time. `shorten` is applied to every name.
pub(crate) fn matches(rows: &[MatchRow], shorten: impl Fn(&str) -> String) -> Vec<String> {
    let zone = TimeZone::system();
    let cells = rows.iter().map(|row| {
        let time = Timestamp::from_millisecond(row.at.millis()).unwrap_or_default();
        let date = time.to_zoned_datetime(zone.clone()).strftime("%Y-%m-%d %H:%M").to_string();
        // A column of its own would not leave room for the names in 80.
        let score = score(&row.wins) + if row.fair { "" } else { "*" };
        [date, players(&row.players, &shorten), score, ending(row, &shorten), row.id.to_string()]
    });
    aligned(["DATE", "PLAYERS", "SCORE", "ENDED", "MATCH"], cells.collect())
}

/// What the star after a score means, if there is one.
pub(crate) fn legend(rows: &[MatchRow]) -> Option<&'static str> {
    rows.iter().any(|row| !row.fair).then_some("* practice dice")
}

fn ending(row: &MatchRow, shorten: impl Fn(&str) -> String) -> String {
    let name = |seat: craps_protocol::Seat| {
        shorten(row.players.get(seat.index()).map_or("", Name::as_str))
    };
    match (row.reason, row.winner) {
        (None, _) => "unfinished".to_owned(),
        (Some(EndReason::Wins), Some(winner)) => format!("{} won", name(winner)),
        (Some(reason), Some(winner)) => format!("{} {}", name(winner.other()), reason.as_str()),
        (Some(EndReason::Games), None) => "all games played".to_owned(),
        (Some(reason), None) => reason.as_str().to_owned(),
    }
}

fn players(names: &[Name], shorten: impl Fn(&str) -> String) -> String {
    names.iter().map(|name| shorten(name.as_str())).collect::<Vec<_>>().join(" v ")
}

fn score(wins: &[u64]) -> String {
    wins.iter().map(u64::to_string).collect::<Vec<_>>().join("-")
}

/// Pads by columns on a terminal, which `format!` would count in characters.
fn aligned<const N: usize>(heading: [&str; N], rows: Vec<[String; N]>) -> Vec<String> {
    let rows: Vec<_> = [heading.map(String::from)].into_iter().chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|n| rows.iter().map(|row| row[n].width()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell}{}", " ".repeat(width + 2 - cell.width())));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
