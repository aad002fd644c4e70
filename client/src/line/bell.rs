//! Calls back a person who may be looking at another window.

use tokio::time::Instant;

use crate::{
    environment::Environment,
    session::Update,
    table_client::{Alerts, TableView, Timers},
};

pub(super) fn ring(env: &Environment) {
    if env.can_ask() && !env.flags.no_bell {
        // An output that has failed is reported by the next line.
        let _ = env.terminal.write_output("\x07");
    }
}

#[derive(Default)]
pub(super) struct TableBell {
    alerts: Alerts,
    timers: Timers,
}

impl TableBell {
    pub(super) fn take(&mut self, update: &Update) {
        self.timers.take(update, Instant::now().into_std());
    }

    /// Returns when to look again, since a running clock sends no updates.
    pub(super) fn ring_if_needed(
        &mut self,
        view: &TableView,
        env: &Environment,
    ) -> Option<Instant> {
        let now = Instant::now().into_std();
        if self.alerts.next(view, &self.timers, now).is_some() {
            ring(env);
        }
        self.timers.next_change(now).map(Into::into)
    }
}
