//! What Enter and Space would do with the line as it stands. The keys do it and the foot of the
//! screen says it, so the two cannot differ. Nothing here reads a clock.

use craps_protocol::{Match, Name, Refusal, Seat};

use super::{
    board::Board,
    draft::{Draft, Preview, QuickLetter},
    visit::Visit,
};
use crate::{
    bets::{self, Call},
    coach::{Hint, lesson::Step},
    failure::Failure,
    plan::Plan,
    screen::widgets::input_line::InputLine,
    session::{Action, Answer, Ask, Prompt},
    table_client::{TableCommand, TableView, TypedAnswer, is_all_in},
    text::typed::{Amount, chat_line},
};

/// All that a line's meaning depends on.
pub(super) struct Situation<'a> {
    pub line: &'a InputLine,
    /// Whose line it is.
    pub seat: Seat,
    pub view: &'a TableView,
    pub board: Option<&'a Board>,
    /// What the player has been asked to confirm.
    pub confirming: Option<&'a Action>,
    pub visit: &'a Visit,
}

pub(super) struct Meaning {
    pub enter: Intent,
    pub space: Intent,
    /// The bets as they would be.
    pub preview: Option<Preview>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Intent {
    Nothing,
    /// Says why not, and leaves the text to be mended.
    Refuse(String),
    /// Says that the text is no command, and that another Enter says it.
    OfferAsChat,
    TypeSpace,
    AddChips,
    /// Makes the bets of the preview.
    Keep,
    /// Makes the bets of any preview, and seals all.
    Seal(Prompt),
    Act(Action),
    Confirm(Action),
    /// Takes back what was to be confirmed.
    Withdraw,
    Mute(Name, bool),
    Help,
    /// Puts its call on the line.
    Hint(Hint),
    Replay,
    Save,
    NextOpponent,
    Close,
}

impl Meaning {
    fn of_enter(enter: Intent) -> Self {
        Self { enter, space: Intent::TypeSpace, preview: None }
    }
}

impl Situation<'_> {
    pub(super) fn meaning(&self) -> Meaning {
        if self.line.is_empty() {
            return self.of_empty_line();
        }
        if let Some(enter) = self.of_ending() {
            return Meaning::of_enter(enter);
        }
        let command = match self.line.letter() {
            Some('q') => TableCommand::Quit,
            Some('r') => TableCommand::Resign,
            Some('h') => TableCommand::Help,
            _ if self.line.text().eq_ignore_ascii_case("help bets") => TableCommand::Help,
            _ if self.line.command().eq_ignore_ascii_case("hint") => TableCommand::Hint,
            Some(letter @ ('y' | 'n')) => TableCommand::parse(&letter.to_string()),
            _ => TableCommand::parse(&self.line.command()),
        };
        if let Some(enter) = self.of_command(command) {
            return Meaning::of_enter(enter);
        }
        let of_game = match self.board.zip(self.playing()) {
            Some((Board::Casino(board), state)) => self.of_bets(board.draft(self.seat), state),
            Some((Board::Classic(_), _)) => self.amount().map(|amount| self.of_wager(amount)),
            None => None,
        };
        of_game.unwrap_or_else(|| Meaning::of_enter(self.of_text()))
    }

    /// What Space does, with the bets of any `preview`.
    pub(super) fn roll(&self, preview: Option<&Preview>) -> Intent {
        match self.view.prompt {
            Some(prompt @ Prompt { ask: Ask::Bets, .. }) => {
                let checked = self.lesson_step().map_or(Ok(()), |(step, draft)| {
                    step.check_roll(preview.map_or(draft, |preview| &preview.draft).bets())
                });
                checked.map_or_else(refuse, |()| Intent::Seal(prompt))
            }
            Some(prompt @ Prompt { ask: Ask::Roll, .. }) => {
                Intent::Act(Action::Answer(prompt, Answer::Roll))
            }
            Some(Prompt { ask: Ask::Wager { .. }, .. }) => {
                refuse("Press Enter to place your wager first.")
            }
            Some(Prompt { ask: Ask::Again, .. }) => refuse("Type y or n, and press Enter."),
            None => Intent::Nothing,
        }
    }

    pub(super) fn is_open(&self) -> bool {
        self.visit.is_open(self.view)
    }

    /// The match, once it has ended.
    pub(super) fn ended(&self) -> Option<&Match> {
        self.view.state.as_ref().filter(|state| state.result().is_some())
    }

    /// A replay would hide a rematch that has been agreed to.
    pub(super) fn can_replay(&self) -> bool {
        self.view.seat().is_none() || self.ask() == Some(Ask::Again) || !self.is_open()
    }

    /// The letter that goes on to a harder match, and what that is.
    pub(super) fn next_opponent(&self) -> Option<(char, &'static str)> {
        self.visit.next_opponent(self.ended().filter(|_| self.is_open())?)?;
        Some(match self.visit.plan {
            Plan::Lesson => ('y', "play a real match"),
            _ => ('b', "play the bold opponent"),
        })
    }

    pub(super) fn can_talk(&self) -> bool {
        self.view.invite.is_some() && self.is_open() && !self.visit.is_shared_screen
    }

    pub(super) fn can_resign(&self) -> bool {
        self.playing().is_some_and(|state| !state.is_solo())
    }

    /// The match, while it goes on and the user has a seat in it.
    fn playing(&self) -> Option<&Match> {
        let seated = self.is_open() && self.view.seat().is_some();
        self.view.state.as_ref().filter(|state| seated && state.result().is_none())
    }

    fn ask(&self) -> Option<Ask> {
        self.view.prompt.map(|prompt| prompt.ask)
    }

    fn lesson_step(&self) -> Option<(&'static Step, &Draft)> {
        let Some((Board::Casino(board), state)) = self.board.zip(self.playing()) else {
            return None;
        };
        Some((board.coach.step(state)?, board.draft(self.seat)))
    }

    /// Nothing unless the match has ended, and the line has a letter of its last page.
    fn of_ending(&self) -> Option<Intent> {
        self.ended()?;
        let letter = self.line.letter().or_else(|| match &*self.line.text().to_lowercase() {
            word @ ("replay" | "save" | "bold" | "yes") => word.chars().next(),
            _ => None,
        });
        match letter? {
            'r' if self.can_replay() => Some(Intent::Replay),
            'r' => Some(refuse("The next match may start at any moment.")),
            's' => Some(Intent::Save),
            letter => {
                self.next_opponent().filter(|next| next.0 == letter).map(|_| Intent::NextOpponent)
            }
        }
    }

    fn of_empty_line(&self) -> Meaning {
        let enter = match (self.ask(), self.board) {
            _ if !self.is_open() && self.view.joined.is_some() => Intent::Close,
            _ if self.confirming.is_some() => Intent::Withdraw,
            (Some(Ask::Wager { .. }), Some(Board::Classic(board))) => {
                self.of_wager(Ok(Amount::Chips(board.wager()))).enter
            }
            (Some(Ask::Bets), _) if self.lesson_step().is_none() => Intent::AddChips,
            (Some(Ask::Bets | Ask::Roll), _) => match self.roll(None) {
                refusal @ Intent::Refuse(_) => refusal,
                _ => refuse("Press Space to roll."),
            },
            (Some(Ask::Again), _) => self.roll(None),
            _ => Intent::Nothing,
        };
        let space = if self.confirming.is_some() { Intent::Nothing } else { self.roll(None) };
        Meaning { enter, space, preview: None }
    }

    /// Nothing if it is no command of the screen.
    fn of_command(&self, command: TableCommand) -> Option<Intent> {
        let again = self.view.prompt.filter(|prompt| prompt.ask == Ask::Again);
        Some(match command {
            TableCommand::Say(_) | TableCommand::Mute(_) if !self.can_talk() => {
                refuse("There is nobody to talk to here.")
            }
            TableCommand::Say(_) if !self.line.text().contains(' ') => {
                refuse("What you type after t and a space is said.")
            }
            TableCommand::Say(text) => {
                text.map_or_else(refuse, |text| Intent::Act(Action::Say(text)))
            }
            TableCommand::Mute(whom) => {
                whom.map_or_else(refuse, |(name, muted)| Intent::Mute(name, muted))
            }
            TableCommand::Help => Intent::Help,
            TableCommand::Hint => match self.board.zip(self.view.state.as_ref())? {
                (Board::Casino(board), state) => board
                    .coach
                    .hint(state, board.draft(self.seat).bets())
                    .map_or_else(refuse, Intent::Hint),
                (Board::Classic(_), _) => {
                    refuse("Hints are for the casino game. Here only the dice decide.")
                }
            },
            TableCommand::Resign if self.can_resign() => Intent::Confirm(Action::Resign),
            TableCommand::Resign => refuse("There is no match to resign. To leave, type q."),
            TableCommand::Quit if !self.is_open() => Intent::Close,
            TableCommand::Quit if matches!(self.visit.plan, Plan::Lesson) => {
                Intent::Act(Action::Quit)
            }
            TableCommand::Quit if self.playing().is_some() && again.is_none() => {
                Intent::Confirm(Action::Quit)
            }
            TableCommand::Quit => Intent::Act(Action::Quit),
            TableCommand::TypedAnswer(TypedAnswer::Named(Answer::Again(yes))) => {
                match (self.confirming, again, yes) {
                    (Some(action), _, true) => Intent::Act(action.clone()),
                    (Some(_), _, false) => Intent::Withdraw,
                    (_, Some(prompt), true) => {
                        Intent::Act(Action::Answer(prompt, Answer::Again(true)))
                    }
                    (_, Some(_), false) => Intent::Act(Action::Quit),
                    (None, None, _) => return None,
                }
            }
            TableCommand::TypedAnswer(TypedAnswer::Named(_)) if self.view.prompt.is_some() => {
                self.roll(None)
            }
            TableCommand::TypedAnswer(TypedAnswer::Wager(amount))
                if matches!(self.ask(), Some(Ask::Wager { .. })) =>
            {
                self.of_wager(amount).enter
            }
            _ => return None,
        })
    }

    fn of_text(&self) -> Intent {
        match chat_line(self.line.text()) {
            _ if !self.can_talk() => refuse("That means nothing here. Esc clears it."),
            _ if !self.line.offered_as_chat => Intent::OfferAsChat,
            text => text.map_or_else(refuse, |text| Intent::Act(Action::Say(text))),
        }
    }

    /// The line as an amount, if it is one, or is a single word that starts like one.
    fn amount(&self) -> Option<Result<Amount, Failure>> {
        let text = self.line.text().trim_start_matches('$');
        let amount = Amount::parse(text).map_err(|why| match self.board {
            Some(Board::Casino(_)) => Refusal::no_bet(why).into(),
            Some(Board::Classic(_)) | None => Refusal::no_wager(why).into(),
        });
        let digits = text.trim_start_matches(['+', '-', '.']).starts_with(char::is_numeric);
        (amount.is_ok() || digits && !text.contains(' ')).then_some(amount)
    }

    fn of_wager(&self, amount: Result<Amount, Failure>) -> Meaning {
        let (Some(prompt @ Prompt { ask: Ask::Wager { most, .. }, .. }), Some(state)) =
            (self.view.prompt, self.playing())
        else {
            return Meaning::of_enter(refuse("No wager is asked of you yet. Esc clears the line."));
        };
        let checked = amount.and_then(|amount| {
            let checked = state.check_wager(prompt.seat, amount.up_to(most));
            checked.map(|wager| wager.amount).map_err(|why| Refusal::no_wager(why).into())
        });
        Meaning::of_enter(checked.map_or_else(refuse, |amount| {
            let wager = Action::Answer(prompt, Answer::Wager(amount));
            if is_all_in(state, amount, most) { Intent::Confirm(wager) } else { Intent::Act(wager) }
        }))
    }

    /// Nothing if the line is not about bets.
    fn of_bets(&self, draft: &Draft, state: &Match) -> Option<Meaning> {
        let (text, betting) = (self.line.text(), state.betting(self.seat));
        let set = |amount| vec![Call::Set(draft.chosen, amount)];
        let preview = match (QuickLetter::run(text), self.amount()) {
            (Some(letters), _) => Ok(draft.preview_letters(&letters, &betting)),
            (None, amount) => {
                let calls = match amount {
                    Some(Ok(amount)) => Ok(set(amount)),
                    _ => bets::parse(text).or(amount.map(|amount| amount.map(set)))?,
                };
                calls.and_then(|calls| draft.preview(&calls, &betting))
            }
        };
        let preview = preview.and_then(|preview| match self.lesson_step() {
            Some((step, _)) => step.check_change(preview.draft.bets()).map(|()| preview),
            None => Ok(preview),
        });
        Some(match preview {
            _ if self.ask() != Some(Ask::Bets) => {
                Meaning::of_enter(refuse("Bets are not open now. This can wait on the line."))
            }
            Ok(preview) => {
                let space = if preview.skipped.is_some() {
                    self.roll(Some(&preview))
                } else {
                    Intent::TypeSpace
                };
                Meaning { enter: Intent::Keep, space, preview: Some(preview) }
            }
            Err(why) => Meaning::of_enter(refuse(why)),
        })
    }
}

fn refuse(why: impl ToString) -> Intent {
    Intent::Refuse(why.to_string())
}
