//! The time that tables see. It stands still whenever the server keeps players from playing.

use std::time::Duration;

/// While any countdown runs, the tables ask to be woken this often.
const PULSE: Duration = Duration::from_secs(1);
/// A longer gap between two wake-ups means that the process, or its machine, was frozen.
const STALL: Duration = Duration::from_secs(2);

pub(super) struct PlayTime {
    played: Duration,
    /// The real time at which that was last brought up to date.
    as_of: Duration,
    paused: bool,
}

impl PlayTime {
    pub(super) fn new(now: Duration) -> Self {
        Self { played: Duration::ZERO, as_of: now, paused: false }
    }

    pub(super) fn advance(&mut self, now: Duration, counting_down: bool) {
        let gap = now - std::mem::replace(&mut self.as_of, now);
        let stalled = counting_down && gap > STALL;
        if !self.paused && !stalled {
            self.played += gap;
        }
    }

    pub(super) fn now(&self) -> Duration {
        self.played
    }

    /// The real time at which to wake next, for an alarm that is `due` in play time.
    pub(super) fn wake_for(&self, due: Duration) -> Duration {
        self.as_of + due.saturating_sub(self.played).min(PULSE)
    }

    pub(super) fn is_paused(&self) -> bool {
        self.paused
    }

    pub(super) fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }
}
