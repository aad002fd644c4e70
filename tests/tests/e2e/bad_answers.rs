//! A bad answer gets its reason, changes nothing, and the question is asked again.

use serde_json::{Value, json};

use crate::support::{Program, World, text};

/// The line, its code in JSON mode, and its reason.
type Bad = (&'static str, &'static str, &'static str);

const FOR_A_WAGER: [Bad; 8] = [
    ("0", "bad_wager", "at least 1 chip"),
    ("-5", "bad_wager", "at least 1 chip"),
    ("1.5", "bad_wager", "chips are whole"),
    ("ten", "bad_wager", "\"ten\" is not a number"),
    ("wager ten", "bad_wager", "\"ten\" is not a number"),
    ("101", "bad_wager", "more than the 100 in hand"),
    ("99999999999999999999999", "bad_wager", "more than the 100 in hand"),
    ("roll", "out_of_turn", "A game starts with a wager"),
];

const FOR_A_ROLL: [Bad; 2] = [
    ("dance", "unknown_command", "\"dance\" is not a command. Type help"),
    ("wager 10", "out_of_turn", "it is time to roll"),
];

/// Gives Ana every bad answer, for `check` to follow up, and then the right ones.
fn play_badly(mode: &str, prompts: [&str; 2], check: impl Fn(&mut Program, Bad)) {
    let world = World::new();
    let server = world.server(&["--to", "1", "--dice", "4 3"]);
    let mut ana = world.craps("Ana", &["join", &server.invite, mode]);
    ana.line("craps://");
    let bo = world.craps("Bo", &["join", &server.invite, "--json", "--auto"]);

    let questions = [(&FOR_A_WAGER[..], "10"), (&FOR_A_ROLL, "roll")];
    for (prompt, (bad_answers, good)) in prompts.into_iter().zip(questions) {
        let question = ana.line(prompt);
        for &bad in bad_answers {
            ana.type_line(bad.0);
            check(&mut ana, bad);
            assert_eq!(next_line(&mut ana), question, "after {:?}", bad.0);
        }
        ana.type_line(good);
    }
    ana.finish().ok();

    let bo = bo.wait().ok();
    assert_eq!(bo.record().len(), 4, "a start, a wager, a roll and an end: {bo:#?}");
    assert_eq!(bo.events("match_ended")[0]["chips"], json!([110, 100]));
}

/// Passes over who is present, which the server may tell at any time.
fn next_line(player: &mut Program) -> String {
    player.until("another line", |line| (!line.contains("\"presence\"")).then(|| line.to_owned()))
}

#[test]
fn in_line_mode() {
    play_badly("--plain", ["your wager?", "press Enter to roll"], |ana, (line, _, reason)| {
        let said = next_line(ana);
        assert!(said.contains(reason), "{line:?} got {said:?}");
    });
}

#[test]
fn in_json_mode() {
    play_badly("--json", [r#""ask":"wager""#, r#""ask":"roll""#], |ana, (line, code, reason)| {
        let error: Value = serde_json::from_str(&next_line(ana)).unwrap();
        assert_eq!([&error["event"], &error["code"]], ["error", code], "{line:?}");
        assert!(text(&error["message"]).contains(reason), "{line:?} got {error}");
    });
}

#[test]
fn a_server_that_closes_instead_of_seating_is_not_dialled_again() {
    let mut table = crate::support::MockTable::unseated();
    table.wire.send(&craps_protocol::Reply::Closed(craps_protocol::CloseReason::Gone));
    table.client.wait().fails(1, "closed the table before it seated you");
}
