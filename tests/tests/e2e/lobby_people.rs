//! `craps lobby`: people, chat, challenges and mutes.

use serde_json::{Value, json};

use crate::support::{Program, Server, World, text};

fn enter(world: &World, server: &Server, user: &str) -> Program {
    let mut program = world.craps(user, &["lobby", &server.invite, "--json"]);
    assert_eq!(program.event("lobby")["name"], user);
    program
}

fn ask(program: &mut Program, line: &str, answer: &str) -> Value {
    program.type_line(line);
    program.event(answer)
}

#[track_caller]
fn assert_refused(program: &mut Program, line: &str, code: &str, reason: &str) {
    let error = ask(program, line, "error");
    assert!(error["code"] == code && text(&error["message"]).contains(reason), "{line}: {error}");
}

#[test]
fn piped_lines_are_answered_in_order_and_a_newcomer_gets_the_chat() {
    let world = World::new();
    let server = world.server(&[]);
    let mut ana = world.craps("Ana", &["lobby", &server.invite, "--json"]);
    ana.type_line("\u{feff}SAY  one \r\nwho\n\nchallenge Bo\nsay two\ndance\ntables\nhelp");
    let events = ana.finish().ok().lines.into_iter();
    let events = events.map(|line| text(&serde_json::from_str::<Value>(&line).unwrap()["event"]));
    let order = ["lobby", "chat", "lobby", "error", "chat", "error", "notice", "help"];
    assert_eq!(events.collect::<Vec<_>>(), order);

    let bo = world.run("Bo", &["lobby", &server.invite]).ok();
    assert!(bo.printed().contains("[chat] Ana: one\n[chat] Ana: two"), "{bo:#?}");
}

#[test]
fn who_in_line_mode_uses_the_words_of_the_screen() {
    let world = World::new();
    let server = world.server(&[]);
    let mut ana = world.craps("Ana", &["lobby", &server.invite]);
    ana.type_line("who");
    assert_eq!(ana.line("  Ana"), "  free      unclaimed  Ana");
}

#[test]
fn who_is_never_behind_and_hides_private_tables() {
    let world = World::new();
    let server = world.server(&[]);
    let mut ana = enter(&world, &server, "Ana");
    let _seated =
        [world.sit("Bo", &server.invite, &[]), world.sit("Cy", &server.invite, &["--private"])];
    let people = json!([
        {"name": "Ana", "claimed": false, "doing": "idle"},
        {"name": "Bo", "claimed": false, "doing": "playing"},
    ]);
    assert_eq!(ask(&mut ana, "who", "lobby")["people"], people);

    for (line, code, reason) in [
        ("challenge bo", "no_person", "playing at a table"),
        ("challenge Cy", "no_person", "Nobody called Cy"),
        ("challenge Nobody Known", "no_person", "Nobody called Nobody Known"),
        ("challenge ANA", "bad_request", "yourself"),
        ("challenge --to 3", "bad_request", "Say whom"),
        ("challenge Bo --to 0", "bad_rules", "--to"),
        ("challenge Bo --to", "bad_rules", "--to"),
        ("challenge Bo --speed 2", "bad_rules", "--speed"),
        ("challenge Bo --rolls 5", "bad_rules", "--game casino"),
        ("challenge Bo --private", "bad_rules", "public"),
        ("accept", "no_challenge", "lapses"),
        ("decline Bo", "no_challenge", "from Bo"),
        ("join !", "no_table", "no table"),
        ("join ABC --to 2", "bad_rules", "not both"),
        ("say", "bad_request", "Not sent"),
        ("mute ana", "bad_request", "yourself"),
        ("unmute Bo", "no_person", "not muted"),
    ] {
        assert_refused(&mut ana, line, code, reason);
    }
}

#[test]
fn a_challenge_is_declined_then_played_and_both_come_back() {
    let world = World::new();
    let server = world.server(&[]);
    let [mut ana, mut mary] = ["Ana", "Mary O'Neil"].map(|user| enter(&world, &server, user));
    ask(&mut ana, r#"challenge mary o'neil --TO=1 --dice "4 3, 6 6""#, "notice");
    let offer = mary.event("challenged");
    assert_eq!((&offer["from"], &offer["rules"]["to"]), (&json!("Ana"), &json!(1)));
    assert_eq!(offer["rules"]["dice"]["rolls"], json!([[4, 3], [6, 6]]));
    mary.type_line("decline");
    assert_eq!(ana.event("notice")["challenge"], "declined");

    ana.type_line("challenge \"Mary O'Neil\" --game casino --rolls 1");
    assert_eq!(mary.event("challenged")["rules"]["game"], "casino");
    assert_eq!(ask(&mut mary, "accept ana", "seated")["table"], ana.event("seated")["table"]);
    for player in [&mut ana, &mut mary] {
        player.type_line("field 5\nroll");
    }
    for player in [&mut ana, &mut mary] {
        assert_eq!(player.event("match_ended")["reason"], "rolls");
    }
    ask(&mut ana, "no", "table_closed");
    for mut player in [ana, mary] {
        player.event("lobby");
        player.type_line("quit");
        player.wait().ok();
    }
}

#[test]
fn of_crossing_and_competing_challenges_one_becomes_a_table() {
    let world = World::new();
    let server = world.server(&[]);
    let [mut ana, mut bo, mut cy] = ["Ana", "Bo", "Cy"].map(|user| enter(&world, &server, user));
    ask(&mut ana, "challenge Bo", "notice");
    ask(&mut bo, "challenge Ana", "notice");
    ask(&mut cy, "challenge Ana", "notice");
    ana.line(r#""from":"Cy""#);
    assert_refused(&mut ana, "accept", "no_challenge", "More than one");
    ana.type_line("accept Bo");
    bo.type_line("accept");
    assert_eq!(ana.event("seated")["table"], bo.event("seated")["table"]);
    assert_eq!(cy.event("notice")["challenge"], "absent");
    cy.type_line("tables");
    assert_eq!(cy.finish().ok().events("table").len(), 1);
}

#[test]
fn a_mute_hides_chat_and_challenges_in_later_runs_and_at_tables() {
    let world = World::new();
    let server = world.server(&[]);
    let [mut ana, mut pest] = ["Ana", "Pest"].map(|user| enter(&world, &server, user));
    ask(&mut ana, "mute PEST", "notice");
    ask(&mut pest, "say boo", "chat");
    ask(&mut pest, "challenge Ana", "notice");
    ask(&mut ana, "who", "lobby");
    assert_refused(&mut ana, "accept", "no_challenge", "no challenge");
    for run in [ana.finish().ok(), world.run("Ana", &["lobby", "--json"]).ok()] {
        assert_eq!((run.events("chat"), run.events("challenged")), (vec![], vec![]));
    }

    let (mut ana, _) = world.sit("Ana", &server.invite, &[]);
    ask(&mut pest, "watch", "watching");
    assert_eq!(ana.event("watchers")["names"], json!(["Pest"]));
    ask(&mut pest, "say hidden", "chat");
    assert_eq!(ask(&mut ana, "say quiet", "chat")["text"], "quiet");
    ask(&mut ana, "unmute Pest", "notice");
    pest.type_line("say shown");
    assert_eq!(ana.event("chat")["text"], "shown");
}

#[test]
fn a_full_table_leads_back_and_a_held_seat_is_taken_back() {
    let world = World::new();
    let server = world.server(&[]);
    let [(ana, seated), _bo] = ["Ana", "Bo"].map(|user| world.sit(user, &server.invite, &[]));
    let join = format!("join {}", text(&seated["table"])[..3].to_lowercase());
    let mut cy = enter(&world, &server, "Cy");
    assert_refused(&mut cy, &join, "table_full", "taken");
    cy.event("lobby");

    ana.kill();
    let mut ana = enter(&world, &server, "Ana");
    assert_eq!(ask(&mut ana, "tables", "table")["yours"], true);
    assert_eq!(ask(&mut ana, &join, "seated")["seat"], seated["seat"]);
}

#[test]
fn the_lobby_outlasts_a_restart_and_can_be_left_meanwhile() {
    let world = World::new();
    let server = world.server(&[]);
    let [mut ana, mut bo] = ["Ana", "Bo"].map(|user| enter(&world, &server, user));
    server.program.kill();
    bo.event("reconnecting");
    assert_refused(&mut bo, "say anyone?", "server_lost", "not sent");
    bo.finish().ok();
    let _server = world.server(&["--listen", &server.address]);
    ana.event("reconnected");
    assert_eq!(ask(&mut ana, "say back", "chat")["text"], "back");
}

#[cfg(unix)]
#[test]
fn a_person_is_offered_a_waiting_table_and_a_script_is_not() {
    let world = World::new();
    let server = world.server(&[]);
    let (mut ana, waiting) = world.sit("Ana", &server.invite, &["--to", "5"]);
    let mut bot = enter(&world, &server, "Bot");
    assert_ne!(ask(&mut bot, "join --to 5", "seated")["table"], waiting["table"]);
    ask(&mut bot, "quit", "lobby");

    let mut cy = world.terminal("Cy", &["join", &server.invite, "--to", "5"]);
    cy.sees("Ana is waiting");
    let mut di = world.terminal("Di", &["join", &server.invite, "--to", "5", "--plain"]);
    di.sees("Ana is waiting").press("no\r");
    di.sees("Waiting for an opponent").press("quit\r");
    di.exits(0);

    let mut bo = world.terminal("Bo", &["lobby", &server.invite, "--plain"]);
    bo.sees("in the lobby").press("join --to 5\r");
    bo.sees("Ana is waiting").press("yes\r");
    assert_eq!(ana.event("match_started")["players"], json!(["Ana", "Bo"]));
}

#[test]
fn a_challenge_can_be_cancelled() {
    let world = World::new();
    let server = world.server(&[]);
    let [mut ana, mut bo] = ["Ana", "Bo"].map(|user| enter(&world, &server, user));
    ana.type_line("challenge Bo\nCANCEL");
    bo.line("The challenge from Ana is withdrawn");
    assert_refused(&mut ana, "cancel", "no_challenge", "no challenge to cancel");
    assert_refused(&mut bo, "accept Ana", "no_challenge", "no challenge from Ana");
}

#[test]
fn pairing_passes_over_someone_muted_whoever_comes_first() {
    let world = World::new();
    let server = world.server(&[]);
    let (_bo, first) = world.sit("Bo", &server.invite, &[]);
    let mut lines = world.craps("Ana", &["lobby", &server.invite]);
    lines.type_line("mute bo\ntables");
    assert!(lines.finish().ok().printed().contains("Bo (muted)"));
    let mut ana = enter(&world, &server, "Ana");
    assert_eq!(ask(&mut ana, "tables", "table")["muted"], true);
    let second = ask(&mut ana, "join", "seated");
    assert_ne!(second["table"], first["table"]);

    let (_cy, cy) = world.sit("Cy", &server.invite, &[]);
    let (_bo, bo) = world.sit("Other", &server.invite, &["--name", "BO"]);
    assert_eq!((&cy["table"], &bo["seat"]), (&first["table"], &json!(0)));
    assert_eq!(world.sit("Di", &server.invite, &[]).1["table"], second["table"]);
}
