//! The point: the total that a come-out roll sets.

use std::fmt;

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
}

impl TryFrom<u8> for Point {
    type Error = Invalid;

    fn try_from(total: u8) -> Result<Self, Invalid> {
        if Self::ALL.contains(&Self(total)) {
            Ok(Self(total))
        } else {
            Err(Invalid::new(format!("{total} cannot be a point")))
        }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
