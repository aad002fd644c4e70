//! What each call does to one seat's bets. Nothing here builds a message.

use craps_protocol::{
    Dice, Point,
    arrayvec::ArrayVec,
    casino::{BetError, Betting, Fate, Layout, Spot, TableState},
};

use super::{
    amounts::{highest_step, least_in_full, step, stride},
    call::{Call, Change, Target},
    reason::Reason,
    spread::Spread,
};
use crate::text::typed::Amount;

/// The spots that one call is about. The most are the odds on both lines and twelve numbers.
type Spots = ArrayVec<Spot, 14>;

/// All that a call can change, and so all that undo brings back.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Draft {
    pub bets: Layout,
    /// The bets that were called off.
    off: Layout,
}

#[derive(Clone, Default)]
pub(super) struct LastRoll {
    pub bets: Layout,
    /// The table before the roll, and the dice.
    pub thrown: Option<(TableState, Dice)>,
}

impl LastRoll {
    /// The bets that it paid, of those that a player can make directly.
    fn winners(&self) -> impl Iterator<Item = Spot> {
        let won = |&(spot, amount): &(Spot, u64)| {
            let fate = self.thrown.map(|(table, dice)| table.fate(spot, amount, dice));
            matches!(fate, Some(Fate::Wins(_))) && spot.terms().direct
        };
        self.bets.bets().filter(won).map(|(spot, _)| spot)
    }

    /// The winners that a call without a spot may mean: those that are still up, if there are any.
    fn just_won(&self) -> impl Iterator<Item = Spot> {
        let any_up = self.winners().any(|spot| spot.terms().stays_up);
        self.winners().filter(move |spot| spot.terms().stays_up == any_up)
    }

    fn winner(&self) -> Result<Spot, Reason> {
        let mut winners = self.just_won();
        match (winners.next(), winners.next()) {
            (Some(spot), None) => Ok(spot),
            (Some(one), Some(other)) => Err(Reason::TwoWinners(one, other)),
            (None, _) => Err(Reason::NoWinner),
        }
    }
}

impl Draft {
    /// Returns the spot that `call` was about. A refusal may leave the call half made.
    pub(super) fn make(
        &mut self,
        call: &Call,
        betting: &Betting,
        last: &LastRoll,
    ) -> Result<Option<Spot>, Reason> {
        match *call {
            Call::Set(spot, amount) => self.change(spot, Change::To(amount), betting, last)?,
            Call::Change(target, change) => {
                let spots = self.spots(target, change, betting, last)?;
                spots.iter().try_for_each(|&spot| self.change(spot, change, betting, last))?;
                return Ok(spots.first().copied());
            }
            Call::Spread(spread, total) => self.spread(spread, total, betting)?,
            Call::StepUp(spot) => {
                let (on, stride) = (self.bets.on(spot), stride(betting, spot));
                let most = highest_step(betting, spot, &self.bets);
                let next = (on / stride + 1).saturating_mul(stride).max(step(betting, spot));
                // At the most, the next step is tried for the reason that it is refused.
                self.put(spot, if on < most { next.min(most) } else { next }, betting)?;
            }
            Call::StepDown(spot) => {
                let spot = self.topmost(spot);
                let (on, first, stride) =
                    (self.bets.on(spot), step(betting, spot), stride(betting, spot));
                let lower = if on > first { ((on - 1) / stride * stride).max(first) } else { 0 };
                self.put(spot, lower, betting)?;
            }
            Call::TakeDown(spot) => self.put(self.topmost(spot), 0, betting)?,
            Call::FullOdds => {
                let spots = self.open_odds(Target::AllOdds, betting)?;
                for &spot in &spots {
                    self.put(spot, betting.most(spot, &self.bets), betting)?;
                }
                return Ok(spots.first().copied());
            }
            Call::Off => {
                for (spot, amount) in self.bets.clone().bets() {
                    if !spot.terms().played_out {
                        self.put(spot, 0, betting)?;
                        self.off.set(spot, amount);
                    }
                }
            }
            Call::On => {
                for (spot, amount) in std::mem::take(&mut self.off).bets() {
                    // A bet that was made there meanwhile is the player's later word.
                    if self.bets.on(spot) == 0 {
                        self.put(spot, amount, betting)?;
                    }
                }
            }
            Call::Same => self.bets = betting.repeating_beside(&last.bets, &self.bets),
            Call::Clear => self.bets = betting.cleared(),
            // The editor has the earlier drafts.
            Call::Undo => {}
        }
        Ok(match *call {
            Call::Set(spot, _)
            | Call::StepUp(spot)
            | Call::StepDown(spot)
            | Call::TakeDown(spot) => Some(spot),
            _ => None,
        })
    }

    /// Makes as much of `call` as is allowed, but nothing on the number `except`. A plain amount
    /// fills only an empty spot.
    pub(super) fn make_to_fit(
        &mut self,
        call: &Call,
        except: Option<Point>,
        betting: &Betting,
        last: &LastRoll,
    ) {
        let fit = |draft: &mut Self, spot: Spot, change| {
            let on = draft.bets.on(spot);
            let is_taken = on > 0 && matches!(change, Change::To(Amount::Chips(1..)));
            if is_taken || except.is_some_and(|except| spot.number() == Some(except)) {
                return;
            }
            let amount = match draft.wanted(spot, change, betting, last) {
                Ok(more) if more > on => betting.fit(spot, more, &draft.bets),
                less => less.ok(),
            };
            if let Some(amount) = amount.filter(|&amount| amount != on) {
                let _ = draft.put(spot, amount, betting);
            }
        };
        let (target, change) = match *call {
            Call::Set(spot, amount) => return fit(self, spot, Change::To(amount)),
            Call::FullOdds | Call::Change(Target::AllOdds, Change::To(Amount::Most)) => {
                return self.top_up_odds(except, betting);
            }
            // A strategy cannot be asked which it means.
            Call::Change(Target::JustWon, change) => {
                return last.just_won().for_each(|spot| fit(self, spot, change));
            }
            Call::Change(target, change) => (target, change),
            Call::Spread(spread, total) => {
                let parts = spread.bets(total, betting.point).into_iter().flatten();
                return parts
                    .for_each(|(spot, part)| fit(self, spot, Change::To(Amount::Chips(part))));
            }
            _ => {
                let _ = self.make(call, betting, last);
                return;
            }
        };
        for spot in self.spots(target, change, betting, last).into_iter().flatten() {
            fit(self, spot, change);
        }
    }

    /// Raises all odds to their most. Strategies do this before every roll, so it asks each limit
    /// only once.
    fn top_up_odds(&mut self, except: Option<Point>, betting: &Betting) {
        let spots: Spots = self.bets.bets().filter_map(|(bet, _)| bet.odds()).collect();
        for &odds in spots.iter().filter(|odds| except.is_none() || odds.number() != except) {
            // Odds have no minimum, so their most is always allowed.
            let most = betting.most(odds, &self.bets);
            if most != self.bets.on(odds) {
                self.bets.set(odds, most);
            }
        }
    }

    /// A part below the table's minimum is raised to it, or left out if the chips do not cover that.
    fn spread(&mut self, spread: Spread, total: u64, betting: &Betting) -> Result<(), Reason> {
        let refused = |why| Reason::Spread(spread, total, why);
        let (mut any_made, mut left_out) = (false, None);
        for (spot, part) in spread.bets(total, betting.point).ok_or(refused(None))? {
            let amount = match part < betting.minimum(spot) {
                true => betting.fit(spot, least_in_full(betting, spot), &self.bets),
                false => Some(part),
            };
            let Some(amount) = amount else {
                left_out =
                    Some(Reason::Rule(spot, BetError::UnderMinimum(spot, betting.house.min)));
                continue;
            };
            betting.put(&mut self.bets, spot, amount).map_err(|why| refused(Some(why)))?;
            any_made = true;
        }
        left_out.filter(|_| !any_made).map_or(Ok(()), Err)
    }

    fn spots(
        &self,
        target: Target,
        change: Change,
        betting: &Betting,
        last: &LastRoll,
    ) -> Result<Spots, Reason> {
        let spot = match target {
            // `press the 4` means whichever bet is on that number.
            Target::Spot(place @ Spot::Place(number))
                if change == Change::Press
                    && self.bets.on(place) == 0
                    && self.bets.on(Spot::Buy(number)) > 0 =>
            {
                Spot::Buy(number)
            }
            Target::Spot(spot) => spot,
            Target::JustWon => last.winner()?,
            Target::LineOdds => match (self.bets.on(Spot::Pass), self.bets.on(Spot::DontPass)) {
                (0, 0) => return Err(Reason::NoLineBet),
                (_, 0) => Spot::PassOdds,
                (0, _) => Spot::DontPassOdds,
                _ => return Err(Reason::BothLineBets),
            },
            Target::ComeOdds | Target::DontComeOdds | Target::AllOdds => {
                return self.open_odds(target, betting);
            }
        };
        Ok(Spots::from_iter([spot]))
    }

    /// The odds of `target` that may be taken now.
    fn open_odds(&self, target: Target, betting: &Betting) -> Result<Spots, Reason> {
        let meant = |spot: &Spot| match target {
            Target::ComeOdds => matches!(spot, Spot::ComeOdds(_)),
            Target::DontComeOdds => matches!(spot, Spot::DontComeOdds(_)),
            _ => true,
        };
        let is_open = |&spot: &Spot| *betting.allowed(spot, &self.bets).end() > 0;
        let odds = self.bets.bets().filter_map(|(bet, _)| bet.odds());
        Some(Spots::from_iter(odds.filter(meant).filter(is_open)))
            .filter(|odds| !odds.is_empty())
            .ok_or(Reason::NothingToBack)
    }

    fn change(
        &mut self,
        spot: Spot,
        change: Change,
        betting: &Betting,
        last: &LastRoll,
    ) -> Result<(), Reason> {
        self.put(spot, self.wanted(spot, change, betting, last)?, betting)
    }

    /// What `change` would leave on `spot`, whether or not that is allowed.
    fn wanted(
        &self,
        spot: Spot,
        change: Change,
        betting: &Betting,
        last: &LastRoll,
    ) -> Result<u64, Reason> {
        if !betting.house.offers(spot) {
            return Err(Reason::Rule(spot, BetError::NotOffered(spot)));
        }
        let on = self.bets.on(spot);
        // Where no chip is allowed, one is asked for, so that the refusal says why.
        let most = || betting.most(spot, &self.bets).max(1);
        Ok(match change {
            Change::To(Amount::Chips(chips)) => chips,
            Change::To(Amount::Most) => most(),
            Change::Raise(chips) => on.saturating_add(chips),
            Change::Lower(_) if on == 0 => return Err(Reason::Empty(spot)),
            Change::Lower(chips) => on.checked_sub(chips).ok_or(Reason::HoldsOnly(spot, on))?,
            Change::Times(times) => {
                let bet = spot.behind().ok_or(Reason::MultipleOfNoBet)?;
                self.bets.on(bet).max(1).saturating_mul(times)
            }
            Change::Press if on > 0 => on.saturating_mul(2).min(most()),
            // Most bets come down when they win.
            Change::Press if last.winners().any(|winner| winner == spot) => {
                last.bets.on(spot).saturating_mul(2).min(most())
            }
            Change::Press => return Err(Reason::Empty(spot)),
        })
    }

    /// A come bet shares a box with its odds, which come off first.
    fn topmost(&self, spot: Spot) -> Spot {
        match (spot, spot.behind()) {
            (Spot::ComeOdds(_) | Spot::DontComeOdds(_), Some(bet)) if self.bets.on(spot) == 0 => {
                bet
            }
            _ => spot,
        }
    }

    fn put(&mut self, spot: Spot, amount: u64, betting: &Betting) -> Result<(), Reason> {
        betting.put(&mut self.bets, spot, amount).map_err(|why| Reason::Rule(spot, why))
    }
}
