use rand::{SeedableRng, rngs::StdRng};

use super::*;
use crate::core::tests::room::token;

fn with_tables(test: impl FnOnce(&mut Tables, &mut Context)) {
    let mut cx = Context {
        now: Duration::ZERO,
        time: Default::default(),
        store_full: false,
        rng: &mut StdRng::seed_from_u64(0),
        outbox: &mut Default::default(),
        peers: &Default::default(),
        claims: &Default::default(),
        tournaments: &Default::default(),
        rows_are_shown: true,
        news: Vec::new(),
    };
    test(&mut Tables::new(Mode::Server { max_tables: 2 }, Rules::default()), &mut cx);
}

fn sit(tables: &mut Tables, peer: u64, game: Game, cx: &mut Context) -> Result<TableId> {
    let seat = SavedSeat { name: Name::player(1), token: token(peer).hash() };
    tables.sit(Peer(peer), seat, Place::Any, Some(game), cx)
}

#[test]
fn strangers_are_paired_by_game_until_the_server_is_full() {
    with_tables(|tables, cx| {
        let games = [(0, Game::CASINO), (1, Game::Classic), (2, Game::CASINO), (3, Game::Classic)];
        let ids = games.map(|(peer, game)| sit(tables, peer, game, cx).unwrap());
        assert!(ids[0] != ids[1] && ids[..2] == ids[2..], "{ids:?}");
        assert_eq!(sit(tables, 4, Game::Classic, cx).unwrap_err().code, Code::Limit);
    });
}

#[test]
fn a_table_that_times_out_frees_its_seats_and_says_who_was_there() {
    with_tables(|tables, cx| {
        let [id, _] = [0, 1].map(|peer| sit(tables, peer, Game::Classic, cx).unwrap());
        tables.at(id, cx, |table, cx| table.depart(Peer(0), cx));
        assert_eq!(tables.table_of(token(0).hash()), Some(id));
        cx.news.clear();
        cx.now = Duration::from_secs(Rules::default().grace.into());
        tables.tick(cx);
        assert_eq!(cx.news, [TableNews::RowChanged(id), TableNews::HungUp(Peer(1))]);
        assert_eq!((tables.table_of(token(0).hash()), tables.next_deadline()), (None, None));
    });
}
