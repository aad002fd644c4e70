//! What a line typed in the lobby means, in every frontend.

use std::error::Error;

use clap::{
    Arg, Parser,
    error::{ContextKind, ErrorKind},
};
use craps_protocol::{
    ChatLine, Code, Game, Invite, Name, Place, RuleChoices, TableId, tournament, trimmed,
};

use super::{
    tournament_command::TournamentCommand,
    typed::{chat_line, command_text, excerpt, half_width, not_a_command},
};
use crate::{
    failure::{Failure, Kind},
    plan::{GameFlags, shared_flags::RuleFlags},
};

pub(crate) const HELP: [&str; 16] = [
    "who                     show who is here",
    "say TEXT                talk to the lobby",
    "challenge NAME [RULES]  offer a match, as in challenge Bo --game casino",
    "accept, decline [NAME]  answer a challenge",
    "cancel                  withdraw your challenge",
    "tables                  list the public tables",
    "join TABLE              sit down there, or take your seat back",
    "join [RULES]            sit with whoever waits; with rules, --new or --private, open a table",
    "watch TABLE             watch a table",
    "tournament new NAME     open a tournament; add --rounds N, --pause SECONDS or RULES",
    "tournament enter [ID]   play in one; tournament leave stops",
    "tournament show [ID]    show its ranking and this round's pairings",
    "tournament start        start yours; also pause, resume, remove NAME, notice TEXT, cancel",
    "mute, unmute NAME       hide someone's chat and challenges, or show them again",
    "name NEW                go by another name, and make it yours",
    "quit                    leave",
];

/// A line as it was typed.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum LobbyCommand {
    Show(Show),
    /// With what [`table_meant`] reads.
    Join(String),
    /// The same, which is empty for the only table.
    Watch(String),
    Rename(Name),
    Tournament(TournamentCommand),
    Do(LobbyAction),
}

/// What a frontend answers by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Show {
    /// For an empty line.
    Nothing,
    People,
    Tables,
    Help,
}

/// What the lobby client carries out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LobbyAction {
    Say(ChatLine),
    Challenge { to: Name, game: Game, rules: RuleChoices },
    Answer { from: Option<Name>, accept: bool },
    Cancel,
    Mute { name: Name, muted: bool },
    Join(TableId),
    Watch(TableId),
    Sit { place: Place, game: Option<Game> },
    Tournament(tournament::Command),
    Leave,
}

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Flags {
    #[arg(long)]
    new: bool,
    #[arg(long)]
    private: bool,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

impl LobbyCommand {
    /// Fails with [`Kind::UnknownCommand`] if the line is no command at all.
    pub(crate) fn parse(line: &str) -> Result<Self, Failure> {
        let line = trimmed(line);
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = command_text(word);
        Ok(match (word.as_str(), trimmed(rest)) {
            ("", "") => Self::Show(Show::Nothing),
            ("who", "") => Self::Show(Show::People),
            ("tables", "") => Self::Show(Show::Tables),
            ("help" | "?", "") => Self::Show(Show::Help),
            ("quit" | "exit", "") => Self::Do(LobbyAction::Leave),
            ("say", text) => Self::Do(LobbyAction::Say(chat_line(text)?)),
            ("challenge", rest) => Self::Do(challenge(rest)?),
            ("accept" | "decline", from) => Self::Do(LobbyAction::Answer {
                from: (!from.is_empty()).then(|| name(from, &word)).transpose()?,
                accept: word == "accept",
            }),
            ("cancel", "") => Self::Do(LobbyAction::Cancel),
            ("join", rest) => join(rest)?,
            ("watch", table) => Self::Watch(table.to_owned()),
            ("tournament", rest) => Self::Tournament(TournamentCommand::parse(rest)?),
            ("name", new) => Self::Rename(own_name(new)?),
            ("mute" | "unmute", whom) => {
                Self::Do(LobbyAction::Mute { name: name(whom, &word)?, muted: word == "mute" })
            }
            _ => return Err(not_a_command(line, ", or say TEXT to talk")),
        })
    }
}

/// The table that `typed` names: one of `listed` by the start of its id, or a private one by its
/// whole id or its invite.
pub(crate) fn table_meant(
    typed: &str,
    listed: impl Iterator<Item = TableId>,
) -> Result<TableId, Failure> {
    let typed = command_text(unquoted(typed));
    let whole = typed.parse().ok().or_else(|| typed.parse::<Invite>().ok()?.table);
    if let Some(private) = whole.filter(|table: &TableId| table.is_private()) {
        return Ok(private);
    }
    let start = whole.map_or(typed.to_ascii_uppercase(), |table| table.to_string());
    let mut meant = listed.filter(|id| id.as_str().starts_with(&start));
    match (meant.next(), meant.next()) {
        (Some(only), None) => Ok(only),
        (Some(_), _) => Err(Failure::new(
            Kind::Ambiguous,
            "More than one table could be meant. Give its id, which tables shows.",
        )),
        (None, _) if start.is_empty() => {
            Err(Failure::refused(Code::NoTable, super::lobby::NO_TABLES))
        }
        (None, _) => {
            let why =
                format!("There is no table \"{}\". Type tables to see them.", excerpt(&start));
            Err(Failure::refused(Code::NoTable, why))
        }
    }
}

fn challenge(rest: &str) -> Result<LobbyAction, Failure> {
    let (whom, flags) = split_flags::<Flags>(rest)?;
    let to = name(whom, "challenge")?;
    if flags.new || flags.private {
        return Err(bad_rules(
            "A challenge opens a new public table. Leave out --new and --private.",
        ));
    }
    Ok(LobbyAction::Challenge {
        to,
        game: flags.game()?.unwrap_or_default(),
        rules: flags.rules.choices(),
    })
}

fn join(rest: &str) -> Result<LobbyCommand, Failure> {
    let (table, flags) = split_flags::<Flags>(rest)?;
    if !table.is_empty() {
        return match table == rest {
            true => Ok(LobbyCommand::Join(table.to_owned())),
            false => {
                Err(bad_rules("A table has its rules already. Give a table or rules, not both."))
            }
        };
    }
    let game = flags.game()?;
    let place = flags.game.new_table(&flags.rules, flags.new, flags.private)?.unwrap_or(Place::Any);
    Ok(LobbyCommand::Do(LobbyAction::Sit { place, game }))
}

impl Flags {
    fn game(&self) -> Result<Option<Game>, Failure> {
        self.game.chosen(&self.rules).map_err(|why| bad_rules(why.to_string()))
    }
}

/// The words before the first flag, and the flags. A value runs to the next flag, so neither it
/// nor a name needs quotes around its spaces.
pub(super) fn split_flags<F: Parser>(text: &str) -> Result<(&str, F), Failure> {
    // A name that looks like a flag can be given in quotes.
    let quoted = text.strip_prefix('"').and_then(|rest| rest.find('"')).map_or(0, |end| end + 2);
    let starts_word = |at: usize| text[..at].chars().next_back().is_none_or(char::is_whitespace);
    let mut cuts: Vec<_> = text
        .char_indices()
        .map(|(at, _)| at)
        .filter(|&at| at >= quoted && starts_word(at))
        .filter(|&at| text[at..].chars().take(2).map(half_width).eq(['-', '-']))
        .collect();
    cuts.push(text.len());
    let arguments = cuts.windows(2).map(|cut| {
        let flag = command_text(trimmed(&text[cut[0]..cut[1]]));
        match flag.split_once(|c: char| c == '=' || c.is_whitespace()) {
            Some((flag, value)) => format!("{flag}={}", unquoted(value.trim())),
            None => flag,
        }
    });
    let flags =
        F::try_parse_from(arguments).map_err(|why| bad_rules(refusal(&why, &F::command())))?;
    Ok((trimmed(&text[..cuts[0]]), flags))
}

/// Why flags were refused and what would be allowed, in our words rather than clap's.
fn refusal(error: &clap::Error, command: &clap::Command) -> String {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    // Clap names a flag with its value, as in `--to <N>`.
    let flag_in = |kind| context(kind).split(' ').next().unwrap_or_default().to_owned();
    let (flag, value) = (flag_in(ContextKind::InvalidArg), context(ContextKind::InvalidValue));
    let long = |arg: &Arg| format!("--{}", arg.get_long().unwrap_or_default());
    let known = command.get_arguments().find(|arg| long(arg) == flag);
    let Some(arg) = known.filter(|_| error.kind() != ErrorKind::UnknownArgument) else {
        let rules = command
            .get_arguments()
            .filter(|arg| arg.get_help_heading().is_some() || arg.get_action().takes_values());
        let rules = rules.map(long).collect::<Vec<_>>().join(" ");
        return format!("\"{}\" is not a rule. The rules are {rules}.", excerpt(&flag));
    };
    if error.kind() == ErrorKind::ArgumentConflict {
        return match flag_in(ContextKind::PriorArg) {
            other if other == flag => format!("{flag} is there twice. Give it once."),
            other => format!("Give {flag} or {other}, not both."),
        };
    }
    if !arg.get_action().takes_values() {
        return format!("{flag} stands alone. Leave out \"{}\".", excerpt(&value));
    }
    // The source is what one of our own value parsers said.
    let allowed = error.source().map_or_else(|| allowed(arg), ToString::to_string);
    match value.as_str() {
        "" => format!("{flag} needs a value: {allowed}."),
        value => format!("{flag} cannot be \"{}\": {allowed}.", excerpt(value)),
    }
}

/// The choices of a flag, or else its help without the default.
fn allowed(arg: &Arg) -> String {
    let choices = arg.get_possible_values();
    if choices.is_empty() {
        let help = arg.get_help().map(ToString::to_string).unwrap_or_default().to_lowercase();
        return help.split(" [").next().unwrap_or_default().to_owned();
    }
    let names: Vec<_> = choices.iter().map(|choice| choice.get_name()).collect();
    format!("give {}", names.join(" or "))
}

/// The person whom `command` is about.
pub(crate) fn name(typed: &str, command: &str) -> Result<Name, Failure> {
    let refused = |why: String| Failure::refused(Code::BadRequest, why);
    match unquoted(typed) {
        "" => Err(refused(format!("Say whom, as in {command} Bo."))),
        text => text.parse().map_err(|why| refused(format!("That is nobody's name: {why}."))),
    }
}

/// The name that someone wants for themselves.
pub(crate) fn own_name(typed: &str) -> Result<Name, Failure> {
    let refused = |why: String| Failure::refused(Code::BadRequest, why);
    match unquoted(typed) {
        "" => Err(refused("Say which name you want, as in name Bo.".to_owned())),
        text => text.parse().map_err(|why| refused(format!("That is no name: {why}."))),
    }
}

pub(super) fn unquoted(text: &str) -> &str {
    let within = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    within('"').or_else(|| within('\'')).unwrap_or(text)
}

pub(super) fn bad_rules(why: impl AsRef<str>) -> Failure {
    Failure::refused(Code::BadRules, why)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refused_rules_say_what_would_be_allowed() {
        const RULES: &str = "The rules are --game --rolls --bets --max --min --odds --field-12 --working --to --alternate --chips --seed --dice --clock --grace.";
        for (flags, why) in [
            ("--speed 2", &*format!("\"--speed\" is not a rule. {RULES}")),
            ("--help", &format!("\"--help\" is not a rule. {RULES}")),
            ("--to 0", "--to cannot be \"0\": it must be a whole number from 1 to 99."),
            ("--to", "--to needs a value: wins that take a match, 1 to 99."),
            ("--to --chips 5", "--to needs a value: wins that take a match, 1 to 99."),
            ("--to=", "--to needs a value: it must be a whole number from 1 to 99."),
            ("--game poker", "--game cannot be \"poker\": give classic or casino."),
            ("--game", "--game needs a value: give classic or casino."),
            ("--to 2 --TO 3", "--to is there twice. Give it once."),
            ("--seed 1 --dice 4 3", "Give --seed or --dice, not both."),
            ("--new please", "--new stands alone. Leave out \"please\"."),
        ] {
            for command in ["join", "challenge Bo"] {
                let failure = LobbyCommand::parse(&format!("{command} {flags}")).unwrap_err();
                assert_eq!(failure.to_string(), why);
                assert_eq!(failure.kind, Kind::Refused(Code::BadRules));
            }
        }
    }
}
