use super::*;
use crate::core::{
    Mode,
    tests::room::{name, token},
};

/// Ana, peer 0, has challenged Bo, peer 1.
fn with_challenge(test: impl FnOnce(&mut Lobby, &mut Context)) {
    let mut cx = Context {
        now: Duration::ZERO,
        play_time: Duration::ZERO,
        outbox: &mut Outbox::default(),
        peers: &Peers::default(),
        names: &Names::default(),
        tournaments: &Tournaments::default(),
        tables: &Tables::new(Mode::Server { max_tables: 1 }, Rules::default()),
    };
    let mut lobby = Lobby::default();
    for (peer, text) in [(0, "Ana"), (1, "Bo")] {
        lobby.enter(Peer(peer), token(peer).hash(), &name(text), false, &mut cx).unwrap();
    }
    lobby.challenge(Peer(0), &name("bo"), Game::CASINO, &RuleChoices::default(), &mut cx).unwrap();
    test(&mut lobby, &mut cx);
}

#[test]
fn an_accepted_challenge_asks_for_a_table_and_stays_open_until_it_has_one() {
    with_challenge(|lobby, cx| {
        for _ in 0..2 {
            let Agreement { challenger, rules, seats } =
                lobby.answer(Peer(1), &Meant::Unnamed(None), true, cx).unwrap().unwrap();
            assert_eq!((challenger, rules.game), (Peer(0), Game::CASINO));
            assert!(seats.into_iter().map(|seat| seat.name).eq(["Ana", "Bo"].map(name)));
        }
        lobby.seat([Peer(0), Peer(1)], TableId::random(&mut rand::rng(), false), cx);
        assert!(!lobby.has_members() && lobby.challenges.next_lapse().is_none());
    });
}

#[test]
fn a_challenge_that_has_lapsed_cannot_be_accepted() {
    with_challenge(|lobby, cx| {
        cx.now = limits::CHALLENGE;
        lobby.tick(cx);
        assert_eq!(
            lobby.answer(Peer(1), &Meant::Unnamed(None), true, cx).err(),
            Some(Refusal::no_challenge())
        );
        assert_eq!(lobby.next_deadline(), None);
    });
}

#[test]
fn only_the_same_token_or_the_owner_of_a_name_displaces_a_member() {
    with_challenge(|lobby, _| {
        let displaced = [(9, false), (9, true), (1, false)].map(|(seed, claimed)| {
            lobby.rivals(token(seed).hash(), &name("ANA"), claimed).pop().map(|(peer, _)| peer)
        });
        assert_eq!(displaced, [None, Some(Peer(0)), Some(Peer(1))]);
    });
}
