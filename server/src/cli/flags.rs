//! The flags that `craps` and `craps-server` share.

use std::{
    io::{self, Write},
    net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs},
    path::PathBuf,
};

use anyhow::Context;
use clap::{
    Args, Parser, ValueEnum,
    error::{ContextKind, ContextValue},
};
use craps_protocol::{
    Address, Alternate, DEFAULT_PORT, DiceKind, Password, RollList, RuleChoices, limits, printable,
    trimmed,
};
use serde_json::json;

use crate::net::relay::{CONTROL_PORT, RelaySecret, RelaySettings};

/// Parses the process's arguments, or exits. Clap quotes a value that it refuses, so that is made
/// safe for the terminal first.
pub fn arguments<T: Parser>() -> T {
    T::try_parse().unwrap_or_else(|mut error| {
        for kind in
            [ContextKind::InvalidValue, ContextKind::InvalidArg, ContextKind::InvalidSubcommand]
        {
            if let Some(ContextValue::String(quoted)) = error.get(kind) {
                error.insert(kind, ContextValue::String(printable(quoted)));
            }
        }
        error.remove(ContextKind::Suggested);
        if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") {
            let text = error.to_string();
            let message = text.lines().next().unwrap_or_default().trim_start_matches("error: ");
            let event = json!({"event": "error", "code": "usage", "message": message});
            let _ = writeln!(io::stdout(), "{event}");
        }
        if !error.use_stderr() {
            let failed = check_written(error.print()).inspect_err(|why| {
                let _ = writeln!(io::stderr(), "{why}");
            });
            std::process::exit(failed.is_err().into());
        }
        error.exit()
    })
}

/// Fails if output was lost, unless its reader has closed the pipe and so wants no more.
pub(super) fn check_written(written: io::Result<()>) -> anyhow::Result<()> {
    match written {
        Err(why) if why.kind() != io::ErrorKind::BrokenPipe => {
            anyhow::bail!("Cannot write the output: {why}.")
        }
        _ => Ok(()),
    }
}

/// What `--game` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[allow(missing_docs, reason = "clap would print them in the help")]
pub enum GameName {
    Classic,
    Casino,
}

/// RULES.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// Wins that take a match, 1 to 99 [default: 3]
    #[arg(long, value_name = "N", value_parser = whole::<u32, 1, { limits::WINS as u64 }>, allow_negative_numbers = true)]
    pub to: Option<u32>,
    /// When the dice pass: after each roll, or after each game [default: roll]
    #[arg(long, value_name = "roll|game")]
    pub alternate: Option<Alternate>,
    /// Chips each player starts with [default: 100, but 500 in the casino game]
    #[arg(long, value_name = "N", value_parser = whole::<u64, 1, { limits::STAKE }>, allow_negative_numbers = true)]
    pub chips: Option<u64>,
    /// Practice dice: the same rolls every time for this whole number
    #[arg(long, value_name = "S", value_parser = seed, allow_negative_numbers = true, conflicts_with = "dice")]
    pub seed: Option<i64>,
    /// Practice dice: these rolls, repeating, as in "4 3, 6 6, 2 5"
    #[arg(long, value_name = "LIST")]
    pub dice: Option<RollList>,
    /// How long a turn may take, or 0 for no limit [default: 0, but 60 on craps-server]
    #[arg(long, value_name = "SECONDS", value_parser = whole::<u32, 0, { limits::WAIT_SECONDS as u64 }>, allow_negative_numbers = true)]
    pub clock: Option<u32>,
    /// How long the seat of a player who is away is held [default: 120]
    #[arg(long, value_name = "SECONDS", value_parser = whole::<u32, 1, { limits::WAIT_SECONDS as u64 }>, allow_negative_numbers = true)]
    pub grace: Option<u32>,
}

impl RuleFlags {
    /// The rules that were given.
    pub fn choices(&self) -> RuleChoices {
        let mut choices = RuleChoices::default();
        choices.to = self.to;
        choices.alternate = self.alternate;
        choices.chips = self.chips;
        choices.clock = self.clock;
        choices.grace = self.grace;
        choices.dice = self.seed.map(DiceKind::Seed).or(self.dice.clone().map(DiceKind::List));
        choices
    }
}

/// Where a server listens, and where it says it is.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Hosting")]
pub struct HostingFlags {
    /// Where to listen; port 0 picks one [default: port 7711 of every interface]
    #[arg(long, value_name = "ADDR:PORT", value_parser = socket_address::<DEFAULT_PORT>)]
    pub listen: Option<SocketAddr>,
    /// The address to put in the invite, if guests come through a router or a tunnel
    #[arg(long, value_name = "HOST[:PORT]", value_parser = advertised)]
    pub advertise: Option<String>,
    /// Take guests through this bore server, which needs no change to your router
    #[arg(long, value_name = "HOST[:PORT]", value_parser = relay_address, conflicts_with = "advertise")]
    pub relay: Option<Address>,
    /// The relay's secret, if it has one
    #[arg(long, env = "CRAPS_RELAY_SECRET", hide_env_values = true, value_name = "TEXT")]
    pub relay_secret: Option<RelaySecret>,
}

impl HostingFlags {
    /// The relay, if one was given. An empty secret is none.
    pub fn relay(&self) -> Option<RelaySettings> {
        let secret = self.relay_secret.clone().filter(|secret| !secret.is_empty());
        Some(RelaySettings { address: self.relay.clone()?, secret })
    }
}

/// The password, for a server and for its clients.
#[derive(Args, Clone, Debug, Default)]
pub struct PasswordFlag {
    /// The server's password, which guards playing, watching and history
    #[arg(long, env = "CRAPS_PASSWORD", hide_env_values = true, value_parser = Password::parse, help_heading = None)]
    password: Option<Password>,
}

impl From<Option<Password>> for PasswordFlag {
    fn from(password: Option<Password>) -> Self {
        Self { password }
    }
}

impl PasswordFlag {
    /// The password, unless it is missing or empty.
    pub fn get(&self) -> Option<Password> {
        self.password.clone().filter(|password| !password.0.is_empty())
    }
}

/// Where both programs keep their files.
#[derive(Args, Clone, Debug, Default)]
pub struct DataFlag {
    /// Where matches, keys and seats are kept [default: the platform's data folder]
    #[arg(long, env = "CRAPS_DATA", hide_env_values = true, value_name = "DIR", global = true, value_parser = any_path())]
    data: Option<PathBuf>,
}

impl DataFlag {
    /// The folder that was given, or else the platform's.
    pub fn folder(&self) -> anyhow::Result<PathBuf> {
        let platform = || Some(directories::BaseDirs::new()?.data_local_dir().join("craps"));
        let given = self.data.clone().filter(|path| !path.as_os_str().is_empty());
        given.or_else(platform).context("There is no home folder. Name a folder with --data.")
    }
}

/// Unlike clap's own, takes an empty path, since an empty variable means that it is not set.
fn any_path() -> impl clap::builder::TypedValueParser<Value = PathBuf> {
    clap::builder::TypedValueParser::map(clap::builder::OsStringValueParser::new(), PathBuf::from)
}

/// Reads a whole number from `LEAST` to `MOST`.
pub fn whole<T: TryFrom<u64>, const LEAST: u64, const MOST: u64>(text: &str) -> Result<T, String> {
    let number = trimmed(text).parse().ok().filter(|number| (LEAST..=MOST).contains(number));
    number.and_then(|number: u64| number.try_into().ok()).ok_or_else(|| match MOST {
        u64::MAX => format!("it must be a whole number, {LEAST} or more"),
        _ => format!("it must be a whole number from {LEAST} to {MOST}"),
    })
}

/// Reads a seed.
pub fn seed(text: &str) -> Result<i64, String> {
    trimmed(text).parse().map_err(|_| "a seed is a whole number that fits in 64 bits".to_owned())
}

/// Reads `ADDR:PORT`, a port alone, or an address alone, which gets `USUAL_PORT`.
pub fn socket_address<const USUAL_PORT: u16>(text: &str) -> Result<SocketAddr, String> {
    let text = trimmed(text);
    if let Ok(port) = text.trim_start_matches(':').parse::<u16>()
        && !text.starts_with("::")
    {
        return Ok((Ipv4Addr::UNSPECIFIED, port).into());
    }
    if let Ok(ip) = text.trim_matches(['[', ']']).parse::<IpAddr>() {
        return Ok((ip, USUAL_PORT).into());
    }
    let found = text.to_socket_addrs().ok().and_then(|mut found| found.next());
    found.ok_or_else(|| {
        format!("give an address and a port, as in 0.0.0.0:{USUAL_PORT} or [::]:{USUAL_PORT}")
    })
}

/// Reads `HOST[:PORT]`.
pub fn advertised(text: &str) -> Result<String, craps_protocol::Invalid> {
    Address::parse(text, DEFAULT_PORT).map(|_| text.to_owned())
}

/// Reads a relay's `HOST`, with a `:PORT` if its control port is not bore's usual one.
pub fn relay_address(text: &str) -> Result<Address, craps_protocol::Invalid> {
    Address::parse(text, CONTROL_PORT)
}
