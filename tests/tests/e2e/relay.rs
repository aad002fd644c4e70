//! Hosting through a relay, and ssh clients at a port that takes none.

use std::{
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    process::Command,
    thread,
};

use craps_protocol::Invite;

use crate::support::{CRAPS, CRAPS_SERVER, MockRelay, Program, World, text};

fn port(invite: &str) -> u16 {
    invite.parse::<Invite>().unwrap().address.port()
}

fn host(world: &World, relay: &str, args: &[&str]) -> Program {
    let usual = ["host", "--json", "--listen", "127.0.0.1:0", "--relay", relay];
    world.craps("Ana", &[&usual, args].concat())
}

#[test]
fn a_match_outlasts_its_relay_and_the_secret_is_in_no_log() {
    let (world, relay) = (World::new(), MockRelay::start(true));
    let secret = format!("{}\r\n", MockRelay::SECRET);
    let args = ["host", "--json", "--auto", "--listen", "127.0.0.1:0", "--relay", &relay.address];
    let mut command = world.command(CRAPS, "Ana", &args);
    command.env("CRAPS_RELAY_SECRET", secret).env("RUST_LOG", "trace");
    let mut ana = Program::start(command);
    let listening = ana.event("listening");
    let invite = text(&listening["invite"]);
    assert_ne!(format!("127.0.0.1:{}", port(&invite)), text(&listening["address"]));

    let (mut bo, _) = world.sit("Bo", &invite, &[]);
    bo.event("prompt");
    relay.kill();
    ana.line("Dialling it again; seats are held.");
    relay.restart(None);
    ana.line("The relay is back, at the same address.");
    bo.line("reconnected");
    bo.kill();
    let bo = world.sit("Bo", &invite, &["--auto"]).0.wait().ok();
    let ana = ana.wait().ok();
    assert_eq!(bo.events("match_ended"), ana.events("match_ended"));
    assert_eq!(ana.events("match_ended")[0]["reason"], "wins");

    let log = ana.printed();
    assert!(log.contains("from=relay") && !log.contains(MockRelay::SECRET), "{log}");
}

#[test]
fn a_restart_asks_for_the_port_that_the_relay_gave_last() {
    let (world, relay) = (World::new(), MockRelay::start(false));
    let start = || {
        let server = world.server(&["--relay", &relay.address]);
        // A seat is committed after the port is.
        world.sit("Bo", &server.invite, &[]);
        server.program.kill();
        server.invite
    };
    let first = start();
    assert_eq!(start(), first);
    relay.restart(Some(port(&first)));
    let moved = start();
    assert_ne!(moved, first);
    relay.restart(None);
    assert_eq!(start(), moved);
}

#[test]
fn a_host_that_is_moved_shows_the_new_invite_and_takes_the_old_port_back_too() {
    let (world, relay) = (World::new(), MockRelay::start(false));
    let mut ana = host(&world, &relay.address, &[]);
    let first = text(&ana.event("listening")["invite"]);
    let (mut bo, _) = world.sit("Bo", &first, &[]);
    relay.kill();
    relay.restart(Some(port(&first)));
    let told = ana.line("Send your guests the new invite.");
    let moved = text(&ana.event("listening")["invite"]);
    assert!(moved != first && told.contains(&format!(":{}.", port(&moved))), "{told}");
    world.craps("Cy", &["watch", &moved, "--json"]).event("watching");
    relay.restart(None);
    bo.line("reconnected");
}

#[test]
fn a_gateway_answers_at_the_same_public_port_after_a_restart() {
    let (world, relay) = (World::new(), MockRelay::start(false));
    let server = world.server(&[]);
    let args =
        ["gateway", &server.invite, "--json", "--listen", "127.0.0.1:0", "--relay", &relay.address];
    let [first, second] = [(); 2].map(|()| {
        let mut gateway = world.craps("gate", &args);
        let command = text(&gateway.event("listening")["ssh"]);
        let port = command.split(' ').skip_while(|&word| word != "-p").nth(1).unwrap();
        let mut guest = TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
        let mut banner = [0; 8];
        guest.write_all(b"SSH-2.0-Test\r\n").unwrap();
        guest.read_exact(&mut banner).unwrap();
        assert_eq!(&banner, b"SSH-2.0-");
        command
    });
    assert!(first == second && first.contains("HostKeyAlias"), "{first}, then {second}");
}

#[test]
fn relayed_guests_get_no_loopback_exemption() {
    let (world, relay) = (World::new(), MockRelay::start(false));
    let server = world.server(&["--relay", &relay.address, "--max-per-address", "1"]);
    let _seated = world.sit("Ana", &server.invite, &[]);
    world.run("Bo", &["tables", &server.invite]).fails(1, "1 connections through its relay");
    world.run("Bo", &["tables", &server.address]).ok();
}

#[test]
fn relayed_guests_share_a_limit_on_tables_but_no_ban() {
    let (world, relay) = (World::new(), MockRelay::start(false));
    let server = world.server(&["--relay", &relay.address, "--max-tables-per-address", "1"]);
    let _seated = world.sit("Ana", &server.invite, &[]);
    world
        .craps("Bo", &["join", &server.invite, "--new"])
        .wait()
        .fails(1, "--max-tables-per-address");
    let admin = |args| Program::start(world.command(CRAPS_SERVER, "house", args)).wait().ok();
    let who = admin(&["admin", "who"]).printed();
    assert!(who.contains("Ana") && !who.contains("127.0.0.1"), "{who}");
    admin(&["admin", "ban", "Ana"]);
    world.sit("Bo", &server.invite, &[]);
}

#[test]
fn a_relay_that_cannot_be_used_says_why_and_what_to_try() {
    let (world, open, guarded) = (World::new(), MockRelay::start(false), MockRelay::start(true));
    let fails = |relay: &str, args: &[&str], why: &str| {
        let ended = host(&world, relay, args).wait().fails(1, why);
        assert!(ended.events("listening").is_empty() && !ended.printed().contains("boxcars"));
    };
    let wrong = ["--relay-secret", "boxcars"];
    fails(&guarded.address, &[], "needs a secret. Ask whoever runs it");
    fails(&guarded.address, &wrong, "refuses the secret. Ask whoever runs it");
    fails(&open.address, &wrong, "did not ask for a secret. If it has none, leave out");
    // Nothing can listen on the port of an open connection's near end.
    let near = TcpStream::connect(&open.address).unwrap();
    let closed = near.local_addr().unwrap().to_string();
    fails(&closed, &[], "Check the address in --relay");
    let args = ["--listen", "127.0.0.1:0", "--relay", &closed];
    Program::start(world.command(CRAPS_SERVER, "house", &args))
        .wait()
        .fails(1, "cannot be reached");

    let not_bore = "does not speak the protocol of bore 0.6";
    for (answer, why) in [
        ("HTTP/1.1 400 Bad Request\r\n".repeat(20), not_bore),
        ("{\"Hello\":0}\0".to_owned(), not_bore),
        ("{\"Error\":\"\\u001b[2Jfull\"}\0".to_owned(), "opens no port: "),
    ] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let answering = thread::spawn(move || {
            let (mut socket, _) = listener.accept().unwrap();
            socket.write_all(answer.as_bytes()).unwrap();
            socket
        });
        assert!(!host(&world, &address, &[]).wait().fails(1, why).printed().contains('\x1b'));
        answering.join().unwrap();
    }
}

#[test]
#[allow(clippy::print_stderr, reason = "a skipped test says so")]
fn openssh_is_told_why_a_server_does_not_take_it() {
    if Command::new("ssh").arg("-V").output().is_err() {
        return eprintln!("Skipped, since there is no ssh.");
    }
    let (world, relay) = (World::new(), MockRelay::start(false));
    let server = world.server(&["--relay", &relay.address]);
    for port in [port(&server.address), port(&server.invite)] {
        let port = port.to_string();
        let args = [
            "-F",
            "none",
            "-o",
            "BatchMode=yes",
            "-o",
            "UserKnownHostsFile=known_hosts",
            "-o",
            "PubkeyAuthentication=no",
            "-p",
            &port,
            "bo@127.0.0.1",
        ];
        Program::start(world.command("ssh", "Bo", &args))
            .finish()
            .fails(255, "This Craps server takes no ssh guests on this port.");
    }
}
