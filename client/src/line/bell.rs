//! Calls back a person who may be looking at another window.

use std::time::Duration;

use tokio::time::Instant;

use crate::{environment::Environment, table_client::TableView};

const LONG_WAIT: Duration = Duration::from_secs(15);

pub(super) fn ring(env: &Environment) {
    if env.can_ask() && !env.flags.no_bell {
        // An output that has failed is reported by the next line.
        let _ = env.terminal.write_output("\x07");
    }
}

/// Knows when a table needs its player.
#[derive(Default)]
pub(super) struct TableBell {
    awaited_guest: bool,

    waiting_since: Option<Instant>,
}

impl TableBell {
    /// Whether an opponent has just arrived, or a question has just come after a long wait.
    pub(super) fn is_due(&mut self, view: &TableView, now: Instant) -> bool {
        let awaited_guest = std::mem::replace(&mut self.awaited_guest, view.awaits_guest());
        let arrived = awaited_guest && !self.awaited_guest;

        if view.prompt.is_none() && !self.awaited_guest {
            self.waiting_since.get_or_insert(now);
        }
        let waited = self.waiting_since.take_if(|_| view.prompt.is_some());
        view.seat().is_some() && (arrived || waited.is_some_and(|since| now - since >= LONG_WAIT))
    }
}
