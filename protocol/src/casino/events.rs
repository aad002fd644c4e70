//! What the events of a casino match say.

use serde::{Deserialize, Serialize};

use super::{Layout, Salt, Seal};
use crate::{Commitment, Dice, PerParty, PerSeat, Point, Seat, Share};

/// Every seat's bets for the next roll are final.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sealed {
    /// Each seat's seal.
    pub seals: PerSeat<Seal>,
}

impl Sealed {
    #[doc(hidden)]
    pub fn new(seals: PerSeat<Seal>) -> Self {
        Self { seals }
    }
}

/// What opens a seal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaltedBets {
    /// The seat's whole layout, with the bets that were standing.
    pub bets: Layout,
    /// The salt that it was sealed with.
    pub salt: Salt,
}

/// A roll, the bets that rode on it, and how things stand after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Thrown {
    /// The shooter.
    pub seat: Seat,
    /// What was rolled.
    pub dice: Dice,
    /// The layouts that were sealed.
    pub bets: PerSeat<Layout>,
    /// The salts that they were sealed with.
    pub salts: PerSeat<Salt>,
    /// The point after the roll.
    pub point: Option<Point>,
    /// The bets that are left.
    pub standing: PerSeat<Layout>,
    /// Chips in hand, without the standing bets.
    pub chips: PerSeat<u64>,
    /// The shares that made the dice.
    pub shares: PerParty<Share>,
    /// Every commitment for the next roll.
    pub commitments: PerParty<Commitment>,
}
