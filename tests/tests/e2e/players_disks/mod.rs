//! A player's disk stalls, fails or vanishes, and the client names the cause and loses nothing.

mod rejoining;

use std::{fs, process::Command};

use crate::support::{CRAPS, ENDLESS, Ended, Program, World, text};

/// Ana's `craps`, whose syncs obey the faults that [`set`] names.
fn on_faulty_disk(world: &World, args: &[&str]) -> Program {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/e2e/players_disks/faulty_sync.c");
    let library = world.path("faulty_sync.so");
    let built = Command::new("cc").args(["-shared", "-fPIC", source, "-o"]).arg(&library).status();
    assert!(built.unwrap().success());
    let mut command = world.command(CRAPS, "Ana", args);
    command.env("LD_PRELOAD", library).env("FAULTS", world.path(""));
    Program::start(command)
}

fn set(world: &World, fault: &str) {
    fs::write(world.path(fault), "").unwrap();
}

fn clear(world: &World, fault: &str) {
    fs::remove_file(world.path(fault)).unwrap();
}

/// Ana on a faulty disk and Bo, in endless play.
fn in_play(world: &World, invite: &str) -> [Program; 2] {
    let mut ana = on_faulty_disk(world, &[&["join", invite, "--json"], ENDLESS].concat());
    ana.event("seated");
    let bo = world.sit("Bo", invite, ENDLESS).0;
    ana.skip_events(5);
    [ana, bo]
}

#[track_caller]
fn assert_copies_are_whole(world: &World, ana: &Ended) {
    let copy = |id: &String| world.run("Ana", &["export", id, "--format", "jsonl"]).ok().lines;
    assert_eq!(ana.match_ids().iter().flat_map(copy).collect::<Vec<_>>(), ana.record());
}

#[test]
fn a_host_whose_disk_stalls_still_serves_its_guests() {
    let world = World::new();
    let mut ana =
        on_faulty_disk(&world, &["host", "--dice", "4 3", "--listen", "127.0.0.1:0", "--json"]);
    let invite = text(&ana.event("listening")["invite"]);
    ana.event("seated");
    let mut bo = world.sit("Bo", &invite, &["--auto"]).0;
    ana.event("prompt");
    set(&world, "stall");
    ana.type_line("wager 1");
    ana.line("the disk does not answer");
    // The host's own save hangs, and its server still admits a watcher and passes chat on.
    let mut cy = world.watcher(&invite);
    cy.type_line("say anyone there?");
    assert_eq!(bo.event("chat")["text"], "anyone there?");
    clear(&world, "stall");
    ana.event("resumed");
    assert_eq!(ana.event("wagered")["amount"], 1);
}

#[test]
fn what_a_failed_sync_has_lost_is_written_again() {
    let world = World::new();
    let server = world.server(&[]);
    set(&world, "no_folder_sync");
    let mut players = in_play(&world, &server.invite);
    set(&world, "lose_a_write");
    assert!(players[0].line("Input/output error").contains("Check the disk"));
    players[0].event("resumed");
    let [ana, ..] = world.last_match(&server, players);
    assert_copies_are_whole(&world, &ana);
}

#[test]
fn a_read_only_folder_ends_the_run_and_the_advice_works() {
    let world = World::new();
    let server = world.server(&[]);
    let [ana, _bo] = in_play(&world, &server.invite);
    set(&world, "read_only");
    let ana = ana.wait().fails(1, "Make your data folder writable. Then run the same command");
    assert!(ana.stderr.contains("Read-only") && !ana.printed().contains("disk space"), "{ana:#?}");
    let again = world.sit("Ana", &server.invite, &["--auto"]).0.wait().ok();
    assert!(again.printed().contains("back at your seat"), "{again:#?}");
}

#[test]
fn a_deleted_copy_is_written_again_and_a_missing_folder_ends_the_run() {
    let world = World::new();
    let server = world.server(&[]);
    let [_ana, mut bo] = world.stalled_match(&server.invite);
    fs::remove_dir_all(world.path("Bo/matches")).unwrap();
    bo.type_line("resign");
    bo.event("match_ended");
    assert_eq!(world.run("Bo", &["verify", "--json"]).events("verified")[0]["status"], "finished");

    let world = World::new();
    let server = world.server(&[]);
    let [_ana, mut bo] = world.stalled_match(&server.invite);
    fs::remove_dir_all(world.path("Bo")).unwrap();
    bo.type_line("wager 1\nroll");
    let bo = bo.wait().fails(1, "has been deleted or moved");
    assert!(!bo.printed().contains("disk space") && !world.path("Bo").exists(), "{bo:#?}");
}

#[test]
fn chat_and_resigning_are_refused_aloud_while_nothing_can_be_saved() {
    let world = World::new();
    let server = world.server(&["--dice", "4 3"]);
    let [mut ana, _bo] = ["Ana", "Bo"].map(|user| world.sit(user, &server.invite, &[]).0);
    ana.event("prompt");
    ana.limit_files(Some(0));
    ana.type_line("wager 1");
    ana.line("Free some disk space");
    for line in ["say hello", "resign"] {
        ana.type_line(line);
        assert!(text(&ana.event("error")["message"]).starts_with("That was not sent"));
    }
    ana.limit_files(None);
    assert_eq!(ana.event("wagered")["amount"], 1);
}

#[test]
fn ctrl_c_ends_local_play_that_cannot_save() {
    for (mode, wagers) in [
        (&["solo"][..], true),
        (&["play"], true),
        (&["play", "--hotseat"], true),
        (&["play"], false),
    ] {
        let world = World::new();
        let mut ana = world.craps("Ana", &[mode, &["--dice", "4 3", "--json"]].concat());
        ana.event("prompt");
        ana.limit_files(Some(0));
        if wagers {
            ana.type_line("wager 1");
            ana.event("paused");
        }
        ana.signal("INT");
        let ana = ana.wait().ok();
        assert!(!ana.printed().contains("held"), "{ana:#?}");
    }
}
