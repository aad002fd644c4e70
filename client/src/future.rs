//! Helpers for futures.

use std::pin::Pin;

use tokio::time::{Instant, sleep_until};

/// Makes a future on the heap, without a copy in the caller's frame, which `Box::pin` may leave.
/// Each ssh guest has a thread, whose stack stays as large as it has ever been.
pub(crate) fn boxed<F: Future>(make: impl FnOnce() -> F) -> Pin<Box<F>> {
    Box::pin(make())
}

/// Waits until `when`, or without one, for ever.
pub(crate) async fn sleep_until_some(when: Option<Instant>) {
    match when {
        Some(when) => sleep_until(when).await,
        None => std::future::pending().await,
    }
}
