//! What a person chooses before going to a table. Commands and the menu's forms both fill these in.

use std::path::PathBuf;

use clap::{Arg, Args, Subcommand};
use craps_protocol::{Invite, Name, TableId, limits};

use super::{
    GameFlags,
    shared_flags::{HostingFlags, PasswordFlag, RuleFlags, whole},
};

/// The ways to play.
#[derive(Subcommand)]
pub(crate) enum Setup {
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
    /// Play the computer, or a friend beside you
    #[command(after_help = "Examples:\n  craps play\n  craps play --hotseat --name Ana --name Bo")]
    Play(PlayArgs),
    /// Play alone against the house, for chips
    #[command(after_help = "Example:\n  craps solo --chips 500 --games 10")]
    Solo(SoloArgs),
    /// Learn the casino game at the table, in about three minutes
    #[command(after_help = "Example:\n  craps learn")]
    Learn(LearnArgs),
}

#[derive(Args)]
pub(crate) struct LearnArgs {
    /// Your name [default: your login name]
    #[arg(long)]
    pub name: Option<Name>,
}

#[derive(Args)]
pub(crate) struct HostArgs {
    /// Abandon an unfinished match and start afresh
    #[arg(long)]
    pub new: bool,
    /// Also take a guest who has only ssh, on the same port
    #[arg(long)]
    pub ssh: bool,
    #[command(flatten)]
    pub password: PasswordFlag,
    #[command(flatten)]
    pub playing: Playing,
    #[command(flatten)]
    pub matches: AutoMatches,
    #[command(flatten)]
    pub game: GameFlags,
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
    pub matches: AutoMatches,
    #[command(flatten)]
    pub game: GameFlags,
    #[command(flatten)]
    pub rules: RuleFlags,
}

#[derive(Args)]
#[command(mut_args(hiding(&["clock", "grace"])))]
pub(crate) struct PlayArgs {
    /// Two people at this keyboard; give --name twice to name both
    #[arg(long)]
    pub hotseat: bool,
    /// The computer in the casino game: bold plays to win, steady bets the pass line with odds, and a strategy is played as written [default: bold]
    #[arg(long, value_name = "bold|steady|STRATEGY", conflicts_with = "hotseat")]
    pub opponent: Option<String>,
    #[command(flatten)]
    pub playing: Playing,
    #[command(flatten)]
    pub matches: AutoMatches,
    #[command(flatten)]
    pub game: GameFlags,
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
    pub game: GameFlags,
    #[command(flatten)]
    pub rules: RuleFlags,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Playing")]
pub(crate) struct Playing {
    /// Your name [default: the one you claimed on that server, or your login name]
    #[arg(long)]
    pub name: Vec<Name>,
    /// Append a readable transcript to this file as play happens
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Play by itself, without delay
    #[arg(long)]
    pub auto: bool,
    /// What --auto stakes, or bets on the pass line, as far as its chips go [default: 1]
    #[arg(long, value_name = "N", requires = "auto", allow_negative_numbers = true, value_parser = whole::<u64, 1, { limits::STAKE }>)]
    pub wager: Option<u64>,
    /// Lay out a strategy's casino bets before each roll, or play them with --auto: a name from `craps strategies`, or a file
    #[arg(long)]
    pub strategy: Option<String>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Playing")]
pub(crate) struct AutoMatches {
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
pub(crate) struct LobbyArgs {
    /// An invite (craps://...), or HOST[:PORT] [default: the last one used]
    pub server: Option<Invite>,
    /// Your name [default: the one you claimed there, your last one, or your login name]
    #[arg(long)]
    pub name: Option<Name>,
    /// Append a readable transcript of each match to this file
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Play each match by itself, and stay for a tournament even after the input has ended
    #[arg(long)]
    pub auto: bool,
    /// What --auto stakes, or bets on the pass line, as far as its chips go [default: 1]
    #[arg(long, value_name = "N", requires = "auto", allow_negative_numbers = true, value_parser = whole::<u64, 1, { limits::STAKE }>)]
    pub wager: Option<u64>,
    /// Lay out a strategy's casino bets before each roll, or play them with --auto: a name from `craps strategies`, or a file
    #[arg(long)]
    pub strategy: Option<String>,
    #[command(flatten)]
    pub password: PasswordFlag,
}

#[derive(Args)]
pub(crate) struct WatchArgs {
    #[command(flatten)]
    pub at: TablesArgs,
    /// The table [default: the invite's, the only one, or one you pick from a list]
    pub table: Option<TableId>,
    /// For a shared screen: go from match to match by itself, and show a tournament in between
    #[arg(long, conflicts_with_all = ["table", "name"])]
    pub follow: bool,
    /// Your name in the chat [default: the one you claimed on that server, or your login name]
    #[arg(long)]
    pub name: Option<Name>,
    /// Append a readable transcript to this file as play happens
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
}

/// Keeps rules that mean nothing for a command out of its help.
fn hiding(flags: &'static [&str]) -> impl Fn(Arg) -> Arg {
    move |flag| if flags.contains(&flag.get_id().as_str()) { flag.hide(true) } else { flag }
}
