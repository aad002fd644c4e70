//! `craps-load`: plays many tables at a server on this machine, and reports what that costs it.

#![allow(clippy::print_stdout, clippy::print_stderr, reason = "the report is its output")]

use std::{
    convert::Infallible,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use craps::internal::{Remote, Update, secure};
use craps_protocol::{Game, Invite, TableId, limits};
use craps_server::internal::{PasswordFlag, whole};
use craps_tests::{
    bot::Bot,
    crowd::Crowd,
    process::Process,
    table::{Pace, Seen, Table},
    timings::Timings,
    tournament,
};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use tokio::{
    net::{TcpStream, lookup_host},
    sync::watch,
    task::JoinSet,
    time::{Instant, sleep, sleep_until, timeout},
};

/// The next four are as in the load for Colyseus, so that the two reports compare.
const AT_ONCE: usize = 25;
const SETTLE: Duration = Duration::from_millis(500);
const WARM_UP: Duration = Duration::from_secs(3);
const SET_UP: Duration = Duration::from_secs(120);
/// How long after the end the watchers may take to have seen everything.
const CATCH_UP: Duration = Duration::from_secs(10);

/// Plays real matches with fair dice at a server on this machine, and prints one JSON line. Needs Linux.
#[derive(Parser)]
#[command(
    name = "craps-load",
    version,
    after_help = "Example:\n  craps-load 127.0.0.1:7711 --tables 1000 --seconds 10 --pid 4242"
)]
struct Args {
    #[arg(help = "An invite, or HOST[:PORT]; a loopback address in either case")]
    server: Invite,
    /// The game to play; in the casino game each seat has six bets on every roll
    #[arg(long, default_value = "classic", ignore_case = true)]
    game: GameName,
    /// Tables to play at, with two connections each
    #[arg(long, value_name = "N", value_parser = whole::<u32, 1, 10_000>, required_unless_present = "tournament", default_value = "1", hide_default_value = true)]
    tables: u32,
    /// How long to measure, after 3 seconds of warm-up
    #[arg(long, value_name = "S", value_parser = whole::<u32, 1, 600>, required_unless_present = "tournament", default_value = "1", hide_default_value = true)]
    seconds: u32,
    /// The server's process, to read its CPU time and memory
    #[arg(long)]
    pid: u32,
    /// Rolls a second at each table [default: as fast as the server answers]
    #[arg(long, value_name = "ROLLS_PER_TABLE_PER_S", value_parser = period)]
    rate: Option<Duration>,
    /// Watchers at the first table, each of whom must get every event
    #[arg(long, value_name = "N", default_value = "0", value_parser = whole::<u32, 0, 10_000>)]
    watchers: u32,
    /// People in the lobby, each of whom hears all its news
    #[arg(long, value_name = "N", default_value = "0", value_parser = whole::<u32, 0, 10_000>)]
    lobby: u32,
    /// People who enter the lobby each second, while as many leave it
    #[arg(long, value_name = "N", default_value = "0", value_parser = whole::<u32, 0, 1000>)]
    arrivals: u32,
    /// Instead of all that, hold a casino tournament of this many bots, to its end
    #[arg(long, value_name = "N", value_parser = whole::<u32, 2, { limits::TOURNAMENT_PLAYERS as u64 }>, conflicts_with_all = ["game", "tables", "seconds", "rate", "watchers", "lobby", "arrivals"])]
    tournament: Option<u32>,
    /// The tournament's rounds before its final
    #[arg(long, value_name = "N", default_value = "5", requires = "tournament", value_parser = whole::<u32, 1, { limits::TOURNAMENT_ROUNDS as u64 }>)]
    rounds: u32,
    #[command(flatten)]
    password: PasswordFlag,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum GameName {
    Classic,
    Casino,
}

/// What the tables and watchers have got through.
#[derive(Default)]
struct Tally {
    rolls: Timings,
    /// At the first table, and at each of its watchers.
    events: AtomicU64,
    watched: Vec<AtomicU64>,
    /// At the lobby, in place of someone who left.
    arrivals: AtomicU64,
}

type Clients = JoinSet<Result<Infallible>>;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let args = Args::parse();
    rlimit::increase_nofile_limit(u64::MAX)?;
    let server = Process(args.pid);
    if let Some(players) = args.tournament {
        println!("{}", hold_tournament(&args, players, server).await?);
        return Ok(());
    }
    let before = server.resident_kib()?;
    let watched = (0..args.watchers).map(|_| AtomicU64::default()).collect();
    let tally = Arc::new(Tally { watched, ..Tally::default() });
    let (start, started) = watch::channel(None);
    let mut clients = timeout(SET_UP, seat_everyone(&args, &tally, started))
        .await
        .context("seating everyone took too long")??;
    let mut report = tokio::select! {
        report = measure(&args, server, &tally, start) => report?,
        Some(stopped) = clients.join_next() => match stopped?? {},
    };
    report["server_rss_kb_before"] = json!(before);
    println!("{report}");
    Ok(())
}

async fn hold_tournament(args: &Args, players: u32, server: Process) -> Result<Value> {
    let (remote, cpu, mut began) = (find(args).await?, server.cpu()?, Instant::now());
    let started = |id| {
        eprintln!("tournament {id} has started");
        began = Instant::now();
    };
    let ended = tournament::hold(&remote, players, args.rounds, started).await?;
    Ok(json!({
        "tournament": ended.heading.id,
        "players": players,
        "rounds": args.rounds,
        "matches": ended.pairings.iter().filter(|pairing| pairing.match_id.is_some()).count(),
        "champion": ended.heading.champion,
        "ms": began.elapsed().as_millis() as u64,
        "server_cpu_ms": (server.cpu()? - cpu).as_millis() as u64,
        "server_rss_kb": server.resident_kib()?,
    }))
}

async fn seat_everyone(
    args: &Args,
    tally: &Arc<Tally>,
    started: watch::Receiver<Option<Instant>>,
) -> Result<Clients> {
    let remote = find(args).await?;
    let mut clients = Clients::new();
    let every = args.rate.unwrap_or_default();
    let game = if args.game == GameName::Casino { Game::CASINO } else { Game::Classic };
    let mut opening =
        stream::iter(0..args.tables).map(|_| Table::open(&remote, game)).buffered(AT_ONCE);
    let mut first_table = None;
    for number in 0..args.tables {
        let table = opening.next().await.context("no table")??;
        first_table.get_or_insert(table.id);
        // Spread over one period, as strangers' turns would be.
        let offset = every * number / args.tables;
        let (mut started, tally) = (started.clone(), Arc::clone(tally));
        let pace = async move {
            let start = started.wait_for(Option::is_some).await.ok().and_then(|start| *start);
            Pace { first: start.unwrap_or_else(Instant::now) + offset, every }
        };
        clients.spawn(table.play(pace, move |seen| match seen {
            Seen::Roll(took) => tally.rolls.add(took),
            Seen::Event if number == 0 => _ = tally.events.fetch_add(1, Relaxed),
            Seen::Event => {}
        }));
        if (number + 1) % 1000 == 0 {
            eprintln!("{} tables are seated", number + 1);
        }
    }
    let table = first_table.context("no table")?;
    for number in 0..tally.watched.len() {
        clients.spawn(watch_table(arrive(&remote, table).await?, Arc::clone(tally), number));
    }
    let (crowd, tally) =
        (Crowd::gather(remote.clone(), args.lobby as usize).await?, Arc::clone(tally));
    clients.spawn(crowd.stay(args.arrivals, move || _ = tally.arrivals.fetch_add(1, Relaxed)));
    Ok(clients)
}

/// Load is for one's own server, so it goes nowhere but to loopback.
async fn find(args: &Args) -> Result<Remote> {
    let Invite { address, key, .. } = args.server.clone();
    let found: Vec<_> = lookup_host((address.host(), address.port())).await?.collect();
    let local = found.iter().all(|found| found.ip().is_loopback());
    ensure!(local, "{address} is not a loopback address. Use 127.0.0.1 and the server's port");
    let socket = TcpStream::connect(&found[..]).await.context(format!("cannot reach {address}"))?;
    let key = key.unwrap_or(secure(socket).await?.1);
    Ok(Remote {
        address,
        key,
        password: args.password.get(),
        token: None,
        proofs: Vec::new(),
        preamble: Vec::new(),
    })
}

async fn arrive(remote: &Remote, table: TableId) -> Result<Bot> {
    let mut watcher = Bot::watch(remote, table).await?;
    watcher.arrive().await?;
    Ok(watcher)
}

/// The client's own checks stop it at any gap, so counting events is enough.
async fn watch_table(mut watcher: Bot, tally: Arc<Tally>, number: usize) -> Result<Infallible> {
    loop {
        if let Update::Event(..) = watcher.next().await? {
            tally.watched[number].fetch_add(1, Relaxed);
        }
    }
}

async fn measure(
    args: &Args,
    server: Process,
    tally: &Tally,
    start: watch::Sender<Option<Instant>>,
) -> Result<Value> {
    sleep(SETTLE).await;
    let idle = server.resident_kib()?;
    start.send(Some(Instant::now()))?;
    sleep(WARM_UP).await;
    tally.rolls.take();
    tally.arrivals.store(0, Relaxed);
    let (cpu, began) = (server.cpu()?, Instant::now());
    let mut resident = Vec::new();
    for second in 1..=args.seconds {
        sleep_until(began + Duration::from_secs(second.into())).await;
        let kib = server.resident_kib()?;
        eprintln!("{second} s: {} rolls, the server holds {kib} KiB", tally.rolls.count());
        resident.push(kib);
    }
    let (cpu, elapsed) = ((server.cpu()? - cpu).as_secs_f64(), began.elapsed().as_secs_f64());
    let (rolls, arrivals) = (tally.rolls.take(), tally.arrivals.load(Relaxed));
    ensure!(rolls.count() > 0, "no roll was completed");

    let events = tally.events.load(Relaxed);
    let caught_up = async {
        while tally.watched.iter().any(|seen| seen.load(Relaxed) < events) {
            sleep(Duration::from_millis(10)).await;
        }
    };
    timeout(CATCH_UP, caught_up).await.context("a watcher did not get every event")?;

    let round = |figure: f64, digits| (figure * 10_f64.powi(digits)).round() / 10_f64.powi(digits);
    Ok(json!({
        "tables": args.tables,
        "rolls": rolls.count(),
        "rolls_per_s": (rolls.count() as f64 / elapsed).round() as u64,
        "server_cpu_us_per_roll": round(cpu * 1e6 / rolls.count() as f64, 2),
        "server_busy": round(cpu / elapsed, 2),
        "p50_ms": round(rolls.millis(50), 3),
        "p99_ms": round(rolls.millis(99), 3),
        "server_rss_kb_idle": idle,
        "server_rss_kb_halfway": resident[resident.len() / 2],
        "server_rss_kb_loaded": resident.last(),
        "lobby": args.lobby,
        "arrivals_per_s": round(arrivals as f64 / elapsed, 1),
        "watchers": args.watchers,
        "watched_events": if args.watchers > 0 { events } else { 0 },
    }))
}

fn period(rate: &str) -> Result<Duration, &'static str> {
    let rate = rate.trim().parse::<f64>().ok().filter(|rate| (0.1..=10_000.0).contains(rate));
    rate.map(|rate| Duration::from_secs_f64(1.0 / rate)).ok_or("it must be from 0.1 to 10000")
}
