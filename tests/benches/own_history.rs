//! Commands on a player's own history, when it is short and when it is ten times as long.
//!
//! `cargo bench --bench own_history`

#![allow(clippy::print_stdout, clippy::print_stderr, reason = "the report is its output")]

use std::{
    fs::{self, File},
    path::Path,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use craps_tests::{stock::stock_copies, timings::Timings};

const SIZES: [usize; 2] = [1_000, 10_000];
/// The two histories take turns, so that a machine whose speed drifts treats them alike.
const ROUNDS: usize = 40;
/// The client trusts its list of a folder only once that has been left alone for two seconds.
const SETTLE: Duration = Duration::from_millis(2100);

/// ID stands for a match from the middle of the history.
const COMMANDS: [&str; 5] = ["matches", "replay", "replay ID", "verify ID", "export ID"];

fn main() -> Result<()> {
    let mut histories = Vec::new();
    for size in SIZES {
        let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        let id = stock_copies(data.path(), size)?[size / 2].to_string();
        histories.push((data, id));
    }
    println!("| Milliseconds, median | {} matches | {} matches | Ratio |", SIZES[0], SIZES[1]);
    println!("| --- | --- | --- | --- |");
    let row = |name: &str, command: &str, prepare: fn(&Path) -> Result<()>| -> Result<()> {
        let timings = SIZES.map(|_| Timings::default());
        for _ in 0..ROUNDS {
            for ((data, id), timings) in histories.iter().zip(&timings) {
                prepare(data.path())?;
                timings.add(run(&command.replace("ID", id), data.path())?);
            }
        }
        let [short, long] = timings.map(|timings| timings.take().millis(50));
        println!("| {name} | {short:.1} | {long:.1} | {:.1} |", long / short);
        Ok(())
    };
    thread::sleep(SETTLE);
    for command in COMMANDS {
        row(&format!("`craps {command}`"), command, |_| Ok(()))?;
    }
    row("`craps matches`, just after the folder has changed", "matches", touch_folder)
}

fn touch_folder(data: &Path) -> Result<()> {
    let path = data.join("matches/touched");
    File::create(&path)?;
    Ok(fs::remove_file(path)?)
}

fn run(command: &str, data: &Path) -> Result<Duration> {
    let mut program = Command::new(env!("CARGO_BIN_EXE_craps-under-test"));
    program.args(command.split(' ')).arg("--data").arg(data).stdin(Stdio::null());
    let began = Instant::now();
    let output = program.output()?;
    ensure!(output.status.success() && !output.stdout.is_empty(), "{command} gave {output:?}");
    Ok(began.elapsed())
}
