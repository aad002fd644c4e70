//! Which bets a seat may make on the next roll.

use std::ops::RangeInclusive;

use super::{BetKind, House, Layout, Odds, Run, Side, Spot, TableState, Terms, kind::Limit};
use crate::Point;

/// How a seat stands before a roll, which decides what it may bet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Betting {
    /// The table's point.
    pub point: Option<Point>,
    /// The bets that the last roll left.
    pub standing: Layout,
    /// Chips in hand, without the standing bets.
    pub chips: u64,
    /// The most for an ordinary bet.
    pub limit: u64,
    /// The most for a long shot.
    pub small_limit: u64,
    /// Whether the last call has passed, so that the only layout allowed is [`Self::cleared`].
    pub closed: bool,
    /// The table's rules, which the two limits come from.
    pub house: House,
    /// What the dice have done for the bonus bets.
    pub run: Run,
}

/// Why a layout is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BetError {
    /// The spot holds more than this limit.
    #[error("the limit on {0} is {1}")]
    OverLimit(Spot, u64),
    /// The odds are more than this, which their bet allows.
    #[error("{0} can be {1} at most, for a bet of that size")]
    TooMuchOdds(Spot, u64),
    /// The layout takes more than the seat's chips, in hand and on the table.
    #[error("the bets come to more than all {0} of the player's chips")]
    MoreThanHeld(u64),
    /// The spot must keep this amount.
    #[error("{0} is fixed at {1} until it wins or loses")]
    Fixed(Spot, u64),
    /// The spot holds more than this, which stood there.
    #[error("{0} has its number, so it can only be lowered from {1}")]
    OnlyLowered(Spot, u64),
    /// A line bet was made with a point on.
    #[error("{0} can be bet only on a come-out roll, when no point is on")]
    NeedsComeOut(Spot),
    /// The spot was bet on a come-out roll.
    #[error("{0} can be bet only while a point is on")]
    NeedsPoint(Spot),
    /// Chips were put on a number that only a roll moves them to.
    #[error("{0} cannot be bet directly: a roll moves a come or don't come bet there")]
    OnlyByMoving(Spot),
    /// The odds have no bet on the second spot.
    #[error("{0} needs a bet on {1}, and there is none")]
    NeedsBet(Spot, Spot),
    /// A bet was changed after the last call.
    #[error("the last call has passed, so no bet can change")]
    Closed,
    /// The table lacks the spot.
    #[error("this table has only the basic bets, and {0} is not one of them")]
    NotOffered(Spot),
    /// The spot was given some chips, but less than this.
    #[error("the minimum on {0} is {1}")]
    UnderMinimum(Spot, u64),
    /// The table allows no odds.
    #[error("this table takes no odds")]
    NoOdds,
    /// Small, tall or all was bet after the first of the totals had come.
    #[error("{0} can be bet only before the first roll, or just after a 7")]
    NeedsSeven(Spot),
    /// Fire was bet after the shooter had rolled.
    #[error("fire can be bet only before a shooter's first roll")]
    NeedsNewShooter,
}

impl Betting {
    /// A seat at `table`, before the last call has passed.
    #[doc(hidden)]
    pub fn new(table: TableState, standing: Layout, chips: u64) -> Self {
        let TableState { house, point, run } = table;
        let (limit, small_limit) = (house.max, house.small_limit());
        Self { point, standing, chips, limit, small_limit, closed: false, house, run }
    }

    /// What decides the fate of the bets.
    pub fn table(&self) -> TableState {
        TableState { house: self.house, point: self.point, run: self.run }
    }

    /// The least that `spot` may hold, unless it is empty or is left as it stood.
    #[inline]
    pub fn minimum(&self, spot: Spot) -> u64 {
        if spot.terms().has_minimum { self.house.min } else { 1 }
    }

    /// `wanted` raised to the minimum and cut to the most that `spot` may hold beside the rest of
    /// `layout`. Nothing if that leaves less than the minimum.
    #[doc(hidden)]
    pub fn fit(&self, spot: Spot, wanted: u64, layout: &Layout) -> Option<u64> {
        let minimum = self.minimum(spot);
        Some(wanted.max(minimum).min(self.most(spot, layout))).filter(|&fits| fits >= minimum)
    }

    /// All of the seat's chips, in hand and on the table.
    #[inline]
    pub fn worth(&self) -> u64 {
        self.chips.saturating_add(self.standing.total())
    }

    /// The amounts that `spot` may hold beside the rest of `layout`, whatever chips are in hand.
    /// Of those, any from 1 to below [`Self::minimum`] is refused.
    pub fn allowed(&self, spot: Spot, layout: &Layout) -> RangeInclusive<u64> {
        self.rule(spot, layout).0
    }

    /// Refuses a layout that may not be sealed.
    pub fn check(&self, layout: &Layout) -> Result<(), BetError> {
        for (spot, _) in layout.bets().chain(self.standing.bets()) {
            self.check_spot(spot, layout.on(spot), layout)?;
        }
        self.check_total(layout.total())
    }

    fn check_spot(&self, spot: Spot, amount: u64, layout: &Layout) -> Result<(), BetError> {
        let (allowed, otherwise) = self.rule(spot, layout);
        allowed.contains(&amount).then_some(()).ok_or(otherwise)?;
        let minimum = self.minimum(spot);
        if (1..minimum).contains(&amount) && amount != self.standing.on(spot) {
            return Err(BetError::UnderMinimum(spot, minimum));
        }
        Ok(())
    }

    fn check_total(&self, total: u64) -> Result<(), BetError> {
        (total <= self.worth()).then_some(()).ok_or(BetError::MoreThanHeld(self.worth()))
    }

    /// The most that `spot` may hold beside the rest of `layout`, as far as the chips go.
    pub fn most(&self, spot: Spot, layout: &Layout) -> u64 {
        let free = self.worth().saturating_sub(layout.total() - layout.on(spot));
        free.min(*self.rule(spot, layout).0.end())
    }

    /// `layout` after [`Self::put`].
    #[doc(hidden)]
    pub fn with(&self, layout: &Layout, spot: Spot, amount: u64) -> Result<Layout, BetError> {
        let mut changed = layout.clone();
        self.put(&mut changed, spot, amount).map(|()| changed)
    }

    /// Leaves `amount` on `spot`, if a `layout` that is allowed stays so. Lowering a bet lowers its
    /// odds to fit.
    #[doc(hidden)]
    pub fn put(&self, layout: &mut Layout, spot: Spot, amount: u64) -> Result<(), BetError> {
        self.check_spot(spot, amount, layout)?;
        self.check_total((layout.total() - layout.on(spot)).saturating_add(amount))?;
        layout.set(spot, amount);
        if let Some(odds) = spot.odds().filter(|&odds| layout.on(odds) > 0) {
            layout.set(odds, layout.on(odds).min(*self.allowed(odds, layout).end()));
        }
        Ok(())
    }

    /// The least that the seat can seal: the bets that cannot be taken down. After the last call,
    /// those are all of the standing ones but place, buy, lay and hard bets.
    pub fn cleared(&self) -> Layout {
        let stays = |terms: Terms| if self.closed { terms.played_out } else { terms.fixed };
        self.standing.bets().filter(|&(spot, _)| stays(spot.terms())).collect()
    }

    /// The bets of a player who changes nothing: the standing ones, less any that the last call
    /// has sent back.
    #[doc(hidden)]
    pub fn unchanged(&self) -> Layout {
        if self.closed { self.cleared() } else { self.standing.clone() }
    }

    /// Like [`Self::repeating`], but keeps what `draft` has added to the standing bets.
    #[doc(hidden)]
    pub fn repeating_beside(&self, earlier: &Layout, draft: &Layout) -> Layout {
        let added = draft.bets().filter(|&(spot, amount)| amount > self.standing.on(spot));
        self.repeating(&earlier.bets().chain(added).collect())
    }

    /// The standing bets, and those of `earlier` again as far as the rules and the chips allow.
    #[doc(hidden)]
    pub fn repeating(&self, earlier: &Layout) -> Layout {
        let mut layout = self.unchanged();
        for (spot, amount) in earlier.bets() {
            layout.set(spot, self.fit(spot, amount, &layout).unwrap_or(0).max(layout.on(spot)));
        }
        layout
    }

    /// The amounts that `spot` may hold, and the reason to give for any other.
    #[inline(always)]
    fn rule(&self, spot: Spot, layout: &Layout) -> (RangeInclusive<u64>, BetError) {
        use BetKind::*;
        let (stood, point_is_on) = (self.standing.on(spot), self.point.is_some());
        let terms = spot.terms();
        let never = |why| (0..=0, why);
        let up_to = |limit| (0..=limit, BetError::OverLimit(spot, limit));
        match spot.kind() {
            _ if !self.house.offers(spot) => never(BetError::NotOffered(spot)),
            _ if self.closed && terms.played_out => (stood..=stood, BetError::Closed),
            _ if self.closed => never(BetError::Closed),
            _ if stood > 0 && terms.fixed => (stood..=stood, BetError::Fixed(spot, stood)),
            Line(Side::Dont) | Moved(Side::Dont, _) if stood > 0 => {
                (0..=stood, BetError::OnlyLowered(spot, stood))
            }
            Line(_) if point_is_on => never(BetError::NeedsComeOut(spot)),
            Moved(..) => never(BetError::OnlyByMoving(spot)),
            Come(_) | Odds(_, None) if !point_is_on => never(BetError::NeedsPoint(spot)),
            EachOf(..) if self.run.totals != 0 => never(BetError::NeedsSeven(spot)),
            Fire if self.run.shooter_has_rolled => never(BetError::NeedsNewShooter),
            Line(_) | Come(_) | Odds(..) | Place(_) | Field | Hard(..) | OneRoll(..) | Buy(_)
            | Lay(_) | Hop(_) | EachOf(..) | Fire => {
                let bet = spot.behind().unwrap_or(spot);
                match terms.limit {
                    Limit::Ordinary => up_to(self.limit),
                    Limit::Small => up_to(self.small_limit),
                    Limit::Double => up_to(self.limit.saturating_mul(2)),
                    Limit::Odds if self.house.odds == self::Odds::Times(0) => {
                        never(BetError::NoOdds)
                    }
                    Limit::Odds if layout.on(bet) == 0 => never(BetError::NeedsBet(spot, bet)),
                    Limit::Odds => {
                        let most = self.most_odds(spot, layout.on(bet));
                        (0..=most, BetError::TooMuchOdds(spot, most))
                    }
                }
            }
        }
    }

    /// The most that `odds` may hold behind `bet` chips.
    #[inline]
    fn most_odds(&self, odds: Spot, bet: u64) -> u64 {
        let BetKind::Odds(side, Some(number)) = odds.kind().at(self.point) else { return 0 };
        match (self.house.odds, side) {
            (Odds::ThreeFourFive, Side::Do) => bet.saturating_mul(number.pick(3, 4, 5)),
            (Odds::ThreeFourFive, Side::Dont) => bet.saturating_mul(6),
            (Odds::Times(times), Side::Do) => bet.saturating_mul(times.into()),
            (Odds::Times(times), Side::Dont) => {
                let (paid, staked) = odds.pays(self.point);
                bet.saturating_mul(u64::from(times) * staked) / paid
            }
        }
    }
}
