//! Dialling again, giving up, and waiting to leave.

use craps_protocol::wire::Version;
use craps_protocol::{Code, channel::ChannelError, limits::RECONNECT_PAUSE};

use super::*;
use crate::{
    failure::{Failure, Kind},
    session::{Action, End, Notice, Update},
};

const GRACE: Duration = Duration::from_secs(120);
const SECOND: Duration = Duration::from_secs(1);

fn lose_connection(session: &mut Session, now: Duration) -> Vec<Effect> {
    session.disconnected(&ChannelError::Closed, now);
    effects(session, now)
}

fn refuse_dial(session: &mut Session) {
    session.dial_failed(Failure::new(Kind::Unreachable, "No."));
}

/// Lets every timer ring, and refuses every dial. Returns when the session dialled, and when and how it ended.
fn run_out(session: &mut Session) -> (Vec<Duration>, Duration, End) {
    let mut dials = Vec::new();
    loop {
        refuse_dial(session);
        let now = session.next_deadline().expect("the session waits for ever");
        match &effects(session, now)[..] {
            [Effect::Dial] => dials.push(now),
            [Effect::End(end)] => return (dials, now, end.clone()),
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn dials_back_off_until_the_grace_time_has_passed() {
    let mut session = seated();
    assert_eq!(session.next_deadline(), None);
    assert!(matches!(
        lose_connection(&mut session, START)[..],
        [Effect::Show(Update::Notice(Notice::Reconnecting { patience: GRACE, .. })), Effect::Dial]
    ));
    let (dials, ended_at, end) = run_out(&mut session);
    let (mut last, mut most) = (START, SECOND / 10);
    for dial in dials {
        assert!((most / 2..most).contains(&(dial - last)), "{last:?} to {dial:?}");
        (last, most) = (dial, RECONNECT_PAUSE.min(most * 2));
    }
    assert!(GRACE - last < RECONNECT_PAUSE);
    assert!(matches!(end, End::ServerLost { tried_for: Some(GRACE), .. }) && end.keeps_ticket());
    assert_eq!((ended_at, session.next_deadline()), (GRACE, None));
}

#[test]
fn an_unanswered_dial_is_given_the_longest_pause() {
    let mut session = seated();
    lose_connection(&mut session, START);
    let next = session.next_deadline().unwrap();
    assert!((RECONNECT_PAUSE / 2..RECONNECT_PAUSE).contains(&(next - START)), "{next:?}");
    assert!(matches!(effects(&mut session, next)[..], [Effect::Dial]));
}

#[test]
fn only_a_connection_that_brings_an_event_or_a_pause_restarts_the_grace_time() {
    for (reply, give_up_at) in [
        (Reply::Ping, GRACE),
        (Reply::Paused, SECOND + GRACE),
        (started(first_match()), SECOND + GRACE),
    ] {
        let mut session = seated();
        lose_connection(&mut session, START);
        session.connected(Version::NEWEST);
        session.receive(reply, SECOND);
        effects(&mut session, SECOND);
        assert!(matches!(lose_connection(&mut session, SECOND)[..], [Effect::Dial]));
        assert_eq!(run_out(&mut session).1, give_up_at);
    }
}

#[test]
fn a_stopping_server_starts_an_outage_that_ends_on_catching_up() {
    let mut session = seated();
    session.receive(Reply::Stopping, START);
    assert!(matches!(
        effects(&mut session, START)[..],
        [Effect::Disconnect, Effect::Show(_), Effect::Dial]
    ));
    session.connected(Version::NEWEST);
    session.receive(Reply::Joined(joined()), SECOND);
    assert!(matches!(effects(&mut session, SECOND)[..], [Effect::Send(_)]));
    session.receive(Reply::Status(status(&session)), SECOND);
    assert!(matches!(
        effects(&mut session, SECOND)[..],
        [Effect::Show(Update::Status(_)), Effect::Show(Update::Notice(Notice::Reconnected))]
    ));
}

#[test]
fn only_a_lasting_dial_failure_ends_the_session() {
    for (kind, ends) in [
        (Kind::Unreachable, false),
        (Kind::ServerLost, false),
        (Kind::Refused(Code::Limit), false),
        (Kind::Refused(Code::TooFast), false),
        (Kind::Refused(Code::WrongPassword), true),
        (Kind::WrongKey, true),
        (Kind::Version, true),
    ] {
        let mut session = seated();
        lose_connection(&mut session, START);
        session.dial_failed(Failure::new(kind, "No."));
        let ended = matches!(effects(&mut session, START)[..], [Effect::End(End::DialFailed(_))]);
        assert_eq!(ended, ends, "{kind:?}");
    }
}

#[test]
fn leaving_waits_two_seconds_with_or_without_a_connection() {
    for connected in [true, false] {
        let mut session = seated();
        if !connected {
            lose_connection(&mut session, START);
        }
        session.act(Action::Quit);
        effects(&mut session, SECOND);
        let (_, ended_at, end) = run_out(&mut session);
        assert!(matches!(end, End::LeaveUnconfirmed));
        assert_eq!(ended_at, 3 * SECOND);
    }
}

#[test]
fn a_server_in_this_process_is_neither_timed_nor_dialled() {
    let mut session = seated().in_process();
    session.act(Action::Quit);
    effects(&mut session, START);
    assert_eq!(session.next_deadline(), None);
    assert!(matches!(
        lose_connection(&mut session, START)[..],
        [Effect::End(End::ServerLost { tried_for: None, .. })]
    ));
}
