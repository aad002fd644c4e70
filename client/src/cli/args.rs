//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use craps_protocol::{Invite, MatchId, Name, Title};

use super::{gateway_web::WebFlags, since::Since};
use crate::{
    environment::OutputFlags,
    plan::{
        GameName, LobbyArgs, Setup, TablesArgs, WatchArgs,
        shared_flags::{DataFlag, HostingFlags, PasswordFlag, socket_address, whole},
    },
    ssh::limits,
};

/// Two-player craps in the terminal, with dice that nobody can foresee or steer.
#[derive(Parser)]
#[command(
    name = "craps",
    bin_name = "craps",
    version,
    propagate_version = true,
    after_help = "With no command, a menu opens, which needs the full screen. Every command also works\nwith --plain or --json.\n\nExamples:\n  craps play\n  craps host"
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten, next_help_heading = "General")]
    pub data: DataFlag,
    #[command(flatten)]
    pub flags: OutputFlags,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    #[command(flatten)]
    Visit(Setup),
    /// Enter a server's lobby, to talk, challenge someone or pick a table
    #[command(after_help = "Example:\n  craps lobby dice.example.org --name Ana")]
    Lobby(LobbyArgs),
    /// Make a name yours on a server
    #[command(
        after_help = "Run it again to see the code again.\n\nExample:\n  craps claim dice.example.org --name Ana"
    )]
    Claim(ClaimArgs),
    /// List a server's public tables
    #[command(after_help = "Example:\n  craps tables dice.example.org")]
    Tables(TablesArgs),
    /// Watch a table live, from its match's first event
    #[command(
        after_help = "Examples:\n  craps watch dice.example.org 7KQ2MD\n  craps watch dice.example.org --follow"
    )]
    Watch(WatchArgs),
    /// List the latest matches in your history or a server's
    #[command(after_help = "Example:\n  craps matches --server dice.example.org --player Ana")]
    Matches(MatchesArgs),
    /// Show a server's league table, or one player's record
    #[command(
        after_help = "Examples:\n  craps standings dice.example.org --since 7d\n  craps standings dice.example.org --player Ana --versus Bo"
    )]
    Standings(StandingsArgs),
    /// List a server's tournaments, or show one
    #[command(
        after_help = "Examples:\n  craps tournaments dice.example.org\n  craps tournaments dice.example.org 7KQ2MD\n  craps tournaments dice.example.org 7KQ2MD --format html > evening.html"
    )]
    Tournaments(TournamentsArgs),
    /// Play a logged match back
    #[command(after_help = "Example:\n  craps replay k7f3 --speed 2")]
    Replay(ReplayArgs),
    /// Print a logged match
    #[command(after_help = "Example:\n  craps export --format jsonl > match.jsonl")]
    Export(ExportArgs),
    /// Recompute every die and result of a logged match
    #[command(after_help = "Example:\n  craps verify match.jsonl")]
    Verify(MatchArgs),
    /// Show your results, and how usual your rolls have been
    #[command(after_help = "Example:\n  craps stats")]
    Stats,
    /// List the built-in betting strategies, or print one to start from
    #[command(after_help = "Example:\n  craps strategies iron-cross > mine.txt")]
    Strategies {
        /// The one to print
        name: Option<String>,
    },
    /// Hold a contest of strategies and bots
    Arena(super::arena::ArenaArgs),
    /// Try strategies on many sessions against the house
    #[command(after_help = "Example:\n  craps simulate molly iron-cross mine.txt --rolls 200")]
    Simulate(super::simulate::SimulateArgs),
    /// Let guests who have only ssh play at a server
    #[command(after_help = "Example:\n  craps gateway localhost --advertise dice.example.org")]
    Gateway(GatewayArgs),
    /// Print a script that completes these commands in your shell
    #[command(after_help = "Example:\n  craps completions bash > craps.bash && source craps.bash")]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

pub(super) const GATEWAY_PORT: u16 = 7722;

#[derive(Args)]
#[command(mut_arg("listen", |flag| flag.value_parser(socket_address::<GATEWAY_PORT>).help("Where to listen; port 0 picks one [default: port 7722 of every interface]")))]
pub(crate) struct GatewayArgs {
    /// An invite (craps://...), or HOST[:PORT]
    pub server: Invite,
    #[command(flatten)]
    pub password: PasswordFlag,
    /// The most guests at one time
    #[arg(long, value_name = "N", default_value_t = limits::CONNECTIONS, value_parser = whole::<usize, 1, { u64::MAX }>)]
    pub max_connections: usize,
    /// The most guests from one address, or through a relay; loopback has no limit
    #[arg(long, value_name = "N", default_value_t = limits::CONNECTIONS_PER_ADDRESS, value_parser = whole::<usize, 1, { u64::MAX }>)]
    pub max_per_address: usize,
    #[command(flatten)]
    pub web: WebFlags,
    #[command(flatten)]
    pub hosting: HostingFlags,
}

#[derive(Args)]
pub(crate) struct ClaimArgs {
    /// An invite (craps://...), or HOST[:PORT] [default: the last one used]
    pub server: Option<Invite>,
    /// The name
    #[arg(long)]
    pub name: Name,
    /// The code that was shown where you first claimed it
    // Text, since clap would quote a mistyped code, which is nearly the secret.
    #[arg(long)]
    pub code: Option<String>,
    #[command(flatten)]
    pub password: PasswordFlag,
}

#[derive(Args)]
pub(crate) struct TournamentsArgs {
    /// An invite (craps://...), or HOST[:PORT] [default: the last one used]
    pub server: Option<Invite>,
    /// The id or name of a tournament to show, with its ranking and its latest pairings
    #[arg(value_name = "ID")]
    pub tournament: Option<Title>,
    /// What to print of that tournament [default: text]
    #[arg(long, value_enum, ignore_case = true, requires = "tournament")]
    pub format: Option<TournamentFormat>,
    #[command(flatten)]
    pub password: PasswordFlag,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum TournamentFormat {
    /// Its ranking and its latest pairings
    Text,
    /// A few lines to paste in a chat
    Summary,
    /// A web page with its podium, ranking, rounds and best match, which needs no network
    Html,
}

#[derive(Args)]
pub(crate) struct MatchesArgs {
    #[command(flatten)]
    pub from: ServerFlags,
    /// Only this player's matches
    #[arg(long, value_name = "NAME")]
    pub player: Option<Name>,
    /// Only those against this opponent
    #[arg(long, value_name = "NAME", requires = "player")]
    pub versus: Option<Name>,
    #[command(flatten)]
    pub since: SinceFlag,
    /// The most matches to list
    #[arg(long, value_name = "N", default_value = "20", allow_negative_numbers = true, value_parser = whole::<usize, 1, { u64::MAX }>)]
    pub limit: usize,
    /// Only matches older than this one, for the next page
    #[arg(long, value_name = "MATCH")]
    pub before: Option<MatchId>,
}

#[derive(Args)]
pub(crate) struct StandingsArgs {
    /// An invite (craps://...), or HOST[:PORT] [default: the last one used]
    pub server: Option<Invite>,
    /// Only matches of this game
    #[arg(long, ignore_case = true)]
    pub game: Option<GameName>,
    #[command(flatten)]
    pub since: SinceFlag,
    /// Only matches up to the end of this date, or up to this time
    #[arg(long, value_name = "DATE", allow_hyphen_values = true)]
    pub until: Option<Since>,
    /// This player's record against each opponent
    #[arg(long, value_name = "NAME")]
    pub player: Option<Name>,
    /// Only their record against this opponent
    #[arg(long, value_name = "NAME", requires = "player")]
    pub versus: Option<Name>,
    #[command(flatten)]
    pub password: PasswordFlag,
}

#[derive(Args)]
pub(crate) struct SinceFlag {
    /// Only matches from this date on (2026-03-31), or in this span up to now (12h, 7d, 2w, 3mo)
    #[arg(long, value_name = "DATE", allow_hyphen_values = true)]
    pub since: Option<Since>,
}

/// Whose history: your own, or a server's.
#[derive(Args)]
pub(crate) struct ServerFlags {
    /// Ask this server (an invite, or HOST[:PORT]) instead of your own copies
    #[arg(long)]
    pub server: Option<Invite>,
    #[command(flatten)]
    pub password: PasswordFlag,
}

#[derive(Args)]
pub(crate) struct MatchArgs {
    /// An id, the start of one, a record's path, or - for standard input [default: the newest]
    #[arg(value_name = "MATCH")]
    pub wanted: Option<PathBuf>,
    #[command(flatten)]
    pub from: ServerFlags,
}

#[derive(Args)]
pub(crate) struct ReplayArgs {
    #[command(flatten)]
    pub which: MatchArgs,
    /// How many times faster than usual
    #[arg(long, value_name = "X", default_value = "1", value_parser = speed, allow_negative_numbers = true)]
    pub speed: f64,
}

#[derive(Args)]
pub(crate) struct ExportArgs {
    #[command(flatten)]
    pub which: MatchArgs,
    /// What to print
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// A transcript to read
    Text,
    /// The record, which can be verified and replayed
    Jsonl,
    /// A few lines to paste in a chat
    Summary,
    /// The replay, as a file for asciinema
    Asciicast,
    /// A web page that plays the match back, and needs no network
    Html,
}

fn speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.trim().trim_end_matches(['x', 'X']).parse().ok();
    speed
        .filter(|speed| (0.01..=1e6).contains(speed))
        .ok_or("it must be a number from 0.01 to 1000000, as in 0.5 or 4")
}
