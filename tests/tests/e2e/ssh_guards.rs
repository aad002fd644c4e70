//! What a guest with the real OpenSSH client cannot do.

use std::{fs, io::ErrorKind, net::TcpListener};

use crate::support::{Program, World, files, text};

#[test]
fn a_guest_reaches_no_program_file_or_address() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    let guest = world.ssh_guest("Bo", &gateway.address).with_key("bo");
    let elsewhere = TcpListener::bind("127.0.0.1:0").unwrap();
    elsewhere.set_nonblocking(true).unwrap();
    let address = elsewhere.local_addr().unwrap().to_string();
    // In the gateway's working folder, and with a name that could be the start of an id.
    world.run("Ana", &["solo", "--auto", "--log", "record"]).ok();

    for line in [
        "sh -c 'touch made'",
        "stats; touch made",
        "scp -t made",
        "solo --auto --log made",
        "solo --auto --data made",
        "--data=made solo --auto",
        "verify ./record",
        "verify -",
        "host",
        &format!("gateway {address}"),
        &format!("join {address}"),
        &format!("tables {address}"),
        &format!("export --server={address}"),
        "play --auto --matches 21",
    ] {
        guest.run(line).fails(2, "error: ");
    }
    guest.run("verify record").fails(1, "no match whose id");

    let forward = format!("127.0.0.1:0:{address}");
    let refused = |options: &[&str], line: &str, why: &str| {
        Program::start(guest.command(options, line)).finish().fails(255, why);
    };
    refused(&["-s"], "sftp", "subsystem request failed");
    refused(&["-W", &address], "", "stdio forwarding failed");
    refused(&["-N", "-o", "ExitOnForwardFailure=yes", "-R", &forward], "", "forwarding failed");

    assert!(!world.path("made").exists());
    assert_eq!(elsewhere.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn a_guest_sees_no_other_guests_matches_and_no_path_of_the_host() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    let [bo, impostor] =
        ["bo", "other"].map(|key| world.ssh_guest("Bo", &gateway.address).with_key(key));
    let id = &bo.run("solo --auto --json").ok().match_ids()[0];
    bo.run(&format!("verify {id}")).ok();
    impostor.run(&format!("verify {id}")).fails(1, "no match whose id");

    let all = files(&world.path("gateway"));
    let record = all.iter().find(|file| file.to_string_lossy().contains(id)).unwrap();
    fs::write(record, "damaged\n").unwrap();
    let mut printed = ["matches", "stats", "export"].map(|line| bo.run(line).printed()).concat();
    fs::remove_dir_all(record.parent().unwrap()).unwrap();
    fs::write(record.parent().unwrap(), "in the way").unwrap();
    printed += &bo.run("matches").fails(1, "Cannot use matches").printed();
    printed += &bo.run("solo --auto").printed();
    assert!(!printed.contains(world.path("gateway").to_str().unwrap()), "{printed}");
}

#[test]
fn a_guests_summary_ends_in_a_link_only_if_anyone_can_open_it() {
    const PAGES: [&str; 4] = ["--web", "127.0.0.1:0", "--web-url", "https://dice.example.org"];
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let public = &world.auto_play(&server, &[])[0].match_ids()[0];
    let (ana, seated) = world.sit("Ana", &server.invite, &["--auto", "--private"]);
    world.sit("Bo", &text(&seated["invite"]), &["--auto"]).0.wait().ok();
    let private = &ana.wait().ok().match_ids()[0];
    let mut ana = world.craps("Ana", &["lobby", &server.invite, "--json"]);
    ana.type_line("tournament new Cup");
    let cup = text(&ana.event("tournament")["tournament"]);

    let last_line = |flags: &[&str], command: &str| {
        let gateway = world.gateway(&server, flags);
        let guest = world.ssh_guest("Cy", &gateway.address);
        guest.run(&format!("{command} --format summary")).ok().lines.pop().unwrap()
    };
    let [public_match, private_match] = [public, private].map(|id| format!("export {id} --server"));
    let evening = format!("tournaments {cup}");
    assert_eq!(last_line(&PAGES, &public_match), format!("{}/match/{public}", PAGES[3]));
    assert_eq!(last_line(&PAGES, &evening), format!("{}/tournament/{cup}", PAGES[3]));
    for (flags, command) in [(&PAGES[..], &private_match), (&PAGES[..2], &public_match)] {
        assert!(last_line(flags, command).ends_with("chance to win"), "{flags:?} {command}");
    }
}

#[test]
fn a_host_without_the_flag_says_why_it_takes_no_guest() {
    let Some(world) = World::with_ssh() else { return };
    let mut ana = world.craps("Ana", &["host", "--json", "--listen", "127.0.0.1:0"]);
    let guest = world.ssh_guest("Bo", &text(&ana.event("listening")["address"]));
    guest.run("").fails(255, "takes no ssh guests");
}

#[cfg(target_os = "linux")]
#[test]
fn a_guest_who_stops_reading_is_dropped_without_growing_memory() {
    use std::{io::Write, process::Stdio, thread};

    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    let peak_kib = || -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", gateway.program.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim_end_matches("kB").trim().parse().unwrap()
    };
    let mut ana = world.ssh_guest("Ana", &gateway.address).start("lobby");
    ana.type_line("help");
    ana.line("challenge");
    let before = peak_kib();

    let mut command = world.ssh_guest("Bo", &gateway.address).command(&[], "lobby");
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut bo = piped.spawn().unwrap();
    let mut input = bo.stdin.take().unwrap();
    // 40 MB, each line of which asks for a page that nobody reads.
    let asking = thread::spawn(move || {
        let lines = "help\n".repeat(8000);
        (0..1000).try_for_each(|_| input.write_all(lines.as_bytes()))
    });
    ana.line("Bo has gone.");
    let grown = peak_kib() - before;
    bo.kill().unwrap();
    bo.wait().unwrap();
    assert!(asking.join().unwrap().is_err(), "all of the input was taken");
    assert!(grown < 8 * 1024, "the gateway grew by {grown} KiB");
}
