//! Lies about the seat, the rules and the start of a match. Lies about dice and wagers are told to
//! the whole program, in the end-to-end tests.

use craps_protocol::wire::Version;
use craps_protocol::{Awaited, EarlyEnd, RuleChoices, SeatStatus, channel::ChannelError};

use super::*;
use crate::session::End;

/// Why the session stops trusting a server that sends `reply`, if it does.
fn objection(session: &mut Session, reply: Reply) -> Option<String> {
    session.receive(reply, START);
    effects(session, START).into_iter().find_map(|effect| match effect {
        Effect::End(End::Cheated { why, .. }) => Some(why),
        _ => None,
    })
}

#[track_caller]
fn refuses(mut session: Session, lie: Reply, reason: &str) {
    let why = objection(&mut session, lie).expect("the lie was believed");
    assert!(why.contains(reason), "{why}");
}

fn watching() -> Session {
    let mut session = Session::watch(joined().table, Name::player(3), rng(1));
    session.connected(Version::NEWEST);
    session
}

/// Takes `session` through a first match, and returns the honest start of the second.
fn finish_first_match(session: &mut Session) -> MatchStarted {
    assert_eq!(objection(session, started(first_match())), None);
    let fact = Fact::MatchEnded(session.state().unwrap().result_of(EarlyEnd::Abandon));
    assert_eq!(objection(session, Reply::Event(Event { seq: 1, at: Time::default(), fact })), None);
    session.state().unwrap().rematch(MatchId::random(&mut rng(2)), PerParty::new())
}

#[test]
fn being_seated_twice() {
    refuses(seated(), Reply::Joined(joined()), "seated you twice");
}

#[test]
fn rules_past_a_limit() {
    let mut lie = joined();
    lie.rules.to = 0;
    refuses(asking_for(Place::Any), Reply::Joined(lie), "rules are not allowed");
}

#[test]
fn another_place_than_was_asked_for() {
    let other_table = TableId::random(&mut rng(9), false);
    let mut other_rules = RuleChoices::default();
    other_rules.chips = Some(7);
    let returning = || {
        let mut session = seated();
        session.disconnected(&ChannelError::Closed, START);
        session.connected(Version::NEWEST);
        session
    };
    for (session, lie) in [
        (asking_for(Place::Any), Joined { seat: None, ..joined() }),
        (asking_for(Place::Table(other_table)), joined()),
        (asking_for(Place::New { rules: other_rules, private: false }), joined()),
        (asking_for(Place::New { rules: RuleChoices::default(), private: true }), joined()),
        (watching(), joined()),
        (watching(), Joined { table: other_table, seat: None, ..joined() }),
        (returning(), Joined { seat: Some(Seat::ZERO), ..joined() }),
        (returning(), Joined { rules: Rules::default(), ..joined() }),
    ] {
        refuses(session, Reply::Joined(lie), "another table, seat or rules");
    }
}

#[test]
fn a_status_before_a_seat() {
    let session = asking_for(Place::Any);
    let lie = Reply::Status(status(&session));
    refuses(session, lie, "skipped seating you");
}

#[test]
fn a_new_match_asked_for_during_one() {
    let mut session = seated();
    assert_eq!(objection(&mut session, started(first_match())), None);
    let seat =
        |name| SeatStatus { name, present: true, awaited: Some(Awaited::Ready), grace_ms: None };
    let lie =
        Status { seats: first_match().players.into_iter().map(seat).collect(), ..status(&session) };
    refuses(session, Reply::Status(lie), "in the middle of this one");
}

#[test]
fn a_first_match_with_other_chips_or_rules() {
    let changes: [fn(&mut MatchStarted); 2] = [|it| it.chips[0] += 1, |it| it.rules.to += 1];
    for change in changes {
        let mut lie = first_match();
        change(&mut lie);
        refuses(seated(), started(lie), "other chips or rules than the table's");
    }
}

#[test]
fn a_match_without_this_player() {
    let mut lie = first_match();
    lie.players.pop();
    lie.chips.pop();
    refuses(seated(), started(lie), "left you out");
}

#[test]
fn a_rematch_with_the_id_of_the_last_match() {
    let mut session = seated();
    let mut lie = finish_first_match(&mut session);
    lie.id = first_match().id;
    refuses(session, started(lie), "two matches one id");
}

#[test]
fn a_rematch_with_other_players_chips_or_rules() {
    let watcher = || {
        let mut session = watching();
        session.receive(Reply::Joined(Joined { seat: None, ..joined() }), START);
        session
    };
    let changes: [fn(&mut MatchStarted); 4] = [
        |it| it.players[0] = Name::player(7),
        |it| it.chips[0] += 1,
        |it| it.rules.to += 1,
        |it| it.rules.dice = rules().dice,
    ];
    for arrive in [seated, watcher] {
        let mut session = arrive();
        let honest = finish_first_match(&mut session);
        assert_eq!(objection(&mut session, started(honest)), None);
        for change in changes {
            let mut session = arrive();
            let mut lie = finish_first_match(&mut session);
            change(&mut lie);
            refuses(session, started(lie), "changed the players, chips or rules");
        }
    }
}
