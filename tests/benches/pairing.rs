//! How long it takes to pair a full tournament, with its ranking, in the first round and in the last.
//! Prints a JSON line for each, and fails if any round misses the target.
//!
//! `cargo bench --bench pairing`

#![allow(clippy::print_stdout, reason = "the report is its output")]

use std::time::Instant;

use anyhow::{Result, ensure};
use craps_protocol::{
    PerSeat, Seat, Time, TournamentId,
    limits::{TOURNAMENT_PLAYERS, TOURNAMENT_ROUNDS},
    tournament::{Entrant, Heading, Outcome, Pairing, State, Tournament, usual_rules},
};
use craps_server::internal::pair_round;
use craps_tests::timings::Timings;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::json;

const TOURNAMENTS: u64 = 50;
const TARGET_MS: f64 = 50.0;

fn main() -> Result<()> {
    let everyone: Vec<_> = (0..TOURNAMENT_PLAYERS as u16).collect();
    let timings: Vec<_> =
        (1..=TOURNAMENT_ROUNDS).map(|round| (round, Timings::default())).collect();
    for seed in 0..TOURNAMENTS {
        let rng = &mut StdRng::seed_from_u64(seed);
        let mut tournament = full_tournament(rng)?;
        for (round, timings) in &timings {
            let began = Instant::now();
            let pairs = pair_round(&tournament, &everyone);
            timings.add(began.elapsed());
            tournament
                .pairings
                .extend(pairs.into_iter().map(|players| played(*round, players, rng)));
        }
    }
    for (round, timings) in timings {
        let sorted = timings.take();
        let (median, slowest) = (sorted.millis(50), sorted.millis(100));
        if [1, TOURNAMENT_ROUNDS].contains(&round) {
            println!("{}", json!({ "round": round, "median_ms": median, "slowest_ms": slowest }));
        }
        ensure!(slowest < TARGET_MS, "pairing round {round} took {slowest} ms");
    }
    Ok(())
}

fn full_tournament(rng: &mut StdRng) -> Result<Tournament> {
    let mut tournament = Tournament::new(Heading {
        id: TournamentId::random(rng),
        name: "Cup".parse()?,
        organiser: "Ana".parse()?,
        at: Time::default(),
        rules: usual_rules(),
        rounds: TOURNAMENT_ROUNDS,
        pause: 0,
        state: State::Playing,
        round: 0,
        wait: None,
        paused: false,
        players: TOURNAMENT_PLAYERS as u32,
        notice: None,
        champion: None,
    });
    for number in 0..TOURNAMENT_PLAYERS {
        tournament.entrants.push(Entrant { name: format!("Bot {number}").parse()?, out: None });
    }
    Ok(tournament)
}

/// One in ten is drawn.
fn played(round: u32, players: PerSeat<u16>, rng: &mut StdRng) -> Pairing {
    let winner = if rng.random() { Seat::ZERO } else { Seat::ONE };
    let outcome = Some(if rng.random_bool(0.1) { Outcome::Drawn } else { Outcome::Won(winner) });
    Pairing { round, players, table: None, match_id: None, outcome, score: PerSeat::new() }
}
