//! Who is called to a seat, who may take it, and how a table decides its pairing.

use craps_protocol::{EndReason, Event, Fact};

use super::*;

#[test]
fn players_are_told_the_pairing_and_then_their_seat_and_play_one_match() {
    let mut room = Room::new();
    let (id, [ana, bo]) = room.gather(["Ana", "Bo"], 1);
    room.command(ana, Command::Start(id));
    assert_eq!(
        [ana, bo].map(|peer| room.story(peer)),
        ["tournament obeyed seated", "tournament seated"]
    );

    for (played, loser) in [(1, 0), (2, 1)] {
        let table = room.core.tournaments.seat_of(&name("Bo")).unwrap();
        let seated = ["Ana", "Bo"].map(|text| room.take_seat(text, table));
        room.resign(seated[loser]);
        assert_eq!(room.story(seated[0]), "joined brief finished");
        assert_eq!((room.core.open_count(), room.tournament().pairings.len()), (0, played));
        // The final waits for both to come back.
        room.enter_as_owner("Ana");
        room.enter_as_owner("Bo");
    }
    assert_eq!(room.outcomes(), ["Bo", "Ana"]);
    assert_eq!(room.tournament().pairings[0].score[..], [500, 500]);
    assert_eq!(room.tournament().heading.champion, Some(name("Ana")));
}

#[test]
fn an_outcome_is_in_the_commit_that_ends_its_match() {
    let mut room = Room::new();
    let (_, table) = room.pair_two(1);
    let [ana, _] = ["Ana", "Bo"].map(|text| room.take_seat(text, table));
    room.told(ana);
    room.resign(ana);
    let changes = room.core.take_changes(at(0)).unwrap();
    assert!(
        matches!(changes[..], [Change::Event { .. }, Change::Closed(_), Change::Tournament(_)]),
        "{changes:?}"
    );
    assert_eq!(room.core.deliveries().count(), 0);
}

#[test]
fn a_seat_is_for_the_owner_of_its_name_on_one_client() {
    let mut room = Room::new();
    let (_, table) = room.pair_two(1);
    room.claim_in_lobby("Cy");
    let (stranger, other) = (room.sit("Ana", Place::Table(table)), room.take_seat("Cy", table));
    let (first, second) = (room.take_seat("Ana", table), room.take_seat("Ana", table));
    for refused in [stranger, other, second] {
        assert_eq!(room.refusals(refused), [Code::TableFull]);
    }

    // A client that has lost its token may start again, but only until the match has begun.
    room.hang_up(first);
    let again = room.take_seat("Ana", table);
    assert!(!room.core.holds_seat(token(first.0).hash()));
    room.take_seat("Bo", table);
    room.hang_up(again);
    let late = room.take_seat("Ana", table);
    assert_eq!(room.refusals(late), [Code::TableFull]);
    let back = room.connect();
    room.send(back, Request::Resume { token: token(again.0), table, seen: None });
    assert_eq!(room.story(back), "joined brief");
}

#[test]
fn an_owner_without_the_token_of_a_taken_seat_waits_in_the_lobby_for_the_next_round() {
    let mut room = Room::new();
    let (_, table) = room.pair_two(2);
    let ana = room.take_seat("Ana", table);
    let before_match = room.enter_as_owner("Ana");
    assert_eq!(room.story(before_match), "entered tournament up-to-date");
    room.take_seat("Bo", table);
    room.hang_up(ana);
    let laptop = room.enter_as_owner("Ana");
    let told = room.told(laptop);
    assert!(matches!(told[..], [.., Reply::Lobby(LobbyNews::UpToDate), Reply::Notice(_)]));

    while room.outcomes() == ["in play"] {
        room.wait(1);
    }
    room.enter_as_owner("Bo");
    assert_eq!((room.story(laptop).as_str(), room.outcomes().len()), ("tournament seated", 2));
}

#[test]
fn whoever_does_not_come_or_leaves_before_the_match_loses() {
    for (comes, outcome) in [(None, "abandoned"), (Some("Ana"), "Ana"), (Some("Bo"), "Bo")] {
        let mut room = Room::new();
        let (_, table) = room.pair_two(2);
        comes.map(|text| room.take_seat(text, table));
        room.wait(GRACE - 1);
        assert_eq!(room.outcomes(), ["in play"]);
        room.wait(1);
        assert_eq!(room.outcomes(), [outcome]);
        assert_eq!((room.tournament().pairings[0].match_id, room.core.open_count()), (None, 0));
    }
    let mut room = Room::new();
    let (_, table) = room.pair_two(2);
    let ana = room.take_seat("Ana", table);
    room.send(ana, Request::Leave);
    assert_eq!(room.outcomes(), ["Bo"]);
}

#[test]
fn a_player_who_is_removed_forfeits_the_match_in_play() {
    let mut room = Room::new();
    let (id, [cy, ..]) = room.gather(["Cy", "Ana", "Bo"], 2);
    room.command(cy, Command::Leave(id));
    room.command(cy, Command::Start(id));
    let table = room.core.tournaments.seat_of(&name("Bo")).unwrap();
    let [_, bo] = ["Ana", "Bo"].map(|text| room.take_seat(text, table));
    room.told(cy);
    room.command(cy, Command::Remove(id, name("ana")));
    assert_eq!(room.outcomes(), ["Bo"]);
    let told = room.told(bo);
    let ending = told.iter().find_map(|reply| match reply {
        Reply::Event(Event { fact: Fact::MatchEnded(end), .. }) => Some(end.reason),
        _ => None,
    });
    // Ana's client would take a resignation for a forgery.
    assert_eq!(ending, Some(EndReason::Timeout));
    assert_eq!([room.story(cy), story(told)], ["tournament obeyed", "joined brief finished"]);
}

#[test]
fn a_watcher_is_called_and_finds_the_seat_in_the_lobby() {
    let mut room = Room::new();
    let (id, [ana, bo]) = room.gather(["Ana", "Bo"], 1);
    let host = room.sit("Di", new_table(true));
    let elsewhere = room.table_of(host);
    room.hang_up(bo);
    let watching = room.watch_as_owner("Bo", elsewhere);
    room.command(ana, Command::Start(id));
    assert_eq!(room.story(watching), "joined called");
    assert!(!room.core.peers.contains_key(&watching));

    let on_the_way = room.watch_as_owner("Ana", elsewhere);
    assert_eq!(room.story(on_the_way), "called");
    let (owner, stranger) = (room.enter_as_owner("Bo"), room.enter("Bo"));
    assert_eq!(room.story(owner), "tournament seated");
    assert_eq!(room.story(stranger), "entered tournament up-to-date");
}

#[test]
fn whoever_is_at_another_table_or_has_an_older_client_misses_the_round() {
    let mut room = Room::new();
    let (id, [ana, _, cy, di, ed, _]) = room.gather(["Ana", "Bo", "Cy", "Di", "Ed", "Fay"], 1);
    [cy, di].into_iter().for_each(|peer| room.hang_up(peer));
    let seated = room.connect_as_owner("Cy");
    room.send(seated, Request::Sit { token: token(seated.0), name: name("Cy"), place: Place::Any });
    room.challenge(ed, "Fay");
    room.send(Peer(5), Request::AnswerChallenge { from: None, accept: true });
    room.version = Version::V2;
    room.enter_as_owner("Di");
    room.command(ana, Command::Start(id));
    room.wait(limits::TOURNAMENT_RETURN.as_secs());
    let [pairing] = &room.tournament().pairings[..] else { panic!("{:?}", room.tournament()) };
    assert_eq!(pairing.players[..], [0, 1]);
}

#[test]
fn released_clients_watch_a_match_and_hear_nothing_new() {
    for (version, game) in [(Version::V1, Game::Classic), (Version::V2, Game::CASINO)] {
        let mut room = Room::new();
        room.core.suggest(Some(game));
        let [ana, bo] = ["Ana", "Bo"].map(|text| room.claim_in_lobby(text));
        room.command(ana, new(1, usual_rules().for_game(game)));
        let id = room.tournament().heading.id;
        room.version = Version::V2;
        let member = room.enter("Cy");
        [ana, bo].into_iter().for_each(|peer| room.command(peer, Command::Enter(id)));
        room.command(ana, Command::Start(id));
        let table = room.core.tournaments.seat_of(&name("Bo")).unwrap();
        room.version = version;
        let watcher = room.watch("Di", table);
        room.version = Version::NEWEST;
        let [ana, _] = ["Ana", "Bo"].map(|text| room.take_seat(text, table));
        room.resign(ana);
        room.wait(1);
        // The room checks the version of every reply.
        assert_eq!(room.story(watcher), "joined finished");
        assert_eq!(room.story(member), "entered up-to-date");
    }
}
