//! How soon a server with a large store serves after a start. Prints one JSON line. Needs Linux.
//!
//! `cargo bench --bench restart`

#![allow(clippy::print_stdout, clippy::print_stderr, reason = "the report is its output")]

use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Result, bail, ensure};
use craps_protocol::{Reply, Request, TableRow};
use craps_server::internal::Store;
use craps_tests::{process::Running, stock::stock};
use serde_json::json;

const FINISHED: usize = 100_000;
const UNFINISHED: usize = 5_000;
const RESTARTS: usize = 5;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    eprintln!("storing {FINISHED} finished matches and {UNFINISHED} unfinished");
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let size = || fs::metadata(Store::path_in(&data.path().join("server"))).map(|file| file.len());
    stock(data.path(), FINISHED, 0)?;
    let bytes_per_match = size()? / FINISHED as u64;
    stock(data.path(), 0, UNFINISHED)?;

    let (took, read_bytes) = restart(data.path()).await?;

    let fresh = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    stock(fresh.path(), 0, UNFINISHED)?;
    let report = json!({
        "seconds": took.as_secs_f64(),
        "read_bytes": read_bytes,
        "read_bytes_without_finished": restart(fresh.path()).await?.1,
        "store_bytes": size()?,
        "bytes_per_match": bytes_per_match,
    });
    println!("{report}");
    Ok(())
}

/// The median time from starting a server until it has listed every table, and the bytes it read.
async fn restart(data: &Path) -> Result<(Duration, u64)> {
    let mut restarts = Vec::new();
    for _ in 0..RESTARTS {
        let began = Instant::now();
        let server = Running::start(env!("CARGO_BIN_EXE_craps-server-under-test"), data)?;
        let mut channel = server.remote.connect().await?;
        let mut tables: Vec<TableRow> = Vec::new();
        while tables.len() < UNFINISHED {
            channel.send(&Request::Tables { after: tables.last().map(|row| row.table) }).await?;
            let Reply::Tables(page) = channel.receive().await? else { bail!("no list came") };
            ensure!(!page.is_empty(), "only {} tables came back", tables.len());
            tables.extend(page);
        }
        restarts.push((began.elapsed(), server.process().bytes_read()?));
    }
    restarts.sort();
    Ok(restarts[RESTARTS / 2])
}
