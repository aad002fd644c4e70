//! Typed or piped input, a line at a time.

use std::{
    io::{self, BufRead, BufReader, Read},
    sync::Arc,
};

use craps_protocol::{limits, trimmed};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tokio::sync::mpsc;

use super::Terminal;

const LINE: u64 = limits::COMMAND_LINE as u64;

/// Why there are no more lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InputEnd {
    /// Ctrl-D, or the end of a pipe or a file.
    Finished,
    /// The terminal was closed, which says nothing of what its user wants.
    TerminalClosed,
}

/// Nothing is read until the first line is asked for.
pub(crate) struct Lines {
    terminal: Arc<dyn Terminal>,
    typed: bool,
    ended: bool,
    peeked: Option<Result<String, InputEnd>>,
    lines: Option<mpsc::Receiver<io::Result<String>>>,
}

impl Lines {
    pub(crate) fn new(terminal: Arc<dyn Terminal>) -> Self {
        Self {
            typed: terminal.input_is_interactive(),
            terminal,
            ended: false,
            peeked: None,
            lines: None,
        }
    }

    /// Whether the end of the input has been read.
    pub(crate) fn has_ended(&self) -> bool {
        self.ended
    }

    /// What [`Self::next`] will give.
    pub(crate) async fn peek(&mut self) -> &Result<String, InputEnd> {
        let next = self.next().await;
        self.peeked.insert(next)
    }

    /// The next line, trimmed. Cancelling this loses nothing.
    pub(crate) async fn next(&mut self) -> Result<String, InputEnd> {
        if let Some(peeked) = self.peeked.take() {
            return peeked;
        }
        let read =
            self.lines.get_or_insert_with(|| start_reading(self.terminal.input())).recv().await;
        self.ended |= !matches!(read, Some(Ok(_)));
        match read {
            Some(Ok(line)) => Ok(line),
            end if self.typed && (end.is_some() || !self.terminal.input_is_interactive()) => {
                Err(InputEnd::TerminalClosed)
            }
            _ => Err(InputEnd::Finished),
        }
    }
}

/// On a thread of its own, which a blocked read cannot keep from exiting.
fn start_reading(bytes: Box<dyn BufRead + Send>) -> mpsc::Receiver<io::Result<String>> {
    let (lines, receiver) = mpsc::channel(1);
    // The name says whose work a thread does, which decides what its panic ends.
    let name = std::thread::current().name().unwrap_or_default().to_owned();
    // If no thread can start, the input has ended.
    let _ = std::thread::Builder::new().name(name).spawn(move || {
        if let Err(why) = read_lines(bytes, |line| lines.blocking_send(Ok(line)).is_ok()) {
            let _ = lines.blocking_send(Err(why));
        }
    });
    receiver
}

/// Hands each line to `take`, for as long as that returns true.
fn read_lines(mut bytes: Box<dyn BufRead>, take: impl Fn(String) -> bool) -> io::Result<()> {
    let mut input: Box<dyn BufRead> = match bytes.fill_buf()?.first() {
        // A terminal reports Ctrl-D only once.
        None => return Ok(()),
        // The decoder waits for three bytes, which would hold back a first line such as "5".
        Some(0xff | 0xfe) => Box::new(BufReader::new(DecodeReaderBytesBuilder::new().build(bytes))),
        Some(_) => bytes,
    };
    let mut line = Vec::new();
    while input.by_ref().take(LINE).read_until(b'\n', &mut line)? > 0 {
        if line.len() as u64 == LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        let text = line.strip_suffix(b"\n").unwrap_or(&line);
        let text = String::from_utf8_lossy(text.strip_suffix(b"\r").unwrap_or(text));
        // A carriage return alone ends a line too.
        if !text.split('\r').all(|line| take(trimmed(line).to_owned())) {
            break;
        }
        line.clear();
    }
    Ok(())
}
