//! A line on the terminal that shows how far long work has come.

use std::time::{Duration, Instant};

use super::Environment;

const BAR: u64 = 20;
const REDRAW: Duration = Duration::from_millis(200);

/// It is drawn on standard error if that is a terminal, and is erased when it is dropped.
pub(crate) struct Progress<'a> {
    env: &'a Environment,
    total: u64,
    /// What is counted, as in `sessions`.
    things: &'a str,
    drawn_at: Instant,
    /// The length of the line that is there.
    drawn: usize,
}

impl<'a> Progress<'a> {
    pub(crate) fn new(env: &'a Environment, total: u64, things: &'a str) -> Self {
        Self { env, total: total.max(1), things, drawn_at: Instant::now(), drawn: 0 }
    }

    /// May be called as often as you like.
    pub(crate) fn show(&mut self, done: u64) {
        let Self { env, total, things, .. } = *self;
        // A screen reader would read out every redraw.
        if env.flags.plain
            || self.drawn_at.elapsed() < REDRAW
            || !env.terminal.error_is_interactive()
        {
            return;
        }
        let (bar, room) = ("#".repeat((done.min(total) * BAR / total) as usize), BAR as usize);
        let line = format!("[{bar:-<room$}] {done} of {total} {things}; Ctrl-C stops");
        let _ = env.terminal.write_error(&format!("\r{line}"));
        (self.drawn_at, self.drawn) = (Instant::now(), line.len());
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        if self.drawn > 0 {
            // Two more for the ^C that the terminal may have echoed.
            let _ = self.env.terminal.write_error(&format!("\r{}\r", " ".repeat(self.drawn + 2)));
        }
    }
}
