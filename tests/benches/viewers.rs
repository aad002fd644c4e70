//! What a crowd at one live match's web page costs its players, and how soon the crowd sees a roll.
//!
//! `cargo bench --bench viewers`

#![allow(clippy::print_stdout, reason = "the report is its output")]

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    sync::{Arc, Mutex, PoisonError},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use craps::internal::Update;
use craps_protocol::{Game, MatchId};
use craps_tests::{
    bot::Bot,
    process::{Owned, Process, Running},
    table::{Pace, Seen, Table},
    timings::Timings,
};
use futures_util::future::try_join_all;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt},
    net::TcpStream,
    runtime::{Builder, Runtime},
    sync::{mpsc, oneshot},
    time::{Instant, sleep},
};

const CROWDS: [usize; 2] = [0, 1000];
const ROLLS: usize = 200;
/// Several times as fast as people play.
const PACE: Duration = Duration::from_millis(150);

/// When a player saw each event of the match.
type Events = Arc<Mutex<Vec<Instant>>>;

fn main() -> Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    println!("| Viewers | A roll for its players, ms, p50 / p99 | Then for a viewer | Gateway |");
    println!("| --- | --- | --- | --- |");
    CROWDS.into_iter().try_for_each(|viewers| runtime()?.block_on(measure(viewers)))
}

fn runtime() -> Result<Runtime> {
    Ok(Builder::new_current_thread().enable_all().build()?)
}

async fn measure(viewers: usize) -> Result<()> {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let program = env!("CARGO_BIN_EXE_craps-server-under-test");
    let server = Running::start_with(program, folder.path(), &["--to", "99", "--chips", "1000"])?;
    let (gateway, address) = start_gateway(&server, &folder.path().join("gateway"))?;
    let table = Table::open(&server.remote, Game::default()).await?;
    let mut watcher = Bot::watch(&server.remote, table.id).await?;

    let (rolls, lags, events) = (Timings::default(), Timings::default(), Events::default());
    let (go, gone) = oneshot::channel();
    let pace = async { Pace { first: gone.await.unwrap_or_else(|_| Instant::now()), every: PACE } };
    let play = table.play(pace, |seen| match seen {
        Seen::Event => events.lock().unwrap_or_else(PoisonError::into_inner).push(Instant::now()),
        Seen::Roll(wait) => rolls.add(wait),
    });
    let watch = async {
        let id = loop {
            if let Update::Event(moment, _) = watcher.next().await? {
                break moment.after.id();
            }
        };
        drop(watcher);
        let (arrived, mut arrivals) = mpsc::unbounded_channel();
        let crowd: Vec<_> = (0..viewers)
            .map(|_| view(address.clone(), id, arrived.clone(), events.clone(), lags.clone()))
            .collect();
        // On a thread of its own, so that reading for the crowd is not counted as the players' wait.
        let crowd = thread::spawn(|| runtime()?.block_on(try_join_all(crowd)));
        drop(arrived);
        for _ in 0..viewers {
            arrivals.recv().await.context("a viewer was not let in")?;
        }
        lags.take();
        let _ = go.send(Instant::now());
        while rolls.count() < ROLLS {
            sleep(PACE).await;
        }
        ensure!(viewers == 0 || !crowd.is_finished(), "a viewer was dropped");
        Ok(())
    };
    let began = Instant::now();
    tokio::select! {
        stopped = play => match stopped? {},
        watched = watch => watched?,
    }

    let (rolls, lags, process) = (rolls.take(), lags.take(), Process(gateway.0.id()));
    let [rolls, lags] = [rolls, lags].map(|it| match it.count() {
        0 => String::new(),
        _ => format!("{:.1} / {:.1}", it.millis(50), it.millis(99)),
    });
    let cpu = 100.0 * process.cpu()?.div_duration_f64(began.elapsed());
    let memory = process.resident_kib()? / 1024;
    println!("| {viewers} | {rolls} | {lags} | {cpu:.0}% of a core, {memory} MiB |");
    Ok(())
}

/// Also gives the address of its pages.
fn start_gateway(server: &Running, data: &Path) -> Result<(Owned, String)> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_craps-under-test"));
    command.args(["gateway", &server.invite, "--json", "--listen", "127.0.0.1:0", "--web", "0"]);
    let mut gateway = Owned(command.arg("--data").arg(data).stdout(Stdio::piped()).spawn()?);
    let mut line = String::new();
    BufReader::new(gateway.0.stdout.take().context("no output")?).read_line(&mut line)?;
    let listening: serde_json::Value = serde_json::from_str(&line)?;
    Ok((gateway, listening["web_address"].as_str().context(line)?.to_owned()))
}

/// Adds to `lags` how long ago a player saw the oldest event of each update after the first.
async fn view(
    address: String,
    id: MatchId,
    arrived: mpsc::UnboundedSender<()>,
    events: Events,
    lags: Timings,
) -> Result<()> {
    let mut socket = TcpStream::connect(address).await?;
    socket.write_all(format!("GET /match/{id}/live HTTP/1.0\r\n\r\n").as_bytes()).await?;
    let (mut lines, mut reached) = (tokio::io::BufReader::new(socket).lines(), None);
    while let Some(line) = lines.next_line().await? {
        let Some(seq) = line.strip_prefix("id: ") else { continue };
        match reached.replace(seq.parse::<usize>()?) {
            None => arrived.send(())?,
            Some(oldest) => {
                let events = events.lock().unwrap_or_else(PoisonError::into_inner);
                lags.add(events.get(oldest).map_or(Duration::ZERO, Instant::elapsed));
            }
        }
    }
    bail!("the stream has ended")
}
