//! An ssh guest's command line: the list of what is allowed.
//!
//! The line is read by a parser that has only the listed commands and flags. What that accepts is
//! spelled out again, with the guest's server and password, for the ordinary parser.

use clap::{
    Arg, ArgAction, ArgMatches, CommandFactory, Parser,
    error::{ContextKind, ErrorKind},
    parser::ValueSource,
};
use craps_protocol::{Invite, Name, Password, TableId, printable, trimmed};

use super::args::{Cli, Command};
use crate::{
    plan::{Setup, shared_flags::whole},
    ssh::limits,
};

const OUTPUT: &[&str] = &["json", "plain", "ascii", "no-animation", "no-bell"];
const RULES: &[&str] =
    &["game", "rolls", "to", "alternate", "chips", "seed", "dice", "clock", "grace"];
const PLAYING: &[&str] = &["name", "auto", "wager"];

/// What may follow a command, apart from flags.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Operand {
    Nothing,
    /// The ordinary command takes a server here, and the guest's takes nothing.
    Server,
    /// The ordinary command takes an invite here, and the guest's takes its table.
    Table,
    Match,
}

const ALLOWED: [(&str, Operand, &[&[&str]]); 13] = [
    ("lobby", Operand::Server, &[&["name"]]),
    ("join", Operand::Table, &[PLAYING, RULES, &["new", "private", "matches"]]),
    ("watch", Operand::Table, &[&["name"]]),
    ("play", Operand::Nothing, &[PLAYING, RULES, &["hotseat", "opponent", "matches"]]),
    ("solo", Operand::Nothing, &[PLAYING, RULES, &["games"]]),
    ("tables", Operand::Server, &[]),
    ("matches", Operand::Nothing, &[&["server", "player", "versus", "since", "limit", "before"]]),
    ("standings", Operand::Server, &[&["game", "since", "player", "versus"]]),
    ("claim", Operand::Server, &[&["name", "code"]]),
    ("stats", Operand::Nothing, &[]),
    ("replay", Operand::Match, &[&["server", "speed"]]),
    ("export", Operand::Match, &[&["server", "format"]]),
    ("verify", Operand::Match, &[&["server"]]),
];
const OPERAND: &str = "operand";

/// What a guest's command line does not say.
pub(super) struct Defaults<'a> {
    pub command: &'static str,
    pub server: &'a Invite,
    pub password: Option<&'a Password>,
    /// The name to claim.
    pub name: Option<&'a Name>,
}

/// A command line that runs nothing: one that is wrong, or asks for help.
#[derive(Debug)]
pub(super) struct NoCommand {
    /// Safe for a terminal.
    pub lines: Vec<String>,
    pub is_error: bool,
    pub wants_json: bool,
}

/// Also says whether the guest gave a command, rather than leaving it to the default.
pub(super) fn parse(line: &[u8], defaults: &Defaults) -> Result<(Cli, bool), NoCommand> {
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
    let mut parser = parser();
    let found = parser.try_get_matches_from_mut(words).map_err(explain)?;
    let command =
        found.subcommand().and_then(|(name, found)| Some((parser.find_subcommand(name)?, found)));
    let (command, found) = command.ok_or_else(|| refuse("there is no command"))?;
    let mut cli = Cli::try_parse_from(spell_out(command, found, defaults)).map_err(explain)?;
    let table = || found.get_one::<TableId>(OPERAND).copied();
    match &mut cli.command {
        Some(Command::Visit(Setup::Join(args))) => args.server.table = table(),
        Some(Command::Watch(args)) => args.table = table(),
        _ => {}
    }
    Ok((cli, gave_command))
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
        Some("name") => flag.required(false).help("Your name [default: the one you came in under]"),
        Some("matches") => flag.value_parser(whole::<u64, 1, { limits::AUTO_MATCHES }>),
        Some("games") => flag.value_parser(whole::<u64, 1, { limits::GAMES }>),
        Some("grace") => flag.value_parser(whole::<u64, 1, { limits::GRACE }>),
        Some("limit") => flag.value_parser(whole::<u64, 1, { limits::LISTED_MATCHES }>),
        _ => flag.global(false),
    }
}

impl Operand {
    fn argument(self) -> Option<Arg> {
        let operand = Arg::new(OPERAND);
        match self {
            Self::Nothing | Self::Server => None,
            Self::Table => Some(
                operand
                    .value_name("TABLE")
                    .help("The table's id")
                    .value_parser(str::parse::<TableId>),
            ),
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

/// The ordinary command line for what was `found`.
fn spell_out(command: &clap::Command, found: &ArgMatches, defaults: &Defaults) -> Vec<String> {
    let (name, server) = (command.get_name(), defaults.server);
    let mut words = vec!["craps".to_owned(), name.to_owned()];
    let is_given =
        |flag: &&Arg| found.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
    for flag in command.get_arguments().filter(|flag| flag.get_id() != "help").filter(is_given) {
        let values = found.get_raw(flag.get_id().as_str()).into_iter().flatten();
        match flag.get_long() {
            Some("server") => words.push(format!("--server={server}")),
            Some(long) if flag.get_action().takes_values() => {
                words.extend(values.map(|value| format!("--{long}={}", value.to_string_lossy())));
            }
            long => words.extend(long.map(|long| format!("--{long}"))),
        }
    }
    if name == "claim" && !found.contains_id("name") {
        words.extend(defaults.name.map(|name| format!("--name={name}")));
    }
    // Given even when it is empty, or this process's CRAPS_PASSWORD would stand in.
    if !["play", "solo", "stats"].contains(&name) {
        words.push(format!("--password={}", defaults.password.map_or("", |password| &password.0)));
    }
    words.push("--".to_owned());
    match ALLOWED.iter().find(|allowed| allowed.0 == name).map(|allowed| allowed.1) {
        Some(Operand::Server | Operand::Table) => words.push(server.to_string()),
        Some(Operand::Match) => words.extend(found.get_one::<String>(OPERAND).cloned()),
        _ => {}
    }
    words
}
