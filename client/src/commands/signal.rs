//! Stops a command when the process is told to.

use std::time::Duration;

use tokio_util::sync::CancellationToken;

use crate::failure::{Failure, Kind};

/// How long after a signal the program ends, even if it is stuck writing to a full pipe.
const LAST_MOMENT: Duration = Duration::from_millis(1900);

/// A token that Ctrl-C or SIGTERM cancels.
pub(super) fn on_signal() -> Result<CancellationToken, Failure> {
    let signal = craps_server::internal::stop_requested();
    let signal = signal
        .map_err(|why| Failure::new(Kind::Io, format!("Cannot listen for signals: {why}.")))?;
    let interrupted = CancellationToken::new();
    let token = interrupted.clone();
    tokio::spawn(async move {
        signal.await;
        token.cancel();
        tokio::time::sleep(LAST_MOMENT).await;
        std::process::exit(1);
    });
    Ok(interrupted)
}
