//! When the table needs a player who may have looked away.

use std::time::{Duration, Instant};

use craps_protocol::Step;

use super::{TableView, Timers, timers::NEARLY_OUT};
use crate::session::Ask;

/// Someone who has waited this long for their turn may be doing something else.
const LONG_WAIT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(crate) struct Alerts {
    was_alone: bool,
    /// Since when there has been no question to answer.
    waiting: Option<Instant>,
    /// The question that the clock has last been warned of.
    warned: Option<Step>,
}

impl Alerts {
    /// What has happened since the last call that is worth the bell.
    pub(crate) fn next(
        &mut self,
        view: &TableView,
        timers: &Timers,
        now: Instant,
    ) -> Option<String> {
        let seat = view.seat()?;
        let was_alone = std::mem::replace(&mut self.was_alone, view.awaits_guest());
        let opponent = view.status.as_ref()?.seats.get(seat.other().index())?;
        if was_alone {
            return Some(format!("{} sits down", opponent.name));
        }
        let Some(prompt) = view.prompt else {
            self.waiting.get_or_insert(now);
            return None;
        };
        if self.waiting.take().is_some_and(|since| since + LONG_WAIT <= now) {
            let over = prompt.ask == Ask::Again;
            return Some(if over { "The match is over" } else { "Your turn" }.to_owned());
        }
        // A short clock would otherwise ring as every turn begins.
        let half = Duration::from_secs(view.state.as_ref()?.rules().clock.into()) / 2;
        let nearly_out = timers.running_clock(now)? <= NEARLY_OUT.min(half);
        (nearly_out && self.warned.replace(prompt.step) != Some(prompt.step))
            .then(|| "Your clock is nearly out".to_owned())
    }
}
