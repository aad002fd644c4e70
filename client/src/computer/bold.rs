//! The casino opponent that plays to win. It guesses its rival's next bets, and searches for the
//! layout that leaves it the best chance of finishing ahead.

use craps_protocol::{
    Point,
    casino::{Betting, Layout, Spot},
};

use super::forecast::Forecast;
use crate::bets::least_in_full;

/// How many times the search changes a bet.
const CHANGES: usize = 6;
/// The amounts that it tries on a spot, in fiftieths of the most that it may bet there.
const AMOUNTS: [u64; 13] = [0, 1, 2, 4, 6, 9, 12, 16, 20, 25, 30, 40, 50];
/// The number of last rolls in which a rival who is behind may go after the lead.
const CHASE: u64 = 8;
/// What it may stake beyond its rival's bets and lead: this many limits, divided by the rolls left.
/// Without such a bound it would stake everything on an early roll to make up a few chips.
const DARING: u64 = 20;
const LONG_SHOTS: [Spot; 6] =
    [Spot::AnySeven, Spot::AnyCraps, Spot::Two, Spot::Three, Spot::Eleven, Spot::Twelve];

/// All that the choice depends on.
pub(super) struct Position {
    pub own: Betting,
    pub rival: Betting,
    /// What the rival bets if it carries on as before.
    pub usual: Layout,
    /// The rolls that take bets, this one included.
    pub rolls_left: u64,
}

impl Position {
    /// The best layout that it finds, with at least `line_bet` on the line, and then any others
    /// that are nearly as good.
    pub(super) fn choices(&self, line_bet: u64) -> Vec<Layout> {
        let Self { own, rival, usual, rolls_left } = self;
        // On the rival's side of the line, a lead does not depend on whether the point is made.
        let side = if own.point.is_some() { &own.standing } else { usual };
        let (line, odds) = match side.on(Spot::DontPass) {
            0 => (Spot::Pass, Spot::PassOdds),
            _ => (Spot::DontPass, Spot::DontPassOdds),
        };
        let mut spots = vec![line, odds, Spot::Field];
        spots.extend(Point::ALL.map(Spot::Place));
        spots.extend(LONG_SHOTS.into_iter().filter(|_| *rolls_left == 1));
        let forecast =
            Forecast::new(own.table(), |spot| own.standing.on(spot) + usual.on(spot) > 0);
        let bonus_lead = forecast.bonus_outlook(usual) - forecast.bonus_outlook(&own.standing);
        let budget = (own.limit.saturating_mul(DARING) / rolls_left.max(&1))
            .saturating_add(rival.worth().saturating_sub(own.worth()))
            .saturating_add(bonus_lead as u64)
            .saturating_add(usual.total());

        let mut least = own.cleared();
        least.set(line, own.fit(line, line_bet, &least).unwrap_or(0).max(own.standing.on(line)));
        let mut layout = least.clone();
        let score = self.scorer(&forecast);
        // Amounts are whole units, which pay without rounding, so one unit's gains give them all.
        let spots = Vec::from_iter(spots.into_iter().map(|spot| {
            let unit = spot.pays(own.point).1;
            (spot, unit, forecast.gains(&Layout::from_iter([(spot, unit)])))
        }));
        // Each layout that it has tried, as a change to one of `bases`.
        let (mut bases, mut tried) = (Vec::new(), Vec::new());
        for round in 0..CHANGES {
            bases.push(layout.clone());
            let gains = forecast.gains(&layout);
            let (mut best, mut change) = (score(&gains), None);
            for &(spot, unit, ref per_unit) in &spots {
                let spare = budget.saturating_sub(layout.total() - layout.on(spot));
                let most = own.most(spot, &layout).min(spare);
                let amount_for = |share| {
                    let amount = most.saturating_mul(share) / 50 / unit * unit;
                    let raised = amount.max(least_in_full(own, spot));
                    least.on(spot).max(if amount > 0 && raised <= most { raised } else { 0 })
                };
                let mut amounts = Vec::from(AMOUNTS.map(amount_for));
                amounts.dedup();
                for amount in amounts {
                    let units = (amount as f64 - layout.on(spot) as f64) / unit as f64;
                    let changed = gains.iter().zip(per_unit).map(|(now, each)| now + each * units);
                    let scored = score(&Vec::from_iter(changed));
                    tried.push((scored, round, spot, amount));
                    if scored > best + 1e-9 {
                        (best, change) = (scored, Some((spot, amount)));
                    }
                }
            }
            let Some((spot, amount)) = change else { break };
            layout.set(spot, amount);
        }
        let good_enough = score(&forecast.gains(&layout)) - leeway(*rolls_left);
        let mut choices = vec![layout];
        for (_, round, spot, amount) in tried.into_iter().filter(|tried| tried.0 >= good_enough) {
            let mut other = bases[round].clone();
            other.set(spot, amount);
            if !choices.contains(&other) {
                choices.push(other);
            }
        }
        choices
    }

    /// Rates what a layout gains in each case, from -1, a sure loss, to 1, a sure win.
    fn scorer(&self, forecast: &Forecast) -> impl Fn(&[f64]) -> f64 {
        // Half a chip less, because a draw is no win.
        let lead = self.own.worth() as f64 - self.rival.worth() as f64 - 0.5;
        // How far a lead can still move. After the last call, one chip is as good as any lead.
        let swing = self.own.limit as f64 * (self.rolls_left.saturating_sub(1) as f64).sqrt() + 0.1;
        let guesses: Vec<_> =
            self.guesses().iter().map(|(weight, bets)| (*weight, forecast.gains(bets))).collect();
        move |own_gains| {
            let mut score = 0.0;
            for (weight, rival_gains) in &guesses {
                for ((chance, own), rival) in forecast.chances().zip(own_gains).zip(rival_gains) {
                    let lead = lead + own - rival;
                    score += weight * chance * lead / (lead * lead + swing * swing).sqrt();
                }
            }
            score
        }
    }

    /// What the rival may bet, and how likely that is. Late in the match, one who is not ahead may
    /// put the gap on the field, above all one who has been sitting out.
    fn guesses(&self) -> Vec<(f64, Layout)> {
        let gap = self.own.worth().checked_sub(self.rival.worth());
        let Some(gap) = gap.filter(|_| self.rolls_left <= CHASE) else {
            return vec![(1.0, self.usual.clone())];
        };
        let chase = Layout::from_iter([(Spot::Field, gap.saturating_add(1))]);
        let chases = if self.usual.is_empty() { 0.7 } else { 0.1 };
        vec![(1.0 - chases, self.usual.clone()), (chases, self.rival.repeating(&chase))]
    }
}

/// How much of its score it gives up so as not to be foreseen. At the last call that is one point
/// of its chance to win, and before that less, since what it gives up on each roll adds up.
fn leeway(rolls_left: u64) -> f64 {
    0.02 / (rolls_left.max(1) as f64).powi(2)
}
