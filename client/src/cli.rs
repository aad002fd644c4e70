//! The command line.

use std::path::PathBuf;

use clap::{Arg, Args, Parser, Subcommand, ValueEnum};
use craps_protocol::{Invite, MatchId, Name, TableId, limits};
use craps_server::internal::{DataFlag, HostingFlags, PasswordFlag, RuleFlags, whole};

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
    pub looks: Looks,
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "General")]
pub(crate) struct Looks {
    /// Print JSON objects, one on each line, for scripts and bots
    #[arg(long, global = true)]
    pub json: bool,
    /// Print plain lines instead of the full screen, for screen readers and pipes
    #[arg(long, global = true)]
    pub plain: bool,
    /// Draw the screen in ASCII [default without a UTF-8 locale]
    #[arg(long, global = true)]
    pub ascii: bool,
    /// Show each roll at once, without the tumble
    #[arg(long, global = true)]
    pub no_animation: bool,
    /// Write diagnostics, with each roll, to standard error (on the screen: to craps.log)
    #[arg(short, long, global = true)]
    pub verbose: bool,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Start a table, sit down, and show the command for your guest
    #[command(
        after_help = "Run it again to resume an unfinished match.\n\nExample:\n  craps host --name Ana --to 5"
    )]
    Host(HostArgs),
    /// Sit down at a server, or take your seat there back
    #[command(
        after_help = "With a rule flag, --new or --private you get a fresh table, and an invite to pass on.\n\nExample:\n  craps join dice.example.org --name Bo"
    )]
    Join(JoinArgs),
    /// Play on this machine: the computer, or a friend beside you
    #[command(after_help = "Examples:\n  craps play\n  craps play --hotseat --name Ana --name Bo")]
    Play(PlayArgs),
    /// Play alone against the house, for chips
    #[command(after_help = "Example:\n  craps solo --chips 500 --games 10")]
    Solo(SoloArgs),
    /// List a server's public tables
    #[command(after_help = "Example:\n  craps tables dice.example.org")]
    Tables(TablesArgs),
    /// Watch a table live, from its match's first event
    #[command(after_help = "Example:\n  craps watch dice.example.org 7KQ2MD")]
    Watch(WatchArgs),
    /// List the latest matches in your history or a server's
    #[command(after_help = "Example:\n  craps matches --server dice.example.org --player Ana")]
    Matches(MatchesArgs),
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
    /// Print a script that completes these commands in your shell
    #[command(after_help = "Example:\n  craps completions bash > craps.bash && source craps.bash")]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(crate) struct HostArgs {
    /// Abandon an unfinished match and start afresh
    #[arg(long)]
    pub new: bool,
    #[command(flatten)]
    pub password: PasswordFlag,
    #[command(flatten)]
    pub playing: Playing,
    #[command(flatten)]
    pub matches: Matches,
    #[command(flatten)]
    pub rules: RuleFlags,
    #[command(flatten)]
    pub hosting: HostingFlags,
}

#[derive(Args)]
pub(crate) struct JoinArgs {
    /// An invite (craps://...), or HOST[:PORT]
    pub server: Invite,
    /// Open a new table
    #[arg(long)]
    pub new: bool,
    /// Open a new table that is in no list
    #[arg(long)]
    pub private: bool,
    #[command(flatten)]
    pub password: PasswordFlag,
    #[command(flatten)]
    pub playing: Playing,
    #[command(flatten)]
    pub matches: Matches,
    #[command(flatten)]
    pub rules: RuleFlags,
}

#[derive(Args)]
#[command(mut_args(hiding(&["clock", "grace"])))]
pub(crate) struct PlayArgs {
    /// Two people at this keyboard; give --name twice to name both
    #[arg(long)]
    pub hotseat: bool,
    #[command(flatten)]
    pub playing: Playing,
    #[command(flatten)]
    pub matches: Matches,
    #[command(flatten)]
    pub rules: RuleFlags,
}

#[derive(Args)]
#[command(mut_args(hiding(&["to", "alternate", "clock", "grace"])))]
pub(crate) struct SoloArgs {
    /// Stop after this many games, without asking "Play again?" [default with --auto: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole::<u64, 1, { u64::MAX }>)]
    pub games: Option<u64>,
    #[command(flatten)]
    pub playing: Playing,
    #[command(flatten)]
    pub rules: RuleFlags,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Playing")]
pub(crate) struct Playing {
    /// Your name [default: your login name]
    #[arg(long)]
    pub name: Vec<Name>,
    /// Append a readable transcript to this file as play happens
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Play by itself, without delay
    #[arg(long)]
    pub auto: bool,
    /// What --auto stakes, as far as its chips go [default: 1]
    #[arg(long, value_name = "N", requires = "auto", allow_negative_numbers = true, value_parser = whole::<u64, 1, { limits::STAKE }>)]
    pub wager: Option<u64>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Playing")]
pub(crate) struct Matches {
    /// How many matches --auto plays [default: 1]
    #[arg(long, value_name = "N", requires = "auto", value_parser = whole::<u64, 1, { u64::MAX }>)]
    pub matches: Option<u64>,
}

#[derive(Args)]
pub(crate) struct TablesArgs {
    /// An invite (craps://...), or HOST[:PORT]
    pub server: Invite,
    #[command(flatten)]
    pub password: PasswordFlag,
}

#[derive(Args)]
pub(crate) struct WatchArgs {
    #[command(flatten)]
    pub at: TablesArgs,
    /// The table [default: the invite's, the only one, or one you pick from a list]
    pub table: Option<TableId>,
    /// Your name in the chat [default: your login name]
    #[arg(long)]
    pub name: Option<Name>,
    /// Append a readable transcript to this file as play happens
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct MatchesArgs {
    #[command(flatten)]
    pub from: ServerFlags,
    /// Only this player's matches
    #[arg(long, value_name = "NAME")]
    pub player: Option<Name>,
    /// The most matches to list
    #[arg(long, value_name = "N", default_value = "20", allow_negative_numbers = true, value_parser = whole::<usize, 1, { u64::MAX }>)]
    pub limit: usize,
    /// Only matches older than this one, for the next page
    #[arg(long, value_name = "MATCH")]
    pub before: Option<MatchId>,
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
    /// An id, the start of one of yours, a record's path, or - for standard input [default: the newest]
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
    /// A transcript to read, or the record, which can be verified and replayed
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Jsonl,
}

/// Keeps rules that mean nothing for a command out of its help.
fn hiding(flags: &'static [&str]) -> impl Fn(Arg) -> Arg {
    move |flag| if flags.contains(&flag.get_id().as_str()) { flag.hide(true) } else { flag }
}

fn speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.trim().trim_end_matches(['x', 'X']).parse().ok();
    speed
        .filter(|speed| (0.01..=1e6).contains(speed))
        .ok_or("it must be a number from 0.01 to 1000000, as in 0.5 or 4")
}
