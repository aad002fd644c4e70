//! A command whose output cannot be written, or cannot be had whole, fails.

use std::fs::File;

use craps_protocol::{Reply, Request, record::Reader};

use crate::support::{CRAPS, CRAPS_SERVER, MockListener, World};

const RECORD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../protocol/tests/cases/record.jsonl");

#[test]
fn an_export_fails_if_its_server_is_lost_halfway() {
    let (world, server) = (World::new(), MockListener::open());
    for format in ["text", "jsonl", "summary", "asciicast"] {
        let args = ["export", "k7f3q2mdx4b6hz5a", "--server", &server.invite, "--format", format];
        let export = world.craps("Ana", &args);
        let mut wire = server.admit();
        assert!(matches!(wire.receive(), Some(Request::Fetch(_))));
        for moment in Reader::new(File::open(RECORD).unwrap()).take(20) {
            wire.send(&Reply::Event(moment.unwrap().event));
        }
        drop(wire);
        assert_eq!(export.finish().fails(1, "server").lines, [""; 0], "{format}");
    }
}

#[test]
fn output_to_a_full_disk_fails() {
    let world = World::new();
    let server = world.server(&[]);
    world.auto_play(&server, &[]);
    let fails = |program, user, line: &str| {
        let mut command = world.command(program, user, &Vec::from_iter(line.split(' ')));
        let ended = command.stdout(File::create("/dev/full").unwrap()).output().unwrap();
        let said = String::from_utf8_lossy(&ended.stderr);
        assert!(ended.status.code() == Some(1) && said.contains("Cannot write"), "{line}: {said}");
    };
    for line in [
        "export",
        "export --format jsonl",
        "export --format asciicast",
        "export --format summary",
        "verify",
        "matches --json",
        "stats",
        "solo --auto",
        "completions bash",
        "--help",
        "--version",
        &format!("standings {}", server.invite),
        &format!("claim {} --name Ana", server.invite),
    ] {
        fails(CRAPS, "Ana", line);
    }
    for line in ["--help", "admin who", "backup copy"] {
        fails(CRAPS_SERVER, "house", line);
    }
}
