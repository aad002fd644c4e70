//! Tournaments in the store: restarts, look-ups and damage.

use std::path::Path;

use super::*;
use crate::store::{Store, StoreError};

/// Commits, and starts again from the store alone.
fn restart(mut room: Room, folder: &Path) -> Room {
    room.told(Peer(0));
    let before: Vec<_> = room.core.tournaments.shown().cloned().collect();
    drop(room);
    let room = Room::stored_in(folder);
    assert!(room.core.tournaments.shown().eq(&before));
    room
}

#[test]
fn a_restart_keeps_the_seats_the_match_and_the_next_round() {
    let folder = tempfile::tempdir().unwrap();
    let mut room = Room::stored_in(folder.path());
    let (_, table) = room.pair_two(1);

    let mut room = restart(room, folder.path());
    let member = room.enter_as_owner("Ana");
    assert_eq!(room.story(member), "tournament seated");
    let [ana, _] = ["Ana", "Bo"].map(|text| room.take_seat(text, table));

    let mut room = restart(room, folder.path());
    let back = room.connect();
    room.send(back, Request::Resume { token: token(ana.0), table, seen: None });
    room.wait(GRACE - 1);
    room.resign(back);
    assert_eq!((room.story(back).as_str(), room.outcomes()), ("joined brief finished", vec!["Bo"]));

    let mut room = restart(room, folder.path());
    room.enter_as_owner("Ana");
    room.enter_as_owner("Bo");
    assert_eq!(room.outcomes(), ["Bo", "in play"]);

    let mut room = restart(room, folder.path());
    room.take_seat("Ana", room.core.tournaments.seat_of(&name("Ana")).unwrap());
    room.wait(GRACE);
    let room = restart(room, folder.path());
    assert_eq!(room.tournament().heading.champion, Some(name("Ana")));
    let db = rusqlite::Connection::open(Store::path_in(folder.path())).unwrap();
    let title = db.query_row("SELECT game, champion FROM tournaments", [], |row| row.try_into());
    assert_eq!(title, Ok((1, name("Ana").key())));
}

#[test]
fn a_restart_reads_the_last_to_end_and_the_store_lists_them_all() {
    let folder = tempfile::tempdir().unwrap();
    let mut room = Room::stored_in(folder.path());
    let mut ids = Vec::new();
    for number in 0..=limits::TOURNAMENT_PAGE {
        ids.push(room.gather([&format!("Host {number}")], 1).0);
    }
    // The oldest ends last, and the newest goes on.
    for &id in ids.iter().rev().skip(1) {
        room.administer(AdminAction::Cancel(id)).unwrap();
    }
    let room = restart(room, folder.path());
    assert_eq!(room.core.tournaments.shown().count(), SHOWN_ENDED + 1);

    let reader = room.store.as_ref().unwrap().reader().unwrap();
    let first = reader.tournaments(None).unwrap().unwrap();
    let second = reader.tournaments(first.last().map(|heading| heading.id)).unwrap().unwrap();
    assert_eq!(second.len(), 1);
    assert!(first.iter().chain(&second).map(|heading| &heading.id).eq(ids.iter().rev()));
    let forgotten = reader.tournament(ids[20]).unwrap().unwrap();
    assert_eq!(forgotten.name(0), Some(&name("Host 20")));
    let unknown = "AAAAAA".parse().unwrap();
    assert_eq!(reader.tournament(unknown).unwrap(), None);
    assert_eq!(reader.tournaments(Some(unknown)).unwrap(), None);
}

#[test]
fn a_new_tournament_never_gets_the_id_of_a_stored_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut room = Room::stored_in(folder.path());
    let count = SHOWN_ENDED + 3;
    for number in 1..=count {
        // The oldest has left the lobby before the restart, and every id is drawn from one seed.
        if number == count {
            room = restart(room, folder.path());
        }
        room.core.rng = StdRng::seed_from_u64(0);
        let (id, _) = room.gather([&format!("Host {number}")], 1);
        room.administer(AdminAction::Cancel(id)).unwrap();
    }
    let room = restart(room, folder.path());
    assert_eq!(room.store.unwrap().tournament_ids().unwrap().len(), count);
}

#[test]
fn damage_to_any_row_of_a_tournament_is_found() {
    for damage in [
        "UPDATE tournaments SET saved = replace(saved, 'Friday', 'Fridax')",
        "UPDATE entrants SET saved = replace(saved, 'Bo', 'Bu')",
        "UPDATE pairings SET saved = replace(saved, '[0,1]', '[1,0]')",
        "DELETE FROM entrants WHERE place = 0",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut room = Room::stored_in(folder.path());
        room.pair_two(1);
        drop(restart(room, folder.path()));
        let path = Store::path_in(folder.path());
        rusqlite::Connection::open(&path).unwrap().execute(damage, []).unwrap();
        assert!(matches!(Store::open(&path), Err(StoreError::Damaged(_))), "{damage}");
    }
}
