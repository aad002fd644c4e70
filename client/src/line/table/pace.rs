//! Decides when the next line is read and when an answer is given, so that none overtakes another.

use craps_protocol::Fact;

use crate::{
    session::{Action, Answer, Ask, Notice, Update},
    table_client::{TableView, TypedAnswer},
};

pub(super) struct Pace {
    input: Input,
    /// An answer that waits for its prompt, and holds back the lines after it.
    held: Option<TypedAnswer>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Input {
    /// Each line is acted on at once.
    Typed,
    /// A wager is on its way, and a roll that is typed right after it is not out of turn.
    TypedAfterWager,
    /// Each line waits for the question that it answers.
    Piped,
    /// The last line awaits its result.
    PipedAfterMove,
    /// The same for chat, to which someone whom the host has muted gets only a notice.
    PipedAfterChat,
}

impl Pace {
    pub(super) fn new(typed: bool) -> Self {
        Self { input: if typed { Input::Typed } else { Input::Piped }, held: None }
    }

    pub(super) fn is_typed(&self) -> bool {
        matches!(self.input, Input::Typed | Input::TypedAfterWager)
    }

    /// `may_act` says whether the table is at a point where a piped line can be acted on.
    pub(super) fn wants_line(&self, may_act: bool) -> bool {
        self.held.is_none() && (self.is_typed() || (self.input == Input::Piped && may_act))
    }

    /// Gives `reply` back, unless it must wait for its prompt.
    pub(super) fn hold(&mut self, reply: TypedAnswer) -> Option<TypedAnswer> {
        if self.input == Input::Typed {
            return Some(reply);
        }
        self.held = Some(reply);
        None
    }

    pub(super) fn release(&mut self, view: &TableView) -> Option<TypedAnswer> {
        self.held.take_if(|_| view.prompt.is_some())
    }

    pub(super) fn sent(&mut self, action: &Action) {
        self.input = match (self.is_typed(), action) {
            (true, Action::Answer(_, Answer::Wager(_))) => Input::TypedAfterWager,
            (true, Action::Answer(..)) => Input::Typed,
            (true, _) => self.input,
            (false, Action::Say(_)) => Input::PipedAfterChat,
            (false, _) => Input::PipedAfterMove,
        };
    }

    /// Follows an update that `view` has taken in. Once we have `sealed`, the roll waits for the
    /// other player, who may take long.
    pub(super) fn take(&mut self, update: &Update, view: &TableView, sealed: bool) {
        self.input = match self.input {
            Input::TypedAfterWager if !leads_to_roll(update) => {
                // What was typed ahead was meant for the roll, and for no other question.
                self.held.take_if(|_| view.prompt.is_none_or(|prompt| prompt.ask != Ask::Roll));
                Input::Typed
            }
            Input::PipedAfterMove | Input::PipedAfterChat if sealed || settles(update) => {
                Input::Piped
            }
            Input::PipedAfterChat if matches!(update, Update::Notice(Notice::FromServer(_))) => {
                Input::Piped
            }
            same => same,
        };
    }
}

/// Whether an update answers what was last sent, or says that the answer will be long in coming.
fn settles(update: &Update) -> bool {
    match update {
        Update::Status(status) => status.seats.iter().any(|seat| seat.grace_ms.is_some()),
        Update::Event(moment, _) => !matches!(moment.event.fact, Fact::Sealed(_)),
        Update::Watchers(_) | Update::Tournament(_) | Update::Notice(Notice::FromServer(_)) => {
            false
        }
        _ => true,
    }
}

/// Whether an update can come between a wager and the prompt for its roll.
fn leads_to_roll(update: &Update) -> bool {
    match update {
        Update::Event(moment, _) => moment.after.result().is_none(),
        update => matches!(
            update,
            Update::Status(_)
                | Update::Chat(_)
                | Update::Watchers(_)
                | Update::Notice(Notice::FromServer(_))
        ),
    }
}
