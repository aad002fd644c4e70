//! Past matches, standings and statistics.

use craps_protocol::{
    EndReason, FormEntry, Game, LeagueRow, ListedMatch, Seat, StandingsRow, Time,
};
use crossterm::event::KeyCode::{Char, Enter, Esc, Up};
use insta::assert_snapshot;
use jiff::tz::{TimeZone, offset};

use super::{
    scene::{LONG_NAMES, NAMES},
    shown,
};
use crate::{
    data::Stats,
    screen::history::{
        past_matches::PastMatches,
        standings::{Move, Standings},
    },
};

pub(super) const MANY_ROLLS: [u64; 11] = [26, 57, 89, 110, 147, 178, 139, 115, 84, 47, 29];

/// One match for each way to end, an hour apart, in a zone two hours ahead of UTC.
pub(super) fn past(names: [&str; 2]) -> PastMatches {
    let matches: [(&[u64], _, _); 7] = [
        (&[3, 1], Some(Seat::ZERO), Some(EndReason::Wins)),
        (&[1, 2], Some(Seat::ONE), Some(EndReason::Bust)),
        (&[0, 0], Some(Seat::ZERO), Some(EndReason::Resigned)),
        (&[2, 2], Some(Seat::ONE), Some(EndReason::Timeout)),
        (&[1, 0], None, Some(EndReason::Abandoned)),
        (&[0, 1], None, None),
        (&[12], None, Some(EndReason::Games)),
    ];
    let rows = (0..).zip(matches).map(|(hours, (wins, winner, reason))| ListedMatch {
        id: "k7f3q2mdx4b6hz5a".parse().unwrap(),
        at: Time::from_millis(1_750_000_000_000 - hours * 3_600_000).unwrap(),
        players: names[..wins.len()].iter().map(|name| name.parse().unwrap()).collect(),
        fair: hours != 1,
        wins: wins.iter().copied().collect(),
        winner,
        reason,
        game: Default::default(),
        chips: Default::default(),
    });
    let mut past = PastMatches::new(TimeZone::fixed(offset(2)), None);
    past.rows = rows.collect();
    past
}

pub(super) fn stats(totals: [u64; 11]) -> Stats {
    Stats {
        matches: 7,
        matches_won: 3,
        matches_lost: 2,
        matches_other: 2,
        games_won: 14,
        games_lost: 16,
        chips: -35,
        totals: crate::data::Totals(totals),
        ..Stats::default()
    }
}

#[test]
fn past_matches() {
    assert_snapshot!(shown(&past(NAMES)));
}

#[test]
fn past_matches_with_long_names() {
    assert_snapshot!(shown(&past(LONG_NAMES)));
}

#[test]
fn stats_with_many_rolls() {
    assert_snapshot!(shown(&stats(MANY_ROLLS)));
}

#[test]
fn stats_with_few_rolls_and_some_left_out() {
    let few = stats([2, 6, 5, 2, 11, 7, 9, 6, 0, 0, 1]);
    assert_snapshot!(shown(&Stats { practice: 1, damaged: vec![String::new(); 2], ..few }));
}

/// Seen by the second of `names`.
pub(super) fn standings(names: [&str; 2]) -> Standings {
    use FormEntry::{Drawn, Lost, Won};
    let row =
        |name: &str, claimed, [won, lost, drawn]: [u64; 3], form: &[FormEntry]| StandingsRow {
            name: name.parse().unwrap(),
            claimed,
            won,
            lost,
            drawn,
            form: form.iter().copied().collect(),
        };
    let mut page = Standings::new(names[1].parse().unwrap());
    let rows = [
        row(names[0], true, [12, 3, 1], &[Won, Lost, Drawn, Won, Won]),
        row(names[1], false, [2, 2, 0], &[Lost, Won, Won, Lost]),
        row("Christopher", true, [0, 9, 1], &[Lost; 5]),
    ];
    let titled = rows.into_iter().zip([2, 0, 0]);
    page.take(Ok(titled.map(|(standing, titles)| LeagueRow { standing, titles }).collect()));
    page
}

#[test]
fn league_table() {
    assert_snapshot!(shown(&standings(NAMES)));
}

#[test]
fn standings_are_filtered_and_opened_by_key() {
    let (mut page, now) = (standings(NAMES), "2026-03-31T12:00:00Z".parse().unwrap());
    assert_eq!(page.press(Up), None);
    for key in [Char('g'), Char('g'), Char('p'), Char('p'), Enter] {
        assert_eq!(page.press(key), Some(Move::Load));
    }
    let filter = page.filter(now);
    assert_eq!((filter.game, filter.player.unwrap().as_str()), (Some(Game::CASINO), "Ana"));
    assert_eq!(filter.since.unwrap().to_string(), "2026-03-24T12:00:00.000Z");
    assert_eq!(page.press(Esc), Some(Move::Load));
    assert_eq!(page.filter(now).player, None);
    assert_eq!(page.press(Esc), Some(Move::Leave));
}
