//! Where tracing's lines go.

use std::io::{BufWriter, Write};

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::{
    EnvFilter,
    filter::{Directive, LevelFilter},
};

/// Lines that may wait for a slow reader. Past that they are dropped: play never waits for the log.
const WAITING_LINES: usize = 8192;

/// Logs to `sink` matches (and with `verbose`, each roll), as amended by `RUST_LOG`.
/// Dropping the guard writes the last lines.
pub fn log_to(sink: impl Write + Send + 'static, verbose: bool) -> WorkerGuard {
    let filter = filter(&std::env::var("RUST_LOG").unwrap_or_default(), verbose);
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(WAITING_LINES)
        .finish(BufWriter::new(sink));
    let log = tracing_subscriber::fmt().with_env_filter(filter).with_writer(writer);
    // This fails only if the program that embeds us has its own subscriber, which then stays.
    let _ = log.with_ansi(false).with_target(false).try_init();
    guard
}

/// Only a level for everything, such as `warn`, replaces the usual log. The rest adds to it.
fn filter(asked: &str, verbose: bool) -> EnvFilter {
    let asked = asked.split(',').map(str::trim).filter(|part| !part.is_empty());
    let usual = match asked.clone().any(|part| part.parse::<LevelFilter>().is_ok()) {
        true => "",
        // The ssh library warns of whatever a guest sends that it does not know, in the guest's words.
        false if verbose => "info,russh=off,craps=debug",
        false => "info,russh=off",
    };
    let directives = asked.filter_map(|part| part.parse::<Directive>().ok());
    directives.fold(EnvFilter::builder().parse_lossy(usual), EnvFilter::add_directive)
}
