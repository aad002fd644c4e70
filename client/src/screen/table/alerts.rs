//! When the table needs a player who may have looked away.

use std::time::{Duration, Instant};

use craps_protocol::Step;

use super::{Table, timers::NEARLY_OUT};
use crate::session::Ask;

/// Someone who has waited this long for their turn may be doing something else.
const LONG_WAIT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Alerts {
    was_alone: bool,
    /// Since when there has been no question to answer.
    waiting: Option<Instant>,
    /// The question that the clock has last been warned of.
    warned: Option<Step>,
}

impl Table {
    /// What has happened since the last call that is worth the bell.
    pub(in crate::screen) fn alert(&mut self) -> Option<String> {
        let seat = self.view.seat().filter(|_| !self.plan.is_local())?;
        let was_alone = std::mem::replace(&mut self.alerts.was_alone, self.view.awaits_guest());
        let opponent = self.view.status.as_ref()?.seats.get(seat.other().index())?;
        if was_alone {
            return Some(format!("{} sits down", opponent.name));
        }
        let Some(prompt) = self.view.prompt else {
            self.alerts.waiting.get_or_insert(self.now);
            return None;
        };
        if self.alerts.waiting.take().is_some_and(|since| since + LONG_WAIT <= self.now) {
            let over = prompt.ask == Ask::Again;
            return Some(if over { "The match is over" } else { "Your turn" }.to_owned());
        }
        // A short clock would otherwise ring as every turn begins.
        let half = Duration::from_secs(self.view.state.as_ref()?.rules().clock.into()) / 2;
        let nearly_out = self.timers.running_clock(self.now)? <= NEARLY_OUT.min(half);
        (nearly_out && self.alerts.warned.replace(prompt.step) != Some(prompt.step))
            .then(|| "Your clock is nearly out".to_owned())
    }
}
