//! Challenges that cross, compete, lapse or cannot be made.

use craps_protocol::{ChallengeEnd, CloseReason, LobbyNews, RuleChoices};

use super::{room::*, *};

fn accept(room: &mut Room, peer: Peer, from: &str) {
    room.send(peer, Request::AnswerChallenge { from: Some(name(from)), accept: true });
}

fn ends(room: &mut Room, peer: Peer) -> Vec<ChallengeEnd> {
    room.picked(peer, |reply| match reply {
        Reply::Lobby(LobbyNews::ChallengeOver { end, .. }) => Some(end),
        _ => None,
    })
}

#[test]
fn of_crossing_or_competing_challenges_the_first_accepted_is_the_only_table() {
    const NAMES: [&str; 3] = ["Ana", "Bo", "Cy"];
    for challenges in [[(0, 1), (1, 0)], [(1, 0), (2, 0)], [(0, 1), (1, 2)], [(1, 2), (0, 1)]] {
        let mut room = Room::new();
        let peers = NAMES.map(|text| room.enter(text));
        for (from, to) in challenges {
            room.challenge(peers[from], NAMES[to]);
        }
        for (from, to) in challenges {
            accept(&mut room, peers[to], NAMES[from]);
        }
        let [table] = room.core.tables.open().keys().copied().collect::<Vec<_>>()[..] else {
            panic!("{challenges:?} made {} tables", room.core.open_count())
        };
        let stranger = room.sit("Di", Place::Table(table));
        assert_eq!(room.refusals(stranger), [Code::TableFull]);
        let (from, to) = challenges[0];
        for (index, peer) in peers.into_iter().enumerate() {
            let seated = room.told(peer).contains(&Reply::Lobby(LobbyNews::Seated(table)));
            assert_eq!(seated, [from, to].contains(&index), "{challenges:?}");
        }
    }
}

#[test]
fn a_challenge_lapses_after_a_minute() {
    let mut room = Room::new();
    let [ana, bo] = ["Ana", "Bo"].map(|text| room.enter(text));
    room.challenge(ana, "b o");
    room.wait(59);
    assert_eq!(ends(&mut room, bo), []);
    room.wait(1);
    assert_eq!([ana, bo].map(|peer| ends(&mut room, peer)), [[ChallengeEnd::Lapsed]; 2]);
    accept(&mut room, bo, "Ana");
    assert_eq!(room.refusals(bo), [Code::NoChallenge]);
}

#[test]
fn only_someone_else_in_the_lobby_can_be_challenged() {
    let mut room = Room::new();
    let ana = room.enter("Ana");
    room.sit("Bo", new_table(false));
    room.sit("Cy", new_table(true));
    ["ANA", "Bo", "Cy", "Di"].into_iter().for_each(|to| room.challenge(ana, to));
    let reasons = room.picked(ana, |reply| match reply {
        Reply::Refused(why) => Some(why.to_string()),
        _ => None,
    });
    let wanted = [
        "You cannot challenge yourself.",
        "Bo is playing at a table.",
        "Nobody called Cy is here.",
        "Nobody called Di is here.",
    ];
    assert_eq!(reasons, wanted);
}

#[test]
fn nobody_waits_for_a_challenger_who_has_gone_to_another_table() {
    let mut room = Room::new();
    let [ana, bo] = ["Ana", "Bo"].map(|text| room.enter(text));
    room.challenge(ana, "Bo");
    accept(&mut room, bo, "Ana");
    let place = Place::Table(*room.core.tables.open().keys().next().unwrap());
    room.send(bo, Request::Sit { token: token(bo.0), name: name("Bo"), place });
    let closed = |room: &mut Room| room.told(bo).contains(&Reply::Closed(CloseReason::Left));

    room.origin = Origin::Relayed;
    room.sit("Ana", new_table(false));
    assert!(!closed(&mut room), "a namesake elsewhere has closed the table");
    room.origin = Origin::InProcess;
    room.sit("Ana", new_table(false));
    assert!(closed(&mut room));
}

#[test]
fn a_kept_seat_that_has_been_taken_survives_a_second_table() {
    let mut room = Room::new();
    let [ana, bo] = ["Ana", "Bo"].map(|text| room.enter(text));
    room.challenge(ana, "Bo");
    accept(&mut room, bo, "Ana");
    room.send(ana, Request::Sit { token: token(ana.0), name: name("Ana"), place: Place::Any });
    room.hang_up(ana);
    room.sit("Ana", new_table(false));
    assert_eq!(room.core.open_count(), 2);
}

#[test]
fn sitting_down_withdraws_a_challenge_before_the_lobby_has_seen_the_challenger_go() {
    let mut room = Room::new();
    let [ana, bo] = ["Ana", "Bo"].map(|text| room.enter(text));
    room.challenge(ana, "Bo");
    room.sit("Ana", new_table(false));
    accept(&mut room, bo, "Ana");
    assert_eq!((room.refusals(bo), room.core.open_count()), (vec![Code::NoChallenge], 1));
}

/// Ana has challenged Bo to the classic game, and then to the casino game. Returns Bo.
fn with_changed_offer(room: &mut Room) -> Peer {
    let [ana, bo] = ["Ana", "Bo"].map(|text| room.enter(text));
    room.challenge(ana, "Bo");
    let rules = RuleChoices::default();
    room.send(ana, Request::Challenge { to: name("Bo"), game: Game::CASINO, rules });
    room.told(bo);
    bo
}

#[test]
fn an_answer_counts_only_for_the_rules_that_it_names() {
    let mut room = Room::new();
    let bo = with_changed_offer(&mut room);
    for (game, accept, tables) in
        [(Game::Classic, false, 0), (Game::Classic, true, 0), (Game::CASINO, true, 1)]
    {
        let rules = Rules::default().for_game(game);
        room.send(bo, Request::AnswerOffer { from: name("Ana"), rules, accept });
        assert_eq!((room.refusals(bo).len(), room.core.open_count()), (1 - tables, tables));
    }
}

#[test]
fn a_version_2_answer_just_after_a_change_of_rules_is_asked_for_again() {
    let mut room = Room::new();
    room.version = Version::V2;
    let bo = with_changed_offer(&mut room);
    accept(&mut room, bo, "Ana");
    let told = room.told(bo);
    assert!(
        matches!(told[..], [Reply::Lobby(LobbyNews::Challenged(_)), Reply::Refused(_)]),
        "{told:?}"
    );
    accept(&mut room, bo, "Ana");
    assert_eq!(room.core.open_count(), 1);

    let mut room = Room::new();
    let bo = with_changed_offer(&mut room);
    room.wait(limits::SILENCE.as_secs());
    accept(&mut room, bo, "Ana");
    assert_eq!(room.core.open_count(), 1);
}
