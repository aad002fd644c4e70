//! One session: a solo match that a strategy plays on practice dice.

use std::sync::Arc;

use craps_protocol::{Dice, casino::Solo};

use super::Trial;
use crate::strategy::{Strategy, StrategyPlayer};

#[derive(Default)]
pub(super) struct Outcome {
    /// Which session of the trial it was.
    pub number: u64,
    pub rolls: u64,
    pub gain: i64,
    pub is_bust: bool,
    /// The worst fall from a peak.
    pub drawdown: i64,
    /// The chips on bets that won or lost.
    pub staked: u64,
}

pub(super) fn play(strategy: &Arc<Strategy>, trial: &Trial, number: u64) -> Outcome {
    let mut solo = Solo::new(trial.house, trial.chips, trial.rolls);
    let mut player = StrategyPlayer::new(Arc::clone(strategy), trial.chips);
    let (mut outcome, mut peak) = (Outcome { number, ..Outcome::default() }, 0);
    let mut bets = Default::default();
    while !solo.is_over() {
        let table = solo.betting().table();
        let dice = Dice::from_seed(trial.seed_of(number), solo.roll_number());
        player.bets(solo.betting()).clone_into(&mut bets);
        outcome.staked += solo.throw(&bets, dice);
        player.rolled(&bets, table, dice, solo.betting());
        // The limits on bets and rolls keep chips far below the largest `i64`.
        outcome.gain = solo.betting().worth().cast_signed() - trial.chips.cast_signed();
        peak = peak.max(outcome.gain);
        outcome.drawdown = outcome.drawdown.max(peak - outcome.gain);
    }
    Outcome { rolls: solo.roll_number(), is_bust: solo.betting().worth() == 0, ..outcome }
}
