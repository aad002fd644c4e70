//! Gets a lost link back.

use std::time::Duration;

use craps_protocol::{Code, Rules, limits::RECONNECT_PAUSE};
use futures_util::{StreamExt, stream::FuturesUnordered};
use tokio::time::{Instant, sleep_until};

use super::{Break, Pending, ServerChannel, SessionDriver};
use crate::{
    deadline::sleep_until_some,
    failure::{Failure, Kind},
    session::Notice,
    text::narration::count,
};

const FIRST_PAUSE: Duration = Duration::from_millis(100);

/// Lasts until we have caught up again, so a link that breaks as soon as it is made backs off too.
pub(super) struct Outage {
    patience: Duration,
    give_up: Instant,
    next_try: Instant,
    pause: Duration,
}

impl Outage {
    fn new(patience: Duration) -> Self {
        let now = Instant::now();
        Self { patience, give_up: now + patience, next_try: now, pause: FIRST_PAUSE }
    }

    /// After a link that did all that it could, the outage counts as a new one.
    pub(super) fn begin_again(&mut self) {
        *self = Self::new(self.patience);
    }

    fn back_off(&mut self) {
        // Uneven, so that the clients of a restarted server do not all come at one instant.
        self.next_try = Instant::now() + self.pause.mul_f64(rand::random_range(0.5..0.95));
        self.pause = (self.pause * 2).min(RECONNECT_PAUSE);
    }
}

impl SessionDriver<'_> {
    /// Tries for the grace time. The inner error is the player's own decision to stop.
    pub(super) async fn reconnect(
        &mut self,
        why: String,
        pending: &mut Pending,
    ) -> Result<Result<ServerChannel, Break>, Failure> {
        let Some(remote) = self.remote else {
            return Err(Failure::new(Kind::ServerLost, format!("The table has stopped: {why}.")));
        };
        let grace = self.session.rules().map_or(Rules::default().grace, |rules| rules.grace);
        let patience = Duration::from_secs(grace.into());
        let mut outage = match pending.outage.take() {
            Some(outage) => outage,
            None => {
                self.notice(Notice::Reconnecting { why: why.clone(), patience }).await;
                Outage::new(patience)
            }
        };
        // Tries overlap, so that one which hangs does not hold up the next.
        let mut tries = FuturesUnordered::new();
        loop {
            if let Err(stopped) = self.carry_out(None, pending).await {
                return Ok(Err(stopped));
            }
            if self.session.is_leaving() {
                pending.begin_leaving();
            }
            tokio::select! {
                Some(action) = self.ui.actions.recv() => self.session.act(action),
                () = sleep_until_some(pending.give_up_leaving) => return Ok(Err(Break::Unheard)),
                () = sleep_until(outage.next_try) => {
                    tries.push(remote.connect());
                    outage.back_off();
                }
                Some(tried) = tries.next() => match tried {
                    Ok(channel) => {
                        pending.outage = Some(outage);
                        return Ok(Ok(channel));
                    }
                    Err(failure) if may_pass(&failure) => tracing::debug!(%failure, "not back yet"),
                    Err(failure) => return Err(failure),
                },
                () = sleep_until(outage.give_up) => {
                    let grace = count(grace.into(), "second", "seconds");
                    let message = format!(
                        "Lost the server and could not get back in {grace}: {why}. When it \
                         can be reached again, run the same command."
                    );
                    return Err(Failure::new(Kind::ServerLost, message));
                }
            }
        }
    }
}

fn may_pass(failure: &Failure) -> bool {
    matches!(
        failure.kind,
        Kind::Unreachable | Kind::ServerLost | Kind::Refused(Code::Limit | Code::TooFast)
    )
}
