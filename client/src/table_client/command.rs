//! What a line that is typed at a table means.

use craps_protocol::{ChatLine, Code, Match, Name, Refusal, casino::Layout, trimmed};

use crate::{
    bets::{self, Call, no_bet},
    failure::Failure,
    session::{Answer, Ask},
    text::{
        lobby_command,
        typed::{Amount, chat_line, command_text, not_a_command},
    },
};

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum TableCommand {
    Say(Result<ChatLine, Failure>),
    Status,
    Help,
    HelpBets,
    Hint,
    Resign,
    Quit,
    /// `mute NAME` or `unmute NAME`.
    Mute(Result<(Name, bool), Failure>),
    /// Anything else, which is meant for a prompt.
    TypedAnswer(TypedAnswer),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum TypedAnswer {
    /// `wager N`.
    Wager(Result<Amount, Failure>),
    /// `roll`, `yes` or `no`.
    Named(Answer),
    /// In the casino game, a line about bets.
    Bet(Result<BetCommand, Failure>),
    /// Means something only at its prompt.
    Bare(String),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum BetCommand {
    Calls(Vec<Call>),
    Seal,
    /// `bets {...}`: this whole layout, sealed at once.
    SealExactly(Layout),
}

impl BetCommand {
    /// Nothing if the line is not about bets at all.
    fn parse(line: &str) -> Option<Result<Self, Failure>> {
        if bets::is_one_of(line, &["roll", "ready"]) {
            return Some(Ok(Self::Seal));
        }
        // `bets off` is a call.
        let is_call = || !line.contains('{') && matches!(bets::parse(line), Some(Ok(_)));
        match command_text(line).strip_prefix("bets") {
            Some(object) if !is_call() => Some(bets::parse_layout(object).map(Self::SealExactly)),
            _ => Some(bets::parse(line)?.map(Self::Calls)),
        }
    }
}

impl TableCommand {
    pub(crate) fn parse(line: &str) -> Self {
        let line = trimmed(line);
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let named = |answer| Self::TypedAnswer(TypedAnswer::Named(answer));
        match (command_text(word).as_str(), rest.trim()) {
            ("say", text) => Self::Say(chat_line(text)),
            (word @ ("mute" | "unmute"), whom) => {
                Self::Mute(lobby_command::name(whom, word).map(|name| (name, word == "mute")))
            }
            ("status", "") => Self::Status,
            ("help" | "?", "") => Self::Help,
            ("resign", "") => Self::Resign,
            ("quit" | "exit", "") => Self::Quit,
            ("wager", amount) => Self::TypedAnswer(TypedAnswer::Wager(wager(amount))),
            ("roll", "") => named(Answer::Roll),
            ("yes" | "y", "") => named(Answer::Again(true)),
            ("no" | "n", "") => named(Answer::Again(false)),
            _ => Self::TypedAnswer(TypedAnswer::Bare(line.to_owned())),
        }
    }

    /// Like [`Self::parse`], with the commands of the casino game.
    pub(crate) fn parse_casino(line: &str) -> Self {
        let command = Self::parse(line);
        let bet = match &command {
            Self::TypedAnswer(TypedAnswer::Wager(_)) => {
                Some(Err(no_bet("name a spot in place of wager, as in pass 10")))
            }
            _ if command_text(trimmed(line)).split_whitespace().eq(["help", "bets"]) => {
                return Self::HelpBets;
            }
            _ if command_text(trimmed(line)) == "hint" => return Self::Hint,
            Self::TypedAnswer(_) => BetCommand::parse(trimmed(line)),
            _ => None,
        };
        bet.map_or(command, |bet| Self::TypedAnswer(TypedAnswer::Bet(bet)))
    }

    /// Whether this is `yes`, or `no`.
    pub(crate) fn yes_or_no(&self) -> Option<bool> {
        match self {
            Self::TypedAnswer(TypedAnswer::Named(Answer::Again(yes))) => Some(*yes),
            _ => None,
        }
    }

    /// Whether this is words for people, rather than a move or a command.
    pub(crate) fn is_prose(&self) -> bool {
        match self {
            Self::TypedAnswer(TypedAnswer::Bare(text)) => !text.is_empty() && wager(text).is_err(),
            // What follows a bet that cannot be read must not be sealed without it.
            Self::TypedAnswer(TypedAnswer::Bet(bet)) => bet.is_err(),
            command => matches!(command, Self::Say(_)),
        }
    }
}

impl TypedAnswer {
    /// What this does when bets are asked for, unless it is no line about bets.
    pub(crate) fn into_bet(self) -> Result<Result<BetCommand, Failure>, Self> {
        match self {
            Self::Bet(bet) => Ok(bet),
            Self::Bare(text) if text.is_empty() => Ok(Ok(BetCommand::Seal)),
            other => Err(other),
        }
    }

    /// The answer this gives to `ask`; with no question open, why it gives none.
    pub(crate) fn to(self, ask: Option<Ask>) -> Result<Answer, Failure> {
        let most = if let Some(Ask::Wager { most, .. }) = ask { most } else { 0 };
        match (self, ask) {
            (Self::Bare(text), None | Some(Ask::Roll | Ask::Bets))
                if !text.is_empty() && wager(&text).is_err() =>
            {
                Err(not_a_command(&text, ""))
            }
            (_, None) => Err(Failure::refused(
                Code::OutOfTurn,
                "It is not your turn to answer; wait for the question.",
            )),
            (Self::Named(answer), _) => Ok(answer),
            (Self::Bet(_), _) => {
                Err(Failure::refused(Code::OutOfTurn, "The match is over. Say yes or no first."))
            }
            (Self::Wager(amount), _) => Ok(Answer::Wager(amount?.up_to(most))),
            (Self::Bare(_), Some(Ask::Again)) => Ok(Answer::Again(false)),
            (Self::Bare(text), Some(Ask::Roll)) if text.is_empty() => Ok(Answer::Roll),
            (Self::Bare(text), Some(Ask::Wager { usual, .. })) if text.is_empty() => {
                Ok(Answer::Wager(usual))
            }
            (Self::Bare(text), _) => Ok(Answer::Wager(wager(&text)?.up_to(most))),
        }
    }
}

/// Whether a wager is one to ask about twice: losing it loses the match, and a smaller one would do.
pub(crate) fn is_all_in(state: &Match, amount: u64, most: u64) -> bool {
    amount == most && most > 1 && !state.is_solo()
}

fn wager(typed: &str) -> Result<Amount, Failure> {
    Amount::parse(typed).map_err(|why| Refusal::no_wager(why).into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::failure::Kind;

    const WAGER: Option<Ask> = Some(Ask::Wager { most: 100, usual: 7 });

    fn answer(line: &str, ask: Option<Ask>) -> Result<Answer, Kind> {
        match TableCommand::parse(line) {
            TableCommand::TypedAnswer(reply) => reply.to(ask).map_err(|failure| failure.kind),
            command => panic!("{command:?} is no answer"),
        }
    }

    #[test]
    fn case_spaces_and_line_ends_do_not_matter() {
        for line in ["wager 10", "  WAGER\t 10 \r", "\u{feff}10", "+10", "010", "１０"] {
            assert_eq!(answer(line, WAGER), Ok(Answer::Wager(10)), "{line:?}");
        }
        assert_eq!(TableCommand::parse(" Quit\r"), TableCommand::Quit);
        assert_eq!(
            TableCommand::parse("SAY Hello  there"),
            TableCommand::Say(chat_line("Hello  there"))
        );
    }

    #[test]
    fn an_empty_line_rolls_or_repeats_the_wager_or_declines() {
        assert_eq!(answer(" ", Some(Ask::Roll)), Ok(Answer::Roll));
        assert_eq!(answer("", WAGER), Ok(Answer::Wager(7)));
        assert_eq!(answer("", Some(Ask::Again)), Ok(Answer::Again(false)));
        assert_eq!(answer("maybe", Some(Ask::Again)), Ok(Answer::Again(false)));
        assert_eq!(answer("Y", Some(Ask::Again)), Ok(Answer::Again(true)));
    }

    #[test]
    fn what_is_no_answer_gets_its_reason() {
        for line in ["-5", "1.5", "ten", "wager", "1,000", "10²", "wager 1 0"] {
            assert_eq!(answer(line, WAGER), Err(Kind::Refused(Code::BadWager)), "{line:?}");
        }
        assert_eq!(answer("dance", Some(Ask::Roll)), Err(Kind::UnknownCommand));
        assert_eq!(answer("roll", None), Err(Kind::Refused(Code::OutOfTurn)));
    }
}
