//! The `craps` process: reads its arguments and variables, and runs one command with them.

mod echo;
mod job_control;
mod log_file;
mod stdio;
mod stdio_screen;

use std::{env, io, process::ExitCode, sync::Arc};

use jiff::tz::TimeZone;
use log_file::LogFile;
use stdio::Stdio;

use super::{
    args::{Cli, Command},
    command::{self, report},
    guest,
};
use crate::{
    data::DataDir,
    embedded::log_to,
    environment::{Access, Environment, Variables},
    failure::{Failure, Kind},
    plan::{Setup, shared_flags},
};

/// Runs `craps` with the process's arguments.
pub fn main() -> ExitCode {
    let cli = shared_flags::arguments::<Cli>();
    let as_json = cli.flags.json;
    ExitCode::from(report(run(cli), as_json, &Stdio))
}

fn run(cli: Cli) -> Result<(), Failure> {
    let folder = cli.data.folder().map_err(|why| Failure::new(Kind::Io, why.to_string()))?;
    let variable = |name: &str| Some(env::var_os(name)?.to_string_lossy().into_owned());
    let env = Environment {
        terminal: Arc::new(Stdio),
        variables: Variables::read(variable, whoami::username().ok(), TimeZone::system()),
        flags: cli.flags,
        data: DataDir::new(folder),
        access: Access::Owner(|line, env| Box::pin(guest::run(line, env))),
    };
    // Or crossterm would apply this process's NO_COLOR to every screen that it draws.
    crossterm::style::force_color_output(true);
    let _log = start_logging(&cli, &env);
    // The frontend has this thread. Of two more, one can wait for the disk while a host's server runs.
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
    let runtime = runtime.map_err(|why| Failure::new(Kind::Io, format!("Cannot start: {why}.")))?;
    let done = runtime.block_on(command::run(cli.command, &env));
    // A look-up of a host name that hangs must not keep the process alive.
    runtime.shutdown_background();
    done
}

/// Logs to standard error on request, and always for a gateway. A host's log, and any log while the
/// screen is up, goes to a file.
fn start_logging(cli: &Cli, env: &Environment) -> Option<impl Sized + use<>> {
    let asked = cli.flags.verbose || env::var_os("RUST_LOG").is_some_and(|log| !log.is_empty());
    let is_gateway = matches!(cli.command, Some(Command::Gateway(_)));
    if is_gateway || (asked && !env.has_screen()) {
        return Some(log_to(io::stderr(), cli.flags.verbose));
    }
    let may_host = matches!(cli.command, Some(Command::Visit(Setup::Host(_))))
        || (cli.command.is_none() && env.has_screen());
    // A data folder that cannot be written is reported by whatever needs it next.
    let file =
        (asked || may_host).then(|| env.data.diagnostics().and_then(LogFile::create).ok())??;
    Some(log_to(file, cli.flags.verbose))
}
