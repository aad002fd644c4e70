//! Challenges that cross, compete, lapse or cannot be made.

use craps_protocol::{ChallengeEnd, LobbyNews};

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
