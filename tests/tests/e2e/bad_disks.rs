//! A database that cannot be used is left as it is, and a backup stands in for it.

use std::{fs, path::PathBuf};

use rusqlite::Connection;

use crate::support::{CRAPS_SERVER, ENDLESS, Ended, Program, World};

fn database(world: &World) -> PathBuf {
    world.path("house/server/craps.db")
}

fn run_server(world: &World, args: &[&str]) -> Ended {
    Program::start(world.command(CRAPS_SERVER, "house", args)).wait()
}

/// A world whose database holds a match, all in its one file.
fn after_a_match() -> World {
    let world = World::new();
    world.auto_play(&world.server(&[]), &[]);
    let db = Connection::open(database(&world)).unwrap();
    db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    world
}

#[track_caller]
fn assert_refused(world: &World, reason: &str) {
    let before = fs::read(database(world)).unwrap();
    let refused = run_server(world, &["--listen", "127.0.0.1:0"]).fails(1, reason);
    assert!(refused.stderr.contains("craps.db") && refused.stderr.contains("left as it is"));
    assert!(fs::read(database(world)).unwrap() == before, "the database has changed");
}

#[test]
fn a_damaged_database_is_refused_and_left_untouched() {
    let world = after_a_match();
    let sound = fs::read(database(&world)).unwrap();
    let overwritten = |from: usize, to: usize| {
        let mut bytes = sound.clone();
        bytes[from..to].fill(0xa5);
        bytes
    };
    let half = sound.len() / 2;
    for damaged in [overwritten(0, 100), overwritten(half, sound.len()), sound[..half].to_vec()] {
        fs::write(database(&world), damaged).unwrap();
        assert_refused(&world, "is damaged");
    }
}

#[test]
fn a_newer_database_is_refused_and_left_untouched() {
    let world = after_a_match();
    Connection::open(database(&world)).unwrap().pragma_update(None, "user_version", 999).unwrap();
    assert_refused(&world, "newer release");
}

#[test]
fn a_backup_taken_during_play_serves_under_the_same_invite() {
    let world = World::new();
    let server = world.server(&[]);
    let mut players = ["Ana", "Bo"].map(|user| world.sit(user, &server.invite, ENDLESS).0);
    let first = players[0].event("match_started")["match"].clone();
    players[0].event("match_ended");
    run_server(&world, &["backup", "copy.db"]).ok();
    run_server(&world, &["backup", "copy.db"]).fails(1, "exists already");
    let [ana, ..] = world.last_match(&server, players);
    world.assert_played_out(&server, &ana);
    server.program.kill();

    fs::remove_dir_all(world.path("house")).unwrap();
    fs::create_dir_all(world.path("house/server")).unwrap();
    fs::copy(world.path("copy.db"), database(&world)).unwrap();
    let restored = world.server(&[]);
    assert_eq!(restored.invite, server.invite);
    let args = ["export", first.as_str().unwrap(), "--server", &server.invite, "--format", "jsonl"];
    let kept = world.run("reader", &args).ok();
    assert!(ana.record().starts_with(&kept.lines) && kept.events("match_ended").len() == 1);
}
