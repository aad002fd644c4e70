//! Where tracing's lines go.

use std::io::{BufWriter, Write};

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;

/// Lines that may wait for a slow reader. Past that they are dropped: play never waits for the log.
const WAITING_LINES: usize = 8192;

/// Logs to `sink` what `RUST_LOG` asks for, or else matches (and with `verbose`, each roll).
/// Dropping the guard writes the last lines.
pub fn log_to(sink: impl Write + Send + 'static, verbose: bool) -> WorkerGuard {
    let usual = if verbose { "info,craps=debug" } else { "info" };
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new(usual));
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(WAITING_LINES)
        .finish(BufWriter::new(sink));
    let log = tracing_subscriber::fmt().with_env_filter(filter).with_writer(writer);
    // This fails only if the program that embeds us has its own subscriber, which then stays.
    let _ = log.with_ansi(false).with_target(false).try_init();
    guard
}
