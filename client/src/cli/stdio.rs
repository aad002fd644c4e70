//! The terminal of this process: its standard streams and its signals.

use std::{
    io::{self, BufRead, BufReader, BufWriter, IsTerminal, Stdout, Write},
    time::Duration,
};

use crossterm::{
    cursor::Show,
    event::{DisableBracketedPaste, EnableBracketedPaste, Event, EventStream},
    execute,
    terminal::{
        self, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
    },
};
use futures_util::{StreamExt, future::BoxFuture};
use ratatui::layout::Size;
use tokio_util::sync::CancellationToken;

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

    fn read_password(&self, question: &str) -> io::Result<String> {
        rpassword::prompt_password(question)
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
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            // A panic in a task would otherwise leave the screen drawing over the shell.
            std::process::exit(101);
        }));
        enable_raw_mode()?;
        let output = BufWriter::with_capacity(1 << 16, io::stdout());
        let mut screen = StdioScreen { output, events: EventStream::new() };
        execute!(screen, EnterAlternateScreen)?;
        // Without it a paste arrives as keys, which forms take just as well.
        let _ = execute!(screen, EnableBracketedPaste);
        Ok(Box::new(screen))
    }
}

struct StdioScreen {
    output: BufWriter<Stdout>,
    events: EventStream,
}

impl FullScreen for StdioScreen {
    fn size(&self) -> io::Result<Size> {
        terminal::size().map(Size::from)
    }

    fn next_event(&mut self) -> BoxFuture<'_, Option<Event>> {
        Box::pin(async { self.events.next().await?.ok() })
    }
}

impl Write for StdioScreen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

impl Drop for StdioScreen {
    fn drop(&mut self) {
        let _ = self.output.flush();
        restore();
    }
}

/// Each step is tried even if another fails, to put back as much as can be.
fn restore() {
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), LeaveAlternateScreen, Show);
    let _ = disable_raw_mode();
}
