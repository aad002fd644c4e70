//! What the events of a classic match say.

use serde::{Deserialize, Serialize};

use super::{Outcome, Rules};
use crate::{Commitment, Dice, MatchId, Name, PerParty, PerSeat, Point, Seat, Share};

/// The version of the record format that this release writes.
pub const FORMAT: u32 = 1;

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
        Self { id, format: FORMAT, players, chips, rules, commitments }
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
