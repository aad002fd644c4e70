//! A timer that can stand still and go on from where it stood.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub(super) struct Countdown {
    full: Duration,
    /// What was left when it last started or stopped.
    left: Duration,
    since: Option<Duration>,
}

impl Countdown {
    pub(super) fn new(seconds: u32) -> Self {
        let full = Duration::from_secs(seconds.into());
        Self { full, left: full, since: None }
    }

    pub(super) fn reset(&mut self) {
        (self.left, self.since) = (self.full, None);
    }

    pub(super) fn run_if(&mut self, run: bool, now: Duration) {
        if run != self.since.is_some() {
            (self.left, self.since) = (self.left(now), run.then_some(now));
        }
    }

    pub(super) fn left(&self, now: Duration) -> Duration {
        self.ends().map_or(self.left, |ends| ends.saturating_sub(now))
    }

    /// When it last started, if it is running.
    pub(super) fn since(&self) -> Option<Duration> {
        self.since
    }

    /// When it reaches zero, if it is running.
    pub(super) fn ends(&self) -> Option<Duration> {
        self.since.map(|since| since + self.left)
    }
}
