//! What follows the word `tournament` in a line typed in the lobby.

use clap::Parser;
use craps_protocol::{
    ChatLine, Code, Game, Name, Rules, limits,
    tournament::{Command, USUAL_PAUSE, USUAL_ROUNDS, usual_rules},
    trimmed,
};

use super::{
    lobby_command::{bad_rules, name, split_flags, unquoted},
    typed::{chat_line, command_text, excerpt},
};
use crate::{
    failure::{Failure, Kind},
    plan::{
        GameFlags, GameName,
        shared_flags::{RuleFlags, whole},
    },
};

const NEW: &str = "tournament new NAME [--rounds N] [--pause SECONDS] [RULES]";

/// A tournament command as it was typed.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum TournamentCommand {
    New(Command),
    /// With the tournament's id, the start of that or its name, which is empty if it was left out.
    About(Verb, String),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    Show,
    Enter,
    Leave,
    Start,
    Pause,
    Resume,
    Remove(Name),
    Notice(ChatLine),
    Cancel,
}

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct NewFlags {
    /// Rounds before the final, 1 to 20
    #[arg(long, value_parser = whole::<u32, 1, { limits::TOURNAMENT_ROUNDS as u64 }>)]
    rounds: Option<u32>,
    /// Seconds between two rounds
    #[arg(long, value_parser = whole::<u32, 0, { limits::TOURNAMENT_PAUSE as u64 }>)]
    pause: Option<u32>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

impl TournamentCommand {
    /// Fails with [`Kind::UnknownCommand`] if `text` starts with no verb, since it may be chat.
    pub(super) fn parse(text: &str) -> Result<Self, Failure> {
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let rest = trimmed(rest);
        let (verb, which) = match command_text(word).as_str() {
            "new" => return new(rest).map(Self::New),
            "" | "show" => (Verb::Show, rest),
            "enter" => (Verb::Enter, rest),
            "leave" => (Verb::Leave, rest),
            "start" => (Verb::Start, rest),
            "pause" => (Verb::Pause, rest),
            "resume" => (Verb::Resume, rest),
            "cancel" => (Verb::Cancel, rest),
            "remove" => (Verb::Remove(name(rest, "tournament remove")?), ""),
            "notice" if rest.is_empty() => {
                let why = "Say what to pin, as in tournament notice Pizza at nine.";
                return Err(Failure::refused(Code::BadRequest, why));
            }
            "notice" => (Verb::Notice(chat_line(rest)?), ""),
            _ => {
                let why = format!(
                    "\"{}\" is not a tournament command. They are new, enter, leave, show, start, pause, resume, remove, notice and cancel.",
                    excerpt(word)
                );
                return Err(Failure::new(Kind::UnknownCommand, why));
            }
        };
        Ok(Self::About(verb, unquoted(which).to_owned()))
    }
}

fn new(text: &str) -> Result<Command, Failure> {
    let (title, flags) = split_flags::<NewFlags>(text)?;
    let refused = |why: String| Failure::refused(Code::BadRequest, why);
    let name = match unquoted(title) {
        "" => return Err(refused(format!("A tournament needs a name first: {NEW}"))),
        title => title.replace('\t', " ").parse(),
    };
    Ok(Command::New {
        name: name.map_err(|why| refused(format!("That name will not do: {why}.")))?,
        rounds: flags.rounds.unwrap_or(USUAL_ROUNDS),
        pause: flags.pause.unwrap_or(USUAL_PAUSE),
        rules: flags.rules()?,
    })
}

impl NewFlags {
    fn rules(&self) -> Result<Rules, Failure> {
        let (usual, choices) = (usual_rules(), self.rules.choices());
        if choices.dice.is_some() {
            return Err(bad_rules("A tournament has fair dice. Leave out --seed and --dice."));
        }
        if choices.clock == Some(0) {
            return Err(bad_rules("A tournament has a clock. Give --clock 1 or more."));
        }
        let is_classic =
            self.game.rolls.is_none() && (choices.to.is_some() || choices.alternate.is_some());
        let implied = if is_classic { GameName::Classic } else { GameName::Casino };
        let flags = GameFlags { game: self.game.game.or(Some(implied)), ..self.game };
        let game = match flags.chosen(&self.rules).map_err(|why| bad_rules(why.to_string()))? {
            Some(game) if game == Game::Classic || flags.rolls.is_some() => game,
            _ => usual.game,
        };
        Ok(choices.over(&usual.for_game(game)))
    }
}
