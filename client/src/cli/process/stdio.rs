//! The terminal of this process: its standard streams and its signals.

use std::{
    io::{self, BufRead, BufReader, IsTerminal, Write},
    time::Duration,
};

use tokio_util::sync::CancellationToken;

use super::{echo::EchoOff, stdio_screen::StdioScreen};
use crate::environment::{FullScreen, Terminal};

/// How long after a signal the program ends, even if it is stuck writing to a full pipe.
const EXIT_DEADLINE: Duration = Duration::from_millis(1900);

pub(super) struct Stdio;

impl Terminal for Stdio {
    fn input_is_interactive(&self) -> bool {
        io::stdin().is_terminal()
    }

    fn output_is_interactive(&self) -> bool {
        io::stdout().is_terminal()
    }

    fn error_is_interactive(&self) -> bool {
        io::stderr().is_terminal()
    }

    fn input(&self) -> Box<dyn BufRead + Send> {
        Box::new(BufReader::new(io::stdin()))
    }

    fn write_output(&self, text: &str) -> io::Result<()> {
        // Rust's standard output writes at every line end, also into a pipe.
        io::stdout().write_all(text.as_bytes())
    }

    fn write_error(&self, text: &str) -> io::Result<()> {
        io::stderr().write_all(text.as_bytes())
    }

    fn hide_input(&self) -> io::Result<Box<dyn Send>> {
        Ok(Box::new(EchoOff::new()?))
    }

    fn catch_interrupts(&self) -> io::Result<CancellationToken> {
        let signal = crate::embedded::stop_requested()?;
        let interrupted = CancellationToken::new();
        let token = interrupted.clone();
        tokio::spawn(async move {
            signal.await;
            token.cancel();
            tokio::time::sleep(EXIT_DEADLINE).await;
            std::process::exit(1);
        });
        Ok(interrupted)
    }

    fn full_screen(&self) -> io::Result<Box<dyn FullScreen>> {
        Ok(Box::new(StdioScreen::open()?))
    }
}
