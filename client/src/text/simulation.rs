//! The report of `craps simulate`: a column for each strategy, with its figures and its histogram.

use craps_protocol::Game;
use unicode_width::UnicodeWidthStr;

use super::{
    house,
    plural::{chips, count},
};
use crate::simulate::{Histograms, Snapshot, Summary, Trial};

/// The most rows of a histogram.
pub(crate) const BINS: usize = 20;
/// Columns that fit no more in this width go below the others.
const WIDTH: usize = 79;
const GAP: usize = 2;
const BAR: usize = 12;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

type Figure = (&'static str, fn(&Summary) -> String);

const FIGURES: [Figure; 11] = [
    ("Mean chips won", |row| format!("{:+.2}", row.mean)),
    ("  give or take", |row| row.margin.map_or("unknown".into(), |margin| format!("{margin:.2}"))),
    ("Mean chips staked", |row| format!("{:.0}", row.staked)),
    ("Ended ahead", |row| format!("{:.1}%", row.ahead * 100.0)),
    ("Went bust", |row| format!("{:.1}%", row.bust * 100.0)),
    ("Unlucky (1 in 20)", |row| signed(row.p5)),
    ("Median", |row| signed(row.median)),
    ("Lucky (1 in 20)", |row| signed(row.p95)),
    ("Median worst fall", |row| row.drawdown.to_string()),
    ("Best seed", |row| row.best_seed.clone()),
    ("Worst seed", |row| row.worst_seed.clone()),
];

pub(crate) fn report(trial: &Trial, snapshot: &Snapshot, unicode: bool) -> Vec<String> {
    let Snapshot { summaries, histograms } = snapshot;
    let mut lines = vec![format!(
        "{} of {} with {}, from seed {}.",
        count(summaries.first().map_or(0, |row| row.sessions), "session", "sessions"),
        count(trial.rolls.into(), "roll", "rolls"),
        chips(trial.chips),
        trial.seed
    )];
    lines.extend(house::sentence(Game::casino(None, trial.house, trial.chips)));
    let labels = labels(histograms);
    let columns = summaries.iter().zip(&histograms.shares).map(|(row, shares)| {
        let bars = shares.iter().map(|&share| bar(share, histograms.peak(), unicode));
        let rule = if unicode { "─" } else { "-" }.repeat(BAR + " 100%".len());
        let heading = [row.strategy.clone(), rule];
        let figures = FIGURES.iter().map(|(_, figure)| figure(row));
        heading
            .into_iter()
            .chain(figures)
            .chain([String::new(), String::new()])
            .chain(bars)
            .collect()
    });
    let columns: Vec<Vec<_>> = columns.collect();
    let label_width = widest(&labels);
    let width = columns.iter().map(|column| widest(column)).max().unwrap_or(0);
    let fit = (WIDTH.saturating_sub(label_width) / (GAP + width)).max(1);
    for group in columns.chunks(fit) {
        lines.push(String::new());
        lines.extend(labels.iter().enumerate().map(|(row, label)| {
            let cells = group.iter().map(|column| padded(&column[row], width + GAP));
            (padded(label, label_width + GAP) + &cells.collect::<String>()).trim_end().to_owned()
        }));
    }
    lines.extend(ENDING.lines().map(String::from));
    lines
}

const ENDING: &str = "
No strategy beats the house edge. It only changes how much you stake, and how
widely the results spread. \"Give or take\" is the 95% interval of the mean.
To watch a session, add its seed and these rolls, chips and house rules to:
  craps solo --game casino --auto --strategy STRATEGY";

/// The first column.
fn labels(histograms: &Histograms) -> Vec<String> {
    let last = histograms.bins() - 1;
    let ends = |bin| (signed(histograms.start_of(bin)), signed(histograms.start_of(bin + 1) - 1));
    let room = (0..=last).map(ends).map(|(from, to)| from.len().max(to.len())).max().unwrap_or(0);
    let bins = (0..=last).map(|bin| match ends(bin) {
        _ if last == 0 => "any".to_owned(),
        (_, to) if bin == 0 => format!("{to:>room$} or less"),
        (from, _) if bin == last => format!("{from:>room$} or more"),
        (from, to) if from == to => format!("{from:>room$}"),
        (from, to) => format!("{from:>room$} to {to:>room$}"),
    });
    let figures = FIGURES.iter().map(|&(label, _)| label);
    let above = ["", ""].into_iter().chain(figures).chain(["", "Chips won"]);
    above.map(String::from).chain(bins).collect()
}

/// A share of the sessions, where `peak` fills the bar.
fn bar(share: f64, peak: f64, unicode: bool) -> String {
    let eighths = (share / peak * (BAR * 8) as f64).ceil() as usize;
    let bar = match unicode {
        true => "█".repeat(eighths / 8) + EIGHTHS[eighths % 8],
        false => "#".repeat(eighths / 8) + ["", ".", ":"][(eighths % 8).div_ceil(4)],
    };
    match share * 100.0 {
        0.0 => bar,
        ..1.0 => format!(" <1% {bar}"),
        percent => format!("{percent:>3.0}% {bar}"),
    }
}

fn signed(chips: i64) -> String {
    if chips == 0 { "0".to_owned() } else { format!("{chips:+}") }
}

fn widest(column: &[String]) -> usize {
    column.iter().map(|cell| cell.width()).max().unwrap_or(0)
}

fn padded(cell: &str, width: usize) -> String {
    format!("{cell}{}", " ".repeat(width - cell.width()))
}
