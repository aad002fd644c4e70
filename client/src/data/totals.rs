//! How often each total has been rolled, and a test of that against fair dice.

use craps_protocol::Dice;
use serde::Serialize;

/// With fewer rolls, a 2 is expected less than five times, and the test below does not hold.
const ENOUGH: u64 = 180;
/// Totals are unusual if fair dice stray as far less often than this.
const UNUSUAL: f64 = 0.01;

/// The rolls of 2, 3 and so on to 12.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Totals(pub [u64; 11]);

impl Totals {
    pub(super) fn add(&mut self, dice: Dice) {
        self.0[usize::from(dice.total() - 2)] += 1;
    }

    pub(crate) fn rolls(&self) -> u64 {
        self.0.iter().sum()
    }

    /// How often chance predicts each total.
    pub(crate) fn expected(&self) -> [f64; 11] {
        let ways = |total| Dice::all().filter(|dice| usize::from(dice.total()) == total).count();
        std::array::from_fn(|n| self.rolls() as f64 * ways(n + 2) as f64 / 36.0)
    }

    /// How often fair dice stray at least this far (Pearson's test). Nothing with too few rolls.
    pub(crate) fn p_value(&self) -> Option<f64> {
        let strays = self
            .0
            .iter()
            .zip(self.expected())
            .map(|(&seen, due)| (seen as f64 - due).powi(2) / due);
        let half = strays.sum::<f64>() / 2.0;
        // With ten degrees of freedom, the tail of chi-squared is five terms of a Poisson sum.
        let terms =
            (0..5).zip([1.0, 1.0, 2.0, 6.0, 24.0]).map(|(n, factorial)| half.powi(n) / factorial);
        (self.rolls() >= ENOUGH).then(|| (-half).exp() * terms.sum::<f64>())
    }

    pub(crate) fn verdict(&self) -> String {
        match self.p_value() {
            None => format!("Too few rolls to tell whether that is unusual: it takes {ENOUGH}."),
            Some(p) if p < UNUSUAL => {
                "That is unusual: fair dice stray this far less than once in 100 times.".to_owned()
            }
            Some(p) => format!(
                "Nothing unusual: fair dice stray at least this far {:.0} times in 100.",
                p * 100.0
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rolled(totals: [u64; 11]) -> Totals {
        Totals(totals)
    }

    #[test]
    fn the_test_agrees_with_the_chi_squared_distribution() {
        assert_eq!(rolled([5, 10, 15, 20, 25, 30, 25, 20, 15, 10, 5]).p_value(), Some(1.0));
        // Chi-squared is 25/5 + 25/5 = 10, whose tail with ten degrees of freedom is 0.440493.
        let p = rolled([10, 10, 15, 20, 25, 30, 25, 20, 15, 10, 0]).p_value().unwrap();
        assert!((p - 0.440_493).abs() < 1e-6, "{p}");
    }

    #[test]
    fn the_verdict_is_plain() {
        assert!(
            rolled([4, 10, 15, 20, 25, 30, 25, 20, 15, 10, 5]).verdict().starts_with("Too few")
        );
        assert!(
            rolled([6, 9, 15, 20, 25, 30, 25, 20, 15, 10, 5])
                .verdict()
                .starts_with("Nothing unusual")
        );
        assert!(rolled([20; 11]).verdict().starts_with("That is unusual"));
    }
}
