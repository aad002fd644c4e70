//! The `craps-server` program.

mod admin;
mod backup;
pub(crate) mod flags;
pub(crate) mod logging;
pub(crate) mod signal;

use std::{
    io::{self, Write},
    net::{Ipv4Addr, SocketAddr, ToSocketAddrs},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Args, Parser, Subcommand};
use craps_protocol::{Invite, Refusal, limits, printable};
use flags::{DataFlag, HostingFlags, PasswordFlag, RuleFlags, whole};
use serde_json::json;
use tokio::{runtime, sync::mpsc};

use crate::{
    Config, Server,
    net::{listen::reach_advice, relay::RelayNews},
    server::open_relay,
};

/// Among strangers, a table needs a clock.
const CLOCK: u32 = 60;

/// Hosts many craps tables, and logs every match. RULES are the tables' defaults.
#[derive(Parser)]
#[command(
    name = "craps-server",
    bin_name = "craps-server",
    version,
    after_help = "Example:\n  craps-server --advertise dice.example.org --clock 30"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    data: DataFlag,
    #[command(flatten)]
    password: PasswordFlag,
    /// Print JSON objects, one on each line
    #[arg(long, global = true)]
    json: bool,
    /// Also log each wager and roll
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    hosting: HostingFlags,
    /// Serve Prometheus metrics over HTTP, at /metrics of an address such as 127.0.0.1:9711 [default: off]
    #[arg(long, value_name = "ADDR", value_parser = metrics_address)]
    metrics: Option<SocketAddr>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Subcommand)]
enum Command {
    /// Copy the store, with the server's key, to a new file. The server may be running
    #[command(after_help = "Example:\n  craps-server backup craps-monday.db\n\n\
        To restore it, copy it to DIR/server/craps.db in a new folder DIR, and start the server \
        with --data DIR.")]
    Backup {
        /// Where to put the copy
        file: PathBuf,
    },
    /// Act on the running server. Being able to read its data folder is the only authority
    #[command(
        subcommand,
        after_help = "Examples:\n  craps-server admin who\n  craps-server admin ban Pest --data /var/lib/craps"
    )]
    Admin(admin::AdminCommand),
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
struct LimitFlags {
    /// The most connections, if the limit on open files allows that many
    #[arg(long, value_name = "N", default_value_t = limits::CONNECTIONS, value_parser = whole::<usize, 1, { u64::MAX }>)]
    max_connections: usize,
    /// The most connections from one address; loopback is exempt
    #[arg(long, value_name = "N", default_value_t = limits::CONNECTIONS_PER_ADDRESS, value_parser = whole::<usize, 1, { u64::MAX }>)]
    max_per_address: usize,
    /// The most open tables
    #[arg(long, value_name = "N", default_value_t = limits::TABLES, value_parser = whole::<usize, 1, { u64::MAX }>)]
    max_tables: usize,
    /// The most open tables that one address has opened; loopback is exempt [default: --max-per-address]
    #[arg(long, value_name = "N", value_parser = whole::<usize, 1, { u64::MAX }>)]
    max_tables_per_address: Option<usize>,
    /// The longest clock that a guest may choose; every table then needs one [default: no cap]
    #[arg(long, value_name = "SECONDS", value_parser = whole::<u32, 1, { limits::WAIT_SECONDS as u64 }>, allow_negative_numbers = true)]
    max_clock: Option<u32>,
    /// The longest grace time that a guest may choose [default: no cap]
    #[arg(long, value_name = "SECONDS", value_parser = whole::<u32, 1, { limits::WAIT_SECONDS as u64 }>, allow_negative_numbers = true)]
    max_grace: Option<u32>,
    /// The store's size from which new matches are refused, as in 500MiB [default: 10GiB]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_store: Option<u64>,
}

/// Runs `craps-server` with the process's arguments.
pub fn main() -> ExitCode {
    let cli = flags::arguments::<Cli>();
    let done = cli.data.folder().and_then(|data| {
        let folder = data.join("server");
        match &cli.command {
            Some(Command::Backup { file }) => backup(&folder, file, cli.json),
            Some(Command::Admin(command)) => {
                let lines = admin::run(&folder, command, cli.json)?;
                lines.iter().for_each(|line| say(line));
                Ok(())
            }
            None => serve(&cli, folder),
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

fn serve(cli: &Cli, folder: PathBuf) -> anyhow::Result<()> {
    let mut config = Config::new(folder);
    (config.max_clock, config.max_grace) = (cli.limits.max_clock, cli.limits.max_grace);
    // A cap lowers the usual times. One that the host has chosen is refused if it is above the cap.
    config.rules.clock = config.max_clock.map_or(CLOCK, |cap| cap.min(CLOCK));
    config.rules.grace = config.rules.grace.min(config.max_grace.unwrap_or(u32::MAX));
    config.rules = cli.rules.choices().over(&config.rules);
    config.listen = cli.hosting.listen;
    config.advertise.clone_from(&cli.hosting.advertise);
    config.metrics = cli.metrics;
    config.password = cli.password.get();
    config.max_connections = cli.limits.max_connections;
    config.max_per_address = cli.limits.max_per_address;
    config.max_tables = cli.limits.max_tables;
    config.max_tables_per_address = cli.limits.max_tables_per_address;
    config.max_store = cli.limits.max_store.unwrap_or(config.max_store);

    let _log = logging::log_to(io::stderr(), cli.verbose);
    // With one core there is no work to share, and the simpler scheduler costs less.
    let mut runtime = match std::thread::available_parallelism().map(usize::from) {
        Ok(1) => runtime::Builder::new_current_thread(),
        _ => runtime::Builder::new_multi_thread(),
    };
    let runtime = runtime.enable_all().build()?;
    let served = runtime.block_on(async {
        let mut stop = Box::pin(signal::stop_requested()?);
        let mut server = Server::open(&config)?;
        // A full disk must not keep a server from starting.
        if let Err(why) = server.allow_admin(&config.folder) {
            tracing::warn!(%why, "`craps-server admin` will not reach this server");
        }
        let (server, news) = tokio::select! {
            biased;
            opened = open_relay(server, cli.hosting.relay()) => opened?,
            () = &mut stop => return Ok(()),
        };
        let announcement = Announcement::of(&server, cli.json);
        announcement.print();
        tokio::spawn(announcement.follow(news));
        // On a worker, so that accepting a connection wakes no second thread.
        tokio::spawn(server.try_run(stop)).await??;
        tracing::info!("stopped");
        Ok(())
    });
    // A read of a stalled disk must not keep the process alive.
    runtime.shutdown_background();
    served
}

/// The program's commands and flags, for its man pages and completions.
pub fn command() -> clap::Command {
    <Cli as clap::CommandFactory>::command()
}

/// Tells the host where the server is.
struct Announcement {
    address: SocketAddr,
    invite: Invite,
    metrics: Option<SocketAddr>,
    json: bool,
}

impl Announcement {
    fn of(server: &Server, json: bool) -> Self {
        let invite = server.invite().clone();
        Self { address: server.address(), invite, metrics: server.metrics_address(), json }
    }

    fn print(&self) {
        let Self { address, invite, metrics, json } = self;
        if *json {
            let event = json!({
                "event": "listening",
                "address": address,
                "invite": invite.to_string(),
                "metrics": metrics,
            });
            return say(&event.to_string());
        }
        let version = env!("CARGO_PKG_VERSION");
        say(&format!("craps-server {version} is listening on {address}. Players run:"));
        say(&format!("\ncraps join {}\n", invite.quoted()));
        reach_advice(&invite.address).inspect(|advice| say(advice));
        metrics.inspect(|at| say(&format!("Metrics are at http://{at}/metrics")));
    }

    /// Prints it again whenever the relay changes the invite. The log has the rest of the news.
    async fn follow(mut self, mut news: mpsc::Receiver<RelayNews>) {
        while let Some(news) = news.recv().await {
            if let RelayNews::Moved(address) = news
                && address != self.invite.address
            {
                self.invite.address = address;
                self.print();
            }
        }
    }
}

fn backup(folder: &Path, copy: &Path, json: bool) -> anyhow::Result<()> {
    backup::run(folder, copy)?;
    let name = copy.display();
    if json {
        say(&json!({"event": "backed_up", "file": name.to_string()}).to_string());
    } else {
        say(&printable(&format!(
            "Copied the store to {name}. It holds the server's key: keep it private."
        )));
    }
    Ok(())
}

/// A server goes on serving when nobody reads its output.
fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// Metrics have no password, so a port alone is on loopback.
fn metrics_address(text: &str) -> Result<SocketAddr, String> {
    if let Ok(port) = text.trim().parse::<u16>() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    let found = text.trim().to_socket_addrs().ok().and_then(|mut found| found.next());
    found.ok_or_else(|| "give an address and a port, as in 127.0.0.1:9711".to_owned())
}

/// Reads a number of bytes, with or without a unit.
fn size(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let unit = match unit.trim() {
        "" | "b" => Some(1),
        unit => (1..).zip(["k", "m", "g", "t"]).find_map(|(power, prefix)| {
            match unit.strip_prefix(prefix)? {
                "" | "ib" => Some(1024_u64.pow(power)),
                "b" => Some(1000_u64.pow(power)),
                _ => None,
            }
        }),
    };
    let bytes =
        number.parse::<u64>().ok().zip(unit).and_then(|(number, unit)| number.checked_mul(unit));
    bytes.ok_or_else(|| "give a whole number of bytes, KiB, MiB or GiB, as in 500MiB".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_units() {
        assert_eq!(
            ["4096", "10GiB", " 5 mb", "2k"].map(size),
            [4096, 10 << 30, 5_000_000, 2048].map(Ok)
        );
        assert!(["", "-1", "1.5G", "ten", "9999999999T"].map(size).iter().all(Result::is_err));
    }
}
