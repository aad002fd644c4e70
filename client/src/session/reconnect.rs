//! The session's timers: when to dial again after a lost connection, and when to stop waiting.

use std::time::Duration;

use craps_protocol::{Rules, channel::ChannelError, limits::RECONNECT_PAUSE};
use rand::RngExt;

use super::{ConnectionState, Effect, End, Notice, Session, Update};
use crate::failure::Failure;

/// The pause after the first failed dial. It doubles with each dial, up to [`RECONNECT_PAUSE`].
const FIRST_PAUSE: Duration = Duration::from_millis(100);
/// How long a player who quits waits for the server to close the table.
const LEAVE_TIMEOUT: Duration = Duration::from_secs(2);

/// Lasts from losing a connection until we have caught up again, so that connections which break
/// as soon as they are made back off too.
pub(super) struct Outage {
    /// Why the latest connection ended.
    why: String,
    give_up_at: Duration,
    dial_at: Duration,
    /// What `dial_at` becomes if the latest dial fails. While that is unanswered the next waits
    /// longer, or the clients of a restarted server would swamp it with handshakes.
    retry_at: Duration,
    pause: Duration,
    /// Whether the latest connection brought an event, or word that play is paused. The server
    /// was working then, so losing that connection starts the grace time and the back-off afresh.
    server_responded: bool,
}

impl Session {
    /// The connection has failed. Whatever was on its way counts as lost.
    pub fn disconnected(&mut self, error: &ChannelError, now: Duration) {
        match error {
            _ if self.ended => {}
            ChannelError::Malformed(_) | ChannelError::Oversized(_) => {
                let why = format!("it sent what the protocol does not allow ({error})");
                self.end(End::Cheated { why, event: None });
            }
            _ => self.begin_outage(error.to_string(), now),
        }
    }

    /// An [`Effect::Dial`] has failed. That ends the session, unless a later dial may succeed.
    pub fn dial_failed(&mut self, failure: Failure) {
        if !failure.is_temporary() && !self.ended {
            self.end(End::DialFailed(failure));
        } else if let Some(outage) = &mut self.outage {
            outage.dial_at = outage.retry_at;
        }
    }

    /// When [`Session::next_effect`] must be called again, even if nothing else has happened.
    pub fn next_deadline(&self) -> Option<Duration> {
        let outage = self.outage.as_ref().filter(|_| self.connection == ConnectionState::Down);
        let redial = outage.map(|outage| outage.dial_at.min(outage.give_up_at));
        redial.into_iter().chain(self.leave_by).min().filter(|_| !self.ended)
    }

    pub(super) fn begin_outage(&mut self, why: String, now: Duration) {
        self.connection = ConnectionState::Down;
        self.turn.sent = false;
        self.effects.retain(|effect| !matches!(effect, Effect::Send(_)));
        if self.in_process {
            return self.end(End::ServerLost { why, tried_for: None });
        }
        let patience = self.grace();
        match &mut self.outage {
            Some(outage) if !outage.server_responded => {
                (outage.why, outage.dial_at) = (why, outage.retry_at);
                return;
            }
            Some(_) => {}
            None => self.show(Update::Notice(Notice::Reconnecting { why: why.clone(), patience })),
        }
        self.outage = Some(Outage {
            why,
            give_up_at: now + patience,
            dial_at: now,
            retry_at: now,
            pause: FIRST_PAUSE,
            server_responded: false,
        });
    }

    pub(super) fn note_server_responded(&mut self) {
        if let Some(outage) = &mut self.outage {
            outage.server_responded = true;
        }
    }

    pub(super) fn end_outage_if_live(&mut self) {
        if self.is_live() && !self.ended && self.outage.take().is_some() {
            self.show(Update::Notice(Notice::Reconnected));
        }
    }

    /// Runs only when no effect is waiting, so a slow disk does not use up the wait for leaving.
    pub(super) fn run_timers(&mut self, now: Duration) {
        if self.ended {
            return;
        }
        if self.is_leaving()
            && !self.in_process
            && now >= *self.leave_by.get_or_insert(now + LEAVE_TIMEOUT)
        {
            return self.end(End::LeaveUnconfirmed);
        }
        let grace = self.grace();
        match &mut self.outage {
            _ if self.connection != ConnectionState::Down => {}
            Some(outage) if now >= outage.give_up_at => {
                let why = outage.why.clone();
                self.end(End::ServerLost { why, tried_for: Some(grace) });
            }
            Some(outage) if now >= outage.dial_at => {
                // Jitter keeps the clients of a restarted server from all dialling at one instant.
                let jitter = self.rng.random_range(0.5..0.95);
                outage.retry_at = now + outage.pause.mul_f64(jitter);
                // A short grace time still has room for several dials.
                let unanswered = RECONNECT_PAUSE.min(grace / 4).max(outage.pause);
                outage.dial_at = now + unanswered.mul_f64(jitter);
                outage.pause = (outage.pause * 2).min(RECONNECT_PAUSE);
                self.effects.push_back(Effect::Dial);
            }
            _ => {}
        }
    }

    /// How long the server holds a seat, and so how long dialling is worth while.
    fn grace(&self) -> Duration {
        Duration::from_secs(self.rules().map_or(Rules::default().grace, |rules| rules.grace).into())
    }
}
