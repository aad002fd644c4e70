//! How a casino match moves on. The server builds its events with these functions, and
//! [`Match::apply`] compares each event that it is given with what they return.

use std::cmp::Ordering;

use super::{Betting, Layout, SaltedBets, Seal, Sealed, Settlement, Thrown, point_after};
use crate::{
    Commitment, EndReason, Match, Misfit, PerParty, PerSeat, Point, Seat, Share,
    event_mismatch::same,
};

impl Match {
    /// The point of a casino table. It is nothing in the classic game, where each
    /// [`Hand`](crate::Hand) has its own.
    pub fn point(&self) -> Option<Point> {
        self.hand(Seat::ZERO).point.filter(|_| self.is_casino())
    }

    /// The bets of `seat` that the last roll left on a casino table.
    pub fn standing(&self, seat: Seat) -> &Layout {
        &self.standing[seat.index()]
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
        let betting = Betting::new(self.rules().chips, self.point(), standing, chips);
        Betting { closed: self.rolls_left() == Some(0), ..betting }
    }

    /// Refuses what does not open the seal of `seat`, or shows bets that are not allowed.
    #[doc(hidden)]
    pub fn check_salted_bets(&self, seat: Seat, salted: &SaltedBets) -> Result<(), Misfit> {
        let seal = Seal::of(self.roll_number(), seat, &salted.salt, &salted.bets);
        if self.seals.as_ref().and_then(|seals| seals.get(seat.index())) != Some(&seal) {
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
            let after = bets.settle(self.point(), dice);
            (after.standing, (self.worth(seat) - bets.total()).saturating_add(after.to_hand))
        });
        let (standing, chips) = settled.unzip();
        let (seat, point) = (self.shooter.unwrap_or(Seat::ZERO), point_after(self.point(), dice));
        Ok(Thrown { seat, dice, bets, salts, point, standing, chips, shares, commitments })
    }

    pub(crate) fn apply_seals(&mut self, Sealed { seals }: &Sealed) -> Result<(), Misfit> {
        same("the number of seals", &seals.len(), &self.seats().count())?;
        if seals.first() == seals.get(1) {
            return Err(Misfit::new("both seats have the same seal"));
        }
        self.seals = Some(Box::new(seals.clone()));
        Ok(())
    }

    pub(crate) fn apply_throw(&mut self, said: &Thrown) -> Result<(), Misfit> {
        same("the number of salts", &said.salts.len(), &said.bets.len())?;
        let all_salted = said.bets.iter().cloned().zip(&said.salts);
        let all_salted = all_salted.map(|(bets, &salt)| SaltedBets { bets, salt }).collect();
        let due = self.throw(all_salted, said.shares.clone(), said.commitments.clone())?;
        same("seat", &said.seat, &due.seat)?;
        same("dice", &said.dice, &due.dice)?;
        same("point", &said.point, &due.point)?;
        same("standing", &said.standing, &due.standing)?;
        same("chips", &said.chips, &due.chips)?;
        let point = self.point();
        for (index, standing) in due.standing.into_iter().enumerate() {
            let Settlement { wins, losses, .. } = due.bets[index].settle(point, due.dice);
            let hand = &mut self.hands[index];
            (hand.chips, hand.point) = (due.chips[index], due.point);
            (hand.wins, hand.losses) = (hand.wins + wins, hand.losses + losses);
            hand.stake = (!standing.is_empty()).then(|| standing.total());
            self.standing[index] = standing;
        }
        if point.is_some() && due.dice.total() == 7 && !self.is_solo() {
            self.shooter = Some(due.seat.other());
        }
        self.seals = None;
        self.count_roll(&said.commitments);
        Ok(())
    }

    pub(crate) fn casino_decision(&self) -> Option<(EndReason, Option<Seat>)> {
        let mut standing = self.standing.iter().flat_map(Layout::bets);
        let all_decided = !standing.any(|(spot, _)| spot.is_played_out());
        let reason = match self.seats().any(|seat| self.worth(seat) == 0) {
            true => EndReason::Bust,
            false if all_decided && self.rolls_left() == Some(0) => EndReason::Rolls,
            false => return None,
        };
        let winner = match self.worth(Seat::ZERO).cmp(&self.worth(Seat::ONE)) {
            Ordering::Greater if !self.is_solo() => Some(Seat::ZERO),
            Ordering::Less => Some(Seat::ONE),
            _ => None,
        };
        Some((reason, winner))
    }
}
