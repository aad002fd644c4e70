//! A wait that may have no end, for a branch of `select!`.

use tokio::time::{Instant, sleep_until};

/// Waits until `when`, or without one, for ever.
pub(crate) async fn sleep_until_some(when: Option<Instant>) {
    match when {
        Some(when) => sleep_until(when).await,
        None => std::future::pending().await,
    }
}
