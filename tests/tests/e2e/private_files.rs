//! Keys, tokens and secrets are in files that only their owner can read, and in no log.

use std::{fs, os::unix::fs::PermissionsExt};

use serde_json::Value;

use crate::support::{CRAPS, CRAPS_SERVER, Program, World, files, text};

const PASSWORD: &str = "snake-eyes-at-dawn";

/// Starts `program` with every log turned up, and a umask that protects nothing.
fn talkative(world: &World, program: &str, user: &str, args: &[&str]) -> Program {
    let shell = ["-c", r#"umask 0 && exec "$@""#, "sh", program, "--json", "-v"];
    let mut command = world.command("sh", user, &[&shell, args].concat());
    command.env("RUST_LOG", "trace").env("CRAPS_PASSWORD", PASSWORD);
    Program::start(command)
}

/// The token and the secret in a user's ticket.
fn ticket_secrets(world: &World, user: &str) -> [Vec<u8>; 2] {
    let mut files = files(&world.path(user).join("seats")).into_iter();
    let ticket = files.find(|file| file.extension().is_some_and(|it| it == "json")).unwrap();
    let saved: Value = serde_json::from_slice(&fs::read(ticket).unwrap()).unwrap();
    ["token", "secret"].map(|field| {
        let hex = text(&saved["ticket"][field]);
        (0..32).map(|at| u8::from_str_radix(&hex[2 * at..][..2], 16).unwrap()).collect()
    })
}

/// The start of the key, found by what PKCS #8 puts before a P-256 or P-384 one.
fn private_key(database: &[u8]) -> Vec<u8> {
    let marks: [&[u8]; 2] = [b"\x02\x01\x01\x04\x30", b"\x02\x01\x01\x04\x20"];
    let found = database.windows(37).find(|bytes| marks.contains(&&bytes[..5]));
    found.expect("no key in the backup")[5..].to_vec()
}

/// The ways in which a log could spell the start of `secret`.
fn spellings(secret: &[u8]) -> [String; 3] {
    let each = |spell: fn(&u8) -> String| secret[..8].iter().map(spell).collect::<String>();
    [each(|it| format!("{it:02x}")), each(|it| format!("{it:02X}")), each(|it| format!("{it}, "))]
}

#[test]
fn secrets_stay_in_private_files() {
    let world = World::new();
    let mut server = talkative(&world, CRAPS_SERVER, "house", &["--listen", "127.0.0.1:0"]);
    let invite = text(&server.event("listening")["invite"]);
    let mut bo = talkative(&world, CRAPS, "Bo", &["join", &invite, "--log", "bo.log"]);
    let ana = talkative(&world, CRAPS, "Ana", &["join", &invite, "--auto"]);
    bo.event("prompt");
    let mut backup = world.command("sh", "house", &["-c", r#"umask 0 && "$0" backup copy.db"#]);
    backup.arg(CRAPS_SERVER);
    Program::start(backup).wait().ok();

    let mut secrets = ["Ana", "Bo"].map(|user| ticket_secrets(&world, user)).concat();
    secrets.push(private_key(&fs::read(world.path("copy.db")).unwrap()));
    let mut private = ["house", "Ana", "Bo"].map(|user| files(&world.path(user))).concat();
    private.push(world.path("copy.db"));
    for file in private {
        // A draft may have been renamed meanwhile.
        let Ok(about) = file.metadata() else { continue };
        assert_eq!(about.permissions().mode() & 0o077, 0, "{}", file.display());
    }

    // Coming back sends the token a second way.
    let first_run = bo.kill();
    let bo = talkative(&world, CRAPS, "Bo", &["join", &invite, "--auto", "--log", "bo.log"]);
    let [ana, bo] = [ana, bo].map(|player| player.wait().ok());
    server.signal("TERM");
    let logs = [server.wait().ok(), ana, first_run, bo].map(|program| program.printed()).concat()
        + &fs::read_to_string(world.path("bo.log")).unwrap();
    assert!(logs.contains("DEBUG"), "the logs are not turned up");
    for spelling in secrets.iter().flat_map(|it| spellings(it)).chain([PASSWORD.to_owned()]) {
        assert!(!logs.contains(&spelling), "{spelling} is in a log");
    }
}
