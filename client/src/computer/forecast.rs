//! The ways in which the next roll can go, and what each would do to a bet.

use craps_protocol::{
    Dice, Point,
    casino::{Fate, Layout, Spot, TableState},
};

use super::bonus::{fire_endings, totals_endings, ways};

const BONUSES: [Spot; 4] = [Spot::Small, Spot::Tall, Spot::All, Spot::Fire];

/// Every total of the next roll. One that leaves a point on counts as two cases, the point made
/// and a seven-out, because line bets are played out even after the last call. So are bonus bets,
/// and while one is on the table each case is split again by how they end.
pub(super) struct Forecast {
    table: TableState,
    cases: Vec<Case>,
}

#[derive(Clone, Copy)]
struct Case {
    chance: f64,
    dice: Dice,
    /// The later roll that decides the line, if `dice` leave a point on.
    decider: Option<Dice>,
    /// What one chip gains in the end on each of `BONUSES`.
    bonuses: [f64; 4],
}

impl Forecast {
    /// `is_bet` says which bonus bets anyone has.
    pub(super) fn new(table: TableState, is_bet: impl Fn(Spot) -> bool) -> Self {
        let dice_for = |total| Dice::all().find(|dice| dice.total() == total);
        let mut cases = Vec::new();
        for dice in (2..=12).filter_map(dice_for) {
            let chance = ways(dice.total()) / 36.0;
            match table.after(dice).point.map(Point::total) {
                None => cases.push(Case { chance, dice, decider: None, bonuses: [0.0; 4] }),
                Some(number) => cases.extend([number, 7].map(|total| Case {
                    chance: chance * ways(total) / (ways(number) + ways(7)),
                    dice,
                    decider: dice_for(total),
                    bonuses: [0.0; 4],
                })),
            }
        }
        let split = |case: Case| {
            let Case { dice, decider, .. } = case;
            let totals = match BONUSES[..3].iter().any(|&spot| is_bet(spot)) {
                true => totals_endings(table, dice, decider).to_vec(),
                false => vec![(1.0, [0.0; 3])],
            };
            let fires = match is_bet(Spot::Fire) {
                true => fire_endings(table, dice, decider),
                false => vec![(1.0, 0.0)],
            };
            // Beyond the point that is on, fire is taken to be independent of the other three.
            let each = totals.iter().flat_map(|&(first, [small, tall, all])| {
                fires.iter().map(move |&(second, fire)| Case {
                    chance: case.chance * first * second,
                    bonuses: [small, tall, all, fire],
                    ..case
                })
            });
            each.filter(|case| case.chance > 1e-12).collect::<Vec<_>>()
        };
        Self { table, cases: cases.into_iter().flat_map(split).collect() }
    }

    /// What the bonus bets of `layout` gain on average.
    pub(super) fn bonus_outlook(&self, layout: &Layout) -> f64 {
        let bonuses = layout.bets().filter(|(spot, _)| BONUSES.contains(spot)).collect();
        self.chances().zip(self.gains(&bonuses)).map(|(chance, gain)| chance * gain).sum()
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
        if let Some(index) = BONUSES.iter().position(|&bonus| bonus == spot) {
            return amount as f64 * case.bonuses[index];
        }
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
    use craps_protocol::casino::{Edge, House};

    use super::*;

    #[test]
    fn the_cases_add_up_to_the_known_house_edges() {
        let house = House::basic(500);
        let forecast = Forecast::new(TableState::new(house), |_| true);
        assert!((forecast.chances().sum::<f64>() - 1.0).abs() < 1e-8);
        let bonuses = BONUSES.map(|spot| (spot, Edge::of(spot, house).fraction()));
        for (spot, edge) in
            [(Spot::Pass, 7.0 / 495.0), (Spot::Field, 1.0 / 18.0)].into_iter().chain(bonuses)
        {
            let gains = forecast.gains(&Layout::from_iter([(spot, 1)]));
            let mean: f64 = forecast.chances().zip(gains).map(|(chance, gain)| chance * gain).sum();
            assert!((mean + edge).abs() < 1e-8, "{spot}");
        }
    }

    #[test]
    fn a_bonus_bet_is_worth_what_the_dice_have_made_of_it() {
        let outlook = |spot, rolls: &str| {
            let rolls = rolls.split(", ").map(|dice| dice.parse().unwrap());
            let table = rolls.fold(TableState::new(House::basic(500)), TableState::after);
            Forecast::new(table, |bet| bet == spot).bonus_outlook(&Layout::from_iter([(spot, 1)]))
        };
        // Only the 6 is missing, which comes before a 7 five times in eleven.
        assert!(
            (outlook(Spot::Small, "1 1, 1 2, 2 2, 2 3") - (5.0 * 30.0 - 6.0) / 11.0).abs() < 1e-8
        );
        // Five points are made, and the last is made one time in three.
        let five = "2 2, 2 2, 2 3, 2 3, 3 3, 3 3, 4 4, 4 4, 4 5, 4 5, 5 5";
        assert!((outlook(Spot::Fire, five) - (999.0 + 2.0 * 249.0) / 3.0).abs() < 1e-8);
    }
}
