//! Lists of tables and of matches, as aligned lines for line mode and the screen alike.

use craps_protocol::{
    Alternate, EndReason, Game, GameKind, ListedMatch, ListedTable, Name, TableId, Time,
};
use jiff::{Timestamp, tz::TimeZone};
use unicode_width::UnicodeWidthStr;

use super::house;

pub(crate) const NO_MATCHES: &str = "No logged matches.";

pub(crate) fn is_among(name: &Name, names: &[Name]) -> bool {
    let key = name.key();
    names.iter().any(|other| other.key() == key)
}

/// Whether one of `names` plays at `row`.
pub(crate) fn has_any(row: &ListedTable, names: &[Name]) -> bool {
    row.players.iter().any(|player| is_among(player, names))
}

/// A heading, and a line for each table. The user holds a seat at those in `own`. `shorten` is
/// applied to every name.
pub(crate) fn tables(
    rows: &[ListedTable],
    own: &[TableId],
    muted: &[Name],
    shorten: impl Fn(&str) -> String,
) -> Vec<String> {
    let cells = rows.iter().map(|row| {
        let note = match row.players.len() {
            _ if own.contains(&row.table) => " (your seat)",
            0 | 1 if has_any(row, muted) => " (muted)",
            0 | 1 => " (a seat is free)",
            _ => "",
        };
        let players = players(&row.players, &shorten) + note;
        [
            row.table.to_string(),
            players,
            score(row.game, &row.wins, &row.chips),
            table_rules(row),
            row.watchers.to_string(),
        ]
    });
    aligned(["TABLE", "PLAYERS", "SCORE", "RULES", "WATCHING"], cells)
}

/// The same for a narrow screen. A star marks practice dice.
pub(crate) fn short_tables(
    rows: &[ListedTable],
    own: &[TableId],
    muted: &[Name],
    shorten: impl Fn(&str) -> String,
) -> Vec<String> {
    let cells = rows.iter().map(|row| {
        let score = match row.players.len() {
            _ if own.contains(&row.table) => "yours".to_owned(),
            0 | 1 if has_any(row, muted) => "muted".to_owned(),
            0 | 1 => "open".to_owned(),
            _ => score(row.game, &row.wins, &row.chips),
        };
        let star = if row.fair { "" } else { "*" };
        let to = match row.game.kind() {
            GameKind::Classic => row.to.to_string(),
            GameKind::Casino if row.game.house().is_some() => "house".to_owned(),
            GameKind::Casino => "casino".to_owned(),
        };
        [row.table.to_string(), players(&row.players, &shorten), score + star, to]
    });
    aligned(["TABLE", "PLAYERS", "SCORE", "TO"], cells)
}

/// A heading, and a line for each match, in local time.
pub(crate) fn matches(rows: &[ListedMatch], zone: &TimeZone) -> Vec<String> {
    let cells = rows.iter().map(|row| {
        let [date, players, score, ending] = summary(row, zone, str::to_owned);
        [date, players, score, ending, row.id.to_string()]
    });
    aligned(["DATE", "PLAYERS", "SCORE", "ENDED", "MATCH"], cells)
}

/// The same without the ids, for a list that is chosen from and needs the room for names.
/// `shorten` is applied to every name.
pub(crate) fn summaries(
    rows: &[ListedMatch],
    zone: &TimeZone,
    shorten: impl Fn(&str) -> String,
) -> Vec<String> {
    let cells = rows.iter().map(|row| summary(row, zone, &shorten));
    aligned(["DATE", "PLAYERS", "SCORE", "ENDED"], cells)
}

/// The same for a narrow screen, without the year and the ending.
pub(crate) fn short_summaries(
    rows: &[ListedMatch],
    zone: &TimeZone,
    shorten: impl Fn(&str) -> String,
) -> Vec<String> {
    let cells = rows.iter().map(|row| {
        let [date, players, score, _] = summary(row, zone, &shorten);
        [date.split_once('-').map_or("", |(_, rest)| rest).to_owned(), players, score]
    });
    aligned(["DATE", "PLAYERS", "SCORE"], cells)
}

fn summary(row: &ListedMatch, zone: &TimeZone, shorten: impl Fn(&str) -> String) -> [String; 4] {
    let solo = if row.players.len() < 2 { " (solo)" } else { "" };
    // A column of its own would not leave room for the names in 80.
    let marks = MARKS.iter().filter(|(.., applies)| applies(row)).map(|(mark, ..)| *mark);
    let score = score(row.game, &row.wins, &row.chips) + &marks.collect::<String>();
    [date(row.at, zone), players(&row.players, &shorten) + solo, score, ending(row, &shorten)]
}

/// To the minute, in local time.
pub(crate) fn date(time: Time, zone: &TimeZone) -> String {
    let time = Timestamp::from_millisecond(time.millis()).unwrap_or_default();
    zone.to_datetime(time).strftime("%Y-%m-%d %H:%M").to_string()
}

/// A mark after a score, what it means, and which matches have it.
type Mark = (char, &'static str, fn(&ListedMatch) -> bool);

const MARKS: [Mark; 2] = [
    ('*', "practice dice", |row| !row.fair),
    ('+', "house rules", |row| row.game.house().is_some()),
];

/// What the marks after the scores mean, if there are any.
pub(crate) fn legend(rows: &[ListedMatch]) -> Option<String> {
    let used = MARKS.iter().filter(|(.., applies)| rows.iter().any(applies));
    let meanings: Vec<_> = used.map(|(mark, meaning, _)| format!("{mark} {meaning}")).collect();
    (!meanings.is_empty()).then(|| meanings.join("  "))
}

/// How a match ended, in a few words.
pub(crate) fn ending(row: &ListedMatch, shorten: impl Fn(&str) -> String) -> String {
    let name = |seat: craps_protocol::Seat| {
        shorten(row.players.get(seat.index()).map_or("", Name::as_str))
    };
    match (row.reason, row.winner) {
        (None, _) => "unfinished".to_owned(),
        (Some(EndReason::Wins | EndReason::Rolls), Some(winner)) => format!("{} won", name(winner)),
        (Some(EndReason::Bust), Some(winner)) => format!("{} went bust", name(winner.other())),
        (Some(EndReason::Timeout), Some(winner)) => format!("{} timed out", name(winner.other())),
        (Some(reason), Some(winner)) => format!("{} {}", name(winner.other()), reason.as_str()),
        (Some(EndReason::Rolls | EndReason::Bust), None) if row.players.len() == 2 => {
            "drawn".to_owned()
        }
        (Some(EndReason::Rolls), None) => "all rolls played".to_owned(),
        (Some(EndReason::Games), None) => "all games played".to_owned(),
        (Some(reason), None) => reason.as_str().to_owned(),
    }
}

fn players(names: &[Name], shorten: impl Fn(&str) -> String) -> String {
    names.iter().map(|name| shorten(name.as_str())).collect::<Vec<_>>().join(" v ")
}

/// What decides the match: wins in the classic game, and in the casino game chips, marked with `$`.
fn score(game: Game, wins: &[u64], chips: &[u64]) -> String {
    let (mark, figures) = match game.kind() {
        GameKind::Classic => ("", wins),
        GameKind::Casino => ("$", chips),
    };
    figures.iter().map(|figure| format!("{mark}{figure}")).collect::<Vec<_>>().join("-")
}

/// A table's game, and every rule that differs from the server's.
pub(crate) fn table_rules(row: &ListedTable) -> String {
    let game = match (row.game.kind(), row.game.rolls()) {
        (GameKind::Classic, _) => format!("first to {}", row.to),
        (GameKind::Casino, Some(rolls)) if Some(rolls) != Game::CASINO.rolls() => {
            format!("casino, {rolls} rolls")
        }
        (GameKind::Casino, _) => "casino".to_owned(),
    };
    let unusual = &row.unusual;
    let rules = [
        Some(game),
        house::brief(row.game),
        unusual
            .alternate
            .map(|by| if by == Alternate::Game { "by game" } else { "by roll" }.to_owned()),
        unusual.chips.map(|chips| format!("{chips} chips")),
        unusual.clock.map(|clock| {
            if clock == 0 { "no clock".to_owned() } else { format!("clock {clock} s") }
        }),
        unusual.grace.map(|grace| format!("grace {grace} s")),
        (!row.fair).then(|| "practice".to_owned()),
    ];
    rules.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// Pads by columns on a terminal, which `format!` would count in characters.
pub(crate) fn aligned<const N: usize>(
    heading: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Vec<String> {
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
