//! What a client and a server say to each other in protocol version 1.
//!
//! The order of variants and fields is the wire format, so nothing here may move or be inserted.

use serde::{Deserialize, Serialize};

use crate::{
    ChatLine, Commitment, EndReason, Event, Fact, Match, MatchId, Misfit, Name, PerSeat, Reveal,
    RuleChoices, Rules, Seat, Step, TableId, Time, Token, bounded, limits::PAGE_ROWS,
};

/// From a client to the server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Says that the client is still there.
    Ping,
    /// The first request. Answered by [`Reply::Welcome`].
    Hello {
        /// The server's password, if the client has one.
        password: Option<Password>,
    },
    /// Asks for a seat. If the token has one already, takes that back.
    Sit {
        /// What the seat will belong to.
        token: Token,
        /// The name to play under.
        name: Name,
        /// Where to sit.
        place: Place,
    },
    /// Takes a seat back, and never a new one.
    Resume {
        /// What the seat belongs to.
        token: Token,
        /// Where the seat is, so that the events of a table that has closed can still be sent.
        table: TableId,
        /// How far the client's own copy goes.
        seen: Option<Step>,
    },
    /// Asks to watch a table.
    Watch {
        /// The table.
        table: TableId,
        /// The name to chat under.
        name: Name,
        /// How far the watcher has seen, if it is coming back.
        seen: Option<Step>,
    },
    /// Agrees to the table's first match, or says yes to "Play again?".
    Ready {
        /// The match that has ended, if any.
        after: Option<MatchId>,
        /// With fair dice, the commitment for roll 0 from a fresh secret.
        commitment: Option<Commitment>,
    },
    /// Stakes chips.
    Wager {
        /// The step this answers.
        step: Step,
        /// How many chips.
        amount: u64,
    },
    /// Rolls.
    Roll {
        /// The step this answers.
        step: Step,
        /// With fair dice, the roller's share.
        reveal: Option<Reveal>,
    },
    /// Gives the share for the opening roll, or for the other player's roll.
    Share {
        /// The step this answers.
        step: Step,
        /// The share.
        reveal: Reveal,
    },
    /// Gives up this match, and stays at the table.
    Resign(MatchId),
    /// Resigns any match in progress and closes the table.
    Leave,
    /// Says something to the table.
    Say(ChatLine),
    /// Asks for a page of public tables, in the order of their ids.
    Tables {
        /// The last id of the page before.
        after: Option<TableId>,
    },
    /// Asks for a page of public matches, newest first.
    Matches {
        /// Only this player's.
        player: Option<Name>,
        /// The last match of the page before.
        before: Option<MatchId>,
    },
    /// Asks for the events of a match so far, which end with [`Reply::Fetched`].
    Fetch(MatchId),
}

/// A server's password, which no diagnostic prints.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Password(pub String);

impl std::fmt::Debug for Password {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Password(..)")
    }
}

/// Where a player wants to sit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Place {
    /// With whoever has waited longest, or else at a new table.
    Any,
    /// At this table.
    Table(TableId),
    /// At a new table.
    New {
        /// The rules that differ from the server's.
        rules: RuleChoices,
        /// Whether it stays out of every list.
        private: bool,
    },
}

/// From the server to a client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reply {
    /// Says that the server is still there.
    Ping,
    /// The client is admitted.
    Welcome,
    /// A request changed nothing.
    Refused(Refusal),
    /// The client is at a table. The events it has missed follow, and then a [`Reply::Status`].
    Joined(Joined),
    /// The next event.
    Event(Event),
    /// Who is there and what the table waits for. Sent on arrival and when that changes unusually.
    Status(Status),
    /// Someone spoke.
    Chat(Chat),
    /// The server cannot store events, so nothing moves and no clock runs.
    Paused,
    /// Play goes on after [`Reply::Paused`].
    Resumed,
    /// The table is gone. The connection ends.
    Closed(CloseReason),
    /// The server is stopping, and holds every seat until it is back. The connection ends.
    Stopping,
    /// A page of tables; one that is not full is the last.
    Tables(#[serde(deserialize_with = "bounded::list::<_, _, PAGE_ROWS>")] Vec<TableRow>),
    /// A page of matches; one that is not full is the last.
    Matches(#[serde(deserialize_with = "bounded::list::<_, _, PAGE_ROWS>")] Vec<MatchRow>),
    /// Every event of a fetched match has been sent.
    Fetched,
}

/// Where a client has arrived.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Joined {
    /// The table.
    pub table: TableId,
    /// The client's seat; a watcher has none.
    pub seat: Option<Seat>,
    /// The client's name here, which has a number if it was taken.
    pub name: Name,
    /// The rules of the table's first match.
    pub rules: Rules,
}

/// How a table stands, beyond its record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    /// The table's next event, if it has had a match.
    pub step: Option<Step>,
    /// The seats that are taken.
    pub seats: PerSeat<SeatStatus>,
    /// How many are watching.
    pub watchers: u32,
    /// Milliseconds left on the turn's clock, if there is one.
    pub clock_ms: Option<u32>,
    /// Whether the clock is running.
    pub clock_runs: bool,
}

/// How one seat stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatStatus {
    /// Who sits there.
    pub name: Name,
    /// Whether they are connected.
    pub present: bool,
    /// What the server awaits from them.
    pub awaited: Option<Awaited>,
    /// Milliseconds of grace left, while it is running out.
    pub grace_ms: Option<u32>,
}

/// The request that a server waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Awaited {
    /// [`Request::Ready`].
    Ready,
    /// [`Request::Wager`].
    Wager,
    /// [`Request::Roll`].
    Roll,
    /// [`Request::Share`].
    Share,
}

/// A line of chat, and who said it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chat {
    /// The speaker's seat; a watcher has none.
    pub seat: Option<Seat>,
    /// The speaker.
    pub name: Name,
    /// What they said.
    pub text: ChatLine,
}

/// Why a table closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CloseReason {
    /// A player left during a match, or before the first.
    Left,
    /// A player said no to another match.
    Declined,
    /// A player's grace time ran out.
    Timeout,
    /// The solo match is over.
    Finished,
    /// The server has no room to store another match.
    StoreFull,
    /// The table closed while this client was away, or never was.
    Gone,
}

/// Why a request changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{}", crate::printable(message))]
pub struct Refusal {
    /// The kind of reason, for programs.
    pub code: Code,
    /// The reason, for people. It is a peer's text: show it through `Display`.
    pub message: String,
}

impl Refusal {
    /// A refusal with this reason.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}

/// The kinds of refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    /// The request is malformed or makes no sense here.
    BadRequest,
    /// The server has a password, and none was given.
    PasswordNeeded,
    /// The password is wrong.
    WrongPassword,
    /// A limit on connections, tables or stored matches is reached.
    Limit,
    /// Too many requests or lines of chat in too short a time.
    TooFast,
    /// There is no such table.
    NoTable,
    /// Both seats are taken.
    TableFull,
    /// There is no such match.
    NoMatch,
    /// The rules asked for are not allowed.
    BadRules,
    /// The amount cannot be staked.
    BadWager,
    /// The table does not wait for this from this seat.
    OutOfTurn,
    /// The request answers a step that has been answered.
    Stale,
    /// The share is not the one committed to.
    BadShare,
    /// Another connection has taken this seat with its token.
    Replaced,
    /// The server could not read its store.
    StoreFault,
}

/// A public table in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableRow {
    /// The table.
    pub table: TableId,
    /// Who sits there; with one name, a seat is free.
    pub players: PerSeat<Name>,
    /// The score of its latest match; empty before the first.
    pub wins: PerSeat<u64>,
    /// The wins that take a match.
    pub to: u32,
    /// Whether the dice are fair, not practice dice.
    pub fair: bool,
    /// How many are watching.
    pub watchers: u32,
}

/// A match in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchRow {
    /// The match.
    #[serde(rename = "match")]
    pub id: MatchId,
    /// When it started.
    pub at: Time,
    /// Who played.
    pub players: PerSeat<Name>,
    /// Whether the dice were fair, not practice dice.
    pub fair: bool,
    /// The score so far.
    pub wins: PerSeat<u64>,
    /// Who took the match.
    pub winner: Option<Seat>,
    /// Why it ended; nothing if it has not.
    pub reason: Option<EndReason>,
}

impl MatchRow {
    /// The row for a match that started `at` and stands as `state` does.
    pub fn of(state: &Match, at: Time) -> Self {
        Self {
            id: state.id(),
            at,
            players: state.start().players.clone(),
            fair: state.rules().dice.is_fair(),
            wins: state.seats().map(|seat| state.hand(seat).wins).collect(),
            winner: state.result().and_then(|result| result.winner),
            reason: state.result().map(|result| result.reason),
        }
    }

    /// Whether someone of this name played.
    pub fn has(&self, player: &Name) -> bool {
        self.players.iter().any(|name| name.key() == player.key())
    }

    /// The row for a match from its first event and its latest roll or its result, which spares
    /// a list the rest.
    pub fn between(first: &Event, latest: &Event) -> Result<Self, Misfit> {
        let mut row = Self::of(&Match::begin(first)?, first.at);
        match &latest.fact {
            Fact::Rolled(roll) => row.wins.clone_from(&roll.wins),
            Fact::MatchEnded(end) => {
                (row.wins, row.winner, row.reason) =
                    (end.wins.clone(), end.winner, Some(end.reason));
            }
            _ => {}
        }
        Ok(row)
    }
}
