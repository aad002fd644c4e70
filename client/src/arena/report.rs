//! What a contest comes to: a ranking, a cross table, and notes on how to read them.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{
    Contest, Results,
    scores::{Score, Tally},
};
use crate::text::{csv, lists::aligned, plural::count};

/// The columns of a terminal that the cross table may fill, and those of one of its cells.
const WIDTH: usize = 80;
const CELL: usize = 4;

/// An `entrant` event, or a line of CSV.
#[derive(Serialize)]
pub(crate) struct Row {
    name: String,
    rank: usize,
    score: f64,
    margin: f64,
    won: u64,
    lost: u64,
    drawn: u64,
    forfeits: u64,
}

pub(crate) struct Report<'a> {
    contest: &'a Contest,
    matches: u64,
    /// Best first.
    ranked: Vec<Ranked<'a>>,
}

struct Ranked<'a> {
    entrant: usize,
    name: &'a str,
    score: &'a Score,
}

impl<'a> Report<'a> {
    pub(crate) fn new(contest: &'a Contest, results: &'a Results) -> Self {
        let all = contest.entrants.iter().zip(&results.scores.0).enumerate();
        let mut ranked: Vec<_> = all
            .map(|(entrant, (who, score))| Ranked { entrant, name: who.name.as_str(), score })
            .collect();
        ranked.sort_by(|a, b| b.score.total.score().total_cmp(&a.score.total.score()));
        Self { contest, matches: results.scores.matches(), ranked }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Row> {
        let rounded = |share: f64| (share * 1e4).round() / 1e4;
        self.ranked.iter().map(move |&Ranked { name, score, .. }| {
            let tally @ Tally { won, lost, drawn } = score.total;
            let better =
                self.ranked.iter().filter(|other| other.score.total.score() > tally.score());
            let (rank, forfeits) = (better.count() + 1, score.forfeits);
            let (score, margin) = (rounded(tally.score()), rounded(tally.margin()));
            Row { name: name.to_owned(), rank, score, margin, won, lost, drawn, forfeits }
        })
    }

    pub(crate) fn csv(&self) -> String {
        csv::table(self.rows().map(|row| Row { name: csv::text(&row.name), ..row }))
    }

    pub(crate) fn tables(&self) -> Vec<String> {
        let heading = ["Rank", "Name", "Score", "Margin", "Won", "Lost", "Drawn", "Forfeits"];
        let rows = self.rows().map(|row| {
            let [won, lost, drawn, forfeits] =
                [row.won, row.lost, row.drawn, row.forfeits].map(|number| number.to_string());
            let (score, margin) = (row.score * 100.0, row.margin * 100.0);
            let (score, margin) = (format!("{score:.1}%"), format!("+/-{margin:.1}"));
            [row.rank.to_string(), row.name, score, margin, won, lost, drawn, forfeits]
        });
        let mut lines = aligned(heading, rows);
        lines.push(String::new());
        lines.push("A draw scores half. The margin is that of a 95% interval.".to_owned());
        lines.push("Below is each row's score against each column, in percent.".to_owned());
        lines.extend(self.cross_table());
        lines.push(String::new());
        lines
    }

    /// In as many blocks of columns as the width needs.
    fn cross_table(&self) -> Vec<String> {
        let names = self.ranked.iter().map(|row| row.name.width()).max().unwrap_or(0);
        let numbered: Vec<_> = self.ranked.iter().zip(1_usize..).collect();
        let fitting = (WIDTH.saturating_sub(CELL + names) / CELL).max(1);
        let columns = numbered.len().div_ceil(numbered.len().div_ceil(fitting));
        let mut lines = Vec::new();
        for block in numbered.chunks(columns) {
            let heading: String =
                block.iter().map(|(_, number)| format!("{number:CELL$}")).collect();
            lines.extend([String::new(), " ".repeat(CELL + names) + &heading]);
            for (row, number) in &numbered {
                let cells =
                    block.iter().map(|(column, _)| match row.score.against[column.entrant] {
                        tally if tally.played() == 0 => format!("{:>CELL$}", "-"),
                        tally => format!("{:CELL$.0}", tally.score() * 100.0),
                    });
                let padding = " ".repeat(names - row.name.width());
                lines.push(format!(
                    "{number:3} {}{padding}{}",
                    row.name,
                    cells.collect::<String>()
                ));
            }
        }
        lines
    }

    /// Sentences that belong with the ranking in every format.
    pub(crate) fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for (a, b) in self.ranked.iter().zip(&self.ranked[1..]) {
            if !a.score.total.is_apart_from(b.score.total) {
                notes.push(format!("{} and {} cannot be told apart.", a.name, b.name));
            }
        }
        notes.push(match notes.len() {
            0 => "Each entrant is told apart from the next.".to_owned(),
            _ => "Four times the --matches halves each margin.".to_owned(),
        });
        notes.extend(self.ranked.iter().filter_map(|Ranked { name, score, .. }| {
            let (why, matches) =
                (score.first_forfeit.as_ref()?, count(score.forfeits, "match", "matches"));
            Some(format!("{name} forfeited {matches}, the first because {why}"))
        }));
        let forfeits = self.ranked.iter().any(|row| row.score.forfeits > 0);
        if forfeits && self.contest.keep.is_none() {
            notes.push("--keep DIR saves what each bot writes to its standard error.".to_owned());
        }
        let (matches, total) = (self.matches, self.contest.total_matches());
        if matches < total {
            notes.push(format!(
                "Stopped after {matches} of {total} matches, so some pairs may have played more than others."
            ));
        }
        notes.extend(self.contest.seed.map(|seed| {
            format!(
                "These were practice dice. A bot that guessed the seed, {seed}, could foresee them."
            )
        }));
        notes
    }
}
