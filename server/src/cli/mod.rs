//! The `craps-server` program.

mod admin;
mod args;
mod backup;
pub(crate) mod flags;
pub(crate) mod logging;
mod serve;
pub(crate) mod signal;

use std::{
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use args::{Cli, Command};
use craps_protocol::{Refusal, printable};
use serde_json::json;

/// Runs `craps-server` with the process's arguments.
pub fn main() -> ExitCode {
    let cli = flags::arguments::<Cli>();
    let done = cli.data.folder().and_then(|data| {
        let folder = data.join("server");
        match &cli.command {
            Some(Command::Backup { file }) => backup(&folder, file, cli.json),
            Some(Command::Admin(command)) => {
                admin::run(&folder, command, cli.json)?.iter().try_for_each(|line| print(line))
            }
            None => serve::run(&cli, folder),
        }
    });
    let Err(error) = done else { return ExitCode::SUCCESS };
    let message = printable(&error.to_string());
    if cli.json {
        let code = error.downcast_ref::<Refusal>().map_or(json!("failed"), |why| json!(why.code));
        say(&json!({"event": "error", "code": code, "message": message}).to_string());
    }
    let _ = writeln!(io::stderr(), "{message}");
    ExitCode::FAILURE
}

/// The program's commands and flags, for its man pages and completions.
pub fn command() -> clap::Command {
    <Cli as clap::CommandFactory>::command()
}

fn backup(folder: &Path, copy: &Path, json: bool) -> anyhow::Result<()> {
    backup::run(folder, copy)?;
    let name = copy.display();
    if json {
        print(&json!({"event": "backed_up", "file": name.to_string()}).to_string())
    } else {
        print(&printable(&format!(
            "Copied the store to {name}. It holds the server's key: keep it private."
        )))
    }
}

/// Prints a command's result.
fn print(line: &str) -> anyhow::Result<()> {
    flags::check_written(writeln!(io::stdout(), "{line}"))
}

/// A server goes on serving when nobody reads its output.
fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}
