//! A program that cannot start or connect says what happened and what to try, and fails.

use std::net::TcpListener;

use craps_protocol::{
    ServerKey,
    wire::{Greeting, Version},
};
use tokio::net::TcpSocket;

use crate::support::{CRAPS, CRAPS_SERVER, Ended, MockListener, Program, World};

#[track_caller]
fn explains(ended: Ended, code: i32, happened: &str, advice: &str) {
    ended.fails(code, happened).fails(code, advice);
}

#[test]
fn a_busy_port() {
    let world = World::new();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let host = ["host", "--listen", &address];
    for (program, args) in [(CRAPS, &host[..]), (CRAPS_SERVER, &host[1..])] {
        let ended = Program::start(world.command(program, "Ana", args)).finish();
        let happened = format!("{address}: the port is already in use");
        explains(ended, 1, &happened, "choose another port with --listen");
    }
}

#[test]
fn an_unreachable_server() {
    // Bound but not listening, so that no other test can be given this port meanwhile.
    let deaf = TcpSocket::new_v4().unwrap();
    deaf.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let address = deaf.local_addr().unwrap().to_string();
    let ended = World::new().run("Bo", &["join", &address]);
    explains(ended, 1, &format!("Cannot reach {address}"), "Check the address");
}

#[test]
fn a_mistyped_invite() {
    let (world, listener) = (World::new(), MockListener::open());
    let cut = &listener.invite[..listener.invite.len() - 1];
    let (keyless, _) = cut.rsplit_once('/').unwrap();
    for (invite, happened) in [
        (cut, "25 characters, not 26"),
        (&format!("{cut}1"), "a mistyped character"),
        (keyless, "the key at its end is missing"),
    ] {
        explains(world.run("Bo", &["join", invite]), 2, happened, "Copy all of it again");
    }
}

#[test]
fn a_wrong_key() {
    let world = World::new();
    let server = world.server(&[]);
    let invite = format!("craps://{}/{}", server.address, ServerKey::of(b"another server"));
    let ended = world.run("Bo", &["join", &invite, "--json"]);
    assert_eq!(ended.events("error")[0]["code"], "wrong_key");
    explains(ended, 1, "does not have the key in this invite", "ask the host for a new one");
}

#[test]
fn an_unsupported_protocol_version() {
    let (world, listener) = (World::new(), MockListener::open());
    let too_new = Version::GREETING.newest + 1;
    for (version, advice) in [(too_new, "Update craps"), (0, "Ask its host to update")] {
        let bo = world.craps("Bo", &["join", &listener.invite]);
        let mut wire = listener.accept();
        wire.send_frame(&Greeting { oldest: version, newest: version }.frame());
        explains(bo.wait(), 1, &format!("The server speaks protocol version {version}"), advice);
    }
}

#[test]
fn an_unwritable_log() {
    let world = World::new();
    let server = world.server(&[]);
    for command in [&["join", &server.invite][..], &["host", "--listen", "127.0.0.1:0"]] {
        // A missing folder, since permissions would not stop a test that runs as root.
        let ended = world.run("Ana", &[command, &["--log", "missing/match.log"]].concat());
        assert_eq!(ended.lines, [""; 0], "it must fail before it sits down");
        explains(ended, 1, "Cannot write the log missing/match.log", "Give --log a file");
    }
}
