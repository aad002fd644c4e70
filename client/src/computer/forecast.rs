//! The ways in which the next roll can go, and what each would do to a bet.

use craps_protocol::{
    Dice, Point,
    casino::{Fate, Layout, Spot, TableState},
};

/// Every total of the next roll. One that leaves a point on counts as two cases, the point made
/// and a seven-out, because line bets are played out even after the last call.
pub(super) struct Forecast {
    table: TableState,
    cases: Vec<Case>,
}

struct Case {
    chance: f64,
    dice: Dice,
    /// The later roll that decides the line, if `dice` leave a point on.
    decider: Option<Dice>,
}

impl Forecast {
    pub(super) fn new(table: TableState) -> Self {
        let ways = |total: u8| f64::from(6 - total.abs_diff(7));
        let dice_for = |total| Dice::all().find(|dice| dice.total() == total);
        let mut cases = Vec::new();
        for dice in (2..=12).filter_map(dice_for) {
            let chance = ways(dice.total()) / 36.0;
            match table.after(dice).point.map(Point::total) {
                None => cases.push(Case { chance, dice, decider: None }),
                Some(number) => cases.extend([number, 7].map(|total| Case {
                    chance: chance * ways(total) / (ways(number) + ways(7)),
                    dice,
                    decider: dice_for(total),
                })),
            }
        }
        Self { table, cases }
    }

    /// How likely each case is.
    pub(super) fn chances(&self) -> impl Iterator<Item = f64> {
        self.cases.iter().map(|case| case.chance)
    }

    /// What `layout` wins or loses in each case.
    pub(super) fn gains(&self, layout: &Layout) -> Vec<f64> {
        let total = |case| layout.bets().map(|(spot, amount)| self.gain(case, spot, amount)).sum();
        self.cases.iter().map(total).collect()
    }

    fn gain(&self, case: &Case, spot: Spot, amount: u64) -> f64 {
        let on_the_line = matches!(spot.behind().unwrap_or(spot), Spot::Pass | Spot::DontPass);
        let fate = match (self.table.fate(spot, amount, case.dice), case.decider) {
            (Fate::Stays, Some(decider)) if on_the_line => {
                self.table.after(case.dice).fate(spot, amount, decider)
            }
            (fate, _) => fate,
        };
        match fate {
            Fate::Wins(payout) => payout as f64,
            Fate::Loses => -(amount as f64),
            Fate::Stays | Fate::Returned | Fate::Moves(_) => 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use craps_protocol::casino::House;

    use super::*;

    #[test]
    fn the_cases_add_up_to_the_known_house_edges() {
        let forecast = Forecast::new(TableState::new(House::basic(500)));
        assert!((forecast.chances().sum::<f64>() - 1.0).abs() < 1e-12);
        for (spot, edge) in [(Spot::Pass, 7.0 / 495.0), (Spot::Field, 1.0 / 18.0)] {
            let gains = forecast.gains(&Layout::from_iter([(spot, 1)]));
            let mean: f64 = forecast.chances().zip(gains).map(|(chance, gain)| chance * gain).sum();
            assert!((mean + edge).abs() < 1e-12, "{spot}");
        }
    }
}
