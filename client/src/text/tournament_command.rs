//! What follows the word `tournament` in a line typed in the lobby.

use clap::Parser;
use craps_protocol::{
    ChatLine, Code, Name, Rules, limits,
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
        let game = self.game.game.unwrap_or(implied);
        let rolls = self.game.rolls.or(usual.game.rolls().filter(|_| game == GameName::Casino));
        let flags = GameFlags { game: Some(game), rolls, ..self.game };
        let game = flags.chosen(&self.rules).map_err(|why| bad_rules(why.to_string()))?;
        Ok(choices.over(&usual.for_game(game.unwrap_or_default())))
    }
}

#[cfg(test)]
mod tests {
    use craps_protocol::Game;

    use super::*;
    use crate::text::lobby_command::LobbyCommand;

    fn parse(line: &str) -> Result<TournamentCommand, Failure> {
        match LobbyCommand::parse(line)? {
            LobbyCommand::Tournament(command) => Ok(command),
            other => panic!("{other:?}"),
        }
    }

    fn opened(line: &str) -> (String, u32, u32, Rules) {
        match parse(line) {
            Ok(TournamentCommand::New(Command::New { name, rounds, pause, rules })) => {
                (name.to_string(), rounds, pause, rules)
            }
            other => panic!("{line}: {other:?}"),
        }
    }

    #[test]
    fn a_name_may_have_several_words_and_the_rest_is_read_in_any_case() {
        for line in [
            "tournament new Friday Dice --rounds 3 --pause 0",
            "  TOURNAMENT   New \"Friday Dice\"  --Rounds=3   --PAUSE  0 ",
            "tournament\tnew 'Friday Dice' --pause 0 --rounds ３",
        ] {
            assert_eq!(opened(line), ("Friday Dice".to_owned(), 3, 0, usual_rules()), "{line}");
        }
        assert_eq!(
            opened("tournament new \"A --to B\""),
            ("A --to B".into(), 4, 10, usual_rules())
        );
    }

    #[test]
    fn rules_change_only_what_they_name() {
        let rules = |flags| opened(&format!("tournament new Cup {flags}")).3;
        assert_eq!(rules("--game casino"), usual_rules());
        let short = rules("--rolls 5 --chips 50");
        assert_eq!((short.game.rolls(), short.chips, short.clock), (Some(5), 50, 20));
        for flags in ["--game classic --to 2", "--to 2"] {
            let classic = rules(flags);
            assert_eq!(classic.game, Game::Classic);
            assert_eq!((classic.to, classic.chips, classic.clock, classic.grace), (2, 100, 20, 45));
        }
    }

    #[test]
    fn a_mistake_gets_its_reason() {
        for (line, why) in [
            ("new", NEW),
            ("new --rounds 3", NEW),
            ("new Cup --rounds 21", "from 1 to 20"),
            ("new Cup --pause -1", "from 0 to 1800"),
            ("new Cup --private", "The rules are --rounds --pause --game"),
            ("new Cup --seed 4", "fair dice"),
            ("new Cup --clock 0", "has a clock"),
            ("new Cup --rolls 5 --to 2", "belong to the classic game"),
            (&format!("new {}", "x".repeat(61)), "60"),
            ("remove", "as in tournament remove Bo"),
            ("notice", "Say what to pin"),
        ] {
            let failure = parse(&format!("tournament {line}")).unwrap_err();
            assert!(failure.to_string().contains(why), "{line}: {failure}");
            assert_ne!(failure.kind, Kind::UnknownCommand, "{line}");
        }
    }

    #[test]
    fn a_line_without_a_verb_may_be_chat() {
        assert_eq!(parse("tournament tonight?").unwrap_err().kind, Kind::UnknownCommand);
    }
}
