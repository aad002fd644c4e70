//! The commands and flags of `craps-server`.

use std::{
    net::{Ipv4Addr, SocketAddr, ToSocketAddrs},
    path::PathBuf,
};

use clap::{Args, Parser, Subcommand};
use craps_protocol::{Game, limits};

use super::{
    admin::AdminCommand,
    flags::{DataFlag, GameName, HostingFlags, PasswordFlag, RuleFlags, whole},
};

/// Hosts many craps tables, and logs every match. Its rules are the defaults for classic
/// tables, and casino tables take its time limits and dice.
#[derive(Parser)]
#[command(
    name = "craps-server",
    bin_name = "craps-server",
    version,
    after_help = "Example:\n  craps-server --advertise dice.example.org --clock 30"
)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub data: DataFlag,
    #[command(flatten)]
    pub password: PasswordFlag,
    /// Print JSON objects, one on each line
    #[arg(long, global = true)]
    pub json: bool,
    /// Also log each wager, roll and game
    #[arg(short, long)]
    pub verbose: bool,
    #[command(flatten)]
    pub hosting: HostingFlags,
    /// Serve Prometheus metrics over HTTP, at /metrics of an address such as 127.0.0.1:9711 [default: off]
    #[arg(long, value_name = "ADDR", value_parser = metrics_address)]
    pub metrics: Option<SocketAddr>,
    #[command(flatten)]
    pub suggestion: SuggestionFlags,
    #[command(flatten)]
    pub rules: RuleFlags,
    #[command(flatten)]
    pub limits: LimitFlags,
}

#[derive(Subcommand)]
pub(super) enum Command {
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
    Admin(AdminCommand),
}

#[derive(Args)]
#[command(next_help_heading = "Lobby")]
pub(super) struct SuggestionFlags {
    /// The game that the lobby's forms offer first
    #[arg(long, ignore_case = true)]
    game: Option<GameName>,
    /// The rolls of the casino game that they offer first, 1 to 1000 [default: 30]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole::<u32, 1, { limits::ROLLS as u64 }>)]
    rolls: Option<u32>,
}

impl SuggestionFlags {
    pub(super) fn game(&self) -> anyhow::Result<Option<Game>> {
        Ok(match (self.game, self.rolls) {
            (Some(GameName::Classic), Some(_)) => {
                anyhow::bail!(
                    "--rolls is for the casino game. Leave it out, or give --game casino."
                )
            }
            (Some(GameName::Classic), None) => Some(Game::Classic),
            (Some(GameName::Casino), None) => Some(Game::CASINO),
            (_, rolls @ Some(_)) => Some(Game::Casino { rolls }),
            (None, None) => None,
        })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitFlags {
    /// The most connections, if the limit on open files allows that many
    #[arg(long, value_name = "N", default_value_t = limits::CONNECTIONS, value_parser = whole::<usize, 1, { u64::MAX }>)]
    pub max_connections: usize,
    /// The most connections from one address; loopback is exempt
    #[arg(long, value_name = "N", default_value_t = limits::CONNECTIONS_PER_ADDRESS, value_parser = whole::<usize, 1, { u64::MAX }>)]
    pub max_per_address: usize,
    /// The most open tables
    #[arg(long, value_name = "N", default_value_t = limits::TABLES, value_parser = whole::<usize, 1, { u64::MAX }>)]
    pub max_tables: usize,
    /// The most open tables that one address has opened; loopback is exempt [default: --max-per-address]
    #[arg(long, value_name = "N", value_parser = whole::<usize, 1, { u64::MAX }>)]
    pub max_tables_per_address: Option<usize>,
    /// The longest clock that a guest may choose; every table then needs one [default: no cap]
    #[arg(long, value_name = "SECONDS", value_parser = whole::<u32, 1, { limits::WAIT_SECONDS as u64 }>, allow_negative_numbers = true)]
    pub max_clock: Option<u32>,
    /// The longest grace time that a guest may choose [default: no cap]
    #[arg(long, value_name = "SECONDS", value_parser = whole::<u32, 1, { limits::WAIT_SECONDS as u64 }>, allow_negative_numbers = true)]
    pub max_grace: Option<u32>,
    /// The store's size from which new matches are refused, as in 500MiB [default: 10GiB]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub max_store: Option<u64>,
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
