//! `craps simulate`: its arguments, and running it to its end or to Ctrl-C.

use std::{sync::Arc, time::Duration};

use clap::Args;
use craps_protocol::limits;

use crate::{
    environment::{Environment, Progress},
    failure::{Failure, Kind},
    line::json,
    plan::{
        HouseFlags,
        shared_flags::{seed, whole},
    },
    simulate::{MOST_SESSIONS, MOST_STRATEGIES, MOST_THREADS, Simulation, Summary, Trial},
    strategy::Strategy,
    text::{csv, simulation},
};

const POLL: Duration = Duration::from_millis(5);

#[derive(Args)]
pub(crate) struct SimulateArgs {
    /// Up to 12 built-in names or strategy files
    #[arg(value_name = "STRATEGY", required = true)]
    strategies: Vec<String>,
    /// Sessions for each strategy, up to 1000000000 [default: 100000]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole::<u64, 1, MOST_SESSIONS>)]
    sessions: Option<u64>,
    /// Rolls that take bets in a session, 1 to 1000 [default: 100]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole::<u32, 1, { limits::ROLLS as u64 }>)]
    rolls: Option<u32>,
    /// Chips that a session starts with [default: 500]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole::<u64, 1, { limits::STAKE }>)]
    chips: Option<u64>,
    /// The first session's dice; each later one has the next seed [default: drawn and printed]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = seed)]
    seed: Option<i64>,
    /// Threads to play on, up to 256; the result is the same [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole::<usize, 1, MOST_THREADS>)]
    threads: Option<usize>,
    /// Print a row for each strategy, for a spreadsheet
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    house: HouseFlags,
}

impl SimulateArgs {
    fn trial(&self) -> Result<Trial, Failure> {
        if self.strategies.len() > MOST_STRATEGIES {
            let why = format!("Simulate at most {MOST_STRATEGIES} strategies at one time.");
            return Err(Failure::new(Kind::Usage, why));
        }
        let strategies = self.strategies.iter().map(|name| Strategy::load(name).map(Arc::new));
        let usual = Trial::new(strategies.collect::<Result<_, _>>()?);
        let chips = self.chips.unwrap_or(usual.chips);
        Ok(Trial {
            sessions: self.sessions.unwrap_or(usual.sessions),
            rolls: self.rolls.unwrap_or(usual.rolls),
            chips,
            house: self.house.house(chips)?,
            seed: self.seed.unwrap_or(usual.seed),
            ..usual
        })
    }
}

pub(super) async fn run(args: &SimulateArgs, env: &Environment) -> Result<(), Failure> {
    if args.csv && env.flags.json {
        return Err(Failure::new(Kind::Usage, "Give --csv or --json, not both."));
    }
    let trial = args.trial()?;
    let warnings = trial.strategies.iter().filter_map(|strategy| strategy.warning(trial.house));
    warnings.for_each(|warning| env.warn(warning));
    let interrupted = env.catch_interrupts()?;
    if args.seed.is_none() && (args.csv || env.flags.json) {
        env.warn(format!("The seed is {}.", trial.seed));
    }
    let mut progress = Progress::new(env, trial.sessions, "sessions");
    let mut simulation = Simulation::start(trial, args.threads)?;
    while !simulation.is_finished() && !interrupted.is_cancelled() {
        progress.show(simulation.sessions());
        tokio::time::sleep(POLL).await;
    }
    simulation.stop();
    drop(progress);
    let (trial, played) = (simulation.trial(), simulation.sessions());
    if played < trial.sessions {
        env.warn(format!("Stopped after {played} of {} sessions.", trial.sessions));
    }
    let Some(snapshot) = simulation.snapshot(simulation::BINS) else { return Ok(()) };
    if env.flags.json {
        env.print_all(snapshot.summaries.iter().map(|row| json::object("simulation", row)))
    } else if args.csv {
        let as_row = |row: Summary| Summary { strategy: csv::text(&row.strategy), ..row };
        env.print(csv::table(snapshot.summaries.into_iter().map(as_row)))
    } else {
        env.print_all(simulation::report(trial, &snapshot, env.shows_unicode()))
    }
}
