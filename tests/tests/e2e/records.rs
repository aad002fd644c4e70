//! Everyone who keeps a match keeps the same one. These matches have fair dice.

use std::{fs, path::Path};

use craps_protocol::record;
use rusqlite::Connection;
use serde_json::Value;

use crate::support::{Ended, World, text};

/// What `command` prints for each of these matches, one after the other.
fn printed(world: &World, user: &str, command: &[&str], ids: &[String]) -> Vec<String> {
    ids.iter().flat_map(|id| world.run(user, &[command, &[id]].concat()).ok().lines).collect()
}

fn stored(database: &Path) -> Vec<String> {
    let store = Connection::open(database).unwrap();
    let mut query = store.prepare("SELECT event FROM events ORDER BY id").unwrap();
    let rows = query.query_map([], |row| row.get::<_, Vec<u8>>(0)).unwrap();
    rows.map(|row| record::to_line(&rmp_serde::from_slice(&row.unwrap()).unwrap())).collect()
}

/// The record of a match and a rematch, which both players must have seen and kept.
fn agreed_record(world: &World, [ana, bo]: &[Ended; 2]) -> Vec<String> {
    let record = ana.record();
    assert_eq!(ana.events("match_ended").len(), 2);
    assert_eq!(bo.record(), record);
    for user in ["Ana", "Bo"] {
        let copy = printed(world, user, &["export", "--format", "jsonl"], &ana.match_ids());
        assert_eq!(copy, record, "{user}'s copy");
    }
    record
}

#[test]
fn players_exports_and_the_servers_store_agree() {
    let world = World::new();
    let server = world.server(&[]);
    let players = world.auto_play(&server, &["--matches", "2"]);
    let record = agreed_record(&world, &players);

    // Cy has no copies, so this can only be the server's.
    let export = ["export", "--format", "jsonl", "--server", &server.invite];
    assert_eq!(printed(&world, "Cy", &export, &players[0].match_ids()), record);

    // No chance to tidy up: whatever the players were told must be committed already.
    server.program.kill();
    assert_eq!(stored(&world.path("house/server/craps.db")), record);
}

#[test]
fn host_guest_and_the_hosts_store_agree() {
    let world = World::new();
    let auto = ["--json", "--auto", "--matches", "2"];
    let mut ana = world.craps("Ana", &[&["host", "--listen", "127.0.0.1:0"][..], &auto].concat());
    let invite = text(&ana.event("listening")["invite"]);
    let bo = world.craps("Bo", &[&["join", &invite][..], &auto].concat());
    let record = agreed_record(&world, &[ana.wait().ok(), bo.wait().ok()]);
    assert_eq!(stored(&world.path("Ana/host/craps.db")), record);
}

#[test]
fn the_log_is_the_text_export_and_the_replay() {
    let world = World::new();
    let server = world.server(&[]);
    fs::write(world.path("Ana.log"), "An earlier evening.\n").unwrap();
    let mut ana =
        world.craps("Ana", &["join", &server.invite, "--json", "--auto", "--log", "Ana.log"]);
    ana.event("seated");
    world.run("Bo", &["join", &server.invite, "--auto"]).ok();
    let ids = ana.wait().ok().match_ids();

    let log = fs::read_to_string(world.path("Ana.log")).unwrap();
    let appended: Vec<_> = log.strip_prefix("An earlier evening.\n").unwrap().lines().collect();
    assert!(log.contains("wins the match"), "{log}");
    assert_eq!(printed(&world, "Ana", &["export"], &ids), appended);
    assert_eq!(printed(&world, "Bo", &["replay"], &ids), appended);
    assert_eq!(printed(&world, "Cy", &["replay", "--server", &server.invite], &ids), appended);
}

#[test]
fn verify_passes_a_played_match_and_names_a_changed_line() {
    let world = World::new();
    let server = world.server(&[]);
    let [ana, _] = world.auto_play(&server, &[]);
    let ids = ana.match_ids();
    for (user, verify) in [("Bo", &["verify"][..]), ("Cy", &["verify", "--server", &server.invite])]
    {
        let verdict = printed(&world, user, verify, &ids);
        assert!(verdict[0].starts_with(&format!("Match {} verifies", ids[0])), "{verdict:?}");
    }

    // The start, the opening roll and a wager come before the first roll of a game.
    let mut record = ana.record();
    let mut roll: Value = serde_json::from_str(&record[3]).unwrap();
    roll["dice"][0] = (roll["dice"][0].as_u64().unwrap() % 6 + 1).into();
    record[3] = roll.to_string();
    fs::write(world.path("changed.jsonl"), record.join("\n") + "\n").unwrap();
    let refused = world.run("Cy", &["verify", "changed.jsonl"]).fails(1, "it gives dice as");
    assert!(refused.stderr.to_lowercase().contains("line 4"), "{refused:?}");
}
