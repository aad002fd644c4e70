//! The events that make up the record of a match.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    Commitment, Dice, MatchId, Name, Outcome, PerParty, PerSeat, Point, Rules, Seat, Share, Time,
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
}

/// Who plays, with what, under which rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchStarted {
    /// The match's id.
    #[serde(rename = "match")]
    pub id: MatchId,
    /// The version of the record format.
    pub format: u32,
    /// The players' names.
    pub players: PerSeat<Name>,
    /// What each seat holds as the match starts.
    pub chips: PerSeat<u64>,
    /// The rules, with this match's seed if it has one.
    pub rules: Rules,
    /// Every commitment for roll 0.
    pub commitments: PerParty<Commitment>,
}

impl MatchStarted {
    /// A table's first match, in which every seat has the starting chips.
    #[doc(hidden)]
    pub fn new(
        id: MatchId,
        players: PerSeat<Name>,
        rules: Rules,
        commitments: PerParty<Commitment>,
    ) -> Self {
        let chips = players.iter().map(|_| rules.chips).collect();
        Self { id, format: crate::record::FORMAT, players, chips, rules, commitments }
    }
}

/// The opening roll.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Opened {
    /// What was rolled.
    pub dice: Dice,
    /// Who starts: seat 0 on an even total.
    pub first: Seat,
    /// The shares that made the dice.
    pub shares: PerParty<Share>,
    /// Every commitment for the next roll.
    pub commitments: PerParty<Commitment>,
}

/// A wager.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Wagered {
    /// Who staked it.
    pub seat: Seat,
    /// How many chips.
    pub amount: u64,
}

/// A roll, and how things stand after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rolled {
    /// Who rolled.
    pub seat: Seat,
    /// What was rolled.
    pub dice: Dice,
    /// What it did to the roller's game.
    pub outcome: Outcome,
    /// The roller's point after it.
    pub point: Option<Point>,
    /// Games won.
    pub wins: PerSeat<u64>,
    /// Chips in hand, without stakes on the table.
    pub chips: PerSeat<u64>,
    /// The shares that made the dice.
    pub shares: PerParty<Share>,
    /// Every commitment for the next roll.
    pub commitments: PerParty<Commitment>,
}

/// The result of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchEnded {
    /// Who took the match; nobody if it was solo or abandoned.
    pub winner: Option<Seat>,
    /// Why it ended.
    pub reason: EndReason,
    /// Games won.
    pub wins: PerSeat<u64>,
    /// Games lost.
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
        }
    }
}
