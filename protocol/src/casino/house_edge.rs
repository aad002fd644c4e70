//! The house edge of each bet, solved from the code that pays it.

use std::fmt;

use super::{BetKind, Fate, Spot, point_after};
use crate::{Dice, Point};

/// A stake on which every payout and every average below is a whole number: payouts divide by 2,
/// 3, 5 or 6, a number is decided by 9, 10 or 11 rolls, and a come-out by 36.
const STAKE: i64 = 30 * 990 * 36;

/// The part of a bet that the house keeps on average, in lowest terms. It prints as `1.41%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Edge {
    pub kept: u64,
    pub of: u64,
}

impl Edge {
    /// A come or don't come bet that has moved keeps the edge that it was made with.
    pub fn of(spot: Spot) -> Self {
        use BetKind::*;
        let on = Some(Point::ALL[0]);
        let gain = match spot.kind() {
            Line(_) => average_gain(spot, None),
            Moved(side, _) => average_gain(side.come(), on),
            Come(_) | Odds(..) | Place(_) | Field | Hard(..) | OneRoll(..) => {
                average_gain(spot, on)
            }
        };
        let (kept, of) = (u64::try_from(-gain).unwrap_or(0), STAKE.unsigned_abs());
        let common = gcd(kept, of);
        Self { kept: kept / common, of: of / common }
    }

    pub fn fraction(self) -> f64 {
        self.kept as f64 / self.of as f64
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = 100.0 * self.fraction();
        f.pad(&if self.kept == 0 { "0%".to_owned() } else { format!("{percent:.2}%") })
    }
}

/// What `STAKE` on `spot` has gained on average once it is decided.
fn average_gain(spot: Spot, point: Option<Point>) -> i64 {
    let gains = Dice::all().filter_map(|dice| match spot.fate(STAKE.unsigned_abs(), point, dice) {
        Fate::Wins(payout) => i64::try_from(payout).ok(),
        Fate::Loses => Some(-STAKE),
        Fate::Returned => Some(0),
        Fate::Moves(to) => Some(average_gain(to, point)),
        Fate::Stays if point.is_none() => Some(average_gain(spot, point_after(point, dice))),
        Fate::Stays => None,
    });
    let (sum, rolls) = gains.fold((0, 0), |(sum, rolls), gain| (sum + gain, rolls + 1));
    sum / rolls.max(1)
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_house_edge_is_the_published_one() {
        let published = [
            ("pass come", 7, 495),
            ("dont-pass dont-come", 3, 220),
            ("place-4 place-10", 1, 15),
            ("place-5 place-9", 1, 25),
            ("place-6 place-8", 1, 66),
            ("field", 1, 18),
            ("hard-4 hard-10 any-craps three eleven", 1, 9),
            ("hard-6 hard-8", 1, 11),
            ("any-seven", 1, 6),
            ("two twelve", 5, 36),
        ];
        for (names, kept, of) in published {
            for name in names.split(' ') {
                assert_eq!(Edge::of(name.parse().unwrap()), Edge { kept, of }, "{name}");
            }
        }
        assert_eq!(Edge::of(Spot::Pass).to_string(), "1.41%");
    }

    #[test]
    fn odds_are_fair_on_every_number() {
        for odds in Spot::all().filter(|spot| spot.behind().is_some()) {
            for point in Point::ALL {
                assert_eq!(average_gain(odds, Some(point)), 0, "{odds} with {point} on");
            }
        }
    }
}
