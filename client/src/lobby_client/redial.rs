//! When to dial a lobby again. It never gives up, since the user can always leave.

use std::time::Duration;

use craps_protocol::limits::RECONNECT_PAUSE;
use rand::{RngExt, rngs::StdRng};

const FIRST_PAUSE: Duration = Duration::from_millis(200);

pub(super) struct Redial {
    rng: StdRng,
    pause: Duration,
    connected_at: Option<Duration>,
    pub due: Option<Duration>,
}

impl Redial {
    pub(super) fn new(rng: StdRng) -> Self {
        Self { rng, pause: FIRST_PAUSE, connected_at: None, due: None }
    }

    pub(super) fn connected(&mut self, now: Duration) {
        self.connected_at = Some(now);
    }

    /// Plans the next dial. Connections that break as soon as they are made back off too.
    pub(super) fn failed(&mut self, now: Duration) {
        if self.connected_at.take().is_some_and(|since| now > since + RECONNECT_PAUSE) {
            self.pause = FIRST_PAUSE;
        }
        // Jitter keeps the lobby of a restarted server from dialling at one instant.
        self.due = Some(now + self.pause.mul_f64(self.rng.random_range(0.5..1.0)));
        self.pause = (self.pause * 2).min(RECONNECT_PAUSE);
    }
}
