//! What the dice have done so far, as far as the bonus bets depend on it.

use crate::{Dice, Point};

/// The totals since the last 7, and the points that this shooter has made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Run {
    /// Bit N stands for the total N, in both sets.
    pub(super) totals: u16,
    pub(super) points: u16,
    pub(super) shooter_has_rolled: bool,
}

impl Run {
    /// The different totals that have come since the last 7, lowest first.
    pub fn totals_rolled(self) -> impl Iterator<Item = u8> {
        (2..=12).filter(move |&total| self.has_rolled(total))
    }

    /// The different points that this shooter has made, lowest first.
    pub fn points_made(self) -> impl Iterator<Item = Point> {
        Point::ALL.into_iter().filter(move |point| self.points & 1 << point.total() != 0)
    }

    pub(super) fn has_rolled(self, total: u8) -> bool {
        self.totals & 1 << total != 0
    }

    /// The run after `dice`, with this point on before the roll.
    pub(super) fn after(self, point: Option<Point>, dice: Dice) -> Self {
        let (total, on) = (dice.total(), Self { shooter_has_rolled: true, ..self });
        match (total, point) {
            (7, Some(_)) => Self::default(),
            (7, None) => Self { totals: 0, ..on },
            _ => {
                let made = u16::from(point.map(Point::total) == Some(total));
                Self { totals: on.totals | 1 << total, points: on.points | made << total, ..on }
            }
        }
    }
}
