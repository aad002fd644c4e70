//! Standings from a large store, the migration that fills them, and kills during that.
//!
//! `cargo bench --bench standings`

#![allow(clippy::print_stdout, clippy::print_stderr, reason = "the report is its output")]

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result, bail, ensure};
use craps::internal::Remote;
use craps_protocol::{Game, Name, Reply, Request, StandingsFilter, StandingsRow, Time};
use craps_server::internal::Store;
use craps_tests::{
    process::Running,
    stock::{BETWEEN_STARTS, FIRST_START, stock_among},
    timings::Timings,
};
use rusqlite::Connection;

const SERVER: &str = env!("CARGO_BIN_EXE_craps-server-under-test");
const MATCHES: usize = 100_000;
const PLAYERS: u32 = 10_000;
const ROUNDS: usize = 100;
/// The lines of progress after which the server is killed, out of twenty.
const KILLS: [usize; 3] = [1, 8, 16];

/// Leaves what the first release would have stored of the same matches.
const TO_VERSION_1: &str = "DROP TABLE results; DROP TABLE players; DROP TABLE claims;
    DROP TABLE bans; DROP TABLE tournaments; DROP TABLE entrants; DROP TABLE pairings;
    ALTER TABLE matches DROP COLUMN casino; ALTER TABLE matches DROP COLUMN house;
    PRAGMA user_version = 1";

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    eprintln!("storing {MATCHES} matches among {PLAYERS} players");
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    stock_among(PLAYERS, data.path(), MATCHES, 0)?;
    let server = Running::start(SERVER, data.path())?;
    time_filters(&server.remote).await?;
    let before = league(&server.remote).await?;
    ensure!(before.iter().map(|row| row.won).sum::<u64>() == MATCHES as u64, "wins are missing");
    drop(server);

    let db = || Connection::open(Store::path_in(&data.path().join("server")));
    db()?.execute_batch(TO_VERSION_1)?;
    let stored = contents(&db()?)?;
    for lines in KILLS {
        println!("killed at: {}", kill_after(lines, data.path())?);
        ensure!(contents(&db()?)? == stored, "a kill has changed the store");
    }
    let started = Instant::now();
    let server = Running::start(SERVER, data.path())?;
    println!("a start with the migration: {:.2} s", started.elapsed().as_secs_f64());
    ensure!(league(&server.remote).await? == before, "the migration gives other standings");
    println!("the {} rows of the league table are as they were", before.len());
    Ok(())
}

async fn time_filters(server: &Remote) -> Result<()> {
    let all = StandingsFilter::default;
    let since = |matches| Time::from_millis(FIRST_START + BETWEEN_STARTS * matches as i64);
    let [player, versus] = [7, 8].map(|number| Some(Name::player(number)));
    println!("| Milliseconds | median | p99 |\n| --- | --- | --- |");
    for (name, filter, skip) in [
        ("the league table", all(), 0),
        ("its last page", all(), PLAYERS - 100),
        ("one game", StandingsFilter { game: Some(Game::Classic), ..all() }, 0),
        ("since the second match", StandingsFilter { since: since(1), ..all() }, 0),
        ("since the middle match", StandingsFilter { since: since(MATCHES / 2), ..all() }, 0),
        ("one player", StandingsFilter { player: player.clone(), ..all() }, 0),
        ("one pairing", StandingsFilter { player, versus, ..all() }, 0),
    ] {
        let (mut channel, timings) = (server.connect().await?, Timings::default());
        for _ in 0..ROUNDS {
            let asked = Instant::now();
            channel.send(&Request::Standings { filter: filter.clone(), skip }).await?;
            match channel.receive().await? {
                Reply::Standings(rows) if !rows.is_empty() => timings.add(asked.elapsed()),
                other => bail!("the server answered {other:?}"),
            }
        }
        let timings = timings.take();
        println!("| {name} | {:.1} | {:.1} |", timings.millis(50), timings.millis(99));
    }
    Ok(())
}

async fn league(server: &Remote) -> Result<Vec<StandingsRow>> {
    let (mut channel, mut rows) = (server.connect().await?, Vec::new());
    loop {
        let skip = rows.len() as u32;
        channel.send(&Request::Standings { filter: StandingsFilter::default(), skip }).await?;
        match channel.receive().await? {
            Reply::Standings(page) if page.is_empty() => return Ok(rows),
            Reply::Standings(page) => rows.extend(page),
            other => bail!("the server answered {other:?}"),
        }
    }
}

/// The store's version, and how many tables, matches and events it has.
fn contents(db: &Connection) -> Result<(i64, i64, i64, i64)> {
    let query = "SELECT user_version, (SELECT count(*) FROM sqlite_schema),
                 (SELECT count(*) FROM matches), (SELECT count(*) FROM events)
                 FROM pragma_user_version";
    Ok(db.query_row(query, [], |row| row.try_into())?)
}

/// Kills a starting server once it has shown this many lines of progress, and returns the last.
fn kill_after(lines: usize, data: &Path) -> Result<String> {
    let mut command = Command::new(SERVER);
    command.args(["--listen", "127.0.0.1:0", "--data"]).arg(data).env_remove("RUST_LOG");
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let mut log = BufReader::new(child.stderr.take().context("no log")?).lines();
    let last = log.nth(lines - 1);
    child.kill()?;
    child.wait()?;
    let last = last.context("the server has stopped")??;
    ensure!(last.contains("updating the store"), "no progress is shown: {last}");
    Ok(last)
}
