use craps_protocol::{
    Dice,
    casino::{Edge, Fate, Solo},
};

use super::{histogram::Distribution, session::Outcome, *};
use crate::{strategy::StrategyPlayer, text::simulation::report};

fn trial(names: &[&str], sessions: u64) -> Trial {
    let strategies = names.iter().map(|name| Arc::new(Strategy::built_in(name).unwrap()));
    Trial { sessions, seed: 1, ..Trial::new(strategies.collect()) }
}

fn played(trial: &Trial, threads: usize) -> Snapshot {
    let mut simulation = Simulation::start(trial.clone(), Some(threads)).unwrap();
    simulation.threads.drain(..).for_each(|thread| thread.join().unwrap());
    simulation.snapshot(10).unwrap()
}

/// What the house edges expect the only strategy to win in a session, from the bets that ended.
fn predicted(trial: &Trial, session: u64) -> f64 {
    let mut solo = Solo::new(trial.house, trial.chips, trial.rolls);
    let mut player = StrategyPlayer::new(Arc::clone(&trial.strategies[0]), trial.chips);
    let mut gain = 0.0;
    while !solo.is_over() {
        let (table, bets) = (solo.betting().table(), player.bets(solo.betting()).clone());
        let dice = Dice::from_seed(trial.seed_of(session), solo.roll_number());
        for (spot, amount) in bets.bets() {
            if !matches!(table.fate(spot, amount, dice), Fate::Stays | Fate::Moves(_)) {
                gain -= Edge::of(spot, trial.house).fraction() * amount as f64;
            }
        }
        solo.throw(&bets, dice);
        player.rolled(&bets, table, dice, solo.betting());
    }
    gain
}

#[test]
fn each_mean_is_what_the_house_edges_predict() {
    for name in ["pass", "pass-odds", "molly", "iron-cross"] {
        let trial = Trial { chips: 100_000, ..trial(&[name], 2000) };
        let predicted = (0..100).map(|session| predicted(&trial, session)).sum::<f64>() / 100.0;
        let Summary { mean, margin, .. } = played(&trial, 2).summaries[0];
        assert!(predicted < -3.0, "{name}: {predicted}");
        // Three standard errors.
        assert!((mean - predicted).abs() < 1.5 * margin.unwrap(), "{name}: {mean}, {predicted}");
    }
}

#[test]
fn threads_change_nothing_even_where_the_seeds_wrap() {
    let trial = Trial { seed: i64::MAX - 20, ..trial(&["dolly", "across"], 130) };
    let [one, five] = [1, 5].map(|threads| played(&trial, threads));
    assert_eq!((&one.summaries, &one.histograms), (&five.summaries, &five.histograms));
    assert_eq!((one.summaries[0].sessions, trial.seed_of(21)), (130, i64::MIN));
}

#[test]
fn a_stopped_trial_is_a_shorter_one() {
    let mut simulation = Simulation::start(trial(&["pass"], MOST_SESSIONS), Some(3)).unwrap();
    while simulation.sessions() == 0 {
        thread::yield_now();
    }
    simulation.stop();
    let shorter = played(&trial(&["pass"], simulation.sessions()), 1);
    assert_eq!(simulation.snapshot(10).unwrap().summaries, shorter.summaries);
}

#[test]
fn the_figures_are_those_of_the_sessions_and_a_tie_goes_to_the_first() {
    let mut tally = Tally::default();
    for (number, gain) in [(3, 30), (4, -500), (1, 30), (2, -500), (0, 0)] {
        let (is_bust, drawdown) = (gain == -500, 40 - gain);
        tally.add(&Outcome { number, rolls: 7, gain, is_bust, drawdown, staked: number });
    }
    assert_eq!(
        serde_json::json!(tally.summary("mine", &trial(&[], 5))),
        serde_json::json!({
            "strategy": "mine", "sessions": 5, "rolls": 35, "mean": -188.0, "margin": 249.8827,
            "ahead": 0.4, "bust": 0.4, "p5": -500, "median": 0, "p95": 30, "drawdown": 40,
            "staked": 2.0, "best_seed": "2", "worst_seed": "3"
        })
    );
}

#[test]
fn a_result_keeps_four_digits() {
    for (chips, kept) in [(9999, 9999), (-10_009, -10_000), (123_456_789_012, 123_400_000_000)] {
        let mut gains = Distribution::default();
        gains.add(chips);
        assert_eq!(gains.percentile(50), Some(kept));
    }
}

#[test]
fn the_report_fits_eighty_columns_and_can_be_ascii() {
    for sessions in [1, 40] {
        let trial = trial(&["pass", "molly", "iron-cross", "across"], sessions);
        let snapshot = played(&trial, 1);
        for shares in &snapshot.histograms.shares {
            assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-9);
        }
        let lines = report(&trial, &snapshot, false);
        assert!(lines.iter().all(|line| line.is_ascii() && line.len() < 80), "{lines:#?}");
        assert!(lines.iter().any(|line| line.contains("############")), "{lines:#?}");
    }
}
