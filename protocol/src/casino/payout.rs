//! What a roll does to a bet.

use super::{Layout, Spot};
use crate::{Dice, Point};

/// What a roll does to the chips on one spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Nothing.
    Stays,
    /// They win this much, and go back with it. Only a place bet stays up.
    Wins(u64),
    /// They are lost.
    Loses,
    /// They go back, having neither won nor lost.
    Returned,
    /// They move to this spot.
    Moves(Spot),
}

/// What a roll leaves of one seat's layout.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Settlement {
    /// What stays on the table.
    pub standing: Layout,
    /// The payouts, and the bets that came down.
    pub to_hand: u64,
    /// How many spots won.
    pub wins: u64,
    /// How many spots lost.
    pub losses: u64,
}

/// The table's point after `dice`.
pub fn point_after(point: Option<Point>, dice: Dice) -> Option<Point> {
    match point {
        None => Point::try_from(dice.total()).ok(),
        Some(point) => (dice.total() != 7 && dice.total() != point.total()).then_some(point),
    }
}

impl Spot {
    /// What a win pays, as in `(7, 6)` for 7 to 6. The field pays double this on 2 and 12.
    pub fn pays(self, point: Option<Point>) -> (u64, u64) {
        let true_odds = |number: Point| match number.total() {
            4 | 10 => (2, 1),
            5 | 9 => (3, 2),
            _ => (6, 5),
        };
        let laid = |number| (true_odds(number).1, true_odds(number).0);
        match (self, point) {
            (Self::PassOdds, Some(number)) | (Self::ComeOdds(number), _) => true_odds(number),
            (Self::DontPassOdds, Some(number)) | (Self::DontComeOdds(number), _) => laid(number),
            (Self::Place(number), _) => match number.total() {
                4 | 10 => (9, 5),
                5 | 9 => (7, 5),
                _ => (7, 6),
            },
            (Self::AnySeven, _) => (4, 1),
            (Self::Hard4 | Self::Hard10 | Self::AnyCraps, _) => (7, 1),
            (Self::Hard6 | Self::Hard8, _) => (9, 1),
            (Self::Three | Self::Eleven, _) => (15, 1),
            (Self::Two | Self::Twelve, _) => (30, 1),
            _ => (1, 1),
        }
    }

    /// What `dice` do to `amount` on this spot, with this point on before the roll.
    pub fn fate(self, amount: u64, point: Option<Point>, dice: Dice) -> Fate {
        let (total, (paid, staked)) = (dice.total(), self.pays(point));
        let wins = Fate::Wins(amount.saturating_mul(paid) / staked);
        let race = |winner: u8, loser: u8| match total {
            _ if total == winner => wins,
            _ if total == loser => Fate::Loses,
            _ => Fate::Stays,
        };
        let one_roll = |totals: &[u8]| if totals.contains(&total) { wins } else { Fate::Loses };
        match (self, point, Point::try_from(total).ok()) {
            (Self::Pass | Self::PassOdds, Some(point), _) => race(point.total(), 7),
            (Self::DontPass | Self::DontPassOdds, Some(point), _) => race(7, point.total()),
            (Self::PassOdds | Self::DontPassOdds, None, _) => Fate::Returned,
            (Self::Pass | Self::DontPass, None, Some(_)) => Fate::Stays,
            (Self::Come, _, Some(number)) => Fate::Moves(Self::ComeOn(number)),
            (Self::DontCome, _, Some(number)) => Fate::Moves(Self::DontComeOn(number)),
            (Self::Pass | Self::Come, _, None) => one_roll(&[7, 11]),
            (Self::DontPass | Self::DontCome, _, None) if total == 12 => Fate::Returned,
            (Self::DontPass | Self::DontCome, _, None) => one_roll(&[2, 3]),
            // These two are off on a come-out roll.
            (Self::Place(_), None, _) => Fate::Stays,
            (Self::ComeOdds(number), None, _) if total == 7 || total == number.total() => {
                Fate::Returned
            }
            (Self::ComeOn(number) | Self::ComeOdds(number) | Self::Place(number), ..) => {
                race(number.total(), 7)
            }
            (Self::DontComeOn(number) | Self::DontComeOdds(number), ..) => race(7, number.total()),
            (Self::Field, ..) if total == 2 || total == 12 => Fate::Wins(amount.saturating_mul(2)),
            (Self::Field, ..) => one_roll(&[3, 4, 9, 10, 11]),
            (Self::Hard4 | Self::Hard6 | Self::Hard8 | Self::Hard10, ..) => {
                match self.hard_total() == Some(total) {
                    true if dice.0 == dice.1 => wins,
                    false if total != 7 => Fate::Stays,
                    _ => Fate::Loses,
                }
            }
            (Self::AnySeven, ..) => one_roll(&[7]),
            (Self::AnyCraps, ..) => one_roll(&[2, 3, 12]),
            (Self::Two, ..) => one_roll(&[2]),
            (Self::Three, ..) => one_roll(&[3]),
            (Self::Eleven, ..) => one_roll(&[11]),
            (Self::Twelve, ..) => one_roll(&[12]),
        }
    }
}

impl Layout {
    /// Settles every bet for `dice`, with this point on before the roll.
    #[doc(hidden)]
    pub fn settle(&self, point: Option<Point>, dice: Dice) -> Settlement {
        let mut after = Settlement::default();
        for (spot, amount) in self.bets() {
            let (stays_on, payout) = match spot.fate(amount, point, dice) {
                Fate::Stays => (Some(spot), 0),
                Fate::Moves(to) => (Some(to), 0),
                Fate::Returned => (None, 0),
                Fate::Wins(payout) => {
                    after.wins += 1;
                    (matches!(spot, Spot::Place(_)).then_some(spot), payout)
                }
                Fate::Loses => {
                    after.losses += 1;
                    continue;
                }
            };
            match stays_on {
                Some(spot) => after.standing.set(spot, amount),
                None => after.to_hand = after.to_hand.saturating_add(amount),
            }
            after.to_hand = after.to_hand.saturating_add(payout);
        }
        after
    }
}
