//! The clock and the grace time end a match that nobody moves on, and its table is cleared away.

use serde_json::{Value, json};

use crate::support::{Ended, Program, Server, World};

/// Short, yet long enough for a loaded machine to start the match.
const GRACE: &[&str] = &["--grace", "3"];

/// A match that waits for Ana's first wager, as practice dice have no opening roll.
fn waiting_for_ana(world: &World, rules: &[&str], bo: &[&str]) -> (Server, [Program; 2]) {
    let server = world.server(&[&["--dice", "4 3"], rules].concat());
    let mut players = [("Ana", &[][..]), ("Bo", bo)]
        .map(|(user, flags)| world.sit(user, &server.invite, flags).0);
    players[0].event("prompt");
    (server, players)
}

#[track_caller]
fn assert_ended(world: &World, server: &Server, witness: &Ended, reason: &str, winner: Value) {
    let end = &witness.events("match_ended")[0];
    assert_eq!((&end["reason"], &end["winner"]), (&json!(reason), &winner));
    assert_eq!(witness.record(), world.stored(server, witness));
    assert_eq!(witness.events("table_closed").len(), 1);
    let tables = world.run("reader", &["tables", &server.invite, "--json"]).ok();
    assert_eq!(tables.lines, [""; 0]);
}

#[test]
fn a_player_who_stays_away_loses_by_timeout() {
    let world = World::new();
    let (server, [ana, bo]) = waiting_for_ana(&world, GRACE, &[]);
    ana.kill();
    let bo = bo.wait().ok();
    assert_ended(&world, &server, &bo, "timeout", json!(1));

    // Ana comes too late, but learns how it ended.
    let mut ana = world.craps("Ana", &["join", &server.invite, "--json"]);
    ana.line("has closed");
    ana.event("seated");
    assert_eq!(world.run("Ana", &["export", "--format", "jsonl"]).ok().lines, bo.record());
}

#[test]
fn a_player_who_does_not_move_loses_by_timeout() {
    let world = World::new();
    let (server, [ana, _bo]) = waiting_for_ana(&world, &["--clock", "1"], &["--auto"]);
    assert_ended(&world, &server, &ana.wait().ok(), "timeout", json!(1));
}

#[test]
fn a_match_that_both_have_left_is_abandoned() {
    let world = World::new();
    let (server, players) = waiting_for_ana(&world, GRACE, &[]);
    let cy = world.watcher(&server.invite);
    drop(players);
    assert_ended(&world, &server, &cy.wait().ok(), "abandoned", Value::Null);
}

#[test]
fn a_client_that_gives_up_says_why() {
    let world = World::new();
    let server = world.server(&["--grace", "1"]);
    let ana = world.sit("Ana", &server.invite, &[]).0;
    server.program.kill();
    let ana = ana.wait().fails(1, "Lost the server and could not get back in 1 second:");
    assert_eq!(ana.events("error")[0]["code"], "server_lost");
}
