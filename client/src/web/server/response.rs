//! Responses, with the headers that they all have.

use std::{
    convert::Infallible,
    pin::Pin,
    task::{Context, Poll},
};

use futures_util::{
    Stream, StreamExt,
    stream::{self, BoxStream},
};
use hyper::{
    StatusCode,
    body::{Bytes, Frame},
    header::{self, HeaderName, HeaderValue},
};

use super::limits;

pub(super) type Response = hyper::Response<Body>;

pub(super) struct Body(pub BoxStream<'static, Bytes>);

/// The rest of the content security policy is in each page, which knows its own hashes.
const ALWAYS: [(&str, &str); 5] = [
    ("content-security-policy", "frame-ancestors 'none'; base-uri 'none'; form-action 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("x-robots-tag", "noindex"),
];

/// For what is still going on.
pub(super) const CHANGING: &str = "private, no-cache";
/// For what has ended. No shared cache may keep it, since its path may be a secret.
pub(super) const SETTLED: &str = "private, max-age=3600";
pub(super) const UNKEPT: &str = "no-store";

pub(super) fn page(status: StatusCode, caching: &str, html: Bytes) -> Response {
    whole(status, "text/html; charset=utf-8", caching, html)
}

pub(super) fn text(status: StatusCode, text: &'static str) -> Response {
    whole(status, "text/plain; charset=utf-8", UNKEPT, text.into())
}

fn whole(status: StatusCode, kind: &str, caching: &str, body: Bytes) -> Response {
    let length = body.len();
    let mut response = with(kind, caching, stream::iter([body]));
    response.headers_mut().insert(header::CONTENT_LENGTH, length.into());
    *response.status_mut() = status;
    response
}

pub(super) fn events(events: impl Stream<Item = Bytes> + Send + 'static) -> Response {
    let mut response = with("text/event-stream", UNKEPT, events);
    // Without this, nginx holds events back.
    set(&mut response, "x-accel-buffering", "no");
    response
}

pub(super) fn set(response: &mut Response, name: &'static str, value: &str) {
    if let Ok(value) = HeaderValue::from_str(value) {
        response.headers_mut().insert(HeaderName::from_static(name), value);
    }
}

fn with(kind: &str, caching: &str, body: impl Stream<Item = Bytes> + Send + 'static) -> Response {
    let pieces = body.flat_map(|mut rest| {
        stream::iter(std::iter::from_fn(move || {
            (!rest.is_empty()).then(|| rest.split_to(rest.len().min(limits::PIECE)))
        }))
    });
    let mut response = Response::new(Body(pieces.boxed()));
    for (name, value) in [("content-type", kind), ("cache-control", caching)].iter().chain(&ALWAYS)
    {
        set(&mut response, name, value);
    }
    response
}

impl hyper::body::Body for Body {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.0.poll_next_unpin(cx).map(|piece| piece.map(|piece| Ok(Frame::data(piece))))
    }
}
