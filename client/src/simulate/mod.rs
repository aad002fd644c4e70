//! Plays strategies against the house through many sessions, on threads of their own.

mod histogram;
mod session;
mod tally;
#[cfg(test)]
mod tests;

use std::{
    num::NonZero,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
};

use craps_protocol::casino::House;
pub(crate) use histogram::Histograms;
pub(crate) use tally::Summary;
use tally::Tally;

use crate::{
    failure::{Failure, Kind},
    strategy::Strategy,
};

pub(crate) const MOST_STRATEGIES: usize = 12;
pub(crate) const MOST_SESSIONS: u64 = 1_000_000_000;
pub(crate) const MOST_THREADS: u64 = 256;
/// About how many rolls of each strategy a thread plays before it hands in their results.
const ROLLS_A_BATCH: u32 = 2000;

/// What is to be played.
#[derive(Clone)]
pub(crate) struct Trial {
    pub strategies: Vec<Arc<Strategy>>,
    pub sessions: u64,
    pub rolls: u32,
    pub chips: u64,
    pub house: House,
    /// That of the first session.
    pub seed: i64,
}

impl Trial {
    /// The usual trial of `strategies`, on a seed that is short enough to type.
    pub(crate) fn new(strategies: Vec<Arc<Strategy>>) -> Self {
        let (chips, seed) = (500, rand::random_range(0..1_000_000_000));
        Self { strategies, sessions: 100_000, rolls: 100, chips, house: House::basic(chips), seed }
    }

    /// After the largest seed comes the smallest.
    fn seed_of(&self, session: u64) -> i64 {
        self.seed.wrapping_add_unsigned(session)
    }
}

/// What is known so far. Both parts are in the order of the strategies.
pub(crate) struct Snapshot {
    pub summaries: Vec<Summary>,
    pub histograms: Histograms,
}

/// A trial that is being played. Dropping it stops it.
pub(crate) struct Simulation {
    shared: Arc<Shared>,
    threads: Vec<JoinHandle<()>>,
}

struct Shared {
    trial: Trial,
    next_session: AtomicU64,
    is_stopped: AtomicBool,
    /// One for each strategy, all with the same sessions.
    tallies: Mutex<Vec<Tally>>,
}

impl Simulation {
    /// Without a number of `threads`, there is one for each core.
    pub(crate) fn start(trial: Trial, threads: Option<usize>) -> Result<Self, Failure> {
        let tallies = Mutex::new(trial.strategies.iter().map(|_| Tally::default()).collect());
        let shared = Shared { trial, next_session: 0.into(), is_stopped: false.into(), tallies };
        let mut simulation = Self { shared: Arc::new(shared), threads: Vec::new() };
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        for _ in 0..threads.unwrap_or_else(cores) {
            let shared = Arc::clone(&simulation.shared);
            let thread = thread::Builder::new().spawn(move || shared.work());
            let failed = |why| Failure::new(Kind::Io, format!("Cannot start a thread: {why}."));
            simulation.threads.push(thread.map_err(failed)?);
        }
        Ok(simulation)
    }

    pub(crate) fn trial(&self) -> &Trial {
        &self.shared.trial
    }

    /// How many sessions each strategy has played.
    pub(crate) fn sessions(&self) -> u64 {
        self.shared.tallies().first().map_or(0, Tally::sessions)
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.threads.iter().all(JoinHandle::is_finished)
    }

    /// Waits for the sessions that have begun, so that the result is that of a shorter trial.
    pub(crate) fn stop(&mut self) {
        self.shared.is_stopped.store(true, Relaxed);
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }

    /// The results, with at most `bins` bars in a histogram. Nothing until a session has ended.
    pub(crate) fn snapshot(&self, bins: usize) -> Option<Snapshot> {
        let (trial, tallies) = (self.trial(), self.shared.tallies());
        let each = trial.strategies.iter().zip(tallies.iter());
        let summaries = each.map(|(strategy, tally)| tally.summary(&strategy.name, trial));
        let gains: Vec<_> = tallies.iter().map(Tally::gains).collect();
        Some(Snapshot {
            summaries: summaries.collect::<Option<_>>()?,
            histograms: Histograms::of(&gains, bins)?,
        })
    }
}

impl Drop for Simulation {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Shared {
    fn tallies(&self) -> MutexGuard<'_, Vec<Tally>> {
        self.tallies.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        let trial = &self.trial;
        let batch = u64::from(ROLLS_A_BATCH.div_ceil(trial.rolls));
        while !self.is_stopped.load(Relaxed) {
            let first = self.next_session.fetch_add(batch, Relaxed);
            let sessions = first..trial.sessions.min(first + batch);
            if sessions.is_empty() {
                return;
            }
            let play = |strategy| -> Vec<_> {
                sessions.clone().map(|number| session::play(strategy, trial, number)).collect()
            };
            let played: Vec<_> = trial.strategies.iter().map(play).collect();
            for (tally, outcomes) in self.tallies().iter_mut().zip(&played) {
                outcomes.iter().for_each(|outcome| tally.add(outcome));
            }
        }
    }
}
