//! A database that cannot be used is left as it is, and a backup stands in for it.

use std::fs;

use rusqlite::Connection;

use crate::support::{
    ENDLESS, World,
    store::{after_a_match, database, journal, run_server},
    text,
};

#[track_caller]
fn assert_refused(world: &World, reason: &str) {
    let contents = || {
        [database(world), journal(world)]
            .map(|file| fs::read(file).ok().filter(|bytes| !bytes.is_empty()))
    };
    let (before, existed) = (contents(), database(world).exists());
    let refused = run_server(world, &["--listen", "127.0.0.1:0"]).fails(1, reason);
    assert!(refused.stderr.contains("craps.db") && refused.stderr.contains("left as it is"));
    assert!(contents() == before && database(world).exists() == existed, "the store has changed");
    run_server(world, &["backup", "refused.db"]).fails(1, reason);
    assert!(!world.path("refused.db").exists());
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

#[test]
fn a_journal_without_its_database_is_refused_and_left_untouched() {
    let world = World::new();
    let server = world.server(&[]);
    let [ana, _] = world.auto_play(&server, &[]);
    server.program.kill();

    fs::rename(database(&world), world.path("moved.db")).unwrap();
    assert_refused(&world, "is missing, but the journal");
    fs::write(database(&world), "").unwrap();
    assert_refused(&world, "is empty, but the journal");

    fs::rename(world.path("moved.db"), database(&world)).unwrap();
    let again = world.server(&[]);
    assert_eq!(again.invite, server.invite);
    assert_eq!(world.stored(&again, &ana), ana.record());
}

#[test]
fn an_emptied_database_is_not_replaced() {
    let world = after_a_match();
    fs::write(database(&world), "").unwrap();
    assert_refused(&world, "is damaged (it is empty)");
}

#[test]
fn the_advice_on_restoring_a_backup_works_after_a_crash() {
    let world = World::new();
    let server = world.server(&[]);
    let [ana, _] = world.auto_play(&server, &[]);
    run_server(&world, &["backup", "copy.db"]).ok();
    world.auto_play(&server, &[]);
    server.program.kill();

    fs::copy(world.path("copy.db"), database(&world)).unwrap();
    assert_refused(&world, "is a restored backup, but the journal");
    assert_refused(&world, "Move its whole folder away and make an empty one in its place");

    fs::rename(world.path("house/server"), world.path("house/damaged")).unwrap();
    fs::create_dir(world.path("house/server")).unwrap();
    fs::copy(world.path("copy.db"), database(&world)).unwrap();
    let restored = world.server(&[]);
    assert_eq!(restored.invite, server.invite);
    assert_eq!(world.stored(&restored, &ana), ana.record());
}

#[test]
fn a_flipped_bit_in_the_key_or_an_old_event_is_found() {
    let world = after_a_match();
    let sound = fs::read(database(&world)).unwrap();
    for (query, reason) in [
        ("SELECT value FROM settings WHERE name = 'certificate'", "key has changed"),
        ("SELECT value FROM settings WHERE name = 'private_key'", "key has changed"),
        ("SELECT event FROM events WHERE id = 1", "an event has changed"),
        ("SELECT event FROM events WHERE id = 3", "an event has changed"),
    ] {
        fs::write(database(&world), &sound).unwrap();
        let db = Connection::open(database(&world)).unwrap();
        let value: Vec<u8> = db.query_row(query, [], |row| row.get(0)).unwrap();
        drop(db);
        let mut damaged = sound.clone();
        // A page that has been split may still hold an old copy.
        for (at, _) in sound.windows(value.len()).enumerate().filter(|(_, bytes)| *bytes == value) {
            damaged[at + value.len() / 2] ^= 1;
        }
        fs::write(database(&world), damaged).unwrap();
        assert_refused(&world, reason);
    }
}

#[test]
fn a_store_that_can_never_be_written_ends_the_server() {
    let world = World::new();
    let server = world.server(&[]);
    Connection::open(database(&world)).unwrap().execute_batch("DROP TABLE tables").unwrap();
    let _ana = world.craps("Ana", &["join", &server.invite]);
    server.program.wait().fails(1, "The server has stopped, because the database");
}

#[test]
fn a_store_that_can_never_be_written_ends_a_host() {
    let world = World::new();
    let mut ana = world.craps("Ana", &["host", "--json", "--listen", "127.0.0.1:0"]);
    let invite = text(&ana.event("seated")["invite"]);
    let db = Connection::open(world.path("Ana/host/craps.db")).unwrap();
    db.execute_batch("DROP TABLE events").unwrap();
    let _bo = world.craps("Bo", &["join", &invite]);
    ana.wait().fails(1, "The server has stopped, because the database");
}
