//! What the lobby tells of tournaments and results, who may command there, and shared screens.

use craps_protocol::ListedMatch;

use super::*;

fn results(room: &mut Room, peer: Peer) -> Vec<ListedMatch> {
    let pages = room.picked(peer, |reply| match reply {
        Reply::Lobby(LobbyNews::Results(rows)) => Some(rows),
        _ => None,
    });
    pages.concat()
}

#[test]
fn a_member_and_a_newcomer_come_to_the_servers_own_tournament() {
    let mut room = Room::new();
    room.core.suggest(Some(Game::CASINO));
    let early = room.enter("Cy");
    assert_eq!(room.story(early), "entered suggested up-to-date");
    let (_, table) = room.pair_two(2);
    let [ana, _] = ["Ana", "Bo"].map(|text| room.take_seat(text, table));
    room.resign(ana);
    let late = room.enter("Di");
    for peer in [early, late] {
        let updates = room.picked(peer, |reply| match reply {
            Reply::Tournament(update) => Some(*update),
            _ => None,
        });
        let mut copy = Tournament::new(updates[0].heading.clone());
        updates.into_iter().for_each(|update| copy.apply(update).unwrap());
        assert_eq!(&copy, room.tournament());
    }
}

#[test]
fn a_command_needs_a_proved_name_in_the_lobby() {
    let mut room = Room::new();
    let (id, _) = room.gather(["Ana"], 1);
    let peers = [room.enter("Bo"), room.enter("Ana"), room.connect_as_owner("Ana")];
    for peer in peers {
        room.command(peer, Command::Cancel(id));
        assert_eq!(room.refusals(peer), [Code::NotAllowed]);
    }
    assert_eq!(room.tournament().heading.state, State::Open);
}

#[test]
fn a_full_store_takes_no_new_tournament() {
    let mut room = Room::new();
    let ana = room.claim_in_lobby("Ana");
    room.told(ana);
    room.core.store_full = true;
    room.command(ana, new(1, usual_rules()));
    assert_eq!(room.refusals(ana), [Code::Limit]);
    assert_eq!(room.core.tournaments.shown().count(), 0);
}

#[test]
fn names_and_notices_count_as_chat() {
    let mut room = Room::new();
    let (id, [ana]) = room.gather(["Ana"], 1);
    (2..limits::CHAT_RATE).for_each(|_| room.say(ana, "hello"));
    for text in ["first", "second"] {
        room.command(ana, Command::Notice(id, text.parse().unwrap()));
    }
    room.command(ana, Command::Leave(id));
    assert_eq!(room.refusals(ana), [Code::TooFast]);
    assert_eq!(room.tournament().heading.notice, "first".parse().ok());
}

#[test]
fn a_command_and_its_undoing_cannot_flood_the_lobby_even_from_new_connections() {
    let mut room = Room::new();
    let (id, [ana, ..]) = room.gather(["Ana", "Bo", "Cy"], 2);
    room.command(ana, Command::Leave(id));
    room.command(ana, Command::Start(id));
    let (pause, enter) =
        ([Command::Pause(id), Command::Resume(id)], [Command::Enter(id), Command::Leave(id)]);
    for pair in [pause, enter] {
        room.wait(limits::RATE_WINDOW.as_secs());
        for tried in 0..=limits::TOURNAMENT_RATE {
            let ana = room.enter_as_owner("Ana");
            room.told(ana);
            pair.iter().for_each(|command| room.command(ana, command.clone()));
            if tried < limits::TOURNAMENT_RATE {
                assert_eq!(room.story(ana), "tournament obeyed tournament obeyed");
            } else {
                assert_eq!(room.refusals(ana), [Code::TooFast, Code::NotAllowed]);
            }
        }
    }
}

#[test]
fn each_public_result_is_told_once() {
    let mut room = Room::new();
    let member = room.enter("Cy");
    for private in [true, false] {
        let ana = room.sit("Ana", new_table(private));
        let table = room.table_of(ana);
        let bo = room.sit("Bo", Place::Table(table));
        let commitment = Some(Secret::random(&mut StdRng::seed_from_u64(0)).commitment(0));
        for peer in [ana, bo] {
            room.send(peer, Request::Ready { after: None, commitment });
        }
        room.send(ana, Request::Leave);
    }
    room.send(member, Request::RefreshLobby);
    room.wait(3);
    let [result] = &results(&mut room, member)[..] else { panic!("not one result") };
    assert_eq!((result.winner, result.reason), (Some(Seat::ONE), Some(EndReason::Resigned)));
    assert_eq!(result.players[..], ["Ana", "Bo"].map(name));
}

#[test]
fn a_result_comes_before_the_change_that_it_makes_to_a_tournament() {
    let mut room = Room::new();
    let member = room.enter("Cy");
    let (_, table) = room.pair_two(1);
    let [ana, _] = ["Ana", "Bo"].map(|text| room.take_seat(text, table));
    room.told(member);
    room.resign(ana);
    let told = room.told(member);
    assert!(
        matches!(told[..], [Reply::Lobby(LobbyNews::Results(_)), Reply::Tournament(_)]),
        "{told:?}"
    );
    room.wait(3);
    assert_eq!(results(&mut room, member), []);
}

#[test]
fn a_shared_screen_is_nobody_even_under_a_players_name() {
    let mut room = Room::new();
    let (id, [ana, bo]) = room.gather(["Ana", "Bo"], 1);
    let host = room.sit("Di", new_table(false));
    room.wait(1);
    let screen = |room: &mut Room, text| {
        let peer = room.connect_as_owner(text);
        room.send(peer, Request::SharedScreen);
        peer
    };
    let [in_lobby, named, watching] = ["Ana", "Wall", "Ana"].map(|text| screen(&mut room, text));
    room.told(bo);
    room.enter_on(in_lobby, "Ana");
    room.enter_on(named, "Wall");
    let table = room.table_of(host);
    room.send(watching, Request::Watch { table, name: name("Ana"), seen: None });
    room.wait(1);
    let is_of_people = |reply: &Reply| matches!(reply, Reply::Lobby(LobbyNews::People(_)));
    assert!(!room.told(bo).iter().any(is_of_people));

    room.challenge(bo, "Wall");
    assert_eq!(room.refusals(bo), [Code::NoPerson]);
    room.say(watching, "hello");
    room.say(named, "hello");
    room.challenge(named, "Bo");
    room.send(named, Request::Sit { token: token(99), name: name("Wall"), place: Place::Any });
    assert_eq!(room.refusals(named), [Code::BadRequest; 3]);
    room.send(bo, Request::SharedScreen);
    assert_eq!(room.refusals(bo), [Code::BadRequest]);

    room.command(ana, Command::Start(id));
    assert_eq!(room.story(ana), "tournament obeyed seated");
    assert_eq!(room.story(in_lobby), "entered tournament up-to-date tournament");
    assert_eq!(room.story(watching), "joined refused");
}
