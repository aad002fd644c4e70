//! How soon clients are back in their matches after their server was killed.
//!
//! `cargo bench --bench comeback`

#![allow(clippy::print_stdout, clippy::print_stderr, reason = "the report is its output")]

use std::{collections::HashSet, convert::Infallible, time::Duration};

use anyhow::{Context, Result, bail};
use craps::internal::{Notice, Remote, Session, Update, idle_at};
use craps_protocol::{Name, Place};
use craps_tests::process::Running;
use serde_json::json;
use tokio::{
    sync::mpsc::{UnboundedReceiver, UnboundedSender, channel, unbounded_channel},
    task::{JoinSet, spawn_blocking},
    time::{Instant, sleep, timeout},
};

const SERVER: &str = env!("CARGO_BIN_EXE_craps-server-under-test");
const CLIENTS: usize = 3000;
/// Clients that arrive together. It is even, so that all of them are paired.
const AT_ONCE: usize = 50;
/// How many seconds the server stays down. After the longest, every client is at its longest pause.
const OUTAGES: [u64; 3] = [0, 3, 15];
/// No clock, since the clients never answer a prompt.
const RULES: [&str; 2] = ["--clock", "0"];
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Debug, PartialEq)]
enum Progress {
    Prompted,
    Back,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let start = || {
        let data = folder.path().to_owned();
        spawn_blocking(move || Running::start_with(SERVER, &data, &RULES))
    };
    let mut server = start().await??;
    let ((report, mut reports), mut clients) = (unbounded_channel(), JoinSet::new());
    while clients.len() < CLIENTS {
        for _ in 0..AT_ONCE {
            let name = format!("Player {}", clients.len()).parse()?;
            clients.spawn(hold_a_seat(server.remote.clone(), name, report.clone()));
        }
        wait_for(&mut reports, Progress::Prompted, AT_ONCE / 2).await?;
    }
    for outage in OUTAGES {
        drop(server);
        sleep(Duration::from_secs(outage)).await;
        let began = Instant::now();
        server = start().await??;
        tokio::select! {
            back = wait_for(&mut reports, Progress::Back, CLIENTS) => back?,
            Some(stopped) = clients.join_next() => match stopped?? {},
        }
        let all_back_ms = began.elapsed().as_millis();
        println!("{}", json!({ "clients": CLIENTS, "down_s": outage, "all_back_ms": all_back_ms }));
    }
    Ok(())
}

async fn wait_for(
    reports: &mut UnboundedReceiver<(Name, Progress)>,
    wanted: Progress,
    count: usize,
) -> Result<()> {
    let mut seen = HashSet::new();
    while seen.len() < count {
        let next = timeout(PATIENCE, reports.recv()).await.ok().flatten();
        let (name, progress) =
            next.with_context(|| format!("only {} of {count} clients are {wanted:?}", seen.len()))?;
        if progress == wanted {
            seen.insert(name.key());
        }
    }
    Ok(())
}

/// The real client's session and driver, keeping no files.
async fn hold_a_seat(
    server: Remote,
    name: Name,
    report: UnboundedSender<(Name, Progress)>,
) -> Result<Infallible> {
    let session = Session::sit(name.clone(), Place::Any, None, rand::make_rng());
    let (updates, mut shown) = channel(1);
    let mut client = std::pin::pin!(idle_at(&server, session, updates));
    loop {
        let progress = tokio::select! {
            end = &mut client => bail!("a client stopped: {end:?}"),
            Some(update) = shown.recv() => match update {
                Update::Prompt(_) => Progress::Prompted,
                Update::Notice(Notice::Reconnected) => Progress::Back,
                _ => continue,
            },
        };
        report.send((name.clone(), progress))?;
    }
}
