//! How often the computer beats five simple rivals, and one that runs its code, at the casino game, and how long it thinks.
//! Prints a JSON line for each, and fails if a target is missed.
//!
//! `cargo bench --bench computer`

#![allow(clippy::print_stdout, reason = "the report is its output")]

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use craps::internal::{Bettor, Opponent};
use craps_protocol::{DiceKind, Game, Match, Rules, Seat};
use craps_tests::rivals::{FLAT_5, FLAT_50, FULL_ODDS, LATE_COVER, LATE_FIELD, Rival, mimic, play};
use serde_json::json;

const MATCHES: u32 = 2_000;
/// The strategy was tuned on lower seeds.
const FIRST_SEED: u32 = 1_000_000;
const LONGEST_ANSWER: Duration = Duration::from_millis(100);
/// Each with the percentage of matches that the computer must reach. The last is the mimic.
const RIVALS: [(&str, Option<Rival>, f64); 6] = [
    ("5 on the pass line", Some(FLAT_5), 80.0),
    ("50 on the pass line", Some(FLAT_50), 60.0),
    ("10 with full odds", Some(FULL_ODDS), 58.0),
    ("waits, then the field", Some(LATE_FIELD), 50.0),
    ("waits, then the field, 5, 6 and 8", Some(LATE_COVER), 50.0),
    ("runs the computer's code", None, 0.0),
];

fn main() -> Result<()> {
    let mut missed = Vec::new();
    for (name, rival, target) in RIVALS {
        let (mut wins, mut draws, mut slowest) = (0, 0, Duration::ZERO);
        for seed in FIRST_SEED..FIRST_SEED + MATCHES {
            let mut rules = Rules::default().for_game(Game::CASINO);
            rules.dice = DiceKind::Seed(seed.into());
            let mut computer = Bettor::new(Opponent::default());
            let mut twin = computer;
            // With fair dice, nobody else can know its random choices either.
            computer.seed = 1;
            let winner = play(rules, |state, seat| {
                if seat == Seat::ZERO {
                    return rival
                        .map_or_else(|| mimic(&mut twin, state, seat), |rival| rival(state, seat));
                }
                let before = computer;
                let asked = Instant::now();
                let bets = computer.bets(state, seat);
                if asked.elapsed() > slowest {
                    slowest = slowest.max(time_again(before, state, seat));
                }
                bets
            })?;
            wins += u32::from(winner == Some(Seat::ONE));
            draws += u32::from(winner.is_none());
        }
        let won = f64::from(wins) * 100.0 / f64::from(MATCHES);
        // Half of the 95% confidence interval.
        let margin = 1.96 * (won * (100.0 - won) / f64::from(MATCHES)).sqrt();
        let report = json!({
            "rival": name,
            "won_percent": won,
            "margin": (margin * 10.0).round() / 10.0,
            "draws": draws,
            "slowest_us": slowest.as_micros(),
        });
        println!("{report}");
        missed.extend((won < target || slowest > LONGEST_ANSWER).then_some(name));
    }
    ensure!(missed.is_empty(), "the computer missed its target against {missed:?}");
    Ok(())
}

/// The quickest of three tries at one answer, which leaves out time lost to other programs.
fn time_again(computer: Bettor, state: &Match, seat: Seat) -> Duration {
    let tries = [computer; 3].map(|mut computer| {
        let asked = Instant::now();
        black_box(computer.bets(state, seat));
        asked.elapsed()
    });
    tries.into_iter().min().unwrap_or_default()
}
