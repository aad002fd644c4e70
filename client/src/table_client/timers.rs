//! A table's countdowns. The server keeps the real ones; these follow its status.

use std::time::{Duration, Instant};

use craps_protocol::{Fact, Seat};

use crate::session::{Arrival, Notice, Update};

pub(super) const NEARLY_OUT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(crate) struct Timers {
    clock: Option<Timer>,
    grace: [Option<Timer>; 2],
    /// Until we give up reconnecting.
    connection: Option<Timer>,
    /// When the server paused play, which stops its countdowns.
    paused: Option<Instant>,
}

#[derive(Clone, Copy)]
struct Timer {
    left: Duration,
    since: Option<Instant>,
}

impl Timer {
    fn left(self, now: Instant) -> Duration {
        self.left.saturating_sub(
            self.since.map_or(Duration::ZERO, |since| now.saturating_duration_since(since)),
        )
    }

    /// Rounded up so that 0:00 means the end.
    fn text(self, now: Instant) -> String {
        let seconds = self.left(now).as_millis().div_ceil(1000);
        match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
            (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
            (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
        }
    }
}

impl Timers {
    pub(crate) fn take(&mut self, update: &Update, now: Instant) {
        let timer = |ms: u32, runs: bool| Timer {
            left: Duration::from_millis(ms.into()),
            since: runs.then_some(now),
        };
        match update {
            Update::Status(status) => {
                self.clock = status.clock_ms.map(|ms| timer(ms, status.clock_runs));
                self.grace =
                    [0, 1].map(|seat| Some(timer(status.seats.get(seat)?.grace_ms?, true)));
            }
            Update::Event(moment, Arrival::Live)
                if matches!(
                    moment.event.fact,
                    Fact::Opened(_) | Fact::Rolled(_) | Fact::Thrown(_)
                ) =>
            {
                self.clock = self
                    .clock
                    .map(|clock| timer(moment.after.rules().clock * 1000, clock.since.is_some()));
            }
            Update::Notice(Notice::Paused) => self.paused = Some(now),
            Update::Notice(Notice::Resumed) => {
                let pause = self.paused.take().map_or(Duration::ZERO, |paused| now - paused);
                let timers = self.grace.iter_mut().chain([&mut self.clock]).flatten();
                timers.filter_map(|timer| timer.since.as_mut()).for_each(|since| *since += pause);
            }
            Update::Notice(Notice::Reconnecting { patience, .. }) => {
                *self = Self {
                    connection: Some(Timer { left: *patience, since: Some(now) }),
                    ..Self::default()
                };
            }
            Update::Notice(Notice::Reconnected) => self.connection = None,
            Update::Closed(_) => *self = Self::default(),
            _ => {}
        }
    }

    /// The countdown that matters most, with its label, and whether it is nearly out.
    pub(crate) fn clock(&self, now: Instant) -> Option<(String, bool)> {
        let (label, timer) = match (self.connection, self.clock) {
            (Some(connection), _) => ("trying", connection),
            (None, Some(clock)) if clock.since.is_some() && self.paused.is_none() => {
                ("clock", clock)
            }
            (None, clock) => ("stopped", clock?),
        };
        let now = self.paused.unwrap_or(now);
        Some((format!("{label} {}", timer.text(now)), timer.left(now) <= NEARLY_OUT))
    }

    /// What is left of the turn, if its clock runs.
    pub(super) fn running_clock(&self, now: Instant) -> Option<Duration> {
        let clock = self.clock.filter(|clock| clock.since.is_some() && self.paused.is_none())?;
        Some(clock.left(now))
    }

    pub(crate) fn grace(&self, seat: Seat, now: Instant) -> Option<String> {
        self.grace[seat.index()].map(|timer| timer.text(self.paused.unwrap_or(now)))
    }

    /// When a digit next changes. With nothing counting, an idle screen is never drawn.
    pub(crate) fn next_change(&self, now: Instant) -> Option<Instant> {
        let timers = self.grace.into_iter().chain([self.clock, self.connection]).flatten();
        let running = timers.filter(|timer| timer.since.is_some() && !timer.left(now).is_zero());
        let soonest = running
            .map(|timer| timer.left(now).subsec_millis())
            .min()
            .filter(|_| self.paused.is_none())?;
        Some(now + Duration::from_millis(u64::from(soonest) + 2))
    }
}
