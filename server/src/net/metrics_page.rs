//! Serves the metrics to Prometheus over HTTP.

use std::{convert::Infallible, future::ready, sync::Arc, time::Duration};

use hyper::{Request, Response, StatusCode, header, server::conn::http1, service::service_fn};
use hyper_util::rt::TokioIo;
use prometheus_client::{encoding::text::encode, registry::Registry};
use tokio::net::TcpListener;

use super::listen;

/// How long a scrape may take.
const PATIENCE: Duration = Duration::from_secs(5);
const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Answers scrapes for ever.
pub(crate) async fn serve(registry: Registry, listener: TcpListener) {
    let registry = Arc::new(registry);
    let scrape = |socket| {
        let registry = Arc::clone(&registry);
        let page = service_fn(move |request| ready(Ok::<_, Infallible>(page(&registry, &request))));
        http1::Builder::new().keep_alive(false).serve_connection(TokioIo::new(socket), page)
    };
    listen::serve_few(&listener, PATIENCE, scrape).await;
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
