//! Lists and fetches from a small store and a large one, and what that does to live tables.
//!
//! `cargo bench --bench history`

#![allow(clippy::print_stdout, clippy::print_stderr, reason = "the report is its output")]

use std::{future::ready, time::Duration};

use anyhow::{Result, bail};
use craps::internal::Remote;
use craps_protocol::{Game, MatchId, Name, Reply, Request, limits};
use craps_tests::{
    process::Running,
    stock::stock,
    table::{Pace, Seen, Table},
    timings::Timings,
};
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use tokio::{
    task::JoinSet,
    time::{Instant, sleep},
};

const SIZES: [usize; 2] = [1_000, 100_000];
/// The two stores take turns, so that a machine whose speed drifts treats them alike.
const ROUNDS: usize = 5;
const ROUND: Duration = Duration::from_secs(2);
const LIVE_TABLES: u32 = 20;
const ROLL_EVERY: Duration = Duration::from_millis(20);

const ROWS: [&str; 6] = [
    "first page of the list",
    "first page of one player's list",
    "fetching a match picked at random",
    "fetching it again, now that it is in memory",
    "a live roll, with nobody reading",
    "a live roll, with a reader that never pauses",
];

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let mut stores = Vec::new();
    for size in SIZES {
        eprintln!("storing {size} matches");
        let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        let ids = stock(data.path(), size, 0)?;
        let server = Running::start(env!("CARGO_BIN_EXE_craps-server-under-test"), data.path())?;
        stores.push((server, ids, ROWS.map(|_| Timings::default()), data));
    }
    let mut rng = StdRng::seed_from_u64(0);
    for _ in 0..ROUNDS {
        for (server, ids, [lists @ .., alone, beside], _) in &stores {
            beside_live_tables(&server.remote, alone, idle()).await?;
            beside_live_tables(&server.remote, beside, read(&server.remote, ids, lists, &mut rng))
                .await?;
        }
    }
    println!("| Milliseconds, median / p99 | {} matches | {} matches |", SIZES[0], SIZES[1]);
    println!("| --- | --- | --- |");
    for (row, name) in ROWS.into_iter().enumerate() {
        let cells = stores.iter().map(|(_, _, timings, _)| {
            let timings = timings[row].take();
            format!(" {:.2} / {:.2} |", timings.millis(50), timings.millis(99))
        });
        println!("| {name} |{}", cells.collect::<String>());
    }
    Ok(())
}

async fn idle() -> Result<()> {
    sleep(ROUND).await;
    Ok(())
}

/// Times the rolls of some tables for as long as `work` takes.
async fn beside_live_tables(
    server: &Remote,
    rolls: &Timings,
    work: impl Future<Output = Result<()>>,
) -> Result<()> {
    let mut tables = JoinSet::new();
    for number in 0..LIVE_TABLES {
        let (table, rolls) = (Table::open(server, Game::Classic).await?, rolls.clone());
        let first = Instant::now() + ROLL_EVERY * number / LIVE_TABLES;
        tables.spawn(table.play(ready(Pace { first, every: ROLL_EVERY }), move |seen| {
            if let Seen::Roll(took) = seen {
                rolls.add(took);
            }
        }));
    }
    tokio::select! {
        done = work => done,
        Some(stopped) = tables.join_next() => match stopped?? {},
    }
}

async fn read(
    server: &Remote,
    ids: &[MatchId],
    timings: &[Timings; 4],
    rng: &mut StdRng,
) -> Result<()> {
    let until = Instant::now() + ROUND;
    while Instant::now() < until {
        // A new connection before the limit on requests is reached.
        let mut channel = server.connect().await?;
        for &id in ids.sample(rng, limits::REQUEST_RATE as usize / 5) {
            let list = |player| Request::Matches { player, before: None };
            let requests =
                [list(None), list(Some(Name::player(7))), Request::Fetch(id), Request::Fetch(id)];
            for (request, timings) in requests.iter().zip(timings) {
                let asked = Instant::now();
                channel.send(request).await?;
                loop {
                    match channel.receive().await? {
                        Reply::Event(_) => {}
                        Reply::Matches(rows) if !rows.is_empty() => break,
                        Reply::Fetched => break,
                        other => bail!("the server answered {other:?}"),
                    }
                }
                timings.add(asked.elapsed());
            }
        }
    }
    Ok(())
}
