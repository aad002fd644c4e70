//! A server's store, its players' data folders and their records, opened by the real programs.

use std::fs;

use serde_json::{Value, json};

use super::{golden_world, lines};
use crate::support::{
    World,
    store::{database, run_server},
    text,
};
use crate::tournament_server;

/// The records of what Ana and Bo played at the server, newest first.
const SERVED: [&str; 8] =
    ["unfinished", "abandoned", "timeout", "private", "seeded", "listed", "rematch", "fair"];
/// The records of what Ana played alone, later.
const SOLO: [&str; 2] = ["solo-left", "solo"];

fn record(name: &str) -> Vec<String> {
    lines(&format!("records/{name}.jsonl"))
}

fn id(name: &str) -> String {
    text(&serde_json::from_str::<Value>(&record(name)[0]).unwrap()["match"])
}

fn ids(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| id(name)).collect()
}

fn export(world: &World, user: &str, args: &[&str]) -> Vec<String> {
    world.run(user, &[&["export", "--format", "jsonl"], args].concat()).ok().lines
}

fn listed(world: &World, user: &str, args: &[&str]) -> Vec<String> {
    let rows = world.run(user, &[&["matches", "--json"], args].concat()).ok().events("match");
    rows.iter().map(|row| text(&row["match"])).collect()
}

#[test]
fn every_record_verifies_and_is_written_as_it_was() {
    let world = golden_world("v1");
    let mut reasons = Vec::new();
    for name in [&SERVED[..], &SOLO].concat() {
        let path = format!("records/{name}.jsonl");
        let verified = world.run("Zed", &["verify", &path, "--json"]).ok().events("verified");
        assert_eq!(verified[0]["events"], record(name).len(), "{name}");
        let replayed = world.run("Zed", &["replay", &path, "--json"]).ok();
        assert_eq!(replayed.lines, record(name), "{name}");
        reasons.extend(replayed.events("match_ended").iter().map(|end| text(&end["reason"])));
    }
    assert_eq!(
        reasons,
        ["abandoned", "timeout", "resigned", "wins", "bust", "wins", "wins", "left", "games"]
    );
}

#[test]
fn the_store_gives_every_match_and_lists_the_public_ones() {
    let world = golden_world("v1");
    let server = world.server(&[]);
    for name in SERVED {
        let exported = export(&world, "Zed", &[&id(name), "--server", &server.invite]);
        assert_eq!(exported, record(name), "{name}");
    }
    let public: Vec<_> = SERVED.into_iter().filter(|&name| name != "private").collect();
    for whose in [&[][..], &["--player", "BO"]] {
        let args = [&["--server", &server.invite], whose].concat();
        assert_eq!(listed(&world, "Zed", &args), ids(&public));
    }
}

#[test]
fn the_server_has_the_key_that_its_players_remember() {
    let world = golden_world("v1");
    let invite = world.server(&[]).invite;
    let known = fs::read(world.path("Bo/servers/7711+dice.example.json")).unwrap();
    let key = invite.rsplit('/').next().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&known).unwrap(), json!({"version": 1, "key": key}));
}

#[test]
fn the_players_find_their_copies() {
    let world = golden_world("v1");
    for (user, names) in [("Ana", [&SOLO[..], &SERVED].concat()), ("Bo", SERVED.to_vec())] {
        assert_eq!(listed(&world, user, &[]), ids(&names));
        for name in names {
            assert_eq!(export(&world, user, &[&id(name)]), record(name), "{user}: {name}");
        }
    }
}

#[test]
fn the_unfinished_match_is_played_to_its_end_from_the_saved_seats() {
    let world = golden_world("v1");
    let server = world.server(&[]);
    let (id, before) = (id("unfinished"), record("unfinished"));
    let players = world.auto_play(&server, &[]);

    let stored = export(&world, "Zed", &[&id, "--server", &server.invite]);
    assert_eq!(stored[..before.len()], before);
    for (seat, (user, player)) in ["Ana", "Bo"].into_iter().zip(players).enumerate() {
        assert_eq!(player.events("seated")[0]["seat"], seat);
        assert_eq!(player.record().last(), stored.last());
        assert_eq!(export(&world, user, &[&id]), stored);
        // The saved secrets settle every roll to come, and so the result.
        let end = player.events("match_ended").remove(0);
        assert_eq!((&end["wins"], &end["chips"]), (&json!([5, 2]), &json!([101, 92])));
    }
}

fn standings(world: &World, invite: &str) -> Vec<Value> {
    let rows = world.run("Zed", &["standings", invite, "--json"]).ok().events("standing");
    rows.iter().map(|row| json!([row["name"], row["form"]])).collect()
}

#[test]
fn the_standings_count_what_the_first_release_stored() {
    let world = golden_world("v1");
    let server = world.server(&[]);
    // Only "fair" and "rematch" were finished with fair dice.
    let before = [json!(["Ana", ["lost", "won"]]), json!(["Bo", ["won", "lost"]])];
    assert_eq!(standings(&world, &server.invite), before);
    world.auto_play(&server, &[]);
    assert!(server.program.kill().stderr.contains("updating the store: 0 of 7 matches"));

    let after = [json!(["Ana", ["lost", "won", "won"]]), json!(["Bo", ["won", "lost", "lost"]])];
    assert_eq!(standings(&world, &world.server(&[]).invite), after);
}

#[test]
fn a_migration_that_stops_halfway_leaves_the_store_as_it_was() {
    let world = golden_world("v1");
    let db = rusqlite::Connection::open(database(&world)).unwrap();
    // The migration fails on reaching its last table.
    db.execute_batch("CREATE TABLE results (obstacle)").unwrap();
    run_server(&world, &["--listen", "127.0.0.1:0"]).fails(1, "results");
    db.execute_batch("DROP TABLE results").unwrap();
    let version = db.query_row("PRAGMA user_version", [], |row| row.get::<_, i64>(0));
    assert_eq!(version.unwrap(), 1);
    assert_eq!(standings(&world, &world.server(&[]).invite).len(), 2);
}

#[test]
fn a_store_of_each_earlier_version_keeps_a_new_ban() {
    for folder in ["v1", "v2", "v2/club"] {
        let world = golden_world(folder);
        let server = world.server(&[]);
        run_server(&world, &["admin", "ban", "Zed"]).ok();
        server.program.kill();
        world.run("Zed", &["join", &world.server(&[]).invite]).fails(1, "banned");
    }
}

#[test]
fn a_store_of_each_earlier_version_keeps_a_new_tournament() {
    for folder in ["v1", "v2", "v2/club"] {
        let (world, people) = (golden_world(folder), World::new());
        let server = world.server(&[]);
        // The club has claims to the usual names.
        for name in ["Ana", "Cy"].into_iter().filter(|_| folder == "v2/club") {
            run_server(&world, &["admin", "release", name]).ok();
        }
        let (id, ..) = tournament_server::first_round(&people, &server);
        server.program.kill();
        let kept = tournament_server::shown(&people, &world.server(&[]), &id);
        assert_eq!(kept["pairings"][0]["players"], json!(["Ana", "Bo"]), "{folder}");
    }
}
