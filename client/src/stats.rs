//! A player's results, and a test of their totals against fair dice.

use std::{fs::File, path::Path};

use craps_protocol::{
    Dice, Fact, Seat,
    record::{Reader, RecordError},
};
use serde::Serialize;

use crate::{croupier::count, failure::Failure, home::Home};

/// With fewer rolls, a 2 is expected less than five times, and the test below does not hold.
const ENOUGH: u64 = 180;
/// Totals are unusual if fair dice stray as far less often than this.
const UNUSUAL: f64 = 0.01;
/// Columns of the longest bar.
const BAR: f64 = 36.0;

/// Counts the matches you played with fair dice, each once.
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
    #[serde(skip)]
    pub damaged: Vec<String>,
}

impl Stats {
    pub(crate) fn gather(home: &Home) -> Result<Self, Failure> {
        let shelf = home.shelf()?;
        let mut stats = Self { damaged: shelf.warnings().collect(), ..Self::default() };
        for copy in &shelf.copies {
            let Some(seat) = copy.seat else { continue };
            if !copy.row.fair {
                stats.practice += 1;
            } else if let Err(why) = stats.add(&copy.path, seat) {
                stats.damaged.push(crate::home::skipped(&copy.path, &why));
            }
        }
        Ok(stats)
    }

    /// Adds all of a match, or if its record is damaged, none of it.
    fn add(&mut self, path: &Path, seat: Seat) -> Result<(), RecordError> {
        let (mut totals, mut last) = (self.totals, None);
        for moment in Reader::new(File::open(path).map_err(RecordError::Unreadable)?) {
            let moment = match moment {
                Err(RecordError::CutOff(_)) => break,
                moment => moment?,
            };
            if let Fact::Rolled(roll) = &moment.event.fact
                && roll.seat == seat
            {
                totals[usize::from(roll.dice.total() - 2)] += 1;
            }
            last = Some(moment.after);
        }
        let Some(state) = last else { return Ok(()) };
        let (hand, start) =
            (state.hand(seat), state.start().chips.get(seat.index()).copied().unwrap_or(0));
        self.matches += 1;
        *match state.result().and_then(|result| result.winner) {
            Some(winner) if winner == seat => &mut self.matches_won,
            Some(_) => &mut self.matches_lost,
            None => &mut self.matches_other,
        } += 1;
        self.games_won += hand.wins;
        self.games_lost += hand.losses;
        let gain = hand.chips.wrapping_add(hand.stake.unwrap_or(0)).wrapping_sub(start);
        self.chips = self.chips.saturating_add(gain.cast_signed());
        self.totals = totals;
        Ok(())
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

    /// The report, with bars drawn in `bar`.
    pub(crate) fn lines(&self, bar: char) -> Vec<String> {
        let practice = (self.practice > 0).then(|| {
            format!("Left out: {} with practice dice.", count(self.practice, "match", "matches"))
        });
        if self.matches == 0 {
            let none = "You have played no match with fair dice yet.".to_owned();
            return [none].into_iter().chain(practice).collect();
        }
        let practice = practice.map(|note| format!(". {note}")).unwrap_or_default();
        let Self {
            matches, matches_won, matches_lost, matches_other, games_won, games_lost, ..
        } = self;
        let mut lines = vec![
            format!(
                "Matches  {matches}: {matches_won} won, {matches_lost} lost, {matches_other} solo or undecided"
            ),
            format!("Games    {}: {games_won} won, {games_lost} lost", games_won + games_lost),
            match self.chips {
                0 => "Chips    even".to_owned(),
                ..0 => format!("Chips    {} down", self.chips.unsigned_abs()),
                _ => format!("Chips    {} up", self.chips),
            },
            format!("Rolls    {}{practice}", self.rolls()),
            String::new(),
            "Total   Yours    Chance  (| marks what chance predicts)".to_owned(),
        ];
        let expected = self.expected();
        let most = self.totals.iter().map(|&seen| seen as f64).chain(expected).fold(1.0, f64::max);
        for (total, (seen, due)) in (2..).zip(self.totals.iter().zip(expected)) {
            let [length, mark] =
                [*seen as f64, due].map(|rolls| (rolls / most * BAR).round() as usize);
            let cell = |column| {
                if column == mark {
                    '|'
                } else if column < length {
                    bar
                } else {
                    ' '
                }
            };
            let bar: String = (0..length.max(mark + 1)).map(cell).collect();
            lines.push(format!("{total:>5} {seen:>7} {due:>9.1}  {bar}"));
        }
        lines.extend([String::new(), self.verdict()]);
        lines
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
