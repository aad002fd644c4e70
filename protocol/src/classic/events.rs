//! What the events of a classic match say.

use serde::{Deserialize, Serialize};

use super::Outcome;
use crate::{Commitment, Dice, PerParty, PerSeat, Point, Seat, Share};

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
