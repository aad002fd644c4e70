//! What a released client is listed at a server that has many tables with house rules.

use craps_protocol::{
    casino::{Bets, House},
    limits::PAGE_ROWS,
};

use super::{room::*, *};
use crate::store::{Store, StoreReader};

/// Seats two players at a new table of `game`, and starts their match.
fn start(room: &mut Room, game: Game) {
    let mut place = new_table(false);
    let players = ["Ana", "Bo"].map(|text| {
        let peer = room.connect();
        let (token, name) = (token(peer.0), name(text));
        room.send(peer, Request::SitFor { token, name, place: place.clone(), game });
        place = Place::Table(room.table_of(peer));
        peer
    });
    let commitment = Some(Secret::random(&mut StdRng::seed_from_u64(2)).commitment(0));
    for peer in players {
        room.send(peer, Request::Ready { after: None, commitment });
    }
}

#[test]
fn more_than_a_page_of_rows_that_it_cannot_decode_hides_none_of_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let mut room = Room::stored_in(folder.path());
    let house = House { bets: Bets::All, ..House::basic(500) };
    // The oldest matches are listed last.
    let seen = [Game::CASINO; 5];
    let hidden = [Game::casino(Some(5), house, 500); PAGE_ROWS + 20];
    seen.into_iter().chain(hidden).for_each(|game| start(&mut room, game));

    for (version, rows) in [(Version::V2, seen.len()), (Version::V3, PAGE_ROWS)] {
        room.version = version;
        let peer = room.connect();
        room.send(peer, Request::ListTables { after: None });
        // The room checks the version of every reply.
        let told = room.told(peer);
        assert!(matches!(&told[..], [Reply::TableList(tables)] if tables.len() == rows));
        let reader = StoreReader::open(&Store::path_in(folder.path())).unwrap();
        assert_eq!(reader.matches(None, None, None, version).unwrap().unwrap().len(), rows);
    }
}
