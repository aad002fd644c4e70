//! What a roll does to a game: it wins, loses, sets the point or changes nothing.

use serde::{Deserialize, Serialize};

use crate::{Dice, Point};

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
        (None, total) => (Outcome::Point, Point::of(total)),
        (Some(point), total) if total == point.total() => (Outcome::Win, None),
        (Some(_), 7) => (Outcome::Lose, None),
        (Some(_), _) => (Outcome::None, point),
    }
}
