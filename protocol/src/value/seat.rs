//! Seats, and values kept for each.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::Invalid;

/// One value for each seat: one in a solo match, otherwise two.
pub type PerSeat<T> = ArrayVec<T, 2>;

/// Seat 0 or seat 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Seat(u8);

impl Seat {
    /// The seat of whoever opened the table.
    pub const ZERO: Self = Self(0);
    /// The seat of whoever came second.
    pub const ONE: Self = Self(1);
    /// Both seats, in order.
    pub const BOTH: [Self; 2] = [Self::ZERO, Self::ONE];

    /// The seat across the table.
    pub fn other(self) -> Self {
        Self(1 - self.0)
    }

    /// This seat's place in a [`PerSeat`].
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// This seat's place in a [`PerParty`](crate::PerParty), where the house comes first.
    pub fn party(self) -> usize {
        self.index() + 1
    }
}

impl TryFrom<u8> for Seat {
    type Error = Invalid;

    fn try_from(number: u8) -> Result<Self, Invalid> {
        match number {
            0 | 1 => Ok(Self(number)),
            _ => Err(Invalid::new(format!("there is no seat {number}"))),
        }
    }
}

crate::value::display_inner!(Seat);
