//! The casino game's part of the report of `craps stats`.

use crate::{
    data::CasinoStats,
    text::plural::{count, gain},
};

impl CasinoStats {
    /// Nothing for someone who has never played it. A `narrow` report fits 38 columns.
    pub(crate) fn lines(&self, narrow: bool) -> Vec<String> {
        let practice = (self.practice > 0).then(|| {
            format!(
                "Left out: {} with practice dice.",
                count(self.practice, "casino match", "casino matches")
            )
        });
        let Self { matches, matches_won, matches_lost, matches_other, chips, .. } = self;
        if *matches == 0 {
            return practice.into_iter().collect();
        }
        let others = match matches_other {
            1.. if !narrow => format!(", {matches_other} solo, drawn or undecided"),
            _ => String::new(),
        };
        let mut lines = vec![
            format!(
                "Casino   {}: {matches_won} won, {matches_lost} lost{others}",
                count(*matches, "match", "matches")
            ),
            format!("Chips    {}", gain(*chips)),
        ];
        let row = |[kind, won, lost, staked, chips, expected]: [&str; 6]| match narrow {
            true => format!("{kind:10} {staked:>8} {chips:>8} {expected:>9}"),
            false => format!("{kind:10} {won:>6} {lost:>6} {staked:>10} {chips:>9} {expected:>10}"),
        };
        lines.extend((!narrow).then(String::new));
        lines.push(row(["Bet", "Won", "Lost", "Staked", "Chips", "Expected"]));
        lines.extend(self.bets.iter().map(|of| {
            let kind = of.kind.replace("dont-", "don't ");
            let [won, lost, staked] = [of.won, of.lost, of.staked].map(|number| number.to_string());
            row([
                &kind,
                &won,
                &lost,
                &staked,
                &format!("{:+}", of.chips),
                &format!("{:.1}", of.expected),
            ])
        }));
        if !narrow {
            lines.extend([
                String::new(),
                "Expected is what the house edge predicts for the chips staked.".to_owned(),
            ]);
            lines.extend(practice);
        }
        lines
    }

    /// The best and worst session, the longest hand and the dice against chance. Without a `bar` to
    /// draw in, it fits 38 columns.
    pub(crate) fn dice_lines(&self, bar: Option<char>) -> Vec<String> {
        let Some((best, worst)) = self.best_session.zip(self.worst_session) else {
            return Vec::new();
        };
        let mut lines = vec![
            format!("Best session   {}", gain(best)),
            format!("Worst session  {}", gain(worst)),
            format!("Longest hand   {}", count(self.longest_hand, "roll", "rolls")),
            format!("Casino rolls   {}", self.totals.rolls()),
        ];
        lines.extend(bar.map(|_| String::new()));
        lines.extend(bar.map_or_else(|| self.totals.short_lines(), |bar| self.totals.lines(bar)));
        lines
    }
}
