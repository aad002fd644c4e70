//! What a roll does to a bet.

use super::{BetKind, FIRE_PAYS, Hop, House, Layout, Run, Side, Spot};
use crate::{Dice, Point};

/// What a roll does to the chips on one spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Nothing.
    Stays,
    /// They win this much, and go back with it. Only place, buy and lay bets stay up.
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
    /// The chips on the spots that won or lost.
    pub decided: u64,
}

/// All that decides what the next roll does to a bet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TableState {
    /// The table's rules.
    pub house: House,
    /// The point that is on.
    pub point: Option<Point>,
    /// What the dice have done for the bonus bets.
    pub run: Run,
}

/// The table's point after `dice`.
pub fn point_after(point: Option<Point>, dice: Dice) -> Option<Point> {
    match point {
        None => Point::of(dice.total()),
        Some(point) => (dice.total() != 7 && dice.total() != point.total()).then_some(point),
    }
}

impl Spot {
    /// What a win pays, as in `(7, 6)` for 7 to 6. The field pays more on 2 and 12, fire pays
    /// more for more points, and buy and lay bets pay a commission.
    pub fn pays(self, point: Option<Point>) -> (u64, u64) {
        self.kind().at(point).terms().pays
    }

    /// [`TableState::fate`] at a table without house rules, with this point on before the roll.
    pub fn fate(self, amount: u64, point: Option<Point>, dice: Dice) -> Fate {
        TableState { point, ..TableState::new(House::basic(1)) }.fate(self, amount, dice)
    }
}

/// 5% of `amount`, rounded half up, and at least 1.
fn commission(amount: u64) -> u64 {
    (amount.saturating_add(10) / 20).max(1)
}

/// What `amount` wins at the usual odds of `kind`.
fn payout(kind: BetKind, amount: u64) -> u64 {
    let (paid, staked) = kind.terms().pays;
    let gross = amount.saturating_mul(paid) / staked;
    match kind {
        BetKind::Buy(_) => gross.saturating_sub(commission(amount)),
        BetKind::Lay(_) => gross.saturating_sub(commission(gross)),
        _ => gross,
    }
}

impl TableState {
    /// A table before its first roll.
    pub fn new(house: House) -> Self {
        Self { house, point: None, run: Run::default() }
    }

    /// The table after `dice`.
    pub fn after(self, dice: Dice) -> Self {
        Self { point: point_after(self.point, dice), run: self.run.after(self.point, dice), ..self }
    }

    /// What `dice` do to `amount` on `spot`.
    #[inline(always)]
    pub fn fate(&self, spot: Spot, amount: u64, dice: Dice) -> Fate {
        use {BetKind::*, Side::*};
        let (total, point, kind) = (dice.total(), self.point, spot.kind().at(self.point));
        let wins = || Fate::Wins(payout(kind, amount));
        let times = |paid: u64| Fate::Wins(amount.saturating_mul(paid));
        let asleep = point.is_none() && !self.house.working;
        let race = |side: Side, number| match side.race(number) {
            (winner, _) if total == winner => wins(),
            (_, loser) if total == loser => Fate::Loses,
            _ => Fate::Stays,
        };
        let one_roll = |totals: &[u8]| if totals.contains(&total) { wins() } else { Fate::Loses };
        match (kind, point, Point::of(total)) {
            (Line(side), Some(number), _) | (Moved(side, number), ..) => race(side, number),
            (Line(_), None, Some(_)) => Fate::Stays,
            (Come(Do), _, Some(number)) => Fate::Moves(Spot::ComeOn(number)),
            (Come(Dont), _, Some(number)) => Fate::Moves(Spot::DontComeOn(number)),
            (Line(Do) | Come(Do), _, None) => one_roll(&[7, 11]),
            (Line(Dont) | Come(Dont), _, None) if total == 12 => Fate::Returned,
            (Line(Dont) | Come(Dont), _, None) => one_roll(&[2, 3]),
            (Odds(_, None), ..) => Fate::Returned,
            (Place(_) | Buy(_), ..) if asleep => Fate::Stays,
            (Odds(Do, Some(number)), ..) if asleep && race(Do, number) != Fate::Stays => {
                Fate::Returned
            }
            (Odds(side, Some(number)), ..) => race(side, number),
            (Place(number) | Buy(number), ..) => race(Do, number),
            (Lay(number), ..) => race(Dont, number),
            (Field, ..) if total == 2 => times(2),
            (Field, ..) if total == 12 => times(self.house.field_12.into()),
            (Field, ..) => one_roll(&[3, 4, 9, 10, 11]),
            (Hard(hard, _), ..) if total == hard && dice.0 == dice.1 => wins(),
            (Hard(hard, _), ..) if total == hard || total == 7 => Fate::Loses,
            (Hard(..), ..) => Fate::Stays,
            (OneRoll(totals, _), ..) => one_roll(totals),
            (Hop(hop), ..) if self::Hop::of(dice) == Some(hop) => wins(),
            (Hop(_), ..) => Fate::Loses,
            (EachOf(..), ..) if total == 7 => Fate::Loses,
            (EachOf(totals, _), ..) => {
                let has_come = |&each: &u8| each == total || self.run.has_rolled(each);
                if totals.iter().all(has_come) { wins() } else { Fate::Stays }
            }
            (Fire, ..) => {
                let seven_out = total == 7 && point.is_some();
                let run = if seven_out { self.run } else { self.run.after(point, dice) };
                let made = run.points_made().count();
                match FIRE_PAYS.iter().find(|(points, _)| *points == made) {
                    Some(&(_, paid)) if seven_out || made == Point::ALL.len() => times(paid),
                    None if seven_out => Fate::Loses,
                    _ => Fate::Stays,
                }
            }
        }
    }

    /// What `dice` win for these bets, less what they lose.
    #[doc(hidden)]
    pub fn gain(&self, bets: &Layout, dice: Dice) -> i128 {
        let each = bets.bets().map(|(spot, amount)| match self.fate(spot, amount, dice) {
            Fate::Wins(payout) => i128::from(payout),
            Fate::Loses => -i128::from(amount),
            Fate::Stays | Fate::Returned | Fate::Moves(_) => 0,
        });
        each.sum()
    }

    /// Settles every bet for `dice`.
    #[doc(hidden)]
    #[inline]
    pub fn settle(&self, bets: &Layout, dice: Dice) -> Settlement {
        let mut after = Settlement { standing: Layout::with_room_for(bets), ..Default::default() };
        for (spot, amount) in bets.bets() {
            let (stays_on, payout) = match self.fate(spot, amount, dice) {
                Fate::Stays => (Some(spot), 0),
                Fate::Moves(to) => (Some(to), 0),
                Fate::Returned => (None, 0),
                Fate::Wins(payout) => {
                    after.wins += 1;
                    after.decided = after.decided.saturating_add(amount);
                    (spot.terms().stays_up.then_some(spot), payout)
                }
                Fate::Loses => {
                    after.losses += 1;
                    after.decided = after.decided.saturating_add(amount);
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
