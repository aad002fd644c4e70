//! A player's results, and a test of their totals against fair dice.

use std::{fs::File, path::Path};

use craps_protocol::{
    Dice, Fact, GameKind, Match, Seat,
    record::{Reader, RecordError},
};
use serde::Serialize;

use super::{CasinoStats, DataDir, history::skipped};
use crate::failure::Failure;

/// With fewer rolls, a 2 is expected less than five times, and the test below does not hold.
const ENOUGH: u64 = 180;
/// Totals are unusual if fair dice stray as far less often than this.
const UNUSUAL: f64 = 0.01;

/// Counts the classic matches you played with fair dice, each once, and the casino game apart.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Stats {
    pub matches: u64,
    pub matches_won: u64,
    pub matches_lost: u64,
    /// Matches without a winner: solo, abandoned or unfinished.
    pub matches_other: u64,
    pub games_won: u64,
    pub games_lost: u64,
    /// Won less lost.
    pub chips: i64,
    /// How often you rolled 2, 3 and so on to 12.
    pub totals: [u64; 11],
    /// Matches with practice dice, which count nowhere else.
    pub practice: u64,
    pub casino: CasinoStats,
    #[serde(skip)]
    pub damaged: Vec<String>,
}

impl Stats {
    pub(crate) fn gather(data: &DataDir) -> Result<Self, Failure> {
        let history = data.history()?;
        let mut stats = Self { damaged: history.warnings().collect(), ..Self::default() };
        for copy in history.copies() {
            let Some(seat) = copy.seat else { continue };
            if let Err(why) = stats.add(&copy.path, seat) {
                stats.damaged.push(skipped(&copy.path, &why));
            }
        }
        Ok(stats)
    }

    /// Adds all of a match, or if its record is damaged, none of it.
    fn add(&mut self, path: &Path, seat: Seat) -> Result<(), RecordError> {
        let (mut totals, mut casino, mut last) = (self.totals, self.casino.clone(), None);
        for moment in Reader::new(File::open(path).map_err(RecordError::Unreadable)?) {
            let moment = match moment {
                Err(RecordError::CutOff(_)) => break,
                moment => moment?,
            };
            if !moment.after.rules().dice.is_fair() {
                match moment.after.kind() {
                    GameKind::Classic => self.practice += 1,
                    GameKind::Casino => self.casino.practice += 1,
                }
                return Ok(());
            }
            match &moment.event.fact {
                Fact::Rolled(roll) if roll.seat == seat => {
                    totals[usize::from(roll.dice.total() - 2)] += 1
                }
                Fact::Thrown(thrown) => {
                    if let Some(bets) = thrown.bets.get(seat.index()) {
                        casino.add_roll(bets, moment.before.point(), thrown.dice);
                    }
                }
                _ => {}
            }
            last = Some(moment.after);
        }
        let Some(state) = last else { return Ok(()) };
        (self.totals, self.casino) = (totals, casino);
        match state.kind() {
            GameKind::Classic => self.add_match(&state, seat),
            GameKind::Casino => self.casino.add_match(&state, seat),
        }
        Ok(())
    }

    fn add_match(&mut self, state: &Match, seat: Seat) {
        let start = state.start().chips.get(seat.index()).copied().unwrap_or(0);
        self.matches += 1;
        *match state.result().and_then(|result| result.winner) {
            Some(winner) if winner == seat => &mut self.matches_won,
            Some(_) => &mut self.matches_lost,
            None => &mut self.matches_other,
        } += 1;
        self.games_won += state.hand(seat).wins;
        self.games_lost += state.hand(seat).losses;
        let gain = state.worth(seat).wrapping_sub(start);
        self.chips = self.chips.saturating_add(gain.cast_signed());
    }

    pub(crate) fn rolls(&self) -> u64 {
        self.totals.iter().sum()
    }

    /// How often chance predicts each total.
    pub(crate) fn expected(&self) -> [f64; 11] {
        let ways = |total| Dice::all().filter(|dice| usize::from(dice.total()) == total).count();
        std::array::from_fn(|n| self.rolls() as f64 * ways(n + 2) as f64 / 36.0)
    }

    /// How often fair dice stray at least this far (Pearson's test). Nothing with too few rolls.
    pub(crate) fn p_value(&self) -> Option<f64> {
        let strays = self
            .totals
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

    fn rolled(totals: [u64; 11]) -> Stats {
        Stats { totals, ..Stats::default() }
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
