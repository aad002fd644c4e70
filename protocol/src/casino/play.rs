//! How a casino match moves on. The server builds its events with these functions, and
//! [`Match::apply`] compares each event that it is given with what they return.

use std::cmp::Ordering;

use super::{
    Betting, Layout, Run, SaltedBets, Seal, Sealed, Settlement, Spot, TableState, Thrown,
    layout::NO_BETS, point_after,
};
use crate::{
    Commitment, EndReason, Fact, Hand, Match, Misfit, PerParty, PerSeat, Phase, Point, Seat, Share,
    event::misfit::{same, same_fields},
};

/// The most rolls after the last call. A list of dice decides any line or come bet within its own
/// length, but it may never decide a bonus bet. Part of the record format.
const ROLLS_AFTER_LAST_CALL: u64 = 1000;

/// How a casino table stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Casino {
    hands: [Hand; 2],
    shooter: Seat,
    run: Run,
    /// The bets that the last roll left.
    standing: [Layout; 2],
    /// The seals for the next roll, once they are all there.
    seals: Option<Box<PerSeat<Seal>>>,
}

impl Match {
    /// The point of a casino table. It is nothing in the classic game, where each
    /// [`Hand`](crate::Hand) has its own.
    pub fn point(&self) -> Option<Point> {
        self.casino()?.hand(Seat::ZERO).point
    }

    /// What decides the fate of the bets on the next roll of a casino match.
    pub fn table(&self) -> TableState {
        let run = self.casino().map(|game| game.run).unwrap_or_default();
        TableState { house: self.rules().house(), point: self.point(), run }
    }

    /// The bets of `seat` that the last roll left on a casino table.
    pub fn standing(&self, seat: Seat) -> &Layout {
        self.casino().map_or(&NO_BETS, |game| &game.standing[seat.index()])
    }

    /// The chips of `seat`, in hand and on the table.
    pub fn worth(&self, seat: Seat) -> u64 {
        self.hand(seat).chips.saturating_add(self.hand(seat).stake.unwrap_or(0))
    }

    /// How many more rolls take bets; nothing in the classic game, or in solo play without an end.
    pub fn rolls_left(&self) -> Option<u64> {
        Some(u64::from(self.rules().game.rolls()?).saturating_sub(self.roll_number()))
    }

    /// What `seat` may bet on the next roll of a casino match.
    pub fn betting(&self, seat: Seat) -> Betting {
        let (standing, chips) = (self.standing(seat).clone(), self.hand(seat).chips);
        let betting = Betting::new(self.table(), standing, chips);
        Betting { closed: self.rolls_left() == Some(0), ..betting }
    }

    /// Refuses what does not open the seal of `seat`, or shows bets that are not allowed.
    #[doc(hidden)]
    pub fn check_salted_bets(&self, seat: Seat, salted: &SaltedBets) -> Result<(), Misfit> {
        let seal = Seal::of(self.roll_number(), seat, &salted.salt, &salted.bets);
        if self.casino().and_then(|game| game.seals.as_ref()?.get(seat.index())) != Some(&seal) {
            return Err(Misfit::new(format!(
                "the bets of seat {seat} are not those that it sealed"
            )));
        }
        let refused = |why| Misfit::new(format!("the bets of seat {seat} are not allowed: {why}"));
        self.betting(seat).check(&salted.bets).map_err(refused)
    }

    /// The roll that these shares make, and what it does to these bets.
    #[doc(hidden)]
    pub fn throw(
        &self,
        all_salted: PerSeat<SaltedBets>,
        shares: PerParty<Share>,
        commitments: PerParty<Commitment>,
    ) -> Result<Thrown, Misfit> {
        same("the number of layouts", &all_salted.len(), &self.seats().count())?;
        self.seats()
            .zip(&all_salted)
            .try_for_each(|(seat, salted)| self.check_salted_bets(seat, salted))?;
        let dice = self.dice_from(&shares, &commitments)?;
        let (bets, salts): (PerSeat<_>, _) =
            all_salted.into_iter().map(|salted| (salted.bets, salted.salt)).unzip();
        let settled = self.seats().zip(&bets).map(|(seat, bets)| {
            let after = self.table().settle(bets, dice);
            (after.standing, (self.worth(seat) - bets.total()).saturating_add(after.to_hand))
        });
        let (standing, chips) = settled.unzip();
        let seat = self.phase().shooter().unwrap_or(Seat::ZERO);
        let point = point_after(self.point(), dice);
        Ok(Thrown { seat, dice, bets, salts, point, standing, chips, shares, commitments })
    }
}

impl Casino {
    pub(crate) fn new(hands: [Hand; 2]) -> Self {
        Self {
            hands,
            shooter: Seat::ZERO,
            run: Run::default(),
            standing: Default::default(),
            seals: None,
        }
    }

    pub(crate) fn hand(&self, seat: Seat) -> Hand {
        self.hands[seat.index()]
    }

    pub(crate) fn phase(&self) -> Phase {
        if self.seals.is_some() { Phase::Roll(self.shooter) } else { Phase::Wager(self.shooter) }
    }

    /// The chips on the table that `seat` loses by giving up.
    pub(crate) fn forfeit(&self, seat: Seat) -> u64 {
        let fixed = self.standing[seat.index()].bets().filter(|(spot, _)| spot.terms().fixed);
        fixed.map(|(_, amount)| amount).sum()
    }

    /// The table of `state` after `fact`, if that fits.
    pub(crate) fn after(&self, state: &Match, fact: &Fact) -> Result<Self, Misfit> {
        match (fact, &self.seals) {
            (Fact::Sealed(Sealed { seals }), None) => {
                same("the number of seals", &seals.len(), &state.seats().count())?;
                if seals.first() == seals.get(1) {
                    return Err(Misfit::new("both seats have the same seal"));
                }
                Ok(Self { seals: Some(Box::new(seals.clone())), ..self.clone() })
            }
            (Fact::Thrown(said), Some(_)) => self.after_throw(state, said),
            (_, None) => Err(Misfit::new("the seals must come next")),
            (_, Some(_)) => Err(Misfit::new("the bets are sealed, so the throw must come next")),
        }
    }

    fn after_throw(&self, state: &Match, said: &Thrown) -> Result<Self, Misfit> {
        same("the number of salts", &said.salts.len(), &said.bets.len())?;
        let all_salted = said.bets.iter().cloned().zip(&said.salts);
        let all_salted = all_salted.map(|(bets, &salt)| SaltedBets { bets, salt }).collect();
        let due = state.throw(all_salted, said.shares.clone(), said.commitments.clone())?;
        same_fields!(said, due: seat, dice, point, standing, chips);
        let (table, mut next) = (state.table(), Self::new(self.hands));
        next.run = table.after(due.dice).run;
        for (index, standing) in due.standing.into_iter().enumerate() {
            let Settlement { wins, losses, .. } = table.settle(&due.bets[index], due.dice);
            let hand = &mut next.hands[index];
            (hand.chips, hand.point) = (due.chips[index], due.point);
            (hand.wins, hand.losses) = (hand.wins + wins, hand.losses + losses);
            hand.stake = (!standing.is_empty()).then(|| standing.total());
            next.standing[index] = standing;
        }
        let passes = table.point.is_some() && due.dice.total() == 7 && !state.is_solo();
        next.shooter = if passes { self.shooter.other() } else { self.shooter };
        Ok(next)
    }

    pub(crate) fn decision(&self, state: &Match) -> Option<(EndReason, Option<Seat>)> {
        let standing = self.standing.iter().flat_map(Layout::bets);
        let is_bust = state.seats().any(|seat| state.worth(seat) == 0);
        let reason =
            end_reason(state.rules().game.rolls(), state.roll_number(), standing, is_bust)?;
        let winner = match state.worth(Seat::ZERO).cmp(&state.worth(Seat::ONE)) {
            Ordering::Greater if !state.is_solo() => Some(Seat::ZERO),
            Ordering::Less => Some(Seat::ONE),
            _ => None,
        };
        Some((reason, winner))
    }
}

/// Why a match is over after `thrown` rolls, if it is. `rolls` of them take bets, and `standing` is
/// every seat's bets.
pub(super) fn end_reason(
    rolls: Option<u32>,
    thrown: u64,
    mut standing: impl Iterator<Item = (Spot, u64)>,
    anyone_is_bust: bool,
) -> Option<EndReason> {
    if anyone_is_bust {
        return Some(EndReason::Bust);
    }
    let after_last_call = thrown.checked_sub(rolls?.into())?;
    let all_decided = !standing.any(|(spot, _)| spot.terms().played_out);
    (all_decided || after_last_call >= ROLLS_AFTER_LAST_CALL).then_some(EndReason::Rolls)
}
