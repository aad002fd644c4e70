//! How a server says no. The order of variants and fields is the wire format.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::{Awaited, Name};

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

    /// For an amount that cannot be staked. A client says the same before it asks.
    #[doc(hidden)]
    pub fn no_wager(why: impl Display) -> Self {
        Self::new(Code::BadWager, format!("No wager: {why}."))
    }

    /// For bets that are not allowed.
    #[doc(hidden)]
    pub fn no_bet(why: impl Display) -> Self {
        Self::new(Code::BadBet, format!("No bet: {why}."))
    }

    /// For an answer to no challenge. A client says the same before it asks.
    #[doc(hidden)]
    pub fn no_challenge() -> Self {
        Self::new(Code::NoChallenge, "You have no challenge to answer. One lapses after a minute.")
    }

    /// For an answer to a challenge that `from` has not made.
    #[doc(hidden)]
    pub fn no_challenge_from(from: &Name) -> Self {
        let why = format!("You have no challenge from {from}. One lapses after a minute.");
        Self::new(Code::NoChallenge, why)
    }

    /// For an answer that does not say whose challenge. A client says the same before it asks.
    #[doc(hidden)]
    pub fn several_challenges() -> Self {
        Self::new(Code::NoChallenge, "More than one person has challenged you. Say whom you mean.")
    }

    /// For a request other than the one `awaited`. A client says the same before it asks.
    #[doc(hidden)]
    pub fn out_of_turn(awaited: Option<Awaited>) -> Self {
        let why = match awaited {
            Some(Awaited::Wager) => "A game starts with a wager.",
            Some(Awaited::Roll) => "Your stake is on the table; it is time to roll.",
            Some(Awaited::Seal) => "It is time to place your bets.",
            _ => "It is not your turn.",
        };
        Self::new(Code::OutOfTurn, why)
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
    /// Since version 2: the bets are not allowed, or are not those that were sealed.
    BadBet,
    /// Since version 2: the name is someone else's.
    NameTaken,
    /// Since version 2: nobody of that name can be asked that.
    NoPerson,
    /// Since version 2: there is no such challenge to answer.
    NoChallenge,
    /// Since version 2: the host has sent this person away. They may come back.
    Kicked,
    /// Since version 2: the host has banned this name or address.
    Banned,
    /// Since version 3: there is no such tournament.
    NoTournament,
    /// Since version 3: this person cannot give a tournament that command, or not now.
    NotAllowed,
}
