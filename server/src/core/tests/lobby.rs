//! Who hears of whom, in the lobby and at tables.

use craps_protocol::LobbyNews;

use super::{room::*, *};

#[test]
fn a_newcomer_gets_the_last_fifty_lines() {
    let mut room = Room::new();
    let ana = room.enter("Ana");
    let lines: Vec<_> = (0..60).map(|line| line.to_string()).collect();
    for line in &lines {
        room.say(ana, line);
        room.wait(2);
    }
    let bo = room.enter("Bo");
    assert_eq!(room.chat(bo), lines[10..]);
}

#[test]
fn chat_is_limited_for_each_person_with_their_challenges_and_for_the_whole_lobby() {
    let mut room = Room::new();
    let [ana, bo] = ["Ana", "Bo"].map(|text| room.enter(text));
    room.challenge(ana, "Bo");
    (0..5).for_each(|_| room.say(ana, "hello"));
    room.challenge(ana, "Bo");
    assert_eq!((room.refusals(ana), room.chat(bo).len()), (vec![Code::TooFast; 2], 4));
    room.wait(10);
    for _ in 0..41 {
        let guest = room.enter("Guest");
        (0..5).for_each(|_| room.say(guest, "hello"));
    }
    assert_eq!(room.chat(bo).len(), 200);
}

#[test]
fn a_newcomer_is_heard_of_before_their_challenge_or_chat() {
    let mut room = Room::new();
    let bo = room.enter("Bo");
    room.wait(1);
    room.told(bo);
    let [ana, cy] = ["Ana", "Cy"].map(|text| room.enter(text));
    room.challenge(ana, "Bo");
    room.say(cy, "hello");
    let heard = room.picked(bo, |reply| match reply {
        Reply::Lobby(LobbyNews::People(people)) => Some(format!("{} came", people[0].name)),
        Reply::Lobby(LobbyNews::Challenged(offer)) => Some(format!("{} challenged", offer.from)),
        Reply::Chat(chat) => Some(format!("{} spoke", chat.name)),
        _ => None,
    });
    assert_eq!(heard, ["Ana came", "Ana challenged", "Cy came", "Cy spoke"]);
}

#[test]
fn only_a_public_table_and_its_people_are_heard_of() {
    for private in [false, true] {
        let mut room = Room::new();
        let early = room.enter("Early");
        let owner = room.sit("Owner", new_table(private));
        let table = room.table_of(owner);
        room.sit("Rival", Place::Table(table));
        room.watch("Onlooker", table);
        room.wait(1);
        let late = room.enter("Late");
        room.send(late, Request::ListTables { after: None });
        room.send(owner, Request::Leave);
        room.wait(1);
        for peer in [early, late] {
            let told = format!("{:?}", room.told(peer));
            for secret in ["Owner", "Rival", "Onlooker", table.label(), "PeopleGone", "TablesGone"]
            {
                assert_eq!(told.contains(secret), !private, "{secret} in {told}");
            }
        }
    }
}

#[test]
fn players_are_told_the_watchers_names() {
    let mut room = Room::new();
    let ana = room.sit("Ana", Place::Any);
    let table = room.table_of(ana);
    let [cy, _] = ["Cy", "Di"].map(|text| room.watch(text, table));
    let watchers = |room: &mut Room, peer| {
        room.wait(2);
        let mut lists = room.picked(peer, |reply| match reply {
            Reply::Watchers(names) => Some(names),
            _ => None,
        });
        lists.pop().unwrap()
    };
    assert_eq!(watchers(&mut room, ana), ["Cy", "Di"].map(name));
    let bo = room.sit("Bo", Place::Any);
    assert_eq!(watchers(&mut room, bo), ["Cy", "Di"].map(name));
    room.hang_up(cy);
    assert_eq!(watchers(&mut room, ana), [name("Di")]);
}

#[test]
fn chat_while_waiting_reaches_whoever_sits_down() {
    let mut room = Room::new();
    let ana = room.sit("Ana", Place::Any);
    room.say(ana, "back in a minute");
    let bo = room.sit("Bo", Place::Any);
    assert_eq!([ana, bo].map(|peer| room.chat(peer)), [["back in a minute"]; 2]);
}

#[test]
fn a_version_1_peer_is_sent_only_what_it_can_decode() {
    let mut room = Room::new();
    let cy = room.enter("Cy");
    room.send(cy, Request::Claim { name: name("Ana"), token: token(99), if_free: true });
    room.version = Version::V1;
    let ana = room.sit("Ana", Place::Any);
    let watcher = room.watch("Ana", room.table_of(ana));
    let bo = room.sit("Bo", Place::Any);
    let outsider = room.enter("Di");
    room.send(outsider, Request::Tables { after: None });
    room.say(cy, "hello");
    room.wait(2);
    for action in [AdminAction::Say("last round".parse().unwrap()), AdminAction::Kick(name("Bo"))] {
        room.core.administer(action, at(2)).unwrap();
    }
    for peer in [ana, watcher, bo, outsider] {
        let told = room.told(peer);
        assert!(told.len() >= 2, "{told:?}");
        assert!(told.iter().all(|reply| reply.since() == Version::V1), "{told:?}");
    }
}
