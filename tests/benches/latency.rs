//! How long a player waits from a key to its result, through two real clients that save as usual.
//!
//! `cargo bench --bench latency`

#![allow(clippy::print_stdout, clippy::print_stderr, reason = "the report is its output")]

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{Shutdown, SocketAddr, TcpListener, TcpStream},
    path::Path,
    process::{Command, Stdio},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use craps_protocol::Invite;
use craps_tests::{
    process::{Owned, Running},
    timings::Timings,
};
use serde_json::Value;

/// The links that each player has to the server, by their round trip.
const LINKS: [Duration; 2] = [Duration::ZERO, Duration::from_millis(50)];
const KEYS: usize = 100;
/// A person takes longer than this, so whatever the other client does unasked is done by then.
const THINKING: Duration = Duration::from_millis(80);

/// Each row's game, its name, and the event that ends the wait.
const ROWS: [(&str, &str, &str); 3] = [
    ("classic", "a wager, until it is accepted", "wagered"),
    ("classic", "a roll, until its dice", "rolled"),
    ("casino", "the later seal of a casino roll, until its dice", "thrown"),
];

fn main() -> Result<()> {
    println!("| Milliseconds, median / worst | loopback | a link with a round trip of 50 ms |");
    println!("| --- | --- | --- |");
    for (game, name, result) in ROWS {
        print!("| {name} |");
        for round_trip in LINKS {
            let waits = measure(game, result, round_trip)?.take();
            print!(" {:.1} / {:.1} |", waits.millis(50), waits.millis(99));
        }
        println!();
    }
    Ok(())
}

fn measure(game: &str, result: &str, round_trip: Duration) -> Result<Timings> {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let server = Running::start(env!("CARGO_BIN_EXE_craps-server-under-test"), folder.path())?;
    let mut invite: Invite = server.invite.parse()?;
    if !round_trip.is_zero() {
        invite.address = delay_link(invite.address.to_string().parse()?, round_trip / 2)?.into();
    }
    let (send, events) = mpsc::channel();
    let mut players = Vec::new();
    for (number, name) in ["Ana", "Bo"].into_iter().enumerate() {
        let mut player = join(&invite, game, name, folder.path())?;
        let (printed, send) = (player.0.stdout.take().context("no output")?, send.clone());
        thread::spawn(move || {
            let mut lines = BufReader::new(printed).lines().map_while(Result::ok);
            lines.try_for_each(|line| send.send((number, line, Instant::now())))
        });
        players.push(player);
    }

    let (waits, mut last_key) = (Timings::default(), None);
    while waits.count() < KEYS {
        let (number, line, at) = events.recv_timeout(Duration::from_secs(10))?;
        let event: Value = serde_json::from_str(&line)?;
        match event["event"].as_str() {
            Some("prompt") => {
                let answer = match event["ask"].as_str() {
                    Some("wager") => "wager 1\n",
                    Some("roll") => "roll\n",
                    Some("bets") => "clear\nfield 1\nroll\n",
                    _ => "yes\n",
                };
                thread::sleep(THINKING);
                last_key = Some((number, Instant::now()));
                players[number].0.stdin.as_ref().context("no input")?.write_all(answer.as_ref())?;
            }
            Some("error") => bail!("a client said {line}"),
            Some(name) if name == result => {
                if let Some((_, pressed)) = last_key.take_if(|(player, _)| *player == number) {
                    waits.add(at - pressed);
                }
            }
            _ => {}
        }
    }
    Ok(waits)
}

fn join(invite: &Invite, game: &str, name: &str, folder: &Path) -> io::Result<Owned> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_craps-under-test"));
    command.args(["join", &invite.to_string(), "--json", "--game", game, "--name", name]);
    command.arg("--data").arg(folder.join(name));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map(Owned)
}

/// A loopback port that leads to `server`, with every byte held for `delay` each way.
fn delay_link(server: SocketAddr, delay: Duration) -> io::Result<SocketAddr> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = listener.local_addr()?;
    thread::spawn(move || -> io::Result<()> {
        for near in listener.incoming() {
            let (near, far) = (near?, TcpStream::connect(server)?);
            forward(near.try_clone()?, far.try_clone()?, delay)?;
            forward(far, near, delay)?;
        }
        Ok(())
    });
    Ok(address)
}

fn forward(mut from: TcpStream, mut to: TcpStream, delay: Duration) -> io::Result<()> {
    to.set_nodelay(true)?;
    let (send, in_flight) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = [0; 4096];
        while let Ok(count @ 1..) = from.read(&mut bytes) {
            let _ = send.send((Instant::now() + delay, bytes[..count].to_vec()));
        }
    });
    thread::spawn(move || {
        for (due, bytes) in in_flight {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            to.write_all(&bytes)?;
        }
        to.shutdown(Shutdown::Write)
    });
    Ok(())
}
