//! What a roll does to a bet.

use super::{BetKind, Layout, Side, Spot};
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
        None => Point::of(dice.total()),
        Some(point) => (dice.total() != 7 && dice.total() != point.total()).then_some(point),
    }
}

impl Spot {
    /// What a win pays, as in `(7, 6)` for 7 to 6. The field pays double this on 2 and 12.
    pub fn pays(self, point: Option<Point>) -> (u64, u64) {
        self.kind().at(point).terms().pays
    }

    /// What `dice` do to `amount` on this spot, with this point on before the roll.
    pub fn fate(self, amount: u64, point: Option<Point>, dice: Dice) -> Fate {
        use {BetKind::*, Side::*};
        let (total, (paid, staked)) = (dice.total(), self.pays(point));
        let wins = Fate::Wins(amount.saturating_mul(paid) / staked);
        let race = |side: Side, number| match side.race(number) {
            (winner, _) if total == winner => wins,
            (_, loser) if total == loser => Fate::Loses,
            _ => Fate::Stays,
        };
        let one_roll = |totals: &[u8]| if totals.contains(&total) { wins } else { Fate::Loses };
        match (self.kind().at(point), point, Point::of(total)) {
            (Line(side), Some(number), _) | (Moved(side, number), ..) => race(side, number),
            (Line(_), None, Some(_)) => Fate::Stays,
            (Come(Do), _, Some(number)) => Fate::Moves(Self::ComeOn(number)),
            (Come(Dont), _, Some(number)) => Fate::Moves(Self::DontComeOn(number)),
            (Line(Do) | Come(Do), _, None) => one_roll(&[7, 11]),
            (Line(Dont) | Come(Dont), _, None) if total == 12 => Fate::Returned,
            (Line(Dont) | Come(Dont), _, None) => one_roll(&[2, 3]),
            (Odds(_, None), ..) => Fate::Returned,
            // These two are off on a come-out roll.
            (Place(_), None, _) => Fate::Stays,
            (Odds(Do, Some(number)), None, _) if race(Do, number) != Fate::Stays => Fate::Returned,
            (Odds(side, Some(number)), ..) => race(side, number),
            (Place(number), ..) => race(Do, number),
            (Field, ..) if total == 2 || total == 12 => Fate::Wins(amount.saturating_mul(2)),
            (Field, ..) => one_roll(&[3, 4, 9, 10, 11]),
            (Hard(hard, _), ..) if total == hard && dice.0 == dice.1 => wins,
            (Hard(hard, _), ..) if total == hard || total == 7 => Fate::Loses,
            (Hard(..), ..) => Fate::Stays,
            (OneRoll(totals, _), ..) => one_roll(totals),
        }
    }
}

impl Layout {
    /// What `dice` win for these bets, less what they lose.
    #[doc(hidden)]
    pub fn gain(&self, point: Option<Point>, dice: Dice) -> i128 {
        let each = self.bets().map(|(spot, amount)| match spot.fate(amount, point, dice) {
            Fate::Wins(payout) => i128::from(payout),
            Fate::Loses => -i128::from(amount),
            Fate::Stays | Fate::Returned | Fate::Moves(_) => 0,
        });
        each.sum()
    }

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
                    (spot.terms().stays_up.then_some(spot), payout)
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
