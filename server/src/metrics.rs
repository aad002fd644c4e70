//! What a server counts, and the page that Prometheus reads it from.

use std::{convert::Infallible, future::ready, sync::Arc, time::Duration};

use craps_protocol::Code;
use hyper::{Request, Response, StatusCode, header, server::conn::http1, service::service_fn};
use hyper_util::rt::TokioIo;
use prometheus_client::{
    encoding::text::encode,
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::{Registry, Unit},
};
use tokio::{net::TcpListener, task::JoinSet, time::timeout};

use crate::net::listen;

/// Scrapes that are served at one time, and how long each may take.
const AT_ONCE: usize = 8;
const PATIENCE: Duration = Duration::from_secs(5);
const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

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

    /// Answers scrapes for ever.
    pub(crate) async fn serve(self, listener: TcpListener) {
        let registry = Arc::new(self.registry());
        let mut scrapes = JoinSet::new();
        loop {
            if scrapes.len() == AT_ONCE {
                scrapes.join_next().await;
            }
            let (socket, _) = listen::accept(&listener).await;
            let registry = Arc::clone(&registry);
            let page =
                service_fn(move |request| ready(Ok::<_, Infallible>(page(&registry, &request))));
            let scrape = http1::Builder::new()
                .keep_alive(false)
                .serve_connection(TokioIo::new(socket), page);
            scrapes.spawn(timeout(PATIENCE, scrape));
        }
    }

    fn registry(self) -> Registry {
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

fn page<B>(registry: &Registry, request: &Request<B>) -> Response<String> {
    let mut page = Response::new(String::new());
    if request.uri().path() == "/metrics" && encode(page.body_mut(), registry).is_ok() {
        page.headers_mut()
            .insert(header::CONTENT_TYPE, header::HeaderValue::from_static(CONTENT_TYPE));
    } else {
        *page.status_mut() = StatusCode::NOT_FOUND;
        *page.body_mut() = "The metrics are at /metrics.\n".to_owned();
    }
    page
}
