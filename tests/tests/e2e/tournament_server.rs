//! A tournament at a real server that is killed, backed up and commanded by its host.

use serde_json::{Value, json};

use crate::support::{Program, Server, World, store::run_server, text};

/// One roll decides a match, and no deadline comes during a test.
const NEW: &str = "tournament new Friday --rounds 1 --pause 0 --rolls 1 --clock 600 --grace 600";

fn enter(world: &World, user: &str, server: &Server) -> Program {
    let mut person = world.craps(user, &["lobby", &server.invite, "--name", user, "--json"]);
    person.event("lobby");
    person
}

/// Skips to the next `tournament` event whose `field` is `value`.
pub fn tournament_with(person: &mut Program, field: &str, value: impl Into<Value>) -> Value {
    let value = value.into();
    loop {
        let tournament = person.event("tournament");
        if tournament[field] == value {
            return tournament;
        }
    }
}

/// Cy's tournament, in which Ana and Bo are asked for their first bets. Also returns its id.
pub fn first_round(world: &World, server: &Server) -> (String, Program, [Program; 2]) {
    let mut cy = enter(world, "Cy", server);
    cy.type_line(NEW);
    let id = text(&cy.event("tournament")["tournament"]);
    let mut players = ["Ana", "Bo"].map(|user| {
        let mut player = enter(world, user, server);
        player.type_line("tournament enter");
        player.event("tournament");
        player
    });
    cy.type_line("tournament start");
    players.iter_mut().for_each(|player| _ = player.event("prompt"));
    (id, cy, players)
}

/// Only Ana bets, so the roll has a winner. Returns the match's id and the winner's name.
fn play(players: &mut [Program; 2], started: &Value) -> (Value, Value) {
    players[0].type_line(r#"bets {"field": 5}"#);
    players[1].type_line("bets {}");
    let [end, _] = players.each_mut().map(|player| player.event("match_ended"));
    let winner = end["winner"].as_u64().unwrap() as usize;
    (started["match"].clone(), started["players"][winner].clone())
}

pub fn shown(world: &World, server: &Server, id: &str) -> Value {
    let shown = world.run("Zed", &["tournaments", &server.invite, id, "--json"]).ok();
    shown.events("tournament").remove(0)
}

#[test]
fn a_tournament_outlives_a_kill_in_mid_round_and_one_between_rounds() {
    let world = World::new();
    let server = world.server(&[]);
    let (id, mut cy, mut players) = first_round(&world, &server);
    cy.type_line("tournament pause");
    tournament_with(&mut cy, "paused", true);
    cy.kill();
    let first = shown(&world, &server, &id)["pairings"][0].clone();

    server.program.kill();
    let server = world.server(&[]);
    players.iter_mut().for_each(|player| _ = player.event("reconnected"));
    let first = play(&mut players, &first);
    players.iter_mut().for_each(|player| _ = player.event("lobby"));

    server.program.kill();
    let server = world.server(&[]);
    let mut cy = enter(&world, "Cy", &server);
    cy.type_line("tournament resume");
    let [started, _] = players.each_mut().map(|player| player.event("match_started"));
    players.iter_mut().for_each(|player| _ = player.event("prompt"));
    let last = play(&mut players, &started);

    let end = tournament_with(&mut cy, "state", "finished");
    let pairings = end["pairings"].as_array().unwrap().iter();
    let played: Vec<_> = pairings.map(|it| (it["match"].clone(), it["winner"].clone())).collect();
    assert_eq!(end["champion"], last.1);
    assert_eq!(played, [first, last]);

    run_server(&world, &["backup", "copy.db"]).ok();
    let restored = World::new();
    std::fs::create_dir_all(restored.path("house/server")).unwrap();
    std::fs::copy(world.path("copy.db"), restored.path("house/server/craps.db")).unwrap();
    assert_eq!(shown(&restored, &restored.server(&[]), &id), end);
}

#[test]
fn the_host_cancels_a_tournament_and_its_match() {
    let world = World::new();
    let server = world.server(&[]);
    let (id, mut cy, players) = first_round(&world, &server);
    run_server(&world, &["admin", "cancel", "Friday!"]).fails(1, "is not a tournament id");
    let done = run_server(&world, &["admin", "cancel", &id.to_lowercase()]).ok();
    assert_eq!(done.lines, [format!("Tournament {id} is cancelled.")]);

    assert_eq!(tournament_with(&mut cy, "state", "cancelled")["champion"], json!(null));
    for mut player in players {
        assert_eq!(player.event("match_ended")["reason"], "abandoned");
        player.event("lobby");
    }
    run_server(&world, &["admin", "cancel", &id]).fails(1, "has been cancelled");
    let listed = world.run("Zed", &["tournaments", &server.invite, "--json"]).ok();
    assert_eq!(listed.events("tournament")[0]["state"], "cancelled");
}

#[test]
fn a_suggested_game_changes_no_request() {
    let world = World::new();
    run_server(&world, &["--game", "classic", "--rolls", "5"])
        .fails(1, "--rolls is for the casino");
    let server = world.server(&["--game", "casino", "--rolls", "5"]);
    let [ana, _] = world.auto_play(&server, &[]);
    assert_eq!(ana.events("match_ended")[0]["reason"], "wins");
}
