//! What a guest's command printed arrives whole, or ssh fails; and a cut costs them no match.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, ChildStdout, Stdio},
    thread,
    time::Duration,
};

use crate::support::{Program, SshGuest, World};

/// About 200 KB as a record: more than a pipe holds, and less than ssh takes in without a reader.
const LONG_MATCH: &str = "solo --auto --game casino --rolls 600 --chips 100000 --json";

/// An ssh whose output nobody reads after its first line.
struct PausedReader {
    ssh: Child,
    output: BufReader<ChildStdout>,
    text: String,
}

impl PausedReader {
    fn start(guest: &SshGuest<'_>, line: &str) -> Self {
        let mut command = guest.command(&["-v"], line);
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut ssh = piped.spawn().unwrap();
        let (mut output, mut text) = (BufReader::new(ssh.stdout.take().unwrap()), String::new());
        output.read_line(&mut text).unwrap();
        Self { ssh, output, text }
    }

    /// Waits until ssh has logged `part`.
    fn logs(&mut self, part: &str) {
        let log = BufReader::new(self.ssh.stderr.as_mut().unwrap());
        assert!(log.lines().any(|line| line.unwrap().contains(part)), "ssh never logged {part}");
    }

    /// Reads on, and gives the exit code and all of the lines.
    fn finish(mut self) -> (Option<i32>, Vec<String>) {
        self.output.read_to_string(&mut self.text).unwrap();
        let status = self.ssh.wait_with_output().unwrap().status;
        (status.code(), self.text.lines().map(str::to_owned).collect())
    }
}

#[test]
fn a_reader_that_pauses_gets_everything() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    let guest = world.ssh_guest("Bo", &gateway.address).with_key("bo");
    let record = guest.run(LONG_MATCH).ok().record();
    let long = ["--game", "casino", "--rolls", "300", "--chips", "100000"];
    let (ana, seated) = world.sit("Ana", &server.invite, &[&long[..], &["--auto"]].concat());
    world.sit("Cy", seated["invite"].as_str().unwrap(), &["--auto"]).0.wait().ok();
    let on_server = ana.wait().ok().record();

    let finished = PausedReader::start(&guest, "export --format jsonl");
    let fetching = PausedReader::start(&guest, "export --server --format jsonl");
    // More than ssh takes in, so this command itself has to wait.
    let mut waiting = PausedReader::start(&guest, "solo");
    waiting.ssh.stdin.take().unwrap().write_all("help\n".repeat(6000).as_bytes()).unwrap();
    // The pause is the input here. It outlasts the server's patience with a silent client.
    thread::sleep(Duration::from_secs(13));
    assert_eq!(finished.finish(), (Some(0), record));
    assert_eq!(fetching.finish(), (Some(0), on_server));
    let (code, lines) = waiting.finish();
    assert_eq!(code, Some(0));
    assert!(lines.concat().len() > 2 << 20, "{} bytes", lines.concat().len());
}

#[test]
fn output_that_is_cut_after_its_exit_code_is_no_success() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    for (signal, key) in [("TERM", "ana"), ("KILL", "bo")] {
        let gateway = world.gateway(&server, &[]);
        let guest = world.ssh_guest("Bo", &gateway.address).with_key(key);
        let record = guest.run(LONG_MATCH).ok().record();
        let mut reader = PausedReader::start(&guest, "export --format jsonl");
        reader.logs("rtype exit-status");
        gateway.program.signal(signal);
        gateway.program.wait();
        let (code, lines) = reader.finish();
        assert_eq!((code, lines.len() < record.len()), (Some(255), true), "{signal}");
    }
}

#[test]
fn much_input_and_much_output_do_not_block_each_other() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    let mut reader = PausedReader::start(&world.ssh_guest("Bo", &gateway.address), "solo");
    let mut input = reader.ssh.stdin.take().unwrap();
    let asking = thread::spawn(move || input.write_all("help\n".repeat(40_000).as_bytes()));
    let (code, lines) = reader.finish();
    asking.join().unwrap().unwrap();
    assert_eq!(code, Some(0));
    assert!(lines.iter().filter(|line| line.contains("quit")).count() >= 40_000);
}

fn assert_unfinished(guest: &SshGuest<'_>) {
    let record = guest.run("export --json").ok();
    assert_eq!(record.events("match_ended").len(), 0, "{record:#?}");
    assert_eq!(record.events("wagered").len(), 1, "{record:#?}");
}

fn wager(guest: &SshGuest<'_>, command: &str) -> Program {
    let mut bo = guest.start(&format!("{command} --json --name Bo"));
    bo.event("prompt");
    bo.type_line("10");
    bo.event("wagered");
    bo
}

#[test]
fn a_gateway_that_stops_leaves_a_guests_own_game_unfinished() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    let guests =
        ["play", "solo", "screen"].map(|key| world.ssh_guest("Bo", &gateway.address).with_key(key));
    let piped = [wager(&guests[0], "play --dice '2 2'"), wager(&guests[1], "solo")];
    let mut screen = guests[2].terminal("play --dice '2 2'");
    screen.sees("Your wager:").press("10\r");
    screen.sees("Your roll:");
    gateway.program.signal("TERM");
    screen.exits(1).sees("The gateway has stopped");
    for bo in piped {
        bo.wait().fails(1, "The gateway has stopped");
    }
    gateway.program.wait().ok();
    let _gateway = world.gateway(&server, &[]);
    guests.iter().for_each(assert_unfinished);
}

#[test]
fn a_host_that_stops_leaves_a_guests_own_game_unfinished() {
    let Some(world) = World::with_ssh() else { return };
    let (ana, listening) = world.ssh_host(&[]);
    let [user, address] = ["ssh_user", "address"].map(|field| listening[field].as_str().unwrap());
    let bo = wager(&world.ssh_guest(user, address), "play --dice '2 2'");
    ana.signal("TERM");
    assert_eq!(bo.wait().fails(1, "The host has stopped").events("match_ended").len(), 0);
}

#[test]
fn a_guests_own_ctrl_c_still_gives_the_match_up() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    let mut bo = world.ssh_guest("Bo", &gateway.address).terminal("play --dice '2 2'");
    bo.sees("Your wager:").press("10\r");
    bo.sees("Your roll:").press("\x03");
    bo.exits(0).sees("resigns");
}
