//! What a server counts for Prometheus.

use craps_protocol::Code;
use prometheus_client::{
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::{Registry, Unit},
};

/// Clones count together.
#[derive(Clone)]
pub(crate) struct Metrics {
    pub connections: Gauge,
    pub tables: Gauge,
    pub rolls: Counter,
    pub commits: Histogram,
    pub failed_commits: Counter,
    refusals: Family<[(&'static str, String); 1], Counter>,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        Self {
            connections: Gauge::default(),
            tables: Gauge::default(),
            rolls: Counter::default(),
            // From a quarter of a millisecond to two seconds, by when play has been paused.
            commits: Histogram::new(exponential_buckets(0.000_25, 2.0, 14)),
            failed_commits: Counter::default(),
            refusals: Family::default(),
        }
    }

    pub(crate) fn count_refusal(&self, code: Code) {
        // The word that JSON mode uses.
        let code = serde_json::to_value(code).unwrap_or_default();
        self.refusals.get_or_create(&[("code", code.as_str().unwrap_or_default().into())]).inc();
    }

    pub(crate) fn registry(self) -> Registry {
        let mut registry = Registry::with_prefix("craps");
        registry.register("connections", "Clients that are admitted", self.connections);
        registry.register("tables", "Open tables", self.tables);
        registry.register("rolls", "Rolls committed, without opening rolls", self.rolls);
        registry.register("refusals", "Requests and connections refused", self.refusals);
        registry.register_with_unit("commit", "Time to commit", Unit::Seconds, self.commits);
        registry.register("failed_commits", "Tries to commit that failed", self.failed_commits);
        registry
    }
}
