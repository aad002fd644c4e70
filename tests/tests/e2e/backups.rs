//! A backup is whole or absent, and one that fails names the cause.

use std::{
    fs::{self, File},
    os::unix::{fs::MetadataExt, process::CommandExt},
};

use crate::support::{
    CRAPS_SERVER, Ended, Program, World, files,
    store::{after_a_match, database, run_server},
};

const NOBODY: u32 = 65534;

/// Runs a shell script in which `$0` is the server.
fn shell(world: &World, script: &str) -> Ended {
    Program::start(world.command("sh", "house", &["-c", script, CRAPS_SERVER])).wait()
}

fn assert_no_copy(world: &World) {
    assert_eq!(fs::read_dir(world.path("copies")).unwrap().count(), 0);
}

/// Backs up a store after `chmod` with these arguments, as a user whom permissions bind.
fn backup_after_chmod(world: &World, chmod: &str) -> Ended {
    // Another user may not be able to reach the program where it was built.
    shell(world, r#"mkdir copies && { ln "$0" program || cp "$0" program; }"#).ok();
    let program = world.path("program");
    let mut backup = world.command(program.to_str().unwrap(), "house", &["backup", "copies/a.db"]);
    if database(world).metadata().unwrap().uid() == 0 {
        shell(world, &format!("chown {NOBODY} . copies && chown -R {NOBODY} house")).ok();
        backup.uid(NOBODY);
    }
    shell(world, &format!("chmod {chmod} house/server")).ok();
    let ended = Program::start(backup).wait();
    shell(world, "chmod -R u+rwX house").ok();
    ended
}

#[test]
fn an_interrupted_one_leaves_no_file() {
    let world = World::new();
    // A pipe in place of the database holds the backup at a known point.
    shell(&world, "mkdir -p copies house/server && mkfifo house/server/craps.db").ok();
    let backup = Program::start(world.command(CRAPS_SERVER, "house", &["backup", "copies/a.db"]));
    let _being_read = File::create(database(&world)).unwrap();
    let drafts = files(&world.path("copies"));
    assert!(drafts.len() == 1 && !world.path("copies/a.db").exists(), "{drafts:?}");
    backup.signal("INT");
    backup.wait().fails(1, "interrupted, and no copy was made");
    assert_no_copy(&world);
}

#[test]
fn one_that_runs_out_of_room_leaves_no_file() {
    let world = after_a_match();
    // Room for SQLite's index of the journal, which takes 32 KiB, but not for the copy.
    shell(&world, r#"mkdir copies && ulimit -f 64 && exec "$0" backup copies/a.db"#)
        .fails(1, "Cannot write copies/a.db");
    assert_no_copy(&world);
}

#[test]
fn a_folder_that_may_not_be_read_is_not_called_empty() {
    let world = after_a_match();
    backup_after_chmod(&world, "0").fails(1, "Permission denied");
    assert_no_copy(&world);
    run_server(&world, &["backup", "a.db", "--data", "nowhere"]).fails(1, "There is no database");
}

#[test]
fn a_read_only_folder_is_copied_whole() {
    // After a crash the match is in the journal. Its index may be there or not.
    for removed in ["", "house/server/craps.db-shm"] {
        let world = World::new();
        let [ana, _] = world.auto_play(&world.server(&[]), &[]);
        shell(&world, &format!("rm -f {removed}")).ok();
        backup_after_chmod(&world, "-R a-w").ok();
        assert_eq!(files(&world.path("copies")), [world.path("copies/a.db")]);

        shell(&world, "rm house/server/* && cp copies/a.db house/server/craps.db").ok();
        assert_eq!(world.stored(&world.server(&[]), &ana), ana.record());
    }
    backup_after_chmod(&after_a_match(), "-R a-w").ok();
}
