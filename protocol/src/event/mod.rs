//! The events that make up the record of a match.

pub(crate) mod misfit;
pub(crate) mod start;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    Commitment, MatchStarted, Opened, PerParty, PerSeat, Rolled, Seat, Time, Wagered,
    casino::{Sealed, Thrown},
};

/// One line of a record. [`record`](crate::record) reads and writes it as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// Counts from 0 within a match, without gaps.
    pub seq: u64,
    /// The server's time.
    pub at: Time,
    /// What happened.
    pub fact: Fact,
}

/// What an event says happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Fact {
    /// The first event of every match.
    MatchStarted(Arc<MatchStarted>),
    /// The opening roll, which picks who starts.
    Opened(Opened),
    /// A stake went on the table.
    Wagered(Wagered),
    /// A roll of a game.
    Rolled(Rolled),
    /// The last event of every match.
    MatchEnded(MatchEnded),
    /// In the casino game, every seat's bets are final.
    Sealed(Sealed),
    /// A roll of the casino game.
    Thrown(Box<Thrown>),
}

impl Fact {
    /// If this is a roll, every commitment for the next one.
    pub(crate) fn next_commitments(&self) -> Option<&PerParty<Commitment>> {
        match self {
            Self::Opened(roll) => Some(&roll.commitments),
            Self::Rolled(roll) => Some(&roll.commitments),
            Self::Thrown(roll) => Some(&roll.commitments),
            Self::MatchStarted(_) | Self::Wagered(_) | Self::MatchEnded(_) | Self::Sealed(_) => {
                None
            }
        }
    }
}

/// The result of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchEnded {
    /// Who took the match; nobody if it was solo, drawn or abandoned.
    pub winner: Option<Seat>,
    /// Why it ended.
    pub reason: EndReason,
    /// Games won, or in the casino game, bets won.
    pub wins: PerSeat<u64>,
    /// Games lost, or in the casino game, bets lost.
    pub losses: PerSeat<u64>,
    /// Chips in hand, with any stake that went back.
    pub chips: PerSeat<u64>,
}

/// Why a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EndReason {
    /// A player reached the wins played to.
    Wins,
    /// A player lost their last chip.
    Bust,
    /// A player gave up.
    Resigned,
    /// A player's clock or grace time ran out.
    Timeout,
    /// Both players were away, or the host gave the match up.
    Abandoned,
    /// A solo player stopped.
    Left,
    /// A solo player played all their games.
    Games,
    /// The last call of a casino match has passed, and every bet is decided.
    Rolls,
}

impl EndReason {
    /// The word that a record uses.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Wins => "wins",
            Self::Bust => "bust",
            Self::Resigned => "resigned",
            Self::Timeout => "timeout",
            Self::Abandoned => "abandoned",
            Self::Left => "left",
            Self::Games => "games",
            Self::Rolls => "rolls",
        }
    }
}

/// A way for a match to end before the dice have decided it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum EarlyEnd {
    /// This seat resigned or, playing solo, left.
    Resign(Seat),
    /// This seat ran out of time.
    Timeout(Seat),
    /// Nobody is left to play.
    Abandon,
}

impl EarlyEnd {
    /// The early end that a result reports, if the dice did not decide it.
    pub fn claimed_by(result: &MatchEnded) -> Option<Self> {
        match (result.reason, result.winner) {
            (EndReason::Resigned, Some(winner)) => Some(Self::Resign(winner.other())),
            (EndReason::Timeout, Some(winner)) => Some(Self::Timeout(winner.other())),
            (EndReason::Left, _) => Some(Self::Resign(Seat::ZERO)),
            (EndReason::Abandoned, _) => Some(Self::Abandon),
            _ => None,
        }
    }
}
