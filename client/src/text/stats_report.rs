//! The report of `craps stats`.

use super::plural::{count, gain};
use crate::data::{Stats, Totals};

/// Columns of the longest bar.
const BAR: f64 = 36.0;

impl Stats {
    /// The report on both games, as far as they have been played.
    pub(crate) fn report(&self) -> Vec<String> {
        let parts = [
            if self.has_classic_part() { self.lines('#') } else { Vec::new() },
            self.casino.lines(false),
            self.casino.dice_lines(Some('#')),
        ];
        let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        parts.join(&String::new())
    }

    /// False for someone who has played only the casino game.
    pub(crate) fn has_classic_part(&self) -> bool {
        self.matches + self.practice > 0 || self.casino.matches == 0
    }

    /// The report on the classic game, with bars drawn in `bar`.
    pub(crate) fn lines(&self, bar: char) -> Vec<String> {
        let practice = (self.practice > 0).then(|| {
            format!("Left out: {} with practice dice.", count(self.practice, "match", "matches"))
        });
        if self.matches == 0 {
            let game = if self.casino.matches > 0 { "classic " } else { "" };
            let none = format!("You have played no {game}match with fair dice yet.");
            return [none].into_iter().chain(practice).collect();
        }
        let practice = practice.map(|note| format!(". {note}")).unwrap_or_default();
        let Self { matches, matches_won, matches_lost, matches_other, .. } = self;
        let mut lines = vec![
            format!(
                "Matches  {matches}: {matches_won} won, {matches_lost} lost, {matches_other} solo or undecided"
            ),
            self.games_line(),
            self.chips_line(),
            format!("Rolls    {}{practice}", self.totals.rolls()),
            String::new(),
        ];
        lines.extend(self.totals.lines(bar));
        lines
    }

    /// The report for a narrow screen: no bars, and the totals in two columns.
    pub(crate) fn short_lines(&self) -> Vec<String> {
        if self.matches == 0 {
            return self.lines(' ');
        }
        let Self { matches, matches_won, matches_lost, .. } = self;
        let practice = if self.practice > 0 { ", without practice" } else { "" };
        let mut lines = vec![
            format!("Matches  {matches}: {matches_won} won, {matches_lost} lost"),
            self.games_line(),
            self.chips_line(),
            format!("Rolls    {}{practice}", self.totals.rolls()),
        ];
        lines.extend(self.totals.short_lines());
        lines
    }

    fn games_line(&self) -> String {
        let (won, lost) = (self.games_won, self.games_lost);
        format!("Games    {}: {won} won, {lost} lost", won + lost)
    }

    fn chips_line(&self) -> String {
        format!("Chips    {}", gain(self.chips))
    }
}

impl Totals {
    /// Each total beside what chance predicts, with bars drawn in `bar`.
    pub(super) fn lines(&self, bar: char) -> Vec<String> {
        let mut lines = vec!["Total   Yours    Chance  (| marks what chance predicts)".to_owned()];
        let expected = self.expected();
        let most = self.0.iter().map(|&seen| seen as f64).chain(expected).fold(1.0, f64::max);
        for (total, (seen, due)) in (2..).zip(self.0.iter().zip(expected)) {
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

    /// The same in two columns, without bars.
    pub(super) fn short_lines(&self) -> Vec<String> {
        let mut lines = vec![["Total Yours Chance"; 2].join("  ")];
        let cells: Vec<_> = (2..)
            .zip(self.0.iter().zip(self.expected()))
            .map(|(total, (seen, due))| format!("{total:>5} {seen:>5} {due:>6.1}"))
            .collect();
        let (left, right) = cells.split_at(6);
        let right = right.iter().map(String::as_str).chain([""]);
        lines.extend(left.iter().zip(right).map(|(left, right)| format!("{left}  {right}")));
        lines.push(self.verdict());
        lines
    }
}
