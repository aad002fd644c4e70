//! A server whose files are taken from under it announces nothing more, and says why.

use std::fs;

use crate::support::{
    CRAPS_SERVER, Program, Server, World,
    store::{database, journal},
};

/// Takes the store away with `take` just before a roll, and waits until play is paused.
fn paused_by(world: &World, take: impl Fn(&World)) -> (Server, [Program; 2]) {
    let server = world.server(&["--dice", "4 3"]);
    let [mut ana, mut bo] = ["Ana", "Bo"].map(|user| world.sit(user, &server.invite, &[]).0);
    ana.event("prompt");
    ana.type_line("wager 1");
    ana.event("prompt");
    take(world);
    ana.type_line("roll");
    ana.event("paused");
    bo.event("paused");
    (server, [ana, bo])
}

#[track_caller]
fn assert_nothing_is_announced_after(take: impl Fn(&World)) {
    let world = World::new();
    let (server, players) = paused_by(&world, take);
    server.program.signal("TERM");
    let log = server.program.wait().ok().stderr;
    assert!(log.contains("has lost its file"), "{log}");
    for player in players.map(Program::kill) {
        assert!(player.events("rolled").is_empty(), "{player:#?}");
    }
}

#[test]
fn a_deleted_folder() {
    assert_nothing_is_announced_after(|world| fs::remove_dir_all(world.path("house")).unwrap());
}

#[test]
fn a_deleted_journal() {
    assert_nothing_is_announced_after(|world| fs::remove_file(journal(world)).unwrap());
}

#[test]
fn an_emptied_journal() {
    assert_nothing_is_announced_after(|world| fs::write(journal(world), "").unwrap());
}

#[test]
fn a_replaced_database() {
    assert_nothing_is_announced_after(|world| {
        fs::copy(database(world), world.path("copy.db")).unwrap();
        fs::rename(world.path("copy.db"), database(world)).unwrap();
    });
}

#[test]
fn play_goes_on_once_a_moved_folder_is_back() {
    let world = World::new();
    let rename = |from, to| fs::rename(world.path(from), world.path(to)).unwrap();
    let (_server, [mut ana, _bo]) = paused_by(&world, |_| rename("house", "elsewhere"));
    rename("elsewhere", "house");
    assert_eq!(ana.event("rolled")["seq"], 2);
}

#[test]
fn an_idle_server_notices_too() {
    let world = World::new();
    let script = r#"exec "$0" --listen 127.0.0.1:0 2>&1"#;
    let mut server = Program::start(world.command("sh", "house", &["-c", script, CRAPS_SERVER]));
    server.line("craps://");
    fs::remove_dir_all(world.path("house")).unwrap();
    server.line("has lost its file");
}
