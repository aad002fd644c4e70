//! The two dice of a hop bet.

use std::fmt;

use crate::Dice;

/// Two dice in either order. It prints as `4-5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hop(u8);

/// The other four pairs are the only ways to roll 2, 3, 11 and 12, which have their own spots.
#[rustfmt::skip]
const PIPS: [(u8, u8); 17] = [
    (1, 3), (1, 4), (1, 5), (1, 6), (2, 2), (2, 3), (2, 4), (2, 5), (2, 6),
    (3, 3), (3, 4), (3, 5), (3, 6), (4, 4), (4, 5), (4, 6), (5, 5),
];

impl Hop {
    /// All 17, in the order of their dice.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..PIPS.len() as u8).map(Self)
    }

    /// The hop that `dice` win, unless they total 2, 3, 11 or 12.
    pub fn of(Dice(one, other): Dice) -> Option<Self> {
        let pips = (one.pips().min(other.pips()), one.pips().max(other.pips()));
        Self::all().find(|hop| hop.pips() == pips)
    }

    /// Its dice, the lower first.
    pub fn pips(self) -> (u8, u8) {
        PIPS[usize::from(self.0)]
    }

    pub(super) fn index(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Hop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = self.pips();
        write!(f, "{low}-{high}")
    }
}
