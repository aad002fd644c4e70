//! One game: the come-out roll, the point, and what decides them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Dice, Invalid};

/// The total to repeat: 4, 5, 6, 8, 9 or 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

/// What a roll did to its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// It won the game.
    Win,
    /// It lost the game.
    Lose,
    /// It set the point.
    Point,
    /// It changed nothing.
    None,
}

impl Outcome {
    /// Whether the game is over.
    pub fn decides(self) -> bool {
        matches!(self, Self::Win | Self::Lose)
    }
}

/// Judges a roll, given the point (none on the come-out). Returns the outcome and the point after it.
pub fn judge(point: Option<Point>, dice: Dice) -> (Outcome, Option<Point>) {
    match (point, dice.total()) {
        (None, 7 | 11) => (Outcome::Win, None),
        (None, 2 | 3 | 12) => (Outcome::Lose, None),
        (None, total) => (Outcome::Point, Some(Point(total))),
        (Some(point), total) if total == point.0 => (Outcome::Win, None),
        (Some(_), 7) => (Outcome::Lose, None),
        (Some(_), _) => (Outcome::None, point),
    }
}
