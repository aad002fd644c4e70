//! An ssh guest's command line: the list of what is allowed.
//!
//! The line is read by a parser that has only the listed commands and flags. The guest's server and
//! password fill in the rest of the command.

use clap::{
    Arg, ArgAction, CommandFactory,
    builder::Resettable,
    error::{ContextKind, ErrorKind},
};
use craps_protocol::{TableId, Title, printable, trimmed};

use super::typed::{self, Defaults, OPERAND};
use crate::{
    cli::args::{Cli, Command},
    computer::Opponent,
    environment::OutputFlags,
    plan::shared_flags::whole,
    ssh::limits,
    strategy::built_in_file,
};

const OUTPUT: &[&str] = &["json", "plain", "ascii", "no-animation", "no-bell"];
const RULES: &[&str] = &[
    "game",
    "rolls",
    "bets",
    "max",
    "min",
    "odds",
    "field-12",
    "working",
    "to",
    "alternate",
    "chips",
    "seed",
    "dice",
    "clock",
    "grace",
];
const PLAYING: &[&str] = &["name", "auto", "wager", "strategy"];

/// What may follow a command, apart from flags.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Operand {
    Nothing,
    Table,
    Match,
    Tournament,
    Strategy,
}

const ALLOWED: [(&str, Operand, &[&[&str]]); 16] = [
    ("lobby", Operand::Nothing, &[PLAYING]),
    ("join", Operand::Table, &[PLAYING, RULES, &["new", "private", "matches"]]),
    ("watch", Operand::Table, &[&["name", "follow"]]),
    ("play", Operand::Nothing, &[PLAYING, RULES, &["hotseat", "opponent", "matches"]]),
    ("solo", Operand::Nothing, &[PLAYING, RULES, &["games"]]),
    ("learn", Operand::Nothing, &[&["name"]]),
    ("tables", Operand::Nothing, &[]),
    ("matches", Operand::Nothing, &[&["server", "player", "versus", "since", "limit", "before"]]),
    ("standings", Operand::Nothing, &[&["game", "since", "until", "player", "versus"]]),
    ("tournaments", Operand::Tournament, &[&["format"]]),
    ("claim", Operand::Nothing, &[&["name", "code"]]),
    ("strategies", Operand::Strategy, &[]),
    ("stats", Operand::Nothing, &[]),
    ("replay", Operand::Match, &[&["server", "speed"]]),
    ("export", Operand::Match, &[&["server", "format"]]),
    ("verify", Operand::Match, &[&["server"]]),
];

/// A command line that runs nothing: one that is wrong, or asks for help.
#[derive(Debug)]
pub(super) struct NoCommand {
    /// Safe for a terminal.
    pub lines: Vec<String>,
    pub is_error: bool,
    pub wants_json: bool,
}

pub(super) struct Parsed {
    pub command: Command,
    pub flags: OutputFlags,
    /// Whether the guest gave the command, rather than leaving it to the default.
    pub gave_command: bool,
}

pub(super) fn parse(line: &[u8], defaults: &Defaults) -> Result<Parsed, NoCommand> {
    let text = String::from_utf8_lossy(line);
    let explain = |mut error: clap::Error| {
        // The tip to pass an unknown flag as a value, after `--`, fits no table or match id.
        error.remove(ContextKind::Suggested);
        NoCommand {
            lines: error.to_string().lines().map(printable).collect(),
            is_error: error.use_stderr(),
            wants_json: text.split_whitespace().any(|word| word == "--json"),
        }
    };
    let refuse = |why: &str| explain(clap::Error::raw(ErrorKind::InvalidValue, why));
    if line.len() > limits::COMMAND {
        return Err(refuse("the command is too long"));
    }
    let mut words = shlex::split(trimmed(&text)).ok_or_else(|| refuse("a quote is not closed"))?;
    // So that any command from the manual, or from a message, can follow the address.
    if words.first().is_some_and(|first| first == "craps") {
        words.remove(0);
    }
    let is_output_flag =
        |word: &String| word.strip_prefix("--").is_some_and(|flag| OUTPUT.contains(&flag));
    let gave_command = match words.iter().position(|word| !is_output_flag(word)) {
        Some(at) if !words[at].starts_with('-') || ["-h", "--help"].contains(&&*words[at]) => {
            words[..=at].rotate_right(1);
            words[0].make_ascii_lowercase();
            true
        }
        _ => false,
    };
    if !gave_command {
        words.insert(0, defaults.command.to_owned());
    }
    let found = parser().try_get_matches_from(words).map_err(explain)?;
    let (name, found) = found.subcommand().ok_or_else(|| refuse("there is no command"))?;
    let command = typed::command(name, found, defaults).map_err(explain)?;
    Ok(Parsed { command, flags: typed::output_flags(found), gave_command })
}

fn parser() -> clap::Command {
    let ordinary = Cli::command();
    let commands = ALLOWED.into_iter().filter_map(|(name, operand, flags)| {
        let command = ordinary.find_subcommand(name)?;
        let allowed = [&flags.concat(), OUTPUT].concat();
        let flags = command.get_arguments().chain(ordinary.get_arguments());
        let flags =
            flags.filter(|flag| flag.get_long().is_some_and(|long| allowed.contains(&long)));
        let about = command.get_about().cloned().unwrap_or_default();
        Some(
            clap::Command::new(name)
                .about(about)
                .args(flags.cloned().map(narrow))
                .args(operand.argument()),
        )
    });
    clap::Command::new("craps")
        .bin_name("ssh ADDRESS")
        .about("This is a craps table. A guest can run these commands, and no others.")
        .after_help("With a command, ssh needs -t for the full screen.")
        .no_binary_name(true)
        .term_width(80)
        .subcommands(commands)
}

/// A flag as a guest has it.
fn narrow(flag: Arg) -> Arg {
    match flag.get_long() {
        Some("server") => Arg::new("server")
            .long("server")
            .action(ArgAction::SetTrue)
            .help("Ask the server instead of your own copies"),
        Some("follow") => Arg::new("follow")
            .long("follow")
            .action(ArgAction::SetTrue)
            .conflicts_with_all([OPERAND, "name"])
            .help(flag.get_help().cloned().unwrap_or_default()),
        Some("format") if flag.get_default_values().is_empty() => {
            flag.requires(Resettable::Reset).requires(OPERAND)
        }
        Some("name") => flag.required(false).help("Your name [default: the one you came in under]"),
        Some("strategy") => flag.value_parser(built_in_strategy),
        Some("opponent") => flag.value_parser(|name: &str| match name.parse::<Opponent>() {
            Ok(_) => Ok(name.to_owned()),
            Err(_) => built_in_strategy(name),
        }),
        Some("matches") => flag.value_parser(whole::<u64, 1, { limits::AUTO_MATCHES }>),
        Some("games") => flag.value_parser(whole::<u64, 1, { limits::GAMES }>),
        Some("grace") => flag.value_parser(whole::<u32, 1, { limits::GRACE }>),
        Some("limit") => flag.value_parser(whole::<usize, 1, { limits::LISTED_MATCHES }>),
        _ => flag.global(false),
    }
}

impl Operand {
    fn argument(self) -> Option<Arg> {
        let operand = Arg::new(OPERAND);
        match self {
            Self::Nothing => None,
            Self::Table => Some(
                operand
                    .value_name("TABLE")
                    .help("The table's id")
                    .value_parser(str::parse::<TableId>),
            ),
            Self::Tournament => Some(
                operand
                    .value_name("ID")
                    .help("The id or name of a tournament to show")
                    .value_parser(str::parse::<Title>),
            ),
            Self::Strategy => Some(operand.value_name("NAME").help("The one to print")),
            Self::Match => Some(
                operand
                    .value_name("MATCH")
                    .help("An id, or the start of one [default: the newest]")
                    .value_parser(start_of_id),
            ),
        }
    }
}

fn start_of_id(text: &str) -> Result<String, &'static str> {
    let is_id = !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric());
    is_id.then(|| text.to_owned()).ok_or("a guest names a match by its id, and has no files here")
}

fn built_in_strategy(name: &str) -> Result<String, String> {
    let found = built_in_file(name).map(|(name, _)| name.to_owned());
    found.map_err(|advice| format!("a guest has no files here. {advice}"))
}
