//! The lobby, past matches and statistics.

use craps_protocol::{EndReason, ListedMatch, ListedTable, Place, Seat, Time};
use crossterm::event::KeyCode::{self, Char, Down, End, Enter};
use insta::assert_snapshot;
use jiff::tz::{TimeZone, offset};

use super::{
    scene::{LONG_NAMES, NAMES, usual_invite},
    shown,
};
use crate::{
    data::Stats,
    failure::{Failure, Kind},
    plan::Plan,
    screen::{
        lobby::{Lobby, Purpose},
        past_matches::PastMatches,
    },
};

pub(super) const MANY_ROLLS: [u64; 11] = [26, 57, 89, 110, 147, 178, 139, 115, 84, 47, 29];

fn table(id: &str, players: &[&str], wins: &[u64]) -> ListedTable {
    ListedTable {
        table: id.parse().unwrap(),
        players: players.iter().map(|name| name.parse().unwrap()).collect(),
        wins: wins.iter().copied().collect(),
        to: 3,
        fair: true,
        watchers: 0,
        game: Default::default(),
        chips: Default::default(),
        unusual: Default::default(),
    }
}

fn tables(names: [&str; 2]) -> Vec<ListedTable> {
    vec![
        ListedTable { watchers: 4, ..table("K7F3Q2", &names, &[2, 1]) },
        table("MDX4B6", &["Christopher"], &[]),
        ListedTable { to: 10, fair: false, ..table("HZ5AK7", &["Dee", "Eli"], &[0, 7]) },
    ]
}

pub(super) fn lobby(names: [&str; 2]) -> Lobby {
    Lobby::new(usual_invite(), "Fay".parse().unwrap(), Purpose::Play, tables(names))
}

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
        totals,
        ..Stats::default()
    }
}

#[test]
fn lobby_with_tables() {
    assert_snapshot!(shown(&lobby(NAMES)));
}

#[test]
fn lobby_without_tables() {
    let mut lobby = lobby(NAMES);
    lobby.refresh(Ok(Vec::new()));
    assert!(lobby.press(Enter).is_none());
    assert_snapshot!(shown(&lobby));
}

#[test]
fn lobby_out_of_date() {
    let mut lobby = lobby(LONG_NAMES);
    let why = "Cannot reach 192.168.1.20:7711: nothing is listening there. Check the address, and \
               that the server is running.";
    lobby.refresh(Err(Failure::new(Kind::Unreachable, why)));
    assert_snapshot!(shown(&lobby));
}

fn choice(lobby: &mut Lobby, key: KeyCode) -> String {
    match lobby.press(key) {
        Some(Plan::Watch(server)) => format!("watch {}", server.table.unwrap()),
        Some(Plan::Join { place: Place::Table(table), .. }) => format!("play {table}"),
        Some(Plan::Join { place: Place::New { private: true, .. }, .. }) => "private".to_owned(),
        Some(Plan::Join { place: Place::New { .. }, .. }) => "new".to_owned(),
        _ => "nothing".to_owned(),
    }
}

#[test]
fn enter_takes_a_free_seat_and_watches_a_full_table() {
    let mut lobby = lobby(NAMES);
    assert_eq!(
        [Enter, Down, Enter, Char('w'), Char('n'), Char('p')].map(|key| choice(&mut lobby, key)),
        ["watch K7F3Q2", "nothing", "play MDX4B6", "watch MDX4B6", "new", "private"]
    );
}

#[test]
fn the_mark_stays_on_its_table_when_the_list_changes() {
    let mut lobby = lobby(NAMES);
    lobby.press(Down);
    lobby.refresh(Ok(tables(NAMES).split_off(1)));
    assert_eq!(choice(&mut lobby, Enter), "play MDX4B6");
}

#[test]
fn a_long_list_turns_to_the_chosen_row() {
    let mut lobby = lobby(NAMES);
    let mut rows = vec![table("HZ5AK7", &NAMES, &[0, 0]); 50];
    rows.push(table("MDX4B6", &["Zoe"], &[]));
    lobby.refresh(Ok(rows));
    assert!(!shown(&lobby).contains("Zoe"));
    lobby.press(End);
    assert!(shown(&lobby).contains("▶ MDX4B6  Zoe"), "{}", shown(&lobby));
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
