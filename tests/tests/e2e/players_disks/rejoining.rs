//! Coming back to a seat costs neither disk space nor memory, however long the match.

use std::{fs, os::unix::fs::MetadataExt, path::PathBuf};

use craps_protocol::{Phase, Reply, Request};
use craps_tests::process::Process;

use crate::support::{MockTable, PLAYER, World, files};

fn only_copy(world: &World, user: &str) -> PathBuf {
    let [copy] = files(&world.path(user).join("matches")).try_into().unwrap();
    copy
}

#[test]
fn a_copy_is_mended_in_place_and_drafts_are_cleared() {
    let world = World::new();
    let server = world.server(&[]);
    let [_ana, mut bo] = world.stalled_match(&server.invite);
    let copy = only_copy(&world, "Bo");
    let whole = fs::read_to_string(&copy).unwrap();
    for (text, in_place) in [
        (whole.clone(), true),
        (whole.trim_end().to_owned(), true),
        (format!("{whole}{{\"event\":\"wag"), true),
        (whole.replace('\n', "\r\n"), false),
    ] {
        bo.kill();
        fs::write(&copy, text).unwrap();
        let draft = copy.with_extension("0badcafe.draft");
        fs::write(&draft, "half").unwrap();
        let inode = copy.metadata().unwrap().ino();
        bo = world.sit("Bo", &server.invite, &[]).0;
        bo.event("prompt");
        assert_eq!(fs::read_to_string(&copy).unwrap(), whole);
        assert_eq!(copy.metadata().unwrap().ino() == inode, in_place);
        assert!(!draft.exists());
    }
}

#[test]
fn a_long_copy_is_not_held_in_memory() {
    let mut table = MockTable::open();
    table.play_until(Phase::Wager(PLAYER));
    table.next_event();
    let before = Process(table.client.id()).resident_kib().unwrap();
    let (id, joined) = (table.state().id().to_string(), table.joined());
    let MockTable { world, client, listener, .. } = table;
    client.kill();

    // Playing so long at a table would be slow, so a solo record takes the copy's place.
    let solo = ["solo", "--auto", "--dice", "4 3", "--games", "5000", "--json"];
    let solo = world.run("Bo", &solo).ok();
    let record = solo.record().join("\n").replace(&solo.match_ids()[0], &id) + "\n";
    fs::write(only_copy(&world, "Ana"), record).unwrap();

    let mut ana = world.craps("Ana", &["join", &listener.invite, "--json"]);
    let mut wire = listener.admit();
    assert!(matches!(wire.receive(), Some(Request::Resume { .. })));
    wire.send(&Reply::Joined(joined));
    assert_eq!(ana.event("match_ended")["seq"], 10_001);
    // Holding these events would take 20 MiB.
    let after = Process(ana.id()).resident_kib().unwrap();
    assert!(after < before + 6 * 1024, "from {before} KiB to {after} KiB");
}
