//! Durations, and their percentiles.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

/// Shared by every task that clones it.
#[derive(Clone, Default)]
pub struct Timings(Arc<Mutex<Vec<Duration>>>);

/// Timings in rising order.
pub struct Sorted(Vec<Duration>);

impl Timings {
    pub fn add(&self, timing: Duration) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(timing);
    }

    pub fn count(&self) -> usize {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    /// Everything added since the last call.
    pub fn take(&self) -> Sorted {
        let mut all = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        all.sort_unstable();
        Sorted(all)
    }
}

impl Sorted {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The milliseconds that `percent` of the timings stay under; NaN if there are none.
    pub fn millis(&self, percent: usize) -> f64 {
        let timing = self.0.get(self.0.len() * percent / 100).or(self.0.last());
        timing.map_or(f64::NAN, |timing| timing.as_secs_f64() * 1000.0)
    }
}
