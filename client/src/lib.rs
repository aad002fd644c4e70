//! The `craps` program. Its interface is its command line; programs use `--json`, or the
//! `craps-protocol` crate.

mod alarm;
mod cli;
mod commands;
mod croupier;
mod failure;
mod history;
mod home;
mod line;
mod link;
mod lists;
mod login;
mod odds;
mod pilot;
mod screen;
mod session;
mod setting;
mod sitting;
mod stats;
mod update;
mod view;

use std::{io, process::ExitCode};

use craps_server::internal::log_to;

use crate::{
    cli::{Cli, Command},
    failure::{Failure, Kind},
    home::Home,
    line::{console, json},
    setting::Setting,
};

/// What the tests and the load generator drive. It is no part of the public interface and may
/// change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        failure::{Failure, Kind},
        link::{Remote, ServerChannel, introduce, secure},
        session::{Effect, End, Session, Ticket},
        update::{Action, Answer, Arrival, Ask, Notice, Prompt, Update},
    };
}

/// Runs `craps` with the process's arguments.
#[doc(hidden)]
pub fn main() -> ExitCode {
    let cli = craps_server::internal::arguments::<Cli>();
    let as_json = cli.looks.json;
    match run(cli) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) if failure.kind == Kind::OutputClosed => ExitCode::SUCCESS,
        Err(failure) => {
            if as_json {
                let _ = console::print(json::error(&failure));
            }
            console::warn(failure.to_string());
            ExitCode::from(if failure.kind == Kind::Usage { 2 } else { 1 })
        }
    }
}

fn run(cli: Cli) -> Result<(), Failure> {
    let home = Home::new(cli.data.folder().map_err(|why| Failure::new(Kind::Io, why.to_string()))?);
    let setting = Setting { home, looks: cli.looks };
    let _log = diagnostics(&cli, &setting);
    // The face has this thread. Of two more, one can wait for the disk while a host's server runs.
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
    let runtime = runtime.map_err(|why| Failure::new(Kind::Io, format!("Cannot start: {why}.")))?;
    let done = runtime.block_on(commands::run(cli.command, &setting));
    // A look-up of a host name that hangs must not keep the process alive.
    runtime.shutdown_background();
    done
}

/// On request, to standard error. A host's log, and anything while the screen is up, goes to a file.
fn diagnostics(cli: &Cli, setting: &Setting) -> Option<impl Sized + use<>> {
    let asked = cli.looks.verbose || std::env::var_os("RUST_LOG").is_some();
    if asked && !setting.has_screen() {
        return Some(log_to(io::stderr(), cli.looks.verbose));
    }
    let may_host = matches!(cli.command, Some(Command::Host(_)))
        || (cli.command.is_none() && setting.has_screen());
    // A data folder that cannot be written is reported by whatever needs it next.
    let file = (asked || may_host).then(|| setting.home.diagnostics().ok())??;
    Some(log_to(file, cli.looks.verbose))
}
