//! What ssh guests cost a gateway, and how soon it answers them. Prints one JSON line. Needs Linux
//! and OpenSSH.
//!
//! `cargo bench --bench guests -- [GUESTS]`

#![allow(clippy::print_stdout, clippy::print_stderr, reason = "the report is its output")]

mod gateway;
mod guest;
mod openssh;
mod window;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use craps_tests::{process::Running, timings::Timings};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::json;
use tokio::{
    task::JoinSet,
    time::{Instant, interval, timeout},
};

use gateway::Gateway;
use guest::Guest;

/// Guests who log in at one time. They share an address, so each waits a second for their name.
const AT_ONCE: usize = 64;
/// How long the runs of `ssh` may take together, and how long all guests may take to log in.
const OPENSSH: Duration = Duration::from_secs(10);
const ARRIVING: Duration = Duration::from_secs(60);
const PLAYING: Duration = Duration::from_secs(25);

#[derive(Parser)]
struct Args {
    /// An even number
    #[arg(default_value_t = 500, value_parser = clap::value_parser!(u16).range(2..=900))]
    guests: u16,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let guests = Args::parse().guests;
    ensure!(guests.is_multiple_of(2), "{guests} guests cannot play in pairs");
    rlimit::increase_nofile_limit(u64::MAX)?;
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    // Every guest comes from one address.
    let flags = ["--max-tables-per-address", "10000"];
    let server =
        Running::start_with(env!("CARGO_BIN_EXE_craps-server-under-test"), data.path(), &flags)?;
    let gateway = Gateway::start(&server.remote, data.path())?;
    let idle_kib = gateway.process().resident_kib()?;

    let to_table = openssh::times_to_table(&server.remote, gateway.address, data.path());
    let to_table = timeout(OPENSSH, to_table).await.context("ssh showed no table")??;

    eprintln!("seating {guests} guests, who then play for {PLAYING:?}");
    let (keys, mut playing) = (Timings::default(), JoinSet::new());
    let arriving = stream::iter(0..guests)
        .map(|number| Guest::join(gateway.address, number))
        .buffer_unordered(AT_ONCE)
        .map_ok(|guest| drop(playing.spawn(guest.play(keys.clone()))))
        .try_collect::<()>();
    let began = Instant::now();
    timeout(ARRIVING, arriving).await.context("the guests took too long to log in")??;
    let (keys_while_arriving, arrived_after) = (keys.take(), began.elapsed());

    let (began, cpu_before) = (Instant::now(), gateway.process().cpu()?);
    let (mut samples, mut most_kib) = (interval(Duration::from_secs(1)), 0);
    while began.elapsed() < PLAYING {
        tokio::select! {
            _ = samples.tick() => most_kib = most_kib.max(gateway.process().resident_kib()?),
            Some(stopped) = playing.join_next() => match stopped?? {},
        }
    }
    let cpu = gateway.process().cpu()? - cpu_before;
    let keys = keys.take();
    let report = json!({
        "ssh_to_table_ms": {"median": to_table.millis(50), "most": to_table.millis(99)},
        "guests": guests,
        "idle_kib": idle_kib,
        "most_kib": most_kib,
        "kib_per_guest": most_kib.saturating_sub(idle_kib) / u64::from(guests),
        "keys": keys.count(),
        "key_to_screen_ms": {"median": keys.millis(50), "p99": keys.millis(99)},
        "all_arrived_s": arrived_after.as_secs_f64(),
        "key_to_screen_p99_ms_while_arriving": keys_while_arriving.millis(99),
        "gateway_cores": cpu.div_duration_f64(began.elapsed()),
    });
    println!("{report}");
    Ok(())
}
