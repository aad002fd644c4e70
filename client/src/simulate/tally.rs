//! Adds up one strategy's sessions. Only whole numbers are kept, so their order does not matter.

use std::cmp::Reverse;

use serde::Serialize;

use super::{Trial, histogram::Distribution, session::Outcome};

/// How many standard errors a 95% interval reaches to each side.
const Z_95: f64 = 1.96;

#[derive(Default)]
pub(super) struct Tally {
    sessions: u64,
    rolls: u64,
    ahead: u64,
    bust: u64,
    gain: i128,
    gain_squared: u128,
    staked: u128,
    gains: Distribution,
    drawdowns: Distribution,
    /// Each is a gain and its session, in a form whose greatest is the first session of its kind.
    best: Option<(i64, Reverse<u64>)>,
    worst: Option<Reverse<(i64, u64)>>,
}

/// One strategy's results. These are the fields of `--json` and `--csv`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Summary {
    pub strategy: String,
    pub sessions: u64,
    pub rolls: u64,
    pub mean: f64,
    /// One session has none.
    pub margin: Option<f64>,
    pub ahead: f64,
    pub bust: f64,
    pub p5: i64,
    pub median: i64,
    pub p95: i64,
    pub drawdown: i64,
    pub staked: f64,
    /// Text, as in a record, since a reader of JSON may round a large number.
    pub best_seed: String,
    pub worst_seed: String,
}

impl Tally {
    pub(super) fn add(&mut self, outcome: &Outcome) {
        let &Outcome { number, rolls, gain, is_bust, drawdown, staked } = outcome;
        self.sessions += 1;
        self.rolls += rolls;
        self.ahead += u64::from(gain > 0);
        self.bust += u64::from(is_bust);
        self.gain += i128::from(gain);
        self.gain_squared =
            self.gain_squared.saturating_add(u128::from(gain.unsigned_abs()).pow(2));
        self.staked += u128::from(staked);
        self.gains.add(gain);
        self.drawdowns.add(drawdown);
        self.best = self.best.max(Some((gain, Reverse(number))));
        self.worst = self.worst.max(Some(Reverse((gain, number))));
    }

    pub(super) fn sessions(&self) -> u64 {
        self.sessions
    }

    pub(super) fn gains(&self) -> &Distribution {
        &self.gains
    }

    pub(super) fn summary(&self, strategy: &str, trial: &Trial) -> Option<Summary> {
        let ((_, Reverse(best)), Reverse((_, worst))) = (self.best?, self.worst?);
        let sessions = self.sessions as f64;
        let mean = self.gain as f64 / sessions;
        let spread = (self.gain_squared as f64 / sessions - mean * mean).max(0.0);
        let margin = (self.sessions > 1).then(|| Z_95 * (spread / (sessions - 1.0)).sqrt());
        let rounded = |chips: f64| (chips * 1e4).round() / 1e4;
        Some(Summary {
            strategy: strategy.to_owned(),
            sessions: self.sessions,
            rolls: self.rolls,
            mean: rounded(mean),
            margin: margin.map(rounded),
            ahead: self.ahead as f64 / sessions,
            bust: self.bust as f64 / sessions,
            p5: self.gains.percentile(5)?,
            median: self.gains.percentile(50)?,
            p95: self.gains.percentile(95)?,
            drawdown: self.drawdowns.percentile(50)?,
            staked: rounded(self.staked as f64 / sessions),
            best_seed: trial.seed_of(best).to_string(),
            worst_seed: trial.seed_of(worst).to_string(),
        })
    }
}
