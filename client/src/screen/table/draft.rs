//! One seat's casino bets while they can still change, and each way to change them.

use craps_protocol::casino::{Betting, Layout, Spot};

use crate::text::{casino::spots, typed::Amount};

#[derive(Clone)]
pub(super) struct Draft {
    pub bets: Layout,
    pub chosen: Spot,
    /// The bets of the last roll.
    pub earlier: Layout,
    pub has_bet_before: bool,
    pub has_taken_odds: bool,
}

/// A change that is refused gives its reason, and leaves the bets as they were.
pub(super) type Changed = Result<(), String>;

impl Default for Draft {
    fn default() -> Self {
        let (bets, earlier) = Default::default();
        Self { bets, chosen: Spot::Pass, earlier, has_bet_before: false, has_taken_odds: false }
    }
}

impl Draft {
    /// Starts afresh from what a roll has left of `thrown`.
    pub(super) fn after_roll(&mut self, thrown: &Layout, betting: &Betting) {
        self.bets = betting.unchanged();
        self.earlier.clone_from(thrown);
        self.has_bet_before |= !thrown.is_empty();
        self.has_taken_odds |= thrown.bets().any(|(spot, _)| spot.behind().is_some());
        // The reason why the spot is shut would otherwise look like the answer to a mistake.
        if *betting.allowed(self.chosen, &self.bets).end() == 0 {
            self.chosen = next_bet(self.chosen, betting);
        }
    }

    pub(super) fn set(&mut self, betting: &Betting, amount: Amount) -> Changed {
        let on = self.bets.on(self.chosen);
        match amount {
            Amount::Chips(chips) => self.put(betting, self.chosen, chips),
            Amount::Most => match betting.most(self.chosen, &self.bets) {
                // This is refused, with the reason why no chip may go there.
                0 => self.put(betting, self.chosen, on + 1),
                most => self.put(betting, self.chosen, most),
            },
        }
    }

    pub(super) fn raise(&mut self, betting: &Betting) -> Changed {
        let (spot, on) = (self.chosen, self.bets.on(self.chosen));
        let (step, most) = (step(betting, spot), self.highest_step(betting));
        let next = (on / step + 1).saturating_mul(step);
        // At the most, the next step is tried for the reason that it is refused.
        self.put(betting, spot, if on < most { next.min(most) } else { next })
    }

    pub(super) fn lower(&mut self, betting: &Betting) -> Changed {
        let spot = self.topmost();
        let step = step(betting, spot);
        self.put(betting, spot, self.bets.on(spot).saturating_sub(1) / step * step)
    }

    pub(super) fn take_down(&mut self, betting: &Betting) -> Changed {
        self.put(betting, self.topmost(), 0)
    }

    pub(super) fn clear(&mut self, betting: &Betting) -> Changed {
        let why = "You have no bet that can be taken down.";
        self.replace(betting.cleared(), why)
    }

    pub(super) fn repeat(&mut self, betting: &Betting) -> Changed {
        let why = "No bet of the last roll can be added now.";
        self.replace(betting.repeating_beside(&self.earlier, &self.bets), why)
    }

    /// Backs every bet that has a number, the line first, as far as the chips go.
    pub(super) fn take_full_odds(&mut self, betting: &Betting) -> Changed {
        let open: Vec<_> = self.open_odds(betting).collect();
        let Some(&first) = open.first() else {
            return Err("Odds back a pass, come or don't bet, once it has a number.".to_owned());
        };
        let before = self.bets.clone();
        for &spot in &open {
            self.put(betting, spot, betting.most(spot, &self.bets).max(self.bets.on(spot)))?;
        }
        self.chosen = first;
        // Nothing could be added, and a further step says why.
        if self.bets == before { self.raise(betting) } else { Ok(()) }
    }

    /// The spots where odds may be taken.
    pub(super) fn open_odds(&self, betting: &Betting) -> impl Iterator<Item = Spot> {
        let odds = Spot::all().filter(|spot| spot.behind().is_some());
        odds.filter(|&spot| *betting.allowed(spot, &self.bets).end() > 0)
    }

    /// Why the chosen spot takes no chips now.
    pub(super) fn why_shut(&self, betting: &Betting) -> Option<String> {
        let allowed = betting.allowed(self.chosen, &self.bets);
        let more = allowed.end().saturating_add(1);
        let refused = betting.with(&self.bets, self.chosen, more).err();
        refused.filter(|_| allowed.start() == allowed.end()).map(spots::refusal)
    }

    /// How far steps raise the chosen spot: to the most that is paid exactly, if any amount is.
    pub(super) fn highest_step(&self, betting: &Betting) -> u64 {
        let (most, unit) = (betting.most(self.chosen, &self.bets), unit(betting, self.chosen));
        if most < unit { most } else { most - most % unit }
    }

    /// A come bet shares a cell with its odds, which come off first.
    fn topmost(&self) -> Spot {
        match (self.chosen, self.chosen.behind()) {
            (Spot::ComeOdds(_) | Spot::DontComeOdds(_), Some(bet))
                if self.bets.on(self.chosen) == 0 =>
            {
                bet
            }
            (spot, _) => spot,
        }
    }

    fn put(&mut self, betting: &Betting, spot: Spot, amount: u64) -> Changed {
        self.bets = betting.with(&self.bets, spot, amount).map_err(spots::refusal)?;
        Ok(())
    }

    fn replace(&mut self, bets: Layout, if_same: &str) -> Changed {
        let before = std::mem::replace(&mut self.bets, bets);
        if before == self.bets { Err(if_same.to_owned()) } else { Ok(()) }
    }
}

/// The bet that can be started now, on the same side of the dice as `spot`.
fn next_bet(spot: Spot, betting: &Betting) -> Spot {
    let bet = spot.behind().unwrap_or(spot);
    match (matches!(bet, Spot::DontPass | Spot::DontCome | Spot::DontComeOn(_)), betting.point) {
        (false, None) => Spot::Pass,
        (false, Some(_)) => Spot::Come,
        (true, None) => Spot::DontPass,
        (true, Some(_)) => Spot::DontCome,
    }
}

/// What one key adds to `spot`: about a tenth of its limit, in units that are paid exactly.
pub(super) fn step(betting: &Betting, spot: Spot) -> u64 {
    let limit = if spot.is_small() { betting.small_limit } else { betting.limit };
    (limit / 10).max(1).next_multiple_of(unit(betting, spot))
}

/// Multiples of this are paid exactly on `spot`, with nothing rounded off.
fn unit(betting: &Betting, spot: Spot) -> u64 {
    spot.pays(betting.point).1
}
