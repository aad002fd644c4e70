//! A round's pairings as lines, with the scores as they stand.

use std::collections::BTreeMap;

use craps_protocol::{
    GameKind, ListedTable, Name, Seat, TableId,
    tournament::{Outcome, Pairing, Tournament},
};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{name_width, padded};
use crate::screen::canvas::{fit, theme};

/// Those of `round`: that of `you` first, then those that go on, and the bye last.
pub(super) fn lines(
    tournament: &Tournament,
    round: u32,
    tables: &BTreeMap<TableId, ListedTable>,
    you: Option<&Name>,
    width: u16,
) -> Vec<Line<'static>> {
    let you = you.and_then(|you| tournament.find(you));
    let mut pairings: Vec<_> =
        tournament.pairings.iter().filter(|pairing| pairing.round == round).collect();
    pairings.sort_by_key(|pairing| {
        let is_own = you.is_some_and(|you| pairing.players.contains(&you));
        (!is_own, pairing.outcome.is_some(), pairing.players.len() == 1)
    });
    let scores: Vec<_> = pairings.iter().map(|pairing| score(pairing, tables)).collect();
    let digits = scores.iter().flatten().flatten().map(|score| score.to_string().len());
    let digits = digits.max().unwrap_or(0).max(3);
    let room = width.saturating_sub((2 * digits + " v  ".len() + " drawn ".len()) as u16) / 2;
    let name_room = room.min(name_width(tournament));
    let margin = usize::from(room) + 3 * usize::from(room > name_room + 3);
    let line = |(pairing, score): (&&Pairing, Option<[u64; 2]>)| {
        let side = |seat: Seat| {
            let player = pairing.players.get(seat.index()).copied();
            let name = player.and_then(|player| tournament.name(player)).map_or("", Name::as_str);
            let leads =
                score.is_some_and(|score| score[seat.index()] > score[seat.other().index()]);
            let style = match pairing.outcome {
                Some(Outcome::Won(winner)) if winner == seat => theme::GOOD.bold(),
                Some(Outcome::Drawn) => theme::PLAIN,
                Some(_) => theme::QUIET,
                None if leads => theme::seat(seat).bold(),
                None => theme::seat(seat),
            };
            (fit(name, room), score.map_or(String::new(), |it| it[seat.index()].to_string()), style)
        };
        let [(left, ours, first), (right, theirs, second)] = Seat::BOTH.map(side);
        let indent = " ".repeat(margin.saturating_sub(left.width()));
        if pairing.players.len() == 1 {
            return Line::from(vec![Span::styled(indent + &left, first), " has a bye".into()]);
        }
        let state = match pairing.outcome {
            None if score.is_some() => Span::styled(" live", theme::BAD.bold()),
            None => Span::styled(" soon", theme::QUIET),
            Some(Outcome::Drawn) => Span::raw(" drawn"),
            Some(Outcome::Abandoned) => Span::styled(" off", theme::QUIET),
            Some(Outcome::Won(_)) if score.is_none() => Span::styled(" absent", theme::QUIET),
            Some(Outcome::Won(_)) => Span::default(),
        };
        Line::from(vec![
            Span::styled(format!("{indent}{left} {ours:>digits$}"), first),
            Span::styled(" v ", theme::QUIET),
            Span::styled(format!("{theirs:<digits$} {}", padded(&right, name_room)), second),
            state,
        ])
    };
    pairings.iter().zip(scores).map(line).collect()
}

/// Nothing if no match has begun.
fn score(pairing: &Pairing, tables: &BTreeMap<TableId, ListedTable>) -> Option<[u64; 2]> {
    let live = pairing.table.and_then(|table| tables.get(&table));
    let score = match live.filter(|_| pairing.outcome.is_none()) {
        None => &pairing.score,
        Some(row) => match row.game.kind() {
            GameKind::Classic => &row.wins,
            GameKind::Casino => &row.chips,
        },
    };
    score[..].try_into().ok()
}
