//! The host's caps and controls, as they bear on tournaments.

use craps_protocol::tournament::Out;

use super::*;

#[test]
fn the_caps_on_rules_apply_but_not_those_on_tables_for_an_address() {
    let mut room = Room::new();
    let caps = Caps { clock: Some(20), grace: Some(45), tables_per_address: Some(1) };
    room.core.restrict(caps, Vec::new(), Vec::new());
    room.origin = Origin::Address([203, 0, 113, 7].into());
    let (id, [ana, bo, ..]) = room.gather(["Ana", "Bo", "Cy", "Di"], 1);
    let mut slow = usual_rules();
    slow.clock = 21;
    room.command(bo, new(1, slow));
    assert_eq!(room.refusals(bo), [Code::BadRules]);

    room.command(ana, Command::Start(id));
    room.sit("Ed", Place::Any);
    assert_eq!(room.core.open_count(), 3);
}

#[test]
fn a_round_waits_while_the_store_is_full() {
    let mut room = Room::new();
    let (id, [ana, _]) = room.gather(["Ana", "Bo"], 1);
    room.core.committed(true, at(0));
    room.command(ana, Command::Start(id));
    assert_eq!(room.core.open_count(), 0);
    room.wait(2);
    assert_eq!(room.outcomes(), ["in play"]);
}

#[test]
fn a_host_with_one_table_says_why_it_has_no_tournaments() {
    let mut room = Room::new();
    let (mode, rng) = (Mode::Host { resume: false }, StdRng::seed_from_u64(1));
    room.core = Core::new(mode, Rules::default(), rng, Vec::new(), at(0));
    let ana = room.claim_in_lobby("Ana");
    room.command(ana, new(1, usual_rules()));
    let Some(Reply::Refused(why)) = room.told(ana).pop() else { panic!("not refused") };
    assert!(why.to_string().contains("has one table"), "{why}");
}

#[test]
fn the_host_cancels_a_tournament_with_its_matches() {
    let mut room = Room::new();
    let (id, table) = room.pair_two(1);
    let [ana, _] = ["Ana", "Bo"].map(|text| room.take_seat(text, table));
    room.administer(AdminAction::Cancel(id)).unwrap();
    assert_eq!(
        (room.tournament().heading.state, room.outcomes()),
        (State::Cancelled, vec!["abandoned"])
    );
    assert_eq!(room.story(ana), "joined brief finished");
    assert!(room.administer(AdminAction::Cancel(id)).is_err());
}

#[test]
fn a_table_that_the_host_closes_is_abandoned() {
    let mut room = Room::new();
    let (_, table) = room.pair_two(2);
    room.take_seat("Ana", table);
    room.administer(AdminAction::Close(table)).unwrap();
    assert_eq!(room.outcomes(), ["abandoned"]);
}

#[test]
fn a_muted_person_plays_but_posts_no_name_or_notice() {
    let mut room = Room::new();
    let (id, [ana, bo]) = room.gather(["Ana", "Bo"], 1);
    for text in ["Ana", "Bo"] {
        room.administer(AdminAction::Mute(name(text))).unwrap();
    }
    room.command(ana, Command::Notice(id, "Buy my dice".parse().unwrap()));
    room.command(bo, new(1, usual_rules()));
    room.command(ana, Command::Start(id));
    assert_eq!([ana, bo].map(|peer| room.refusals(peer)), [[Code::NotAllowed]; 2]);
    assert_eq!((&room.tournament().heading.notice, room.outcomes()), (&None, vec!["in play"]));
}

#[test]
fn a_kick_loses_the_match_and_a_ban_also_the_place() {
    let (kick, ban) = (AdminAction::Kick(name("Ana")), AdminAction::Ban(name("Ana")));
    for (action, code, out) in [(kick, Code::Kicked, None), (ban, Code::Banned, Some(Out::Left))] {
        let mut room = Room::new();
        let (_, table) = room.pair_two(2);
        let [ana, _] = ["Ana", "Bo"].map(|text| room.take_seat(text, table));
        room.administer(action).unwrap();
        assert_eq!(room.refusals(ana), [code]);
        assert_eq!((room.outcomes(), room.tournament().entrants[0].out), (vec!["Bo"], out));
    }
}

#[test]
fn a_released_name_is_away_until_it_is_claimed_again() {
    let mut room = Room::new();
    let (id, [ana, bo]) = room.gather(["Ana", "Bo"], 1);
    room.administer(AdminAction::Release(name("Bo"))).unwrap();
    room.command(bo, Command::Leave(id));
    assert_eq!(room.refusals(bo), [Code::NotAllowed]);
    room.command(ana, Command::Start(id));
    room.wait(GRACE);
    assert_eq!(room.core.open_count(), 0);
    room.send(bo, Request::Claim { name: name("Bo"), token: token(77), if_free: true });
    assert!(room.story(bo).ends_with("up-to-date tournament seated"));
}
