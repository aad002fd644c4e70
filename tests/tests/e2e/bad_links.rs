//! A link that splits frames and keeps breaking changes nothing in a match.

use crate::support::{Forwarder, World};

#[test]
fn a_match_finishes_through_a_link_that_keeps_breaking() {
    let world = World::new();
    let server = world.server(&["--to", "12"]);
    let links = [1, 2, 3].map(|seed| Forwarder::start(&server, seed));
    let ana = world.sit("Ana", &links[0].invite, &["--auto"]).0;
    let cy = world.watcher(&links[1].invite);
    let bo = world.sit("Bo", &links[2].invite, &["--auto"]).0;

    for client in [ana, bo, cy].map(|client| client.wait().ok()) {
        world.assert_played_out(&server, &client);
        assert!(!client.events("reconnecting").is_empty(), "the link was never cut");
    }
    for user in ["Ana", "Bo", "Cy"] {
        let copy = world.run(user, &["export", "--format", "jsonl"]).ok();
        world.assert_played_out(&server, &copy);
    }
}

/// Other systems may discard unread bytes when a connection is reset.
#[test]
#[cfg(target_os = "linux")]
fn a_client_that_answers_on_a_closed_link_still_reads_why_it_closed() {
    use craps_protocol::{Code, Event, Fact, Phase, Refusal, Reply};

    use crate::support::{MockTable, PLAYER};

    // Ana must start, so that she answers twice: the second write to a closed link fails.
    let (mut table, opened, state) = loop {
        let mut table = MockTable::open();
        table.play_until(Phase::Opening);
        let (opened, mut state) = (table.next_event(), table.state().clone());
        state.apply(&opened).unwrap();
        if state.phase() == Phase::Wager(PLAYER) {
            break (table, opened, state);
        }
    };
    let fact = Fact::Wagered(state.check_wager(PLAYER, 5).unwrap());
    let wagered = Event { seq: opened.seq + 1, at: opened.at, fact };
    let replaced = Refusal::new(Code::Replaced, "Another client has this seat.");

    table.client.signal("STOP");
    for reply in [Reply::Event(opened), Reply::Event(wagered), Reply::Refused(replaced)] {
        table.wire.send(&reply);
    }
    drop(table.wire);
    table.client.signal("CONT");
    table.client.wait().fails(1, "Another client has this seat.");
}
