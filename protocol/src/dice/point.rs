//! The point: the total that a come-out roll sets.

use serde::{Deserialize, Serialize};

use crate::Invalid;

/// The total to repeat: 4, 5, 6, 8, 9 or 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Point(u8);

impl Point {
    /// Every point, lowest first.
    pub const ALL: [Self; 6] = [Self(4), Self(5), Self(6), Self(8), Self(9), Self(10)];

    /// The total that makes this point.
    pub fn total(self) -> u8 {
        self.0
    }

    /// Unlike `try_from`, this words no error, so it never allocates.
    pub(crate) fn of(total: u8) -> Option<Self> {
        matches!(total, 4..=6 | 8..=10).then_some(Self(total))
    }

    /// Its place in [`Self::ALL`].
    pub(crate) fn index(self) -> u8 {
        self.0 - if self.0 < 7 { 4 } else { 5 }
    }

    /// The value for this point, of those for the three pairs that are equally hard to make.
    pub(crate) fn pick<T>(self, four_or_ten: T, five_or_nine: T, six_or_eight: T) -> T {
        match self.0 {
            4 | 10 => four_or_ten,
            5 | 9 => five_or_nine,
            _ => six_or_eight,
        }
    }
}

impl TryFrom<u8> for Point {
    type Error = Invalid;

    fn try_from(total: u8) -> Result<Self, Invalid> {
        Self::of(total).ok_or_else(|| Invalid::new(format!("{total} cannot be a point")))
    }
}

crate::value::display_inner!(Point);
